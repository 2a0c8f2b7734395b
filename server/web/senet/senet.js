// Senet: throwing the sticks, and moving along the track.

import { upTo } from "../board/geometry.js";
import { throwFor } from "../chance.js";
import { html, radios, segment, svg } from "../dom.js";
import { newSeed, throwField } from "../state.js";
import { through } from "../squares/look.js";
import { mountPrompt } from "../squares/prompt.js";
import { SquaresBoard, squaresView } from "../squares/squares.js";
import { title } from "../words.js";
import { borneOff, figure, houses, OFF, Track, TRACK } from "./track.js";

/** @import {Scene} from "../session.js" */

const SIDES = { X: "x", O: "o" };
const STICKS = 4;

/** `3:5-8` as its throw and its squares; a pass has none. @param {string} move */
function readMove(move) {
  const [thrown, action = ""] = move.split(":");
  return { thrown: Number(thrown), squares: action.includes("-") ? action.split("-") : [] };
}

/** The sticks as they fell, light side up for each point; all dark is the highest throw. @param {number} thrown @param {number} turn Varies which are light. */
function sticksOf(thrown, turn) {
  return upTo(STICKS).map((index) => {
    const light = (index * 3 + turn) % STICKS < thrown % (STICKS + 1);
    const stick = html("i", { class: light ? "light" : "dark" });
    stick.style.rotate = `${(((index + 2) * (turn + 3) * 7) % 15) - 7}deg`;
    return stick;
  });
}

class SenetBoard extends SquaresBoard {
  #sticks = html("span", { id: "sticks", "aria-hidden": true });
  #throw = html("button", { id: "throw", class: "primary", "data-key": "t", title: "Throw (T)" }, "Throw");
  #choices = html("div", {
    id: "throws",
    class: "segments small",
    role: "radiogroup",
    "aria-label": "Throw",
  });
  #say = mountPrompt([this.#sticks], [this.#throw, this.#choices]);
  #choice = radios(this.#choices, (value) => this.session.change({ throw: Number(value) || null }));

  /** @param {ConstructorParameters<typeof SquaresBoard>} parts */
  constructor(...parts) {
    super(...parts);
    const { min = 0, max = 0 } = throwField(this.session.game) ?? {};
    const values = upTo(max - min + 1).map((index) => String(min + index));
    this.#choices.append(
      segment("throw", "", "Any"),
      ...values.map((value) => segment("throw", value, value)),
    );
    for (const control of [this.#throw, this.#sticks]) control.addEventListener("click", () => this.#cast());
  }

  #cast() {
    const { scene, changing } = this.session;
    const throws = scene?.position.throws ?? [];
    if (!scene || changing || !this.mayMove || throws.length === 0) return;
    const { mode, seed, cursor } = scene.state;
    this.session.change({ throw: throwFor(throws, mode === "play" ? seed : newSeed(), cursor) });
  }

  /** @param {Scene} scene */
  show(scene) {
    super.show(scene);
    const { state, position, previous } = scene;
    const last = readMove(position.moves.at(-1) ?? "");
    const thrown = position.throw ?? null;
    const free = this.mayMove && ["analyse", "review"].includes(state.mode);
    this.#sticks.replaceChildren(
      ...sticksOf(thrown ?? last.thrown, state.cursor - (thrown ? 0 : 1) + STICKS),
    );
    this.#sticks.className = thrown ? "thrown" : "";
    this.#throw.hidden = !this.mayMove || thrown !== null;
    this.#choices.hidden = !free;
    this.#choice.value = String(thrown ?? "");
    const throwing = (
      /** @type {string | null | undefined} */ side,
      /** @type {string} */ verb,
      /** @type {number} */ value,
    ) => [`${title(side ?? "")} ${verb} `, html("b", {}, String(value))];
    if (thrown) this.#say(...throwing(position.to_move, "throws", thrown));
    else if (previous)
      this.#say(
        ...throwing(previous.to_move, "threw", last.thrown),
        last.squares.length ? "" : ", and passed",
      );
    else this.#say();
  }

  /** @type {SquaresBoard["refusal"]} */
  refusal(square, held, position) {
    return position.throws?.length ? "Throw the sticks first." : super.refusal(square, held, position);
  }

  /** @type {SquaresBoard["whyStuck"]} */
  whyStuck(square, position) {
    const target = Number(square) + Number(position.throw);
    const move = this.look.spell([square, target > position.size ? OFF : String(target)], position);
    return { move, about: `The piece on ${square} cannot move ${position.throw}` };
  }

  /** @param {string} square */
  describe(square) {
    const { position } = this.session.scene ?? {};
    const house = position?.houses?.find((each) => String(each.square) === square);
    const safe = position?.protected?.includes(Number(square));
    return [
      ...super.describe(square),
      ...(safe ? ["protected"] : []),
      ...(house ? [`house of ${house.name}`] : []),
    ];
  }

  /** @param {Api.Position} position */
  counted(position) {
    return this.bySide((side) => {
      const pieces = this.piecesOf(side, position.board);
      return { pieces, protected: pieces.filter((square) => position.protected?.includes(Number(square))) };
    });
  }

  /** @param {Api.Position} position */
  decorate(position) {
    const movable = this.picker.held.length === 0 ? [...this.picker.next.keys()] : [];
    const frame = () => svg("rect", { x: -4.75, y: -4.75, width: 9.5, height: 9.5, rx: 0.6 });
    const shield = () => svg("path", { d: "M3.3-4.4l1.1.4v1q0 1-1.1 1.5-1.1-.5-1.1-1.5v-1Z" });
    return {
      below: [
        ...borneOff(position, this.layout, SIDES),
        ...movable.map((square) => this.layout.on(square, { class: "movable" }, frame())),
      ],
      above: (position.protected ?? []).map((square) =>
        this.layout.on(String(square), { class: "protected" }, shield()),
      ),
    };
  }
}

/** @param {Api.Position} position */
function howToMove({ throws = [], legal_moves }) {
  if (throws.length > 0) return "Throw the sticks.";
  const stuck = legal_moves.every((move) => readMove(move).squares.length === 0);
  return stuck ? "You can only pass." : "Choose a piece, then where it goes.";
}

export const view = squaresView(
  {
    sides: SIDES,
    surface: TRACK,
    layout: (position) => new Track(position),
    gesture: (move) => through(readMove(move).squares),
    figure,
    ground: houses,
    arcs: true,
    spell: (clicks, position) => `${position.throw}:${clicks.join("-")}`,
    whyPass: (position) => `${title(position.to_move ?? "")} must pass: no piece can move ${position.throw}.`,
    passLabel: "Pass",
    traits: { alternates: false, timesWins: false, howToMove },
  },
  SenetBoard,
);

// Kriegspiel: a turn of several moves and an attack, on a map with its lines of communication.

import { lettered, squaresOf } from "../board/geometry.js";
import { byId, html, svg } from "../dom.js";
import { through } from "../squares/look.js";
import { mountPrompt } from "../squares/prompt.js";
import { SquaresBoard, squaresView } from "../squares/squares.js";
import { counted, title } from "../words.js";
import { mountMapCards, RESULTS } from "./cards.js";
import { figure, ground, odds, ray, TERRAIN, UNITS } from "./map.js";

/** @import {Scene} from "../session.js" */

/** Each unit's letter in both cases, with what `describe` makes of it. @param {(kind: string, north: boolean) => string} describe */
const byLetter = (describe) =>
  Object.fromEntries(
    Object.entries(UNITS).flatMap(([letter, { kind }]) => [
      [letter, describe(kind, true)],
      [letter.toLowerCase(), describe(kind, false)],
    ]),
  );

/** An attack ends the turn, so its target is clicked twice: to see the odds, and to strike. @param {string} move */
function gesture(move) {
  const squares = squaresOf(move);
  return { ...through(squares), clicks: [squares.length === 1 ? [...squares, ...squares] : squares] };
}

class KriegspielBoard extends SquaresBoard {
  #zoom = html("button", { id: "zoom", "aria-pressed": false, "data-key": "z", title: "Zoom (Z)" }, "Zoom");
  #say = mountPrompt([], [this.#zoom]);
  #cards = mountMapCards(this.session.game, () => this.draw());
  /** @type {string | undefined} The square last clicked, whether or not that picked anything up. */
  #inspected;

  /** @param {ConstructorParameters<typeof SquaresBoard>} parts */
  constructor(...parts) {
    super(...parts);
    this.#zoom.addEventListener("click", () => {
      this.#zoom.ariaPressed = String(byId("board").classList.toggle("zoomed"));
      this.#reveal(this.picker.held[0] ?? this.#inspected ?? [...this.picker.next.keys()][0], "center");
    });
  }

  /** Scrolls a zoomed map to a square. @param {string | undefined} square @param {"center" | "nearest"} how */
  #reveal(square, how) {
    const frame = byId("board");
    if (!square || !frame.classList.contains("zoomed")) return;
    const { x, y } = this.layout.centreOf(square);
    const spot = new DOMPoint(x, y).matrixTransform(this.goban.element.getScreenCTM() ?? undefined);
    const { left, top, width, height } = frame.getBoundingClientRect();
    const [across, down] = [spot.x - left - width / 2, spot.y - top - height / 2];
    if (how === "center" || Math.abs(across) > width * 0.45 || Math.abs(down) > height * 0.45)
      frame.scrollBy(across, down);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { position } = scene;
    this.#inspected = undefined;
    super.show(scene);
    this.#cards.show(position.targets ?? []);
    this.#reveal(this.picker.held[0] ?? this.drawing.gesture(position.moves.at(-1)).to[0], "nearest");
  }

  /** @param {string} square @param {Scene} scene */
  pick(square, scene) {
    this.#inspected = square;
    return super.pick(square, scene);
  }

  /** A click on an empty square only asks what is there. @type {SquaresBoard["refusal"]} */
  refusal(square, held, position) {
    const sideOn = (/** @type {string} */ each) => this.look.sides[this.letterOn(each)];
    const own = held.filter((each) => sideOn(each) === position.to_move);
    if (sideOn(square) && sideOn(square) !== position.to_move)
      return { move: `x${square}`, about: `${square} cannot be attacked` };
    if (sideOn(square) || own.length > 0) return super.refusal(square, own, position);
  }

  /** @param {string} square */
  describe(square) {
    const {
      terrain = [],
      arsenals = [],
      offline,
      moved,
      retreat,
      targets,
    } = this.session.scene?.position ?? {};
    const target = targets?.find((each) => each.square === square);
    const depot = arsenals.find((each) => each.square === square);
    const facts = [
      TERRAIN[this.layout.read(terrain, square) ?? ""]?.kind,
      depot && `${depot.side}'s ${depot.status === "destroyed" ? "destroyed " : ""}arsenal`,
      offline?.includes(square) && "cut off",
      moved?.includes(square) && "has moved",
      retreat === square && "must retreat",
      target && `attack ${target.attack} against defence ${target.defence}`,
    ];
    return [...super.describe(square), ...facts.flatMap((fact) => fact || [])];
  }

  /** All that one side did last, and not just its final action. @param {Api.Position} position */
  #lastMoves({ moves }) {
    const sideAfter = (/** @type {string} */ move) => {
      const [, to] = squaresOf(move);
      return to && this.look.sides[this.letterOn(to)];
    };
    const marches = sideAfter(moves.at(-1) ?? "") ? moves : moves.slice(0, -1);
    const side = sideAfter(marches.at(-1) ?? "");
    return side ? marches.slice(marches.findLastIndex((move) => sideAfter(move) !== side) + 1) : [];
  }

  /** @param {Api.Position} position */
  trail(position) {
    return [...this.#lastMoves(position).flatMap(squaresOf), ...super.trail(position)];
  }

  /** @param {Api.Position} position */
  counted({ board, offline = [], arsenals = [], targets = [], lit = [] }) {
    return this.bySide((side, index) => {
      const own = this.piecesOf(side, board);
      /** @param {{side: string, square: string}[]} things */
      const ours = (things) => things.flatMap((thing) => (thing.side === side ? thing.square : []));
      return {
        units: own,
        online: own.filter((square) => !offline.includes(square)),
        offline: own.filter((square) => offline.includes(square)),
        relays: own.filter((square) => this.look.kinds?.[this.letterOn(square)]?.endsWith("relay")),
        arsenals: ours(arsenals.filter(({ status }) => status === "standing")),
        lit_squares: this.layout.where(lit, (by) => by & (1 << index)),
        in_danger: ours(targets.filter(({ result }) => result === "destroyed")),
      };
    });
  }

  /** @param {Api.Position} position */
  #instruction({ retreat, targets = [], counters, to_move }) {
    const [held] = this.picker.held;
    const target = targets.find(({ square, side }) => square === held && side !== to_move);
    if (target)
      return `Attack ${target.attack}, defence ${target.defence}: ${held} ${RESULTS[target.result]}. Choose it again to attack.`;
    if (this.#inspected)
      return `${this.#inspected}: ${this.describe(this.#inspected)
        .filter((word) => word !== "selected")
        .join(", ")}.`;
    if (!to_move || this.session.state.mode === "setup") return "";
    if (retreat) return `${title(to_move)} must first retreat from ${retreat}.`;
    const attacks = targets.filter(({ side, result }) => side !== to_move && result !== "none").length;
    return `${counted(counters.moves_left, "move")} left${attacks ? `, ${counted(attacks, "target")} to attack` : ""}.`;
  }

  /** @param {Api.Position} position */
  decorate(position) {
    const { layout } = this;
    const { rays = [], targets = [], moved = [], retreat, to_move } = position;
    const { supplied } = this.#cards;
    this.#say(this.#instruction(position));
    const done = () => [
      svg("circle", { cx: 3.3, cy: 3.3, r: 1.7 }),
      svg("path", { d: "M2.5 3.3l.6.6 1-1.2" }),
    ];
    return {
      below: rays.filter(({ side }) => supplied.includes(side)).map((each) => ray(each, layout)),
      above: [
        ...moved.map((square) => layout.on(square, { class: "moved" }, ...done())),
        ...(retreat ? [layout.on(retreat, { class: "retreat" }, svg("circle", { r: 5.6 }))] : []),
        ...targets.filter(({ side }) => to_move && side !== to_move).map((target) => odds(target, layout)),
      ],
      faded: position.offline,
    };
  }
}

export const view = squaresView(
  {
    sides: byLetter((_, north) => (north ? "north" : "south")),
    kinds: byLetter((kind) => kind.replace("_", " ")),
    keeps: ["destroyed"],
    layout: ({ board }) => lettered(board, { fromTop: true }),
    gesture,
    figure,
    ground,
    whyPass: () => "No unit can move or attack any more, so the turn must end.",
    passLabel: "End turn",
    traits: {
      alternates: false,
      timesWins: false,
      plansTurns: true,
      howToMove: () => "Move your units one by one, then attack or end the turn.",
    },
  },
  KriegspielBoard,
);

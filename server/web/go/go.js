// Go: stones in atari, who is likely to own each point, and the count with its dead stones.

import { api, pause, STEPPING_DELAY_MS } from "../api.js";
import { lettered } from "../board/geometry.js";
import { crossings } from "../board/surfaces.js";
import { forbidden } from "../board/symbols.js";
import { byId, html, svg } from "../dom.js";
import { mountPrompt } from "../squares/prompt.js";
import { SquaresBoard, squaresView } from "../squares/squares.js";
import { isOnMainLine } from "../state.js";
import { createSwitch } from "../switch.js";
import { chip, does, title } from "../words.js";

/** @import {Scene} from "../session.js" */

// Of 100. Below this the network's guess is mostly noise.
const LEAST_OWNERSHIP = 20;

/** @param {Api.Position} position */
const inAtari = ({ groups = [] }) =>
  /** @type {Api.GoGroup[]} */ (groups).filter(({ liberties }) => liberties.length === 1);

/** Whether the game has ended in a count that the players may still dispute. @param {Api.Position} position */
const isDisputable = ({ to_move, rule }) => !to_move && ["area", "territory"].includes(rule);

/** @param {number} points */
const signed = (points) => (points < 0 ? `− ${-points}` : `+ ${points}`);

class GoBoard extends SquaresBoard {
  #say = mountPrompt();
  #atari = createSwitch("groups_in_atari", "t", true);
  #ownership = createSwitch("ownership", "n", false);
  /** @type {number[][] | undefined} From a quick search, until an analysis brings better. */
  #guess;

  /** @param {ConstructorParameters<typeof SquaresBoard>} parts */
  constructor(...parts) {
    super(...parts);
    const note = "The larger a square, the surer the search is of who ends up with that point.";
    byId("insight").append(
      html(
        "section",
        { class: "card", "aria-label": "On the board" },
        this.#atari.field,
        this.#ownership.field,
        html("p", { class: "note" }, note),
      ),
    );
    this.#atari.input.addEventListener("change", () => this.draw());
    this.#ownership.input.addEventListener("change", () => {
      this.draw();
      this.#askOwnership();
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#guess = undefined;
    super.show(scene);
    if (scene.problem) return this.#say();
    this.#say(...(scene.position.to_move ? this.#standing(scene.position) : this.#count(scene.position)));
    // Until the end it counts dead stones as alive, and so may name the wrong side.
    const lead = document.querySelector("[data-counter=lead]")?.closest("tr");
    if (lead) lead.hidden = scene.position.to_move !== null;
    if (scene.state.mode !== "analyse") this.#askOwnership();
  }

  #askOwnership() {
    this.session.attempt(async ({ request, position, signal }) => {
      if (!this.#ownership.input.checked || !position.to_move || this.marks.analysis) return;
      await pause(STEPPING_DELAY_MS, signal);
      this.#guess = (await api.analyze(request, signal)).ownership;
      this.draw();
    });
  }

  /** @param {Api.Position} position */
  #standing({ counters, moves, to_move }) {
    const { game } = this.session;
    const passer = moves.at(-1) === "pass" && game.sides.find((side) => side !== to_move);
    const taken = game.sides.flatMap((side) => [
      chip(game, side),
      html("span", { class: "unseen" }, side),
      ` ${counters[`${side}_prisoners`]} `,
    ]);
    return [
      passer ? html("b", {}, `${title(passer)} passed. `) : "",
      "Prisoners ",
      ...taken,
      `· Komi ${counters.komi}`,
    ];
  }

  /** @param {Api.Position} position */
  #count(position) {
    const { counters, rule, winner } = position;
    const result = winner ? `${does(winner, "win")} by ${Math.abs(counters.lead)}` : "A draw";
    const parts = rule === "territory" ? ["territory", "prisoners"] : ["area"];
    const total = (/** @type {string} */ side) =>
      parts.map((part) => counters[`${side}_${part}`]).join(" + ");
    const bonus = signed(counters.komi + counters.handicap_points);
    return [
      html("b", {}, `${result}. `),
      `Black ${total("black")}, white ${total("white")} ${bonus}`,
      isDisputable(position) ? ". Click a group to mark it dead or alive, or an empty point to play on." : "",
    ];
  }

  /** @param {string} square @param {Scene} scene */
  pick(square, scene) {
    const isMarked = this.marks.candidates?.some(({ move, pick }) => pick && move === square);
    return isDisputable(scene.position) && !isMarked
      ? this.#dispute(scene, square)
      : super.pick(square, scene);
  }

  /** Marks a group dead or alive, or resumes the game on an empty point. @param {Scene} scene @param {string} square */
  #dispute({ state, position }, square) {
    const { dead = [], groups = [] } = position;
    const stones = /** @type {Api.GoGroup[]} */ (groups).find((group) =>
      group.stones.includes(square),
    )?.stones;
    if (!stones) {
      const next = position.state?.includes("next=white") ? "white" : "black";
      this.session.play(...(state.mode === "play" && next !== state.side ? ["pass", square] : [square]));
    } else if (state.cursor < state.moves.length || !isOnMainLine(state)) {
      return "Dead stones can be marked at the end of the main line.";
    } else {
      const others = dead.filter((stone) => !stones.includes(stone));
      this.session.change({ dead: dead.includes(square) ? others : [...others, ...stones] });
    }
  }

  /** @param {string} square */
  describe(square) {
    const { position } = this.session.scene ?? {};
    const facts = {
      "in atari": position && inAtari(position).some(({ stones }) => stones.includes(square)),
      forbidden: position?.forbidden?.includes(square),
      dead: position?.dead?.includes(square),
    };
    return [
      ...super.describe(square),
      ...Object.entries(facts).flatMap(([word, holds]) => (holds ? [word] : [])),
    ];
  }

  /** @param {Api.Position} position */
  counted(position) {
    const groups = /** @type {Api.GoGroup[]} */ (position.groups ?? []);
    const owned = (/** @type {number} */ owner) =>
      this.layout
        .where(position.area ?? [], (value) => value === owner)
        .filter((square) => this.letterOn(square) === "." || position.dead?.includes(square));
    const lists = this.bySide((side, index) => {
      const stones = this.piecesOf(side, position.board);
      const territory = owned(index === 0 ? 1 : -1);
      return {
        stones,
        groups: stones,
        liberties: [...new Set(groups.flatMap((group) => (group.side === side ? group.liberties : [])))],
        groups_in_atari: inAtari(position).flatMap((group) => (group.side === side ? group.stones : [])),
        territory,
        area: [...stones.filter((stone) => !position.dead?.includes(stone)), ...territory],
      };
    });
    return { ...lists, neutral: owned(0) };
  }

  /** A square on each point that is not already its owner's. @param {number[][]} shares From -`whole` for white to `whole` for black. @param {number} whole */
  #owners(shares, whole) {
    return this.layout.entries(shares).flatMap(([square, value]) => {
      const [side, share] = [value > 0 ? "black" : "white", Math.abs(value) / whole];
      if (share * 100 < LEAST_OWNERSHIP || this.look.sides[this.letterOn(square)] === side) return [];
      const width = 4.4 * share;
      const shape = svg("rect", { x: -width / 2, y: -width / 2, width, height: width, rx: 0.5 });
      return [this.layout.on(square, { class: "owner", "data-side": side }, shape)];
    });
  }

  /** @param {Api.Position} position */
  decorate(position) {
    const { layout } = this;
    if (!position.to_move) return { above: this.#owners(position.area ?? [], 1), faded: position.dead };
    const guessed = this.#ownership.input.checked && position === this.session.scene?.position;
    const ownership = (guessed && (this.marks.analysis?.ownership ?? this.#guess)) || [];
    const ataris = (this.#atari.input.checked ? inAtari(position) : []).flatMap(({ stones }) =>
      stones.map((square) => layout.on(square, { class: "atari" }, svg("circle", { r: 4.5 }))),
    );
    return { above: [...this.#owners(ownership, 100), ...ataris, ...forbidden(position, layout)] };
  }
}

export const view = squaresView(
  {
    sides: { X: "black", O: "white" },
    keeps: ["komi", "rules"],
    surface: crossings(15),
    layout: ({ board }) => lettered(board, { letters: "ABCDEFGHJKLMNOPQRST" }),
    traits: { startsEmpty: true, timesWins: false },
  },
  GoBoard,
);

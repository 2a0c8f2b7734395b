// Go: stones in atari, who is likely to own each point, and the count.

import { api, pause, STEPPING_DELAY_MS } from "../api.js";
import { lettered } from "../board/geometry.js";
import { crossings } from "../board/surfaces.js";
import { forbidden } from "../board/symbols.js";
import { byId, html, svg } from "../dom.js";
import { mountPrompt } from "../squares/prompt.js";
import { SquaresBoard, squaresView } from "../squares/squares.js";
import { createSwitch } from "../switch.js";
import { chip, does, title } from "../words.js";

/** @import {Scene} from "../session.js" */

// Of 100. Below this the playouts' guess is mostly noise.
const LEAST_OWNERSHIP = 20;

/** @param {Api.Position} position */
const inAtari = ({ groups = [] }) =>
  /** @type {Api.GoGroup[]} */ (groups).filter(({ liberties }) => liberties.length === 1);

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
    byId("insight").firstElementChild?.after(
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
    this.#say(...(scene.position.to_move ? this.#standing(scene.position) : this.#count(scene.position)));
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
  #count({ counters: { black_area, white_area, komi, lead }, winner }) {
    const result = winner ? `${does(winner, "win")} by ${Math.abs(lead)}` : "A draw";
    const signed = komi < 0 ? `− ${-komi}` : `+ ${komi}`;
    return [html("b", {}, `${result}. `), `Black ${black_area}, white ${white_area} ${signed}`];
  }

  /** The server says which rule bars a point. @param {string} square */
  pick(square) {
    if (this.mayMove && this.session.scene?.position.forbidden?.includes(square)) this.play(square);
    else super.pick(square);
  }

  /** @param {string} square */
  describe(square) {
    const { position } = this.session.scene ?? {};
    const atari = position && inAtari(position).some(({ stones }) => stones.includes(square));
    const barred = position?.forbidden?.includes(square);
    return [...super.describe(square), ...(atari ? ["in atari"] : []), ...(barred ? ["forbidden"] : [])];
  }

  /** @param {Api.Position} position */
  counted(position) {
    const groups = /** @type {Api.GoGroup[]} */ (position.groups ?? []);
    const owned = (/** @type {number} */ owner) =>
      this.layout
        .where(position.area ?? [], (value) => value === owner)
        .filter((square) => this.letterOn(square) === ".");
    const lists = this.bySide((side, index) => {
      const stones = this.piecesOf(side, position.board);
      const territory = owned(index === 0 ? 1 : -1);
      return {
        stones,
        groups: stones,
        liberties: [...new Set(groups.flatMap((group) => (group.side === side ? group.liberties : [])))],
        groups_in_atari: inAtari(position).flatMap((group) => (group.side === side ? group.stones : [])),
        territory,
        area: [...stones, ...territory],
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
    if (!position.to_move) return { above: this.#owners(position.area ?? [], 1) };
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
    keeps: ["komi"],
    surface: crossings(15),
    layout: ({ board }) => lettered(board, { letters: "ABCDEFGHJKLMNOPQRST" }),
    traits: { startsEmpty: true, timesWins: false },
  },
  GoBoard,
);

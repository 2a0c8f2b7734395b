// Ordo: picking a line of pieces by its two ends, and the part of a split group that stays.

import { api } from "../api.js";
import { squaresOf, upTo } from "../board/geometry.js";
import { svg } from "../dom.js";
import { through } from "../squares/look.js";
import { mountPrompt } from "../squares/prompt.js";
import { SquaresBoard, squaresView } from "../squares/squares.js";

/** @import {Layout} from "../board/geometry.js" */
/** @import {Scene} from "../session.js" */

/** @type {Record<string, string | undefined>} By the answer's `due`. */
const DUTIES = { forward: "A forward move must follow. ", reconnect: "The group must be joined again. " };

/** The squares from one end of a line to the other, shifted so that it starts on `start`. @param {Layout} layout @param {string} one @param {string} other */
function lineOf(layout, one, other, start = one) {
  const [from, to, origin] = [one, other, start].map((square) => layout.pointOf(square));
  const [rows, cols] = [to.row - from.row, to.col - from.col];
  return upTo(Math.max(Math.abs(rows), Math.abs(cols)) + 1).flatMap(
    (step) =>
      layout.nameAt({ row: origin.row + step * Math.sign(rows), col: origin.col + step * Math.sign(cols) }) ??
      [],
  );
}

/** `d4:e4-d7` is either end, the other, and where the first lands. `e4xe5/d6` ends with the part that stays. @type {import("../squares/look.js").Style["gesture"]} */
function gesture(move, layout) {
  const squares = squaresOf(move);
  if (!move.includes(":")) return { ...through(squares.slice(0, 2)), clicks: [squares] };
  const [one, other, landing] = squares;
  const to = lineOf(layout, one, other, landing);
  const clicks = [
    [one, other, landing],
    [other, one, to[to.length - 1]],
  ];
  return { from: lineOf(layout, one, other), to, clicks };
}

/** @param {string[]} clicks */
const spell = (clicks) => `${clicks.slice(0, -1).join(":")}-${clicks.at(-1)}`;

class OrdoBoard extends SquaresBoard {
  #say = mountPrompt();

  /** Whether a capture is chosen, and waits for the part that stays. */
  get #choosingPart() {
    return this.picker.held.length === 2 && this.picker.open.some(({ move }) => move.includes("/"));
  }

  /** @param {string} square @param {Scene} scene */
  pick(square, scene) {
    const refusal = super.pick(square, scene);
    if (this.#choosingPart) this.session.attempt(() => this.#offerWholeParts(scene));
    return refusal;
  }

  /** A move names one square of the part that stays; the board after it shows the others. @param {Scene} scene */
  async #offerWholeParts({ request, position, signal }) {
    const { held } = this.picker;
    const enemy = this.look.sides[this.letterOn(held[1])];
    const parts = [...new Set(this.picker.open.map(({ move }) => move))].map(async (move) => {
      const { board } = await api.position({ ...request, moves: [...position.moves, move] }, signal);
      return this.piecesOf(enemy ?? "", board).map((square) => ({ move, clicks: [...held, square] }));
    });
    this.picker.add((await Promise.all(parts)).flat());
    this.draw();
  }

  selection() {
    const { held } = this.picker;
    return this.#choosingPart ? held : held.slice(0, 1);
  }

  /** @param {Api.Position} position */
  #instruction(position) {
    const { held, next } = this.picker;
    if (!this.mayMove) return "";
    if (this.#choosingPart) return "This splits the enemy into equal parts. Choose the part that stays.";
    if (held.length === 2) return `Choose where ${held[0]} lands. The whole ordo moves with it.`;
    if (held.length === 0) return `${DUTIES[position.due ?? ""] ?? ""}Choose a piece, or one end of an ordo.`;
    const joins = [...next.keys()].some((square) => this.letterOn(square) === this.letterOn(held[0]));
    return `Choose where ${held[0]} goes${joins ? ", or the other end of an ordo" : ""}.`;
  }

  /** @param {Api.Position} position */
  counted({ board, cut_pieces = [] }) {
    return this.bySide((side) => {
      const pieces = this.piecesOf(side, board);
      return { pieces, groups: pieces, cut_pieces: pieces.filter((square) => cut_pieces.includes(square)) };
    });
  }

  /** @param {Api.Position} position */
  decorate(position) {
    const { held } = this.picker;
    this.#say(this.#instruction(position));
    if (held.length < 2 || this.#choosingPart) return {};
    return { below: [svg("line", { class: "ordo", ...this.layout.between(held[0], held[1]) })] };
  }
}

export const view = squaresView(
  { sides: { W: "white", B: "black" }, gesture, spell, traits: { alternates: false, timesWins: false } },
  OrdoBoard,
);

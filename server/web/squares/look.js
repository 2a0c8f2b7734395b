// What sets one game's board apart from another's. What may move where is the server's to say.

import { lettered, squaresOf } from "../board/geometry.js";
import { SQUARES } from "../board/surfaces.js";
import { stone } from "../board/symbols.js";
import { title } from "../words.js";

/** @import {Layout} from "../board/geometry.js" */

/**
 * A move's name, read as squares.
 * @typedef {object} Gesture
 * @property {string[]} from Where pieces start; none for a placement or an attack.
 * @property {string[]} to Where each of them lands, or what is attacked.
 * @property {string[][]} clicks Each run of clicks that makes the move.
 */

/**
 * @typedef {object} Style
 * @property {import("../board/surfaces.js").Surface} surface
 * @property {(position: Api.Position) => Layout} layout
 * @property {(move: string, layout: Layout) => Gesture} gesture
 * @property {(letter: string, radius: number) => SVGElement[]} figure A piece.
 * @property {(position: Api.Position, layout: Layout) => SVGElement[]} ground What is painted on the squares.
 * @property {boolean} arcs Whether arrows curve over the squares between.
 * @property {(clicks: string[], position: Api.Position) => string} spell The move that clicks would make, legal or not.
 * @property {(position: Api.Position) => string} whyPass When nothing else is legal.
 * @property {string} [passLabel] In place of the move's own name.
 * @property {Partial<import("../view.js").Traits>} [traits] Where they are not the usual ones.
 */

/** @typedef {import("../board/setup.js").Pieces & Partial<Style>} Look */

/** A move that is made by clicking its squares in order. @param {string[]} squares @returns {Gesture} */
export function through(squares) {
  return { from: squares.slice(0, -1), to: squares.slice(-1), clicks: [squares] };
}

/** @type {Style} */
export const USUAL_STYLE = {
  surface: SQUARES,
  layout: ({ board }) => lettered(board),
  gesture: (move) => through(squaresOf(move)),
  figure: (_, radius) => stone(radius),
  ground: () => [],
  arcs: false,
  spell: (clicks) => clicks.join("-"),
  whyPass: ({ to_move }) => `${title(to_move ?? "")} must pass: there is no legal move.`,
};

// What a diagram shows: a real position, some moves, and marks. Each mark is a claim about the rules,
// and tests/web/rules.test.js holds the engine to it.

import { lettered, squaresOf, upTo } from "../board/geometry.js";
import { SQUARES } from "../board/surfaces.js";

/** @import {Layout} from "../board/geometry.js" */

/** @typedef {string} Squares Names with spaces between, where `a1:c2` stands for a rectangle. */

/**
 * @typedef {object} Example
 * @property {string} caption
 * @property {Squares} view The rectangle that is drawn. Pieces outside it keep the position legal.
 * @property {Record<string, Squares>} pieces By their letter on the API's board.
 * @property {string} [mover] The letter of the side to move, if it is not the first.
 * @property {Api.PositionRequest} [fields] Whatever else sets the position up.
 * @property {string} [moves] Drawn as new stones or as arrows.
 * @property {string} [pushed] What they do to an enemy piece, such as `8-5`.
 * @property {Squares} [taken] All that they capture.
 * @property {Squares} [turned] All that they convert.
 * @property {string} [winner] Who has won after them.
 * @property {Squares} [dots] All the empty squares where the next move may end.
 * @property {string} [from] Limits `dots` to the moves of this piece.
 * @property {string} [barred] Next moves that are refused, or that lose as fouls.
 * @property {string} [foul] Why the one that is barred loses.
 * @property {Squares} [fives] All the squares where black would win at once.
 * @property {Squares} [blocks] All the defences to black's threat.
 * @property {"vcf" | "vct"} [proof] The simplest method by which the first move wins.
 * @property {Record<string, Squares>} [territory] By its owner's letter.
 * @property {Squares} [dead] The stones that the count removes.
 * @property {number} [lead] Black's, by that count.
 * @property {Record<string, Squares>} [terrain] All that is in view, by its mark.
 * @property {Record<string, Squares>} [rays] Where those from a square end, or are cut.
 * @property {Squares} [offline]
 * @property {Omit<Api.Target, "side">} [odds]
 */

/** @typedef {{from?: string, to: string}} Step One piece's part in a move. A new stone has no `from`. */

/**
 * A game's board and pieces.
 * @typedef {object} Kit
 * @property {number} size The board's, unless an example's `fields` have another.
 * @property {string} letters Those of the two sides, first mover first.
 * @property {Record<string, string | undefined>} sides By letter: the names that the styles colour.
 * @property {import("../board/surfaces.js").Surface} surface
 * @property {(size: number) => Layout} layout
 * @property {(move: string, layout: Layout) => Step[]} steps
 * @property {(letter: string, radius: number) => SVGElement[]} [figure] A piece, if it is no plain stone.
 * @property {(example: Example, layout: Layout) => SVGElement[]} [ground] What goes under the pieces.
 * @property {(example: Example, layout: Layout) => SVGElement[]} [signs] What goes over them.
 * @property {boolean} [arcs] Whether arrows curve over the squares between.
 */

/** @param {number} cols @param {number} [rows] */
export function emptyBoard(cols, rows = cols) {
  return upTo(rows).map(() => ".".repeat(cols));
}

/** Black and white pieces on squares. @type {Omit<Kit, "size">} */
export const USUAL_KIT = {
  letters: "XO",
  sides: { X: "black", O: "white", B: "black", W: "white" },
  surface: SQUARES,
  layout: (size) => lettered(emptyBoard(size)),
  steps(move) {
    const squares = squaresOf(move);
    return squares.slice(-1).map((to) => ({ from: squares.at(-2), to }));
  },
};

/** @param {Squares | undefined} squares @param {Layout} layout @returns {string[]} */
export function expand(squares, layout) {
  return (squares?.match(/\S+/g) ?? []).flatMap((range) => {
    const corners = range.split(":").map((square) => layout.pointOf(square));
    const span = (/** @type {"row" | "col"} */ axis) => {
      const lines = corners.map((corner) => corner[axis]);
      return [Math.min(...lines), Math.max(...lines) + 1];
    };
    return layout.names
      .slice(...span("row"))
      .flatMap((row) => row.slice(...span("col")).flatMap((name) => name ?? []));
  });
}

/** Each square with the key that it is listed under. @param {Record<string, Squares> | undefined} lists @param {Layout} layout */
export function bySquare(lists, layout) {
  return new Map(
    Object.entries(lists ?? {}).flatMap(([key, squares]) =>
      expand(squares, layout).map((square) => [square, key]),
    ),
  );
}

/**
 * Plays an example out as its marks say. New stones alternate in colour.
 * @param {Example} example @param {Kit} kit
 */
export function unfold(example, kit) {
  const layout = kit.layout(example.fields?.size ?? kit.size);
  const before = bySquare(example.pieces, layout);
  const after = new Map(before);
  const other = (/** @type {string} */ letter) => kit.letters.replace(letter, "");
  let placer = example.mover ?? kit.letters[0];

  for (const square of expand(example.taken, layout)) after.delete(square);
  for (const square of expand(example.turned, layout)) after.set(square, other(before.get(square) ?? ""));
  const steps = (example.moves?.split(" ") ?? []).flatMap((move) => {
    const offered = move.startsWith("offer:");
    const parts = kit
      .steps(move, layout)
      .map((step) => ({ ...step, offered, letter: after.get(step.from ?? "") ?? placer }));
    if (offered || parts.length === 0) return parts;
    for (const { from = "" } of parts) after.delete(from);
    for (const { to, letter } of parts) after.set(to, letter);
    placer = other(placer);
    return parts;
  });
  const pushes = example.pushed ? kit.steps(example.pushed, layout) : [];
  for (const { from = "", to } of pushes) after.set(to, before.get(from) ?? "");

  const dots = expand(example.dots, layout).filter((square) => !after.has(square));
  return { layout, view: expand(example.view, layout), before, after, steps, pushes, dots };
}

// Gomoku's board of lines, and the stones on its crossings.

import { columnLetter, PITCH, pointOf } from "../board/geometry.js";
import { svg } from "../dom.js";

export const STONE_RADIUS = 4.7;

/** @type {Record<string, string | undefined>} */
export const SIDE_OF_LETTER = { X: "black", O: "white" };

/** The side whose stone is on a square, if any. @param {string[]} board @param {string} square */
export function stoneOn(board, square) {
  const { row, col } = pointOf(square, board.length);
  return SIDE_OF_LETTER[board[row]?.[col]];
}

/** The ends of an SVG line through squares that are in a row. @param {string[]} squares @param {number} size */
export function lineThrough(squares, size) {
  const points = squares
    .map((square) => pointOf(square, size))
    .sort((a, b) => a.row - b.row || a.col - b.col);
  const [from, to] = [points[0], points[points.length - 1]];
  return { x1: from.col * PITCH, y1: from.row * PITCH, x2: to.col * PITCH, y2: to.row * PITCH };
}

/** The centre, and on larger boards the four corner points. @param {number} size */
function starPoints(size) {
  const inset = size >= 13 ? 3 : 2;
  const corners = size >= 9 ? [inset, size - 1 - inset] : [];
  const centre = size % 2 === 1 ? [[(size - 1) / 2, (size - 1) / 2]] : [];
  return [...centre, ...corners.flatMap((row) => corners.map((col) => [row, col]))];
}

/** @param {number} size */
export function grid(size) {
  const span = (size - 1) * PITCH;
  const lines = Array.from({ length: size }, (_, index) => index);
  const inner = lines.slice(1, -1).map((index) => `M0 ${index * PITCH}H${span}M${index * PITCH} 0V${span}`);
  return [
    svg("path", { class: "grid", d: inner.join("") }),
    svg("rect", { class: "grid frame", width: span, height: span }),
    ...starPoints(size).map(([row, col]) =>
      svg("circle", { class: "star", cx: col * PITCH, cy: row * PITCH, r: 0.8 }),
    ),
    ...lines.map((col) => svg("text", { class: "label", x: col * PITCH, y: span + 7.4 }, columnLetter(col))),
    ...lines.map((row) => svg("text", { class: "label", x: -7.8, y: row * PITCH }, String(size - row))),
  ];
}

// Where gomoku's squares are: by name, in the API's arrays, and in the drawing.

/** @typedef {{row: number, col: number}} Point From 0 at the top left. */

/** The distance between two lines, in the drawing's units. */
export const PITCH = 10;
export const STONE_RADIUS = 4.7;

/** @type {Record<string, string | undefined>} */
export const SIDE_OF_LETTER = { X: "black", O: "white" };

/** @param {string} side */
export function opponent(side) {
  return side === "black" ? "white" : "black";
}

/** @param {number} col */
export function columnLetter(col) {
  return String.fromCharCode("a".charCodeAt(0) + col);
}

/** @param {Point} point @param {number} size */
export function squareName({ row, col }, size) {
  return columnLetter(col) + (size - row);
}

/** @param {string} square @param {number} size @returns {Point} */
export function pointOf(square, size) {
  return { row: size - Number(square.slice(1)), col: square.charCodeAt(0) - "a".charCodeAt(0) };
}

/** The side whose stone is on a square, if any. @param {string[]} board @param {string} square */
export function stoneOn(board, square) {
  const { row, col } = pointOf(square, board.length);
  return SIDE_OF_LETTER[board[row]?.[col]];
}

/** An SVG transform to a square. @param {string} square @param {number} size */
export function placeAt(square, size) {
  const { row, col } = pointOf(square, size);
  return `translate(${col * PITCH} ${row * PITCH})`;
}

/** The ends of an SVG line through squares that are in a row. @param {string[]} squares @param {number} size */
export function lineThrough(squares, size) {
  const points = squares
    .map((square) => pointOf(square, size))
    .sort((a, b) => a.row - b.row || a.col - b.col);
  const [from, to] = [points[0], points[points.length - 1]];
  return { x1: from.col * PITCH, y1: from.row * PITCH, x2: to.col * PITCH, y2: to.row * PITCH };
}

// Where squares are: by name, in the API's arrays, and in the drawing. Rows are numbered from the
// bottom, unless `fromTop`.

/** @typedef {{row: number, col: number}} Point From 0 at the top left. */

/** The distance between two squares, in the drawing's units. */
export const PITCH = 10;

/** @param {number} col */
export function columnLetter(col) {
  return String.fromCharCode("a".charCodeAt(0) + col);
}

/** @param {Point} point @param {number} size */
export function squareName({ row, col }, size, fromTop = false) {
  return columnLetter(col) + (fromTop ? row + 1 : size - row);
}

/** @param {string} square @param {number} size @returns {Point} */
export function pointOf(square, size, fromTop = false) {
  const number = Number(square.slice(1));
  return { row: fromTop ? number - 1 : size - number, col: square.charCodeAt(0) - "a".charCodeAt(0) };
}

/** An SVG transform to a square. @param {string} square @param {number} size */
export function placeAt(square, size, fromTop = false) {
  const { row, col } = pointOf(square, size, fromTop);
  return `translate(${col * PITCH} ${row * PITCH})`;
}

/** The squares in a move: two in `d1-d4`, one in `f5` and none in `pass`. @param {string} move @returns {string[]} */
export function squaresOf(move) {
  return move.match(/[a-z]\d+/g) ?? [];
}

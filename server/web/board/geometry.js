// Where squares are: by name, in the API's rows, and in the drawing.

import { svg } from "../dom.js";

/** @typedef {{row: number, col: number}} Point From 0 at the top left. */

/** The distance between two squares, in the drawing's units. */
export const PITCH = 10;

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/** 0 to `count` - 1. @param {number} count */
export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index);
}

export class Layout {
  /** @type {Map<string, Point>} */
  #points = new Map();

  /** @param {(string | undefined)[][]} names Each square's, by row and column, with holes where there is none. */
  constructor(names) {
    this.names = names;
    this.rows = names.length;
    this.cols = names[0].length;
    names.forEach((line, row) => line.forEach((name, col) => name && this.#points.set(name, { row, col })));
  }

  /** @param {Point} point */
  nameAt({ row, col }) {
    return this.names[row]?.[col];
  }

  /** @param {string} square */
  pointOf(square) {
    const point = this.#points.get(square);
    if (!point) throw new Error(`the board has no square ${square}`);
    return point;
  }

  /** A square's centre in the drawing. @param {string} square */
  centreOf(square) {
    const { row, col } = this.pointOf(square);
    return { x: col * PITCH, y: row * PITCH };
  }

  /** Where a square's letter is in the API's `board`. @param {string} square */
  placeOf(square) {
    return this.pointOf(square);
  }

  /** @template T @param {ArrayLike<T>[]} rows As in `board`. @param {string} square @returns {T | undefined} */
  read(rows, square) {
    const { row, col } = this.placeOf(square);
    return rows[row]?.[col];
  }

  /** `board` with another letter on one square. @param {string[]} board @param {string} square @param {string} letter */
  write(board, square, letter) {
    const { row, col } = this.placeOf(square);
    return board.with(row, board[row].slice(0, col) + letter + board[row].slice(col + 1));
  }

  /** Every square with its entry, from the top left. @template T @param {ArrayLike<T>[]} rows @returns {[string, T][]} */
  entries(rows) {
    return [...this.#points.keys()].flatMap((square) => {
      const entry = this.read(rows, square);
      return entry === undefined ? [] : [[square, entry]];
    });
  }

  /** The squares whose entries pass a test. @template T @param {ArrayLike<T>[]} rows @param {(entry: T) => unknown} test */
  where(rows, test) {
    return this.entries(rows).flatMap(([square, entry]) => (test(entry) ? square : []));
  }

  /** Shapes on a square. @param {string} square @param {import("../dom.js").Attributes} attributes @param {...SVGElement} parts */
  on(square, attributes, ...parts) {
    const { x, y } = this.centreOf(square);
    return svg("g", { ...attributes, "data-square": square, transform: `translate(${x} ${y})` }, ...parts);
  }

  /** The ends of an SVG line. @param {string} from @param {string} to */
  between(from, to) {
    const [{ x: x1, y: y1 }, { x: x2, y: y2 }] = [this.centreOf(from), this.centreOf(to)];
    return { x1, y1, x2, y2 };
  }
}

/**
 * A board whose squares are named by a column's letter and a row's number.
 * @param {string[]} board
 * @param {{fromTop?: boolean, letters?: string}} [naming] `fromTop`: row 1 is the top one.
 */
export function lettered(board, { fromTop = false, letters = ALPHABET } = {}) {
  return new Layout(
    board.map(({ length }, row) =>
      upTo(length).map((col) => letters[col] + (fromTop ? row + 1 : board.length - row)),
    ),
  );
}

/** The squares in a move: two in `d1-d4`, one in `f5` and none in `pass`. @param {string} move @returns {string[]} */
export function squaresOf(move) {
  return move.match(/[a-z]\d+/gi) ?? [];
}

// How each game that is played inside the squares looks. What may move where is the server's to say.

/** @typedef {{row: number, col: number, kind: "throne" | "corner" | "refuge"}} Special */

/**
 * @typedef {object} Look
 * @property {Record<string, string | undefined>} sides By the letters of `board`.
 * @property {string} [king] His letter.
 * @property {boolean} [fromTop] Whether row 1 is the top one.
 * @property {(size: number, rule: string) => Special[]} [specials]
 * @property {Partial<import("../view.js").Traits>} [traits] Where they are not the usual ones.
 */

/** @param {number} size */
const centre = (size) => ({ row: size >> 1, col: size >> 1 });

/** @param {number} size @returns {Special[]} */
const corners = (size) =>
  [0, size - 1].flatMap((row) => [0, size - 1].map((col) => ({ row, col, kind: "corner" })));

/** @type {Record<string, Look>} */
export const LOOKS = {
  othello: { sides: { X: "black", O: "white" }, fromTop: true, traits: { timesWins: false } },
  ming_mang: { sides: { B: "black", W: "white" } },
  hasami_shogi: { sides: { X: "black", O: "white" } },
  seega: {
    sides: { B: "black", W: "white" },
    specials: (size) => [{ ...centre(size), kind: "refuge" }],
    traits: { alternates: false, timesWins: false },
  },
  tafl: {
    sides: { A: "attackers", D: "defenders", K: "defenders" },
    king: "K",
    specials: (size, rule) => [
      { ...centre(size), kind: "throne" },
      ...(rule === "tablut" ? [] : corners(size)),
    ],
  },
};

// The games of capture by sandwich, which need no more than a look.

import { lettered } from "../board/geometry.js";
import { stone, tile } from "../board/symbols.js";
import { svg } from "../dom.js";
import { title } from "../words.js";

/** @import {Layout} from "../board/geometry.js" */

const CROWN = "M-2.1 1.2-2.5-1.4-1-.2 0-2.1 1-.2 2.5-1.4 2.1 1.2ZM-2.1 1.6H2.1V2.1H-2.1Z";
const ORNAMENTS = {
  throne: "M0-4 4 0 0 4-4 0ZM-2.8-2.8H2.8V2.8H-2.8Z",
  corner: "M0-3.6 3.6 0 0 3.6-3.6 0ZM0-1.6 1.6 0 0 1.6-1.6 0Z",
  refuge: "M-5-5 5 5M5-5-5 5",
};

/** An ornament where each of these rows meets each of these columns. @param {Layout} layout @param {number[]} lines @param {keyof ORNAMENTS} kind */
function specials(layout, lines, kind) {
  return lines
    .flatMap((row) => lines.flatMap((col) => layout.nameAt({ row, col }) ?? []))
    .map((square) =>
      layout.on(square, { class: "special", "data-kind": kind }, tile(), svg("path", { d: ORNAMENTS[kind] })),
    );
}

/** @type {Record<string, Partial<import("./look.js").Look>>} */
export const LOOKS = {
  othello: {
    layout: ({ board }) => lettered(board, { fromTop: true }),
    whyPass: ({ to_move }) => `${title(to_move ?? "")} must pass: no square would flip a disc.`,
    traits: { timesWins: false },
  },
  seega: {
    ground: ({ size }, layout) => specials(layout, [size >> 1], "refuge"),
    whyPass: ({ to_move }) => `${title(to_move ?? "")} must pass: every piece is hemmed in.`,
    traits: { alternates: false, timesWins: false },
  },
  tafl: {
    sides: { A: "attackers", D: "defenders", K: "defenders" },
    kinds: { K: "king" },
    king: "K",
    figure: (letter, radius) => [
      ...stone(radius),
      ...(letter === "K" ? [svg("path", { class: "crown", d: CROWN })] : []),
    ],
    ground: ({ size, rule }, layout) => [
      ...specials(layout, [size >> 1], "throne"),
      ...specials(layout, rule === "tablut" ? [] : [0, size - 1], "corner"),
    ],
  },
};

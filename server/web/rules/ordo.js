// Ordo, and its two variants.

import { lettered, squaresOf, upTo } from "../board/geometry.js";
import { emptyBoard, USUAL_KIT } from "./example.js";

/** @import {Example, Kit} from "./example.js" */
/** @import {Block, Page, Section, Variant} from "./page.js" */

/** `d4:f4-d6` is a step for each piece from d4 to f4. @type {Kit["steps"]} */
function steps(move, layout) {
  const points = squaresOf(move).map((square) => layout.pointOf(square));
  const [first, last, landing] = move.includes(":") ? points : [points[0], ...points];
  const [rows, cols] = [last.row - first.row, last.col - first.col];
  return upTo(Math.max(Math.abs(rows), Math.abs(cols)) + 1).map((index) => {
    const along = (/** @type {typeof first} */ { row, col }) =>
      layout.nameAt({ row: row + index * Math.sign(rows), col: col + index * Math.sign(cols) }) ?? "";
    return { from: along(first), to: along(landing) };
  });
}

const FAR_AWAY = "i8 j8";
const AS_ONE_PIECE = "It moves as a single piece may: forward, diagonally forward or sideways.";

/** @type {Example} */
const SPLIT = {
  caption: "This capture splits Black, who must now join up with one move, or lose.",
  view: "b4:h7",
  pieces: { W: "d4 e4", B: "c7 d6 e5 f6 g7" },
  moves: "e4xe5",
  taken: "e5",
};

/** @type {Block[]} */
const RECONNECT = [
  "If a capture splits your pieces, your next move must make them one group again. That move alone may " +
    "go backward. If no move does it, you lose.",
  SPLIT,
];
const REPEATS = "The third time that a position arises, the game is a draw.";

/** @type {Record<string, {ordos: Block[], splits: Block[], more: string}>} */
const RULES = {
  classic: {
    ordos: [
      "An ordo along a row moves straight forward. One along a column moves sideways.",
      {
        caption: "Three pieces advance together.",
        view: "c3:g5",
        pieces: { W: "d3:f3", B: FAR_AWAY },
        moves: "d3:f3-d5",
      },
    ],
    splits: RECONNECT,
    more: REPEATS,
  },
  diagonal: {
    ordos: [
      `An ordo may lie along a row, a column or a diagonal. ${AS_ONE_PIECE}`,
      {
        caption: "A diagonal ordo advances.",
        view: "c2:g6",
        pieces: { W: "d2 e3 f4", B: FAR_AWAY },
        moves: "d2:f4-d4",
      },
    ],
    splits: RECONNECT,
    more: REPEATS,
  },
  x: {
    ordos: [
      `An ordo may lie along a row or a column. ${AS_ONE_PIECE}`,
      {
        caption: "Three pieces advance diagonally.",
        view: "c3:g5",
        pieces: { W: "c3:e3", B: FAR_AWAY },
        moves: "c3:e3-e5",
      },
    ],
    splits: [
      "If a capture splits a side, only its largest part stays on the board. Between equal parts, the " +
        "capturer chooses. Nothing ever moves backward.",
      {
        ...SPLIT,
        caption: "This capture cuts off a second black piece, which is lost too.",
        pieces: { W: "d4 e4", B: "c7 d6 e5 f6" },
        taken: "e5 f6",
      },
    ],
    more:
      "After any sideways move you move again, and must go forward, with any piece or ordo. You may not go " +
      "sideways if no forward move could follow, unless you capture the last enemy.",
  },
};

/** @param {string} more @returns {Section} */
const play = (more) => ({
  topic: "goal",
  title: "How to play",
  blocks: [
    "White starts, and heads up the board. After each of your moves, all your pieces must be *one group*, " +
      "touching at sides or corners. There is no passing.",
    "A single piece goes any distance over empty squares: forward, diagonally forward or sideways. It may " +
      "stop on an enemy, and *captures* it.",
    {
      caption: "The lowest piece may go only to the dots. Anywhere else it would lose touch with its group.",
      view: "b3:h6",
      pieces: { W: "d3 e4 e5", B: FAR_AWAY },
      from: "d3",
      dots: "d4:d6 e3 f3",
    },
    "You also win by capturing every enemy, or when your opponent has no move.",
    more,
  ],
});

/** @param {Variant} variant @returns {Page} */
export function page({ rule }) {
  const { ordos, splits, more } = RULES[rule];
  const ordo =
    "An *ordo* is a straight, unbroken line of two or more of your pieces, or part of one. They all move " +
    "the same way and the same distance, over squares that are empty or that they leave. An ordo never captures.";
  return {
    goal: "Be the first to bring a piece to the far row, while keeping all your pieces in one group.",
    kit: { ...USUAL_KIT, size: 10, letters: "WB", layout: () => lettered(emptyBoard(10, 8)), steps },
    sections: [
      play(more),
      { topic: "ordo", title: "Moving an ordo", blocks: [ordo, ...ordos] },
      { topic: "split", title: "When a group is split", blocks: splits },
    ],
  };
}

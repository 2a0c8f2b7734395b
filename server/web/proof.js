// A proof: one side's forced win on its turn, and on the other side's every defence that is left.

import { api } from "./api.js";
import { counted, movesIn, title } from "./words.js";

/** @import {Scene} from "./session.js" */

/**
 * @typedef {object} Finding
 * @property {string} words
 * @property {{side: string, plies: number | null}} [win] If one is proved from this position.
 * @property {string[]} [line] That win, where it is the winner's turn.
 * @property {{move: string, label: string}[]} [defences] For the board.
 */

// More moves than these are not a list to read, or to mark.
const MOST_LISTED = 16;

/** @param {Scene} scene @param {number} time_ms @returns {Promise<Finding>} */
async function findWin({ request, position, signal }, time_ms) {
  const { result, plies, line } = await api.solve({ ...request, time_ms }, signal);
  const [side, last] = [position.to_move ?? "", position.moves.at(-1)];
  if (result === "none") return { words: `Proved: ${title(side)} has no win by a chain of threats (VCT).` };
  if (result !== "win") return { words: `No win for ${title(side)} was proved in this time.` };
  const length = counted(movesIn(plies ?? line.length), "move");
  const words = `Proved: ${last ? `after ${last}, ` : ""}${title(side)} wins by a chain of threats (VCT), in ${length} at most.`;
  return { words, win: { side, plies }, line };
}

/** @param {string[]} moves */
const listed = (moves) => (moves.length > MOST_LISTED ? counted(moves.length, "move") : moves.join(" "));

/** @param {Scene} scene @param {number} time_ms @param {string} side The attacker. @returns {Promise<Finding>} */
async function findDefences({ request, position, signal }, time_ms, side) {
  const {
    result,
    line,
    defences = [],
    undecided = [],
  } = await api.solve({ ...request, time_ms, defend: true }, signal);
  if (result === "none")
    return { words: `Proved: ${title(side)} threatens no win by a chain of threats (VCT).` };
  if (result !== "win") return { words: `No threat of ${title(side)}'s was proved in this time.` };
  if (defences.length + undecided.length === 0) {
    const words = `Proved: ${title(position.to_move ?? "")} has no defence. Try any move, and see it refuted.`;
    return { words, win: { side, plies: null }, defences: [] };
  }
  /** @param {string[]} moves @param {string} label */
  const marked = (moves, label) => (moves.length > MOST_LISTED ? [] : moves.map((move) => ({ move, label })));
  const words = [
    `${title(side)} threatens to win, starting with ${line[0]}.`,
    defences.length > 0 && `It is stopped by ${listed(defences)}.`,
    undecided.length > 0 && `Not settled in this time: ${listed(undecided)}.`,
    "Every other move loses: try one.",
  ];
  return {
    words: words.filter(Boolean).join(" "),
    defences: [...marked(defences, ""), ...marked(undecided, "?")],
  };
}

/** @param {Scene} scene @param {string} side The attacker. @param {number} time_ms */
export function prove(scene, side, time_ms) {
  return scene.position.to_move === side ? findWin(scene, time_ms) : findDefences(scene, time_ms, side);
}

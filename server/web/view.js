// What the page needs from a game's drawing, and the games that have one.

import { gomoku } from "./gomoku/gomoku.js";

/**
 * What the panels may draw on the board. A new scene starts without any.
 * @typedef {object} Marks
 * @property {{move: string, label: string}[]} [candidates] The best first.
 * @property {{side: string, moves: string[], instead?: string} | null} [line] Moves to be numbered,
 *   which follow the last move or are played `instead` of it.
 * @property {{move: string, verdict: string, sign: string} | null} [verdict] On the last move.
 */

/**
 * @typedef {object} Board
 * @property {(marks: Marks) => void} mark Replaces the marks that are named.
 * @property {() => void} focus
 */

/**
 * @typedef {object} GameView
 * @property {Api.AnalyzeRequest} factsOptions What /v1/analyze needs to describe a position without a search.
 * @property {(session: import("./session.js").Session, onMove: (move: string) => void) => Board} mount
 *   Fills #board, #insight and #setup, and keeps them in step with the session.
 */

/** @type {Record<string, GameView>} */
export const VIEWS = { gomoku };

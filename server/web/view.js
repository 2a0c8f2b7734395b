// What the page needs from a game's drawing, and the games that have one.

import { gomoku } from "./gomoku/gomoku.js";
import { LOOKS } from "./squares/looks.js";
import { squaresView } from "./squares/squares.js";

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
 * @typedef {object} Traits
 * @property {Api.AnalyzeRequest} [factsOptions] What /v1/analyze needs to describe a position without
 *   a search, if it can.
 * @property {boolean} editable Whether the board starts empty, and can be set up by hand.
 * @property {boolean} alternates Whether the sides always take turns.
 * @property {boolean} timesWins Whether a forced win's plies tell how many moves the winner needs.
 */

/**
 * @typedef {object} GameView
 * @property {Traits} traits
 * @property {(session: import("./session.js").Session, onMove: (move: string) => void) => Board} mount
 *   Fills #board, #insight and, if editable, #setup, and keeps them in step with the session.
 */

/** @type {Record<string, GameView>} */
export const VIEWS = {
  gomoku,
  ...Object.fromEntries(Object.entries(LOOKS).map(([name, look]) => [name, squaresView(look)])),
};

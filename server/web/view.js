// What the page needs from a game's drawing, and how to find it.

import { LOOKS } from "./squares/sandwich.js";
import { squaresView } from "./squares/squares.js";

/**
 * What the panels may draw on the board. A new scene starts without any.
 * @typedef {object} Marks
 * @property {{move: string, label: string, pick?: () => void}[]} [candidates] The best first. `pick` is what
 *   a click on one does, if not to play it.
 * @property {boolean} [unranked] Whether none of the candidates is the best, as when they answer different throws.
 * @property {Api.Analysis} [analysis] A finished search of the position.
 * @property {{side: string, moves: string[], instead?: string} | null} [line] Moves to be numbered,
 *   which follow the last move or are played `instead` of it.
 * @property {{move: string, verdict: string, sign: string} | null} [verdict] On the last move.
 */

/**
 * @typedef {object} Traits
 * @property {Api.AnalyzeRequest} [factsOptions] What /v1/analyze needs to describe a position without
 *   a search, if it can.
 * @property {boolean} startsEmpty Whether the game starts on an empty board of any size.
 * @property {boolean} alternates Whether the sides always take turns.
 * @property {boolean} timesWins Whether a forced win's plies tell how many moves the winner needs.
 * @property {boolean} [plansTurns] Whether a line is the rest of one side's turn, to be played as a whole.
 * @property {(position: Api.Position) => string} howToMove
 */

/**
 * @typedef {object} GameView
 * @property {Traits} traits
 * @property {(session: import("./session.js").Session) => void} mount
 *   Fills #board, #insight and #setup, and keeps them in step with the session's scene and marks.
 */

/** Only the game on show is fetched. @type {Record<string, () => Promise<{view: GameView}>>} */
const VIEWS = {
  gomoku: () => import("./gomoku/gomoku.js"),
  go: () => import("./go/go.js"),
  ordo: () => import("./ordo/ordo.js"),
  senet: () => import("./senet/senet.js"),
  kriegspiel: () => import("./kriegspiel/kriegspiel.js"),
};

/** A game with no drawing or look of its own gets plain stones on squares. @param {Api.Game} game */
export async function viewOf({ name, sides, letters }) {
  if (name in VIEWS) return (await VIEWS[name]()).view;
  return squaresView({ sides: { [letters[0]]: sides[0], [letters[1]]: sides[1] }, ...LOOKS[name] });
}

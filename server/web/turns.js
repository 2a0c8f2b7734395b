// Whose turn it is. Under an opening rule the players may swap colours, and place each other's stones.

import { flagged } from "./state.js";

/** @import {Scene} from "./session.js" */

/** @param {Api.Game} game @param {string} side The one that the player starts with. */
const seatOf = (game, side) => (side === game.sides[0] ? "first" : "second");

/** @param {Api.Game} game @param {Api.Position} position @param {string} side The one that the player started with. */
export function isTurnOf(game, { player, to_move }, side) {
  return player ? player === seatOf(game, side) : to_move === side;
}

/** @param {Api.Game} game @param {Api.Position} position @param {string} side The one that the player started with. */
export function colourOf(game, { players }, side) {
  if (!players) return side;
  return players.black === seatOf(game, side) ? "black" : "white";
}

/** Empty if the person may move. @param {Api.Game} game @param {Scene} scene */
export function whyNoMove(game, { state, position }) {
  if (!position.to_move) return "The game is over.";
  if (state.task && state.cursor > state.task.at)
    return "You have answered. Choose Try again for another move.";
  if (state.mode !== "play") return "";
  if (flagged(state)) return "The game has ended on time.";
  return isTurnOf(game, position, state.side) ? "" : "It is the computer's turn.";
}

// Clicks on the board, in every game. Each is judged on the position that the clicks before it led
// to, and one that does nothing says why.

import { api, ApiError } from "../api.js";
import { byId } from "../dom.js";
import { notify } from "../notice.js";
import { moveName } from "../plain.js";
import { isTurnOf, whyNoMove } from "../turns.js";
import { sentence } from "../words.js";

/** @import {Scene, Session} from "../session.js" */

/**
 * Why a click did nothing: in words, or as a move about which to ask the server.
 * @typedef {string | {move: string, about?: string} | void} Refusal `about`: words in place of the move's name.
 */

/** @param {Session} session @param {Scene} scene @param {{move: string, about?: string}} refusal */
async function askWhy(session, { request, position, signal }, { move, about }) {
  try {
    const { moves } = await api.position(
      { ...request, throw: undefined, moves: [...position.moves, move] },
      signal,
    );
    if (!about) session.play(moves[moves.length - 1]); // another spelling of a legal move
  } catch (error) {
    if (!(error instanceof ApiError) || ![400, 422].includes(error.status)) throw error;
    notify(
      sentence(
        `${about ?? `${moveName(move)} is not allowed`}: ${error.message.replace(/^move \d+ \(.*?\): /, "")}`,
      ),
    );
  }
}

/**
 * @param {Session} session @param {(square: string, scene: Scene, letter: string) => Refusal} pick
 * @param {() => string} [letterNow] The piece that a set-up places, which may change while a click waits.
 * @returns {(square: string, isRepeat: boolean) => void} `isRepeat`: the second click of a double click.
 */
export function picking(session, pick, letterNow = () => "") {
  return (square, isRepeat) => {
    /** @param {Refusal} refusal */
    const refuse = (refusal) => {
      if (!refusal || isRepeat) return;
      if (typeof refusal === "string") notify(refusal);
      else session.attempt((scene) => askWhy(session, scene, refusal));
    };
    const { game, scene: seen, changing } = session;
    // A click must not answer a move of the computer's that is not yet on the board.
    if (
      changing &&
      seen?.state.mode === "play" &&
      seen.position.to_move &&
      !isTurnOf(game, seen.position, seen.state.side)
    )
      return refuse(whyNoMove(game, seen));
    const letter = letterNow();
    session.whenSettled((scene) => refuse(pick(square, scene, letter)));
  };
}

/** The button for the move that needs no square. A pass that is forced says why. @param {Session} session */
export function mountPass(session) {
  const button = byId("pass");
  let pass = "";
  button.addEventListener("click", () => session.play(pass));
  /** @param {string | undefined} move @param {string} label @param {string} [why] If there is no other move. */
  return (move, label, why) => {
    pass = move ?? "";
    button.textContent = label;
    button.hidden = !move;
    button.classList.toggle("primary", Boolean(why));
    if (move && why) notify(why);
  };
}

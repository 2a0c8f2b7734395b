// The forced wins in a game, as puzzles.

import { api } from "./api.js";
import { requestFor } from "./state.js";
import { mainLine } from "./tree.js";

/** @import {Session} from "./session.js" */

// A win that takes more nodes than this is too hard to set.
const NODES = 20_000;
// An open four from an open three is too easy.
const LEAST_PLIES = 5;
// The batch stays well within what a server takes.
const MOST_AT_ONCE = 50;

/** How the solver is asked about a position of the main line. @param {Session} session @param {number} at */
export function puzzleRequest({ game, state, limits }, at) {
  return {
    ...requestFor(game, { ...state, moves: mainLine(state.tree) }, at),
    nodes: Math.min(NODES, limits.max_nodes),
  };
}

/**
 * The places where a side first had a forced win, which its later moves only carry out.
 * @param {Session} session @param {AbortSignal} signal
 * @returns {Promise<number[]>} How many moves come before each.
 */
export async function findPuzzles(session, signal) {
  const { length } = mainLine(session.state.tree);
  const requests = Array.from({ length: length + 1 }, (_, at) => puzzleRequest(session, at));
  const step = Math.min(MOST_AT_ONCE, session.limits.max_batch);
  /** @type {number[]} */
  const plies = [];
  for (let at = 0; at < requests.length; at += step) {
    const { results } = await api.solveAll(requests.slice(at, at + step), signal);
    for (const result of results) {
      // The solver waits for an opening rule to end.
      if ("error" in result && result.error.code !== "unsupported")
        throw new Error("the search for puzzles did not finish");
      plies.push(("plies" in result && result.plies) || 0);
    }
  }
  return plies.flatMap((count, at) => (count >= LEAST_PLIES && !plies[at - 2] ? at : []));
}

// A line of the engine's, as a button: pointing at it shows it on the board, and a click steps into it.

import { html, peek } from "./dom.js";
import { moveName } from "./plain.js";
import { exploring } from "./state.js";

/** @import {Scene, Session} from "./session.js" */

/**
 * @param {Session} session @param {Scene} scene @param {string[]} moves
 * @param {{instead?: string, proof?: string | null}} [options] `instead`: the last move, which the line replaces.
 */
export function explore(session, scene, moves, { instead, proof } = {}) {
  if (scene.signal.aborted || session.changing || moves.length === 0) return;
  const from = scene.state.cursor - (instead ? 1 : 0);
  session.change({ ...exploring(session.state, moves, from), ...(proof && { proof }) });
}

/**
 * @param {Session} session @param {Scene} scene @param {string} name
 * @param {NonNullable<import("./view.js").Marks["line"]>} line
 * @param {string | null} [proof] The side whose win it proves.
 */
export function lineButton(session, scene, name, line, proof) {
  const attributes = { class: "line", title: "Step through this line" };
  const button = html(
    "button",
    attributes,
    html("b", {}, name),
    html("span", {}, moveName(line.moves.join(" "))),
  );
  peek(
    button,
    (looking) => scene.mark({ line: looking ? line : null }),
    () => explore(session, scene, line.moves, { instead: line.instead, proof }),
  );
  return button;
}

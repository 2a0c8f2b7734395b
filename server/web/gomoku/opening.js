// An opening rule: what it asks of whom, and the decisions that are not stones.

import { byId, html } from "../dom.js";
import { moveName, plain } from "../plain.js";
import { mountPrompt } from "../squares/prompt.js";
import { NO_OPENING_RULE } from "../state.js";
import { colourOf, isTurnOf, whyNoMove } from "../turns.js";

/** @import {Scene, Session} from "../session.js" */

/** @param {string} move */
const isNumber = (move) => move.startsWith("n=");

/** @param {Api.Game} game @param {Scene} scene */
export function taskOf(game, { state, position }) {
  const { task, players, legal_moves } = position;
  if (!task && state.mode === "play") return `You have ${colourOf(game, position, state.side)}.`;
  if (!task) return `The ${players?.black} player has black.`;
  const words = legal_moves.includes("swap") ? task.replace(/choose:.*/, "choose a colour.") : plain(task);
  if (state.mode !== "play") return words;
  return words.replace(/^The \w+ player/, isTurnOf(game, position, state.side) ? "You" : "The computer");
}

/** @param {Session} session @param {Api.Position} position */
function choicesIn(session, { legal_moves, player, players }) {
  /** @param {string} label @param {() => string} move */
  const button = (label, move) => html("button", { click: () => session.play(move()) }, label);
  if (legal_moves.every(isNumber)) {
    const options = legal_moves.map((value) => html("option", { value }, moveName(value)));
    const number = html("select", { "aria-label": "Fifth moves to offer" }, ...options);
    return [number, button("Declare", () => number.value)];
  }
  const [own, other] = players?.black === player ? ["black", "white"] : ["white", "black"];
  /** @type {Record<string, string | undefined>} */
  const labels = { swap: `Take ${other}`, keep: `Stay ${own}`, add: "Add two stones" };
  return legal_moves.flatMap((move) => {
    const label = isNumber(move) ? `Make ${moveName(move)}` : labels[move];
    return label ? button(label, () => move) : [];
  });
}

/** @param {Session} session */
export function mountOpening(session) {
  const choices = html("div", { id: "decisions", class: "actions" });
  const say = mountPrompt([], [choices]);
  byId("prompt").hidden = true;
  session.onScene((scene) => {
    const { state, position } = scene;
    byId("prompt").hidden = state.openingRule === NO_OPENING_RULE;
    say(byId("prompt").hidden ? "" : taskOf(session.game, scene));
    const mayDecide = position.task && state.mode !== "setup" && !whyNoMove(session.game, scene);
    choices.replaceChildren(...(mayDecide ? choicesIn(session, position) : []));
  });
}

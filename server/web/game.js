// Which game is on the board, how it stands, and stepping through it.

import { byId, html, setText } from "./dom.js";
import { EMPTY_BOARD, flagged } from "./state.js";
import { colourOf } from "./turns.js";
import { chip, does, gameTitle, standing } from "./words.js";

/** @import {Scene, Session} from "./session.js" */

/** @param {Session} session @param {Api.Game[]} games */
function mountGameChoice(session, games) {
  const choice = byId("game", "select");
  for (const { name, aliases } of games) {
    const others = aliases.map((alias) => ` (${gameTitle(alias)})`);
    choice.append(html("option", { value: name }, gameTitle(name), ...others));
  }
  choice.value = session.game.name;
  choice.addEventListener("change", () => {
    const mode = session.state.mode === "play" ? "play" : "analyse";
    location.hash = String(new URLSearchParams({ game: choice.value, mode }));
  });
}

/** Against the computer, a step goes to the person's turn. @param {Session} session @param {1 | -1} direction */
function step(session, direction) {
  if (session.state.mode !== "play") session.seek(session.state.cursor + direction);
  else session.whenSettled(({ state }) => session.seek(state.cursor + direction, direction));
}

/** The side that is to move or has won, and the words for that. @param {Api.Game} game @param {Scene} scene */
function statusOf(game, { state, position, problem }) {
  if (problem) return { side: null, words: "Not yet a position" };
  const late = state.mode === "play" && state.cursor === state.moves.length && flagged(state);
  if (!late) return { side: position.to_move ?? position.winner, words: standing(position) };
  const persons = colourOf(game, position, state.played?.side ?? "");
  const side = game.sides.find((each) => (each === persons) === (late === "computer")) ?? "";
  return { side, words: `${does(side, "win")} on time` };
}

/** @param {Session} session */
function mountSteps(session) {
  const [first, undo, redo, last] = ["first", "undo", "redo", "last"].map((id) => byId(id, "button"));
  first.addEventListener("click", () => session.seek(0));
  undo.addEventListener("click", () => step(session, -1));
  redo.addEventListener("click", () => step(session, 1));
  last.addEventListener("click", () => session.seek(Infinity));

  session.onScene((scene) => {
    const { moves, cursor } = scene.state;
    first.disabled = undo.disabled = cursor === 0;
    last.disabled = redo.disabled = cursor === moves.length;
    byId("progress").textContent = `${cursor} / ${moves.length}`;
    const { side, words } = statusOf(session.game, scene);
    byId("status").replaceChildren(side ? chip(session.game, side) : "", words);
  });
}

/** What is known of this game: its players, its event and its opening. @param {Scene} scene */
function aboutGame({ state: { info }, position: { opening } }) {
  const players = (info.black || info.white) && `${info.black ?? "?"} – ${info.white ?? "?"}`;
  const named = opening && `${opening.name} opening (${opening.code})`;
  return [players, info.event, info.date, info.result, named].filter(Boolean).join(" · ");
}

/** @param {Session} session @param {Api.Game[]} games */
export function mountGame(session, games) {
  mountGameChoice(session, games);
  mountSteps(session);
  if (!session.traits.startsEmpty) byId("clear").textContent = "Start again";
  byId("clear").addEventListener("click", () => session.change(EMPTY_BOARD, { milestone: true }));
  session.onScene((scene) => setText(byId("about-game"), aboutGame(scene)));
}

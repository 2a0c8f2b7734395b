// A game against the computer.

import { api, pause } from "./api.js";
import { throwFor } from "./chance.js";
import { byId, radios, segment } from "./dom.js";
import { EMPTY_BOARD, endingOf, newSeed } from "./session.js";
import { chip, title } from "./words.js";

/** @import {Scene, Session, State} from "./session.js" */

// An instant reply is easy to miss, and feels like being hurried.
const LEAST_THINKING_MS = 350;
// Long enough to read the computer's sticks.
const THROW_SHOWN_MS = 800;

/** Whether a move on the board is the person's to make. @param {Session} session */
export function mayMove({ state, scene, changing }) {
  return state.mode !== "play" || (!changing && scene?.position.to_move === state.side);
}

/** @param {Session} session @param {import("./view.js").Board} board */
export function mountPlay(session, board) {
  const { game } = session;
  const message = byId("play-message");
  const level = byId("level", "input");
  const hint = byId("hint", "button");
  const nudge = byId("play-reply");
  /** The computer's account of a move, with the game that the move ended and the rest of its turn. */
  let account = { moves: "", text: "", plan: /** @type {string[]} */ ([]) };
  /** The game on the board, and any more moves, as one string. @param {State} state @param {...string} more */
  const played = (state, ...more) =>
    JSON.stringify(session.requestFor({ ...state, moves: [...state.moves.slice(0, state.cursor), ...more] }));
  /** @param {State} state */
  const planAt = (state) => (account.moves === played(state) ? account.plan : []);

  byId("play-side").append(...game.sides.map((side) => segment("side", side, chip(game, side), title(side))));
  const side = radios(byId("play-side"), (value) => session.change({ side: value }));

  /** The computer's turn, when it will not move unasked. */
  function wait() {
    message.textContent = "It is the computer's turn.";
    hint.hidden = true;
    nudge.hidden = false;
  }

  /** The computer's next moves: one, or the whole of a planned turn. @param {Scene} scene */
  async function decide({ state, request, signal }) {
    if (planAt(state).length > 0) return { plan: account.plan, text: account.text };
    const { level, seed } = state;
    const { best_move, explanation, lines } = await api.analyze({ ...request, level, seed }, signal);
    const plan = session.traits.plansTurns ? lines?.[0].pv : best_move && [best_move];
    return { plan: plan || [], text: explanation };
  }

  /** @param {Scene} scene */
  async function throwSticks({ state, position, signal }) {
    await pause(LEAST_THINKING_MS, signal);
    await session.settled();
    if (!signal.aborted)
      await session.change({ throw: throwFor(position.throws ?? [], state.seed, state.cursor) });
  }

  /** @param {Scene} scene */
  async function move(scene) {
    const { state, signal } = scene;
    const least = state.throw ? THROW_SHOWN_MS : LEAST_THINKING_MS;
    const [{ plan, text }] = await Promise.all([decide(scene), pause(least, signal)]);
    await session.settled(); // an undo that is still on its way wins
    if (signal.aborted || plan.length === 0) return;
    account = { moves: played(state, plan[0]), text, plan: plan.slice(1) };
    await session.play(plan[0]);
  }

  /** @param {Scene} scene */
  async function reply(scene) {
    message.textContent = planAt(scene.state).length > 0 ? account.text : "The computer is thinking…";
    hint.hidden = false;
    nudge.hidden = true;
    try {
      await (scene.position.throws?.length ? throwSticks(scene) : move(scene));
    } finally {
      if (!scene.signal.aborted) wait(); // no new scene came of it
    }
  }

  /** @param {Scene} scene */
  async function giveHint({ request, signal }) {
    const { best_move, explanation, lines, to_move } = await api.analyze(request, signal);
    if (session.traits.plansTurns) board.mark({ line: { side: to_move ?? "", moves: lines?.[0].pv ?? [] } });
    else if (best_move) board.mark({ candidates: [{ move: best_move, label: "" }] });
    message.textContent = `Hint: ${explanation}`;
  }

  /** @param {Scene} scene */
  function describe({ state, position }) {
    if (!position.to_move) {
      if (!position.winner) return "The game is a draw.";
      return position.winner === state.side
        ? `You win, against level ${state.level}.`
        : "The computer wins. A review shows where the game turned.";
    }
    return account.moves === played(state) && !state.throw && state.cursor > 0
      ? `${account.text} Your move.`
      : `Your move. ${session.traits.howToMove(position)}`;
  }

  /** A five in a row speaks for itself; the other games' endings may not. @param {Scene} scene */
  async function explainEnding(scene) {
    message.textContent = `${await endingOf(scene)} ${describe(scene)}`;
  }

  function showLevel() {
    byId("level-name").textContent = `${level.value} of ${level.max}`;
  }

  level.addEventListener("input", showLevel);
  level.addEventListener("change", () => session.change({ level: Number(level.value) }));
  hint.addEventListener("click", () => session.attempt(giveHint));
  nudge.addEventListener("click", () => session.attempt(reply));
  byId("play-new").addEventListener("click", () =>
    session.change({ ...EMPTY_BOARD, seed: newSeed() }, { milestone: true }),
  );
  byId("play-review").addEventListener("click", () => session.change({ mode: "review" }));

  session.onScene((scene) => {
    const { state, position } = scene;
    if (state.mode !== "play") return;
    side.value = state.side;
    level.value = String(state.level);
    showLevel();
    message.textContent = describe(scene);
    const computersTurn = position.to_move !== null && position.to_move !== state.side;
    hint.disabled = computersTurn || Boolean(position.throws?.length);
    hint.hidden = !position.to_move;
    byId("play-review").hidden = !hint.hidden;
    nudge.hidden = true;
    const underWay = state.throw !== null || planAt(state).length > 0;
    // While there are moves to redo, the person is looking back, and a reply would wipe them out.
    if (computersTurn && state.cursor < state.moves.length && !underWay) wait();
    else if (computersTurn) session.attempt(reply);
    else if (!position.to_move && !position.winning_line) session.attempt(explainEnding);
  });
}

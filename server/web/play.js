// A game against the computer.

import { api, pause } from "./api.js";
import { squaresOf } from "./board/geometry.js";
import { byId, radios, segment } from "./dom.js";
import { EMPTY_BOARD, endingOf, newSeed } from "./session.js";
import { chip, title } from "./words.js";

/** @import {Scene, Session} from "./session.js" */

// An instant reply is easy to miss, and feels like being hurried.
const LEAST_THINKING_MS = 350;

/** Whether a move on the board is the person's to make. @param {Session} session */
export function mayMove({ state, scene, changing }) {
  return state.mode !== "play" || (!changing && scene?.position.to_move === state.side);
}

/** @param {string[]} legalMoves */
function howToMove(legalMoves) {
  const most = Math.max(...legalMoves.map((move) => squaresOf(move).length));
  if (most === 0) return `You can only ${legalMoves.join(" or ")}.`;
  return most === 1 ? "Click or tap the board to play." : "Choose a piece, then where it goes.";
}

/** @param {Session} session @param {import("./view.js").Board} board */
export function mountPlay(session, board) {
  const { game } = session;
  const message = byId("play-message");
  const level = byId("level", "input");
  const hint = byId("hint", "button");
  const nudge = byId("play-reply");
  /** The computer's account of a move, with the game that the move ended. */
  let account = { moves: "", text: "" };

  byId("play-side").append(...game.sides.map((side) => segment("side", side, chip(game, side), title(side))));
  const side = radios(byId("play-side"), (value) => session.change({ side: value }));

  /** The computer's turn, when it will not move unasked. */
  function wait() {
    message.textContent = "It is the computer's turn.";
    hint.hidden = true;
    nudge.hidden = false;
  }

  /** @param {Scene} scene */
  async function reply({ state, request, signal }) {
    message.textContent = "The computer is thinking…";
    hint.hidden = false;
    nudge.hidden = true;
    try {
      const [{ best_move, explanation }] = await Promise.all([
        api.analyze({ ...request, level: state.level, seed: state.seed }, signal),
        pause(LEAST_THINKING_MS, signal),
      ]);
      await session.settled(); // an undo that is still on its way wins
      if (signal.aborted || !best_move) return;
      account = { moves: [...state.moves.slice(0, state.cursor), best_move].join(), text: explanation };
      await session.play(best_move);
    } finally {
      if (!signal.aborted) wait(); // no new scene came of it
    }
  }

  /** @param {Scene} scene */
  async function giveHint({ request, signal }) {
    const { best_move, explanation } = await api.analyze(request, signal);
    if (best_move) board.mark({ candidates: [{ move: best_move, label: "" }] });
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
    return account.moves === state.moves.slice(0, state.cursor).join() && state.cursor > 0
      ? `${account.text} Your move.`
      : `Your move. ${howToMove(position.legal_moves)}`;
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
    hint.disabled = computersTurn;
    hint.hidden = !position.to_move;
    byId("play-review").hidden = !hint.hidden;
    nudge.hidden = true;
    // While there are moves to redo, the person is looking back, and a reply would wipe them out.
    if (computersTurn && state.cursor < state.moves.length) wait();
    else if (computersTurn) session.attempt(reply);
    else if (!position.to_move && !position.winning_line) session.attempt(explainEnding);
  });
}

// Practice on one's own game: a mistake to play again, or a forced win to find.

import { api } from "./api.js";
import { byId, html } from "./dom.js";
import { explore, lineButton } from "./lines.js";
import { notify } from "./notice.js";
import { moveName } from "./plain.js";
import { findPuzzles, puzzleRequest } from "./puzzles.js";
import { verdictParts } from "./review.js";
import { asking, requestFor } from "./state.js";
import { mainLine } from "./tree.js";
import { counted, does, FAULT_SIGNS, movesIn, title } from "./words.js";

/** @import {Reviewer} from "./reviewer.js" */
/** @import {Scene, Session} from "./session.js" */

const JUDGING_MS = 2000;

/** @param {string} headline @param {string} text @param {...import("./dom.js").Child} more */
function say(headline, text, ...more) {
  byId("task").replaceChildren(
    html("p", { class: "headline" }, headline),
    html("p", { class: "reason" }, text),
    ...more,
  );
}

/** A review of the last move alone. @param {Session} session @param {Scene} scene */
async function reviewLastMove({ game }, { state, signal }) {
  const before = requestFor(game, state, state.cursor - 1);
  const position = await api.position(before, signal);
  const setup = { board: position.board, to_move: position.to_move, state: position.state };
  return (await api.review({ ...before, ...setup, moves: [state.moves[state.cursor - 1]] }, signal)).moves[0];
}

/** @param {Session} session @param {Reviewer} reviewer @param {Scene} scene @param {number} at */
async function retry(session, reviewer, scene, at) {
  const { state, position } = scene;
  const played = mainLine(state.tree)[at];
  if (state.cursor === at)
    return say(
      `${title(position.to_move ?? "")} to move`,
      `The game went ${moveName(played)}. Find a better move.`,
    );
  say("Judging…", "");
  const known = state.moves[at] === played && reviewer.review?.entries[at];
  const entry = known || (await reviewLastMove(session, scene));
  if (entry.verdict === "unreviewed") return say("No verdict", "The server cut its search short.");
  // The whole game's review has looked further than that of one move.
  const best = reviewer.judged.find(({ number }) => number === at + 1)?.best_move;
  const verdict = entry.move !== played && entry.move === best ? "best" : entry.verdict;
  const { headline, reason, refutation } = verdictParts(session, scene, { ...entry, verdict });
  const words = verdict in FAULT_SIGNS ? "There is a better move." : "Well found.";
  // The reason for a fault would give the answer away.
  const more = entry.verdict in FAULT_SIGNS ? refutation : reason;
  byId("task").replaceChildren(headline, html("p", { class: "reason" }, words), more);
}

/** @param {Session} session @param {Scene} scene @param {number} at */
async function puzzle(session, scene, at) {
  const { state, signal } = scene;
  const guess = state.cursor > at ? state.moves[at] : null;
  say(guess ? "Judging…" : "Setting the puzzle…", "");
  const time_ms = Math.min(JUDGING_MS, session.limits.max_time_ms);
  const request = {
    ...puzzleRequest(session, at),
    ...(guess && { only_moves: [guess], nodes: undefined, time_ms }),
  };
  const { result, to_move, plies, line } = await api.solve(request, signal);
  const [side, length] = [to_move ?? "", counted(movesIn(plies ?? 0), "move")];
  if (!guess && result === "win")
    say(`${title(side)} to move and win`, `There is a forced win in ${length}. Find its first move.`);
  else if (!guess) say("No puzzle", "No forced win was found here.");
  else if (result === "none") say(`${guess} does not force a win`, "No chain of threats starts with it.");
  else if (result !== "win") say(`No win was found with ${guess}`, "Another move wins for certain.");
  else {
    const rest =
      line.length > 1 &&
      lineButton(session, scene, "Proof", { side: scene.position.to_move ?? "", moves: line.slice(1) }, side);
    say(`${guess} wins`, `${does(side, "need")} ${length} at most, against any defence.`, rest || "");
  }
}

/** @param {Session} session @param {Reviewer} reviewer */
export function mountPractice(session, reviewer) {
  const [again, answer, next] = ["task-again", "task-answer", "task-next"].map((id) => byId(id, "button"));
  const puzzles = byId("puzzles", "button");
  let found = { key: "", places: /** @type {number[]} */ ([]) };

  /** @param {Scene} scene @param {number} after */
  async function nextPuzzle({ signal }, after) {
    const key = JSON.stringify(puzzleRequest(session, Infinity));
    if (found.key !== key) {
      const dismiss = notify("Looking for forced wins in this game…");
      found = { key, places: await findPuzzles(session, signal).finally(dismiss) };
    }
    const at = found.places.find((place) => place > after);
    if (at === undefined)
      notify(after < 0 ? "No puzzle was found in this game." : "That was this game's last puzzle.");
    else if (!session.changing) session.change(asking(session.state, "puzzle", at));
  }

  /** @param {Scene} scene @param {number} at */
  async function showAnswer(scene, at) {
    const isPuzzle = scene.state.task?.kind === "puzzle";
    const solution = isPuzzle ? await api.solve(puzzleRequest(session, at), scene.signal) : null;
    const line = solution?.line ?? reviewer.review?.entries[at]?.pv ?? [];
    explore(session, scene, line, {
      instead: scene.state.cursor > at ? scene.state.moves[at] : undefined,
      proof: solution?.to_move,
    });
  }

  /** @param {HTMLElement} button @param {(task: NonNullable<Scene["state"]["task"]>) => unknown} action */
  const onClick = (button, action) =>
    button.addEventListener(
      "click",
      () => !session.changing && session.state.task && action(session.state.task),
    );
  onClick(again, ({ kind, at }) => session.change(asking(session.state, kind, at)));
  onClick(answer, ({ at }) => session.attempt((scene) => showAnswer(scene, at)));
  onClick(next, ({ kind, at }) => {
    if (kind === "puzzle") return session.attempt((scene) => nextPuzzle(scene, at));
    const fault = reviewer.faultAfter(at + 1);
    if (fault && fault.number > at + 1) return session.change(asking(session.state, kind, fault.number - 1));
    notify("That was this game's last mistake.");
  });
  onClick(byId("task-done"), ({ at }) => {
    const moves = mainLine(session.state.tree);
    session.change({ mode: "review", moves, cursor: Math.min(at + 1, moves.length) });
  });
  puzzles.hidden = session.game.methods.length === 0;
  puzzles.addEventListener("click", () => session.attempt((scene) => nextPuzzle(scene, -1)));

  function render() {
    const { task, cursor } = session.scene?.state ?? session.state;
    if (!task) return;
    byId("task-title").textContent = task.kind === "retry" ? `Move ${task.at + 1} again` : "Puzzle";
    next.textContent = task.kind === "retry" ? "Next mistake" : "Next puzzle";
    again.hidden = cursor === task.at;
    answer.disabled = next.disabled = task.kind === "retry" && !reviewer.review?.answer;
  }

  reviewer.onChange(render);
  session.onScene(({ state: { task } }) => {
    if (!task) return;
    render();
    session.attempt((scene) =>
      (task.kind === "retry"
        ? retry(session, reviewer, scene, task.at)
        : puzzle(session, scene, task.at)
      ).catch((error) => {
        if (!scene.signal.aborted) say("No answer", "The search did not finish.");
        throw error;
      }),
    );
  });
}

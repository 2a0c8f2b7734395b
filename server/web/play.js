// A game against the computer.

import { api, pause } from "./api.js";
import { throwFor } from "./chance.js";
import { byId, html, radios, segment } from "./dom.js";
import { lineButton } from "./lines.js";
import { plain } from "./plain.js";
import { endingOf } from "./session.js";
import {
  clocksOf,
  EMPTY_BOARD,
  flagged,
  isOnMainLine,
  newSeed,
  NO_OPENING_RULE,
  playing,
  requestFor,
} from "./state.js";
import { colourOf, isTurnOf } from "./turns.js";
import { chip, standing, title } from "./words.js";

/** @import {Scene, Session} from "./session.js" */
/** @import {State} from "./state.js" */

// An instant reply is easy to miss, and feels like being hurried.
const LEAST_THINKING_MS = 350;
// Long enough to read the computer's sticks.
const THROW_SHOWN_MS = 800;

/** A game's result, as it was played. Of any other, only who won is known. @param {Api.Game} game @param {Scene} scene */
function resultOf(game, { state, position }) {
  const { played } = state;
  const late = flagged(state);
  if (!late && !position.winner) return "The game is a draw.";
  if (!played || !(late || isOnMainLine(state))) return `${standing(position)}.`;
  const how = late ? " on time" : "";
  if (late ? late === "person" : position.winner !== colourOf(game, position, played.side))
    return `The computer wins${how}. A review shows where the game turned.`;
  return `You win${how}${played.level ? `, against level ${played.level}` : ""}.`;
}

class Computer {
  /** Its account of a move, with the game that the move ended and the rest of its turn. */
  #account = { game: "", text: "", plan: /** @type {string[]} */ ([]) };

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** The game on the board, and any more moves, as one string. @param {State} state @param {...string} more */
  #key(state, ...more) {
    const request = requestFor(this.session.game, state, state.cursor);
    return JSON.stringify({ ...request, moves: [...state.moves.slice(0, state.cursor), ...more] });
  }

  /** What it said of the last move, if that was its own. @param {State} state */
  accountAt(state) {
    return this.#account.game === this.#key(state) ? this.#account : null;
  }

  /** Its next moves: one, or the whole of a planned turn. @param {Scene} scene */
  async #decide({ state, request, signal }) {
    const account = this.accountAt(state);
    if (account?.plan.length) return { ...account, spent: 0 };
    const { level, seed, clock } = state;
    const time = clock && {
      time_left_ms: Math.floor(clocksOf(state)?.computer ?? 0),
      increment_ms: clock.increment,
    };
    const { best_move, explanation, lines, search } = await api.analyze(
      { ...request, level, seed, ...time },
      signal,
    );
    const plan = this.session.traits.plansTurns ? lines?.[0].pv : best_move && [best_move];
    return { plan: plan || [], text: plain(explanation), spent: search?.time_ms ?? 0 };
  }

  /** @param {Scene} scene */
  async #throwSticks({ state, position, signal }) {
    await pause(LEAST_THINKING_MS, signal);
    await this.session.settled();
    if (signal.aborted) return;
    await this.session.change({
      throw: throwFor(position.throws ?? [], state.seed, state.cursor),
      resume: true,
    });
  }

  /** @param {Scene} scene */
  async act(scene) {
    if (scene.position.throws?.length) return this.#throwSticks(scene);
    const { session } = this;
    const { state, signal } = scene;
    const least = state.throw ? THROW_SHOWN_MS : LEAST_THINKING_MS;
    const [{ plan, text, spent }] = await Promise.all([this.#decide(scene), pause(least, signal)]);
    await session.settled(); // an undo that is still on its way wins
    if (signal.aborted || plan.length === 0) return;
    this.#account = { game: this.#key(state, plan[0]), text, plan: plan.slice(1) };
    await session.change(playing(session.state, [plan[0]], "computer", spent));
  }
}

/** @param {Session} session */
function mountSettings(session) {
  const { game } = session;
  const level = byId("level", "input");
  const names = game.sides.map(() => html("span"));
  const chips = game.sides.map((side) => chip(game, side));
  byId("play-side").append(
    ...game.sides.map((side, index) => segment("side", side, chips[index], names[index])),
  );
  const side = radios(byId("play-side"), (value) => session.change({ side: value }));
  const showLevel = () => (byId("level-name").textContent = `${level.value} of ${level.max}`);

  level.addEventListener("input", showLevel);
  level.addEventListener("change", () => session.change({ level: Number(level.value) }));
  byId("play-new").addEventListener("click", () =>
    session.change({ ...EMPTY_BOARD, seed: newSeed() }, { milestone: true }),
  );
  session.onScene(({ state }) => {
    // Under an opening rule, the colours are not yet known.
    const hasSeats = state.openingRule !== NO_OPENING_RULE;
    names.forEach(
      (name, index) => (name.textContent = hasSeats ? ["First", "Second"][index] : title(game.sides[index])),
    );
    for (const each of chips) each.hidden = hasSeats;
    level.value = String(state.level);
    showLevel();
  });
  session.onState(({ state }) => session.changing || (side.value = state.side));
}

/** @param {Session} session */
export function mountPlay(session) {
  const { game, traits } = session;
  const computer = new Computer(session);
  const message = byId("play-message");
  const hint = byId("hint", "button");
  const nudge = byId("play-reply");

  /** The computer's turn, when it will not move unasked. @param {string} words */
  function wait(words) {
    message.textContent = words;
    hint.hidden = true;
    nudge.hidden = false;
  }

  /** @param {Scene} scene */
  async function reply(scene) {
    const account = computer.accountAt(scene.state);
    message.textContent = account?.plan.length ? account.text : "The computer is thinking…";
    hint.hidden = false;
    nudge.hidden = true;
    try {
      await computer.act(scene);
    } finally {
      if (!scene.signal.aborted && !session.changing) wait("The computer did not get to move."); // no new scene came of it
    }
  }

  /** @param {Scene} scene */
  async function giveHint(scene) {
    const { best_move, explanation, lines, to_move } = await api.analyze(scene.request, scene.signal);
    message.textContent = `Hint: ${plain(explanation)}`;
    if (traits.plansTurns) {
      const line = { side: to_move ?? "", moves: lines?.[0].pv ?? [] };
      scene.mark({ line });
      message.append(lineButton(session, scene, "Plan", line));
    } else if (best_move) {
      scene.mark({ candidates: [{ move: best_move, label: "" }] });
    }
  }

  /** A five in a row speaks for itself; the other games' endings may not. @param {Scene} scene */
  async function explainEnding(scene) {
    const ending = plain(await endingOf(scene));
    message.textContent = scene.state.played ? `${ending} ${resultOf(game, scene)}` : ending;
  }

  /** @param {Scene} scene */
  function invite({ state, position }) {
    const account = !state.throw && computer.accountAt(state);
    return account ? `${account.text} Your move.` : `Your move. ${traits.howToMove(position)}`;
  }

  mountSettings(session);
  hint.addEventListener("click", () => session.attempt(giveHint));
  nudge.addEventListener("click", () => session.attempt(reply));
  byId("play-review").addEventListener("click", () => session.change({ mode: "review" }));

  session.onScene((scene) => {
    const { state, position } = scene;
    if (state.mode !== "play") return;
    const isOver = !position.to_move || Boolean(flagged(state));
    const isComputers = !isOver && !isTurnOf(game, position, state.side);
    message.textContent = isOver ? resultOf(game, scene) : invite(scene);
    hint.disabled = isComputers || Boolean(position.throws?.length);
    hint.hidden = isOver;
    byId("play-review").hidden = !isOver;
    nudge.hidden = true;
    const isRecorded = state.cursor < state.moves.length || state.info.result;
    if (isComputers && isRecorded && !state.resume) wait("It is the computer's turn.");
    else if (isComputers) session.attempt(reply);
    else if (!position.to_move && !position.winning_line?.length) session.attempt(explainEnding);
  });
}

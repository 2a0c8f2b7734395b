// The clocks of a game against the computer. The person's runs while it is their turn on the board.
// The computer's loses only what its searches take, so that a slow network wins nobody the game.

import { byId, html, setText } from "./dom.js";
import { clocksOf, flagged } from "./state.js";
import { whyNoMove } from "./turns.js";

/** @import {Scene, Session} from "./session.js" */

/** Minutes, and the seconds that each move adds. */
const CONTROLS = [
  [1, 2],
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 10],
];
const TICK_MS = 100;

/** @param {NonNullable<Scene["state"]["clock"]>} clock */
const valueOf = ({ start, increment }) => `${start} ${increment}`;

/** @param {NonNullable<Scene["state"]["clock"]>} clock */
function optionFor(clock) {
  const start = clock.start % 60_000 ? `${clock.start / 1000} s` : `${clock.start / 60_000} min`;
  return html("option", { value: valueOf(clock) }, `${start} + ${clock.increment / 1000} s a move`);
}

/** @param {number} milliseconds */
function digits(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** From the game's first move on, but not while the person looks back. @param {Api.Game} game @param {Scene} scene */
function isRunning(game, scene) {
  const { mode, played, resume, cursor, moves } = scene.state;
  return (
    mode === "play" && Boolean(played?.left) && (resume || cursor === moves.length) && !whyNoMove(game, scene)
  );
}

/** @param {Session} session @param {Scene} scene */
function run(session, { signal }) {
  let last = performance.now();
  const timer = setInterval(() => {
    const spent = performance.now() - last;
    last += spent;
    const { played } = session.state;
    if (session.changing || !played?.left) return;
    const person = Math.max(0, played.left.person - spent);
    const changes = { played: { ...played, left: { ...played.left, person } } };
    if (person > 0) session.amend(() => changes);
    else session.change(changes);
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Session} session */
export function mountClock(session) {
  const choice = byId("clock", "select");
  choice.append(
    ...CONTROLS.map(([minutes, seconds]) =>
      optionFor({ start: minutes * 60_000, increment: seconds * 1000 }),
    ),
  );
  choice.addEventListener("change", () => {
    const [start, increment] = choice.value.split(" ").map(Number);
    const { played } = session.state;
    // Both clocks start afresh, unless one has decided the game.
    const afresh = played && !flagged(session.state) ? { ...played, left: null } : played;
    session.change({ clock: start ? { start, increment } : null, played: afresh });
  });

  session.onScene((scene) => {
    const { clock } = scene.state;
    if (clock && ![...choice.options].some(({ value }) => value === valueOf(clock)))
      choice.append(optionFor(clock));
    choice.value = clock ? valueOf(clock) : "";
    const running = isRunning(session.game, scene);
    byId("clock-person").classList.toggle("running", running);
    if (running) run(session, scene);
  });
  session.onState(({ state }) => {
    const left = clocksOf(state);
    byId("clocks").hidden = !left;
    if (!left) return;
    setText(byId("clock-person"), digits(left.person));
    setText(byId("clock-computer"), digits(left.computer));
  });
}

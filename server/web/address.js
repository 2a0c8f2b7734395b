// The position lives after the # of the address, in the API's own field names, so that the server
// reads it: #rule=renju&moves=h8i9. `at`, `mode`, `side`, `level` and `seed` are the page's.

import { api } from "./api.js";
import { messageOf, report } from "./notice.js";
import { gameOf, MODES } from "./session.js";

/** @import {Session, State} from "./session.js" */

const PAGE_FIELDS = ["at", "mode", "side", "level", "seed"];
// Browsers ration changes to the history, and a held arrow key would use up the ration.
const WRITE_DELAY_MS = 120;

/** @param {Session} session @param {State} state */
export function addressOf({ game }, state) {
  const { rule, size, setup, moves, cursor, mode, side, level, seed } = state;
  const fields = Object.entries({
    rule: rule !== game.rules[0].name && rule,
    size: size !== game.default_size && size,
    board: setup?.board.join(""),
    to_move: setup?.to_move ?? undefined,
    moves: moves.length > 0 && moves.join(" "),
    at: cursor < moves.length && cursor,
    mode,
    ...(mode === "play" && { side, level, seed }),
  }).filter(([, value]) => value !== false && value !== undefined);
  return new URL(
    `#${new URLSearchParams(fields.map(([name, value]) => [name, String(value)]))}`,
    location.href,
  ).href;
}

/** @param {URLSearchParams} fields @param {string} name @param {number} least @param {number} most */
function numberField(fields, name, least, most) {
  const text = fields.get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`${name} must be a whole number from ${least} to ${most}, not "${text}"`);
}

/** @template {string} T @param {URLSearchParams} fields @param {string} name @param {readonly T[]} choices */
function choiceField(fields, name, choices) {
  const text = fields.get(name);
  const choice = choices.find((each) => each === text);
  if (text === null || choice) return choice;
  throw new Error(`${name} must be one of ${choices.join(", ")}, not "${text}"`);
}

/** @param {Session} session @param {AbortSignal} signal @returns {Promise<State>} */
async function readAddress({ game, state }, signal) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const forServer = new URLSearchParams([...fields].filter(([name]) => !PAGE_FIELDS.includes(name)));
  const read = gameOf(await api.read(forServer, "{}", signal));
  return {
    ...read,
    cursor: numberField(fields, "at", 0, read.cursor) ?? read.cursor,
    mode: choiceField(fields, "mode", MODES) ?? (read.setup || read.moves.length > 0 ? "analyse" : "play"),
    side: choiceField(fields, "side", game.sides) ?? state.side,
    level: numberField(fields, "level", 1, 10) ?? state.level,
    seed: numberField(fields, "seed", 0, 2 ** 32 - 1) ?? state.seed,
  };
}

/** Opens what the address holds, and from then on keeps the two in step. @param {Session} session */
export async function followAddress(session) {
  let reading = new AbortController();
  let timer = 0;
  let latest = location.href;
  /** Off while the address is the source: a faulty link stays there to be corrected. */
  let writing = false;

  async function read() {
    clearTimeout(timer);
    reading.abort();
    const { signal } = (reading = new AbortController());
    latest = location.href;
    writing = false;
    try {
      await session.change(await readAddress(session, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (!session.scene) await session.change({});
      report(new Error(`This link cannot be opened: ${messageOf(error)}`));
    }
    writing = true;
  }

  session.onScene(({ state, milestone }) => {
    if (!writing) return;
    clearTimeout(timer);
    const write = () => history.replaceState(null, "", latest);
    if (milestone) write();
    latest = addressOf(session, state);
    if (milestone) history.pushState(null, "", latest);
    else timer = window.setTimeout(write, WRITE_DELAY_MS);
  });
  addEventListener("hashchange", read);
  await read();
}

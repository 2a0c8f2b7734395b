// The position lives after the # of the address, in the API's own field names, so that the server
// reads it: #rule=renju&moves=h8i9. `at`, `mode`, `side`, `level` and `seed` are the page's.

import { api } from "./api.js";
import { byId, html } from "./dom.js";
import { messageOf, report } from "./notice.js";
import { gameOf, lastingFields, MODES, throwField } from "./session.js";
import { gameTitle } from "./words.js";

/** @import {Session, State} from "./session.js" */

const PAGE_FIELDS = ["at", "mode", "side", "level", "seed"];
// Browsers ration changes to the history, and a held arrow key would use up the ration.
const WRITE_DELAY_MS = 120;
// The API's default, which an address need not name.
const USUAL_GAME = "gomoku";

/** The game that the address names, or the first if it names none of these. @param {Api.Game[]} games */
export function addressedGame(games) {
  const wanted = new URLSearchParams(location.hash.slice(1)).get("game")?.toLowerCase() ?? USUAL_GAME;
  return games.find(({ name, aliases }) => name === wanted || aliases.includes(wanted)) ?? games[0];
}

/** @param {Session} session @param {State} state */
export function addressOf({ game }, state) {
  const { rule, size, setup, moves, cursor, mode, side, level, seed } = state;
  const fields = Object.entries({
    game: game.name !== USUAL_GAME && game.name,
    rule: rule !== game.rules[0].name && rule,
    size: size !== game.default_size && game.rule_sizes.length === 0 && size,
    ...state.fields,
    board: setup?.board.join(""),
    to_move: setup?.to_move ?? undefined,
    state: setup?.state || undefined,
    moves: moves.length > 0 && moves.join(" "),
    dead: state.dead?.join(" "),
    at: cursor < moves.length && cursor,
    throw: state.throw ?? undefined,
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

/**
 * Takes out what a long game makes too long for a URL. A repeated field stays, to be refused.
 * @param {URLSearchParams} query
 */
function takeLongFields(query) {
  const names = ["moves", "state", "record"].filter((name) => query.getAll(name).length === 1);
  const taken = Object.fromEntries(names.map((name) => [name, query.get(name)]));
  for (const name of names) query.delete(name);
  return taken;
}

/** @param {Session} session @param {AbortSignal} signal @returns {Promise<State>} */
async function readAddress(session, signal) {
  const { game, state } = session;
  const fields = new URLSearchParams(location.hash.slice(1));
  // A throw is for the move at `at`, where the server would take it for the game's end.
  const thrown = throwField(game);
  const ours = [...PAGE_FIELDS, thrown?.name];
  const forServer = new URLSearchParams([...fields].filter(([name]) => !ours.includes(name)));
  const body = takeLongFields(forServer);
  const position = await api.read(forServer, JSON.stringify(body), signal);
  if (position.game !== game.name) throw new Error(`the board cannot draw ${position.game}`);
  const read = gameOf(position);
  const given = lastingFields(game).filter(({ name }) => fields.has(name));
  const addressed = {
    ...read,
    fields: Object.fromEntries(given.map(({ name }) => [name, Number(fields.get(name))])),
    throw: (thrown && numberField(fields, thrown.name, thrown.min, thrown.max)) ?? null,
    cursor: numberField(fields, "at", 0, read.cursor) ?? read.cursor,
    mode: choiceField(fields, "mode", MODES) ?? (read.setup || read.moves.length > 0 ? "analyse" : "play"),
    side: choiceField(fields, "side", game.sides) ?? state.side,
    level: numberField(fields, "level", 1, 10) ?? state.level,
    seed: numberField(fields, "seed", 0, 2 ** 32 - 1) ?? state.seed,
  };
  if (addressed.throw) await api.position(session.requestAt(addressed), signal);
  return addressed;
}

/** @param {Api.Game} current @param {Api.Game[]} games @param {(name: string) => void} onChoose */
function mountGameChoice(current, games, onChoose) {
  const choice = byId("game", "select");
  choice.append(...games.map(({ name }) => html("option", { value: name }, gameTitle(name))));
  choice.value = current.name;
  choice.addEventListener("change", () => onChoose(choice.value));
}

/**
 * Opens what the address holds, and from then on keeps the two in step. The panels are built for
 * one game, so an address with another loads the page anew.
 * @param {Session} session @param {Api.Game[]} games
 */
export async function followAddress(session, games) {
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
    if (addressedGame(games) !== session.game) return location.reload();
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
  mountGameChoice(session.game, games, (game) => {
    if (writing) history.replaceState(null, "", latest);
    writing = false;
    clearTimeout(timer);
    const mode = session.state.mode === "play" ? "play" : "analyse";
    location.hash = String(new URLSearchParams({ game, mode }));
  });
  addEventListener("hashchange", read);
  await read();
}

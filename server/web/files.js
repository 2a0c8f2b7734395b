// What a game file or a pasted text holds: which game it is of, and which games are in it.

import { api, ApiError } from "./api.js";
import { html } from "./dom.js";
import { USUAL_GAME } from "./link.js";
import { messageOf } from "./notice.js";
import { counted } from "./words.js";

/**
 * A file, with the fields under which the server reads it.
 * @typedef {{game: Api.Game, fields: URLSearchParams, body: Blob | string, count: number}} Source
 */

const PAGE_OF_GAMES = 10;

/** @param {unknown} error @returns {error is ApiError} */
const isUnreadable = (error) => error instanceof ApiError && [400, 422].includes(error.status);

/** @param {URLSearchParams} fields @param {Record<string, string | number>} more */
export const withFields = (fields, more) =>
  new URLSearchParams({
    ...Object.fromEntries(fields),
    ...Object.fromEntries(Object.entries(more).map(([name, value]) => [name, String(value)])),
  });

/** The first game, or the second where only that is damaged. @param {URLSearchParams} fields @param {Blob | string} body @param {AbortSignal} signal */
async function readAny(fields, body, signal) {
  try {
    return await api.read(fields, body, signal);
  } catch (error) {
    if (!isUnreadable(error)) throw error;
    return api.read(withFields(fields, { game_number: 2 }), body, signal).catch(() => error);
  }
}

/**
 * A file that states its game is read as that. Any other is read as the game on show, or else as
 * the one that it looks like. Nearly any list of squares is gomoku, which is therefore no guess.
 * @param {string} shown @param {URLSearchParams} fields @param {Blob | string} body @param {AbortSignal} signal
 */
async function readAsItsGame(shown, fields, body, signal) {
  const stated = await readAny(fields, body, signal);
  const isRead = !(stated instanceof ApiError);
  const isLink = typeof body === "string" && /#\S*\b(moves|board|mode)=/.test(body);
  if (fields.has("game") || (isRead && (stated.game !== USUAL_GAME || shown === USUAL_GAME || isLink)))
    return stated;
  const asShown =
    shown === USUAL_GAME ? stated : await readAny(withFields(fields, { game: shown }), body, signal);
  if (!(asShown instanceof ApiError) && !asShown.assumed.some((note) => /though.* GM\[/.test(note)))
    return asShown;
  const likely = asShown instanceof ApiError && /give game=(\w+)/.exec(asShown.original)?.[1];
  if (likely) return readAny(withFields(fields, { game: likely }), body, signal);
  return isRead && !stated.assumed.some((note) => /^size \d+, since/.test(note)) ? stated : asShown;
}

/**
 * @param {Api.Game[]} games @param {Api.Game} shown @param {File | string} file
 * @param {URLSearchParams} given What the person has said of it. @param {AbortSignal} signal
 * @returns {Promise<Source>}
 */
export async function identify(games, shown, file, given, signal) {
  if (file instanceof File ? file.size === 0 : !file.trim()) throw new Error("it is empty");
  // The one format that its content does not tell.
  const isPos = file instanceof File && /\.pos$/i.test(file.name);
  const fields = isPos ? withFields(given, { game: USUAL_GAME, format: "pos" }) : given;
  // A file goes as it is, bytes and all. A text that starts with a brace would be taken for a request.
  const body = file instanceof File ? file : JSON.stringify({ record: file.toWellFormed() });
  const position = await readAsItsGame(shown.name, fields, body, signal);
  if (position instanceof ApiError) throw position;
  const game = games.find(({ name }) => name === position.game) ?? shown;
  return { game, fields: withFields(fields, { game: game.name }), body, count: position.game_count };
}

/** @param {Source} source @param {number} number @param {AbortSignal} signal */
async function describeGame({ fields, body }, number, signal) {
  try {
    const { info, moves } = await api.read(withFields(fields, { game_number: number }), body, signal);
    const name =
      info.black || info.white ? `${info.black ?? "?"} – ${info.white ?? "?"}` : moves.slice(0, 4).join(" ");
    return {
      name,
      details: [info.result, info.event, info.date, counted(moves.length, "move")],
      isDamaged: false,
    };
  } catch (error) {
    if (!isUnreadable(error)) throw error;
    return { name: "Damaged", details: [messageOf(error)], isDamaged: true };
  }
}

/**
 * Adds a page of the file's games to a list.
 * @param {HTMLElement} list @param {Source} source @param {number} first From 1.
 * @param {(number: number) => void} onChoose @param {AbortSignal} signal
 */
export async function listGames(list, source, first, onChoose, signal) {
  for (let number = first; number <= Math.min(source.count, first + PAGE_OF_GAMES - 1); number++) {
    const { name, details, isDamaged } = await describeGame(source, number, signal);
    const button = html(
      "button",
      { class: "line", disabled: isDamaged ? "" : null, click: () => onChoose(number) },
      html("b", {}, `${number}. ${name}`),
      html("span", {}, details.filter(Boolean).join(" · ")),
    );
    list.append(html("li", { value: number }, button));
  }
}

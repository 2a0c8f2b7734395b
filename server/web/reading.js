// States from links and from game files. The server reads the game itself.

import { api, isRefusedBoard } from "./api.js";
import { fieldsForServer, withPageFields } from "./link.js";
import { coherent, EMPTY_BOARD, initialState, NO_OPENING_RULE } from "./state.js";
import { lostProperties, readTags } from "./tags.js";
import { EMPTY_TREE, mainLine, treeOf, withLine } from "./tree.js";

/** @import {State} from "./state.js" */

// Of a game as PGN. A link holds the whole tree, and browsers limit its length.
const LONGEST_RECORD = 100_000;
// How files fill a tag that they do not know: `?`, `????.??.??`, or `*` for a result.
const UNKNOWN = /^[?*.]*$/;

/** @param {Api.Position} position @param {string} mover For a set-up that is a finished game, and so names none. */
function setupOf({ setup }, mover) {
  if (!setup) return null;
  const to_move = setup.to_move ?? (setup.state?.includes("next=") ? null : mover);
  return { board: setup.board, to_move, state: setup.state ?? undefined };
}

/** The game that the server has read. @param {Api.Position} position @param {string} mover As in `setupOf`. */
function gameOf(position, mover) {
  const { rule, opening_rule = NO_OPENING_RULE, size, state, dead, info } = position;
  const tree = position.tree ? treeOf(position.tree) : withLine(EMPTY_TREE, position.moves);
  const moves = mainLine(tree);
  return {
    ...EMPTY_BOARD,
    rule,
    openingRule: opening_rule,
    size,
    fields: {},
    setup: setupOf(position, mover),
    tree,
    info: Object.fromEntries(Object.entries(info).filter(([, value]) => !UNKNOWN.test(value ?? ""))),
    dead: (state?.includes("dead=") && dead) || null,
    moves,
    cursor: moves.length,
    throw: null,
  };
}

/** @param {Api.Game} game @param {URLSearchParams} fields @param {AbortSignal} signal */
function readFields(game, fields, signal) {
  if (/[({]/.test(fields.get("moves") ?? ""))
    return api.position({ game: game.name, record: `#${fields}`, tree: true }, signal);
  // A long game is too long for a URL. A repeated field stays there, to be refused.
  const long = ["moves", "state", "record"].filter((name) => fields.getAll(name).length === 1);
  const query = new URLSearchParams([...fields].filter(([name]) => !long.includes(name)));
  return api.read(
    query,
    JSON.stringify(Object.fromEntries(long.map((name) => [name, fields.get(name)]))),
    signal,
  );
}

/**
 * A set-up that the rules do not allow yet, on the game's usual board.
 * @param {Api.Game} game @param {URLSearchParams} fields @param {AbortSignal} signal
 * @returns {Promise<Api.Position | null>} Null if it does not fit that board.
 */
async function readDraft(game, fields, signal) {
  const usual = new URLSearchParams(
    [...fields].filter(([name]) => !["board", "to_move", "state"].includes(name)),
  );
  const start = await readFields(game, usual, signal);
  const board = fields.get("board")?.match(new RegExp(`.{1,${start.board[0].length}}`, "g")) ?? [];
  const to_move = game.sides.find((side) => side === fields.get("to_move"));
  if (!to_move || board.join("").length !== start.board.join("").length) return null;
  return { ...start, setup: { board, to_move, state: fields.get("state") } };
}

/** @param {Api.Game} game @param {string} link What follows the #. @param {AbortSignal} signal @returns {Promise<State>} */
export async function readLink(game, link, signal) {
  const fields = new URLSearchParams(link);
  const ofGame = fieldsForServer(game, fields);
  const position = await readFields(game, ofGame, signal).catch(async (error) => {
    const mayBeDraft = isRefusedBoard(error) && fields.get("mode") === "setup" && !fields.has("moves");
    return (mayBeDraft && (await readDraft(game, ofGame, signal))) || Promise.reject(error);
  });
  if (position.game !== game.name) throw new Error(`the board cannot draw ${position.game}`);
  const mover = game.sides.find((side) => side === fields.get("to_move")) ?? game.sides[0];
  return coherent(withPageFields(game, { ...initialState(game), ...gameOf(position, mover) }, fields));
}

/**
 * One game of a file. Its tree is read from PGN, where every line has been played through and has
 * the passes that a file may leave out.
 * @param {Api.Game} game @param {URLSearchParams} fields @param {Blob | string} body @param {AbortSignal} signal
 * @returns {Promise<{read: Partial<State>, notes: string[], lost: string[]}>}
 *   `notes`: what was guessed. `lost`: what a saved copy will lack.
 */
export async function readGame(game, fields, body, signal) {
  const position = await api.read(fields, body, signal);
  /** @param {string} format @returns {Promise<string>} Empty if that format cannot hold the game. */
  const exported = (format) =>
    api.read(new URLSearchParams([...fields, ["export", format]]), body, signal).then(
      ({ record }) => record ?? "",
      (error) => (error.status === 422 ? "" : Promise.reject(error)),
    );
  const pgn = await exported("pgn");
  const record = pgn.length <= LONGEST_RECORD && pgn;
  const { tree } = record ? await api.position({ game: game.name, record, tree: true }, signal) : position;
  const notes = position.assumed.filter(
    (note) => !/^took the main line|as the file shows$|^read the first of/.test(note),
  );
  if (!tree) notes.push("only the main line, as the variations and comments are more than a link holds");
  const { tags, lost } = readTags(game, pgn.slice(0, LONGEST_RECORD));
  if (game.exports.some(({ name }) => name === "sgf")) lost.push(...lostProperties(await exported("sgf")));
  return { read: { ...gameOf({ ...position, tree }, game.sides[0]), tags }, notes, lost };
}

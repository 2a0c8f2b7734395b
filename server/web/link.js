// A state as the fields of a link, and back: #rule=renju&moves=h8i9. The game's are the API's own,
// and the server reads them. `moves` is PGN, with the variations and comments.

import { lastingFields, MODES, NO_OPENING_RULE, throwField, USUAL_LEVEL } from "./state.js";
import { branchesOf, lineOf, movetext } from "./tree.js";

/** @import {State} from "./state.js" */

// The API's default, which a link need not name.
export const USUAL_GAME = "gomoku";

/** What a file stated, under SGF's names, which the server keeps in an export. */
const INFO_FIELDS = { black: "PB", white: "PW", event: "EV", date: "DT", result: "RE" };

// engine/records/link.c passes over the same names.
const PAGE_FIELDS = "at branch mode side level seed clock played left resume proof retry puzzle".split(" ");

// The server reads these in any letter case, so a file's tag of such a name cannot be a field.
const GAME_FIELDS = "game rule openingrule size board tomove state moves dead record black white".split(" ");

// A running clock would otherwise put an address in the browser's history every second.
const CLOCK_STEP_S = 5;
const LONGEST_CLOCK_S = 10 ** 6;

/** @param {Record<string, string | number | false | null | undefined>} fields */
function queryOf(fields) {
  const given = Object.entries(fields).filter(
    ([, value]) => value !== false && value !== null && value !== undefined,
  );
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

/**
 * A field with a capital is a tag of the game's file, which the server puts in an export.
 * @param {Api.Game} game @param {string} name
 */
export function isTag({ sides, fields }, name) {
  const taken = [...GAME_FIELDS, ...PAGE_FIELDS, ...sides, ...fields.map((field) => field.name)];
  return /^[A-Z][A-Za-z\d]*$/.test(name) && !taken.includes(name.toLowerCase());
}

/** The fields that hold the game itself. @param {Api.Game} game @param {State} state */
export function gameFields(game, { rule, openingRule, size, fields, setup, tree, dead, info, tags }) {
  const hasOpening = openingRule !== NO_OPENING_RULE;
  const stated = Object.entries(info).map(([name, value]) => [
    INFO_FIELDS[/** @type {keyof info} */ (name)],
    value,
  ]);
  const query = queryOf({
    game: game.name !== USUAL_GAME && game.name,
    rule: (hasOpening || rule !== game.rules[0].name) && rule,
    opening_rule: hasOpening && openingRule,
    size: size !== game.default_size && game.rule_sizes.length === 0 && size,
    ...fields,
    board: setup?.board.join(""),
    to_move: setup?.to_move,
    state: setup?.state || null,
    moves: movetext(tree) || null,
    dead: dead?.join(" "),
    ...Object.fromEntries(stated),
  });
  return new URLSearchParams([...query, ...tags]);
}

/** @param {Api.Game} game @param {State} state */
function playFields(game, { mode, side, level, seed, clock, played }) {
  if (mode !== "play" && !played && !clock && side === game.sides[0] && level === USUAL_LEVEL) return {};
  const seconds = (/** @type {number} */ left) => Math.ceil(left / 1000 / CLOCK_STEP_S) * CLOCK_STEP_S;
  return {
    side,
    level,
    seed,
    clock: clock && `${clock.start / 1000} ${clock.increment / 1000}`,
    played: played && `${played.side} ${played.level ?? ""}`.trim(),
    left: played?.left && `${seconds(played.left.person)} ${seconds(played.left.computer)}`,
  };
}

/** What follows the #. @param {Api.Game} game @param {State} state */
export function linkOf(game, state) {
  const { tree, moves, cursor, task } = state;
  const view = queryOf({
    branch: branchesOf(tree, moves).join(".") || null,
    at: cursor < moves.length && cursor,
    throw: state.throw,
    mode: state.mode,
    proof: state.proof,
    ...(task && { [task.kind]: task.at }),
    ...playFields(game, state),
    resume: state.resume && cursor < moves.length && 1,
  });
  return String(new URLSearchParams([...gameFields(game, state), ...view]));
}

/** The game that a link names, or the first if it names none of these. @param {Api.Game[]} games @param {string} link */
export function linkedGame(games, link) {
  const wanted = new URLSearchParams(link).get("game")?.toLowerCase() ?? USUAL_GAME;
  return games.find(({ name, aliases }) => name === wanted || aliases.includes(wanted)) ?? games[0];
}

/** @param {Api.Game} game @param {URLSearchParams} fields */
export function fieldsForServer(game, fields) {
  // A throw is for the move at `at`, where the server would take it for the game's end.
  const ours = [...PAGE_FIELDS, throwField(game)?.name];
  return new URLSearchParams([...fields].filter(([name]) => !ours.includes(name) && !isTag(game, name)));
}

/** @param {string} name @param {string | null | undefined} text @param {number} least @param {number} most */
function number(name, text, least, most) {
  if (text === null || text === undefined) return null;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`${name} must be a whole number from ${least} to ${most}, not "${text}"`);
}

/** @template {string} T @param {string} name @param {string | null | undefined} text @param {readonly T[]} choices */
function choice(name, text, choices) {
  const chosen = choices.find((each) => each === text);
  if (text === null || text === undefined || chosen) return chosen ?? null;
  throw new Error(`${name} must be one of ${choices.join(", ")}, not "${text}"`);
}

/** Two times in seconds, as milliseconds. @param {URLSearchParams} fields @param {string} name @param {number} least Of the first. */
function times(fields, name, least) {
  const [first, second = "0"] = fields.get(name)?.split(" ") ?? [];
  if (first === undefined) return null;
  return [number(name, first, least, LONGEST_CLOCK_S), number(name, second, 0, LONGEST_CLOCK_S)].map(
    (seconds) => 1000 * Number(seconds),
  );
}

/** @param {Api.Game} game @param {URLSearchParams} fields @param {number} usualSeed */
function readPlayFields({ sides }, fields, usualSeed) {
  const [clock, left] = [times(fields, "clock", 1), times(fields, "left", 0)];
  const [playedSide, playedLevel] = fields.get("played")?.split(" ") ?? [];
  const side = choice("played", playedSide, sides);
  return {
    side: choice("side", fields.get("side"), sides) ?? sides[0],
    level: number("level", fields.get("level"), 1, 10) ?? USUAL_LEVEL,
    seed: number("seed", fields.get("seed"), 0, 2 ** 32 - 1) ?? usualSeed,
    clock: clock && { start: clock[0], increment: clock[1] },
    played: side
      ? {
          side,
          level: number("played", playedLevel, 1, 10),
          left: left && { person: left[0], computer: left[1] },
        }
      : null,
    resume: fields.has("resume"),
  };
}

/**
 * Adds to a game what a link's other fields say.
 * @param {Api.Game} game @param {State} state With the game that the server read. @param {URLSearchParams} fields
 * @returns {State}
 */
export function withPageFields(game, state, fields) {
  const branches = fields.get("branch")?.split(".") ?? [];
  const moves = lineOf(
    state.tree,
    branches.map((text) => Number(number("branch", text, 0, 9999))),
  );
  if (!moves) throw new Error(`the game has no variation ${branches.join(".")}`);
  const given = lastingFields(game).filter(({ name }) => fields.has(name));
  const thrown = throwField(game);
  const kind = /** @type {const} */ (["retry", "puzzle"]).find((name) => fields.has(name));
  return {
    ...state,
    fields: Object.fromEntries(given.map(({ name }) => [name, Number(fields.get(name))])),
    info: Object.fromEntries(Object.entries(INFO_FIELDS).map(([name, field]) => [name, fields.get(field)])),
    tags: [...fields].filter(([name]) => isTag(game, name) && !Object.values(INFO_FIELDS).includes(name)),
    moves,
    cursor: number("at", fields.get("at"), 0, moves.length) ?? moves.length,
    throw: thrown ? number(thrown.name, fields.get(thrown.name), thrown.min, thrown.max) : null,
    mode: choice("mode", fields.get("mode"), MODES) ?? (state.setup || moves.length > 0 ? "analyse" : "play"),
    proof: choice("proof", fields.get("proof"), game.sides),
    task: kind ? { kind, at: Number(number(kind, fields.get(kind), 0, moves.length)) } : null,
    ...readPlayFields(game, fields, state.seed),
  };
}

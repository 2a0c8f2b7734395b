// All that the page is about, as one value. The address and the drawing are derived from it.

import {
  EMPTY_TREE,
  lineThrough,
  mainLine,
  promoted,
  sameLine,
  sharedLength,
  startsWith,
  withLine,
  withVariation,
} from "./tree.js";

/** @typedef {typeof MODES[number]} Mode */

/**
 * What the main line has been, as a game against the computer. Settings that change later leave it alone.
 * @typedef {object} Played
 * @property {string} side The person's.
 * @property {number | null} level The lowest at which the computer has moved.
 * @property {{person: number, computer: number} | null} left Their clocks, in milliseconds.
 */

/**
 * @typedef {object} State
 * @property {string} rule
 * @property {string} openingRule
 * @property {number} size
 * @property {Record<string, number>} fields The game's own that were given, such as `komi`.
 * @property {{board: string[], to_move: string | null, state?: string} | null} setup Null for the usual start.
 * @property {import("./tree.js").Node} tree
 * @property {Partial<Api.Position["info"]>} info The names, date and result that a file stated.
 * @property {[string, string][]} tags What else it stated of the game, such as ranks, to be saved again.
 * @property {string[] | null} dead The players' own choice of dead stones, at the end of the main line.
 * @property {string[]} moves The line on show, from the root of the tree to its end.
 * @property {number} cursor How many of them are on the board.
 * @property {number | null} throw The one that the side to move has made.
 * @property {Mode} mode
 * @property {string} side The person's, against the computer. Under an opening rule, the one that they start with.
 * @property {number} level
 * @property {number} seed
 * @property {{start: number, increment: number} | null} clock In milliseconds.
 * @property {Played | null} played
 * @property {boolean} resume Whether the computer goes on, though there are moves to redo.
 * @property {string | null} proof The side whose forced wins the solver follows.
 * @property {{kind: "retry" | "puzzle", at: number} | null} task The question that is put after so many moves.
 */

export const MODES = /** @type {const} */ (["play", "analyse", "review", "setup", "practice"]);
export const NO_OPENING_RULE = "none";
export const USUAL_LEVEL = 3;

/** @satisfies {Partial<State>} */
export const EMPTY_BOARD = {
  setup: null,
  tree: EMPTY_TREE,
  info: {},
  tags: [],
  dead: null,
  moves: [],
  cursor: 0,
  played: null,
  proof: null,
  task: null,
};

/** A throw belongs to one move. @param {Api.Game} game */
export const throwField = ({ fields }) => fields.find(({ name }) => name === "throw");

/** The game's other numbers hold from start to end. @param {Api.Game} game */
export const lastingFields = (game) => game.fields.filter((field) => field !== throwField(game));

export function newSeed() {
  return crypto.getRandomValues(new Uint16Array(1))[0] + 1;
}

/** @param {Api.Game} game @returns {State} */
export function initialState(game) {
  return {
    ...EMPTY_BOARD,
    rule: game.rules[0].name,
    openingRule: NO_OPENING_RULE,
    size: game.default_size,
    fields: {},
    throw: null,
    mode: "play",
    side: game.sides[0],
    level: USUAL_LEVEL,
    seed: newSeed(),
    clock: null,
    resume: false,
  };
}

/** @param {State} state */
export const pathOf = ({ moves, cursor }) => moves.slice(0, cursor);

/** @param {State} state */
export const isOnMainLine = ({ tree, moves }) => sameLine(moves, mainLine(tree));

/** Whether there is anything to lose. @param {State} state */
export const isBlank = ({ setup, tree }) => !setup && tree.children.length === 0 && !tree.comment;

/** To a node, with the line that goes on from it. @param {State["tree"]} tree @param {string[]} path */
export const goingTo = (tree, path) => ({ tree, moves: lineThrough(tree, path), cursor: path.length });

/** To the main line, where the line on show left it. @param {State} state */
export function backToMain({ tree, moves, cursor }) {
  const main = mainLine(tree);
  return { moves: main, cursor: Math.min(cursor, sharedLength(moves, main)) };
}

/** @param {Api.Game} game @param {State} state @returns {Api.PositionFields} */
export function requestFor(game, state, cursor = state.moves.length) {
  const { rule, openingRule, size, fields, setup, moves, dead } = state;
  return {
    game: game.name,
    rule,
    ...(openingRule !== NO_OPENING_RULE && { opening_rule: openingRule }),
    size,
    ...fields,
    ...setup,
    moves: moves.slice(0, cursor),
    ...(dead && cursor === moves.length && isOnMainLine(state) && { dead }),
  };
}

/** What is no longer true of `state`. @param {State} before @param {State} state @returns {Partial<State>} */
function lapsed(before, state) {
  const keys = /** @type {const} */ (["rule", "openingRule", "size", "setup"]);
  const isOtherGame =
    keys.some((key) => state[key] !== before[key]) || !sameLine(mainLine(state.tree), mainLine(before.tree));
  const hasMoved = state.cursor !== before.cursor || state.moves !== before.moves;
  const isOtherMode = state.mode !== before.mode;
  return {
    ...(isOtherGame && { dead: null, played: null, info: { ...state.info, result: null } }),
    ...(state.fields !== before.fields && { played: null }), // another komi may give another winner
    // Only an analysis takes a throw over from another mode.
    ...((hasMoved || (isOtherMode && state.mode !== "analyse")) && { throw: null }),
    ...((hasMoved || isOtherMode) && { resume: false }),
  };
}

/** Whether the board shows the task's question, or one move from there. @param {State} state */
function isAtTask({ task, tree, moves, cursor }) {
  const main = mainLine(tree);
  if (!task || task.at > sharedLength(moves, main) || (task.kind === "retry" && task.at >= main.length))
    return false;
  return cursor === task.at || cursor === task.at + 1;
}

/** Leaves out what its mode has no use for. @param {State} state @returns {State} */
export function coherent(state) {
  const mode = state.mode === "practice" && !isAtTask(state) ? "review" : state.mode;
  const task = mode === "practice" ? state.task : null;
  // A move is tried again with the throw that it had.
  const thrown = task?.at === state.cursor && /^\d+(?=:)/.exec(mainLine(state.tree)[task.at]);
  return {
    ...state,
    mode,
    task,
    proof: mode === "analyse" ? state.proof : null,
    ...(thrown && { throw: Number(thrown[0]) }),
    ...(mode === "review" && !isOnMainLine(state) && { ...backToMain(state), throw: null }),
  };
}

/** @param {State} before @param {Partial<State>} changes */
export function changed(before, changes) {
  const state = { ...before, ...changes };
  return coherent({ ...state, ...lapsed(before, state), ...changes });
}

/** @param {State} state */
export const clocksOf = ({ clock, played }) =>
  played?.left ?? (clock && { person: clock.start, computer: clock.start });

/** Who has run out of time, if either has. @param {State} state */
export const flagged = ({ played }) =>
  /** @type {const} */ (["person", "computer"]).find((who) => played?.left?.[who] === 0);

/**
 * Moves in a game against the computer, which become the main line.
 * @param {State} state @param {string[]} added @param {"person" | "computer"} mover
 * @param {number} [spent] Milliseconds that are not yet off the mover's clock.
 * @returns {Partial<State>}
 */
export function playing(state, added, mover, spent = 0) {
  const { side, level, played, clock } = state;
  const path = [...pathOf(state), ...added];
  const before = played?.side === side ? played.level : null;
  const left = clocksOf(state);
  const rest = (left?.[mover] ?? 0) - spent;
  return {
    ...goingTo(promoted(state.tree, path), path),
    resume: true,
    played: {
      side,
      level: mover === "computer" ? Math.min(level, before ?? level) : before,
      left: left && { ...left, [mover]: rest > 0 ? rest + (clock?.increment ?? 0) : 0 },
    },
  };
}

/** What the person's moves on the board do, in each mode. @param {State} state @param {string[]} added @returns {Partial<State>} */
export function moving(state, added) {
  if (state.mode === "play") return playing(state, added, "person");
  const path = [...pathOf(state), ...added];
  if (startsWith(state.moves, path)) return { cursor: path.length };
  // A game with a stated result has ended, though the board may allow more moves.
  if (state.mode === "analyse" && !state.info.result) return goingTo(withLine(state.tree, path), path);
  return {
    ...goingTo(withVariation(state.tree, path), path),
    mode: state.mode === "review" ? "analyse" : state.mode,
  };
}

/**
 * Adds a line of the engine's as a variation, and plays its first move.
 * @param {State} state @param {string[]} line @param {number} [from] How many moves come before it.
 * @returns {Partial<State>}
 */
export function exploring(state, line, from = state.cursor) {
  const path = [...state.moves.slice(0, from), ...line];
  return { ...goingTo(withVariation(state.tree, path), path), cursor: from + 1, mode: "analyse" };
}

/**
 * Puts a question about the main line.
 * @param {State} state @param {NonNullable<State["task"]>["kind"]} kind @param {number} at
 * @returns {Partial<State>}
 */
export function asking({ tree }, kind, at) {
  return { mode: "practice", task: { kind, at }, moves: mainLine(tree), cursor: at };
}

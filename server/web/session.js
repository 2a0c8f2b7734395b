// What the page is about: a game, a place in it and a mode. Every change goes past the server,
// which knows the rules, before it is shown; a change that it refuses leaves everything as it was.

import { api, ApiError, pause } from "./api.js";
import { attempt, dismissNotice, report } from "./notice.js";

/** @typedef {"play" | "analyse" | "review" | "setup"} Mode */

/**
 * @typedef {object} State
 * @property {string} rule
 * @property {number} size
 * @property {{board: string[], to_move: string | null, state?: string} | null} setup Null for the usual start.
 * @property {Record<string, number>} fields The game's own that were given, such as `komi`.
 * @property {number | null} throw The one that the side to move has made.
 * @property {string[]} moves The whole game, with the moves that were undone.
 * @property {string[] | null} dead The players' own choice of dead stones, at the end of `moves`.
 * @property {number} cursor How many of them are on the board.
 * @property {Mode} mode
 * @property {string} side The person's, in a game against the computer.
 * @property {number} level
 * @property {number} seed
 */

/**
 * A state with the server's account of it.
 * @typedef {object} Scene
 * @property {State} state
 * @property {Api.PositionFields} request The position, as every route takes it.
 * @property {Api.Position} position
 * @property {Api.Analysis} [facts] Threats and arrays, in a game that has them without a search.
 * @property {Api.Position} [previous] In the other games, the position before the last move.
 * @property {boolean} milestone Whether the browser's Back should lead to the scene before.
 * @property {AbortSignal} signal Aborted when the next scene replaces this one.
 */

// A held key or a drag along the chart would otherwise run into a proxy's rate limit.
const LEAST_LOAD_GAP_MS = 100;

export const MODES = /** @type {const} */ (["play", "analyse", "review", "setup"]);

/** @type {Pick<State, "setup" | "moves" | "cursor">} */
export const EMPTY_BOARD = { setup: null, moves: [], cursor: 0 };

/** A throw belongs to one move. @param {Api.Game} game */
export const throwField = ({ fields }) => fields.find(({ name }) => name === "throw");

/** The game's other numbers hold from start to end. @param {Api.Game} game */
export const lastingFields = (game) => game.fields.filter((field) => field !== throwField(game));

export function newSeed() {
  return crypto.getRandomValues(new Uint16Array(1))[0] + 1;
}

/** The game that /v1/position has read. @param {Api.Position} position */
export function gameOf({ rule, size, setup, moves, state, dead }) {
  return {
    rule,
    size,
    fields: {},
    throw: null,
    setup: setup && { board: setup.board, to_move: setup.to_move, state: setup.state ?? undefined },
    moves,
    dead: (state?.includes("dead=") && dead) || null,
    cursor: moves.length,
  };
}

/** How a finished game ended, in the server's words. @param {Scene} scene */
export async function endingOf({ facts, request, signal }) {
  return (facts ?? (await api.analyze(request, signal))).explanation;
}

export class Session {
  /** @type {Scene | null} */
  scene = null;
  /** @type {((scene: Scene) => void)[]} */
  #listeners = [];
  #loading = new AbortController();
  #loadedAt = -Infinity;
  #showing = new AbortController();
  /** @type {Promise<boolean> | null} */
  #pending = null;

  /** @param {Api.Game} game @param {Api.Limits} limits @param {import("./view.js").Traits} traits */
  constructor(game, limits, traits) {
    this.game = game;
    this.limits = limits;
    this.traits = traits;
    /** @type {State} The latest state asked for. It runs ahead of the scene, so that quick steps add up. */
    this.state = {
      ...EMPTY_BOARD,
      rule: game.rules[0].name,
      size: game.default_size,
      fields: {},
      throw: null,
      dead: null,
      mode: "play",
      side: game.sides[0],
      level: 3,
      seed: newSeed(),
    };
  }

  /** @param {(scene: Scene) => void} listener */
  onScene(listener) {
    this.#listeners.push(listener);
  }

  /** Does `work` for the scene on show, and offers to try again if it fails. @param {(scene: Scene) => Promise<void>} work */
  attempt(work) {
    const { scene } = this;
    if (scene) attempt(async () => scene.signal.aborted || work(scene));
  }

  /** Whether a change is still on its way. */
  get changing() {
    return this.#pending !== null;
  }

  async settled() {
    while (this.#pending) await this.#pending;
  }

  /** @param {State} state @returns {Api.PositionFields} */
  requestFor({ rule, size, fields, setup, moves, dead }, cursor = moves.length) {
    const ending = cursor === moves.length && dead && { dead };
    return { game: this.game.name, rule, size, ...fields, ...setup, moves: moves.slice(0, cursor), ...ending };
  }

  /** The position at the cursor, with its throw. @param {State} state @returns {Api.PositionFields} */
  requestAt(state) {
    return { ...this.requestFor(state, state.cursor), throw: state.throw ?? undefined };
  }

  /**
   * @param {Partial<State>} changes
   * @param {object} [options]
   * @param {boolean} [options.milestone]
   * @param {import("./notice.js").Action} [options.otherwise] Offered if the server refuses the position.
   * @param {(error: ApiError) => void} [options.onRefusal] Told of a refusal, in place of the person.
   * @param {number} [options.onward] The cursor goes on in this direction until it is the person's turn.
   * @returns {Promise<boolean>} False if the change failed, or another overtook it.
   */
  change(changes, options = {}) {
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    // A throw is spent when the cursor moves, and only an analysis takes one over from another mode.
    const spent = "cursor" in changes || (changes.mode ?? "analyse") !== "analyse";
    const isOtherGame = "moves" in changes || "rule" in changes;
    const lapsed = { ...(spent && { throw: null }), ...(isOtherGame && { dead: null }) };
    const state = (this.state = { ...this.state, ...lapsed, ...changes });
    this.#pending = this.#load(state, signal, options.onward).then(
      (answers) => {
        if (signal.aborted) return false;
        this.state = answers.state;
        this.#show({ ...answers, milestone: options.milestone ?? false });
        return true;
      },
      (error) => {
        if (signal.aborted) return false;
        this.#pending = null;
        this.state = this.scene?.state ?? state;
        const refused = error instanceof ApiError && error.status === 422;
        const retry = { label: "Try again", run: () => this.change(state, options) };
        if (refused && options.onRefusal) options.onRefusal(error);
        else report(error, refused ? options.otherwise : retry);
        return false;
      },
    );
    return this.#pending;
  }

  /** Plays a move, or several, at the cursor. @param {string | string[]} move @param {Partial<State>} [changes] */
  play(move, changes = {}) {
    const { moves, cursor } = this.state;
    const added = [move].flat();
    const onward = { ...changes, cursor: cursor + added.length };
    if (added.every((each, index) => moves[cursor + index] === each)) return this.change(onward);
    const line = [...moves.slice(0, cursor), ...added];
    return this.change({ ...onward, moves: line }, { milestone: cursor < moves.length });
  }

  /** @param {number} place How many moves to have on the board. @param {number} [onward] As in `change`. */
  seek(place, onward) {
    const cursor = Math.max(0, Math.min(place, this.state.moves.length));
    if (cursor !== this.state.cursor) this.change({ cursor }, { onward });
  }

  /**
   * @param {State} state @param {AbortSignal} signal @param {number} [onward]
   * @returns {Promise<Omit<Scene, "signal" | "milestone">>}
   */
  async #load(state, signal, onward) {
    const early = this.#loadedAt + LEAST_LOAD_GAP_MS - performance.now();
    if (early > 0) await pause(early, signal);
    this.#loadedAt = performance.now();
    const request = this.requestAt(state);
    const before = this.scene?.state;
    const newRules = before && (before.rule !== state.rule || before.size !== state.size);
    const { factsOptions } = this.traits;
    const { cursor } = state;
    const [position, facts, previous] = await Promise.all([
      api.position(request, signal),
      factsOptions && api.analyze({ ...request, ...factsOptions }, signal),
      factsOptions || cursor === 0 ? undefined : api.position(this.requestFor(state, cursor - 1), signal),
      // The moves that were undone have to stay legal too.
      newRules && state.cursor < state.moves.length && api.position(this.requestFor(state), signal),
    ]);
    if (onward && position.to_move !== state.side && cursor > 0 && cursor < state.moves.length)
      return this.#load({ ...state, cursor: cursor + onward }, signal, onward);
    return { state, request, position, facts, previous };
  }

  /** @param {Omit<Scene, "signal">} parts */
  #show(parts) {
    this.#pending = null;
    this.#showing.abort();
    this.#showing = new AbortController();
    const scene = (this.scene = { ...parts, signal: this.#showing.signal });
    dismissNotice();
    for (const listener of this.#listeners) listener(scene);
  }
}

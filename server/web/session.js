// Holds the state. Every change goes past the server, which knows the rules, before it is shown; a
// change that it refuses leaves everything as it was.

import { api, ApiError, isRefusedBoard, pause } from "./api.js";
import { attempt, dismissNotice, messageOf, report } from "./notice.js";
import { changed, initialState, moving, requestFor } from "./state.js";
import { isTurnOf } from "./turns.js";

/** @import {State} from "./state.js" */
/** @import {Marks} from "./view.js" */

/**
 * The server's account of a position.
 * @typedef {object} Answers
 * @property {Api.PositionFields} request The position, as every route takes it.
 * @property {Api.Position} position
 * @property {Api.Analysis} [facts] Threats and arrays, in a game that has them without a search.
 * @property {Api.Position} [previous] In the other games, the position before the last move.
 * @property {string} [problem] Why a set-up is not yet a position. Only its `board` is then true.
 */

/**
 * What is on show. Its marks go with it, and `signal` is aborted when the next scene replaces it.
 * @typedef {Answers & {state: State, signal: AbortSignal, marks: Marks, mark: (marks: Marks) => void}} Scene
 */

/**
 * @typedef {object} Options
 * @property {boolean} [milestone] Whether the browser's Back should lead to the state before.
 * @property {number} [onward] The cursor goes on in this direction until it is the person's turn.
 */

// A held key or a drag along the chart would otherwise run into a proxy's rate limit.
const LEAST_LOAD_GAP_MS = 100;

/** How a finished game ended, in the server's words. @param {Scene} scene */
export async function endingOf({ facts, request, signal }) {
  return (facts ?? (await api.analyze(request, signal))).explanation;
}

export class Session {
  /** @type {Scene | null} */
  scene = null;
  /** @type {((scene: Scene) => void)[]} */
  #sceneListeners = [];
  /** @type {((scene: Scene, milestone: boolean) => void)[]} */
  #stateListeners = [];
  /** @type {((before: Marks) => void)[]} */
  #markListeners = [];
  /** @type {((scene: Scene) => void)[]} */
  #waiting = [];
  /** @type {{loading: AbortController, milestone: boolean, isOpening: boolean, done?: Promise<unknown>} | null} */
  #pending = null;
  #loadedAt = -Infinity;
  #showing = new AbortController();

  /** @param {Api.Game} game @param {Api.Limits} limits @param {import("./view.js").Traits} traits */
  constructor(game, limits, traits) {
    this.game = game;
    this.limits = limits;
    this.traits = traits;
    /** The latest state asked for. It runs ahead of the scene's, so that quick steps add up. */
    this.state = initialState(game);
  }

  /** @param {(scene: Scene) => void} listener */
  onScene(listener) {
    this.#sceneListeners.push(listener);
  }

  /**
   * For what shows the state: called for each scene, each amendment, and each change that came to nothing.
   * @param {(scene: Scene, milestone: boolean) => void} listener
   */
  onState(listener) {
    this.#stateListeners.push(listener);
  }

  /** @param {(before: Marks) => void} listener */
  onMarks(listener) {
    this.#markListeners.push(listener);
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
    while (this.#pending) await this.#pending.done;
  }

  /**
   * Acts on the scene that the changes so far lead to. The action is dropped if they fail or replace the game.
   * @param {(scene: Scene) => void} action
   */
  whenSettled(action) {
    if (this.#pending && !this.#pending.isOpening) this.#waiting.push(action);
    else if (!this.#pending && this.scene) action(this.scene);
  }

  /**
   * @param {Partial<State>} changes @param {Options} [options]
   * @returns {Promise<boolean>} False if the change failed, or another overtook it.
   */
  async change(changes, options = {}) {
    if (this.#pending?.isOpening) return this.#publish(); // it was meant for the game that is going
    const { result } = this.state.info;
    const state = (this.state = changed(this.state, changes));
    // Back restores a game whose stated result is no longer true.
    const milestone = options.milestone || Boolean(result && !state.info.result);
    try {
      return await this.#begin(async () => state, { ...options, milestone }, false);
    } catch (error) {
      const isRefusal = error instanceof ApiError && error.status === 422;
      const { scene } = this;
      const { tree } = this.state;
      // Not over a comment that has been typed since.
      const run = () => tree === this.state.tree && this.change(state, options);
      if (scene?.problem && isRefusal) report(new Error(`This is not yet a position: ${scene.problem}.`));
      else report(error, isRefusal ? undefined : { label: "Try again", run });
      return false;
    }
  }

  /**
   * Replaces the whole state, which no change can overtake. The caller reports a failure.
   * @param {(signal: AbortSignal) => Promise<State>} read
   */
  open(read) {
    this.#waiting = [];
    return this.#begin(read, {}, true);
  }

  /** Changes what needs no new scene, such as a comment. @param {(state: State) => Partial<State>} edit */
  amend(edit) {
    if (!this.scene || this.#pending?.isOpening) return;
    this.state = { ...this.state, ...edit(this.state) };
    this.scene.state = this.#pending ? { ...this.scene.state, ...edit(this.scene.state) } : this.state;
    this.#publish();
  }

  /** Plays on the board on show, unless that is about to change. @param {...string} moves */
  play(...moves) {
    if (!this.changing) this.change(moving(this.state, moves));
  }

  /** @param {number} place How many moves to have on the board. @param {number} [onward] */
  seek(place, onward) {
    const cursor = Math.max(0, Math.min(place, this.state.moves.length));
    if (cursor !== this.state.cursor) this.change({ cursor }, { onward });
  }

  /** @param {(signal: AbortSignal) => Promise<State>} read @param {Options} options @param {boolean} isOpening */
  #begin(read, { milestone = false, onward }, isOpening) {
    this.#pending?.loading.abort();
    const loading = new AbortController();
    const { signal } = loading;
    // A change that overtakes another includes it.
    milestone ||= !isOpening && Boolean(this.#pending?.milestone);
    const outcome = read(signal)
      .then(async (state) => ({ state, ...(await this.#load(state, signal, onward)) }))
      .then(
        ({ state, cursor, answers }) => {
          if (signal.aborted) return false;
          this.#show({ ...(isOpening ? state : this.state), cursor }, answers, milestone);
          return true;
        },
        (error) => {
          if (signal.aborted) return false;
          this.#pending = null;
          this.#waiting = [];
          this.state = this.scene?.state ?? this.state;
          this.#publish();
          throw error;
        },
      );
    this.#pending = { loading, milestone, isOpening, done: outcome.catch(() => {}) };
    document.querySelector("main")?.setAttribute("data-changing", "");
    return outcome;
  }

  /** @param {State} state @param {AbortSignal} signal @param {number} [onward] */
  async #load(state, signal, onward) {
    let { cursor } = state;
    let answers = await this.#ask(state, signal);
    const isInside = () => cursor > 0 && cursor < state.moves.length;
    while (onward && isInside() && !isTurnOf(this.game, answers.position, state.side))
      answers = await this.#ask({ ...state, cursor: (cursor += onward) }, signal);
    return { cursor, answers };
  }

  /** @param {State} state @param {AbortSignal} signal @returns {Promise<Answers>} */
  async #ask(state, signal) {
    const { game, scene, traits } = this;
    const request = { ...requestFor(game, state, state.cursor), throw: state.throw ?? undefined };
    if (scene && !scene.problem && JSON.stringify(request) === JSON.stringify(scene.request)) return scene;
    const early = this.#loadedAt + LEAST_LOAD_GAP_MS - performance.now();
    if (early > 0) await pause(early, signal);
    this.#loadedAt = performance.now();
    const { factsOptions } = traits;
    try {
      const [position, facts, previous] = await Promise.all([
        api.position(request, signal),
        factsOptions && api.analyze({ ...request, ...factsOptions }, signal),
        factsOptions || state.cursor === 0
          ? undefined
          : api.position(requestFor(game, state, state.cursor - 1), signal),
      ]);
      return { request, position, facts, previous };
    } catch (error) {
      // On the way to a legal set-up lie others that are not.
      if (state.mode !== "setup" || !state.setup || state.moves.length > 0 || !isRefusedBoard(error))
        throw error;
      const usual = await api.position(requestFor(game, { ...state, setup: null }), signal);
      const position = { ...usual, board: state.setup.board, to_move: null, legal_moves: [] };
      return { request, position, problem: messageOf(error) };
    }
  }

  /** @param {State} state @param {Answers} answers @param {boolean} milestone */
  #show(state, answers, milestone) {
    this.#pending = null;
    this.#showing.abort();
    const { signal } = (this.#showing = new AbortController());
    /** @type {Scene} */
    const scene = {
      ...answers,
      state,
      signal,
      marks: {},
      mark: (marks) => {
        if (signal.aborted) return;
        const before = scene.marks;
        scene.marks = { ...before, ...marks };
        for (const listener of this.#markListeners) listener(before);
      },
    };
    this.state = state;
    this.scene = scene;
    dismissNotice();
    this.#publish(milestone);
    for (const listener of this.#sceneListeners) if (!signal.aborted) listener(scene);
    while (!this.changing && this.#waiting.length > 0) this.#waiting.shift()?.(scene);
  }

  /** @returns {false} */
  #publish(milestone = false) {
    const { scene } = this;
    document.querySelector("main")?.toggleAttribute("data-changing", this.changing);
    if (scene) for (const listener of this.#stateListeners) listener(scene, milestone);
    return false;
  }
}

// The review of the main line. It outlasts a scene, so that stepping through the game does not restart it.

import { api } from "./api.js";
import { notify, report } from "./notice.js";
import { isOnMainLine, requestFor } from "./state.js";
import { mainLine } from "./tree.js";
import { FAULT_SIGNS } from "./words.js";

/**
 * @typedef {object} Review
 * @property {string} key The game, as it was sent.
 * @property {Api.ReviewedMove[]} entries By move; with holes until it is done.
 * @property {Api.Review | null} answer
 * @property {boolean} failed
 * @property {AbortController} running
 */

export class Reviewer {
  /** @type {Review | null} Always of the main line on show. */
  review = null;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** Make it before the panels that read it. @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    session.onScene(({ state }) => this.#follow(state));
  }

  /** @param {() => void} listener Called as verdicts arrive, and if they stop. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get judged() {
    return this.review?.entries.filter((entry) => entry.verdict !== "unreviewed") ?? [];
  }

  get faults() {
    return this.judged.filter(({ verdict }) => verdict in FAULT_SIGNS);
  }

  /** The first fault after so many moves, or else the game's first. @param {number} number @returns {Api.JudgedMove | undefined} */
  faultAfter(number) {
    const { faults } = this;
    return faults.find((fault) => fault.number > number) ?? faults[0];
  }

  /** @param {import("./state.js").State} state */
  #follow(state) {
    const moves = mainLine(state.tree);
    const request = requestFor(this.session.game, { ...state, moves });
    const key = JSON.stringify(request);
    const wanted = (state.mode === "review" || state.task?.kind === "retry") && moves.length > 0;
    const { review } = this;
    // A review that nobody will come back to would only keep the server busy.
    const isNear = wanted || state.mode === "practice" || (state.mode === "analyse" && !isOnMainLine(state));
    if (review && (review.key !== key || review.failed || (!isNear && !review.answer))) {
      review.running.abort();
      this.review = null;
    }
    if (wanted && !this.review) {
      this.review = { key, entries: [], answer: null, failed: false, running: new AbortController() };
      this.#run(this.review, request);
    }
  }

  /** @param {Review} review @param {Api.PositionFields} request */
  async #run(review, request) {
    const tell = () => this.#listeners.forEach((listener) => listener());
    try {
      review.answer = await api.review(request, review.running.signal, (entry) => {
        review.entries[entry.number - 1] = entry;
        tell();
      });
      review.entries = review.answer.moves;
      if (this.judged.length < review.entries.length)
        notify("The server cut this review short, so some moves have no verdict.");
    } catch (error) {
      review.failed = true; // the next scene starts it afresh
      report(error, { label: "Try again", run: () => this.session.change({}) });
    }
    tell();
  }
}

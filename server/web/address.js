// Keeps the browser's address and the state in step.

import { ApiError } from "./api.js";
import { linkedGame, linkOf } from "./link.js";
import { messageOf, report } from "./notice.js";
import { readLink } from "./reading.js";
import { initialState } from "./state.js";

/** @import {Session} from "./session.js" */

// Browsers ration changes to the history, and typing a comment could use up the ration.
const BURST = 20;
const BURST_MS = 3000;

/** @param {string} link */
export const addressOf = (link) => new URL(`#${link}`, location.href).href;

export class Address {
  /** The address as the page last read or wrote it. Any other is the person's, and about to be read. */
  #known = "";
  /** The state that it stands for, which may be spelled otherwise. */
  #link = "";
  /** A link that could not be opened stays in the history, to be corrected or tried again. */
  #isFaulty = false;
  #isReading = false;
  /** @type {number[]} */
  #writtenAt = [];
  #timer = 0;
  /** The link that waits for the timer. */
  #late = "";

  /** @param {Session} session @param {Api.Game[]} games */
  constructor(session, games) {
    this.session = session;
    this.games = games;
    session.onState(({ state }, milestone) => this.#write(linkOf(session.game, state), milestone));
    addEventListener("hashchange", () => this.read());
  }

  /** Opens what the address holds. The panels are built for one game, so another loads the page anew. */
  async read() {
    const { session } = this;
    const [known, link] = [location.href, location.hash.slice(1)];
    clearTimeout(this.#timer);
    this.#late = "";
    this.#known = known;
    this.#isReading = true;
    if (linkedGame(this.games, link) !== session.game) return location.reload();
    try {
      if (!(await session.open((signal) => readLink(session.game, link, signal)))) return;
      this.#isFaulty = false;
    } catch (error) {
      const mayPass = error instanceof ApiError && (error.status === 0 || error.status >= 429);
      if (!session.scene && !mayPass) await session.change(initialState(session.game));
      if (this.#known !== known) return;
      this.#isFaulty = true;
      const retry = { label: "Try again", run: () => this.read() };
      report(new Error(`This link cannot be opened: ${messageOf(error)}`), mayPass ? retry : undefined);
    }
    this.#isReading = false;
    this.#link = session.scene ? linkOf(session.game, session.scene.state) : "";
  }

  /** @param {string} link @param {boolean} milestone */
  #write(link, milestone) {
    if (this.#isReading || location.href !== this.#known) return;
    clearTimeout(this.#timer);
    if (milestone && this.#late) history.replaceState(null, "", addressOf(this.#late));
    else if (link === this.#link) return void (this.#late = "");
    const early = (this.#writtenAt.at(-BURST) ?? -Infinity) + BURST_MS - performance.now();
    if (early > 0 && !milestone) {
      this.#late = link;
      this.#timer = window.setTimeout(() => this.#write(link, false), early);
      return;
    }
    history[milestone || this.#isFaulty ? "pushState" : "replaceState"](null, "", addressOf(link));
    this.#writtenAt = [...this.#writtenAt.slice(-BURST), performance.now()];
    this.#known = location.href;
    this.#link = link;
    this.#late = "";
    this.#isFaulty = false;
  }
}

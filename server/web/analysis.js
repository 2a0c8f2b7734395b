// Free analysis: the best lines as the search deepens, and proofs of forced wins.

import { api, pause, STEPPING_DELAY_MS } from "./api.js";
import { byId, html, peek, svg } from "./dom.js";
import { explore } from "./lines.js";
import { moveName, plain } from "./plain.js";
import { prove } from "./proof.js";
import { endingOf } from "./session.js";
import { throwField } from "./state.js";
import { preferences } from "./storage.js";
import { createSwitch } from "./switch.js";
import { does, movesIn, percent, rateFor, standing, title } from "./words.js";

/** @import {Finding} from "./proof.js" */
/** @import {Scene, Session} from "./session.js" */

/** @typedef {Api.Line & {throw?: number | null, probability?: number}} Line Before a throw, each is the best for one. */

const LINES = 3;
const THINKING_TIMES_MS = [500, 2000, 10000, 30000];
const DEFAULT_THINKING_MS = 2000;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} limit The server's longest search. */
function thinkingTimes(limit) {
  const effort = byId("effort", "select");
  const times = [...new Set(THINKING_TIMES_MS.map((time) => Math.min(time, limit)))];
  effort.append(...times.map((value) => html("option", { value }, `${value / 1000} s`)));
  const saved = Number(preferences.get("thinking"));
  effort.value = String(times.includes(saved) ? saved : Math.min(DEFAULT_THINKING_MS, limit));
  effort.addEventListener("change", () => preferences.set("thinking", effort.value));
  return effort;
}

/** What a position is worth before the throw. @param {Line[]} lines One for each throw. */
function expectation(lines) {
  const win_rate = lines.reduce((sum, line) => sum + line.win_rate * (line.probability ?? 0), 0);
  return { win_rate, forced_win: null };
}

/** @param {Api.Progress | Api.Analysis} analysis @returns {Line[]} */
function linesOf({ lines = [], by_throw = [] }) {
  if (by_throw.length === 0) return lines;
  return by_throw.map((each) => ({ ...each.lines[0], throw: each.throw, probability: each.probability }));
}

class AnalysisPanel {
  /** @type {Line[]} */
  #lines = [];
  /** @type {Scene | null} The one that the lines are about. */
  #scene = null;
  /** @type {Finding | null} What the solver proved, which outranks the search. */
  #proof = null;
  /** @type {number | null} The row that is pointed at. */
  #looking = null;
  /** @type {string | null} The move whose line was clicked. */
  #pinned = null;
  #onBoard = createSwitch("show_on_the_board", "s", true);

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.multipv = Math.min(LINES, session.limits.max_lines);
    // The rows outlive the lines in them, or an update would snatch a row from under the pointer.
    const length = Math.max(this.multipv, throwField(session.game)?.max ?? 0);
    this.rows = Array.from({ length }, (_, index) => this.#row(index));
    if (session.traits.plansTurns) byId("play-best").textContent = "Play the turn";
    byId("lines").append(...this.rows.map(({ item }) => item));
    byId("lines").after(this.#onBoard.field);
    this.#onBoard.input.addEventListener("change", () => this.#mark());
    byId("play-best").addEventListener("click", () => this.#play(0, session.traits.plansTurns));
    byId("proof-steps").addEventListener("click", () => this.#explore(this.#proof?.line));
  }

  /** @param {number} index */
  #row(index) {
    const move = html("button", { class: "move", title: "Play this move", click: () => this.#play(index) });
    const line = html("button", { class: "line" });
    const look = (/** @type {boolean} */ looking) => {
      this.#looking = looking ? index : null;
      this.#mark();
    };
    peek(line, look, () => {
      this.#pinned = this.#pinned === this.#lines[index].move ? null : this.#lines[index].move;
      this.showLines(this.#lines);
    });
    const name = "Step through this line";
    const click = () => this.#explore(this.#lines[index].pv);
    const chevrons = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: "m7 8 4 4-4 4m6-8 4 4-4 4" }));
    const steps = html("button", { class: "icon", title: name, "aria-label": name, click }, chevrons);
    return { item: html("li", {}, move, line, steps), move, line };
  }

  /** @param {number} index @param {boolean} [whole] All of the line. */
  #play(index, whole) {
    const line = this.#lines[index];
    if (line) this.session.play(...(whole ? line.pv : [line.move]));
  }

  /** @param {string[]} [line] */
  #explore(line = []) {
    if (this.#scene) explore(this.session, this.#scene, line);
  }

  get #byThrow() {
    return Boolean(this.#scene?.position.throws?.length);
  }

  get #side() {
    return this.#scene?.position.to_move ?? "";
  }

  /** @param {Scene} scene */
  reset(scene) {
    const { state, position } = (this.#scene = scene);
    this.#proof = this.#looking = this.#pinned = null;
    this.showLines([]);
    byId("lines").classList.toggle("by-throw", this.#byThrow);
    byId("solution").textContent = byId("search").textContent = "";
    byId("explanation").textContent = position.to_move ? "" : "The game is over.";
    byId("evaluation").textContent = position.to_move ? "Thinking…" : standing(position);
    byId("solve", "button").disabled = byId("defend", "button").disabled =
      !position.to_move || Boolean(position.task);
    byId("proof-steps").hidden = true;
    byId("proof").hidden = !state.proof;
    if (!position.to_move)
      this.#showBalance(position.winner ? rateFor(this.session.game, position.winner, 1) : 0.5);
  }

  /** @param {Line[]} lines */
  showLines(lines) {
    this.#lines = lines;
    this.rows.forEach(({ item, move, line }, index) => {
      const shown = lines[index];
      item.hidden = !shown;
      if (!shown) return;
      move.textContent = moveName(shown.move);
      line.ariaPressed = String(shown.move === this.#pinned);
      const detail = shown.probability
        ? `thrown ${percent(shown.probability)} of the time`
        : moveName(shown.pv.slice(1).join(" "));
      line.replaceChildren(html("b", {}, this.#worth(shown)), html("span", {}, detail));
    });
    byId("play-best", "button").disabled = lines.length === 0 || this.#byThrow;
    const win = this.#proof?.win;
    if (win)
      this.#showEvaluation({
        forced_win: { ...win, plies: win.plies ?? 0, proved: true },
        win_rate: rateFor(this.session.game, win.side, 1),
      });
    else if (lines.length > 0) this.#showEvaluation(this.#byThrow ? expectation(lines) : lines[0]);
    this.#mark();
  }

  showFailure() {
    if (this.#lines.length === 0 && !this.#proof?.win) byId("evaluation").textContent = "No answer";
    byId("explanation").textContent = "The search did not finish.";
  }

  /** @param {Finding} finding */
  showProof(finding) {
    this.#proof = finding;
    this.#pinned = null;
    byId("solution").textContent = finding.words;
    byId("proof-steps").hidden = !finding.line;
    this.showLines(this.#lines);
  }

  /** A line as the side to move sees it. @param {Api.Line} line */
  #worth({ move, forced_win, win_rate }) {
    const { win, line } = this.#proof ?? {};
    if (win && (!line || line[0] === move)) return line ? "Win" : "Loss";
    if (forced_win?.proved) return forced_win.side === this.#side ? "Win" : "Loss";
    if (forced_win) return forced_win.side === this.#side ? "Win?" : "Loss?";
    return percent(rateFor(this.session.game, this.#side, win_rate));
  }

  /** @param {Pick<Api.Line, "forced_win" | "win_rate">} best */
  #showEvaluation({ forced_win, win_rate }) {
    const { game, traits } = this.session;
    const share = (/** @type {string} */ side) => `${title(side)} ${percent(rateFor(game, side, win_rate))}`;
    const [headline, detail] = forced_win
      ? [
          (forced_win.proved ? does(forced_win.side, "win") : `${title(forced_win.side)} should win`) +
            (traits.timesWins && forced_win.plies ? ` in ${movesIn(forced_win.plies)}` : ""),
          forced_win.proved ? "proved" : "not proved",
        ]
      : (win_rate >= 0.5 ? game.sides : game.sides.toReversed()).map(share);
    byId("evaluation").replaceChildren(headline, " ", html("small", {}, detail));
    this.#showBalance(win_rate);
  }

  /** @param {number} winRate */
  #showBalance(winRate) {
    byId("balance").querySelector("span")?.style.setProperty("width", percent(winRate));
  }

  #mark() {
    const lines = this.#lines;
    const chosen =
      this.#looking === null ? lines.find(({ move }) => move === this.#pinned) : lines[this.#looking];
    const offered = this.#onBoard.input.checked ? lines : [];
    const spelledOut = !this.#byThrow && (offered[0]?.forced_win || this.session.traits.plansTurns);
    const { line: proved, defences } = this.#proof ?? {};
    const moves = chosen?.pv ?? proved ?? ((spelledOut && !defences && offered[0]?.pv) || null);
    const labelOf = (/** @type {Line} */ line) => String(line.throw ?? this.#worth(line).replace("%", ""));
    this.#scene?.mark({
      candidates: defences ?? offered.map((line) => ({ move: line.move, label: labelOf(line) })),
      unranked: this.#byThrow || Boolean(defences),
      line: moves && { side: this.#side, moves },
    });
  }
}

/** The solver follows one side's wins from move to move. @param {Session} session */
function mountProofButtons(session) {
  const { sides, methods } = session.game;
  /** @param {string} id @param {(mover: string | null) => string | null | undefined} attacker */
  const follow = (id, attacker) => {
    byId(id).hidden = methods.length === 0;
    byId(id).addEventListener("click", () =>
      session.whenSettled(({ position }) => session.change({ proof: attacker(position.to_move) ?? null })),
    );
  };
  follow("solve", (mover) => mover);
  follow("defend", (mover) => sides.find((side) => side !== mover));
  follow("proof-end", () => null);
}

/** @param {Session} session */
export function mountAnalysis(session) {
  const panel = new AnalysisPanel(session);
  const effort = thinkingTimes(session.limits.max_time_ms);

  /** @param {Api.Progress | Api.Analysis} analysis */
  function show(analysis) {
    const { search } = analysis;
    panel.showLines(linesOf(analysis));
    if (search)
      byId("search").textContent = `depth ${search.depth} · ${compact.format(search.nodes)} positions`;
  }

  /** @param {Scene} scene */
  async function think({ request, position, signal, mark }) {
    await pause(STEPPING_DELAY_MS, signal);
    const options = { multipv: position.throws?.length ? 1 : panel.multipv, time_ms: Number(effort.value) };
    try {
      const analysis = await api.analyzeLive({ ...request, ...options }, signal, show);
      show(analysis);
      mark({ analysis });
      byId("explanation").textContent = plain(analysis.explanation);
    } catch (error) {
      if (!signal.aborted) panel.showFailure();
      throw error;
    }
  }

  /** @param {Scene} scene */
  async function solve(scene) {
    const { state, position, signal } = scene;
    const outcome = byId("solution");
    outcome.textContent =
      position.to_move === state.proof ? "Looking for a forced win…" : "Trying every defence…";
    await pause(STEPPING_DELAY_MS, signal);
    try {
      panel.showProof(await prove(scene, state.proof ?? "", Number(effort.value)));
    } catch (error) {
      if (!signal.aborted) outcome.textContent = "The solver did not finish.";
      throw error;
    }
  }

  /** @param {Scene} scene */
  async function explainEnding(scene) {
    byId("explanation").textContent = plain(await endingOf(scene));
  }

  mountProofButtons(session);
  effort.addEventListener("change", () => session.change({}));
  session.onScene((scene) => {
    const { state, position } = scene;
    if (state.mode !== "analyse") return;
    panel.reset(scene);
    if (state.proof && position.to_move && !position.task) session.attempt(solve);
    session.attempt(position.to_move ? think : explainEnding);
  });
}

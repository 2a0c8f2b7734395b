// A game's review: the chart, each side's accuracy, and each move's verdict with its reason.

import { createChart } from "./chart.js";
import { byId, html } from "./dom.js";
import { explore, lineButton } from "./lines.js";
import { moveName, plain } from "./plain.js";
import { asking } from "./state.js";
import { counted, does, FAULT_SIGNS, percent, rateFor, title, VERDICT_WORDS } from "./words.js";

/** @import {Reviewer} from "./reviewer.js" */
/** @import {Scene, Session} from "./session.js" */

/** Of the final margin, in a game that has one. @param {Api.Game} game */
const unitOf = ({ name }) => (name === "othello" ? "disc" : "point");

/** @param {Api.Game} game @param {Api.JudgedMove} entry */
function chances(game, { side, win_rate, best_win_rate, points_lost = 0 }) {
  const [got, best] = [win_rate, best_win_rate].map((rate) => rateFor(game, side, rate));
  const instead = best > got ? `; the best move kept ${percent(best)}` : "";
  const lost = Number(points_lost.toFixed(1));
  const cost = lost > 0 ? ` It costs about ${counted(lost, unitOf(game))}.` : "";
  return `${does(side, "have")} a win rate of ${percent(got)}${instead}.${cost}`;
}

/** The verdict on the last move, and why. @param {Session} session @param {Scene} scene @param {Api.JudgedMove} entry */
export function verdictParts(session, scene, entry) {
  const { move, verdict, explanation, refutation } = entry;
  const words = html("em", { "data-verdict": verdict }, VERDICT_WORDS[verdict] ?? title(verdict));
  const side = scene.position.to_move;
  const isRefuted = verdict in FAULT_SIGNS && side && refutation.length > 0;
  return {
    headline: html("p", { class: "headline" }, `${scene.state.cursor}. ${moveName(move)} is `, words),
    reason: html("p", { class: "reason" }, plain(explanation)),
    figures: html("p", { class: "note" }, verdict === "opening" ? "" : chances(session.game, entry)),
    refutation: isRefuted ? lineButton(session, scene, "Then", { side, moves: refutation }) : "",
  };
}

/** @param {Session} session @param {Scene} scene @param {Api.JudgedMove} entry */
function showVerdict(session, scene, entry) {
  const { move, side, verdict, best_move, pv } = entry;
  const { headline, reason, figures, refutation } = verdictParts(session, scene, entry);
  const better =
    best_move === move ? "" : lineButton(session, scene, "Best", { side, moves: pv, instead: move });
  byId("verdict").replaceChildren(headline, reason, figures, better, refutation);
  const isFault = verdict in FAULT_SIGNS;
  const pick = () => explore(session, scene, pv, { instead: move });
  scene.mark({
    verdict: isFault ? { move, verdict, sign: FAULT_SIGNS[verdict] } : null,
    candidates: isFault && better ? [{ move: best_move, label: "", pick }] : [],
    line: null,
  });
}

/** @param {Api.Game} game @param {Reviewer} reviewer */
function showTally(game, { faults, review }) {
  const { sides } = game;
  const summary = review?.answer?.summary;
  /** @param {string} name @param {string | null} verdict @param {(side: string) => string | number} valueOf */
  const row = (name, verdict, valueOf) =>
    html(
      "tr",
      { "data-verdict": verdict },
      html("th", { scope: "row" }, name),
      ...sides.map((side) => html("td", {}, String(valueOf(side)))),
    );
  const accuracy = row("Accuracy", null, (side) => {
    const value = summary?.[side].accuracy ?? null;
    return value === null ? "–" : percent(value / 100);
  });
  const meanLoss = (/** @type {string} */ side) => summary?.[side].mean_points_lost?.toFixed(1) ?? "–";
  const margins =
    summary && "mean_points_lost" in summary[sides[0]]
      ? row(`${title(unitOf(game))}s lost a move`, null, meanLoss)
      : "";
  const counts = Object.keys(FAULT_SIGNS).map((verdict) =>
    row(
      title(verdict),
      verdict,
      (side) => faults.filter((each) => each.side === side && each.verdict === verdict).length,
    ),
  );
  const heads = sides.map((side) => html("th", { scope: "col" }, title(side)));
  byId("tally").replaceChildren(
    html("thead", {}, html("tr", {}, html("td"), ...heads)),
    html("tbody", {}, accuracy, margins, ...counts),
  );
}

/** @param {Session} session @param {Reviewer} reviewer */
export function mountReview(session, reviewer) {
  const plot = createChart(byId("chart"), (cursor) => session.seek(cursor));
  const turningPoint = byId("turning-point", "button");
  const nextFault = byId("next-fault", "button");
  const retry = byId("retry", "button");
  /** @type {Api.ReviewedMove | undefined | null} The entry in #verdict; null if that is out of date. */
  let shown = null;

  /** @param {Scene} scene @param {import("./reviewer.js").Review} review */
  function showMove(scene, { entries, failed }) {
    const entry = entries[scene.state.cursor - 1];
    retry.hidden = !(entry?.verdict in FAULT_SIGNS);
    if (entry && entry === shown) return;
    shown = entry;
    const note = (/** @type {string} */ text) =>
      byId("verdict").replaceChildren(html("p", { class: "note" }, text));
    if (entry?.verdict === "unreviewed") note("This move was not reviewed.");
    else if (entry) showVerdict(session, scene, entry);
    else if (failed) note("The review stopped before it was done.");
    else note(scene.state.cursor ? "Reviewing…" : "Click the chart, or step through the moves.");
  }

  function render() {
    const { scene } = session;
    const { review, judged } = reviewer;
    if (!review || scene?.state.mode !== "review") return;
    const { cursor, moves } = scene.state;
    const turn = review.answer?.turning_point ?? null;
    const isWhole = judged.length === moves.length;
    plot({ sides: session.game.sides, entries: judged, length: moves.length, cursor, turningPoint: turn });
    showTally(session.game, reviewer);
    byId("review-progress").textContent = isWhole ? "" : `${judged.length} of ${moves.length} moves`;
    byId("review-again").hidden = !review.failed;
    turningPoint.textContent = turn
      ? `Turned at move ${turn}`
      : `${review.answer && isWhole ? "No t" : "T"}urning point`;
    turningPoint.disabled = !turn;
    nextFault.disabled = reviewer.faults.length === 0;
    showMove(scene, review);
  }

  turningPoint.addEventListener("click", () => session.seek(reviewer.review?.answer?.turning_point ?? 0));
  nextFault.addEventListener("click", () =>
    session.seek(reviewer.faultAfter(session.state.cursor)?.number ?? 0),
  );
  retry.addEventListener(
    "click",
    () => session.changing || session.change(asking(session.state, "retry", session.state.cursor - 1)),
  );
  byId("review-again").addEventListener("click", () => session.change({}));
  reviewer.onChange(render);
  session.onScene(() => {
    byId("review-open").hidden = reviewer.review !== null;
    byId("review-body").hidden = reviewer.review === null;
    byId("review-progress").textContent = "";
    shown = null;
    render();
  });
}

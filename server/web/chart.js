// A review's win-rate chart: the first mover leads above the middle, and the second below.

import { svg } from "./dom.js";
import { does, FAULT_SIGNS } from "./words.js";

/**
 * @typedef {object} Plot
 * @property {string[]} sides
 * @property {Api.JudgedMove[]} entries Those that have arrived, in order.
 * @property {number} length The game's moves.
 * @property {number} cursor
 * @property {number | null} turningPoint
 */

/** @param {Plot} plot */
function draw({ sides, entries, length, cursor, turningPoint }) {
  const x = (/** @type {number} */ number) => (100 * number) / length;
  const y = (/** @type {number} */ winRate) => 97 - 94 * winRate;
  const points = entries.map(({ number, win_rate }) => `${x(number)},${y(win_rate)}`);
  // Entries arrive from the last move back, and the curve starts where they do.
  const start = x((entries[0]?.number ?? 1) - 1);
  const curve = `M${start},${y(entries[0]?.best_win_rate ?? 0.5)} ${points.join(" ")}`;
  const dots = entries
    .filter(({ verdict, number }) => verdict in FAULT_SIGNS || number === turningPoint)
    .map(({ number, win_rate, verdict }) => {
      const centre = { cx: `${x(number)}%`, cy: `${y(win_rate)}%` };
      const ring = number === turningPoint ? [svg("circle", { ...centre, class: "turn", r: 8 })] : [];
      return svg(
        "g",
        { "data-verdict": verdict },
        ...ring,
        svg("circle", { ...centre, r: verdict === "inaccuracy" ? 3.2 : 4.5 }),
      );
    });
  // Each half shows its own part of one drawing. Only these are stretched, so the dots stay round.
  const halves = ["first", "second"].map((side, index) =>
    svg(
      "svg",
      { y: `${50 * index}%`, height: "50%", viewBox: `0 ${50 * index} 100 50`, preserveAspectRatio: "none" },
      svg("path", { class: side, d: `${curve} V50 H${start} Z` }),
      svg("path", { class: "curve", d: curve }),
    ),
  );
  return svg(
    "svg",
    { "aria-hidden": true },
    svg("rect", { class: "ground", width: "100%", height: "100%", rx: 6 }),
    svg("text", { x: 7, y: 15 }, does(sides[0], "lead")),
    svg("text", { x: 7, y: "100%", dy: -7 }, does(sides[1], "lead")),
    ...halves,
    svg("line", { class: "even", x2: "100%", y1: "50%", y2: "50%" }),
    svg("line", { class: "now", x1: `${x(cursor)}%`, x2: `${x(cursor)}%`, y2: "100%" }),
    ...dots,
  );
}

/**
 * @param {HTMLElement} host
 * @param {(cursor: number) => void} onSeek Called for a click and along a drag.
 * @returns {(plot: Plot) => void}
 */
export function createChart(host, onSeek) {
  let length = 0;

  /** @param {PointerEvent} event */
  function seek({ clientX }) {
    const { left, width } = host.getBoundingClientRect();
    onSeek(Math.round(((clientX - left) / width) * length));
  }

  host.addEventListener("pointerdown", (event) => {
    host.setPointerCapture(event.pointerId);
    seek(event);
  });
  host.addEventListener("pointermove", (event) => host.hasPointerCapture(event.pointerId) && seek(event));

  return (plot) => {
    length = plot.length;
    host.ariaValueMax = String(length);
    host.ariaValueNow = String(plot.cursor);
    host.replaceChildren(draw(plot));
  };
}

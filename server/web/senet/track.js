// Senet's winding track, its houses and its pieces.

import { Layout, PITCH, upTo } from "../board/geometry.js";
import { field, SQUARES } from "../board/surfaces.js";
import { tile } from "../board/symbols.js";
import { svg } from "../dom.js";

export const OFF = "off";

const strokes = (/** @type {number} */ count) =>
  upTo(count)
    .map((index) => `M${(index - (count - 1) / 2) * 1.7} -1.6v4.2`)
    .join("");
const ripple = (/** @type {number} */ y) => `M-3 ${y}${"l.75-.8.75.8".repeat(4)}`;

/** @type {Record<string, string | undefined>} An ankh, the sign for beauty, water, and the throws that bear off. */
const EMBLEMS = {
  rebirth: "M0-.2C-2.2-2-1.1-3.2 0-3.2S2.2-2 0-.2V3.4M-1.9.1h3.8",
  beauty: "M0-3V.6M-1.1-2.2h2.2M-1.1-1.3h2.2M0 .6C-2.2 1.1-1.6 3.4 0 3.4S2.2 1.1 0 .6",
  water: [-0.9, 0.9, 2.7].map(ripple).join(""),
  three: strokes(3),
  two: strokes(2),
  one: "M0-1.7a2.2 2.2 0 1 0 .01 0M0 .3a.2.2 0 1 0 .01 0",
};

// Spools and cones, as in the surviving sets.
const SPOOL =
  "M-2.5-2.6C-2.5-3.7 2.5-3.7 2.5-2.6C1.1-1.2 1.1 1.2 2.8 2.6C2.8 3.9-2.8 3.9-2.8 2.6C-1.1 1.2-1.1-1.2-2.5-2.6Z";
const CONE = "M-.7-1.9A1.1 1.1 0 1 1 .7-1.9C1-.2 2 1.5 2.8 2.6C2.8 3.9-2.8 3.9-2.8 2.6C-2 1.5-1-.2-.7-1.9Z";

/** The track as it is drawn, and a row below it for the pieces that have left. `board` is in the track's order. */
export class Track extends Layout {
  /** @param {Api.Position} position */
  constructor({ track = [] }) {
    const names = track.map((row) => row.map(String));
    super([...names, names[0].map((_, col, { length }) => (col === length - 1 ? OFF : undefined))]);
  }

  /** @param {string} square */
  placeOf(square) {
    if (square === OFF) return this.pointOf(OFF);
    const index = Number(square) - 1;
    return { row: Math.floor(index / this.cols), col: index % this.cols };
  }
}

/** A wall between two rows, open at the end where the track turns. @param {Layout} layout @param {number} row */
function wallBelow({ cols }, row) {
  const x = (row % 2 === 0 ? -0.5 : 0.5) * PITCH;
  return `M${x} ${(row + 0.5) * PITCH}h${(cols - 1) * PITCH}`;
}

/** @type {import("../board/surfaces.js").Surface} */
export const TRACK = {
  ...SQUARES,
  name: "squares track",
  marker: 2.7,
  margins: () => [7.5, 7.5],
  grid(layout) {
    const rows = layout.rows - 1;
    const squares = layout.names.slice(0, rows).flatMap((row) => row.flatMap((name) => name ?? []));
    const number = (/** @type {string} */ square) =>
      svg("text", { class: "label", x: -4.35, y: -3.6 }, square);
    return [
      ...field(rows, layout.cols),
      ...squares.map((square) =>
        layout.on(square, {}, tile({ class: Number(square) % 2 ? "odd" : "even" }), number(square)),
      ),
      svg("path", {
        class: "wall",
        d: upTo(rows - 1)
          .map((row) => wallBelow(layout, row))
          .join(""),
      }),
      layout.on(
        OFF,
        { class: "exit" },
        svg("rect", { x: -4.2, y: -4, width: 8.4, height: 8.4, rx: 1.6 }),
        svg("text", { class: "label", y: 0.2 }, OFF),
      ),
    ];
  },
};

/** @param {Api.Position} position @param {Layout} layout */
export function houses({ houses = [], board }, layout) {
  return houses.map(({ square, name }) =>
    layout.on(
      String(square),
      { class: "house", "data-kind": name },
      tile(),
      svg("path", { d: EMBLEMS[name] ?? "", opacity: layout.read(board, String(square)) === "." ? 1 : 0.25 }),
    ),
  );
}

/** @param {string} letter */
export function figure(letter) {
  return [
    svg("ellipse", { cx: 0.4, cy: 3.1, rx: 3.7, ry: 1.3, fill: "url(#shade)" }),
    svg("path", { class: "body", d: letter === "X" ? SPOOL : CONE }),
  ];
}

/** The pieces that are home, in a row for each side. @param {Api.Position} position @param {Layout} layout @param {Record<string, string>} sides By letter. */
export function borneOff({ counters }, layout, sides) {
  return Object.entries(sides).flatMap(([letter, side], half) =>
    upTo(counters[`${side}_off`]).map((index) => {
      const transform = `translate(${half * 4.3 * PITCH + index * 5.4 - 2} ${layout.centreOf(OFF).y + 0.4}) scale(.8)`;
      return svg("g", { class: "home", "data-side": side, transform }, ...figure(letter));
    }),
  );
}

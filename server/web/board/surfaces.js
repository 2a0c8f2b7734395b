// The two kinds of board: pieces stand on the crossings of lines, or inside squares.

import { svg } from "../dom.js";
import { PITCH, upTo } from "./geometry.js";

/** @import {Layout} from "./geometry.js" */

/**
 * @typedef {object} Surface
 * @property {string} name Its class in the styles.
 * @property {number} radius Of a piece.
 * @property {number} marker The radius of a candidate, or of a step in a line.
 * @property {(layout: Layout) => number[]} margins From the outer squares' centres to the edge: on
 *   the left and below, and on the right and above.
 * @property {(layout: Layout) => SVGElement[]} grid With its labels.
 */

const HALF = PITCH / 2;

/** @param {Layout} layout @param {number} x Of the rows' numbers. @param {number} y Of the columns' letters. */
function labels({ names }, x, y) {
  return [
    ...names[0].map((name = "", col) => svg("text", { class: "label", x: col * PITCH, y }, name[0])),
    ...names.map(([name = ""], row) => svg("text", { class: "label", x, y: row * PITCH }, name.slice(1))),
  ];
}

/** A frame of so many cells, and the lines between them. @param {number} rows @param {number} cols @param {number} start */
function ruling(rows, cols, start) {
  const [width, height] = [cols * PITCH, rows * PITCH];
  const inner = (/** @type {number} */ count) => upTo(count - 1).map((index) => start + (index + 1) * PITCH);
  const d = [
    ...inner(rows).map((y) => `M${start} ${y}h${width}`),
    ...inner(cols).map((x) => `M${x} ${start}v${height}`),
  ].join("");
  return [
    svg("path", { class: "grid", d }),
    svg("rect", { class: "grid frame", x: start, y: start, width, height }),
  ];
}

/** The centre and, on larger boards, the corners' points. @param {number} size @param {boolean} sides Theirs too. */
function starPoints(size, sides) {
  const inset = size >= 13 ? 3 : 2;
  const outer = size >= 9 ? [inset, size - 1 - inset] : [];
  const middle = size % 2 === 1 ? [(size - 1) / 2] : [];
  const square = (/** @type {number[]} */ lines) => lines.flatMap((row) => lines.map((col) => [row, col]));
  return sides ? square([...outer, ...middle]) : [...square(outer), ...square(middle)];
}

/** @param {number} sideStarsFrom The least size that has star points on its sides. @returns {Surface} */
export function crossings(sideStarsFrom = Infinity) {
  return {
    name: "crossings",
    radius: 4.7,
    marker: 4.2,
    margins: () => [12, 8.5],
    grid: (layout) => [
      ...ruling(layout.rows - 1, layout.cols - 1, 0),
      ...starPoints(layout.rows, layout.rows >= sideStarsFrom).map(([row, col]) =>
        svg("circle", { class: "star", cx: col * PITCH, cy: row * PITCH, r: 0.8 }),
      ),
      ...labels(layout, -7.8, (layout.rows - 1) * PITCH + 7.4),
    ],
  };
}

/** The wood around the squares, which looks as wide at every size. @param {Layout} layout */
const rimOf = ({ cols }) => Math.min(cols * PITCH * 0.052, 9);

/** @param {number} rows @param {number} cols */
export function field(rows, cols) {
  return [
    svg("rect", { class: "ground", x: -HALF, y: -HALF, width: cols * PITCH, height: rows * PITCH }),
    ...ruling(rows, cols, -HALF),
  ];
}

/** @type {Surface} */
export const SQUARES = {
  name: "squares",
  radius: 4.05,
  marker: 3.1,
  margins: (layout) => Array(2).fill(HALF + rimOf(layout)),
  grid(layout) {
    const outside = HALF + rimOf(layout) / 2;
    const fromTop = layout.names[0][0] === "a1";
    const y = fromTop ? -outside : (layout.rows - 1) * PITCH + outside;
    return [...field(layout.rows, layout.cols), ...labels(layout, -outside, y)];
  },
};

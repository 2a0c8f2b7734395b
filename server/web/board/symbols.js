// Small signs that every game's board uses.

import { svg } from "../dom.js";
import { PITCH } from "./geometry.js";

/** @import {Layout} from "./geometry.js" */

/** @param {string | number} words */
export function label(words) {
  return svg("text", {}, String(words));
}

export function tick() {
  return svg("path", { d: "M-1.8 0-.5 1.4 1.9-1.4" });
}

/** A verdict's sign, at a piece's shoulder. @param {string} sign */
export function badge(sign) {
  return svg("g", { transform: "translate(3.6 -3.6)" }, svg("circle", { r: 2.6 }), label(sign));
}

/** A whole square. @param {import("../dom.js").Attributes} [attributes] */
export function tile(attributes = {}) {
  return svg("rect", { x: -PITCH / 2, y: -PITCH / 2, width: PITCH, height: PITCH, ...attributes });
}

/** Rings on the squares that a counter counts. @param {string[]} squares @param {string | undefined} side @param {Layout} layout */
export function lit(squares, side, layout) {
  return squares.map((square) =>
    layout.on(square, { class: "lit", "data-side": side }, svg("circle", { r: 4.4 })),
  );
}

/** @param {{forbidden?: string[]}} answer @param {Layout} layout */
export function forbidden({ forbidden = [] }, layout) {
  return forbidden.map((square) =>
    layout.on(square, { class: "forbidden" }, svg("path", { d: "M-2 -2 2 2M2 -2 -2 2" })),
  );
}

/** A round piece on its shadow. @param {number} radius */
export function stone(radius) {
  return [
    svg("circle", { cx: 0.075 * radius, cy: 0.137 * radius, r: 1.13 * radius, fill: "url(#shade)" }),
    svg("circle", { class: "body", r: radius }),
  ];
}

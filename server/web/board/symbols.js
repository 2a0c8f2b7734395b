// Small signs that every game's board uses.

import { svg } from "../dom.js";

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

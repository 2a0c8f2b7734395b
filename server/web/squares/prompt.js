// The bar under the board, for games that have more to say than whose turn it is.

import { byId, html } from "../dom.js";

/**
 * @param {HTMLElement[]} [before] Controls on either side of the words. @param {HTMLElement[]} [after]
 * @returns {(...words: import("../dom.js").Child[]) => void}
 */
export function mountPrompt(before = [], after = []) {
  const text = html("p", { "aria-live": "polite" });
  byId("prompt").append(...before, text, ...after);
  byId("prompt").hidden = false;
  return (...words) => {
    const next = html("span", {}, ...words);
    // A screen reader would read the same words again.
    if (!next.isEqualNode(text.firstChild)) text.replaceChildren(next);
  };
}

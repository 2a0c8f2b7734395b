// The one message that floats over the page.

import { byId, focusBoard, html } from "./dom.js";
import { sentence } from "./words.js";

/** @typedef {{label: string, run: () => unknown}} Action */

const box = byId("notice");

addEventListener("keydown", ({ key }) => key === "Escape" && dismissNotice());

/**
 * @param {string} text
 * @param {Action} [action]
 * @returns {() => void} Takes the message away, unless another has replaced it.
 */
export function notify(text, action) {
  const message = html("span", {}, text);
  const dismiss = () => box.contains(message) && dismissNotice();
  box.className = "";
  box.hidden = false;
  box.replaceChildren(message);
  if (action) {
    const button = html("button", { click: dismiss }, action.label);
    button.addEventListener("click", () => action.run());
    box.append(button);
  }
  box.append(html("button", { class: "icon", "aria-label": "Dismiss", click: dismiss }, "✕"));
  return dismiss;
}

export function dismissNotice() {
  if (box.contains(document.activeElement)) focusBoard();
  box.hidden = true;
  box.replaceChildren();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Shows why something failed, unless it was only called off.
 * @param {unknown} error
 * @param {Action} [action]
 */
export function report(error, action) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notify(sentence(messageOf(error)), action);
  box.className = "failure";
}

/**
 * Runs `work`, and offers to run it again if it fails.
 * @param {() => Promise<unknown>} work
 */
export function attempt(work) {
  work().catch((error) => report(error, { label: "Try again", run: () => attempt(work) }));
}

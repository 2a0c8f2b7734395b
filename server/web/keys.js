// Shortcuts. A control names its keys in `data-key`, and a key presses it while it is in view.

import { focusBoard } from "./dom.js";

// Stepping is meant to be repeated. Any other button acts once for a double click or a held key.
const REPEATING = ".steps button, #next-fault, #other-move, #zoom";

/** Whether `event` is text entry, or belongs to a dialog. @param {Pick<Event, "target">} event */
export function isTyping({ target }) {
  return (
    target instanceof Element &&
    target.closest("dialog, textarea, input[type=text], input[type=number]") !== null
  );
}

/** Whether the control with the focus uses this key itself. @param {KeyboardEvent} event */
function isTaken(event) {
  const { target, key } = event;
  if (event.defaultPrevented || isTyping(event) || target instanceof HTMLSelectElement) return true;
  return target instanceof HTMLInputElement && target.type !== "checkbox" && /^(Arrow|Home|End)/.test(key);
}

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  const prefix = ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "";
  return prefix + key.toLowerCase();
}

export function mountKeys() {
  addEventListener("keydown", (event) => {
    if (event.altKey || isTaken(event)) return;
    const name = keyName(event);
    if (name === "b") focusBoard();
    const control = document.querySelector(`[data-key~="${CSS.escape(name)}"]`);
    if (!(control instanceof HTMLElement) || control.closest("[hidden]")) return;
    event.preventDefault();
    if (!event.repeat || control.matches(REPEATING)) control.click();
  });
  /** @param {Event} event */
  function dropRepeat(event) {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button || button.matches(REPEATING)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", (event) => event.detail > 1 && dropRepeat(event), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && dropRepeat(event), {
    capture: true,
  });
  // After a click on a mode or another choice, the arrow keys should go on stepping through the game.
  addEventListener("click", (event) => {
    if (event.detail > 0 && event.target instanceof HTMLInputElement && !isTyping(event)) event.target.blur();
  });
}

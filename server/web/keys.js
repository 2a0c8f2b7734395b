// Shortcuts. A control names its keys in `data-key`, and a key presses it while it is in view.

/** Whether `event` is text entry, or belongs to a dialog. @param {Event} event */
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

/** @param {import("./view.js").Board} board */
export function mountKeys(board) {
  addEventListener("keydown", (event) => {
    if (event.altKey || isTaken(event)) return;
    const name = keyName(event);
    if (name === "b") board.focus();
    const control = document.querySelector(`[data-key~="${CSS.escape(name)}"]`);
    if (!(control instanceof HTMLElement) || control.closest("[hidden]")) return;
    event.preventDefault();
    control.click();
  });
  // After a click on a mode or another choice, the arrow keys should go on stepping through the game.
  addEventListener("click", (event) => {
    if (event.detail > 0 && event.target instanceof HTMLInputElement && !isTyping(event)) event.target.blur();
  });
}

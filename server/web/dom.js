// Building the page. Children are appended as nodes or as text and never parsed, so text from a
// file, the address or the server stays text.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function is a listener: `{click() {}}`. Null is left out.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element of index.html.
 * @template {keyof HTMLElementTagNameMap} [Tag="div"]
 * @param {string} id
 * @param {Tag} [tag] What it must be, where that matters.
 */
export function byId(id, tag) {
  const element = document.getElementById(id);
  if (!element || (tag && element.localName !== tag))
    throw new Error(`the page has no ${tag ?? "element"} #${id}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

export function focusBoard() {
  byId("board").querySelector("svg")?.focus();
}

/** Sets an element's text, unless it has it: a screen reader would read it again. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * One choice of a segmented control.
 * @param {string} name
 * @param {string} value
 * @param {...Child} label
 */
export function segment(name, value, ...label) {
  return html("label", {}, html("input", { type: "radio", name, value }), ...label);
}

/**
 * The radio buttons inside `group`, as one value.
 * @param {HTMLElement} group
 * @param {(value: string) => unknown} onChange
 */
export function radios(group, onChange) {
  const chosen = () => group.querySelector("input:checked")?.getAttribute("value") ?? "";
  group.addEventListener("change", () => onChange(chosen()));
  return {
    get value() {
      return chosen();
    },
    set value(value) {
      for (const input of group.querySelectorAll("input")) input.checked = input.value === value;
    },
  };
}

/**
 * Shows something while `button` is pointed at or has the keyboard's focus. A click pins it, which
 * is all that a finger can do.
 * @param {HTMLElement} button
 * @param {(looking: boolean) => void} onLook
 * @param {() => void} onPin
 */
export function peek(button, onLook, onPin) {
  button.addEventListener("pointerenter", (event) => event.pointerType === "touch" || onLook(true));
  button.addEventListener("focus", () => button.matches(":focus-visible") && onLook(true));
  button.addEventListener("pointerleave", () => onLook(false));
  button.addEventListener("blur", () => onLook(false));
  button.addEventListener("click", onPin);
}

// A labelled switch that remembers its setting.

import { html } from "./dom.js";
import { preferences } from "./storage.js";
import { title } from "./words.js";

/**
 * @param {string} name
 * @param {string} key Its shortcut.
 * @param {boolean} usual
 */
export function createSwitch(name, key, usual) {
  const input = html("input", { type: "checkbox", class: "switch", role: "switch", "data-key": key });
  input.checked = (preferences.get(name) ?? String(usual)) === "true";
  input.addEventListener("change", () => preferences.set(name, String(input.checked)));
  return { input, field: html("label", { class: "field" }, title(name), input) };
}

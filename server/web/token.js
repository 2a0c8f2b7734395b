// The bearer token, for a server that wants one.

import { byId } from "./dom.js";
import { tabStorage } from "./storage.js";

const dialog = byId("token-dialog", "dialog");
const input = byId("token", "input");
const error = byId("token-error");

/** @type {Promise<boolean> | null} Requests that are refused together share one question. */
let question = null;

export function currentToken() {
  return tabStorage.get("token");
}

/** @returns {Promise<boolean>} False if the visitor gave none. */
export function askForToken() {
  question ??= new Promise((resolve) => {
    error.textContent = currentToken() ? "The server did not accept that token." : "";
    input.value = "";
    dialog.returnValue = "";
    dialog.onclose = () => {
      question = null;
      resolve(dialog.returnValue === "given");
    };
    dialog.showModal();
  });
  return question;
}

function submit() {
  const token = input.value.trim();
  if (!/^[ -~]+$/.test(token)) {
    error.textContent = "A token is one line of ASCII letters, digits and signs.";
    return;
  }
  tabStorage.set("token", token);
  dialog.close("given");
}

byId("token-submit").addEventListener("click", submit);
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // or the key would go on to press whatever gets the focus back
  submit();
});

// The game as a link or a file.

import { addressOf } from "./address.js";
import { api } from "./api.js";
import { byId, html } from "./dom.js";
import { messageOf } from "./notice.js";

// A file named .pos is taken for the binary format, not for a move string.
const MOVE_STRINGS = ["pos", "transcript"];

/** @param {import("./session.js").Session} session */
export function mountShare(session) {
  const link = byId("share-link", "input");
  const copy = byId("share-copy");
  const problem = byId("share-error");

  /** @param {string} format */
  async function save(format) {
    problem.textContent = "";
    try {
      const request = /** @type {Api.PositionRequest} */ ({
        ...session.requestFor(session.state),
        export: format,
      });
      const href = URL.createObjectURL(new Blob([(await api.position(request)).record ?? ""]));
      html("a", { href, download: `game.${MOVE_STRINGS.includes(format) ? "txt" : format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }

  for (const { name, meaning } of session.game.exports) {
    const label = MOVE_STRINGS.includes(name) ? "Save moves" : `Save .${name}`;
    byId("exports").append(html("button", { title: meaning, click: () => save(name) }, label));
  }
  byId("share").addEventListener("click", () => {
    link.value = addressOf(session, session.state);
    copy.textContent = "Copy";
    problem.textContent = "";
    byId("share-dialog", "dialog").showModal();
    link.select();
  });
  copy.addEventListener("click", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      // Browsers offer the clipboard only to pages on HTTPS or localhost.
      problem.textContent =
        "The browser keeps the clipboard to itself. The link is selected for you to copy.";
    }
  });
}

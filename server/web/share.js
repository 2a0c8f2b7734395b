// The game as a link or a file.

import { addressOf } from "./address.js";
import { api, ApiError } from "./api.js";
import { byId, html } from "./dom.js";
import { gameFields, linkOf } from "./link.js";
import { messageOf } from "./notice.js";
import { mainLine, movetext } from "./tree.js";
import { sentence } from "./words.js";

/** @import {Session} from "./session.js" */

// A file named .pos is taken for the binary format, not for a move string.
const MOVE_STRINGS = ["pos", "transcript"];
// The formats that hold variations and comments.
const ANNOTATED = ["pgn", "sgf", "otg"];

/** @param {Api.Position} position */
const essence = ({ rule, opening_rule, size, moves, board, to_move, counters }) =>
  JSON.stringify([rule, opening_rule, size, moves, board, to_move, counters.komi]);

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && [400, 422].includes(error.status);

/**
 * The game in a format, or else as PGN if that format would not open as the same game.
 * @param {Api.PositionFields} request @param {string} wanted @param {AbortSignal} signal
 */
async function write(request, wanted, signal) {
  /** @param {string} format */
  const exported = (format) =>
    api.position(/** @type {Api.PositionRequest} */ ({ ...request, export: format }), signal);
  try {
    const saved = await exported(wanted);
    const opened = await api.position({ game: request.game, record: saved.record }, signal);
    if (essence(opened) === essence(saved)) return { format: wanted, text: saved.record };
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  return { format: "pgn", text: (await exported("pgn")).record };
}

/** @param {string} text @param {string} format */
function download(text, format) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: `game.${MOVE_STRINGS.includes(format) ? "txt" : format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Session} session */
function mountSaving(session) {
  const { game } = session;
  const reviewed = byId("share-review", "input");
  const [note, problem] = [byId("share-note"), byId("share-error")];
  let saving = new AbortController();

  /** @param {string} wanted @param {AbortSignal} signal @returns {Promise<string>} What the person should know of the file. */
  async function save(wanted, signal) {
    const state = session.scene?.state ?? session.state;
    const request = { game: game.name, record: `#mode=analyse&${gameFields(game, state)}` };
    const { format, text } = await write(request, wanted, signal);
    const withReview = reviewed.checked && ANNOTATED.includes(format);
    if (withReview) note.textContent = "Reviewing the game…";
    const review =
      withReview &&
      (await api.review(/** @type {Api.ReviewRequest} */ ({ ...request, export: format }), signal));
    download((review ? review.record : text) ?? "", format);
    if (format !== wanted) return "That format cannot hold this game, so it was saved as .pgn.";
    const isLeftOut = reviewed.checked || movetext(state.tree) !== mainLine(state.tree).join(" ");
    return isLeftOut && !ANNOTATED.includes(format)
      ? "That format holds only the main line. A .pgn file has the rest."
      : "";
  }

  /** @param {string} format */
  async function click(format) {
    saving.abort();
    const { signal } = (saving = new AbortController());
    note.textContent = problem.textContent = "";
    try {
      note.textContent = await save(format, signal);
    } catch (error) {
      if (signal.aborted) return;
      note.textContent = "";
      problem.textContent = sentence(`The game cannot be saved: ${messageOf(error)}`);
    }
  }

  for (const { name } of game.exports) {
    const label = MOVE_STRINGS.includes(name) ? "Save moves" : `Save .${name}`;
    byId("exports").append(html("button", { click: () => click(name) }, label));
  }
  byId("share-dialog").addEventListener("close", () => saving.abort());
  session.onScene(({ state }) => {
    reviewed.disabled = state.tree.children.length === 0;
    reviewed.checked = state.mode === "review" && !reviewed.disabled;
  });
}

/** @param {Session} session */
export function mountShare(session) {
  const link = byId("share-link", "input");
  const copy = byId("share-copy");
  const problem = byId("share-error");

  mountSaving(session);
  session.onState(({ state }) => {
    if (byId("share-dialog", "dialog").open) link.value = addressOf(linkOf(session.game, state));
  });
  byId("share").addEventListener("click", () => {
    link.value = addressOf(linkOf(session.game, session.scene?.state ?? session.state));
    copy.textContent = "Copy";
    problem.textContent = byId("share-note").textContent = "";
    byId("share-dialog", "dialog").showModal();
    link.select();
  });
  copy.addEventListener("click", async () => {
    link.select();
    try {
      // Browsers offer the clipboard's API only to pages on HTTPS or localhost.
      if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
      else if (!document.execCommand("copy")) throw new Error("not copied");
      copy.textContent = "Copied";
    } catch {
      problem.textContent =
        "The browser keeps the clipboard to itself. The link is selected for you to copy.";
    }
  });
}

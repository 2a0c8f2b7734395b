// Opening a game that is chosen, pasted or dropped, whichever game is on the board.

import { byId, html } from "./dom.js";
import { identify, listGames, withFields } from "./files.js";
import { isTyping } from "./keys.js";
import { linkOf } from "./link.js";
import { messageOf, notify, report } from "./notice.js";
import { plain } from "./plain.js";
import { readGame } from "./reading.js";
import { ruleName } from "./rules/names.js";
import { initialState } from "./state.js";
import { tabStorage } from "./storage.js";
import { gameTitle, sentence, title } from "./words.js";

/** @import {Source} from "./files.js" */
/** @import {Session} from "./session.js" */

/** @type {Record<string, string | undefined>} */
const EXAMPLES = { gomoku: "h8 i9 j8 g8 j9", othello: "f5d6c3d3c4", go: "(;GM[1]SZ[9];B[ee];W[gc])" };

// One that the page wrote opens as in the address bar. As a file it would lose its move and mode.
const BOARD_LINK = /^https?:[^\s#]+#((?:\S*&)?mode=\S+)$/;

/** @param {DataTransfer | null} transfer */
function fileIn(transfer) {
  return transfer?.files[0] ?? transfer?.getData("text/plain");
}

/** @param {(file: File | string) => void} onDrop */
function watchDrops(onDrop) {
  const hint = byId("drop-hint");
  let depth = 0; // entering a child fires before leaving its parent
  let isOwn = false; // text that is dragged within the page
  /** @param {number} value */
  const setDepth = (value) => {
    depth = value;
    hint.hidden = depth <= 0 || isOwn;
  };
  addEventListener("dragstart", () => (isOwn = true));
  addEventListener("dragend", () => (isOwn = false));
  addEventListener("dragenter", () => setDepth(depth + 1));
  addEventListener("dragleave", () => setDepth(depth - 1));
  addEventListener("dragover", (event) => isOwn || event.preventDefault());
  addEventListener("drop", (event) => {
    setDepth(0);
    const file = fileIn(event.dataTransfer);
    if (isOwn || (typeof file === "string" && isTyping(event))) return;
    event.preventDefault();
    if (file) onDrop(file);
  });
}

/** What a file may not tell: the dialog's lists, named after the request's fields. @param {Api.Game} game */
function mountOptions({ name: game, rules, sizes, sides }) {
  /** @param {string} name @param {[string | number, string][]} choices */
  const list = (name, choices) =>
    html(
      "select",
      { name, "aria-label": `${title(name)} of the game to open` },
      html("option", { value: "" }, `${title(name)}: auto`),
      ...choices.map(([value, label]) => html("option", { value }, label)),
    );
  const lists = [
    list(
      "rule",
      rules.map(({ name }) => [name, ruleName(game, name)]),
    ),
    list(
      "size",
      sizes.map((size) => [size, `${size} × ${size}`]),
    ),
    list(
      "to_move",
      sides.map((side) => [side, `${title(side)} to move`]),
    ),
  ].filter(({ options }) => options.length > 2); // "auto", and a real choice
  const own = list("game", [[game, gameTitle(game)]]);
  byId("open-options").append(own, ...lists);
  return [own, ...lists];
}

/** Says what the page left itself to say, before it was loaded anew for another game. */
export function showCarriedNotes() {
  const notes = tabStorage.get("notes");
  if (notes) notify(notes);
  if (notes) tabStorage.set("notes", "");
}

class Opener {
  #dialog = byId("open-dialog", "dialog");
  #text = byId("open-text", "textarea");
  #problem = byId("open-error");
  #list = byId("open-games");
  #first = byId("open-first", "input");
  #reading = new AbortController();
  /** @type {(() => void) | null} Takes away the notice of a reading that the dialog does not show. */
  #dismiss = null;
  /** @type {File | null} One that failed, kept for another try with other options. */
  #failedFile = null;
  /** @type {Source | null} The latest file of several games. */
  #collection = null;

  /** @param {Session} session @param {Api.Game[]} games */
  constructor(session, games) {
    this.session = session;
    this.games = games;
    this.options = mountOptions(session.game);
    this.#text.placeholder = EXAMPLES[session.game.name] ?? "";
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#reading.abort());
    addEventListener("hashchange", () => this.#reading.abort());
    // A scene clears the notice, but the game is still about to be replaced.
    session.onScene(() => this.#dismiss && this.#announce());
    byId("open-submit").addEventListener("click", () =>
      this.open(this.#text.value || (this.#failedFile ?? "")),
    );
    byId("open-more").addEventListener("click", () => this.#listFrom(this.#lastListed + 1));
    this.#first.addEventListener("change", () => {
      if (!this.#first.reportValidity()) return;
      this.#list.replaceChildren();
      this.#listFrom(this.#first.valueAsNumber);
    });
  }

  get #lastListed() {
    return Number(this.#list.lastElementChild?.getAttribute("value") ?? 0);
  }

  showDialog() {
    this.#problem.textContent = "";
    this.#failedFile = null;
    for (const list of this.options) list.value = "";
    this.#dialog.showModal();
    this.#text.select();
  }

  /** @param {File | string} file @param {string} message */
  #showFile(file, message) {
    if (!this.#dialog.open) this.showDialog();
    this.#failedFile = file instanceof File ? file : null;
    this.#text.value = file instanceof File ? "" : file;
    this.#problem.textContent = message;
  }

  #announce() {
    this.#dismiss = notify("Opening…", { label: "Cancel", run: () => this.#reading.abort() });
  }

  #endAnnouncement() {
    this.#dismiss?.();
    this.#dismiss = null;
  }

  /** Runs one reading at a time, which Cancel ends. @param {(signal: AbortSignal) => Promise<void>} work @param {(message: string) => void} onFailure */
  async #read(work, onFailure = (message) => void (this.#problem.textContent = sentence(message))) {
    this.#reading.abort();
    const reading = (this.#reading = new AbortController());
    this.#endAnnouncement();
    if (!this.#dialog.open) this.#announce();
    this.#dialog.ariaBusy = "true";
    this.#problem.textContent = "";
    await work(reading.signal).catch((error) => reading.signal.aborted || onFailure(messageOf(error)));
    if (reading !== this.#reading) return;
    this.#endAnnouncement();
    this.#dialog.ariaBusy = null;
  }

  /** @param {number} first */
  #listFrom(first) {
    const source = this.#collection;
    if (!source) return;
    const choose = (/** @type {number} */ number) =>
      this.#read((signal) => this.#openGame(source, number, signal));
    this.#read(async (signal) => {
      await listGames(this.#list, source, first, choose, signal);
      byId("open-more").hidden = this.#lastListed >= source.count;
    });
  }

  /** @param {Source} source */
  #showCollection(source) {
    this.#collection = source;
    if (!this.#dialog.open) this.showDialog();
    byId("open-collection").hidden = false;
    byId("open-count").textContent = `The file has ${source.count} games. List them from`;
    Object.assign(this.#first, { value: "1", max: String(source.count) });
    this.#list.replaceChildren();
    this.#listFrom(1);
  }

  /** @param {Source} source @param {number} number @param {AbortSignal} signal @param {number} [fewestMoves] */
  async #openGame({ game, fields, body }, number, signal, fewestMoves = 1) {
    const { session } = this;
    const numbered = withFields(fields, { game_number: number });
    const { read, notes, lost } = await readGame(game, numbered, body, signal);
    const length = read.moves?.length ?? 0;
    if (!read.setup && length < fewestMoves)
      throw new Error(length ? "it has only one move" : "it holds no game");
    this.#endAnnouncement();
    this.#dialog.close();
    const opened = { ...read, mode: /** @type {"review" | "analyse"} */ (length > 0 ? "review" : "analyse") };
    const remarks = [
      notes.length > 0 && sentence(`Assumed: ${notes.map(plain).join("; ")}`),
      lost.length > 0 && `Left out, here and in a saved copy: ${lost.join(", ")}.`,
    ]
      .filter(Boolean)
      .join(" ");
    if (game !== session.game) {
      tabStorage.set("notes", remarks);
      location.hash = linkOf(game, { ...initialState(game), ...opened });
    } else if ((await session.change(opened, { milestone: true })) && remarks) {
      notify(remarks);
    }
  }

  /** @param {File | string} file */
  open(file) {
    const isAsked = this.#dialog.open;
    // A word that is pasted by mistake may well be one move.
    const isStray = !isAsked && typeof file === "string" && /^\W*\w+\W*$/.test(file);
    const chosen = this.options
      .filter(({ value }) => isAsked && value)
      .map(({ name, value }) => [name, value]);
    const link = typeof file === "string" && chosen.length === 0 && BOARD_LINK.exec(file.trim());
    if (link) {
      this.#dialog.close();
      location.hash = link[1];
      return;
    }
    // The lists are those of the game on show.
    const given = new URLSearchParams(
      chosen.length > 0 ? { ...Object.fromEntries(chosen), game: this.session.game.name } : {},
    );
    /** @param {string} cause */
    const fail = (cause) => {
      const message = sentence(
        `The ${file instanceof File ? `file ${file.name}` : "text"} cannot be opened: ${cause}`,
      );
      if (this.#dialog.open) this.#showFile(file, message);
      else report(new Error(message), { label: "Adjust", run: () => this.#showFile(file, message) });
    };
    this.#read(async (signal) => {
      const source = await identify(this.games, this.session.game, file, given, signal);
      if (source.count > 1) this.#showCollection(source);
      else await this.#openGame(source, 1, signal, isStray ? 2 : 1);
    }, fail);
  }
}

/** @param {Session} session @param {Api.Game[]} games */
export function mountOpen(session, games) {
  const opener = new Opener(session, games);
  const chooser = byId("open-file", "input");
  for (const id of ["open", "review-open"]) byId(id).addEventListener("click", () => opener.showDialog());
  byId("open-choose").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // so that the same file can be chosen again
    if (file) opener.open(file);
  });
  addEventListener("paste", (event) => {
    const file = fileIn(event.clipboardData);
    // Firefox aims a paste at the selection, which may be in a dialog that has closed.
    if (file && !isTyping({ target: document.activeElement })) opener.open(file);
  });
  watchDrops((file) => opener.open(file));
}

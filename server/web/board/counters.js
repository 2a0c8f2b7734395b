// The table of counters. Pointing at one explains it and lights up its squares.

import { html, peek } from "../dom.js";
import { plain } from "../plain.js";
import { title } from "../words.js";

/** @typedef {{name: string, side: string | undefined, button: HTMLButtonElement}} Cell */

/**
 * @param {Api.Game} game
 * @param {string[][]} layout Each row's heading, then one counter for each side or one for both.
 * @param {(squares: string[], side: string | undefined) => void} onLight
 */
export function createCounters(game, layout, onLight) {
  const meaning = html("p", { id: "meaning", role: "tooltip", hidden: "" });
  /** @type {Cell[]} */
  const cells = [];
  /** @type {Record<string, string[]>} */
  let squares = {};
  /** @type {Cell | null} */
  let looking = null;
  /** @type {Cell | null} */
  let pinned = null;

  /** @param {string} name */
  const meaningOf = (name) => plain(game.counters.find((counter) => counter.name === name)?.meaning ?? "");

  function light() {
    const cell = looking ?? pinned;
    onLight(cell ? (squares[cell.name] ?? []) : [], cell?.side);
    for (const { button } of cells) button.ariaPressed = String(button === pinned?.button);
    meaning.hidden = !looking;
    if (!looking) return;
    meaning.textContent = meaningOf(looking.name);
    meaning.style.top = `${looking.button.getBoundingClientRect().bottom - card.getBoundingClientRect().top}px`;
  }

  /** @param {string} name @param {string | undefined} side */
  function createCell(name, side) {
    const cell = {
      name,
      side,
      button: html("button", { "data-counter": name, "aria-description": meaningOf(name) }),
    };
    const look = (/** @type {boolean} */ isLooking) => {
      if (isLooking || looking === cell) looking = isLooking ? cell : null;
      light();
    };
    peek(cell.button, look, () => {
      looking = pinned = pinned === cell ? null : cell;
      light();
    });
    cells.push(cell);
    return html("td", { colspan: side ? null : 2 }, cell.button);
  }

  const rows = layout.map(([heading, ...names]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, heading),
      ...names.map((name, index) => createCell(name, names.length > 1 ? game.sides[index] : undefined)),
    ),
  );
  const head = html(
    "tr",
    {},
    html("td", {}, html("h2", {}, "Counters")),
    ...game.sides.map((side) => html("th", { scope: "col" }, title(side))),
  );
  const table = html(
    "table",
    { id: "counters", class: "figures" },
    html("thead", {}, head),
    html("tbody", {}, ...rows),
  );
  const card = html("section", { class: "card counters", "aria-label": "Counters" }, table, meaning);

  return {
    card,
    /** @param {Record<string, number> | null} counters Null without a position. @param {Record<string, string[]>} [theirSquares] */
    show(counters, theirSquares = {}) {
      squares = theirSquares;
      for (const { name, button } of cells) {
        button.textContent = counters ? String(Number(counters[name].toFixed(2))) : "–";
        button.classList.toggle("zero", !counters?.[name]);
      }
      light();
    },
  };
}

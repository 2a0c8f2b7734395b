// The table of counters. Pointing at one explains it and lights up its squares.

import { html, peek } from "../dom.js";

/** Each row's heading, with black's counter and white's. */
const ROWS = [
  ["Threes", "threex", "threeo"],
  ["Four squares", "n_xm", "n_om"],
  ["Double threes", "n_xcici", "n_ocici"],
  ["Four-threes", "n_xmci", "n_omci"],
  ["Double fours", "n_xmm", "n_omm"],
  ["Winning fours", "last_mx", "last_mo"],
  ["Strong delays", "delastx", "delasto"],
  ["Weak delays", "dlastx", "dlasto"],
  ["Best square", "maxRCx", "maxRCo"],
  ["Top value", "topRC"],
];

/** @typedef {{name: string, side: string | undefined, button: HTMLButtonElement}} Cell */

/**
 * @param {Api.Game} game
 * @param {(squares: string[], side: string | undefined) => void} onLight
 */
export function createCounters(game, onLight) {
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
  const meaningOf = (name) => game.counters.find((counter) => counter.name === name)?.meaning ?? "";

  function light() {
    const cell = looking ?? pinned;
    onLight(cell ? (squares[cell.name] ?? []) : [], cell?.side);
    for (const { button } of cells) button.ariaPressed = String(button === pinned?.button);
    meaning.hidden = !looking;
    if (!looking) return;
    meaning.replaceChildren(html("code", {}, looking.name), meaningOf(looking.name));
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

  const rows = ROWS.map(([heading, ...names]) =>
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
    html("th", { scope: "col" }, "Black"),
    html("th", { scope: "col" }, "White"),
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
    /** @param {Api.Analysis} facts */
    show(facts) {
      /** @type {Record<string, number>} */
      const counters = facts.counters;
      squares = facts.counter_squares ?? {};
      for (const { name, button } of cells) {
        button.textContent = String(counters[name]);
        button.classList.toggle("zero", counters[name] === 0);
      }
      light();
    },
  };
}

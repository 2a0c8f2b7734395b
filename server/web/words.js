// The API's names and numbers, as a player reads them.

import { html } from "./dom.js";

/** `open_three` as "Open three". @param {string} name */
export function title(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {number} rate */
export function percent(rate) {
  return `${Math.round(rate * 100)}%`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The API's win rates are the first mover's; this is one of them as `side` sees it.
 * @param {Api.Game} game @param {string | null} side @param {number} winRate
 */
export function rateFor(game, side, winRate) {
  return side === game.sides[0] ? winRate : 1 - winRate;
}

/** A dot in a side's colour. @param {Api.Game} game @param {string} side */
export function chip(game, side) {
  return html("span", {
    class: `chip ${side === game.sides[0] ? "first" : "second"}`,
    title: title(side),
    "aria-hidden": true,
  });
}

/** "Black to move", "White wins" or "Draw". @param {Api.Position} position */
export function standing({ to_move, winner }) {
  if (to_move) return `${title(to_move)} to move`;
  return winner ? `${title(winner)} wins` : "Draw";
}

/** @type {Record<string, string>} The marks of chess annotation, for the verdicts that are faults. */
export const FAULT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", missed_win: "×" };

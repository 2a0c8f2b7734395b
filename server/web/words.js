// The API's names and numbers, as a player reads them.

import { html } from "./dom.js";

/** `open_three` as "Open three". @param {string} name */
export function title(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** `ming_mang` as "Ming Mang". @param {string} name */
export function gameTitle(name) {
  return name.split("_").map(title).join(" ");
}

/** With a capital, unless it starts with a square, and with a full stop. @param {string} text */
export function sentence(text) {
  return text.replace(/^[a-z]+ /, title).replace(/(?<![.…?])$/, ".");
}

/** A side and a verb that agrees with it: "Black wins", "Attackers win". @param {string} side @param {string} verb */
export function does(side, verb) {
  if (side.endsWith("s")) return `${title(side)} ${verb}`;
  return `${title(side)} ${verb === "have" ? "has" : `${verb}s`}`;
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
 * The API's win rates are the first mover's; this is one of them as `side` sees it, rounded
 * first so that the two sides' shares add up to 100%.
 * @param {Api.Game} game @param {string | null} side @param {number} winRate
 */
export function rateFor(game, side, winRate) {
  const rounded = Math.round(winRate * 100);
  return (side === game.sides[0] ? rounded : 100 - rounded) / 100;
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
  return winner ? does(winner, "win") : "Draw";
}

/** A side's own moves in a win of so many plies. @param {number} plies */
export const movesIn = (plies) => Math.ceil(plies / 2);

/** @type {Record<string, string | undefined>} What a move is, by its verdict. */
export const VERDICT_WORDS = {
  opening: "part of the opening",
  best: "the best move",
  good: "a good move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
  missed_win: "a missed win",
};

/** @type {Record<string, string>} The marks of chess annotation, for the verdicts that are faults. */
export const FAULT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", missed_win: "×" };

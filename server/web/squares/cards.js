// The cards beside a board of squares, made from what /v1/games says of the game.

import { createCounters } from "../board/counters.js";
import { byId, html } from "../dom.js";
import { gameTitle, title } from "../words.js";

/** `black_discs` and `white_discs` share the row "Discs". @param {Api.Game} game */
function counterRows({ counters, sides }) {
  const names = counters.map(({ name }) => name);
  const prefix = new RegExp(`^(${sides.join("|")})_`);
  return [...Map.groupBy(names, (name) => name.replace(prefix, ""))].map(([row, members]) => [
    title(row),
    ...(members.length > 1 ? sides.map((side) => `${side}_${row}`) : members),
  ]);
}

/**
 * @param {import("../session.js").Session} session @param {Parameters<typeof createCounters>[2]} onLight
 * @returns {(position: Api.Position, counted: Record<string, string[]>) => void} Shows a position, with each counter's squares.
 */
export function mountCards({ game }, onLight) {
  const counters = createCounters(game, counterRows(game), onLight);
  const rule = html("p", { class: "lead" });
  const about = [html("h2", {}, gameTitle(game.name)), rule, html("p", { class: "note" }, game.notation)];
  byId("insight").append(counters.card, html("section", { class: "card", "aria-label": "About" }, ...about));
  return (position, counted) => {
    counters.show(position.counters, counted);
    rule.textContent = game.rules.find(({ name }) => name === position.rule)?.meaning ?? "";
  };
}

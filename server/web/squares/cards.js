// The counters beside a board of squares, made from what /v1/games says of the game.

import { createCounters } from "../board/counters.js";
import { byId } from "../dom.js";
import { title } from "../words.js";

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
 * @returns {ReturnType<typeof createCounters>["show"]}
 */
export function mountCards({ game }, onLight) {
  const counters = createCounters(game, counterRows(game), onLight);
  byId("insight").append(counters.card);
  return counters.show;
}

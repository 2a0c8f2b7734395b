// The cards beside Kriegspiel's map: what is under fire, and what the signs mean.

import { byId, html, radios, segment, svg } from "../dom.js";
import { chip, title } from "../words.js";
import { arsenal, figure, landmark, TERRAIN, UNITS } from "./map.js";

/** @type {Record<string, string>} */
export const RESULTS = { none: "holds", retreat: "must retreat", destroyed: "is destroyed" };

/** @param {string} side Whose colours the signs wear. */
function legend(side) {
  /** @param {string} name @param {string} kind Its class on the map. @param {SVGElement[]} shapes */
  const entry = (name, kind, shapes) => {
    const sign = svg("g", { class: kind, "data-kind": name, "data-side": side }, ...shapes);
    return html(
      "li",
      {},
      svg("svg", { class: "legend", viewBox: "-5 -5 10 10", "aria-hidden": true }, sign),
      title(name),
    );
  };
  return html(
    "ul",
    { id: "legend" },
    ...Object.entries(UNITS).map(([letter, { kind }]) => entry(kind, "", figure(letter))),
    entry("cut_off", "faded", figure("I")),
    entry("arsenal", "arsenal", arsenal()),
    ...Object.values(TERRAIN).flatMap((each) =>
      each ? entry(each.kind, "terrain", landmark(each.sign)) : [],
    ),
  );
}

/** @param {Api.Game} game @param {() => void} onChange Of whose lines are shown. */
export function mountMapCards(game, onChange) {
  const choices = html(
    "div",
    { class: "segments small", role: "radiogroup", "aria-label": "Supply lines" },
    segment("supply", game.sides.join(" "), "Both"),
    ...game.sides.map((side) => segment("supply", side, chip(game, side), title(side))),
    segment("supply", "", "Off"),
  );
  const supply = radios(choices, onChange);
  supply.value = game.sides.join(" ");
  const list = html("ul", { id: "targets" });
  /** @param {string} name @param {...HTMLElement} parts */
  const card = (name, ...parts) =>
    html("section", { class: "card", "aria-label": name }, html("h2", {}, name), ...parts);
  const underFire = card("Under fire", list);
  byId("game-card").after(underFire, card("Supply lines", choices, legend(game.sides[0])));

  return {
    /** The sides whose lines are shown. */
    get supplied() {
      return supply.value.split(" ");
    },
    /** @param {Api.Target[]} targets */
    show(targets) {
      underFire.hidden = targets.length === 0;
      const row = (/** @type {Api.Target} */ { side, square, attack, defence, result }) =>
        html(
          "li",
          { "data-result": result },
          chip(game, side),
          html("span", { class: "unseen" }, side),
          html("b", {}, square),
          `attack ${attack}, defence ${defence}`,
          html("em", {}, result === "none" ? RESULTS.none : result),
        );
      const worstFirst = targets.toSorted(
        (one, other) => other.attack - other.defence - (one.attack - one.defence),
      );
      list.replaceChildren(...worstFirst.map(row));
    },
  };
}

// The card that chooses what is drawn over the stones: threats, move numbers and a heat map.

import { html, radios, segment } from "../dom.js";
import { createSwitch } from "../switch.js";
import { chip, title } from "../words.js";
import { heat } from "./shapes.js";

/** @import {Layout} from "../board/geometry.js" */

/**
 * Each map's arrays in `boards`, black's first, and how hot a value looks.
 * @type {Record<string, {arrays: (keyof Api.Boards)[], strength: (value: number) => number, meaning: string} | undefined>}
 */
const HEAT_MAPS = {
  Value: {
    arrays: ["xRCboard", "oRCboard"],
    strength: (value) => (value / 50) ** 2,
    meaning: "What a stone on each square is worth: 20 makes an open two, 35 a four, 50 a five.",
  },
  Shapes: {
    arrays: ["flagx", "flago"],
    strength: (value) => (Math.log10(value) - 1) / 2.3,
    meaning:
      "The shapes that a stone makes, added up: 10 for an open two, 100 to 102 for a three, 1000 for a four.",
  },
  Delays: {
    arrays: ["xDilay", "oDilay"],
    strength: (value) => value / 3,
    meaning: "In how many directions a forcing move on the square also builds a later threat.",
  },
};

/** One line for each side and kind. @param {Api.Game} game @param {Api.Threat[]} threats */
function listThreats(game, threats) {
  return [...Map.groupBy(threats, ({ side, kind }) => `${side} ${kind}`).values()].map((group) => {
    const squares = new Set(group.flatMap(({ squares }) => squares));
    return html(
      "li",
      {},
      chip(game, group[0].side),
      html("span", { class: "unseen" }, group[0].side),
      title(group[0].kind).replace("Four three", "Four-three"),
      html("span", { class: "note" }, [...squares].join(" ")),
    );
  });
}

/** @param {Api.Game} game @param {() => void} onChange */
export function createOverlays(game, onChange) {
  const threats = createSwitch("threats", "t", true);
  const numbers = createSwitch("move_numbers", "n", false);
  const threatList = html("ul", { id: "threats" });
  const meaning = html("p", { class: "note" });
  const group = { class: "segments small", role: "radiogroup" };
  const maps = html(
    "div",
    { ...group, "aria-label": "Heat map" },
    ...["Off", ...Object.keys(HEAT_MAPS)].map((name) => segment("heat", name, name)),
  );
  const sides = html(
    "div",
    { ...group, "aria-label": "Whose heat map" },
    ...game.sides.map((side) => segment("heat-side", side, chip(game, side), title(side))),
  );
  const [map, side] = [radios(maps, onChange), radios(sides, onChange)];
  map.value = "Off";
  side.value = game.sides[0];
  for (const { input } of [threats, numbers]) input.addEventListener("change", onChange);

  return {
    card: html(
      "section",
      { class: "card overlays", "aria-label": "On the board" },
      html("h2", {}, "Heat map"),
      maps,
      sides,
      meaning,
      html("hr"),
      numbers.field,
      threats.field,
      threatList,
    ),
    get threats() {
      return threats.input.checked;
    },
    get numbered() {
      return numbers.input.checked;
    },
    /** Updates the card, and returns the heat map's shapes. @param {Partial<Api.Analysis>} facts @param {Layout} layout */
    show(facts, layout) {
      const chosen = HEAT_MAPS[map.value];
      threatList.replaceChildren(...listThreats(game, (this.threats && facts.threats) || []));
      sides.hidden = !chosen;
      meaning.textContent = chosen?.meaning ?? "";
      if (!chosen || !facts.boards) return [];
      const values = facts.boards[chosen.arrays[game.sides.indexOf(side.value)]];
      return heat(values, layout, side.value, chosen.strength);
    },
  };
}

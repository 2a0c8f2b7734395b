// What players call each rule and opening rule.

import { title } from "../words.js";

/** Those that need more than a capital letter. @type {Record<string, Record<string, string | undefined> | undefined>} */
const NAMES = {
  gomoku: {
    caro6: "Caro, six wins",
    none: "No opening rule",
    long_pro: "Long Pro",
    rif: "RIF",
    soosyrv8: "Soosyrv-8",
    taraguchi10: "Taraguchi-10",
  },
  go: { area: "Area (Chinese)", territory: "Territory (Japanese)", tromp_taylor: "Tromp-Taylor" },
  ordo: { x: "Ordo X" },
};

/** @param {string} game @param {string} name */
export function ruleName(game, name) {
  return NAMES[game]?.[name] ?? title(name);
}

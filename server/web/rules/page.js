// What a page of rules is, and how to find one. Pages are data, so that the tests can put each
// diagram to the engine.

import { reading } from "./reading.js";

/**
 * Which game is on the board, in the API's names.
 * @typedef {object} Variant
 * @property {string} game
 * @property {string} rule
 * @property {string | null} [openingRule]
 * @property {number} [size]
 */

/**
 * A paragraph, in which `*stars*` mark a term where it is defined; or a list, a table whose first
 * row is its head, or a diagram.
 * @typedef {string | {steps: string[]} | {points: string[]} | {table: (string | number)[][]}
 *   | import("./example.js").Example} Block
 */

/**
 * @typedef {object} Section
 * @property {string} topic Its name in `reveal`.
 * @property {string} title
 * @property {Block[]} blocks
 */

/**
 * @typedef {object} Page
 * @property {string} goal
 * @property {Section[]} sections
 * @property {import("./example.js").Kit} [kit] What its diagrams are drawn with.
 */

/** @type {Record<string, (() => Promise<{page: (variant: Variant) => Page}>) | undefined>} */
const PAGES = {
  gomoku: () => import("./gomoku.js"),
  othello: () => import("./othello.js"),
  go: () => import("./go.js"),
  ming_mang: () => import("./ming-mang.js"),
  hasami_shogi: () => import("./hasami-shogi.js"),
  seega: () => import("./seega.js"),
  tafl: () => import("./tafl.js"),
  ordo: () => import("./ordo.js"),
  senet: () => import("./senet.js"),
  kriegspiel: () => import("./kriegspiel.js"),
};

/** @type {Page} */
const UNWRITTEN = { goal: "The rules of this game are not written down here.", sections: [] };

/** @param {Variant} variant @returns {Promise<Page>} */
export async function pageOf(variant) {
  const page = (await PAGES[variant.game]?.())?.page(variant) ?? UNWRITTEN;
  return { ...page, sections: [...page.sections, reading(variant)] };
}

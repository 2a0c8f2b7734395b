// What a game file holds beside its moves, comments and `info`. The API shows that only in an export.

import { isTag } from "./link.js";

/** PGN's tags that the state holds in another form. Those of the players may have the sides' names. */
const HELD =
  "Game Rule OpeningRule Size Board ToMove State Throw Dead Black White Event Date Result".split(" ");

/** A link has SGF's names, which the server translates for each format. @type {Record<string, string | undefined>} */
const SGF_NAMES = { Site: "PC", Round: "RO" };

const MARKS = "AR CR DD LB LN MA SL SQ TB TR TW".split(" ");

/** SGF's properties of a move or a position, by what a player calls them. */
const NODE_PROPERTIES = {
  "board marks": MARKS,
  "names and ratings of moves": "BM DM DO GB GW HO IT N TE UC V".split(" "),
  "clock times": ["BL", "WL", "OB", "OW"],
  "stones added in variations": ["AB", "AW", "AE"],
};

/**
 * @param {Api.Game} game @param {string} pgn As the server writes it.
 * @returns {{tags: [string, string][], lost: string[]}} `lost`: words for those that a link cannot hold.
 */
export function readTags(game, pgn) {
  const [header] = pgn.split("\n\n", 1);
  const stated = [...header.matchAll(/^\[(\w+) "([^\n]*)"\]$/gm)].filter(
    ([, name]) => ![...HELD, ...MARKS].includes(name) && !game.sides.includes(name.toLowerCase()),
  );
  return {
    tags: stated
      .filter(([, name]) => isTag(game, name))
      .map(([, name, value]) => [SGF_NAMES[name] ?? name, value.replace(/\\(.)/g, "$1")]),
    lost: stated.filter(([, name]) => !isTag(game, name)).map(([, name]) => `the tag ${name}`),
  };
}

/** Words for what the nodes hold that a tree does not. @param {string} sgf One game, as the server writes it. */
export function lostProperties(sgf) {
  const nodes = sgf.replace(/\[[^\\\]]*(\\[^][^\\\]]*)*\]/g, " ");
  // The set-up, before the first move, is kept.
  const played = nodes.slice(nodes.search(/\b[BW] |$/)).match(/[A-Z]+/g) ?? [];
  const marks = nodes.split(/\W+/).filter((name) => MARKS.includes(name));
  const names = new Set([...played, ...marks]);
  return Object.entries(NODE_PROPERTIES)
    .filter(([, properties]) => properties.some((name) => names.has(name)))
    .map(([words]) => words);
}

// The tafl games.

import { LOOKS } from "../squares/sandwich.js";
import { USUAL_KIT } from "./example.js";

/** @import {Example, Kit} from "./example.js" */
/** @import {Block, Page, Section, Variant} from "./page.js" */

/**
 * @typedef {object} Rule
 * @property {number} size
 * @property {boolean} corners Whether they are special, and the king's goal.
 * @property {boolean} strongKing Whether it takes four to capture him, wherever he is.
 * @property {boolean} [walls] Whether it has shieldwalls and exit forts.
 * @property {string} repeats
 */

const THIRD_TIME = "The attackers win the third time that a position arises.";

/** @type {Record<string, Rule>} */
const RULES = {
  copenhagen: {
    size: 11,
    corners: true,
    strongKing: true,
    walls: true,
    repeats: "The attackers win the fourth time that a position arises.",
  },
  fetlar: {
    size: 11,
    corners: true,
    strongKing: true,
    repeats: "The third time that a position arises, the game is a draw.",
  },
  tablut: { size: 9, corners: false, strongKing: false, repeats: THIRD_TIME },
  brandubh: { size: 7, corners: true, strongKing: false, repeats: THIRD_TIME },
};

/** Names the square so far to the right of the throne, and above it. @param {Rule} rule */
function fromThrone({ size }) {
  return (right = 0, up = 0) => "abcdefghijk"[(size >> 1) + right] + ((size >> 1) + 1 + up);
}

/** @param {Rule} rule @returns {Section} */
function play(rule) {
  const K = fromThrone(rule)();
  const special = rule.corners ? "the throne or a corner" : "the throne";
  return {
    topic: "goal",
    title: "How to play",
    blocks: [
      "The dark *attackers* start, against the light *defenders* and their crowned *king*. Every piece " +
        "slides along its row or column, over any number of empty squares. Nothing jumps, and there is no " +
        "passing.",
      `The centre square is the *throne*. Only the king may stop on ${special}, but any piece may cross ` +
        "the empty throne.",
      {
        caption: "The attacker may go to any dot.",
        view: "a1:e3",
        pieces: { A: "c1", D: "c3", K },
        from: "c1",
        dots: `${rule.corners ? "b1" : "a1"}:e1 c2`,
      },
      {
        caption: `The king reaches ${rule.corners ? "a corner" : "the edge"}, and the defenders win.`,
        view: "a1:e3",
        pieces: { A: "e2 b3", K: rule.corners ? "d1" : "d2" },
        mover: "D",
        moves: rule.corners ? "d1-a1" : "d2-a2",
        winner: "defenders",
      },
    ],
  };
}

/** @param {Rule} rule @returns {Section} */
function captures(rule) {
  const K = fromThrone(rule)();
  /** @type {Example} */
  const atCorner = {
    caption: "The defender is trapped against the corner.",
    view: "a1:e3",
    pieces: { A: "c3", D: "b1", K },
    moves: "c3-c1",
    taken: "b1",
  };
  return {
    topic: "capture",
    title: "Capturing",
    blocks: [
      "You *capture* a single enemy by moving next to it, with another of your pieces directly behind it " +
        "in the same row or column. The king captures like any defender. It is safe to move in between two " +
        "enemies.",
      {
        caption: "The defender is trapped, and leaves the board.",
        view: "a1:e3",
        pieces: { A: "b2 d1", D: "c2", K },
        moves: "d1-d2",
        taken: "c2",
      },
      `The empty throne${rule.corners ? ", or a corner," : ""} can stand in for your second piece. The ` +
        "edge of the board cannot.",
      ...(rule.corners ? [atCorner] : []),
    ],
  };
}

/** @param {Rule} rule @returns {Section} */
function king(rule) {
  const at = fromThrone(rule);
  /** @type {Block[]} */
  const elsewhere = rule.strongKing
    ? ["On the edge of the board he has only three sides, and cannot be captured."]
    : [
        "Anywhere else he is captured like any other piece.",
        {
          caption: "Away from the throne, two attackers are enough.",
          view: "a1:e3",
          pieces: { A: "b2 d1", D: "f6", K: "c2" },
          moves: "d1-d2",
          taken: "c2",
          winner: "attackers",
        },
      ];
  return {
    topic: "king",
    title: "Capturing the king",
    blocks: [
      `${rule.strongKing ? "The king" : "On the throne or next to it, the king"} must be closed in on all ` +
        "four sides, by attackers or the empty throne. An attacker's move must complete the ring.",
      {
        caption: "Three attackers and the throne capture the king, and the attackers win.",
        view: `${at(-2, -2)}:${at(2, 0)}`,
        pieces: { A: `${at(-1, -1)} ${at(1, -1)} ${at(2, -2)}`, D: "f7", K: at(0, -1) },
        moves: `${at(2, -2)}-${at(0, -2)}`,
        taken: at(0, -1),
        winner: "attackers",
      },
      ...elsewhere,
    ],
  };
}

/** @type {Section} */
const WALLS = {
  topic: "walls",
  title: "Shieldwalls and exit forts",
  blocks: [
    "A *shieldwall* captures a run of two or more enemies along the edge. Each must have one of your " +
      "pieces in front of it, and your move must close one end of the run while your piece, or a corner, " +
      "closes the other. A king in the run survives.",
    {
      caption: "Both defenders are captured.",
      view: "b1:g3",
      pieces: { A: "c1 d2 e2 f3", D: "d1 e1", K: "f6" },
      moves: "f3-f1",
      taken: "d1 e1",
    },
    "The defenders also win with an *exit fort*: the king is on the edge, has room to move, and is walled " +
      "in by defenders that can never be captured.",
    {
      caption: "This move completes the fort, and wins.",
      view: "c1:h3",
      pieces: { A: "c2 e3", D: "d1 e2 f2 g3", K: "e1" },
      mover: "D",
      moves: "g3-g1",
      winner: "defenders",
    },
  ],
};

/** @param {Rule} rule @returns {Section} */
function endings({ repeats }) {
  const points = [
    "The attackers win if they *encircle* the king and all the defenders, so that none has a way to the edge.",
    "A side that has no move loses.",
    repeats,
  ];
  return { topic: "end", title: "Other endings", blocks: [{ points }] };
}

/** @param {string} rule @param {number} size @returns {Kit} */
function kitFor(rule, size) {
  const { sides = {}, figure, ground } = LOOKS.tafl;
  const position = /** @type {Api.Position} */ ({ rule, size });
  return {
    ...USUAL_KIT,
    size,
    letters: "AD",
    sides,
    figure,
    ground: (_, layout) => ground?.(position, layout) ?? [],
  };
}

/** @param {Variant} variant @returns {Page} */
export function page({ rule: name }) {
  const rule = RULES[name];
  return {
    goal:
      `The defenders win by bringing their king to ${rule.corners ? "a corner" : "the edge of the board"}. ` +
      "The attackers win by capturing him.",
    kit: kitFor(name, rule.size),
    sections: [play(rule), captures(rule), king(rule), ...(rule.walls ? [WALLS] : []), endings(rule)],
  };
}

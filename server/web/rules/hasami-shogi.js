// Hasami Shogi.

import { USUAL_KIT } from "./example.js";

/** @import {Example} from "./example.js" */
/** @import {Block, Page, Section, Variant} from "./page.js" */

// Nothing has been captured yet, however few pieces a diagram has.
const fields = { state: "captures=0-0" };

/** @type {Example} */
const CORNER_GROUP = {
  caption: "The three white pieces have no empty square beside them, and are captured.",
  view: "a1:e3",
  fields,
  pieces: { X: "a3 b2 e1", O: "a1 a2 b1 h9 i9" },
  moves: "e1-c1",
  taken: "a1 a2 b1",
};

/** @param {string} where */
const enclosing = (where) =>
  `Enemy pieces that touch side by side are a *group*. If a group ${where}, you capture it by moving ` +
  "next to it so that it has no empty square beside it. Shutting in your own pieces costs nothing.";

/** @type {Record<string, {goal: string, title: string, enclosure: Block[], wins: string[]}>} */
const RULES = {
  classic: {
    goal: "Capture all of the enemy's pieces, or all but one.",
    title: "Capturing in a corner",
    enclosure: [
      "A single piece in a corner is captured when your move takes the last empty square beside it.",
      {
        ...CORNER_GROUP,
        caption: "The white piece is shut in, and is captured.",
        pieces: { X: "a2 e1", O: "a1 h9 i9" },
        moves: "e1-b1",
        taken: "a1",
      },
    ],
    wins: ["You win when your opponent is down to one piece or none."],
  },
  corner: {
    goal: "Be the first to capture five pieces.",
    title: "Capturing in a corner",
    enclosure: [enclosing("holds a corner square"), CORNER_GROUP],
    wins: ["You win with your fifth capture."],
  },
  edge: {
    goal: "Be the first to capture five pieces, or to hold a lead of three captures.",
    title: "Capturing at the edge",
    enclosure: [
      enclosing("touches the edge of the board"),
      {
        caption: "The two white pieces have no empty square beside them, and are captured.",
        view: "b1:g4",
        fields,
        pieces: { X: "c1 d2 e4 f1", O: "d1 e1 h9 i9" },
        moves: "e4-e2",
        taken: "d1 e1",
      },
    ],
    wins: [
      "You win with your fifth capture.",
      "You also win if you are three captures ahead when your turn begins. So your opponent has one move " +
        "to cut the lead.",
    ],
  },
};

/** @type {Section} */
const PLAY = {
  topic: "goal",
  title: "How to play",
  blocks: [
    "Black starts. Slide one piece along its row or column, over any number of empty squares. Nothing " +
      "jumps, and there is no passing.",
    "If your move traps an unbroken run of enemies, along a row or column, between the piece that moved " +
      "and another of yours, they are *captured* and leave the board. It is safe to move in between two " +
      "enemies.",
    {
      caption: "One move may capture in several directions. This one takes three pieces.",
      view: "b3:f7",
      fields,
      pieces: { X: "b5 e3 e7", O: "c5 d5 e6 h9 i9" },
      moves: "e3-e5",
      taken: "c5 d5 e6",
    },
  ],
};

/** @param {Variant} variant @returns {Page} */
export function page({ rule }) {
  const { goal, title, enclosure, wins } = RULES[rule];
  const points = [
    ...wins,
    "You lose if you have no move.",
    "The game is a draw the third time that a position arises, or after 50 moves each with no capture.",
  ];
  return {
    goal,
    kit: { ...USUAL_KIT, size: 9 },
    sections: [
      PLAY,
      { topic: "enclosure", title, blocks: enclosure },
      { topic: "end", title: "The end", blocks: [{ points }] },
    ],
  };
}

// Seega.

import { LOOKS } from "../squares/sandwich.js";
import { USUAL_KIT } from "./example.js";

/** @import {Kit} from "./example.js" */
/** @import {Page, Section, Variant} from "./page.js" */

const fields = { state: "phase=movement" };

/** @type {Kit} */
const KIT = {
  ...USUAL_KIT,
  size: 5,
  letters: "WB",
  ground: (_, layout) => LOOKS.seega.ground?.(/** @type {Api.Position} */ ({ size: 5 }), layout) ?? [],
};

/** @param {number} size @returns {Section} */
const play = (size) => ({
  topic: "goal",
  title: "How to play",
  blocks: [
    {
      steps: [
        "*Placing.* White puts down two pieces, then Black two, and so on, anywhere but the centre, until " +
          `each has ${(size * size - 1) / 2}. Nothing is captured yet.`,
        "*Moving.* Black moves first. A piece steps to the next square of its row or column, if that is " +
          "empty. If you have no step you must pass, and otherwise you may not.",
      ],
    },
    "A step *captures* each enemy that it traps, along a row or column, between the piece that moved and " +
      "another of yours. Only single pieces can be trapped, and it is safe to step in between two enemies.",
    {
      caption: "White's step captures two pieces.",
      view: "a1:e3",
      fields,
      pieces: { W: "a2 e2 c1", B: "b2 d2 d5 e5" },
      moves: "c1-c2",
      taken: "b2 d2",
    },
  ],
});

/** @type {Section} */
const CHAINS = {
  topic: "chains",
  title: "Chains, and the centre",
  blocks: [
    "After a capture, if the same piece can capture with another step, you may go on or stop.",
    {
      caption: "White captures one piece, steps into its place, and captures another.",
      view: "a1:e4",
      fields,
      pieces: { W: "a2 b4 c1", B: "b2 b3 d5 e5" },
      moves: "c1-c2 c2-b2",
      taken: "b2 b3",
    },
    "A piece on the centre cannot be captured, but it can help to capture.",
    {
      caption: "The black piece is on the centre, and is safe.",
      view: "a2:e4",
      fields,
      pieces: { W: "b3 d2", B: "c3 a5 b5" },
      moves: "d2-d3",
    },
  ],
};

/** @type {Section} */
const END = {
  topic: "end",
  title: "The end",
  blocks: [
    "You lose when you have fewer than two pieces.",
    "After 20 turns each of moving or passing with no capture, more pieces win, and equal numbers draw.",
  ],
};

/** @param {Variant} variant @returns {Page} */
export function page({ size = KIT.size }) {
  return {
    goal: "Capture all of the enemy's pieces, or all but one, by trapping them between two of yours.",
    kit: KIT,
    sections: [play(size), CHAINS, END],
  };
}

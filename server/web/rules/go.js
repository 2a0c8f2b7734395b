// Go, under each way of counting.

import { lettered } from "../board/geometry.js";
import { crossings } from "../board/surfaces.js";
import { emptyBoard, USUAL_KIT } from "./example.js";

/** @import {Example} from "./example.js" */
/** @import {Block, Page, Section, Variant} from "./page.js" */

const NO_SUICIDE =
  "You may not play a stone that leaves its own group without a liberty, unless it captures.";
const SUPERKO = "More generally, no stone may bring back a board that the game has had before.";
const DEAD_STONES =
  "Stones that could not escape capture are *dead*, and come off the board before the count. If the " +
  "sides disagree about them, either may play on.";
const ALL_ALIVE =
  "Every stone on the board counts as alive, so capture the hopeless ones before you pass. Two passes " +
  "are final.";
const BY_AREA = "A side scores a point for each of its stones on the board, and each point of its territory.";

/** @type {Omit<Example, "caption">} */
const FINISHED = {
  view: "A1:G7",
  fields: { size: 7 },
  pieces: { X: "D1:D7", O: "E1:E7" },
  moves: "pass pass",
  territory: { X: "A1:C7", O: "F1:G7" },
  winner: "white",
};
const WITH_DEAD_STONE = { ...FINISHED, pieces: { X: "D1:D7 G4", O: "E1:E7" }, dead: "G4" };
const AREA_SUM = "Black has 7 stones and 21 points: 28. White has 7 stones, 14 points and 7.5 komi: 28.5.";

/** @type {Block[]} */
const COUNT_ALL = [ALL_ALIVE, BY_AREA, { ...FINISHED, caption: AREA_SUM, lead: -0.5 }];

/** @type {Record<string, {goal: string, suicide: string, repeats: string, count: Block[]}>} */
const RULES = {
  area: {
    goal: "Cover and surround more of the board than your opponent.",
    suicide: NO_SUICIDE,
    repeats: SUPERKO,
    count: [
      DEAD_STONES,
      BY_AREA,
      { ...WITH_DEAD_STONE, caption: `The faint stone is dead. ${AREA_SUM}`, lead: -0.5 },
    ],
  },
  territory: {
    goal: "Score more than your opponent, by surrounding empty points and capturing stones.",
    suicide: NO_SUICIDE,
    repeats: "Longer cycles, such as three kos at once, are allowed.",
    count: [
      DEAD_STONES,
      "A side scores a point for each point of its territory, and for each *prisoner*: an enemy stone that " +
        "was captured or is dead.",
      {
        ...WITH_DEAD_STONE,
        caption: "The faint stone is dead. Black has 21 points. White has 14, a prisoner and 7.5 komi: 22.5.",
        lead: -1.5,
      },
      "In a *seki*, two groups live because whoever attacks first would be captured. Their eyes count for " +
        "nobody. Nor does a point that its owner would have to fill to save stones from atari.",
    ],
  },
  tromp_taylor: {
    goal: "Cover and surround more of the board than your opponent. Every stone left on it counts.",
    suicide:
      "A stone that captures nothing may fill its own group's last liberty, and that group then comes " +
      "off. A single stone may not do this to itself.",
    repeats: SUPERKO,
    count: COUNT_ALL,
  },
  stoical: {
    goal: "Cover and surround more of the board than your opponent. A capture may never answer a capture.",
    suicide: NO_SUICIDE,
    repeats:
      "In Stoical Go this holds for the whole board: right after your opponent has captured, you may not " +
      "capture anywhere. A stone that brings back an earlier board ends the game as a draw.",
    count: COUNT_ALL,
  },
};

/** @type {Section} */
const PLAY = {
  topic: "goal",
  title: "How to play",
  blocks: [
    "Black starts. On your turn, put a stone on an empty crossing, or pass. Stones never move.",
    "Stones of one colour that are joined along the lines are a *group*. The empty points next to it, " +
      "along the lines, are its *liberties*. A group with only one is in *atari*. Fill an enemy group's " +
      "last liberty, and it is *captured*: it comes off the board.",
    {
      caption: "Black's new stone fills the last liberty of two white stones, and captures them.",
      view: "C4:H6",
      pieces: { X: "D5 E6 F6 E4 F4", O: "E5 F5" },
      moves: "G5",
      taken: "E5 F5",
    },
  ],
};

/** @param {string} suicide @returns {Section} */
const life = (suicide) => ({
  topic: "life",
  title: "Eyes and life",
  blocks: [
    suicide,
    "An *eye* is an empty point that a group encloses. A group with two eyes is *alive*: it can never be " +
      "captured.",
    {
      caption: "White may play in neither eye, since Black would still have the other.",
      view: "A1:F3",
      pieces: { X: "A2:D2 B1 D1", O: "A3:E3 E1 E2" },
      mover: "O",
      barred: "A1 C1",
    },
  ],
});

/** @param {string} repeats @returns {Section} */
const ko = (repeats) => ({
  topic: "ko",
  title: "Ko: no taking back at once",
  blocks: [
    "In a *ko*, the sides could capture one stone back and forth for ever. So you may not take back at " +
      "once: play elsewhere first.",
    {
      caption: "Black's new stone captures one. White may not play on the cross on the very next move.",
      view: "C4:H6",
      pieces: { X: "D5 E6 E4", O: "E5 F6 F4 G5" },
      moves: "F5",
      taken: "E5",
      barred: "E5",
    },
    repeats,
  ],
});

/** @param {Block[]} blocks @returns {Section} */
const count = (blocks) => ({
  topic: "count",
  title: "The end, and the count",
  blocks: [
    "Pass when no move gains anything. Two passes in a row end the game.",
    "Your *territory* is every empty region that borders only your stones. White also gets *komi*, " +
      "usually 7.5 points, for moving second. The higher score wins, and equal scores draw.",
    ...blocks,
  ],
});

/** @param {Variant} variant @returns {Page} */
export function page({ rule }) {
  const own = RULES[rule];
  const layout = (/** @type {number} */ size) => lettered(emptyBoard(size), { letters: "ABCDEFGHJ" });
  return {
    goal: own.goal,
    kit: { ...USUAL_KIT, size: 9, surface: crossings(), layout },
    sections: [PLAY, life(own.suicide), ko(own.repeats), count(own.count)],
  };
}

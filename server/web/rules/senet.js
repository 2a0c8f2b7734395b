// Senet, by Kendall's rules and by Skiryuk's.

import { upTo } from "../board/geometry.js";
import { figure, houses, Track, TRACK } from "../senet/track.js";
import { emptyBoard } from "./example.js";

/** @import {Example, Kit} from "./example.js" */
/** @import {Block, Page, Section, Variant} from "./page.js" */

/** As much of a position as drawing the board takes. */
export const BOARD = /** @type {Api.Position} */ ({
  board: emptyBoard(10, 3),
  track: [upTo(10).map((col) => 1 + col), upTo(10).map((col) => 20 - col), upTo(10).map((col) => 21 + col)],
  houses: [
    { square: 15, name: "rebirth" },
    ...["beauty", "water", "three", "two", "one"].map((name, index) => ({ square: 26 + index, name })),
  ],
});

/** @type {Kit} */
const KIT = {
  size: 30,
  letters: "XO",
  sides: { X: "x", O: "o" },
  surface: TRACK,
  layout: () => new Track(BOARD),
  steps: (move) => [...move.matchAll(/(\d+)-(\w+)/g)].map(([, from, to]) => ({ from, to })),
  figure,
  ground: (_, layout) => houses(BOARD, layout),
  arcs: true,
};

/** The odds of the throws from 1 to 5, in 16. */
export const ODDS = [4, 6, 4, 1, 1];

/** @type {Example} */
const HIT = {
  caption: "With a 3, the spool hits the cone, and they change places.",
  view: "1:10",
  pieces: { X: "5", O: "8" },
  moves: "3:5-8",
  pushed: "8-5",
};

const SINKS = "To *sink* is to go to the water on 27, or to be reborn if that is taken.";

/** @type {Record<string, {pieces: string, guards: Block[], houses: Block[]}>} */
const RULES = {
  kendall: {
    pieces: "seven",
    guards: [
      "A piece with a friend on the square before or after it is *protected*, and cannot be hit. That " +
        "lapses while its side has a piece in the water. Any piece may be jumped.",
      "If none of your pieces can go forward, one on 1 to 26 must go back by the throw, and may hit.",
      {
        caption: "The cones protect each other, so with a 3 the spool must go back.",
        view: "1:10",
        pieces: { X: "5", O: "8 9" },
        moves: "3:5-2",
        barred: "3:5-8",
      },
    ],
    houses: [
      {
        points: [
          "*26, the House of Beauty.* Every piece must land here exactly before it goes further. From here " +
            "a 5 bears off, and 2, 3 or 4 moves on. A 1 drops the piece into the water, if that is empty, " +
            "and ends the turn.",
          "*27, the water.* While you have a piece here, no other of yours may move. A 4 bears it off. " +
            "With any other throw, go back to *15, the House of Rebirth*, if that is empty, or pass. " +
            "Either way the turn ends.",
          "*28, 29 and 30.* Bear off from 28 with a 3, from 29 with a 2, and from 30 with any throw. A piece " +
            "that is hit here goes into the water, and is safe while the water is taken.",
        ],
      },
      {
        caption: "With a 3, the spool hits the cone on 29, which falls into the water.",
        view: "21:30",
        pieces: { X: "26", O: "29" },
        moves: "3:26-29",
        pushed: "29-27",
      },
    ],
  },
  skiryuk: {
    pieces: "five",
    guards: [
      "Two enemies on consecutive squares are a *wall*, which you may not jump. A piece with a friend on " +
        "exactly one side is *protected*, and cannot be hit; the middle one of three can be. Only squares " +
        "1 to 26 count for this.",
      "If none of your pieces can go forward, one that such a pair stops *rebounds*: it walks up to the " +
        "pair, and spends the rest of the throw going back, to an empty square.",
      {
        caption: "With a 4, the spool goes one square up to the wall, and three back.",
        view: "1:10",
        pieces: { X: "5", O: "7 8" },
        moves: "4:5-3",
        barred: "4:5-9",
      },
      "Failing that too, a piece on 1 to 25 goes back by the throw. Walls, protection and hits apply.",
    ],
    houses: [
      `To be *reborn* is to go back to 15, or to the nearest empty square before it. ${SINKS}`,
      {
        points: [
          "*26, the House of Beauty.* Every piece stops here, even with a throw that is too large, and earns " +
            "another throw. If 26 is taken, the piece sinks instead.",
          "From 26, a 5 bears off. Any other throw moves the piece on, and it sinks if its square is taken.",
          "*27, the water.* A 4 bears off. With any other throw, the piece's move is to be reborn.",
          "*28, 29 and 30* bear off with exactly 3, 2 and 1.",
          "Nothing is hit on these squares, and a move from one of them ends the turn.",
        ],
      },
      {
        caption: "With a 2, the spool finds 26 taken, and sinks.",
        view: "21:30",
        pieces: { X: "24", O: "26" },
        moves: "2:24-27",
        barred: "2:24-26",
      },
    ],
  },
};

/** @type {Section} */
const PLAY = {
  topic: "goal",
  title: "How to play",
  blocks: [
    "X has the dark spools and starts, and O has the light cones. Both race along the same track from " +
      "1 to 30, and off its end. To take a piece off is to *bear off*.",
    {
      caption: "The track winds back and forth. With a 4, the spool goes round the bend from 9 to 13.",
      view: "1:30",
      pieces: { X: "9", O: "3" },
      moves: "4:9-13",
    },
    "Throw the four sticks, and move one piece forward by the number of light sides. None counts as 5. " +
      "After moving with a 1, 4 or 5, throw again.",
    {
      table: [
        ["Throw", ...ODDS.map((_, index) => index + 1)],
        ["Times in 16", ...ODDS],
      ],
    },
    "You must move if you can. If you cannot, you pass, and your turn is over.",
  ],
};

/** @param {Variant} variant @returns {Page} */
export function page({ rule }) {
  const own = RULES[rule];
  const hits = "You may never land on your own piece. Landing on an enemy is a *hit*: the two change places.";
  return {
    goal: `Be the first to bring all ${own.pieces} of your pieces along the track and off the board.`,
    kit: KIT,
    sections: [
      PLAY,
      { topic: "hits", title: "Hits and protection", blocks: [hits, HIT, ...own.guards] },
      { topic: "houses", title: "The last five squares", blocks: own.houses },
    ],
  };
}

// Gomoku, renju and caro.

import { crossings } from "../board/surfaces.js";
import { USUAL_KIT } from "./example.js";
import { openings } from "./openings.js";

/** @import {Example} from "./example.js" */
/** @import {Block, Page, Section, Variant} from "./page.js" */

const ROW = "d8:l8";

/** @param {string} caption @param {string} [winner] @returns {Example} */
const blackSix = (caption, winner) => ({
  caption,
  view: ROW,
  pieces: { X: "e8:g8 i8 j8" },
  moves: "h8",
  winner,
});

/** @type {Example} */
const SHUT_FIVE = {
  caption: "White stones close both ends, so this five does not win.",
  view: ROW,
  pieces: { X: "f8 g8 i8 j8", O: "e8 k8" },
  moves: "h8",
};

const EDGE_IS_OPEN = "Only the other side's stones close an end. The edge of the board does not.";

/** @type {Record<string, {goal: string, rows: Block[]}>} */
const RULES = {
  freestyle: {
    goal: "Be the first to make a row of five or more stones.",
    rows: [blackSix("Six in a row wins too.", "black")],
  },
  standard: {
    goal: "Be the first to make a row of exactly five stones.",
    rows: [blackSix("Six or more in a row wins nothing, for either side, and the game goes on.")],
  },
  renju: {
    goal: "Be the first to make a row of five stones. Black starts, and pays for that with forbidden moves.",
    rows: [
      "Black needs exactly five. White wins with five or more, or when Black plays a forbidden move.",
      "A side may pass. Two passes in a row are a draw.",
    ],
  },
  caro: {
    goal: "Be the first to make a row of exactly five stones that is not closed at both ends.",
    rows: [SHUT_FIVE, EDGE_IS_OPEN, blackSix("Six or more in a row wins nothing.")],
  },
  caro6: {
    goal: "Be the first to make a row of five stones that is not closed at both ends, or any longer row.",
    rows: [
      SHUT_FIVE,
      EDGE_IS_OPEN,
      {
        ...blackSix("Six or more in a row wins, closed or not.", "black"),
        pieces: { X: "e8:g8 i8 j8", O: "d8 k8" },
      },
    ],
  },
};

/** @param {string} rule @returns {Section} */
function play(rule) {
  return {
    topic: "goal",
    title: "How to play",
    blocks: [
      "Black starts, and the sides take turns to put a stone on an empty crossing. Stones never move " +
        "and are never captured. A full board is a draw.",
      {
        caption: "A row may run across, up and down, or diagonally. Black's new stone makes five and wins.",
        view: "e6:k10",
        pieces: { X: "f6 g7 h8 i9", O: "g8 h7 i7 i8" },
        moves: "j10",
        winner: "black",
      },
      ...RULES[rule].rows,
    ],
  };
}

/** @type {Section} */
const FORBIDDEN = {
  topic: "forbidden",
  title: "Black's forbidden moves",
  blocks: [
    "Black loses by making any of these three shapes with one stone. White may make them all.",
    {
      caption: "Double three: a stone on the cross would make two open threes at once.",
      view: "e6:k10",
      pieces: { X: "f8 g8 h7 h9" },
      barred: "h8",
      foul: "double_three",
    },
    {
      caption: "Double four: it would make two fours at once, even in one line.",
      view: ROW,
      pieces: { X: "e8 g8 i8 k8" },
      barred: "h8",
      foul: "double_four",
    },
    {
      caption: "Overline: it would make six or more in a row.",
      view: ROW,
      pieces: { X: "e8:g8 i8 j8" },
      barred: "h8",
      foul: "overline",
    },
    {
      points: [
        "A stone that makes exactly five always wins, whatever else it makes.",
        "One four with one open three is allowed, and is Black's usual way to win.",
        "A three counts only if Black could turn it into an open four with a stone that is not " +
          "itself forbidden, and that makes no five.",
        "Black may not use a forbidden point even to block. White wins by making a four whose only " +
          "block is there.",
      ],
    },
  ],
};

/** In caro, closing the far end of a row is a defence too. @param {boolean} caro @returns {Section} */
function threats(caro) {
  return {
    topic: "threats",
    title: "Threats: fours and threes",
    blocks: [
      "A *four* is four stones that one more would turn into a winning five. It must be answered at once.",
      {
        caption: caro ? "White must block this four, or close its far end." : "White must block on the dot.",
        view: ROW,
        pieces: { X: "f8:i8", O: "e8" },
        mover: "O",
        blocks: caro ? "j8 k8" : "j8",
      },
      "An *open four* can become five at either end, so it is too late to block it.",
      { caption: "White can take only one of the dots.", view: ROW, pieces: { X: "f8:i8" }, fives: "e8 j8" },
      "An *open three* is three stones that one more would turn into an open four. Block it, or play " +
        "fours of your own.",
      {
        caption: "White stops this open three on any of the dots.",
        view: ROW,
        pieces: { X: "g8:i8" },
        mover: "O",
        blocks: caro ? "e8 f8 j8 k8" : "f8 j8",
      },
      "Games are won by making two threats with one stone, such as a *four-three*.",
      {
        caption: "White must block the four, and then the three becomes an open four.",
        view: "d6:j10",
        pieces: { X: "e8:g8 h7 h9", O: "d8" },
        moves: "h8",
        proof: "vcf",
      },
    ],
  };
}

/** @type {Section} */
const VCF = {
  topic: "vcf",
  title: "VCF: a win by fours",
  blocks: [
    "*VCF* is victory by continuous fours. Every attacking move makes a four, so the defender can only " +
      "block, until there is one threat too many.",
    {
      caption: "1 and 3 are fours. 5 is an open four, and Black makes five on one of the dots.",
      view: "e5:k11",
      pieces: { X: "f8:h8 g7 i6 i7", O: "e8 i5" },
      moves: "i8 j8 i9 i10 j10",
      fives: "f6 k11",
      proof: "vcf",
    },
  ],
};

/** @type {Section} */
const VCT = {
  topic: "vct",
  title: "VCT: a win by threats",
  blocks: [
    "*VCT* is victory by continuous threats. Every attacking move is a four, an open three, or any other " +
      "move that threatens a VCF. The defender has a choice of answers, and all of them lose.",
    {
      caption: "1 is an open three. White blocks at either end, and 3 makes a four-three.",
      view: "e4:k10",
      pieces: { X: "f8 g8 h5 h6 i6", O: "h4" },
      moves: "h8 i8 h7",
      proof: "vct",
    },
    "A *proof* has an answer to every defence. If there is no VCF or VCT, a side may still win with " +
      "quieter moves.",
  ],
};

/** @param {Variant} variant @returns {Page} */
export function page({ rule, openingRule }) {
  return {
    goal: RULES[rule].goal,
    kit: { ...USUAL_KIT, size: 15, surface: crossings() },
    sections: [
      play(rule),
      ...(rule === "renju" ? [FORBIDDEN] : []),
      openings(openingRule ?? "none"),
      threats(rule.startsWith("caro")),
      VCF,
      VCT,
    ],
  };
}

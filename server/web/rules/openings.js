// Gomoku's opening rules.

import { ruleName } from "./names.js";

/** @import {Example} from "./example.js" */
/** @import {Block, Section} from "./page.js" */

const WHY = "Black's first move is a large advantage, and an opening rule evens the game out.";
const SWAPPING =
  "To *swap* is to exchange colours with your opponent. If you place stones before a swap, leave a " +
  "level position: your opponent will take the better side.";
const OFFERING =
  "To *offer* is to mark points for the fifth stone. White picks the one that is played, and then " +
  "places the sixth stone. No offer may be a mirror image of another, so that each gives a different game.";

const THREE_STONES = "The first player places three stones anywhere: black, white, black.";
const NAMED_OPENING =
  "The first player places three stones: black on the centre, white next to it, and black within the " +
  "central 5 × 5. Apart from mirror images there are 26 ways to do so, each with a name.";
const MAY_SWAP = "The second player takes White, or swaps and takes Black.";

/** @type {Example} */
const THIRD_STONE = {
  caption: "The third stone goes on one of the dots.",
  view: "e5:k11",
  pieces: {},
  moves: "h8 h9",
  dots: "f6:j10",
};

/** @param {string} moves From the start to the fourth stone, with the decisions. @returns {Example} */
const twoOffers = (moves) => ({
  caption: "Black has offered two points, and White picks one of them.",
  view: "e6:k10",
  pieces: {},
  moves: `${moves} offer:i8 offer:g7`,
  dots: "i8 g7",
});

/** @param {number} width @param {string} view @param {string} dots @returns {Block[]} */
const pro = (width, view, dots) => [
  {
    steps: [
      "Black plays on the centre.",
      "White plays anywhere.",
      `Black plays outside the central ${width} × ${width}. From then on, play is free.`,
    ],
  },
  { caption: "Black's second stone goes on a dot, or further out.", view, pieces: {}, moves: "h8 h9", dots },
];

/** @type {Record<string, Block[]>} */
const OPENINGS = {
  swap: [{ steps: [THREE_STONES, MAY_SWAP, "White moves, and from then on play is free."] }, SWAPPING],
  swap2: [
    {
      steps: [
        THREE_STONES,
        "The second player takes White, or swaps and takes Black, or adds a white and a black stone.",
        "If two stones were added, the first player chooses a colour.",
        "White moves, and from then on play is free.",
      ],
    },
    SWAPPING,
  ],
  pro: pro(5, "e5:k11", "e5:k5 e11:k11 e6:e10 k6:k10"),
  long_pro: pro(7, "d4:l12", "d4:l4 d12:l12 d5:d11 l5:l11"),
  rif: [
    {
      steps: [
        NAMED_OPENING,
        MAY_SWAP,
        "White places the fourth stone anywhere.",
        "Black offers two fifth moves, and White picks one.",
      ],
    },
    THIRD_STONE,
    SWAPPING,
    OFFERING,
    twoOffers("h8 h9 j10 keep i9"),
  ],
  yamaguchi: [
    {
      steps: [
        NAMED_OPENING,
        "The same player declares how many fifth moves Black will offer, from 1 to 20.",
        MAY_SWAP,
        "White places the fourth stone anywhere.",
        "Black offers that many fifth moves, and White picks one.",
      ],
    },
    THIRD_STONE,
    SWAPPING,
    OFFERING,
    twoOffers("h8 h9 j10 n=2 keep i9"),
  ],
  soosyrv8: [
    {
      steps: [
        NAMED_OPENING,
        MAY_SWAP,
        "White places the fourth stone anywhere, and declares how many fifth moves Black will offer, " +
          "from 1 to 8.",
        "The player who has Black may swap.",
        "Black offers that many fifth moves, and White picks one.",
      ],
    },
    THIRD_STONE,
    SWAPPING,
    OFFERING,
    twoOffers("h8 h9 j10 keep i9 n=2 keep"),
  ],
  taraguchi10: [
    {
      steps: [
        "Black plays on the centre. The other player may swap.",
        "White plays within the central 3 × 3. The other player may swap.",
        "Black plays within the central 5 × 5. The other player may swap.",
        "White plays within the central 7 × 7. The other player may swap, or instead keep Black and " +
          "offer ten fifth moves anywhere, of which White picks one.",
        "If none were offered, Black plays within the central 9 × 9. The other player may swap.",
      ],
    },
    { ...THIRD_STONE, moves: "h8 keep h9 keep" },
    SWAPPING,
    OFFERING,
  ],
};

/** @param {string} name @returns {Section} */
export function openings(name) {
  if (name === "none") {
    const advice = "This game has none. Choose one, such as Swap2, to read how it works.";
    return { topic: "opening", title: "Opening rules", blocks: [WHY, advice] };
  }
  const blocks = OPENINGS[name].map((block) =>
    typeof block === "object" && "view" in block ? { ...block, fields: { opening_rule: name } } : block,
  );
  return { topic: "opening", title: `The opening: ${ruleName("gomoku", name)}`, blocks: [WHY, ...blocks] };
}

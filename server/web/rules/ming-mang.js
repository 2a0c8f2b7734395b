// Ming Mang.

import { USUAL_KIT } from "./example.js";

/** @returns {import("./page.js").Page} */
export function page() {
  return {
    goal: "Turn the enemy's pieces to your colour, until your opponent has none that can move.",
    kit: { ...USUAL_KIT, size: 8, letters: "WB" },
    sections: [
      {
        topic: "goal",
        title: "How to play",
        blocks: [
          "White starts. Slide one piece along its row or column, over any number of empty squares. " +
            "Nothing jumps, and there is no passing.",
          {
            caption: "The white piece may go to any dot.",
            view: "b3:g5",
            pieces: { W: "d4", B: "g4" },
            from: "d4",
            dots: "b4:f4 d3:d5",
          },
          "If your move traps an unbroken run of enemies, along a row or column, between the piece that " +
            "moved and another of yours, they are *converted* to your colour.",
          {
            caption: "The two ringed pieces turn white.",
            view: "b3:g5",
            pieces: { W: "c4 f2 f3", B: "d4 e4 h8" },
            moves: "f3-f4",
            turned: "d4 e4",
          },
          {
            points: [
              "It is safe to move in between two enemies.",
              "One move may convert in several directions, but a converted piece converts nothing further.",
              "A run never turns a corner, so a piece on a corner square cannot be converted.",
            ],
          },
        ],
      },
      {
        topic: "end",
        title: "The end",
        blocks: [
          {
            points: [
              "You lose if you have no move, because your pieces are gone or are all shut in.",
              "The third time that a position arises, the game is a draw.",
              "After 50 moves each with no conversion, more pieces win, and equal numbers draw.",
            ],
          },
        ],
      },
    ],
  };
}

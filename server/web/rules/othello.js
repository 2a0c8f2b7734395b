// Othello.

import { lettered } from "../board/geometry.js";
import { emptyBoard, USUAL_KIT } from "./example.js";

/** @returns {import("./page.js").Page} */
export function page() {
  return {
    goal: "Have more discs of your colour than your opponent when neither side can move.",
    kit: { ...USUAL_KIT, size: 8, layout: (size) => lettered(emptyBoard(size), { fromTop: true }) },
    sections: [
      {
        topic: "goal",
        title: "How to play",
        blocks: [
          "Black starts. Put a disc on an empty square so that it traps a straight, unbroken run of enemy " +
            "discs against another of yours: across, up and down, or diagonally. The trapped discs *flip* " +
            "to your colour.",
          {
            caption: "Black's four first moves. Each of them traps one white disc.",
            view: "c3:f6",
            pieces: { X: "e4 d5", O: "d4 e5" },
            dots: "d3 c4 f5 e6",
          },
          "Every run that the new disc traps is flipped, in all directions. A flipped disc flips nothing " +
            "further.",
          {
            caption: "The new disc flips the three ringed ones. The white disc below it is not trapped.",
            view: "b3:f5",
            pieces: { X: "e3 d5", O: "c3 d3 c4 b4" },
            moves: "b3",
            turned: "c3 d3 c4",
          },
        ],
      },
      {
        topic: "end",
        title: "Passing, and the end",
        blocks: [
          "Every move must flip a disc. If you have no such move you must *pass*, and otherwise you may not.",
          "The game ends when neither side can move, usually on a full board. More discs win, and equal " +
            "numbers draw. Any empty squares are added to the winner's margin.",
          "A disc in a corner can never be flipped, so corners are worth more than an early lead in discs.",
        ],
      },
    ],
  };
}

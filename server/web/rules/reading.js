// The section that every game shares: what the computer's figures and verdicts mean.

/** @type {Record<string, string[] | undefined>} */
const ASIDES = {
  othello: ["A move that gives away discs is marked too, even if the winner stays the same."],
  go: ["A move that gives away many points of territory is marked too, even if the winner stays the same."],
  senet: ["A move is judged given its throw, so bad luck is never a mistake."],
};

/** @param {import("./page.js").Variant} variant @returns {import("./page.js").Section} */
export function reading({ game }) {
  return {
    topic: "reading",
    title: "Reading the analysis",
    blocks: [
      "A *win rate* is the computer's estimate of a side's chances, with a draw as half a win. At 50% " +
        "the game is level. A *forced win* is no estimate: it holds against every defence.",
      "A *line* is the run of moves that the computer expects from both sides.",
      "A review compares each move with the best one that it finds, by how far the win rate falls:",
      {
        points: [
          "An *inaccuracy* (?!) costs 5% or more, as from 60% to 55%.",
          "A *mistake* (?) costs 15% or more.",
          "A *blunder* (??) costs 30% or more.",
          "A *missed win* (×) lets a forced win go.",
        ],
      },
      ...(ASIDES[game] ?? ["A move that allows a forced win is marked even if it costs less."]),
      "*Accuracy* sums up a side's moves, from 0 to 100.",
    ],
  };
}

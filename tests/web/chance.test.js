// The page's throws, which need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";

import { throwFor } from "../../server/web/chance.js";

const THROWS = [4, 6, 4, 1, 1].map((ways, index) => ({ throw: index + 1, probability: ways / 16 }));
const GAMES = 400;
const MOVES = 100;
// Chi-squared with 24 degrees of freedom exceeds this once in a thousand times.
const MOST_CHI_SQUARED = 51.2;

test("throws come at their odds, whatever the one before", () => {
  const counts = THROWS.map(() => THROWS.map(() => 0));
  for (let seed = 0; seed < GAMES; seed++)
    for (let move = 0; move < 2 * MOVES; move += 2)
      counts[throwFor(THROWS, seed, move) - 1][throwFor(THROWS, seed, move + 1) - 1]++;
  const terms = counts.flatMap((row, first) =>
    row.map((count, second) => {
      const expected = GAMES * MOVES * THROWS[first].probability * THROWS[second].probability;
      return (count - expected) ** 2 / expected;
    }),
  );
  const chiSquared = terms.reduce((sum, term) => sum + term);
  assert(chiSquared < MOST_CHI_SQUARED, `chi-squared is ${chiSquared}`);
});

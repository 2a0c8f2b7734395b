// Variations and comments, proofs, and learning from a review.
import assert from "node:assert/strict";

import { clickSquare, press, reaches, sees, sorted, squaresOf } from "./browser.js";
import { button, click, linkedMoves, mode, reload, settled } from "./handling.js";
import { ask, interceptSearches, open, visit } from "./visit.js";

/** Black, to move, wins by threats. */
const FORCED_WIN = "h8+a1+i8+a3+j9+o1+j10+o3";
/** White leaves an open three alone at move 6, and loses. */
const GAME = "h8 h9 i8 i9 j8 a1 k8 l8 g8";

function treeTests() {
  visit("variations and comments are kept in the link, and can be promoted and deleted", async (page) => {
    await open(page, "moves=h8i9j10&at=1");
    await click(page, "a1 b2");
    await reaches(page, 3);
    await page.getByLabel("Comment").pressSequentially("<b>1</b> {or} 2 & 100% ");
    await page.keyboard.type("\né");
    await page.waitForURL(/%C3%A9/);
    await reload(page);
    const comment = "<b>1</b> ｛or｝ 2 & 100% \né";
    assert.equal(await page.getByLabel("Comment").inputValue(), comment);
    assert.equal(linkedMoves(page), `h8 i9 (a1 b2 {${comment}}) j10`);
    assert.equal(await sorted(page, ".stone"), "a1 b2 h8");

    await page.getByLabel("Undo").click();
    await reaches(page, 2, 3);
    await press(page, "v");
    await sees(page, "#moves [aria-current]", "i9");
    await page.locator("#moves .variation button").last().click();
    await button(page, "Make main line").click();
    await settled(page);
    assert.equal(linkedMoves(page), `h8 a1 (i9 j10) b2 {${comment}}`);
    await button(page, "Delete from here").click();
    await reaches(page, 2);
    await page.locator("#notice").getByRole("button", { name: "Undo" }).click();
    await reaches(page, 3);
    assert.equal(await page.getByLabel("Comment").inputValue(), comment);
  });

  visit("a variation that the rules refuse is kept as a comment", async (page) => {
    await open(page, "moves=h8+i9+(h8+{taken})&mode=setup");
    await mode(page, "Analyse");
    await reload(page);
    assert.equal(await page.getByLabel("Comment").inputValue(), "h8 ｛taken｝");
  });

  visit("a line's numbers leave the board with the analysis", async (page) => {
    await open(page, "moves=h8&mode=setup");
    await open(page, "moves=h8&mode=analyse");
    for (const leave of [() => press(page, "4"), () => page.goBack()]) {
      await press(page, "2");
      await page.locator("#lines .line").first().click();
      await page.locator(".goban .step").first().waitFor();
      await leave();
      await page.locator("#setup").waitFor();
      await page.mouse.move(0, 0);
      assert.deepEqual(await squaresOf(page, ":is(.step, .candidate)"), []);
    }
  });

  visit("a Kriegspiel plan is stepped through", async (page) => {
    await open(page, "game=kriegspiel&mode=analyse");
    await page.getByLabel("Thinking time").selectOption("500");
    await sees(page, "#explanation", /\S/);
    const row = page.locator("#lines li").first();
    const plan = `${await row.locator(".move").innerText()} ${await row.locator(".line span").innerText()}`;
    await row.getByLabel("Step through this line").click();
    await reaches(page, 1, plan.split(" ").length);
    assert.equal(linkedMoves(page), plan);
  });

  visit("the two sides' shares add up to 100%", async (page) => {
    const data = {
      lines: [{ move: "a1", pv: ["a1"], win_rate: 0.625, forced_win: null }],
      explanation: "Even.",
    };
    const body = `event: result\ndata: ${JSON.stringify(data)}\n\n`;
    await interceptSearches(page, (route) => route.fulfill({ contentType: "text/event-stream", body }));
    await open(page, "moves=h8");
    await sees(page, "#evaluation", "Black 63% White 37%");
  });
}

function proofTests() {
  visit("a proof replaces a pinned line, the headline agrees, and any defence is refuted", async (page) => {
    const lines = [
      { move: "c3", pv: ["c3", "c4"], win_rate: 1, forced_win: { side: "black", plies: 21, proved: false } },
    ];
    const body = `event: result\ndata: ${JSON.stringify({ lines, explanation: "Likely." })}\n\n`;
    await interceptSearches(page, (route) => route.fulfill({ contentType: "text/event-stream", body }));
    await open(page, `moves=${FORCED_WIN}`);
    await page.locator("#lines .line").first().click();
    await sees(page, "#evaluation", "not proved");
    await button(page, "Prove a win").click();
    await sees(page, "#evaluation", /^Black wins in \d proved$/);
    const { line } = await ask("solve", { moves: FORCED_WIN.split("+"), time_ms: 2000 });
    assert.deepEqual(await squaresOf(page, ".step"), line);

    await button(page, "Step through it").click();
    await sees(page, "#solution", "White has no defence");
    await clickSquare(page, "n14");
    await sees(page, "#solution", "after n14, Black wins");
    await reload(page);
    await button(page, "Step through it").click();
    await sees(page, "#solution", "White has no defence");
    await page.getByLabel("Last move").click();
    await sees(page, "#status", "Black wins");
    await button(page, "Back to the main line").click();
    await reaches(page, 8);
  });

  visit("a threat is shown with all its defences", async (page) => {
    await open(page, "moves=h8a1i8a3j8");
    await button(page, "Find defences").click();
    await sees(page, "#solution", "Black threatens to win");
    assert.equal(await sorted(page, ".candidate"), "g8 k8");
  });
}

function learningTests() {
  visit("a review gives accuracy and reasons, and its better move replaces the mistake", async (page) => {
    /** @type {Api.Review} */
    const { moves, summary } = await ask("review", { moves: GAME });
    await open(page, `mode=review&at=6&moves=${GAME}`);
    await sees(
      page,
      "#tally",
      `Accuracy${Math.round(summary.black.accuracy ?? 0)}%${Math.round(summary.white.accuracy ?? 0)}%`,
    );
    const { explanation, best_move, pv, refutation } = moves[5];
    await sees(page, "#verdict", explanation ?? "");
    await clickSquare(page, best_move ?? "");
    await reaches(page, 6, 5 + pv.length);
    assert.deepEqual(
      (await squaresOf(page, ".stone[data-side=white]")).sort(),
      [best_move, "h9", "i9"].sort(),
    );
    await button(page, "Back to the reviewed game").click();
    await press(page, "ArrowRight");
    await page.locator("#verdict .line", { hasText: "Then" }).click();
    await reaches(page, 7, 6 + refutation.length);
  });

  visit("in a game of moving pieces too, the tick replaces the mistake", async (page) => {
    const link = "game=tafl&rule=tablut&attackers=b3+d1&defenders=c3+g7&to_move=attackers&moves=d1-e1";
    await open(page, `${link}&mode=review`);
    await page.locator(".goban .candidate[data-square=d3]").waitFor();
    await clickSquare(page, "d3");
    await sees(page, "#status", "Attackers win");
    assert.equal(linkedMoves(page), "d1-e1 (d1-d3)");
  });

  visit("a review of Go keeps its points apart from the win rate", async (page) => {
    const figures = { win_rate: 0.4, best_win_rate: 0.54, loss: 0.14, points_lost: 2.5 };
    const entry = {
      number: 1,
      move: "A1",
      side: "black",
      verdict: "inaccuracy",
      best_move: "E5",
      pv: ["E5"],
      refutation: [],
      explanation: "Small.",
      ...figures,
    };
    const summary = {
      black: { accuracy: 50, mean_points_lost: 2.5 },
      white: { accuracy: null, mean_points_lost: null },
    };
    const body = `event: result\ndata: ${JSON.stringify({ moves: [entry], summary, turning_point: 1 })}\n\n`;
    await page.route("**/v1/review", (route) => route.fulfill({ contentType: "text/event-stream", body }));
    await open(page, "game=go&size=9&moves=A1&mode=review");
    await sees(
      page,
      "#verdict",
      "Black has a win rate of 40%; the best move kept 54%. It costs about 2.5 points.",
    );
    await sees(page, "#tally", "Points lost a move2.5–");
  });

  visit("a mistake is tried again, without its answer on show", async (page) => {
    const { best_move } = (await ask("review", { moves: GAME })).moves[5];
    await open(page, `mode=review&at=6&moves=${GAME}`);
    await button(page, "Try again").click();
    await sees(page, "#task", "The game went a1");
    assert.deepEqual(await squaresOf(page, ":is(.candidate, .step)"), []);
    await clickSquare(page, "o15");
    await sees(page, "#task", "There is a better move");
    assert(!(await page.locator("#task .reason").innerText()).includes(best_move));
    await reload(page);
    await button(page, "Try again").click();
    await page.locator("#task-next:enabled").waitFor();
    await clickSquare(page, best_move);
    await sees(page, "#task", "Well found");
    await button(page, "Back to the review").click();
    await sees(page, "#verdict", "6. a1 is");
  });

  visit("a game's forced win becomes a puzzle", async (page) => {
    await open(page, `mode=review&moves=${FORCED_WIN}+b14+o5`);
    await button(page, "Puzzles").click();
    await sees(page, "#task", "Black to move and win");
    const at = Number(/puzzle=(\d+)/.exec(page.url())?.[1]);
    const { best_move } = await ask("solve", { moves: FORCED_WIN.split("+").slice(0, at), nodes: 20_000 });
    await clickSquare(page, "n14");
    await sees(page, "#task", "n14 does not force a win");
    await button(page, "Try again").click();
    await clickSquare(page, best_move);
    await sees(page, "#task", `${best_move} wins`);
    await button(page, "Show the answer").click();
    await page.getByLabel("Last move").click();
    await sees(page, "#status", "Black wins");
  });
}

export function studyTests() {
  treeTests();
  proofTests();
  learningTests();
}

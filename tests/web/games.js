// The games of capture by sandwich.
import assert from "node:assert/strict";

import { clickSquare, fitsPhone, PHONE, reaches, sees, sorted, squaresOf, tapSquare } from "./browser.js";
import { ask, open, visit } from "./visit.js";

/** @import {Page} from "playwright-core" */

/** @param {Page} page @param {string} move */
async function make(page, move) {
  for (const square of move.split("-")) await clickSquare(page, square);
}

/** A move for each side, and a square that then holds the first mover's piece. */
const OPENINGS = [
  { game: "othello", moves: ["f5", "d6"], holds: "f5" },
  { game: "ming_mang", moves: ["d1-d4", "h5-e5"], holds: "d4" },
  { game: "hasami_shogi", moves: ["e1-e5", "a9-a3"], holds: "e5" },
  { game: "seega", moves: ["a1", "b2", "e5"], holds: "b2" },
  { game: "tafl", moves: ["d11-d9", "f8-c8"], holds: "d9" },
];

const CHAIN = "game=seega&white=a2+b4+c1&black=b2+b3+d5+e5&to_move=white";

export function gameTests() {
  visit("other games: each is chosen, played and analysed", async (page) => {
    await open(page, "moves=h8");
    for (const { game, moves, holds } of OPENINGS) {
      await page.getByLabel("Choose a game").selectOption(game);
      await page.locator(`[data-game=${game}] body:not([aria-busy])`).waitFor();
      for (const [index, move] of moves.entries()) {
        await make(page, move);
        await reaches(page, index + 1);
      }
      await page.waitForURL(`/#game=${game}&moves=${moves.join("+")}&mode=analyse`);
      const { counters, legal_moves } = await ask("position", { game, moves });
      const first = (await ask("position", { game })).to_move;
      assert((await squaresOf(page, `.stone[data-side=${first}]`)).includes(holds), game);
      const shown = await page
        .locator("[data-counter]")
        .evaluateAll((cells) => cells.map((cell) => [cell.dataset.counter, Number(cell.textContent)]));
      assert.deepEqual(Object.fromEntries(shown), counters);
      await page.locator(".goban .candidate.best").waitFor();
      assert(legal_moves.includes(await page.locator("#lines .move").first().textContent()), game);
      for (const gomokus of ["#solve", ".overlays"]) assert(await page.locator(gomokus).isHidden(), gomokus);
    }
    await page.goBack();
    await page.locator("[data-game=seega] body:not([aria-busy])").waitFor();
    await reaches(page, 3);
  });

  visit("other games: the list has their other names", async (page) => {
    await open(page);
    assert.match(
      await page.getByLabel("Choose a game").innerText(),
      /Othello \(Reversi\)[^]*Tafl \(Hnefatafl\)/,
    );
  });

  visit("other games: tafl's rule sets the board, and the keyboard moves a piece", async (page) => {
    await open(page, "game=hnefatafl&mode=analyse");
    assert.equal(await sorted(page, ".special"), "a1 a11 f6 k1 k11");
    await page.getByLabel("Rule", { exact: true }).selectOption("tablut");
    await page.waitForURL("/#game=tafl&rule=tablut&mode=analyse");
    assert.equal(await sorted(page, ".special"), "e5");

    await open(page, "game=tafl&rule=tablut&attackers=b3+d1&defenders=c3+g7&to_move=attackers");
    await page.locator(".goban .stone[data-square=c3] .crown").waitFor();
    await page.locator(".goban").focus();
    for (const key of ["ArrowLeft", ...Array(4).fill("ArrowDown"), "Enter"]) await page.keyboard.press(key);
    await sees(page, "#board .unseen", "d1, attackers, selected");
    assert.equal(await sorted(page, ".target"), "a1 b1 c1 d2 d3 d4 d5 d6 d7 d8 d9 e1 f1 g1 h1 i1");
    for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await sees(page, "#status", /^Attackers win$/);
    await sees(page, "#explanation", "king");
    assert.equal(await sorted(page, ".taken"), "c3");
    assert.equal(await sorted(page, ".trail"), "d1 d3");
  });

  visit(
    "other games: a set-up that the server refuses is kept as a draft until it is mended",
    async (page) => {
      await open(page, "game=tafl&rule=brandubh&mode=setup");
      await page.getByRole("button", { name: "Erase all" }).click();
      await clickSquare(page, "b2");
      await page.locator(".goban .stone[data-square=b2]").waitFor();
      await sees(page, "#setup-error", "no king");
      assert.equal(await sorted(page, ".stone"), "b2");
      assert(await page.getByRole("button", { name: "Analyse it" }).isDisabled());
      await page.getByLabel("Piece to place").getByRole("radio", { name: "King" }).check();
      for (const square of ["c5", "e5"]) await clickSquare(page, square);
      await page.locator(".goban .stone[data-square=e5]").waitFor();
      await page.waitForURL(/K/);
      await page.getByRole("button", { name: "Analyse it" }).click();
      await page.waitForURL(/mode=analyse/);
      await page.reload();
      await sees(page, "#status", "Attackers to move");
      assert.equal(await sorted(page, ".stone"), "b2 e5");
    },
  );

  visit("other games: a chain survives in the address, and can be stopped", async (page) => {
    const { board, state } = await ask("position", {
      ...Object.fromEntries(new URLSearchParams(CHAIN)),
      moves: "c1-c2",
    });
    await open(
      page,
      String(new URLSearchParams({ game: "seega", board: board.join(""), to_move: "white", state })),
    );
    assert.equal(await sorted(page, ".selected"), "c2");
    assert.equal(await sorted(page, ".target"), "b2");
    await page.getByRole("button", { name: "Stop", exact: true }).click();
    await page.waitForURL(/moves=stop/);
    await page.reload();
    await sees(page, "#status", "Black to move");
  });

  visit("other games: the computer places twice in Seega, and undo finds the person's turn", async (page) => {
    await open(page, "game=seega&mode=play&side=black&level=1");
    await reaches(page, 2);
    for (const cursor of [3, 6]) {
      await clickSquare(page, String((await squaresOf(page, ".target"))[0]));
      await reaches(page, cursor);
    }
    for (const cursor of [3, 2]) {
      await page.getByLabel("Undo").click();
      await reaches(page, cursor, 6);
    }
  });

  visit("other games: an Othello transcript is opened and reviewed", async (page) => {
    await open(page, "game=reversi");
    await page.getByLabel("Open a game").first().click();
    await page.getByLabel("Game text").fill("d3c3b3d2e1d6d7e3f4");
    await page.locator("#open-submit").click();
    await sees(page, "#status", "Black wins");
    await sees(page, "#verdict", "9. f4 is");
    await page.getByLabel("Undo").click();
    await sees(page, "#verdict", "8. e3 is");
    await page.locator("#verdict .line").first().hover();
    await page.locator(".goban .step").first().waitFor();
    assert(!(await squaresOf(page, ".stone")).includes("e3"), "the better line replaces the move");
  });

  visit(
    "other games: a small phone has room to pass, and for long names",
    async (page) => {
      await open(page, "game=othello&black=b1+b8&white=a1+a8&to_move=black");
      await fitsPhone(page);
      await page.getByRole("button", { name: "Pass", exact: true }).tap();
      await reaches(page, 1);
      await tapSquare(page, "c1");
      await reaches(page, 2);
      assert.equal(await sorted(page, ".stone:has(.turned)"), "b1");

      await page.goto("about:blank");
      await page.goto("/#game=tafl&moves=d1-d3");
      await sees(page, "#status", "Defenders to move");
      await fitsPhone(page);
    },
    PHONE,
  );
}

// Free analysis, what is drawn on the board, and setting up a position.
import assert from "node:assert/strict";

import { clickSquare, reaches, sees, squaresOf } from "./browser.js";
import { hold } from "./handling.js";
import { ask, open, server, visit } from "./visit.js";

/** Black has an open three, and white is to move. */
const OPEN_THREE = "h8h9i8i9j8";
/** Black, to move, wins by fours alone. */
const FORCED_WIN = "e8d8f8a1g8a3h9a5h10a7h11h12";
/** Both sides have something in every heat map. */
const BUSY = "h8i9f6j8h10j9h9h7j7i8k10i10h11h12i11i6i7j5k4l7";

export function analysisTests() {
  visit("the best lines arrive while the search runs, and can be previewed and played", async (page) => {
    await open(page, "mode=analyse");
    await page.getByLabel("Thinking time").selectOption("30000");
    await clickSquare(page, "h8");
    await reaches(page, 1);
    await page.locator("#lines li:nth-child(3):not([hidden])").waitFor();
    assert.equal(await page.locator("#explanation").innerText(), "", "the search has not ended");

    await page.getByLabel("Thinking time").selectOption("2000");
    await sees(page, "#explanation", /\S/);
    const moves = await page.locator("#lines .move").allInnerTexts();
    assert.deepEqual(await squaresOf(page, ".candidate"), moves);
    const second = page.locator("#lines .line").nth(1);
    await second.hover();
    const rest = (await second.locator("span").innerText()).split(" ").filter(Boolean);
    assert.deepEqual(await squaresOf(page, ".step"), [moves[1], ...rest]);
    await page.locator("#lines .move").nth(1).click();
    await reaches(page, 2);
    assert.deepEqual(await squaresOf(page, ".stone[data-side=white]"), [moves[1]]);
  });

  visit("a forced win is numbered on the board, and proved on request", async (page) => {
    await open(page, `moves=${FORCED_WIN}`);
    await sees(page, "#evaluation", /Black (wins|should win) in \d/);
    await page.locator(".goban .step").first().waitFor();
    await page.getByRole("button", { name: "Prove a win" }).click();
    await sees(page, "#solution", "Black wins by a chain of threats");
    const { line } = await ask("solve", { moves: FORCED_WIN, time_ms: 2000 });
    assert.deepEqual(await squaresOf(page, ".step"), line);
    assert.deepEqual(
      await squaresOf(page, ".step[data-side=white]"),
      line.filter((/** @type {string} */ _, /** @type {number} */ ply) => ply % 2),
    );
    assert.equal(await page.locator(".goban .step").last().textContent(), String(line.length));
  });

  visit("threats are drawn, and can be switched off", async (page) => {
    await open(page, `moves=${OPEN_THREE}`);
    assert.deepEqual(
      (await squaresOf(page, ".threat[data-side=black][data-kind=open_three] [data-square]")).sort(),
      ["g8", "k8"],
    );
    await sees(page, "#threats", "Open three");
    await page.getByRole("switch", { name: "Threats" }).click();
    assert.equal(await page.locator(".goban .threat").count(), 0);
  });

  visit("every counter shows its value, its meaning and its squares", async (page) => {
    const { counters, counter_squares } = await ask("analyze", {
      moves: BUSY,
      engine: "classic",
      boards: true,
    });
    /** @type {Api.Games} */
    const { games } = await (await fetch(`${server.url}/v1/games`)).json();
    await open(page, `mode=setup&moves=${BUSY}`);
    assert.equal(await page.locator("[data-counter]").count(), Object.keys(counters).length);
    for (const { name, meaning } of games[0].counters) {
      const cell = page.locator(`[data-counter=${name}]`);
      await cell.hover();
      assert.equal(await cell.innerText(), String(counters[name]), name);
      assert.equal(await page.getByRole("tooltip").textContent(), meaning);
      assert.deepEqual(await squaresOf(page, ".lit"), counter_squares[name], name);
    }
    await page.locator("h1").hover();
    assert.deepEqual(await squaresOf(page, ".lit"), []);
  });

  visit("each heat map shows its array", async (page) => {
    const { boards } = await ask("analyze", { moves: BUSY, engine: "classic", boards: true });
    await open(page, `mode=setup&moves=${BUSY}`);
    const maps = {
      Value: ["xRCboard", "oRCboard"],
      Shapes: ["flagx", "flago"],
      Delays: ["xDilay", "oDilay"],
    };
    for (const [map, arrays] of Object.entries(maps)) {
      await page.getByLabel(map, { exact: true }).check();
      for (const [index, side] of ["Black", "White"].entries()) {
        await page.getByLabel("Whose heat map").getByRole("radio", { name: side }).check();
        /** @type {number[][]} */
        const rows = boards[arrays[index]];
        const expected = rows.flatMap((values, row) =>
          values.flatMap((value, col) => (value ? `${"abcdefghijklmno"[col]}${15 - row}=${value}` : [])),
        );
        const drawn = await page
          .locator(".goban .heat")
          .evaluateAll((tiles) => tiles.map((tile) => `${tile.dataset.square}=${tile.textContent}`));
        assert.notDeepEqual(expected, [], arrays[index]);
        assert.deepEqual(drawn, expected, arrays[index]);
      }
    }
  });

  visit("a position is set up, and survives a reload", async (page) => {
    await open(page, "mode=setup&size=9&moves=e5");
    const tools = page.getByLabel("Piece to place");
    const lag = await hold(page, "**/v1/position");
    for (const square of ["a1", "a2", "i9", "a2"]) await clickSquare(page, square);
    await tools.getByRole("radio", { name: "White" }).check();
    await clickSquare(page, "i9");
    await tools.getByRole("radio", { name: "Erase" }).check();
    await clickSquare(page, "e5");
    await page.getByLabel("Side to move").getByRole("radio", { name: "Black" }).click();
    await page.getByRole("button", { name: "Analyse it" }).click();
    await lag.release();
    await page.waitForURL(/mode=analyse/);
    await clickSquare(page, "b2");
    await page.waitForURL(/moves=b2/);
    await page.reload();
    await reaches(page, 1);
    assert.deepEqual(await squaresOf(page, ".stone[data-side=black]"), ["b2", "a1"]);
    assert.deepEqual(await squaresOf(page, ".stone[data-side=white]"), ["i9"]);
  });
}

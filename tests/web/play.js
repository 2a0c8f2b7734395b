// Playing the computer, on the board and on the page for developers to copy.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { root } from "../support/server.js";
import { clickSquare, reaches, sees, squaresOf } from "./browser.js";
import { ask, open, server, visit } from "./visit.js";

export function playTests() {
  visit("the computer replies at the level chosen, and undo and redo go by turns", async (page) => {
    await open(page, "seed=7");
    await page.getByLabel("Level").fill("2");
    await page.waitForURL(/level=2/);
    const searched = page.waitForRequest((request) => Boolean(request.postData()?.includes("level")));
    await clickSquare(page, "c12");
    const request = (await searched).postDataJSON();
    assert.deepEqual([request.moves, request.level, request.seed], [["c12"], 2, 7]);
    await reaches(page, 2);
    const { best_move, explanation } = await ask("analyze", request);
    assert.deepEqual(await squaresOf(page, ".stone[data-side=black]"), ["c12"]);
    assert.deepEqual(await squaresOf(page, ".stone[data-side=white]"), [best_move]);
    await sees(page, "#play-message", explanation);

    await page.getByLabel("Undo").click();
    await reaches(page, 0, 2);
    assert.deepEqual(await squaresOf(page, ".stone"), []);
    await page.getByLabel("Redo").click();
    await reaches(page, 2);
  });

  visit("the computer opens when the person takes white", async (page) => {
    await open(page);
    await page.locator("#play-side").getByRole("radio", { name: "White" }).check();
    await reaches(page, 1);
    await sees(page, "#status", "White to move");
  });

  visit("the computer waits to be asked while there are moves to redo", async (page) => {
    await open(page, "mode=play&moves=h8a1i8&at=1");
    await page.getByRole("button", { name: "Let it move" }).click();
    await reaches(page, 2);
    await sees(page, "#play-message", "Your move");
  });

  visit("a hint shows the winning move, and playing it ends the game", async (page) => {
    await open(page, "mode=play&moves=h8g8i8a1j8a3k8a5");
    await page.getByRole("button", { name: "Hint" }).click();
    await page.locator(".candidate.best[data-square=l8]").waitFor();
    await clickSquare(page, "l8");
    await sees(page, "#play-message", "You win");
    assert.equal(await page.locator(".goban .five").count(), 1);
    await page.getByLabel("Undo").click();
    await reaches(page, 8, 9);
    await page.getByRole("button", { name: "New game" }).click();
    await reaches(page, 0);
  });

  visit("a forbidden square is marked, and played only on purpose", async (page) => {
    await open(page, "mode=play&rule=renju&moves=f8a1g8a3h9a5h10a7");
    assert.deepEqual(await squaresOf(page, ".forbidden"), ["h8"]);
    await clickSquare(page, "h8");
    await sees(page, "#notice", "forbidden to black");
    await reaches(page, 8);
    await page.getByRole("button", { name: "Play it anyway" }).click();
    await sees(page, "#status", "White wins");
  });

  visit("docs/play.html, opened as a file, plays a game to its end", async (page, t) => {
    const folder = await mkdtemp(join(tmpdir(), "tengen-play-"));
    t.after(() => rm(folder, { recursive: true }));
    const source = await readFile(join(root, "docs/play.html"), "utf8");
    assert(source.includes('"http://localhost:8080"'));
    await writeFile(join(folder, "play.html"), source.replace("http://localhost:8080", server.url));
    await page.goto(pathToFileURL(join(folder, "play.html")).href);

    const status = page.locator("#status");
    await sees(page, "#status", "black to move");
    // Every other square along the top never makes a row, and leaves the computer to make its own.
    for (let turn = 1; !(await status.innerText()).endsWith("wins."); turn++) {
      await page.locator("#board button:enabled").nth(turn).click();
      await page
        .locator("#board:not([inert]) .X")
        .nth(turn - 1)
        .waitFor();
      assert.equal(await page.locator("#board .O").count(), turn);
    }
    assert.equal(await status.innerText(), "white wins.");
  });
}

// A tour of the board in Firefox, through the shipped nginx configuration. Firefox takes several times
// as long as Chromium, so this covers what a browser or a proxy can break: the games' modules, pointer
// and keys, streams, history, the clipboard, and files.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe } from "node:test";

import { needs } from "../deploy/programs.js";
import { until } from "../deploy/proxy.js";
import { clickSquare, launchFirefox, press, reaches, sees, squaresOf } from "./browser.js";
import { ask, listGames, open, shareServerAndBrowser, visit } from "./visit.js";

const { skip } = needs("nginx", ...(process.env.FIREFOX ? [] : ["firefox-esr"]));

/** White leaves an open three alone at move 6, and loses. */
const GAME = ["h8", "h9", "i8", "i9", "j8", "a1", "k8", "l8", "g8"];

/** A game for each way of drawing the board, besides gomoku's. */
const DRAWINGS = ["tafl", "go", "ordo", "senet", "kriegspiel"];

describe("the web board in Firefox, behind nginx", { skip }, () => {
  const downloads = mkdtempSync(join(tmpdir(), "tengen-downloads-"));
  shareServerAndBrowser({ launch: () => launchFirefox(downloads), proxied: true });
  after(() => rmSync(downloads, { recursive: true }));

  visit("a game is played, stepped through, reloaded, cleared and restored", async (page) => {
    const answered = page.waitForResponse("**/v1/games");
    await open(page);
    assert.equal((await answered).headers().server, "nginx");
    await clickSquare(page, "c12");
    await reaches(page, 2);
    await press(page, "ArrowLeft");
    await reaches(page, 0, 2);
    await press(page, "End");
    await reaches(page, 2);
    await page.waitForURL((url) => url.hash.includes("c12") && !url.hash.includes("at="));
    await page.reload();
    await reaches(page, 2);
    await page.getByRole("button", { name: "New game", exact: true }).click();
    await reaches(page, 0);
    await page.evaluate(() => history.back());
    await reaches(page, 2);
    assert.deepEqual(await squaresOf(page, ".stone[data-side=black]"), ["c12"]);
  });

  visit("a link is copied and pasted without the clipboard API", async (page) => {
    await open(page, "rule=renju&moves=h8i9j8&mode=setup");
    assert.equal(await page.evaluate(() => "clipboard" in navigator), false);
    await page.getByLabel("Share or save").first().click();
    await page.getByRole("button", { name: "Copy" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    await press(page, "Escape");
    await page.locator("#clear").click();
    await reaches(page, 0);
    await press(page, "Control+v");
    await reaches(page, 3);
    assert.deepEqual(await squaresOf(page, ".stone"), ["i9", "h8", "j8"]);
  });

  visit("a file is opened, reviewed and saved, and one that is too large is explained", async (page) => {
    await open(page);
    /** @param {string} text */
    const choose = (text) =>
      page
        .locator("#open-file")
        .setInputFiles({ name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
    await choose(GAME.join(" "));
    await sees(page, "#moves [data-verdict]", "a1");

    await page.getByLabel("Share or save").first().click();
    await page.getByRole("button", { name: "Save .sgf" }).click();
    const saved = join(downloads, "game.sgf");
    await until("the saved file", () => existsSync(saved) && readFileSync(saved).length > 0);
    const record = readFileSync(saved, "utf8");
    assert.deepEqual((await ask("position", { record })).moves, GAME);
    await press(page, "Escape");

    await choose("h8".padEnd(2 ** 20 + 1));
    const refusal = page.getByRole("alert").filter({ hasText: "game.txt", visible: true });
    assert.doesNotMatch(await refusal.innerText(), /_|proxy/);
  });

  visit(
    "the other games draw their boards and their rules, and play a move of the analysis",
    async (page) => {
      await open(page);
      const others = (await listGames()).map(({ name }) => name).slice(1);
      for (const name of process.env.TEST_LONG === "1" ? others : DRAWINGS) {
        await page.getByLabel("Choose a game").selectOption(name);
        await page.locator(`[data-game=${name}] body:not([aria-busy])`).waitFor();
        await page.getByRole("radio", { name: "Analyse" }).check();
        await page.locator(".rules .diagram").first().waitFor();
        await page.locator("#lines .move").first().click();
        await reaches(page, 1);
      }
    },
  );
});

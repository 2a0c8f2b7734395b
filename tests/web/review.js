// Game files in, reviews, and game files out.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { clickSquare, reaches, sees, squaresOf } from "./browser.js";
import { drop, paste } from "./handling.js";
import { ask, open, visit } from "./visit.js";

/** White leaves an open three alone at move 6, and loses. */
const GAME = ["h8", "h9", "i8", "i9", "j8", "a1", "k8", "l8", "g8"];

export function reviewTests() {
  visit("a pasted game is reviewed, and the chart leads to its blunder", async (page) => {
    /** @type {Api.Review} */
    const { moves, turning_point } = await ask("review", { moves: GAME });
    await open(page);
    await paste(page, GAME.join(" ").toUpperCase());
    await sees(page, "#turning-point", `Turned at move ${turning_point}`);
    const faults = moves.filter(({ verdict }) => !["opening", "best", "good"].includes(verdict));
    assert.equal(await page.locator("#moves [data-verdict]").count(), faults.length);

    const chart = page.locator("#chart");
    const width = (await chart.boundingBox())?.width ?? 0;
    await chart.click({ position: { x: (width * 6) / GAME.length, y: 20 } });
    await reaches(page, 6, GAME.length);
    assert.equal(await page.locator("#verdict em").getAttribute("data-verdict"), moves[5].verdict);
    assert.deepEqual(await squaresOf(page, ".badge"), ["a1"]);
    assert.deepEqual(await squaresOf(page, ".candidate"), [moves[5].best_move]);
    await page.locator("#verdict .line").first().hover();
    assert.deepEqual(await squaresOf(page, ".step"), moves[5].pv);
    assert.deepEqual(await squaresOf(page, ".stone[data-square=a1]"), []);
  });

  visit("a variation leaves the reviewed game within reach", async (page) => {
    await open(page, `mode=review&at=5&moves=${GAME.join("")}`);
    await clickSquare(page, "g8");
    await reaches(page, 6);
    await page.getByRole("button", { name: "Back to the reviewed game" }).click();
    await reaches(page, 5, GAME.length);
    await sees(page, "#verdict", "5. j8");
  });

  visit("dropped and chosen files are sent as their bytes", async (page) => {
    await open(page);
    const psq = "\ufeffPiskvorky 20x20, 11:11, 0\r\n1,1,0\r\n20,20,0\r\n-1\r\n";
    await drop(page, "game.psq", Buffer.from(psq, "utf16le"));
    await reaches(page, 2);
    assert.deepEqual(await squaresOf(page, ".stone"), ["a20", "t1"]);
    assert.equal(await page.getByLabel("Size", { exact: true }).inputValue(), "20");

    await page.getByLabel("Open a game").first().click();
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Choose a file", exact: true }).click();
    await (
      await chooser
    ).setFiles({ name: "GAME.POS", mimeType: "", buffer: Buffer.from([3, 112, 113, 224]) });
    await reaches(page, 3);
    assert.deepEqual(await squaresOf(page, ".stone"), ["h8", "i8", "o1"]);
  });

  visit("set-up stones stay when a file's moves are undone, and are saved with it", async (page) => {
    await open(page);
    await paste(page, "(;GM[4]SZ[15]AB[hh][ih]AW[aa];W[jh];B[gh])");
    await reaches(page, 2);
    await page.getByLabel("First move").click();
    await reaches(page, 0, 2);
    await sees(page, "#status", "White to move");
    assert.deepEqual(await squaresOf(page, ".stone"), ["a15", "h8", "i8"]);

    await page.getByLabel("Share or save").first().click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save .sgf" }).click();
    const saved = await ask("position", { record: await readFile(await (await download).path(), "utf8") });
    assert.deepEqual(saved.moves, ["j8", "g8"]);
    assert.equal(saved.board[7], "......XXXO.....");
  });

  visit("what a text does not tell can be given in the dialog", async (page) => {
    await open(page);
    await paste(page, "X X X . .\n" + ". . . . .\n".repeat(4));
    await page.getByRole("button", { name: "Adjust" }).click();
    await page.getByLabel("To move of the game to open").selectOption("white");
    await page.getByRole("button", { name: "Open", exact: true }).click();
    await sees(page, "#status", "White to move");
    assert.deepEqual(await squaresOf(page, ".stone"), ["a5", "b5", "c5"]);

    await drop(page, "large.txt", Buffer.from("s19 t20"));
    await page.getByRole("button", { name: "Adjust" }).click();
    await page.getByLabel("Size of the game to open").selectOption("20");
    await page.getByRole("button", { name: "Open", exact: true }).click();
    await reaches(page, 2);
    await sees(page, "#notice", "Assumed: rule freestyle");
  });

  visit("a faulty file is explained in plain text, and the game stays", async (page) => {
    await open(page, "mode=setup&moves=a1");
    await drop(page, "<img src=x>.txt", Buffer.from("h8 i9 h8"));
    await sees(page, "#notice", /<img src=x>\.txt cannot be opened: .*move 3/);
    assert.equal(await page.locator("#notice img").count(), 0);
    await page.keyboard.press("o");
    await page.getByLabel("Game text").fill("h8 h8");
    await page.getByRole("button", { name: "Open", exact: true }).click();
    await sees(page, "#open-error", "move 2");
    assert.deepEqual(await squaresOf(page, ".stone"), ["a1"]);
  });
}

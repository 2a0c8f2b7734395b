// A game against the computer: its result, its clock and its opening rule.
import assert from "node:assert/strict";

import { clickSquare, reaches, sees, sorted, squaresOf } from "./browser.js";
import { button, click, follow, linkedMoves, listed, mode, reload, settled } from "./handling.js";
import { interceptSearches, open, visit } from "./visit.js";

/** @import {Page} from "playwright-core" */

/** Has the computer play these moves. @param {Page} page @param {string} moves @returns {Promise<any[]>} Its requests. */
async function script(page, moves) {
  const left = moves.split(" ");
  /** @type {any[]} */
  const requests = [];
  await interceptSearches(page, (route, request) => {
    if (!request.level) return route.continue();
    requests.push(request);
    return route.fulfill({
      json: { best_move: left.shift(), explanation: "Scripted.", search: { time_ms: 7000 } },
    });
  });
  return requests;
}

/** @param {Page} page @param {string} name */
const takeSide = (page, name) => page.locator("#play-side").getByRole("radio", { name }).check();

function resultTests() {
  visit("a result stays as it was played, whatever the level and colour become", async (page) => {
    await script(page, "a5 a7");
    await open(page, "mode=play&level=2&moves=h8a1i8a3");
    await clickSquare(page, "j8");
    await reaches(page, 6);
    await page.getByLabel("Level").fill("9");
    await clickSquare(page, "k8");
    await reaches(page, 8);
    await clickSquare(page, "l8");
    await sees(page, "#play-message", "You win, against level 2.");
    await page.getByLabel("Level").fill("10");
    await takeSide(page, "White");
    await page.waitForURL(/side=white&level=10/);
    for (const after of [() => settled(page), () => reload(page)]) {
      await after();
      assert.equal(await page.locator("#play-message").innerText(), "You win, against level 2.");
    }

    await open(page, "mode=play&level=10&moves=h8a1i8a3j8a5k8a7g8");
    await sees(page, "#play-message", /^Black wins\.$/);
  });

  visit("the side and level outlast another mode and a reload", async (page) => {
    const requests = await script(page, "h8");
    await open(page, "mode=play&level=10");
    await takeSide(page, "White");
    await reaches(page, 1);
    await mode(page, "Analyse");
    await reload(page);
    await mode(page, "Play");
    await sees(page, "#play-message", "Your move");
    assert.equal(await page.getByLabel("Level").inputValue(), "10");
    assert.equal(requests.length, 1);
  });

  visit("the same move after an undo gets a reply, and another keeps the old line", async (page) => {
    await script(page, "i9 i9 a1");
    await open(page, "mode=play");
    for (const [square, tree] of [
      ["h8", "h8 i9"],
      ["h8", "h8 i9"],
      ["c3", "c3 (h8 i9) a1"],
    ]) {
      await clickSquare(page, square);
      await reaches(page, 2);
      assert.equal(linkedMoves(page), tree);
      await page.getByLabel("Undo").click();
      await reaches(page, 0, 2);
    }
  });

  visit("an undo of any ending goes to the person's turn", async (page) => {
    const draw = "size=5&board=XXOOXOOXXOXXOOXOOXXOXXO..&to_move=black&moves=d1+e1";
    for (const [start, cursor, length] of /** @type {const} */ ([
      ["rule=renju&moves=f8a1g8a3h9a5h10a7h8", 8, 9],
      [draw, 0, 2],
      [`${draw}&side=white`, 1, 2],
      ["game=go&size=5&moves=C3+pass+pass", 2, 3],
      ["game=go&size=5&moves=C3+pass+pass&side=white", 1, 3],
      ["game=go&size=5&moves=pass+pass", 0, 2],
    ])) {
      await follow(page, `${start}&mode=play`);
      await page.getByLabel("Undo").click();
      await reaches(page, cursor, length);
      await sees(page, "#play-message", "Your move");
    }
  });
}

function clockTests() {
  visit("the clocks run, survive a reload, and decide a game", async (page) => {
    await page.clock.install();
    const requests = await script(page, "i9");
    await open(page, "mode=play&level=4");
    await page.getByLabel("Clock").selectOption({ label: "3 min + 2 s a move" });
    await sees(page, "#clock-person", "3:00");
    await page.clock.fastForward(600_000);
    await clickSquare(page, "h8");
    await reaches(page, 2);
    assert.deepEqual([requests[0].time_left_ms, requests[0].increment_ms], [180_000, 2000]);
    await sees(page, "#clock-computer", "2:55");
    await page.clock.fastForward(62_000);
    await sees(page, "#clock-person", /^1:\d\d$/);
    await reload(page);
    await sees(page, "#clock-person", /^1:\d\d$/);
    await page.clock.fastForward(125_000);
    await sees(page, "#play-message", "The computer wins on time");
    await page.getByLabel("Clock").selectOption({ label: "None" });
    await settled(page);
    await reload(page);
    await sees(page, "#status", "White wins on time");
    await clickSquare(page, "a1");
    await sees(page, "#notice", "ended on time");
    await button(page, "New game").click();
    await sees(page, "#play-message", "Your move");
  });
}

function openingTests() {
  visit("an opening rule's zones, swaps and offers are played on the board", async (page) => {
    await script(page, "swap keep offer:g7 offer:j10");
    await open(page, "mode=play");
    await page.getByLabel("Opening rule").selectOption("soosyrv8");
    await page.waitForURL(/rule=renju&opening_rule=soosyrv8/);
    assert.equal(await sorted(page, ".zone"), "h8");
    await click(page, "h8 a1");
    await sees(page, "#notice", "You must place stone 2, a white one, within the central 3x3");
    assert.equal(await sorted(page, ".zone"), "g7 g8 g9 h7 h9 i7 i8 i9");
    await click(page, "h9 i9");
    await reaches(page, 4);
    await sees(page, "#about-game", "Kagetsu");
    await click(page, "g9");
    await page.getByLabel("Fifth moves to offer").selectOption({ label: "2 offers" });
    await button(page, "Declare").click();
    await sees(page, "#prompt", "You must pick");
    assert.equal(await sorted(page, ".offer"), "g7 j10");
    await reload(page);
    await script(page, "a1");
    await click(page, "j10");
    await sees(page, "#prompt", "You have white");
    await sees(page, "#play-message", "Your move");
    assert.deepEqual(await listed(page), [
      "h8",
      "h9",
      "i9",
      "swap",
      "g9",
      "2 offers",
      "keep",
      "offer g7",
      "offer j10",
      "j10",
    ]);
    assert.equal(await sorted(page, ".stone[data-side=black]"), "h8 i9 j10");
  });

  visit("the person swaps and offers, and the engine's own opening is legal", async (page) => {
    await open(page, "opening_rule=rif&mode=play&side=white&level=1");
    await button(page, "Take black").click();
    await sees(page, "#prompt", "You must offer fifth move 1 of 2.");
    await click(page, "a1 a1");
    await sees(page, "#notice", "repeats the offer a1");
    await click(page, "b1");
    await sees(page, "#prompt", "You have black");
    await sees(page, "#play-message", "Your move");
    assert.equal((await squaresOf(page, ".stone")).length, 6);
    await mode(page, "Review");
    await page.getByLabel("First move").click();
    await page.locator("#moves button", { hasText: "swap" }).click();
    await sees(page, "#verdict", "swap is part of the opening");
  });

  visit("under caro, a five that is shut in at both ends does not win", async (page) => {
    await open(page, "mode=analyse");
    await page.getByLabel("Rule", { exact: true }).selectOption("caro");
    await click(page, "h8 g8 i8 m8 j8 a1 k8 a3 l8");
    await reaches(page, 9);
    await sees(page, "#status", "White to move");
  });
}

export function matchTests() {
  resultTests();
  clockTests();
  openingTests();
}

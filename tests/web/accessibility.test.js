// axe-core on every game in every mode, on the rules, and on the dialogs. One page serves all of a
// game's modes, and the theme and the screen take turns, since a run of axe is the costly part.
import assert from "node:assert/strict";
import { describe } from "node:test";

import axe from "axe-core";

import { PHONE, press } from "./browser.js";
import { button, follow, paste } from "./handling.js";
import { ask, listGames, open, shareServerAndBrowser, visit } from "./visit.js";

/** @import {Page} from "playwright-core" */

/** What shows that each mode has drawn its results. */
const MODES = {
  Analyse: "#explanation:not(:empty)",
  Review: "#tally td",
  "Set up": "#setup",
  Play: "#play-message",
};

const GAME = "h8h9i8i9j8a1k8l8g8";

/** Links, with what each brings up that no mode has by itself. */
const SCENES = {
  [`moves=${GAME}&at=6&mode=review`]: "#retry",
  [`moves=${GAME}&at=5&retry=5&mode=practice`]: "#task:not(:empty)",
  "clock=300+3&mode=play": "#clocks",
  "opening_rule=swap2&moves=h8+h9+h7&mode=analyse": "#decisions button",
  "moves=h8+i9+(j9)&mode=setup": "#moves button",
  "moves=h8h8": "#notice",
};

/** Each serious or critical fault, with an element that has it. @param {Page} page @param {string} where */
async function faultsOf(page, where) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  /** @type {axe.Result[]} */
  const violations = await page.evaluate(
    `axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations)`,
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${where}: ${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`);
}

/** Light and dark on a desktop, then both on a phone. @param {Page} page @param {number} turn */
async function varyDevice(page, turn) {
  await page.emulateMedia({ colorScheme: turn & 1 ? "dark" : "light" });
  await page.setViewportSize(turn & 2 ? PHONE.viewport : { width: 1280, height: 800 });
}

describe("axe-core finds nothing serious", () => {
  shareServerAndBrowser();

  visit("in any game or mode", async (page) => {
    const faults = [];
    for (const [index, { name: game }] of (await listGames()).entries()) {
      const { lines } = await ask("analyze", { game, nodes: 100, ...(game === "senet" && { throw: 2 }) });
      await page.goto("about:blank");
      await open(page, `game=${game}&moves=${lines[0].move}&mode=analyse`);
      await page.getByLabel("Thinking time").selectOption({ index: 0 });
      await page.locator(".rules details").first().waitFor();
      for (const [step, [mode, drawn]] of Object.entries(MODES).entries()) {
        await varyDevice(page, index + step);
        await page.getByRole("radio", { name: mode }).check();
        await page.locator(drawn).first().waitFor();
        await page.locator(".rules details").evaluateAll((sections, unfolded) => {
          for (const section of sections) section.toggleAttribute("open", unfolded);
        }, mode === "Set up");
        faults.push(...(await faultsOf(page, `${game}, ${mode}`)));
      }
    }
    assert.deepEqual(faults, []);
  });

  visit("in the study tools, a notice or a dialog", async (page) => {
    /** @type {string[]} */
    const faults = [];
    let turn = 0;
    /** @param {string} shown A selector of what is to be checked. */
    async function check(shown) {
      await page.locator(shown).first().waitFor();
      for (const theme of ["light", "dark"]) {
        await varyDevice(page, turn++);
        faults.push(...(await faultsOf(page, `${shown}, ${theme}`)));
      }
    }

    await open(page, "mode=setup");
    for (const [link, shown] of Object.entries(SCENES)) {
      await follow(page, link);
      await check(shown);
    }
    await follow(page, `moves=${GAME}&at=6&mode=analyse`);
    await button(page, "Prove a win").click();
    await check("#proof-steps");
    const openers = [
      () => button(page, "Share or save").click(),
      () => button(page, "Help").click(),
      () => page.getByLabel("Size", { exact: true }).selectOption("19"),
      () => paste(page, "(;GM[4]SZ[15];B[hh];W[ii])(;GM[4]SZ[15];B[gg];W[hh])").then(() => press(page, "o")),
    ];
    for (const openDialog of openers) {
      await openDialog();
      await check("dialog[open]");
      await press(page, "Escape");
    }
    assert.deepEqual(faults, []);

    // axe does see a fault in this page, under its Content-Security-Policy and its colour functions.
    await page.locator("#status").evaluate(({ style }) => (style.color = "var(--rule)"));
    assert.match((await faultsOf(page, "faint text")).join(), /color-contrast at #status/);
  });
});

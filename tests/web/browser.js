// The browsers, and the board as a visitor handles it.
import assert from "node:assert/strict";

import { chromium, firefox } from "playwright-core";

import { findProgram } from "../deploy/programs.js";

/** @import {Page} from "playwright-core" */

export const PHONE = { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true };

/** A name that only these browsers know, as the loopback address. Like any site without TLS, it gets no clipboard API. */
export const HOST = "tengen.test";

/** @param {string} variable Names the program, if it is set. @param {string[]} names */
function findBrowser(variable, names) {
  const path = process.env[variable] ?? names.map(findProgram).find(Boolean);
  if (!path) throw new Error(`${names[0]} is not on the PATH; install it, or set ${variable}`);
  return path;
}

// The headless shell first: the whole browser builds a window for each test.
export function launchBrowser() {
  return chromium.launch({
    executablePath: findBrowser("CHROMIUM", ["chromium-headless-shell", "chromium"]),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1`,
    ],
  });
}

/**
 * This channel drives Firefox as it is shipped, over WebDriver BiDi, and not Playwright's patched build.
 * @param {string} downloads The folder for saved files, of which the channel raises no event.
 */
export function launchFirefox(downloads) {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: findBrowser("FIREFOX", ["firefox-esr"]),
    firefoxUserPrefs: {
      "network.proxy.type": 0,
      "network.dns.localDomains": HOST,
      "browser.download.folderList": 2, // the folder that follows
      "browser.download.dir": downloads,
    },
  });
}

/**
 * Where a square is on the screen, read off the board's own labels. Senet's squares each have one.
 * @param {Page} page @param {string} square
 */
export async function locate(page, square) {
  /** @param {string} text */
  const label = async (text) => {
    const box = await page.locator(".goban .label").getByText(text, { exact: true }).boundingBox();
    if (!box) throw new Error(`the board has no label ${text}`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  if (!/^[a-z]\d/i.test(square)) return label(square);
  const [column, row] = await Promise.all([label(square[0]), label(square.slice(1))]);
  return { x: column.x, y: row.y };
}

/** @param {Page} page @param {string} square */
export async function clickSquare(page, square) {
  const { x, y } = await locate(page, square);
  await page.mouse.click(x, y);
}

/** @param {Page} page @param {string} square */
export async function tapSquare(page, square) {
  const { x, y } = await locate(page, square);
  await page.touchscreen.tap(x, y);
}

/** @param {Page} page @param {string} keys */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Asserts that nothing is wider than the phone. @param {Page} page @param {string} [message] */
export async function fitsPhone(page, message) {
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
    message,
  );
}

/** The squares of whatever `selector` finds on the board, in drawing order. @param {Page} page @param {string} selector */
export function squaresOf(page, selector) {
  return page
    .locator(`.goban ${selector}`)
    .evaluateAll((shapes) => shapes.map((shape) => shape.getAttribute("data-square")));
}

/** The same, sorted, as one string. @param {Page} page @param {string} selector */
export async function sorted(page, selector) {
  return (await squaresOf(page, selector)).sort().join(" ");
}

/** Waits until an element shows this text. @param {Page} page @param {string} selector @param {string | RegExp} text */
export function sees(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Waits until the board shows `cursor` of the game's moves. @param {Page} page @param {number} cursor */
export function reaches(page, cursor, length = cursor) {
  return sees(page, "#progress", new RegExp(`^${cursor} / ${length}$`));
}

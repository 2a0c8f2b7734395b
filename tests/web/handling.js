// More of what a visitor does, and a slow network.
import { clickSquare } from "./browser.js";

/** @import {Page} from "playwright-core" */

/** @param {Page} page @param {string} name */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @param {Page} page @param {string} squares */
export async function click(page, squares) {
  for (const square of squares.split(" ")) await clickSquare(page, square);
}

/** Waits until no change is on its way. @param {Page} page */
export const settled = (page) =>
  page.locator("body:not([aria-busy]) main:not([data-changing])").waitFor({ state: "attached" });

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Goes to another link, which loads the page anew only if it is of another game. @param {Page} page @param {string} link */
export async function follow(page, link) {
  const gameIn = (/** @type {string} */ fields) => new URLSearchParams(fields).get("game");
  const { hash } = new URL(page.url());
  if (hash && hash !== `#${link}` && gameIn(hash.slice(1)) === gameIn(link)) {
    await page.evaluate((fields) => {
      location.hash = fields;
      return new Promise((resolve) => addEventListener("hashchange", () => resolve(null), { once: true }));
    }, link);
  } else {
    await page.goto("about:blank");
    await page.goto(`/#${link}`);
  }
  await settled(page);
}

/** @param {Page} page @param {string} name */
export async function mode(page, name) {
  await page.locator("#modes").getByRole("radio", { name }).click();
  await settled(page);
}

/** The moves in the page's list, with those of variations. @param {Page} page */
export const listed = (page) =>
  page
    .locator("#moves button")
    .evaluateAll((buttons) => buttons.map(({ lastChild }) => lastChild?.textContent ?? ""));

/** The tree in the page's address. @param {Page} page */
export const linkedMoves = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("moves");

/** Holds requests back until they are released. @param {Page} page @param {string} pattern */
export async function hold(page, pattern) {
  let open = () => {};
  const gate = new Promise((resolve) => (open = () => resolve(null)));
  await page.route(pattern, (route) => gate.then(() => route.continue()).catch(() => {}));
  return { release: async () => open() };
}

/** @param {Page} page @param {string} text */
export function paste(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** @param {Page} page @param {string} name @param {Buffer} bytes */
export function drop(page, name, bytes) {
  return page.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, bytes: [...bytes] },
  );
}

/** Numbers below a bound, by a seed. @param {number} seed @returns {(bound: number) => number} */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return (bound) => {
    state = Math.imul(state, 1664525) + 1013904223;
    return Math.floor(((state >>> 0) / 2 ** 32) * bound);
  };
}

/** A field's or a limit's name, or a field with its value. */
export const API_WORD = /\b[a-z]+_[a-zA-Z]+|\b\w+=\w|offer:|\b(undefined|null|NaN)\b|\[object/;

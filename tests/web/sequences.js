// Seeded random sequences of actions, reloads and Back, over a network that lags and reorders. After
// each burst, the page must show what its address says, and the same as that address opened afresh.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { locate } from "./browser.js";
import { API_WORD, paste, randomFrom, reload, settled } from "./handling.js";
import { ask, open, visit } from "./visit.js";

/** @import {Page} from "playwright-core" */
/** @typedef {(bound: number) => number} Random */

const SEEDS = process.env.TEST_LONG ? 8 : 1;
const BURSTS = 8;
const LONGEST_BURST = 7;
const LONGEST_LAG_MS = 200;

/** Small boards, on which random clicks make moves, endings and set-ups that are refused. */
const STARTS = [
  {
    link: "rule=renju&size=7&moves=d4+a1+d5+a3+c4+g7",
    squares: "b4 c5 d3 d6 e4 e5 f4 d2",
    file: "h8 i9 j10",
  },
  {
    link: "game=go&size=3&moves=B2+A1",
    squares: "A1 A2 B1 B3 C1 C2 C3",
    file: "(;GM[1]SZ[3]KM[1];B[bb](;W[aa])(;W[ab]))",
  },
  { link: "game=seega&moves=a1+b2", squares: "a1 a2 a3 b1 b3 c1 c2 c3 d4", file: "a5 b5 c5" },
  { link: "game=senet&x=20+24&o=21+25&to_move=x", squares: "20 21 22 23 24 25 26", file: "3:2-5 2:13-15" },
];

const BUTTONS = `#first #undo #undo #redo #last #pass #throw #clear #play-new #play-reply #hint
  #play-best #solve #proof-steps #return #other-move #promote #delete #next-fault #retry
  #task-again #task-answer #verdict>.line #lines>li>.line #lines>li>.icon #moves>li>button
  #moves>li>ol>li>button #play-side>*>input #setup>div>*>input`;

/** @template T @param {Random} random @param {ArrayLike<T>} choices */
const any = (random, choices) => choices[random(choices.length)];

/** Presses one of these controls that is on offer, without waiting for any. @param {Page} page @param {string} selectors @param {Random} random */
function pressAny(page, selectors, random) {
  return page.evaluate(
    ([all, luck]) => {
      const offered = all
        .split(/\s+/)
        .map((selector) =>
          [...document.querySelectorAll(`${selector}:enabled`)].filter((each) => each.checkVisibility()),
        )
        .filter(({ length }) => length > 0);
      const kind = offered[luck % offered.length] ?? [];
      const control = /** @type {HTMLElement | undefined} */ (kind[Math.floor(luck / 97) % kind.length]);
      control?.click();
      return `press ${control?.id || control?.getAttribute("value") || control?.textContent}`;
    },
    /** @type {const} */ ([selectors, random(10_000)]),
  );
}

/** @param {Page} page @param {string} selector @param {string} value */
function enter(page, selector, value) {
  return page.locator(selector).evaluate((control, entered) => {
    if (!control.checkVisibility()) return "nothing";
    Object.assign(control, { value: entered });
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
    return `enter ${entered} in ${control.id}`;
  }, value);
}

/** Does one thing, and says what. @param {Page} page @param {typeof STARTS[number]} start @param {Random} random */
async function act(page, { squares, file }, random) {
  const luck = random(20);
  if (luck < 7) {
    const square = any(random, squares.split(" "));
    const { x, y } = await locate(page, square);
    await page.mouse.click(x, y);
    return `click ${square}`;
  }
  if (luck < 13) return pressAny(page, BUTTONS, random);
  if (luck < 16) return pressAny(page, "#modes>*>input", random);
  if (luck < 17) return enter(page, "#level", String(1 + random(3)));
  if (luck < 19) return enter(page, "#comment", any(random, ["why?", "a (b) {c}", ""]));
  await paste(page, file);
  return "paste";
}

/**
 * Goes to an address, or else Back.
 * @param {Page} page @param {string | null} address @returns {Promise<string | null>} Null if that led nowhere.
 */
function navigate(page, address) {
  return page.evaluate((target) => {
    if (target ? target === location.href : !Reflect.get(window, "navigation").canGoBack) return null;
    if (target) location.href = target;
    else history.back();
    return new Promise((resolve) => {
      addEventListener("hashchange", ({ newURL }) => resolve(newURL));
      setTimeout(resolve, 3000, null); // two entries may have one address
    });
  }, address);
}

/** Waits until nothing more will happen unasked. @param {Page} page */
async function rest(page) {
  for (let calm = 0; calm < 2; await sleep(40)) {
    await settled(page);
    const isBusy = await page.evaluate(() => {
      const computer =
        document.querySelector("#hint:disabled")?.checkVisibility() &&
        !document.querySelector("#throw")?.checkVisibility();
      return computer || document.querySelector("#open-dialog[aria-busy], main[data-changing]") !== null;
    });
    calm = isBusy ? 0 : calm + 1;
  }
}

/** All that the state decides. @param {Page} page */
function snapshot(page) {
  return page.evaluate(() => {
    const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
    const shown = (/** @type {string} */ selector) => all(selector).filter((each) => each.checkVisibility());
    const valueOf = (/** @type {Element} */ each) => /** @type {HTMLInputElement} */ (each).value;
    return {
      pieces: all(".goban .stone").map(
        (each) => `${each.getAttribute("data-square")} ${each.getAttribute("data-side")}`,
      ),
      texts: all("#status, #progress, #about-game, #setup-error, #moves [aria-current] small").map(
        (each) => each.textContent,
      ),
      moves: all("#moves button").map((each) => each.textContent?.replace(/[?!×]+$/, "") + each.className),
      values: all("#modes :checked, #play-side :checked, #level, #rule, #size, #comment").map(valueOf),
      controls: shown("[data-mode], #pass, #throw, #play-reply, #proof, #promote, .steps :enabled").map(
        (each) => each.id || each.ariaLabel,
      ),
      result: shown("#play-message").map(
        (each) => /You win.*|computer wins/.exec(each.textContent ?? "")?.[0],
      ),
      marks: shown("#setup").length && all(".goban :is(.step, .candidate, .badge)").length,
    };
  });
}

/** The server's own reading of the address has as many pieces as the page draws. @param {Page} page @param {number} pieces */
async function checkAgainstServer(page, pieces) {
  const link = new URL(page.url()).hash;
  const fields = new URLSearchParams(link.slice(1));
  if (fields.has("branch") || fields.has("at")) return;
  const drawn = fields.has("moves")
    ? (await ask("position", { record: link })).board.join("")
    : fields.get("board");
  if (drawn) assert.equal(pieces, drawn.replaceAll(".", "").length);
}

/** @param {Page} page @param {typeof STARTS[number]} start @param {number} seed */
async function runSequence(page, start, seed) {
  const [random, lag] = [randomFrom(seed), randomFrom(-seed - 1)];
  let isLagging = false;
  await page.route("**/v1/*", async (route) => {
    if (isLagging) await sleep(lag(LONGEST_LAG_MS));
    await route.continue().catch(() => {});
  });
  await page.addInitScript(
    () => location.protocol === "about:" || localStorage.setItem("tengen.thinking", "500"),
  );
  await open(page, `${start.link}&mode=analyse`);
  const home = page.url();
  /** @type {string[]} */
  const log = [];
  for (let burst = 0; burst < BURSTS; burst++) {
    isLagging = true;
    for (let count = 1 + random(LONGEST_BURST); count > 0; count--) {
      log.push(await act(page, start, random));
      await sleep(random(LONGEST_LAG_MS));
    }
    const ending = any(random, ["reload", "back", "link", "rest"]);
    log.push(ending);
    if (ending === "reload") await page.reload();
    const asked =
      ["back", "link"].includes(ending) && (await navigate(page, ending === "link" ? home : null));
    isLagging = false;
    await rest(page);
    const [shown, address] = [await snapshot(page), page.url()];
    const story = `${address} after ${log.join(", ")}`;
    assert.equal(
      await page
        .locator("#notice.failure:visible", { hasNotText: /not yet a position|cannot be opened: (?!.*link)/ })
        .count(),
      0,
      story,
    );
    assert.doesNotMatch(await page.locator("main").innerText(), API_WORD, story);
    // The computer may have moved since.
    if (asked && !asked.includes("mode=play")) assert.equal(address, asked, story);
    assert.equal(shown.marks, 0, story);
    await checkAgainstServer(page, shown.pieces.length);
    await reload(page);
    assert.deepEqual({ ...(await snapshot(page)), story }, { ...shown, story });
  }
}

export function sequenceTests() {
  STARTS.forEach((start, index) => {
    for (let seed = index * 100; seed < index * 100 + SEEDS; seed++)
      visit(`random actions under lag leave one state: ${start.link}, seed ${seed}`, (page) =>
        runSequence(page, start, seed),
      );
  });
}

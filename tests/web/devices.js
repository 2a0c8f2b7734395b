// A keyboard, a phone, and light and dark.
import assert from "node:assert/strict";

import { fitsPhone, PHONE, press, reaches, sees, squaresOf, tapSquare } from "./browser.js";
import { button, click, follow } from "./handling.js";
import { open, visit } from "./visit.js";

/** @import {Page} from "playwright-core" */

/** @param {Page} page */
async function isDark(page) {
  const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  return Number(/\d+/.exec(colour)) < 128;
}

export function deviceTests() {
  visit("the keyboard alone plays, steps and explains", async (page) => {
    await open(page);
    await press(page, "2");
    await page.locator("#analysis").waitFor();
    await press(page, "b Enter ArrowRight ArrowUp Space ArrowUp Enter");
    await reaches(page, 3);
    assert.deepEqual(await squaresOf(page, ".stone"), ["i10", "i9", "h8"]);
    await press(page, "Escape ArrowLeft Control+z");
    await reaches(page, 1, 3);
    await press(page, "End n");
    await reaches(page, 3);
    assert.deepEqual(await page.locator(".goban .stone").allTextContents(), ["3", "2", "1"]);
    await page.locator("[data-counter=threex]").focus();
    await press(page, "Tab");
    await sees(page, "#meaning", "three white stones");
  });

  visit("the arrow keys step through the game after a click on a mode", async (page) => {
    await open(page, "moves=h8i9");
    await page.getByRole("radio", { name: "Set up" }).click();
    await press(page, "ArrowLeft");
    await reaches(page, 1, 2);
    assert(await page.locator("#setup").isVisible());
  });

  visit(
    "a small phone fits every mode, and taps work",
    async (page) => {
      await open(page, "moves=h8h9i8i9");
      await tapSquare(page, "j8");
      await reaches(page, 5);
      await page.locator("[data-counter=threex]").tap();
      await sees(page, "#meaning", "three black stones");
      assert.deepEqual((await squaresOf(page, ".lit")).sort(), ["h8", "i8", "j8"]);
      for (const mode of ["review", "setup", "analyse", "play"]) {
        await page.locator(`#modes [value=${mode}]`).tap();
        await page.locator(`[data-mode=${mode}]`).waitFor();
        await fitsPhone(page, mode);
      }
      await follow(page, "opening_rule=taraguchi10&moves=h8+keep+h9+keep+h7+keep+h6&mode=analyse");
      await fitsPhone(page, "three decisions");
      await follow(page, "moves=h8&mode=setup");
      await page.setViewportSize({ width: 667, height: 375 });
      const board = await page.locator(".goban").boundingBox();
      assert(
        board && board.height > 320 && board.y + board.height <= 375,
        "on its side, the board fills the height",
      );
    },
    PHONE,
  );

  visit(
    "a small phone keeps the board in view during a proof",
    async (page) => {
      await open(page, "moves=e8d8f8a1g8a3h9a5h10a7h11h12");
      await button(page, "Prove a win").tap();
      await button(page, "Step through it").tap();
      await sees(page, "#solution", "no defence");
      const board = await page.locator(".goban").boundingBox();
      assert((await page.evaluate(() => scrollY)) > 0 && board && board.y >= 0 && board.height > 280);
    },
    PHONE,
  );

  visit("a notice is one Tab from the board, and Esc closes it", async (page) => {
    await open(page, "rule=renju&moves=f8a1g8a3h9a5h10a7&mode=play");
    await press(page, "b Enter Tab");
    assert.equal(await page.locator(":focus").innerText(), "Play it anyway");
    await press(page, "Escape");
    assert(await page.locator("#notice").isHidden());
    assert.equal(await page.locator(".goban:focus").count(), 1);
  });

  visit("a double click or a held key acts once, except on the steps", async (page) => {
    for (const [game, name] of [
      ["go&size=9&moves=E5", "Pass"],
      ["kriegspiel&moves=end", "End turn"],
    ]) {
      await page.goto("about:blank");
      await open(page, `game=${game}&mode=analyse`);
      const { x = 0, y = 0 } = (await button(page, name).boundingBox()) ?? {};
      await page.mouse.click(x + 9, y + 9);
      await reaches(page, 2);
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
      await page.getByLabel("Undo").dblclick();
      await reaches(page, 0, 2);
    }
    await page.keyboard.down("x");
    await reaches(page, 1, 2);
    await page.keyboard.down("x");
    await click(page, "a1");
    await sees(page, "#prompt", "a1:");
    await reaches(page, 1, 2);
  });

  visit(
    "the theme follows the system until one is chosen",
    async (page) => {
      await open(page);
      assert(await isDark(page));
      await page.getByLabel("Switch light and dark").click();
      await page.reload();
      await reaches(page, 0);
      assert(!(await isDark(page)));
    },
    { colorScheme: "dark" },
  );
}

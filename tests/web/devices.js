// A keyboard, a phone, and light and dark.
import assert from "node:assert/strict";

import { fitsPhone, PHONE, press, reaches, sees, squaresOf, tapSquare } from "./browser.js";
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
    await sees(page, "#meaning", "threeo");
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
      await sees(page, "#meaning", "threex");
      assert.deepEqual((await squaresOf(page, ".lit")).sort(), ["h8", "i8", "j8"]);
      for (const mode of ["review", "setup", "analyse", "play"]) {
        await page.locator(`#modes [value=${mode}]`).tap();
        await page.locator(`[data-mode=${mode}]`).waitFor();
        await fitsPhone(page, mode);
      }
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

// The rules as the browser draws them. rules.test.js checks what they say.
import assert from "node:assert/strict";

import { sees } from "./browser.js";
import { listGames, open, visit } from "./visit.js";

/** A second set of rules, in a narrower block than the page's. @param {import("playwright-core").Page} page */
function mountApart(page) {
  return page.evaluateHandle(async (path) => {
    const host = Object.assign(document.createElement("div"), { id: "apart" });
    host.style.width = "240px";
    document.body.append(host);
    /** @type {typeof import("../../server/web/rules/rules.js")} */
    const { mountRules } = await import(path);
    return mountRules(host);
  }, "/rules/rules.js");
}

export function rulesTests() {
  visit("the rules follow the rule that is chosen, and an open section stays open", async (page) => {
    await open(page, "mode=setup");
    await sees(page, ".rules .goal", "five or more");
    await page.getByText("VCF: a win by fours").click();
    await page.getByLabel("Rule", { exact: true }).selectOption("standard");
    await sees(page, ".rules .goal", "exactly five");
    assert(await page.getByText("victory by continuous fours").isVisible());
    assert(await page.getByText("victory by continuous threats").isHidden());
  });

  visit("every page of rules is drawn within its column, and the latest request wins", async (page) => {
    await open(page, "mode=setup");
    const rules = await mountApart(page);
    const host = page.locator("#apart");

    await rules.evaluate(async ({ show, reveal }) => {
      const slow = show({ game: "kriegspiel", rule: "standard" }); // its module has yet to be fetched
      await Promise.all([slow, show({ game: "gomoku", rule: "renju" }), reveal("forbidden")]);
    });
    assert.equal(await host.locator("[open] > summary:focus").innerText(), "Black's forbidden moves");

    for (const { name: game, rules: itsRules } of await listGames()) {
      for (const { name: rule } of itsRules) {
        await rules.evaluate(({ show }, variant) => show(variant), { game, rule });
        const drawn = await host.evaluate((element) => {
          for (const section of element.querySelectorAll("details")) section.open = true;
          const bare = element.querySelectorAll(".diagram:not(:has([data-side]))").length;
          return {
            width: element.scrollWidth,
            bare,
            hasDiagrams: element.querySelector(".diagram") !== null,
          };
        });
        assert.deepEqual(drawn, { width: 240, bare: 0, hasDiagrams: true }, `${game}, ${rule}`);
      }
    }
  });
}

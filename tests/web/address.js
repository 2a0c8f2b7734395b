// The position in the URL.
import assert from "node:assert/strict";

import { clickSquare, reaches, sees, squaresOf } from "./browser.js";
import { open, visit } from "./visit.js";

export function addressTests() {
  visit("the address holds the game and the place in it", async (page) => {
    await open(page, "rule=renju&size=19&moves=J10,K11");
    await clickSquare(page, "s19");
    await reaches(page, 3);
    await page.getByLabel("Undo").click();
    await page.waitForURL("/#rule=renju&size=19&moves=j10+k11+s19&at=2&mode=analyse");
    await page.reload();
    await reaches(page, 2, 3);
    assert.deepEqual(await squaresOf(page, ".stone"), ["k11", "j10"]);
    assert.equal(await page.getByLabel("Rule", { exact: true }).inputValue(), "renju");
  });

  visit("a link opens though it is too long for a request's URL", async (page) => {
    await open(page, `moves=h8${"+".repeat(70_000)}i9`);
    await reaches(page, 2);
  });

  visit("Back restores a game that was cleared or branched from", async (page) => {
    await open(page, "moves=h8i9j10&at=1");
    await clickSquare(page, "a1");
    await reaches(page, 2);
    await page.getByRole("button", { name: "Clear the board" }).click();
    await reaches(page, 0);
    await page.goBack();
    await reaches(page, 2);
    await page.goBack();
    await reaches(page, 1, 3);
  });

  visit("a faulty link is explained in plain text, on a board that works", async (page) => {
    await open(page, "moves=h8h8");
    await sees(page, "#notice", /This link cannot be opened: .*move 2/);
    for (const [fields, words] of [
      ["mode=<b>x</b>", 'not "<b>x</b>"'],
      ["moves=h8&at=2", "from 0 to 1"],
      ["level=0", "from 1 to 10"],
      ["mvoes=h8", "mvoes"],
    ]) {
      await open(page, fields);
      await sees(page, "#notice", words);
      assert.equal(await page.locator("#notice b").count(), 0);
    }
    await clickSquare(page, "h8");
    await reaches(page, 2);
  });
}

// The position in the URL.
import assert from "node:assert/strict";

import { clickSquare, reaches, sees, sorted, squaresOf } from "./browser.js";
import { button, click, follow, hold, listed, mode, reload, settled } from "./handling.js";
import { open, visit } from "./visit.js";

/** Links as version 1 wrote them, and what each must show. They are out in the world: add none, and change none. */
const FIRST_LINKS = [
  { link: "mode=play&side=black&level=3&seed=51234", moves: "", at: 0, pieces: 0, status: "Black to move" },
  {
    link: "rule=renju&size=19&moves=j10+k11+s19&at=2&mode=analyse",
    moves: "j10 k11 s19",
    at: 2,
    pieces: 2,
    status: "Black to move",
  },
  {
    link: "rule=standard&moves=h8+i9+j10&mode=play&side=white&level=10&seed=7",
    moves: "h8 i9 j10",
    at: 3,
    pieces: 3,
    status: "White to move",
  },
  {
    link: "size=5&board=XXX.................O....&to_move=white&moves=d5&mode=setup",
    moves: "d5",
    at: 1,
    pieces: 5,
    status: "Black to move",
  },
  {
    link: "size=5&board=XXXXX....................&to_move=black&mode=setup",
    moves: "",
    at: 0,
    pieces: 5,
    status: "Black wins",
  },
  {
    link: "game=othello&moves=f5+d6+c3&at=1&mode=review",
    moves: "f5 d6 c3",
    at: 1,
    pieces: 5,
    status: "White to move",
  },
  {
    link: "game=ming_mang&size=9&moves=d1-d4&mode=setup",
    moves: "d1-d4",
    at: 1,
    pieces: 32,
    status: "Black to move",
  },
  {
    link: "game=hasami_shogi&rule=corner&moves=e1-e5&mode=setup",
    moves: "e1-e5",
    at: 1,
    pieces: 18,
    status: "White to move",
  },
  {
    link: "game=seega&size=7&moves=a1+b2&mode=setup",
    moves: "a1 b2",
    at: 2,
    pieces: 2,
    status: "Black to move",
  },
  {
    link: "game=tafl&rule=brandubh&moves=d2-b2&mode=setup",
    moves: "d2-b2",
    at: 1,
    pieces: 13,
    status: "Defenders to move",
  },
  {
    link: "game=go&rule=stoical&size=5&komi=-2&board=X........................&to_move=white&state=komi%3D3&moves=C3+pass&mode=setup",
    moves: "C3 pass",
    at: 2,
    pieces: 2,
    status: "White to move",
  },
  {
    link: "game=ordo&moves=c2%3Ad2-c3&mode=setup",
    moves: "c2:d2-c3",
    at: 1,
    pieces: 40,
    status: "Black to move",
  },
  {
    link: "game=senet&moves=3%3A2-5+2%3A13-15&at=1&throw=2&mode=play&side=o&level=1&seed=15",
    moves: "3:2-5 2:13-15",
    at: 1,
    pieces: 14,
    status: "O to move",
  },
  { link: "game=kriegspiel&moves=end&mode=setup", moves: "end", at: 1, pieces: 34, status: "South to move" },
];

export function addressTests() {
  visit("the links of version 1 open whole", async (page) => {
    for (const { link, moves, at, pieces, status } of FIRST_LINKS) {
      await follow(page, link);
      const fields = new URLSearchParams(link);
      const all = moves.split(" ").filter(Boolean);
      assert.equal(await page.locator("#notice.failure:visible").count(), 0, link);
      assert.equal(await page.locator("#progress").innerText(), `${at} / ${all.length}`, link);
      assert.deepEqual(
        (await listed(page)).map((move) => move.replace(/[?!×]+$/, "")),
        all,
        link,
      );
      assert.equal((await squaresOf(page, ".stone")).length, pieces, link);
      assert.equal(await page.locator("#status").textContent(), status, link);
      // What the page now shares holds every field of the old link.
      await page.getByLabel("Share or save").first().click();
      const shared = new URLSearchParams((await page.getByLabel("Link").inputValue()).split("#")[1]);
      await button(page, "Close").click();
      for (const [name, value] of fields)
        if (name !== "state") assert.equal(shared.get(name), value, `${name} of ${link}`);
    }
  });

  visit("an address that changes while the page is busy is opened", async (page) => {
    const start = await hold(page, "**/v1/games");
    await page.goto("/#moves=a1&mode=setup");
    await page.evaluate(() => (location.hash = "game=othello&moves=f5&mode=setup"));
    await start.release();
    await sees(page, "#moves", "f5");

    await page.goto("/#moves=a1&mode=analyse");
    await sees(page, "#moves", "a1");
    const move = await hold(page, "**/v1/position*");
    await clickSquare(page, "b2");
    await page.evaluate(() => (location.hash = "moves=h8+i9+j10&mode=analyse"));
    await clickSquare(page, "c3");
    await page.getByLabel("Undo").click();
    await move.release();
    await reaches(page, 3);
    assert.equal(await sorted(page, ".stone"), "h8 i9 j10");

    // The page writes its own address before the browser has told it of the new one.
    await page.getByLabel("Comment").evaluate((box) => {
      location.hash = "moves=o15&mode=setup";
      Object.assign(box, { value: "late" }).dispatchEvent(new Event("input"));
    });
    await reaches(page, 1);
    assert(page.url().endsWith("#moves=o15&mode=setup"));
  });

  visit("a set-up that is a finished game survives a reload", async (page) => {
    await open(page, "mode=setup");
    await click(page, "h8 i8 j8 k8 l8");
    await sees(page, "#status", "Black wins");
    await reload(page);
    assert.equal(await sorted(page, ".stone"), "h8 i8 j8 k8 l8");
    await mode(page, "Analyse");
    await reload(page);
    await sees(page, "#evaluation", "Black wins");
  });

  visit("a set-up that is refused is shared, reloaded and kept as placed", async (page) => {
    await open(page, "game=go&size=5&mode=setup");
    await click(page, "A2 B1");
    await page.getByLabel("Piece to place").getByRole("radio", { name: "White" }).check();
    await click(page, "A1");
    await sees(page, "#setup-error", "Not yet a position");
    await page.getByLabel("Share or save").first().click();
    assert.equal(await page.getByLabel("Link").inputValue(), page.url());
    await button(page, "Close").click();
    await reload(page);
    await mode(page, "Analyse");
    await sees(page, "#notice", "not yet a position");
    assert.equal(await sorted(page, ".stone"), "A1 A2 B1");
    assert(await page.getByRole("radio", { name: "Set up" }).isChecked());
    await click(page, "B1");
    await settled(page);
    assert.equal(await sorted(page, ".stone"), "A1 A2");
    assert(await button(page, "Analyse it").isEnabled());
  });

  visit("a new rule or size asks one question, in every game", async (page) => {
    for (const { start, list, value, mayKeep } of [
      { start: "moves=h8a1i8a3j8a5l8a7m8a9k8", list: "Rule", value: "standard", mayKeep: true },
      {
        start: "rule=standard&moves=h8a1i8a3j8a5l8a7m8a9k8b1",
        list: "Rule",
        value: "freestyle",
        mayKeep: false,
      },
      { start: "moves=a1+b2", list: "Opening rule", value: "pro", mayKeep: false },
      { start: "game=go&size=9&moves=E5", list: "Size", value: "13", mayKeep: false },
      { start: "game=seega&moves=a1", list: "Size", value: "7", mayKeep: false },
      { start: "game=tafl&moves=d1-d3", list: "Rule", value: "tablut", mayKeep: false },
    ]) {
      await follow(page, `${start}&mode=setup`);
      const [choice, moves] = [page.getByLabel(list, { exact: true }), await listed(page)];
      const before = await choice.inputValue();
      await choice.selectOption(value);
      if (!mayKeep) await sees(page, "#variant-note", "cannot be kept");
      await button(page, "Cancel").click();
      assert.deepEqual([await choice.inputValue(), await listed(page)], [before, moves], start);
      await choice.selectOption(value);
      await button(page, mayKeep ? "Keep this game" : "Start a new game").click();
      await settled(page);
      assert.deepEqual([await choice.inputValue(), await listed(page)], [value, mayKeep ? moves : []], start);
      await page.goBack();
      await page.waitForURL(`/#${start}&mode=setup`);
    }
  });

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

  visit("Back restores a game that was cleared or cut short", async (page) => {
    await open(page, "moves=h8i9j10&at=2");
    await page.getByRole("button", { name: "Delete from here" }).click();
    await reaches(page, 1);
    await page.getByRole("button", { name: "Clear the board" }).click();
    await reaches(page, 0);
    await page.goBack();
    await reaches(page, 1);
    await page.goBack();
    await reaches(page, 2, 3);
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

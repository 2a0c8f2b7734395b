// Go, Ordo, Senet and Kriegspiel.
import assert from "node:assert/strict";

import {
  clickSquare,
  fitsPhone,
  PHONE,
  press,
  reaches,
  sees,
  sorted,
  squaresOf,
  tapSquare,
} from "./browser.js";
import { click, listed } from "./handling.js";
import { ask, interceptSearches, open, visit } from "./visit.js";

function goTests() {
  visit("go: atari, a capture and a ko, with no column I", async (page) => {
    await open(page, "game=go&size=9&black=G3+H2+H4&white=H3+J2+J4&to_move=black&mode=analyse");
    assert.equal((await page.locator(".goban .label").allTextContents()).join(""), "ABCDEFGHJ987654321");
    assert.equal(await sorted(page, ".atari"), "H3");
    await click(page, "J3");
    await reaches(page, 1);
    assert.equal(await sorted(page, ".taken"), "H3");
    assert.equal(await page.locator("[data-counter=black_prisoners]").innerText(), "1");
    assert.equal(await sorted(page, ".forbidden"), "H3");
    await click(page, "H3");
    await sees(page, "#notice", /H3.*ko/);
    await page.getByRole("switch", { name: "Ownership" }).click();
    await page.locator(".goban .owner").first().waitFor();
  });

  visit(
    "go: an SGF brings its komi, and two passes bring the count",
    async (page) => {
      await open(page, "game=go");
      await page.getByLabel("Open a game").first().tap();
      await page
        .getByLabel("Game text")
        .fill("(;GM[1]SZ[5]KM[0.5]AB[ba][bb][bc][bd][be]AW[da][db][dc][dd];W[de])");
      await page.locator("#open-submit").tap();
      await sees(page, "#prompt", "Komi 0.5");
      await reaches(page, 1);
      // A tap so soon after another would be a double tap.
      await page.getByRole("button", { name: "Pass", exact: true }).click();
      await reaches(page, 2);
      await press(page, "x");
      await reaches(page, 3);
      await sees(page, "#prompt", "White wins by 0.5. Black 10, white 10 + 0.5");
      assert.equal(await sorted(page, ".owner[data-side=black]"), "A1 A2 A3 A4 A5");
      await fitsPhone(page);
      await page.getByLabel("Komi").fill("-2");
      await page.keyboard.press("Enter");
      await page.waitForURL(/komi=-2/);
      await page.reload();
      await sees(page, "#prompt", "Black wins by 2");
    },
    PHONE,
  );

  visit("go: dead stones are shown, can be disputed, and the game resumed", async (page) => {
    const moves = "C5+D5+C4+D4+C3+D3+C2+D2+C1+D1+pass+A3+pass";
    await open(page, `game=go&rule=territory&size=5&komi=0.5&moves=${moves}&mode=analyse`);
    assert.equal(await page.locator("[data-counter=lead]").isVisible(), false);
    await page.getByRole("button", { name: "Pass", exact: true }).click();
    await sees(page, "#prompt", "Black wins by 5.5. Black 10 + 1, white 5 + 0 + 0.5");
    assert.equal(await page.locator("[data-counter=lead]").innerText(), "5.5");
    assert.equal(await sorted(page, ".faded"), "A3");
    await click(page, "A3");
    await sees(page, "#prompt", "White wins by 5.5");
    await page.waitForURL(/dead=&/);
    await page.reload();
    await sees(page, "#prompt", "White wins by 5.5");
    await click(page, "B3");
    await reaches(page, 15);
    await sees(page, "#status", "White");
  });
}

function ordoTests() {
  visit("ordo: a line is picked from either end, and Ordo X's turn has two plies", async (page) => {
    await open(page, "game=ordo&rule=x&white=d4+e5&black=a8+b8&to_move=white");
    await click(page, "d4 e4");
    await sees(page, "#prompt", "A forward move must follow");
    for (const ends of ["e4 e5 e7", "e5 e4 e8"]) {
      await click(page, ends);
      await sees(page, "#status", "White wins");
      assert.deepEqual(await listed(page), ["d4-e4", "e4:e5-e7"]);
      await page.getByLabel("Undo").click();
      await reaches(page, 1, 2);
    }
  });

  visit("ordo: a move's squares, clicked as they are written, make that move", async (page) => {
    const start = "game=ordo&rule=x&white=d4+e4+f4&black=a8+b8&to_move=white&mode=analyse";
    const { legal_moves } = await ask(
      "position",
      Object.fromEntries([...new URLSearchParams(start)].slice(0, -1)),
    );
    await open(page, start);
    for (const move of ["d4:e4-d5", "d4:f4-e4", "d4:f4-c4", "e4:f4-d5", "d4:f4-f6", "f4-e5"]) {
      assert(legal_moves.includes(move), move);
      await click(page, move.replace(/[:-]/g, " "));
      await sees(page, "#moves [aria-current]", move);
      await page.getByLabel("Undo").click();
      await reaches(page, 0, 1);
    }
  });

  visit(
    "ordo: any piece of a part chooses it to stay",
    async (page) => {
      await open(page, "game=ordo&rule=x&white=d4+e4&black=c7+d6+e5+f6+g7&to_move=white");
      for (const square of ["e4", "e5"]) await tapSquare(page, square);
      await sees(page, "#prompt", "the part that stays");
      await page.locator(".goban .option[data-square=g7]").waitFor();
      assert.equal(await sorted(page, ".option"), "c7 d6 f6 g7");
      await tapSquare(page, "g7");
      await reaches(page, 1);
      assert.equal(await sorted(page, ".stone[data-side=black]"), "f6 g7");
      await fitsPhone(page);
    },
    PHONE,
  );
}

function senetTests() {
  visit(
    "senet: each throw has its best move, and a chosen throw is played and linked",
    async (page) => {
      await open(page, "game=senet&x=3+28&o=9&to_move=x");
      await page.locator("#lines li:nth-child(5):not([hidden])").waitFor();
      const best = await page.locator("#lines .move").allInnerTexts();
      assert.equal(best.map((move) => move[0]).join(""), "12345");
      await sees(page, "#lines li:nth-child(2)", "thrown 38% of the time");
      await fitsPhone(page);
      await page.locator("#throws").getByRole("radio", { name: "3" }).tap();
      await page.waitForURL(/throw=3/);
      await page.reload();
      await sees(page, "#prompt", "X throws 3");
      assert.equal(await page.locator("#sticks .light").count(), 3);
      assert.equal(await sorted(page, ".movable"), "28 3");
      for (const square of ["28", "off"]) await tapSquare(page, square);
      await reaches(page, 1);
      assert.deepEqual(await listed(page), ["3:28-off"]);
      assert(await page.locator("#throw").isVisible(), "the throw is spent");
    },
    PHONE,
  );

  visit("senet: both players throw, and an undo buys no other throw", async (page) => {
    await open(page, "game=senet&x=20&o=1&to_move=o&mode=play&side=x&level=1&seed=15");
    await sees(page, "#play-message", "Your move");
    assert.deepEqual(await listed(page), ["2:1-3"]);
    assert.equal(await sorted(page, ".selected"), "", "nothing moves before the throw");
    await press(page, "t");
    await sees(page, "#prompt", "X throws 1");
    await press(page, `b ${"ArrowLeft ".repeat(5)}Enter Escape`);
    await reaches(page, 2);
    assert.equal(await sorted(page, ".stone[data-side=x]"), "21");
    await press(page, "ArrowLeft");
    await reaches(page, 1, 2);
    await press(page, "t");
    await sees(page, "#prompt", "X throws 1");
  });
}

function kriegspielTests() {
  visit(
    "kriegspiel: supply is drawn, and a charge forces a retreat",
    async (page) => {
      const position = { game: "kriegspiel", board: "Ch13 Ik11 Rc4 ih15 rw19", to_move: "north" };
      await open(page, String(new URLSearchParams(position)));
      const { rays } = await ask("position", position);
      assert.equal(await page.locator(".goban .ray").count(), rays.length);
      assert.equal(await page.locator(".goban .terrain[data-kind=fort]").count(), 6);
      assert((await squaresOf(page, ".stone.faded")).includes("k11"));
      await fitsPhone(page);
      for (const square of ["h13", "h14"]) await tapSquare(page, square);
      await reaches(page, 1);
      assert.equal(await sorted(page, ".moved"), "h14");
      await tapSquare(page, "h15");
      await sees(page, "#prompt", "Attack 7, defence 6: h15 must retreat");
      await tapSquare(page, "h15");
      await sees(page, "#prompt", "South must first retreat from h15");
      assert.equal(await sorted(page, ".selected"), "h15");
      assert(await page.locator("#pass").isHidden());

      const width = async () => (await page.locator(".goban").boundingBox())?.width ?? 0;
      const whole = await width();
      await page.getByRole("button", { name: "Zoom" }).tap();
      assert((await width()) >= 2 * whole);
      await page.locator(".goban .target[data-square=h16]").tap({ force: true });
      await reaches(page, 3);
      await fitsPhone(page);
    },
    PHONE,
  );

  visit("kriegspiel: the computer plays its turn from one answer, and undo takes it back", async (page) => {
    /** @type {object[]} */
    const searches = [];
    await interceptSearches(page, (route, request) => {
      searches.push(request);
      return route.continue();
    });
    await open(page, "game=kriegspiel&mode=play&level=3&seed=1");
    await page.getByRole("button", { name: "End turn" }).click();
    await sees(page, "#moves", "end");
    await sees(page, "#status", "North to move");
    assert.equal(searches.length, 1);
    const { pv } = (await ask("analyze", searches[0])).lines[0];
    assert(pv.length > 1);
    assert.deepEqual(await listed(page), ["end", ...pv]);
    await page.getByLabel("Undo").click();
    await reaches(page, 0, pv.length + 1);
  });
}

/** A start, a square to erase, and what must then be on the page. */
const EDITS = [
  {
    start: "game=go&size=5&black=A1+C3&state=komi%3D3&to_move=white",
    erase: "C3",
    selector: "#prompt",
    text: "Komi 3",
  },
  { start: "game=ordo", erase: "a3", selector: "[data-counter=white_pieces]", text: "19" },
  { start: "game=senet", erase: "12", selector: "[data-counter=x_off]", text: "1" },
  {
    start: "game=kriegspiel&state=destroyed%3Dh4",
    erase: "j6",
    selector: "[data-counter=north_arsenals]",
    text: "1",
  },
];

function setupTests() {
  visit("set-ups of these games keep komi and razed arsenals, and survive in a link", async (page) => {
    for (const { start, erase, selector, text } of EDITS) {
      await page.goto("about:blank");
      await open(page, `${start}&mode=setup`);
      const before = await squaresOf(page, ".stone");
      await page.getByRole("radio", { name: "Erase" }).check();
      await clickSquare(page, erase);
      await page.waitForURL(/board=/);
      await page.reload();
      await sees(page, selector, text);
      assert.deepEqual(await squaresOf(page, ".stone"), before.toSpliced(before.indexOf(erase), 1), start);
    }
  });
}

export function connectionTests() {
  goTests();
  ordoTests();
  senetTests();
  kriegspielTests();
  setupTests();
}

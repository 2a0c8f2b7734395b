// A click that does nothing, or a pass that is forced, says why, in a player's words.
import assert from "node:assert/strict";

import { reaches, sees, sorted } from "./browser.js";
import { API_WORD, click, follow, hold, paste } from "./handling.js";
import { interceptSearches, open, visit } from "./visit.js";

/** A start, clicks, and the reason. @type {[string, string, RegExp][]} */
const REFUSALS = [
  ["moves=h8", "h8", /h8 is taken/],
  ["moves=h8a1i8a3j8a5k8a7l8", "b2", /game is over/],
  ["moves=h8+i9&at=1&mode=play", "b2", /computer's turn/],
  ["rule=renju&black=b14+c14+d14+f14+g14&to_move=black", "e14", /six or more in a row/],
  [
    "rule=renju&to_move=black&board=XXX.XXOOXXOOXXOOXXOOXXOOXXOOXXOOXOOO",
    "",
    /must pass: every empty square is forbidden/,
  ],
  ["game=othello", "a1", /a1 is not allowed: it flips nothing/],
  ["game=othello&black=b1+b8&white=a1+a8&to_move=black", "", /Black must pass: no square would flip/],
  ["game=go&size=5&black=A2+B1&to_move=white", "A1", /A1 is not allowed: .*suicide/],
  ["game=tafl", "d1 a1", /only the king may stop on a1/],
  ["game=tafl&rule=fetlar", "f4", /belongs to the other side/],
  ["game=tafl&rule=copenhagen", "f1", /hemmed in/],
  ["game=tafl&rule=tablut", "b2", /Choose a piece first/],
  ["game=seega", "c3", /centre/],
  ["game=ordo", "c2 d2 c8", /c2:d2-c8 is not allowed/],
  ["game=senet", "2", /Throw the sticks first/],
  ["game=senet&throw=2", "2", /piece on 2 cannot move 2: /],
  ["game=senet&x=28&o=9&to_move=x&throw=1", "", /X must pass: no piece can move 1/],
  ["game=kriegspiel&board=Ch13+Ik11+Rc4+ih15+rw19&to_move=north", "k11", /k11 cannot move: /],
  ["game=kriegspiel", "o11", /o11 cannot be attacked: /],
];

export function refusalTests() {
  visit("refused clicks and forced passes say why, in every game", async (page) => {
    await interceptSearches(page, () => {});
    for (const [start, squares, reason] of REFUSALS) {
      await follow(page, start.includes("mode=") ? start : `${start}&mode=analyse`);
      if (squares) await click(page, squares);
      await page.locator("#notice").waitFor();
      assert.match(await page.locator("#notice").innerText(), reason);
      assert.doesNotMatch(await page.locator("body").innerText(), API_WORD, start);
    }
  });

  visit("a foul is named and its stones are lit, however slow the server", async (page) => {
    await open(page, "rule=renju&moves=h8a1i8a3j9o1j10o3&mode=play&side=black");
    await click(page, "j8");
    await sees(page, "#notice", "j8 makes a double three");
    assert.equal(await sorted(page, ".lit"), "h8 i8 j10 j8 j9");

    for (const start of ["at=7&mode=analyse", "at=6&mode=play"]) {
      await follow(page, `rule=renju&moves=h8a1i8a3j9o1j10o3&${start}`);
      const slow = await hold(page, "**/v1/position");
      await page.getByLabel("Redo").click();
      await click(page, "j8");
      await slow.release();
      await sees(page, "#notice", "j8 makes a double three");
      await reaches(page, 8);
    }
  });

  visit("the server's refusals reach a player without its names", async (page) => {
    await open(page);
    for (const [act, words] of /** @type {[() => Promise<void>, string][]} */ ([
      [() => paste(page, "X X X . .\n" + ". . . . .\n".repeat(4)), "say who is to move"],
      [() => paste(page, "s19 t20"), "choose a size"],
      [() => paste(page, "h8 ".repeat(2 ** 19)), "larger than this server accepts"],
    ])) {
      await act();
      await sees(page, "#notice", words);
      assert.doesNotMatch(await page.locator("#notice").innerText(), API_WORD);
    }
  });
}

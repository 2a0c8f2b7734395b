// Saving any game, and opening it whichever is on the board.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { reaches, sees, sorted } from "./browser.js";
import {
  button,
  click,
  drop,
  follow,
  linkedMoves,
  listed,
  mode,
  paste,
  reload,
  settled,
} from "./handling.js";
import { open, visit } from "./visit.js";

/** @import {Page} from "playwright-core" */

/** Two first moves of each game. */
const FIRST_MOVES = {
  gomoku: "h8 a1",
  othello: "f5 d3",
  ming_mang: "d1-d4 d1-d2",
  hasami_shogi: "e1-e5 a1-a2",
  seega: "a1 b2",
  tafl: "d1-d3 d1-c1",
  go: "D4 A1",
  ordo: "c2:d2-c3 a3-a4",
  senet: "3:2-5 1:14-15",
  kriegspiel: "end j6-i6",
};

/** @param {Page} page @param {string} name Of the button. */
async function save(page, name, withReview = false) {
  await page.getByLabel("Share or save").first().click();
  await page.getByRole("switch", { name: "Add a review" }).setChecked(withReview);
  const download = page.waitForEvent("download");
  await button(page, name).click();
  const bytes = await readFile(await (await download).path());
  const note = await page.locator("#share-note").innerText();
  await button(page, "Close").click();
  return { name: (await download).suggestedFilename(), bytes, note };
}

export function fileTests() {
  visit("every game is saved with its tree, and opened over another game", async (page) => {
    const games = Object.entries(FIRST_MOVES);
    /** @type {{game: string, tree: string, name: string, bytes: Buffer} | null} */
    let saved = null;
    for (const [game, moves] of [...games, games[0]]) {
      const [main, other] = moves.split(" ");
      const tree = `{About ${game}} ${main} {Main} (${other} {Other})`;
      await follow(page, String(new URLSearchParams({ game, moves: tree, mode: "setup" })));
      const file = await save(page, "Save .pgn");
      if (saved) {
        await (games.findIndex(([name]) => name === game) % 2
          ? paste(page, String(saved.bytes))
          : drop(page, saved.name, saved.bytes));
        await page.locator(`[data-game=${saved.game}] #review:not([hidden])`).waitFor();
        assert.equal(linkedMoves(page), saved.tree);
      }
      saved = { game, tree, ...file };
    }
  });

  visit("a file that does not name its game opens as the one that it shows or looks like", async (page) => {
    await open(page, "game=seega&mode=setup");
    for (const [game, text, moves] of [
      ["gomoku", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,1520\n", "h8 i9"],
      ["tafl", "d1-d3 f8-c8 d3-d1", "d1-d3 f8-c8 d3-d1"],
      ["othello", "f5d6c3", "f5 d6 c3"],
      ["go", "(;GM[1]SZ[5]KM[0.5];B[cc];W[bb])", "C3 B4"],
      ["gomoku", "http://elsewhere.test/#moves=a1+b2&mode=analyse", "a1 b2"],
    ]) {
      await paste(page, text);
      await page.locator(`[data-game=${game}] body:not([aria-busy])`).waitFor();
      assert.equal(linkedMoves(page), moves);
    }
  });

  visit("a saved review has its verdicts beside the game's own names and comments", async (page) => {
    await open(page);
    await paste(page, "(;GM[4]SZ[15]PB[Ærø]PW[Second];B[hh]C[Mine];W[ig];B[ih];W[gh];B[jh];W[ao];B[kh])");
    await sees(page, "#about-game", "Ærø – Second");
    const { bytes } = await save(page, "Save .sgf", true);
    assert.match(String(bytes), /PB\[Ærø\][^]*Mine[^]*W\[ao\][^;]*blunder/);
  });

  visit("a file's tags are saved again, and what is left out is named", async (page) => {
    const tags = ["BR[5d]", "PC[Kyōto]", "RO[2]", 'GC[a "b" \\] \\\\ & c]', "TM[60]"];
    await open(page, "mode=setup");
    await paste(page, `(;GM[1]SZ[5]KM[0.5]${tags.join("")};B[cc]TR[aa]C[N[x\\]];W[bb]BL[9])`);
    await sees(page, "#notice", "Left out, here and in a saved copy: board marks, clock times.");
    await mode(page, "Set up");
    await reload(page);
    const sgf = String((await save(page, "Save .sgf")).bytes);
    for (const tag of tags) assert(sgf.includes(tag), `${tag} in ${sgf}`);

    const kept = '[Site "Here"]\n[Annotator "A program"]\n';
    await paste(page, `[Game "tafl"]\n[Attackers "One"]\n${kept}[Mode "ICS"]\n\n1. d1-d3 *`);
    await sees(page, "#notice", "Left out, here and in a saved copy: the tag Mode.");
    const pgn = String((await save(page, "Save .pgn")).bytes);
    assert(pgn.includes(`[Attackers "One"]\n${kept}\n`), pgn);
    await button(page, "Start again").click();
    await settled(page);
    assert.doesNotMatch(page.url(), /Annotator/);
  });

  visit("moves after a game's stated result are a variation", async (page) => {
    await open(page, "moves=h8+i9&RE=B%2BR&mode=analyse");
    await click(page, "a1");
    await reaches(page, 3);
    assert.match(String((await save(page, "Save .pgn")).bytes), /2\. i9 \(2\. i9 3\. a1\) 1-0/);
  });

  visit("the computer plays on from a stated result only when asked, and Back restores it", async (page) => {
    const game = "moves=h8+i9+j10&RE=B%2BR&mode=play&side=black&level=1&seed=1";
    await open(page, game);
    await sees(page, "#play-message", "It is the computer's turn");
    await button(page, "Let it move").click();
    await reaches(page, 4);
    await page.goBack();
    await sees(page, "#about-game", "B+R");
    await sees(page, "#play-message", "It is the computer's turn");
    assert.equal(linkedMoves(page), "h8 i9 j10");
  });

  visit("PGN's marks for an unknown event, date and result state nothing", async (page) => {
    await open(page, "mode=setup");
    await paste(page, '[Event "?"]\n[Date "????.??.??"]\n[Black "One"]\n[Result "*"]\n\n1. a1 b2 *');
    await sees(page, "#about-game", /^One – \?$/);
    await mode(page, "Analyse");
    await click(page, "c3");
    await reaches(page, 3);
    assert.equal(linkedMoves(page), "a1 b2 c3");
  });

  visit("a saved list of moves opens as the same game", async (page) => {
    for (const [start, name, ending] of [
      ["rule=renju&size=19&moves=j10+k11", "Save moves", "pgn"],
      ["rule=caro&moves=h8+i9", "Save .psq", ""],
      ["rule=freestyle&opening_rule=swap&moves=h8+i9+j10+swap", "Save moves", "pgn"],
      ["moves=h8+i9", "Save moves", "txt"],
    ]) {
      await open(page, `${start}&mode=setup`);
      await page.waitForURL(`/#${start}&mode=setup`);
      await settled(page);
      const file = await save(page, name);
      assert(file.name.endsWith(ending), start);
      assert.equal(file.note.includes("saved as .pgn"), file.name.endsWith("pgn"), start);
      await open(page, "size=9&mode=setup");
      await reaches(page, 0);
      await drop(page, file.name, file.bytes);
      await page.waitForURL(/mode=review/);
      assert(page.url().includes(`#${start}&`), page.url());
    }
  });

  visit("a pasted link of the board keeps its move and mode", async (page) => {
    await open(page);
    await paste(page, " https://example.org/#rule=renju&moves=h8+i9+j8+g8&at=2&mode=analyse\n");
    await reaches(page, 2, 4);
    assert.equal(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("mode"), "analyse");
  });

  visit("a stray paste or drag leaves the game alone", async (page) => {
    await open(page, "moves=a1+b2&mode=setup");
    for (const text of ["ok", "{}", "hh", "h8", '{"moves": []}']) {
      await paste(page, text);
      await sees(page, "#notice", "The text cannot be opened");
      await page.keyboard.press("Escape");
    }
    await page.locator("#moves").evaluate((list) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.setData("text/plain", "h8 i9 j10");
      for (const type of ["dragstart", "dragenter", "drop", "dragend"])
        list.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
    });
    assert(await page.locator("#notice").isHidden());
    assert.equal(await sorted(page, ".stone"), "a1 b2");
  });

  visit("a file's games are listed, damaged ones too", async (page) => {
    const games = Array.from({ length: 12 }, (_, index) => {
      const moves = index === 0 ? "h8 h8" : `h8 a${index + 1}`;
      return `[Game "gomoku"]\n[Rule "freestyle"]\n[Black "Program ${index + 1}"]\n\n${moves} *\n`;
    });
    await open(page);
    await drop(page, "games.pgn", Buffer.from(games.join("\n")));
    await sees(page, "#open-games button:disabled", /1\. Damaged.*taken/);
    await button(page, "More games").click();
    await page.getByRole("button", { name: "12. Program 12" }).click();
    await sees(page, "#about-game", "Program 12");
    await page.keyboard.press("o");
    await page.getByRole("button", { name: "3. Program 3" }).click();
    await sees(page, "#about-game", "Program 3");
    assert.match((await listed(page)).join(" "), /^h8 a3/);
  });
}

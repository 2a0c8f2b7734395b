// Random edits of a game's tree, written as a link and read back by the server. It needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";

import { linkOf, withPageFields } from "../../server/web/link.js";
import {
  changed,
  exploring,
  goingTo,
  initialState,
  moving,
  pathOf,
  requestFor,
} from "../../server/web/state.js";
import { lineThrough, mainLine, promoted, treeOf, withComment, without } from "../../server/web/tree.js";
import { startServer } from "../support/server.js";
import { randomFrom } from "./handling.js";

const EDITS = process.env.TEST_LONG ? 400 : 40;
const WORDS = [
  "(",
  ")",
  "{",
  "}",
  "]",
  '[Game "go"]',
  "\n",
  "\n\n",
  "\r",
  " ",
  "1-0",
  "h8",
  "%41",
  "&",
  "+",
  "#",
  "\\",
  "(;GM[1])",
  "Piskvorky",
  "é",
  "連",
  "\0",
  "\ud800",
];

test("any tree, line and place survives its link and its file, in every game", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  /** @param {object} request @returns {Promise<any>} */
  const ask = async (request) => {
    const response = await fetch(`${server.url}/v1/position`, {
      method: "POST",
      body: JSON.stringify(request),
    });
    assert.equal(response.status, 200, await response.clone().text());
    return response.json();
  };
  /** @type {Api.Games} */
  const { games } = await (await fetch(`${server.url}/v1/games`)).json();

  for (const [seed, game] of games.entries()) {
    const random = randomFrom(seed);
    let state = changed(initialState(game), { mode: "analyse" });
    for (let edit = 0; edit < EDITS; edit++) {
      const { tree, moves, cursor } = state;
      const path = pathOf(state);
      const move = (await ask(requestFor(game, state, cursor))).legal_moves[random(3)];
      const text = Array.from({ length: random(5) }, () => WORDS[random(WORDS.length)]).join("");
      const edits = [
        ...Array(3).fill(move && moving(state, [move])),
        move && exploring(state, [move]),
        { cursor: random(moves.length + 1) },
        goingTo(tree, mainLine(tree)),
        { tree: withComment(tree, path, text) },
        { tree: promoted(tree, moves) },
        cursor > 3 && goingTo(without(tree, path), path.slice(0, -1)),
      ];
      state = changed(state, edits[random(edits.length)] || {});
      assert.deepEqual(lineThrough(state.tree, state.moves), state.moves, "the line goes to its end");

      const link = linkOf(game, state);
      const read = await ask({ game: game.name, record: `#${link}`, tree: true, export: "pgn" });
      assert.deepEqual(read.moves, mainLine(state.tree), link);
      assert.deepEqual(treeOf(read.tree), state.tree, link);
      assert.deepEqual(
        treeOf((await ask({ record: read.record, tree: true })).tree),
        state.tree,
        read.record,
      );
      const opened = withPageFields(game, state, new URLSearchParams(link));
      assert.deepEqual([opened.moves, opened.cursor], [state.moves, state.cursor], link);
    }
  }
});

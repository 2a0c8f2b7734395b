// The pages of rules against the engine: every variant has one, and what their diagrams show is so.
// No browser is needed.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { bySquare, emptyBoard, expand, unfold } from "../../server/web/rules/example.js";
import { STRENGTHS } from "../../server/web/rules/kriegspiel.js";
import { pageOf } from "../../server/web/rules/page.js";
import { BOARD, ODDS } from "../../server/web/rules/senet.js";
import { startServer } from "../support/server.js";

/** @import {Example, Kit} from "../../server/web/rules/example.js" */
/** @import {Page, Variant} from "../../server/web/rules/page.js" */

const server = await startServer();
after(() => server.stop());
/** @type {{games: Api.Game[]}} */
const { games } = await (await fetch(`${server.url}/v1/games`)).json();

/** The answer, or the refusal. @param {string} route @param {object} request @returns {Promise<any>} */
async function post(route, request) {
  return (await fetch(`${server.url}/v1/${route}`, { method: "POST", body: JSON.stringify(request) })).json();
}

/** @param {string} route @param {object} request */
async function ask(route, request) {
  const answer = await post(route, request);
  assert.equal(answer.error?.message, undefined);
  return answer;
}

/** @param {Api.Game} game @returns {Variant[]} */
function variantsOf({ name, rules, opening_rules }) {
  const openings = opening_rules.length > 0 ? opening_rules : [{ name: undefined }];
  return rules.flatMap((rule) =>
    openings.map((opening) => ({ game: name, rule: rule.name, openingRule: opening.name })),
  );
}

/** @param {Page} page */
function examplesOf({ sections }) {
  return sections.flatMap(({ blocks }) =>
    blocks.filter((block) => typeof block === "object" && "view" in block),
  );
}

/** All that a player reads. @param {Page} page */
function textOf({ goal, sections }) {
  const blocks = sections.flatMap(({ title, blocks }) => [title, ...blocks]);
  return [goal, ...blocks].flatMap((block) => {
    if (typeof block === "string") return [block];
    return "caption" in block ? [block.caption] : Object.values(block).flat(2).map(String);
  });
}

/** @param {Iterable<string>} actual @param {Iterable<string>} expected @param {string} what */
function sameSquares(actual, expected, what) {
  const [engine, page] = [actual, expected].map((squares) => [...new Set(squares)].sort().join(" "));
  assert.equal(engine, page, `${what}: the engine has "${engine}", and the page "${page}"`);
}

/** An example, put to the engine. @param {Api.Game} game @param {string} rule @param {Example} example @param {Kit} kit */
async function stage(game, rule, example, kit) {
  const unfolded = unfold(example, kit);
  const { layout } = unfolded;
  const empty = game.name === "senet" ? BOARD.board : emptyBoard(layout.cols, layout.rows);
  const rows = (/** @type {Map<string, string>} */ pieces) =>
    [...pieces].reduce((board, [square, letter]) => layout.write(board, square, letter), empty);
  const to_move = game.sides[game.letters.indexOf(example.mover ?? game.letters[0])];
  const setup = unfolded.before.size > 0 && { board: rows(unfolded.before), to_move };
  const start = { game: game.name, rule, size: kit.size, ...setup, ...example.fields };
  const moves = example.moves?.split(" ") ?? [];
  /** @type {Api.Position} */
  const position = await ask("position", { ...start, moves });
  const squares = (/** @type {string | undefined} */ list) => expand(list, layout);
  return { ...unfolded, example, kit, rows, start, moves, position, squares };
}

/** @typedef {Awaited<ReturnType<typeof stage>>} Staged */

/** The pieces end up as drawn, the game is over only if it is said to be, and the map is the real one. @param {Staged} staged */
function checkOutcome({ example, position, layout, rows, after, view }) {
  assert.deepEqual(
    position.board.map((row) => row.replace(/[^a-z]/gi, ".")),
    rows(after),
  );
  assert.deepEqual(
    [position.status, position.winner],
    example.winner ? ["won", example.winner] : ["ongoing", null],
  );
  const drawn = bySquare(example.terrain, layout);
  for (const square of position.terrain ? view : [])
    assert.equal(drawn.get(square) ?? ".", layout.read(position.terrain ?? [], square), square);
  sameSquares(position.offline ?? [], expand(example.offline, layout), "offline");
  sameSquares(position.dead ?? [], expand(example.dead, layout), "dead");
}

/** The marks that `checkOutcome` covers, and the keys that claim nothing. */
const COVERED =
  "caption view pieces mover fields moves pushed taken turned winner terrain offline dead from foul";

/** @type {Record<string, (staged: Staged) => unknown>} */
const CHECKS = {
  dots({ example, position, kit, layout, view, after, dots }) {
    const ends = (position.legal_moves ?? [])
      .map((move) => kit.steps(move, layout))
      .filter((steps) => steps.length === 1 && steps[0].from === example.from)
      .map(([{ to }]) => to);
    sameSquares(
      ends.filter((square) => view.includes(square) && !after.has(square)),
      dots,
      "dots",
    );
  },

  async barred({ example, position, start, moves }) {
    // Where a piece has moved, the barred move is one that it could not make instead.
    const earlier = example.moves?.includes("-") ? [] : moves;
    for (const move of example.barred?.split(" ") ?? []) {
      const answer = await post("position", { ...start, moves: [...earlier, move] });
      if (!example.foul) assert.equal(answer.error?.code, "illegal_move", move);
      else {
        assert.deepEqual([position.forbidden, position.forbidden_reasons], [[move], [example.foul]]);
        assert.equal(answer.winner, "white");
      }
    }
  },

  async fives({ example, position, start, view, after, squares }) {
    const empty = view.filter((square) => !after.has(square));
    const again = { ...start, board: position.board, to_move: "black" };
    const answers = await Promise.all(empty.map((square) => ask("position", { ...again, moves: [square] })));
    sameSquares(
      empty.filter((_, index) => answers[index].winner === "black"),
      squares(example.fives),
      "fives",
    );
  },

  async blocks({ example, start, squares }) {
    const { defences, undecided } = await ask("solve", { ...start, method: "vcf", defend: true });
    assert.deepEqual(undecided, []);
    sameSquares(defences, squares(example.blocks), "blocks");
  },

  /** Each of black's moves wins by the method, and a VCT is no mere VCF. */
  async proof({ example: { proof: method }, start, moves }) {
    for (let played = 0; played < moves.length; played += 2) {
      const request = { ...start, method, moves: moves.slice(0, played), only_moves: [moves[played]] };
      assert.equal((await ask("solve", request)).result, "win", moves[played]);
    }
    if (method === "vct") assert.equal((await ask("solve", { ...start, method: "vcf" })).result, "none");
  },

  territory({ example, position, layout, view, after, squares }) {
    const open = view.filter((square) => !after.has(square) || squares(example.dead).includes(square));
    const owned = (/** @type {number} */ owner) =>
      open.filter((square) => layout.read(position.area ?? [], square) === owner);
    sameSquares(owned(1), squares(example.territory?.X), "black's territory");
    sameSquares(owned(-1), squares(example.territory?.O), "white's territory");
  },

  lead: ({ example, position }) => assert.equal(position.counters.lead, example.lead),

  rays({ example, position, view, squares }) {
    const drawn = Object.entries(example.rays ?? {}).flatMap(([from, ends]) =>
      squares(ends).map((end) => `${from}-${end}`),
    );
    const sent = (position.rays ?? []).filter(({ side, from }) => side === "south" && view.includes(from));
    sameSquares(
      sent.map(({ from, to, cut_by }) => `${from}-${cut_by ?? to}`),
      drawn,
      "rays",
    );
  },

  odds({ example, position }) {
    const target = position.targets?.find(({ square }) => square === example.odds?.square);
    assert.deepEqual(target, { side: "north", ...example.odds });
  },
};

for (const game of games) {
  const variants = variantsOf(game);
  const pages = await Promise.all(variants.map(pageOf));

  describe(`the rules of ${game.name}`, () => {
    test("each rule and opening rule has its own page, with diagrams", () => {
      assert.equal(new Set(pages.map((page) => textOf(page).join())).size, variants.length);
      for (const page of pages) {
        assert(examplesOf(page).length >= 2, `write server/web/rules/${game.name}.js`);
        assert.deepEqual([...(page.kit?.letters ?? "")], game.letters);
        const topics = page.sections.map(({ topic }) => topic);
        assert.deepEqual(topics, [...new Set(["goal", ...topics])]);
      }
    });

    test("no word of the API or of a program reaches the player", () => {
      for (const text of pages.flatMap(textOf)) {
        assert.doesNotMatch(text, /[_=`{}]|\b(undefined|null|NaN|pl(y|ies)|nodes?|API|caro6|soosyrv8)\b/);
        assert.equal(text.split("*").length % 2, 1, `an odd star in: ${text}`);
      }
    });

    test("the diagrams show what the engine does", async () => {
      /** @type {unknown[]} */
      const seen = [];
      for (const [index, page] of pages.entries()) {
        const { rule } = variants[index];
        for (const example of examplesOf(page)) {
          if (seen.some((each) => isDeepStrictEqual(each, [rule, example]))) continue;
          seen.push([rule, example]);
          try {
            assert(page.kit);
            const staged = await stage(game, rule, example, page.kit);
            checkOutcome(staged);
            const marks = Object.keys(example).filter((key) => !COVERED.split(" ").includes(key));
            for (const mark of marks) await CHECKS[mark](staged);
          } catch (cause) {
            throw new Error(`under ${rule}, "${example.caption}" is wrong: ${cause}`, { cause });
          }
        }
      }
    });
  });
}

describe("the tables in the rules", () => {
  test("senet's track, houses and odds", async () => {
    /** @type {Api.Position} */
    const { track, houses, throws = [] } = await ask("position", { game: "senet" });
    assert.deepEqual([track, houses], [BOARD.track, BOARD.houses]);
    assert.deepEqual(
      throws.map(({ probability }) => probability * 16),
      ODDS,
    );
  });

  test("kriegspiel's units", async () => {
    /** @param {string} board @returns {Promise<Api.Position>} */
    const setUp = (board) =>
      ask("position", { game: "kriegspiel", board: `${board} Ia4 iw19`, to_move: "north" });
    /** @param {string} board @param {string} square */
    const oddsAt = async (board, square) =>
      (await setUp(board)).targets?.find((each) => each.square === square);

    for (const [letter, { name, speed, range, attack, defence }] of Object.entries(STRENGTHS)) {
      const { legal_moves = [] } = await setUp(`${letter}d8`);
      assert.equal(
        legal_moves.filter((move) => move.startsWith("d8-")).length,
        (2 * speed + 1) ** 2 - 1,
        name,
      );

      // A unit lends its defence only from within its range.
      const support = async (/** @type {number} */ distance) =>
        (await oddsAt(`${letter.toLowerCase()}${"hgfed"[distance]}${15 + distance} ih15 Ih14`, "h15"))
          ?.defence;
      assert.deepEqual([await support(range), await support(range + 1)], [6 + defence[0], 6], name);
      assert.equal((await oddsAt(`${letter}h10 Ii11 ih12`, "h12"))?.attack, 4 + attack, name);

      // In the open, in a pass and in a fort, each beside an enemy whom a relay keeps online.
      const places = { h6: "ig7 rc7", j6: "ik7 rp7", h2: "ig2 rc2" };
      const found = await Promise.all(
        Object.entries(places).map(([square, enemies]) => oddsAt(`${letter}${square} ${enemies}`, square)),
      );
      assert.deepEqual(
        found.map((odds) => odds?.defence),
        defence,
        name,
      );
    }
  });
});

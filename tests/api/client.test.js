// A client generated from openapi.yaml, written as its users would: with no cast, and no narrowing
// beyond the check for an error. `.ci/run types` compiles it under strict tsc.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import createClient from "openapi-fetch";

import { startServer } from "../support/server.js";

/** @type {import("../support/server.js").Server} */
let server;
/** @type {import("openapi-fetch").Client<import("../../build/api-types.js").paths>} */
let client;
before(async () => {
  server = await startServer(["--workers", "1"]);
  client = createClient({ baseUrl: server.url });
});
after(() => server.stop());

const OPEN_THREE = "h8a1i8a3j8a5";
const WON_GAME = "h8h9i8i9j8j9k8k9l8";

test("an analysis, by POST and by GET", async () => {
  const posted = await client.POST("/v1/analyze", { body: { moves: OPEN_THREE, nodes: 2000 } });
  if (posted.error) throw new Error(posted.error.error.message);
  assert.match(posted.data.best_move ?? "", /^[gk]8$/);
  assert.equal(posted.data.forced_win?.side, "black");
  assert.ok(posted.data.counters.threex > 0);
  // @ts-expect-error Were the answer's type `any`, everything here would compile.
  assert.equal(posted.data.bestMove, undefined);

  const query = { moves: OPEN_THREE, nodes: 2000 };
  const { data, error } = await client.GET("/v1/analyze", { params: { query } });
  if (error) throw new Error(error.error.message);
  assert.equal(data.best_move, posted.data.best_move);
});

test("a position", async () => {
  const { data, error } = await client.POST("/v1/position", { body: { game: "othello" } });
  if (error) throw new Error(error.error.message);
  assert.equal(data.legal_moves.length, 4);
  assert.equal(data.counters.black_discs + data.counters.white_discs, 4);
});

test("a proof", async () => {
  const { data, error } = await client.POST("/v1/solve", { body: { moves: OPEN_THREE } });
  if (error) throw new Error(error.error.message);
  assert.deepEqual([data.result, data.line.length], ["win", 3]);
});

test("a review", async () => {
  const { data, error } = await client.POST("/v1/review", { body: { moves: WON_GAME, depth: 2 } });
  if (error) throw new Error(error.error.message);
  assert.equal(data.moves.map(({ move }) => move).join(""), WON_GAME);
});

test("a batch, whose entries each fail alone", async () => {
  const requests = [{ moves: WON_GAME }, { moves: "h8h8" }];
  const { data, error } = await client.POST("/v1/batch", { body: { requests } });
  if (error) throw new Error(error.error.message);
  assert.deepEqual(
    data.results.map((result) => ("error" in result ? result.error.code : result.winner)),
    ["black", "illegal_move"],
  );
});

test("the games", async () => {
  const { data, error } = await client.GET("/v1/games");
  if (error) throw new Error(error.error.message);
  assert.equal(data.games[0].name, "gomoku");
});

test("a refusal", async () => {
  const { error } = await client.POST("/v1/analyze", { body: { moves: "h8h8" } });
  assert.equal(error?.error.code, "illegal_move");
});

test("a stream", async () => {
  const body = { moves: "h8i9", depth: 2, stream: true };
  const { data, error } = await client.POST("/v1/analyze", { body, parseAs: "stream" });
  if (error) throw new Error(error.error.message);
  assert.match(await new Response(data).text(), /^event: progress$[^]*^event: result$/m);
});

// Runs the examples of README.md and the pages under docs/ against the real binary.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { root, startServer } from "../support/server.js";
import { findExamples, openSandbox } from "./examples.js";
import { pages } from "./pages.js";

const examplesOf = (/** @type {string} */ page) => findExamples(readFileSync(join(root, page), "utf8"));

describe("the documented examples", () => {
  /** @type {import("../support/server.js").Server} */
  let server;
  before(async () => {
    server = await startServer();
  });
  after(() => server.stop());

  for (const page of pages) {
    test(page, async (t) => {
      const sandbox = await openSandbox(server.port);
      t.after(sandbox.close);
      for (const example of examplesOf(page))
        await t.test(`${page}:${example.line}`, () => sandbox.run(example));
    });
  }

  test("the recipes are found", () => assert(examplesOf("docs/recipes.md").length >= 8));

  test("an example that is wrong fails", async (t) => {
    const sandbox = await openSandbox(server.port);
    t.after(sandbox.close);
    const position = `curl -s localhost:8080/v1/position -d '{"moves": "h8"}'`;
    /** @type {[string[], RegExp][]} Each fence is its mark, a newline and its text. */
    const cases = [
      [["sh run\ncurl -s localhost:8080/v1/nothing | jq .best_move"], /404/],
      [["sh run\ntengen no-such-command | cat"], /exit status/],
      [[`sh run fails\n${position}`], /succeeded/],
      [["sh run fails\ntengne analyze"], /not found/],
      [[`sh run\n${position}`, 'json output\n{"to_move": "black"}'], /to_move is "white"/],
      [[`sh run\n${position}`, 'json output\n{"moves": []}'], /moves has 1 items/],
      [[`sh run\n${position}`, 'json shape\n{"to_play": "black"}'], /to_play is undefined/],
      [[`sh run\n${position}`, 'json shape\n{"moves": [1]}'], /moves\[0\] is string/],
      [[`sh run\n${position} | jq .size`, "text output\n19"], /19/],
      [[`sh\n${position}`], /mark this example/],
      [[`sh runs\n${position}`], /not a known mark/],
      [["sh\ntrue", "text output\nhello"], /follows no runnable example/],
    ];
    for (const [fences, message] of cases) {
      const markdown = fences.map((fence) => "```" + fence + "\n```\n").join("\n");
      await assert.rejects(async () => sandbox.run(findExamples(markdown)[0]), message);
    }
  });
});

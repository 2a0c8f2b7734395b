// A server that is busy, guarded, limited, slow or gone.
import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { startServer } from "../support/server.js";
import { clickSquare, reaches, sees, squaresOf } from "./browser.js";
import { button, hold, paste } from "./handling.js";
import { interceptSearches, open, visit } from "./visit.js";

export function troubleTests() {
  visit("a busy server is asked again", async (page) => {
    let busy = true;
    const json = { error: { code: "queue_full", message: "the queue is full" } };
    await interceptSearches(page, (route) =>
      busy ? route.fulfill({ status: 503, headers: { "Retry-After": "1" }, json }) : route.continue(),
    );
    await open(page, "mode=play&moves=h8");
    await sees(page, "#notice", "busy");
    busy = false;
    await reaches(page, 2);
    assert(await page.locator("#notice").isHidden());
  });

  visit("a guarded server's token is asked for, and its limits are kept", async (page, t) => {
    const folder = await mkdtemp(join(tmpdir(), "tengen-token-"));
    t.after(() => rm(folder, { recursive: true }));
    const token = "a-token-for-this-test-only";
    await writeFile(join(folder, "token"), token);
    const guarded = await startServer([
      "--token-file",
      join(folder, "token"),
      "--max-time-ms",
      "300",
      "--max-lines",
      "2",
    ]);
    t.after(() => guarded.stop("SIGKILL"));

    await page.goto(`${guarded.url}/#moves=h8`);
    const field = page.getByLabel("Token", { exact: true });
    await field.fill("mistyped");
    await field.press("Enter");
    await sees(page, "#token-error", "did not accept");
    await field.fill(token);
    await field.press("Enter");
    await reaches(page, 1);
    await page.reload();
    await sees(page, "#explanation", /\S/);
    assert.equal(await page.locator("#lines li").count(), 2);
    assert(!page.url().includes(token));
  });

  visit("a move made while the server is gone can be tried again", async (page) => {
    await open(page, "moves=h8");
    await sees(page, "#explanation", /\S/);
    await page.route("**/v1/*", (route) => route.abort());
    await clickSquare(page, "i9");
    await sees(page, "#notice", "cannot be reached");
    assert.deepEqual(await squaresOf(page, ".stone"), ["h8"]);
    await page.unroute("**/v1/*");
    await page.getByRole("button", { name: "Try again" }).click();
    await reaches(page, 2);
  });

  visit("a stream that breaks off or fails says so", async (page) => {
    let body = "";
    await interceptSearches(page, (route) => route.fulfill({ contentType: "text/event-stream", body }));
    await open(page, "moves=h8");
    await sees(page, "#notice", "broke off");
    body = 'id: 1\nevent: error\ndata: {"error": {"message": "out of memory"}}\n\n';
    await page.getByRole("button", { name: "Try again" }).click();
    await sees(page, "#notice", "Out of memory");
  });

  visit("a search that hangs times out, and can be tried again", async (page) => {
    let hangs = true;
    await page.clock.install();
    await interceptSearches(page, (route) => hangs || route.continue());
    const asked = page.waitForRequest((request) => Boolean(request.postData()?.includes("level")));
    await open(page, "mode=play&moves=h8");
    await asked;
    await page.clock.fastForward(31_000);
    await sees(page, "#notice", "did not answer in time");
    await sees(page, "#play-message", "did not get to move");
    hangs = false;
    await button(page, "Try again").click();
    await reaches(page, 2);
  });

  visit("a review whose server dies or hangs says so, and can be run again", async (page) => {
    await page.clock.install();
    await page.route(
      "**/v1/review",
      (route) => route.fulfill({ contentType: "text/event-stream", body: "" }),
      { times: 1 },
    );
    await open(page, "mode=review&moves=a1b2");
    await sees(page, "#verdict", "The review stopped");
    await page.route("**/v1/review", () => {}, { times: 1 });
    const asked = page.waitForRequest("**/v1/review");
    await button(page, "Try again").click();
    await asked;
    await page.clock.fastForward(31_000);
    await sees(page, "#notice", "did not answer in time");
    await button(page, "Review again").click();
    await sees(page, "#verdict", "2. b2 is");
  });

  visit("Cancel stops a slow opening", async (page) => {
    await open(page, "mode=setup&moves=a1");
    const slow = await hold(page, "**/v1/position?*");
    const typed = async () => {
      await page.keyboard.press("o");
      await page.getByLabel("Game text").fill("h8 i9");
      await button(page, "Open").click();
    };
    for (const start of [typed, () => paste(page, "h8 i9")]) {
      const asked = page.waitForRequest("**/v1/position?*");
      await start();
      await asked;
      const calledOff = page.waitForEvent("requestfailed");
      await button(page, "Cancel").click();
      await calledOff;
    }
    await paste(page, "h8 i9");
    await page.getByLabel("Undo").click();
    await reaches(page, 0, 1);
    await button(page, "Cancel").click();
    await slow.release();
    await page.getByLabel("Redo").click();
    await reaches(page, 1);
    assert.deepEqual(await squaresOf(page, ".stone"), ["a1"]);
  });

  visit("a search for a position that was left is called off", async (page) => {
    const held = page.waitForRequest((request) => Boolean(request.postData()?.includes("level")));
    await interceptSearches(page, (route, { moves }) => moves[0] === "h8" || route.continue());
    await open(page, "mode=play&moves=h8");
    const request = await held;
    const calledOff = page.waitForEvent("requestfailed", (failed) => failed === request);
    await page.getByLabel("Undo").click();
    await calledOff;
    await reaches(page, 0, 1);
    await clickSquare(page, "c3");
    await reaches(page, 2);
    assert.deepEqual(await squaresOf(page, ".stone[data-side=black]"), ["c3"]);
  });

  visit("steps that outrun the server add up", async (page) => {
    await open(page, "mode=setup&moves=h8i9j10k11");
    await page.route(
      "**/v1/position",
      (route) => route.request().postDataJSON().moves.length > 1 || route.continue(),
    );
    for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
    await reaches(page, 1, 4);
    assert.deepEqual(await squaresOf(page, ".stone"), ["h8"]);
  });
}

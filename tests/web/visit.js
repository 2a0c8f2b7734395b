// What the browser tests share: one server and one browser, and a watched page for each test.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { startNginx } from "../deploy/proxy.js";
import { startServer } from "../support/server.js";
import { HOST, launchBrowser } from "./browser.js";

/** @import {Browser, BrowserContextOptions, Page} from "playwright-core" */

const PATIENCE_MS = 60_000;
const OWN_ADDRESS = new RegExp(`^(file:|(blob:)?http://(127.0.0.1|${HOST}):)`);

/** @type {Browser} */
let browser;
/** @type {import("../support/server.js").Server} */
export let server;
/** @type {Awaited<ReturnType<typeof startNginx>> | undefined} */
let nginx;

/**
 * Call inside the suite that holds every `visit`.
 * @param {{launch?: () => Promise<Browser>, proxied?: boolean}} [options]
 *   `proxied`: the browser goes through the shipped nginx configuration.
 */
export function shareServerAndBrowser({ launch = launchBrowser, proxied = false } = {}) {
  before(async () => {
    server = await startServer();
    if (proxied) nginx = await startNginx([server.port]);
    browser = await launch();
  });
  after(async () => {
    await browser?.close();
    await nginx?.stop();
    await server?.stop();
  });
}

/**
 * A test with a fresh page. It also fails on an uncaught exception, a breach of the
 * Content-Security-Policy, a missing file, or a request to anywhere but the loopback address.
 * @param {string} name
 * @param {(page: Page, t: import("node:test").TestContext) => Promise<void>} body
 * @param {BrowserContextOptions} [device]
 */
export function visit(name, body, device = {}) {
  test(name, { timeout: 5 * PATIENCE_MS }, async (t) => {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      baseURL: `http://${HOST}:${nginx?.client.port ?? server.port}`,
      ...device,
    });
    t.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on(
      "console",
      (message) => /Content.Security.Policy|^Error: </.test(message.text()) && faults.push(message.text()),
    );
    page.on("response", (response) => response.status() === 404 && faults.push(`404 ${response.url()}`));
    page.on("request", (request) => OWN_ADDRESS.test(request.url()) || faults.push(request.url()));
    await body(page, t).finally(() => assert.deepEqual(faults, []));
  });
}

/** Opens the board, and waits until it is ready. @param {Page} page @param {string} [fields] */
export async function open(page, fields = "") {
  await page.goto(`/#${fields}`);
  await page.locator("body:not([aria-busy])").waitFor();
}

/** What the API itself says. @param {string} route @param {object} request @returns {Promise<any>} */
export async function ask(route, request) {
  const response = await fetch(`${server.url}/v1/${route}`, {
    method: "POST",
    body: JSON.stringify(request),
  });
  assert.equal(response.status, 200);
  return response.json();
}

/**
 * Lets `handle` answer the requests to /v1/analyze that ask for a search; the rest go through.
 * @param {Page} page
 * @param {(route: import("playwright-core").Route, request: any) => unknown} handle
 */
export function interceptSearches(page, handle) {
  return page.route("**/v1/analyze", (route) => {
    const request = route.request().postDataJSON();
    return request.engine === "classic" ? route.continue() : handle(route, request);
  });
}

/** @returns {Promise<Api.Game[]>} */
export async function listGames() {
  return (await (await fetch(`${server.url}/v1/games`)).json()).games;
}

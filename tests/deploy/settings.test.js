// The files in docker/ must agree with the server's own table of settings.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse, parseAllDocuments } from "yaml";
import { binary, root, startServer } from "../support/server.js";

// What a server is allowed, after its drain timeout, to deliver the last answers and log lines.
const LAST_ANSWERS_MS = 10_000;

const read = (/** @type {string} */ name) => readFileSync(join(root, "docker", name), "utf8");

const help = execFileSync(binary, ["serve", "--help"], { encoding: "utf8" });
const defaults = Object.fromEntries(
  [...help.matchAll(/(TENGEN_\w+) \(.*default (.*)\)/g)].map(([, name, value]) => [name, value]),
);

/**
 * The first number that the pattern captures in nginx.conf.
 * @param {RegExp} pattern
 */
const nginxNumber = (pattern) => Number(read("nginx.conf").match(pattern)?.[1]);

/**
 * @param {Record<string, string>} env
 * @param {number} graceSeconds
 */
async function assertDrainsWithin(env, graceSeconds) {
  for (const name of Object.keys(env)) assert.ok(name in defaults, `${name} is no setting`);
  await (await startServer([], { env })).stop("SIGKILL");

  const { TENGEN_DRAIN_DELAY_MS, TENGEN_DRAIN_TIMEOUT_MS } = { ...defaults, ...env };
  const drainMs = Number(TENGEN_DRAIN_DELAY_MS) + Number(TENGEN_DRAIN_TIMEOUT_MS);
  assert.ok(drainMs + LAST_ANSWERS_MS <= graceSeconds * 1000);
}

test("nginx's limits allow for the server's defaults", () => {
  const readTimeoutMs = nginxNumber(/proxy_read_timeout (\d+)s/) * 1000;
  assert.ok(readTimeoutMs > Number(defaults.TENGEN_MAX_TOTAL_TIME_MS));
  const keepAliveMs = nginxNumber(/keepalive_timeout (\d+)s/) * 1000;
  assert.ok(keepAliveMs < Number(defaults.TENGEN_IDLE_TIMEOUT_MS));
  const bodyBytes = nginxNumber(/client_max_body_size (\d+)m/) * 2 ** 20;
  assert.equal(bodyBytes, Number(defaults.TENGEN_MAX_BODY_BYTES));
});

test("compose gives a replica the time to drain", async () => {
  const { tengen } = parse(read("compose.yaml"), { merge: true }).services;
  await assertDrainsWithin(tengen.environment, parseInt(tengen.stop_grace_period));
});

const pod = parseAllDocuments(read("kubernetes.yaml"))[0].toJS().spec.template.spec;
const [container] = pod.containers;

test("Kubernetes gives a pod the time to drain, and no variables of its own", async () => {
  assert.equal(pod.enableServiceLinks, false);
  /** @type {{name: string, value: string}[]} */
  const variables = container.env;
  const env = Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  await assertDrainsWithin(env, pod.terminationGracePeriodSeconds);
});

test("the Kubernetes probes get 200 from a server", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  for (const { httpGet } of [container.readinessProbe, container.livenessProbe])
    assert.equal((await fetch(server.url + httpGet.path)).status, 200, httpGet.path);
});

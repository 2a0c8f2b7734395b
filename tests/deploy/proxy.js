// The shipped nginx configuration in front of real replicas, all on the loopback address.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { root, startServer } from "../support/server.js";
import { findProgram, freePort } from "./programs.js";

/**
 * @typedef {object} Call
 * @property {object} [body] makes it a POST
 * @property {Record<string, string>} [headers]
 * @property {string} [from] the client's address; by default a new one, below the rate limit
 */

/**
 * Waits until the condition holds.
 * @param {string} what
 * @param {() => unknown} condition
 */
export async function until(what, condition) {
  const deadline = Date.now() + 60_000;
  while (!(await condition())) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(10);
  }
}

/**
 * Copies the configuration, with nothing changed but the addresses.
 * @param {string} folder
 * @param {number} port
 * @param {number[]} replicaPorts
 */
function writeConfiguration(folder, port, replicaPorts) {
  const shipped = (/** @type {string} */ name) => readFileSync(join(root, "docker", name), "utf8");
  const main = shipped("nginx.conf").replace("listen 8080;", `listen 127.0.0.1:${port};`);
  assert.ok(main.includes(`127.0.0.1:${port}`));
  writeFileSync(join(folder, "nginx.conf"), main);

  const options = shipped("replicas.conf").match(/^server tengen:8080 resolve(.*;)$/m)?.[1];
  assert.ok(options);
  const servers = replicaPorts.map((each) => `server 127.0.0.1:${each}${options}\n`);
  writeFileSync(join(folder, "replicas.conf"), servers.join(""));
}

/** @param {number} port */
function clientOf(port) {
  let calls = 0;
  const nextAddress = () => `127.0.1.${1 + (calls++ % 250)}`;

  /**
   * Returns when the answer's headers have come.
   * @param {string} path
   * @param {Call} [call]
   * @returns {Promise<import("node:http").IncomingMessage>}
   */
  function open(path, { body, headers, from = nextAddress() } = {}) {
    const method = body ? "POST" : "GET";
    const target = { host: "127.0.0.1", port, localAddress: from, agent: false };
    return new Promise((resolve, reject) => {
      request({ ...target, method, path, headers }, resolve)
        .on("error", reject)
        .end(body && JSON.stringify(body));
    });
  }

  /**
   * @param {string} path
   * @param {Call} [call]
   */
  async function send(path, call) {
    const response = await open(path, call);
    const body = await text(response);
    return { status: response.statusCode, headers: response.headers, json: JSON.parse(body) };
  }

  /**
   * Sends a request as it is written, and returns all that comes back.
   * @param {string} bytes
   */
  function sendRaw(bytes) {
    const socket = connect({ host: "127.0.0.1", port, localAddress: nextAddress() });
    socket.write(bytes);
    return text(socket);
  }

  return { port, open, send, sendRaw };
}

/**
 * nginx in front of the servers on these ports. Returns once it answers.
 * @param {number[]} replicaPorts
 */
export async function startNginx(replicaPorts) {
  const folder = mkdtempSync(join(tmpdir(), "tengen-nginx-"));
  chmodSync(folder, 0o755); // under root, nginx's workers run as nobody
  const port = await freePort();
  writeConfiguration(folder, port, replicaPorts);

  const options = ["-p", folder, "-e", "stderr", "-c", join(folder, "nginx.conf")];
  const nginx = spawn(findProgram("nginx") ?? "nginx", [...options, "-g", "daemon off;"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const errors = text(nginx.stderr);
  async function stop() {
    nginx.kill();
    await errors;
    rmSync(folder, { recursive: true });
  }

  const client = clientOf(port);
  try {
    await until("nginx", async () => {
      if (nginx.exitCode !== null) assert.fail(await errors);
      return client.send("/v1/games").catch(() => false);
    });
  } catch (error) {
    await stop();
    throw error;
  }
  return { client, stop };
}

/**
 * Two replicas of one worker each behind nginx, stopped when the test ends.
 * @param {import("node:test").TestContext} t
 * @param {string[]} [flags] for the replicas
 */
export async function startProxy(t, flags = []) {
  const replicas = await Promise.all([0, 1].map(() => startServer(["--workers", "1", ...flags])));
  t.after(() => Promise.all(replicas.map((replica) => replica.stop("SIGKILL"))));
  const { client, stop } = await startNginx(replicas.map((replica) => replica.port));
  t.after(stop);
  return { ...client, replicas };
}

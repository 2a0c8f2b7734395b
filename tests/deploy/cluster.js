// A real Kubernetes API server, with its etcd, on the loopback address. It has no nodes, so it
// validates and stores objects but runs nothing.
import { spawn } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram, freePort } from "./programs.js";

/**
 * @typedef {object} Reply
 * @property {number | undefined} status
 * @property {string | undefined} warning
 * @property {string} body
 *
 * @typedef {(path: string, object?: object) => Promise<Reply>} Ask GET, or with an object POST
 */

/**
 * Runs a program until the test ends. The promise is rejected, with its log, if it exits.
 * @param {import("node:test").TestContext} t
 * @param {string} name
 * @param {Record<string, string | number>} options
 */
async function run(t, name, options) {
  const flags = Object.entries(options).map(([option, value]) => `--${option}=${value}`);
  const child = spawn(findProgram(name) ?? name, flags, {
    env: {},
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(child, "close");
  t.after(() => child.kill("SIGKILL") && closed);
  const [log] = await Promise.all([text(child.stderr), closed]);
  throw new Error(`${name} exited:\n${log.slice(-2000)}`);
}

/**
 * @param {number} port
 * @param {string} token
 * @param {string} certificateFile which the server writes as it starts
 * @returns {Ask}
 */
const asker = (port, token, certificateFile) => async (path, object) => {
  const sent = request(`https://127.0.0.1:${port}${path}`, {
    method: object ? "POST" : "GET",
    ca: readFileSync(certificateFile),
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
  }).end(object && JSON.stringify(object));
  const [reply] = await once(sent, "response");
  return { status: reply.statusCode, warning: reply.headers.warning, body: await text(reply) };
};

/**
 * Returns once the API server is ready. It is stopped when the test ends.
 * @param {import("node:test").TestContext} t
 */
export async function startCluster(t) {
  const folder = mkdtempSync(join(tmpdir(), "tengen-cluster-"));
  const [key, tokens] = [join(folder, "key.pem"), join(folder, "tokens.csv")];
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(key, privateKey.export({ type: "pkcs1", format: "pem" }));
  const token = randomUUID();
  writeFileSync(tokens, `${token},test,test,system:masters\n`);

  const [port, etcdPort, peerPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const [etcd, peer] = [`http://127.0.0.1:${etcdPort}`, `http://127.0.0.1:${peerPort}`];
  const failure = Promise.race([
    run(t, "etcd", {
      "data-dir": join(folder, "etcd"),
      "listen-client-urls": etcd,
      "advertise-client-urls": etcd,
      "listen-peer-urls": peer,
      "initial-advertise-peer-urls": peer,
      "initial-cluster": `default=${peer}`,
    }),
    run(t, "kube-apiserver", {
      "etcd-servers": etcd,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "endpoint-reconciler-type": "none", // which would refuse a loopback address
      "secure-port": port,
      "cert-dir": folder,
      "token-auth-file": tokens,
      "service-cluster-ip-range": "10.0.0.0/24",
      "service-account-issuer": "test",
      "service-account-key-file": key,
      "service-account-signing-key-file": key,
    }),
  ]);
  t.after(() => rmSync(folder, { recursive: true }));

  const ask = asker(port, token, join(folder, "apiserver.crt"));
  while ((await ask("/readyz").catch(() => null))?.status !== 200)
    await Promise.race([sleep(100, null, { signal: t.signal }), failure]);
  return ask;
}

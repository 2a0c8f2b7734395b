// Has the programs that read docker/kubernetes.yaml and docker/compose.yaml judge them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { parseAllDocuments } from "yaml";
import { root } from "../support/server.js";
import { startCluster } from "./cluster.js";
import { findProgram, needs } from "./programs.js";

const NAMESPACE = "strictest";

/**
 * Where an object is posted. Without strict validation an unknown field is only a warning.
 * @param {{apiVersion: string, kind: string}} object
 */
function collectionOf({ apiVersion, kind }) {
  const group = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
  const scope = kind === "Namespace" ? "" : `/namespaces/${NAMESPACE}`;
  return `${group}${scope}/${kind.toLowerCase()}s?fieldValidation=Strict`;
}

test("Kubernetes admits the manifest and its pod", needs("kube-apiserver", "etcd"), async (t) => {
  const ask = await startCluster(t);
  const manifest = readFileSync(join(root, "docker/kubernetes.yaml"), "utf8");
  const objects = parseAllDocuments(manifest).map((document) => document.toJS());
  const { template } = objects.find(({ kind }) => kind === "Deployment").spec;
  const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
  // No controller runs here to make the service account and the pod.
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "pod" }, spec: template.spec };
  for (const object of [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: NAMESPACE, labels } },
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "default" } },
    ...objects,
    pod,
  ]) {
    const { status, warning, body } = await ask(collectionOf(object), object);
    assert.equal(status, 201, body);
    assert.equal(warning, undefined);
  }

  /** @param {object} change */
  const refusalOf = async (change) =>
    (await ask(collectionOf(pod), { ...pod, spec: { ...pod.spec, ...change } })).body;
  assert.match(await refusalOf({ gracePeriod: 40 }), /unknown field/);
  assert.match(await refusalOf({ securityContext: {} }), /violates PodSecurity/);
});

/**
 * Runs `docker-compose config`, which needs no Docker, in the file's folder.
 * @param {string} file
 * @param {Record<string, string>} env
 */
const composeConfig = (file, env = {}) =>
  spawnSync(findProgram("docker-compose") ?? "", ["--file=-", "config", "--format=json"], {
    cwd: join(root, "docker"),
    env: { ...env, DOCKER_HOST: `unix://${root}/build/no-docker.sock` },
    input: file,
    encoding: "utf8",
  });

test("docker-compose accepts the compose file", needs("docker-compose"), () => {
  const file = readFileSync(join(root, "docker/compose.yaml"), "utf8");
  const { status, stdout, stderr } = composeConfig(file, { REPLICAS: "4", PORT: "9000" });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  const { tengen, nginx } = JSON.parse(stdout).services;
  assert.equal(tengen.deploy.replicas, 4);
  assert.equal(nginx.ports[0].published, "9000");
  assert.ok(existsSync(resolve(tengen.build.context, tengen.build.dockerfile)));
  for (const { source } of nginx.volumes) assert.ok(existsSync(source), source);

  assert.equal(composeConfig(file).stderr, "");
  assert.match(composeConfig(file.replace("read_only", "readonly")).stderr, /readonly/);
});

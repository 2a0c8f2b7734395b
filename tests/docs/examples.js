// Finds the runnable examples of a Markdown page, and runs them.
//
//   ```sh run          must succeed; an HTTP error is a failure
//   ```sh run fails    must show an HTTP error or end with a non-zero status
//   ```sh norun        is left alone, although it calls the server
//
// The next fence may state what an example prints:
//
//   ```text output     exactly this
//   ```json output     JSON in which every field shown has the value shown
//   ```json shape      JSON in which every field shown has the type shown
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { binary } from "../support/server.js";

/**
 * @typedef {{line: number, info: string, text: string}} Fence
 * @typedef {Fence & {expected?: Fence}} Example
 */

const DOCUMENTED_SERVER = /(?:localhost|127\.0\.0\.1):8080/g;
const RUNNABLE = ["sh run", "sh run fails"];
const EXPECTATIONS = ["text output", "json output", "json shape"];
const TIMEOUT_MS = 120_000;

// Notes curl's HTTP statuses and leaves what it prints and returns alone, so that
// an example behaves as it does for a reader.
const PRELUDE = `curl() {
  local headers status=0
  headers=$(mktemp "$HEADERS.XXXXXX")
  command curl --noproxy '*' --dump-header "$headers" "$@" || status=$?
  cat "$headers" >>"$HEADERS"
  return $status
}
`;

/** @param {string} markdown @returns {Fence[]} */
function fences(markdown) {
  return [...markdown.matchAll(/^( *)```(.*)\n([^]*?)^ *```$/gm)].map((match) => ({
    line: markdown.slice(0, match.index).split("\n").length,
    info: match[2].trim(),
    text: match[3].replace(new RegExp(`^${match[1]}`, "gm"), ""),
  }));
}

/**
 * Throws for a mark that would do nothing, or an example that lacks one.
 * @param {string} markdown
 * @returns {Example[]}
 */
export function findExamples(markdown) {
  return fences(markdown).flatMap((fence, index, all) => {
    const { line, info, text } = fence;
    if (RUNNABLE.includes(info)) {
      const next = all[index + 1];
      return [{ ...fence, expected: EXPECTATIONS.includes(next?.info) ? next : undefined }];
    }
    if (EXPECTATIONS.includes(info)) {
      assert(RUNNABLE.includes(all[index - 1]?.info), `line ${line}: "${info}" follows no runnable example`);
    } else if (info !== "sh norun") {
      assert(!/^(sh|bash|shell|json) |^text out/.test(info), `line ${line}: "${info}" is not a known mark`);
      const callsServer = /\bcurl\b/.test(text) && text.search(DOCUMENTED_SERVER) >= 0;
      assert(
        !(callsServer && ["", "sh", "bash", "shell", "console"].includes(info)),
        `line ${line}: mark this example "sh run" or "sh norun"`,
      );
    }
    return [];
  });
}

/** @param {unknown} value */
function typeOf(value) {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** @param {any} actual @param {any} shown @param {boolean} exact @param {string} path */
function assertHolds(actual, shown, exact, path = "") {
  const type = typeOf(shown);
  assert.equal(
    typeOf(actual),
    type,
    `${path || "the output"} is ${typeOf(actual)}, and the page shows ${type}`,
  );
  if (type === "object") {
    for (const key of Object.keys(shown)) assertHolds(actual[key], shown[key], exact, `${path}.${key}`);
  } else if (type === "array" && exact) {
    assert.equal(
      actual.length,
      shown.length,
      `${path} has ${actual.length} items, and the page shows ${shown.length}`,
    );
    for (const index of shown.keys()) assertHolds(actual[index], shown[index], exact, `${path}[${index}]`);
  } else if (type === "array") {
    if (shown.length > 0) assertHolds(actual[0], shown[0], exact, `${path}[0]`);
  } else if (exact) {
    assert.equal(
      actual,
      shown,
      `${path} is ${JSON.stringify(actual)}, and the page shows ${JSON.stringify(shown)}`,
    );
  }
}

/** @param {string} output @param {Fence} expected */
function assertOutput(output, { info, text }) {
  const trimmed = (/** @type {string} */ lines) => lines.replace(/[ \r]+$/gm, "").replace(/^\n+|\n+$/g, "");
  if (info === "text output") assert.equal(trimmed(output), trimmed(text));
  else assertHolds(JSON.parse(output), JSON.parse(text), info === "json output");
}

/**
 * An empty folder for one page's examples, where `tengen` and `build/tengen` are the binary.
 * @param {number} port Stands in for 8080.
 */
export async function openSandbox(port) {
  const folder = await mkdtemp(join(tmpdir(), "tengen-docs-"));
  const bin = join(folder, "build");
  await mkdir(bin);
  await symlink(binary, join(bin, "tengen"));
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: folder,
    LC_ALL: "C.UTF-8",
    HEADERS: join(bin, "headers"),
  };

  /** @param {string} script @returns {Promise<{error: import("node:child_process").ExecFileException | null, stdout: string, stderr: string}>} */
  const bash = (script) =>
    new Promise((resolve) => {
      const options = { cwd: folder, env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 26 };
      execFile("bash", ["-eo", "pipefail", "-c", script], options, (error, stdout, stderr) =>
        resolve({ error, stdout, stderr }),
      ).stdin?.end();
    });

  return {
    /** Rejects unless the example does what its page says. @param {Example} example */
    async run({ info, text, expected }) {
      await writeFile(env.HEADERS, "");
      const { error, stdout, stderr } = await bash(
        PRELUDE + text.replace(DOCUMENTED_SERVER, `127.0.0.1:${port}`),
      );
      assert(!error?.killed, "the example did not end");
      assert.notEqual(error?.code, 127, stderr);
      const httpError = /^HTTP\S+ [45].*/m.exec(await readFile(env.HEADERS, "latin1"))?.[0];
      const failure = httpError ?? (error && `exit status ${error.code}`);
      if (info === "sh run") assert(!failure, `${failure}\n${stdout}${stderr}`);
      else assert(failure, "the example is marked to fail, and succeeded");
      // A command that fails says why on standard error.
      if (expected) assertOutput(stdout || stderr, expected);
    },
    close: () => rm(folder, { recursive: true }),
  };
}

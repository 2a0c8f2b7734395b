import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { root } from "../support/server.js";

/**
 * The path of a program on PATH, in /usr/sbin, or where `.ci/run` puts those from conda-forge.
 * @param {string} name
 */
export function findProgram(name) {
  const onPath = (process.env.PATH ?? "").split(delimiter);
  const folders = [join(root, "build/conda/bin"), ...onPath, "/usr/sbin"];
  return folders
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/**
 * A test's options: skipped without these programs, except in CI, which installs them.
 * @param {string[]} names
 */
export function needs(...names) {
  const missing = names.filter((name) => !findProgram(name));
  const skip = missing.length > 0 && !process.env.CI && `needs ${missing.join(", ")}`;
  return { skip, timeout: 120_000 };
}

/** A port of the loopback address, for a program that cannot choose its own. */
export async function freePort() {
  const socket = createServer().listen(0, "127.0.0.1");
  await once(socket, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (socket.address());
  await once(socket.close(), "close");
  return port;
}

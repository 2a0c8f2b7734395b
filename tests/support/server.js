// Starts the real binary for a JavaScript test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = resolve(process.env.TENGEN_BINARY ?? resolve(root, "build/tengen"));

/**
 * @typedef {object} Server
 * @property {string} url without a final slash
 * @property {number} port
 * @property {Record<string, any>[]} log the lines that it has logged so far
 * @property {(signal?: NodeJS.Signals) => Promise<number | null>} stop gives the exit code
 */

/**
 * Serves on a free port of the loopback address, and returns once it is listening.
 * @param {string[]} [flags]
 * @param {{program?: string, cwd?: string, env?: Record<string, string>}} [options]
 * @returns {Promise<Server>}
 */
export async function startServer(flags = [], { program = binary, cwd, env = {} } = {}) {
  const child = spawn(program, ["serve", "--host", "127.0.0.1", "--port", "0", ...flags], {
    cwd,
    env, // not the caller's, whose TENGEN_* variables would change the settings
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  child.once("close", () => process.off("exit", kill));

  /** @type {Server["log"]} */
  const log = [];
  const lines = createInterface({ input: child.stdout });
  lines.on("line", (line) => log.push(JSON.parse(line)));
  await Promise.race([once(lines, "line"), closed]);
  if (log[0]?.event !== "listening") throw new Error(`${program} did not start`);

  const url = new URL(log[0].url);
  return {
    url: url.origin,
    port: Number(url.port),
    log,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * The path of a program on PATH or in /usr/sbin.
 * @param {string} name
 */
export function findProgram(name) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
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

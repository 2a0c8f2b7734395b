import { readdirSync } from "node:fs";
import { join } from "node:path";

import { root } from "../support/server.js";

/** README.md and the Markdown pages under docs/, from the checkout's root. */
export const pages = [".", "docs", "docs/games"].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name)),
);

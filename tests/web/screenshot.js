// Retakes docs/images/board.png from build/tengen, or from TENGEN_BINARY. Needs pngquant, which
// keeps the picture small.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { root, startServer } from "../support/server.js";
import { launchBrowser, sees } from "./browser.js";

const MOVES = "h8i9f6j8h10j9h9h7j7i8k10i10h11h12i11i6i7j5k4l7m8k6j6";

const server = await startServer();
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1340, height: 770 }, reducedMotion: "reduce" });
  await page.goto(`${server.url}/#moves=${MOVES}`);
  await sees(page, "#explanation", /\S/);
  const picture = execFileSync("pngquant", ["--nofs", "--speed", "1", "-"], {
    input: await page.screenshot(),
  });
  writeFileSync(join(root, "docs/images/board.png"), picture);
} finally {
  await browser.close();
  await server.stop();
}

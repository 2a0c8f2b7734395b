// The web board in Chromium, against the real binary. The parts are one test file, so that the
// browser starts once.
import { describe } from "node:test";

import { addressTests } from "./address.js";
import { analysisTests } from "./analysis.js";
import { connectionTests } from "./connection.js";
import { deviceTests } from "./devices.js";
import { fileTests } from "./files.js";
import { gameTests } from "./games.js";
import { matchTests } from "./match.js";
import { playTests } from "./play.js";
import { refusalTests } from "./refusals.js";
import { reviewTests } from "./review.js";
import { rulesTests } from "./rules-card.js";
import { sequenceTests } from "./sequences.js";
import { studyTests } from "./study.js";
import { troubleTests } from "./trouble.js";
import { shareServerAndBrowser } from "./visit.js";

describe("the web board", () => {
  shareServerAndBrowser();
  playTests();
  analysisTests();
  reviewTests();
  gameTests();
  connectionTests();
  addressTests();
  deviceTests();
  troubleTests();
  matchTests();
  studyTests();
  fileTests();
  refusalTests();
  rulesTests();
  sequenceTests();
});

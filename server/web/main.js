// Starts the page: asks the server what it plays, and connects the panels to one session.

import { Address } from "./address.js";
import { mountAnalysis } from "./analysis.js";
import { api } from "./api.js";
import { mountClock } from "./clock.js";
import { byId, radios } from "./dom.js";
import { mountGame } from "./game.js";
import { mountKeys } from "./keys.js";
import { linkedGame } from "./link.js";
import { mountMoves } from "./moves.js";
import { attempt } from "./notice.js";
import { mountOpen, showCarriedNotes } from "./open.js";
import { mountPlay } from "./play.js";
import { mountPractice } from "./practice.js";
import { mountReview } from "./review.js";
import { Reviewer } from "./reviewer.js";
import { mountRules } from "./rules/rules.js";
import { Session } from "./session.js";
import { mountShare } from "./share.js";
import { MODES } from "./state.js";
import { preferences } from "./storage.js";
import { mountVariant } from "./variant.js";
import { viewOf } from "./view.js";

function mountTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  dataset.theme = preferences.get("theme") ?? "";
  byId("theme").addEventListener("click", () => {
    const systems = system.matches ? "dark" : "light";
    const next = (dataset.theme || systems) === "dark" ? "light" : "dark";
    dataset.theme = next === systems ? "" : next; // back at the system's choice, follow it again
    preferences.set("theme", dataset.theme);
  });
}

function mountDialogs() {
  byId("help").addEventListener("click", () => byId("help-dialog", "dialog").showModal());
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}

/** Tells the styles which game this is, and hides what belongs to another. @param {Api.Game} game */
function dressFor({ name, sides }) {
  Object.assign(document.documentElement.dataset, { game: name, first: sides[0] });
  for (const part of document.querySelectorAll("[data-only]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-only")?.split(" ").includes(name));
  }
}

/** @param {Session} session */
function mountModes(session) {
  const modes = radios(byId("modes"), (value) =>
    session.change({ mode: MODES.find((mode) => mode === value) }),
  );
  session.onState(({ state: { mode } }) => {
    if (!session.changing) modes.value = mode === "practice" ? "review" : mode;
    for (const card of document.querySelectorAll("[data-mode]")) {
      card.toggleAttribute("hidden", card.getAttribute("data-mode") !== mode);
    }
  });
}

/** The rules of what is on the board, which are fetched only while their card is open. @param {Session} session */
function mountRulesCard(session) {
  const card = byId("rules-card", "details");
  const rules = mountRules(byId("rules-text"));
  const show = () =>
    session.attempt(async ({ state: { rule, openingRule, size } }) => {
      if (card.open) await rules.show({ game: session.game.name, rule, openingRule, size });
    });
  card.open = preferences.get("rules") !== "false";
  card.addEventListener("toggle", () => {
    preferences.set("rules", String(card.open));
    show();
  });
  session.onScene(show);
}

async function start() {
  const { games, limits, version } = await api.games();
  const game = linkedGame(games, location.hash.slice(1));
  const view = await viewOf(game);
  const session = new Session(game, limits, view.traits);
  const address = new Address(session, games);
  const reviewer = new Reviewer(session);

  dressFor(game);
  mountModes(session);
  view.mount(session);
  mountGame(session, games);
  mountVariant(session);
  mountMoves(session, reviewer);
  mountPlay(session);
  mountClock(session);
  mountAnalysis(session);
  mountReview(session, reviewer);
  mountPractice(session, reviewer);
  mountRulesCard(session);
  mountOpen(session, games);
  mountShare(session);
  mountKeys();
  byId("version").textContent = `Version ${version}.`;

  await address.read();
  await session.settled(); // the address may have changed meanwhile
  showCarriedNotes();
  document.body.removeAttribute("aria-busy");
}

mountTheme();
mountDialogs();
attempt(start);

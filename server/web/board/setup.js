// Setting up a position. The first edit turns the game so far into a set-up with no moves. On the
// way to a legal position lie others that the server refuses: the scene then has a `problem`.

import { byId, html, radios, segment } from "../dom.js";
import { EMPTY_BOARD, NO_OPENING_RULE } from "../state.js";
import { chip, title } from "../words.js";

/**
 * What the letters of a game's `board` stand for.
 * @typedef {object} Pieces
 * @property {Record<string, string | undefined>} sides By letter.
 * @property {Record<string, string | undefined>} [kinds] By letter, where a piece is more than its side.
 * @property {string} [king] The letter that placing anew takes from its old square.
 * @property {string[]} [keeps] The words of `state` that outlast an edit.
 */

const EMPTY = ".";

/** @param {Api.Game} game @param {Pieces} pieces */
function toolsFor(game, { sides, kinds = {} }) {
  const tools = game.sides.flatMap((side) =>
    Object.keys(sides)
      .filter((letter) => sides[letter] === side)
      .map((letter) => {
        const kind = kinds[letter];
        const owner = kind ? html("span", { class: "unseen" }, `${side} `) : "";
        return segment("tool", letter, chip(game, side), owner, title(kind ?? side));
      }),
  );
  return [...tools, segment("tool", EMPTY, "Erase")];
}

/**
 * @param {import("../session.js").Session} session @param {import("./goban.js").Goban} goban
 * @param {Pieces} pieces @param {() => void} onChange Of the tool.
 */
export function mountSetup(session, goban, pieces, onChange) {
  const { game } = session;
  /** @param {string} label @param {HTMLElement[]} choices */
  const group = (label, choices) =>
    html("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...choices);
  const tools = group("Piece to place", toolsFor(game, pieces));
  const movers = group(
    "Side to move",
    game.sides.map((side) => segment("mover", side, chip(game, side), title(side))),
  );
  const problem = html("p", { id: "setup-error", class: "error", role: "alert" });
  // Clicks on the board that still wait their turn belong to the set-up.
  const analyse = () => session.whenSettled(() => session.change({ mode: "analyse" }));
  const play = () => session.whenSettled(() => session.change({ mode: "play", side: moverNow() }));
  const exits = [
    html("button", { class: "primary", click: analyse }, "Analyse it"),
    html("button", { click: play }, "Play from here"),
  ];
  const tool = radios(tools, onChange);
  const mover = radios(movers, (side) => session.whenSettled(() => edit(board(), side)));
  tool.value = tools.querySelector("input")?.value ?? EMPTY;

  const board = () => session.scene?.position.board ?? [];
  const moverNow = () =>
    session.scene?.position.to_move ?? session.scene?.state.setup?.to_move ?? game.sides[0];

  /** @param {string[]} edited */
  function edit(edited, to_move = moverNow()) {
    const { scene } = session;
    const words = (scene?.problem ? scene.state.setup?.state : scene?.position.state)?.split(" ") ?? [];
    const state = words.filter((word) => pieces.keeps?.includes(word.split("=")[0])).join(" ") || undefined;
    const { tree } = session.state;
    session.change(
      { ...EMPTY_BOARD, openingRule: NO_OPENING_RULE, setup: { board: edited, to_move, state } },
      { milestone: tree.children.length > 0 || tree.comment !== "" },
    );
  }

  function empty() {
    const { layout } = goban;
    const taken = layout.where(board(), (letter) => pieces.sides[letter]);
    edit(taken.reduce((rows, square) => layout.write(rows, square, EMPTY), board()));
  }

  const emptier = session.traits.startsEmpty
    ? ""
    : html("button", { class: "quiet", click: () => session.whenSettled(empty) }, "Erase all");
  byId("setup").append(
    html("h2", {}, "Set up a position", emptier),
    html("p", { class: "lead" }, "Click or tap the board to add a piece, and again to take it away."),
    tools,
    html("div", { class: "field" }, "To move", movers),
    problem,
    html("div", { class: "actions" }, ...exits),
  );
  session.onState((scene) => {
    problem.textContent = scene.problem ? `Not yet a position: ${scene.problem}.` : "";
    for (const exit of exits) exit.disabled = Boolean(scene.problem);
    mover.value = moverNow();
  });

  return {
    /** What a click places. */
    get letter() {
      return tool.value;
    },
    /** @param {string} square @param {string} chosen */
    toggle(square, chosen) {
      const { layout } = goban;
      const before = layout.read(board(), square);
      if (before === undefined) return;
      const letter = before === chosen ? EMPTY : chosen;
      const rows = letter === pieces.king ? board().map((row) => row.replace(letter, EMPTY)) : board();
      edit(layout.write(rows, square, letter));
    },
  };
}

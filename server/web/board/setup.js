// Setting up a position. The first edit turns the game so far into a set-up with no moves. On the
// way to a legal position lie others that the server refuses: those stay here, as a draft.

import { byId, html, radios, segment } from "../dom.js";
import { messageOf } from "../notice.js";
import { EMPTY_BOARD } from "../session.js";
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
 * @param {Pieces} pieces @param {() => void} onChange Of the tool, or of the draft.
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
  const play = () => session.change({ mode: "play", side: mover.value });
  const exits = [
    html("button", { class: "primary", click: () => session.change({ mode: "analyse" }) }, "Analyse it"),
    html("button", { click: play }, "Play from here"),
  ];
  const tool = radios(tools, onChange);
  const mover = radios(movers, () => edit(board()));
  tool.value = tools.querySelector("input")?.value ?? EMPTY;
  /** @type {string[] | null} A board that the server has not accepted, or not yet. */
  let draft = null;

  const board = () => draft ?? session.scene?.position.board ?? [];

  /** @param {string} message */
  function showProblem(message) {
    problem.textContent = message && `Not yet a position: ${message}.`;
    for (const exit of exits) exit.disabled = Boolean(message);
  }

  /** @param {unknown} error */
  function refuse(error) {
    showProblem(messageOf(error));
    onChange();
  }

  /** @param {string[]} edited */
  function edit(edited) {
    draft = edited;
    onChange();
    const words = session.scene?.position.state?.split(" ") ?? [];
    const state = words.filter((word) => pieces.keeps?.includes(word.split("=")[0])).join(" ") || undefined;
    session.change(
      { ...EMPTY_BOARD, setup: { board: edited, to_move: mover.value, state } },
      { milestone: session.state.moves.length > 0, onRefusal: refuse },
    );
  }

  function empty() {
    const { layout } = goban;
    const taken = layout.where(board(), (letter) => pieces.sides[letter]);
    edit(taken.reduce((rows, square) => layout.write(rows, square, EMPTY), board()));
  }

  const emptier = session.traits.startsEmpty
    ? ""
    : html("button", { class: "quiet", click: empty }, "Erase all");
  byId("setup").append(
    html("h2", {}, "Set up a position", emptier),
    html("p", { class: "lead" }, "Click or tap the board to add a piece, and again to take it away."),
    tools,
    html("div", { class: "field" }, "To move", movers),
    problem,
    html("div", { class: "actions" }, ...exits),
  );
  session.onScene(({ state, position }) => {
    draft = null;
    showProblem("");
    mover.value = position.to_move ?? state.setup?.to_move ?? game.sides[0];
  });

  return {
    /** What a click places. */
    get letter() {
      return tool.value;
    },
    get draft() {
      return draft;
    },
    get refused() {
      return problem.textContent !== "";
    },
    /** The draft, or else the position's. */
    get board() {
      return board();
    },
    /** @param {string} square */
    toggle(square) {
      const { layout } = goban;
      const before = layout.read(board(), square);
      if (before === undefined) return;
      const letter = before === tool.value ? EMPTY : tool.value;
      const rows = letter === pieces.king ? board().map((row) => row.replace(letter, EMPTY)) : board();
      edit(layout.write(rows, square, letter));
    },
  };
}

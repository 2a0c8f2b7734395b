// Setting up a position. The first edit turns the game so far into a set-up with no moves.

import { pointOf } from "../board/geometry.js";
import { byId, html, radios, segment } from "../dom.js";
import { EMPTY_BOARD } from "../session.js";
import { chip, title } from "../words.js";

/** @type {Record<string, string>} */
const LETTERS = { black: "X", white: "O", erase: "." };

/** @param {import("../session.js").Session} session @param {() => void} onTool */
export function mountSetup(session, onTool) {
  const { game } = session;
  /** @param {string} name @param {string} label @param {...HTMLElement} more */
  const choice = (name, label, ...more) =>
    html(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": label },
      ...game.sides.map((side) => segment(name, side, chip(game, side), title(side))),
      ...more,
    );
  const tools = choice("tool", "Stone to place", segment("tool", "erase", "Erase"));
  const movers = choice("mover", "Side to move");
  const tool = radios(tools, onTool);
  const mover = radios(movers, () => edit((board) => board));
  tool.value = game.sides[0];

  /** @param {(board: string[]) => string[]} change */
  function edit(change) {
    const { state, scene } = session;
    // Quick edits build on one another, and not on a scene that has yet to catch up.
    const board = state.setup && state.cursor === 0 ? state.setup.board : scene?.position.board;
    if (!board) return;
    const setup = { board: change(board), to_move: mover.value };
    session.change({ ...EMPTY_BOARD, setup }, { milestone: state.moves.length > 0 });
  }

  byId("setup").append(
    html("h2", {}, "Set up a position"),
    html("p", { class: "lead" }, "Click or tap the board to add a stone, and again to take it away."),
    tools,
    html("div", { class: "field" }, "To move", movers),
    html(
      "div",
      { class: "actions" },
      html("button", { class: "primary", click: () => session.change({ mode: "analyse" }) }, "Analyse it"),
      html("button", { click: () => session.change({ mode: "play", side: mover.value }) }, "Play from here"),
    ),
  );
  session.onScene(({ state, position }) => {
    mover.value = position.to_move ?? state.setup?.to_move ?? game.sides[0];
  });

  return {
    /** The side whose stone a click places, if any. */
    get side() {
      return tool.value === "erase" ? null : tool.value;
    },
    /** @param {string} square */
    toggle(square) {
      const { row, col } = pointOf(square, session.state.size);
      const letter = LETTERS[tool.value];
      /** @param {string} letters */
      const toggled = (letters) =>
        letters.slice(0, col) + (letters[col] === letter ? LETTERS.erase : letter) + letters.slice(col + 1);
      edit((board) => board.with(row, toggled(board[row])));
    },
  };
}

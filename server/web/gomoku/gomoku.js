// Gomoku's drawing, as the rest of the page sees it.

import { createCounters } from "../board/counters.js";
import { lettered } from "../board/geometry.js";
import { Goban } from "../board/goban.js";
import { mountSetup } from "../board/setup.js";
import { forbidden, lit } from "../board/symbols.js";
import { byId } from "../dom.js";
import { notify } from "../notice.js";
import { createOverlays } from "./overlays.js";
import * as shapes from "./shapes.js";

/** @import {GameView, Marks} from "../view.js" */

/** Each row's heading, with black's counter and white's. */
const COUNTER_ROWS = [
  ["Threes", "threex", "threeo"],
  ["Four squares", "n_xm", "n_om"],
  ["Double threes", "n_xcici", "n_ocici"],
  ["Four-threes", "n_xmci", "n_omci"],
  ["Double fours", "n_xmm", "n_omm"],
  ["Winning fours", "last_mx", "last_mo"],
  ["Strong delays", "delastx", "delasto"],
  ["Weak delays", "dlastx", "dlasto"],
  ["Best square", "maxRCx", "maxRCo"],
  ["Top value", "topRC"],
];

/** @type {GameView["mount"]} */
function mount(session, onMove) {
  /** @param {string} square @returns {string | undefined} */
  const stoneAt = (square) => shapes.SIDE_OF_LETTER[goban.layout.read(setup.board, square) ?? ""];
  const goban = new Goban(byId("board"), shapes.SURFACE, (square) => stoneAt(square) ?? "empty", pick);
  const setup = mountSetup(session, goban, { sides: shapes.SIDE_OF_LETTER }, () => {
    invite();
    draw();
  });
  const overlays = createOverlays(session.game, () => draw());
  const counters = createCounters(session.game, COUNTER_ROWS, (squares, side) => {
    goban.draw("lit", lit(squares, side, goban.layout));
  });
  /** @type {Marks} */
  let marks = {};
  let movesShown = 0;
  let heated = false;

  /** @param {string} square */
  function pick(square) {
    const { state, scene } = session;
    if (!scene) return;
    if (state.mode === "setup") return setup.toggle(square);
    const { to_move, legal_moves } = scene.position;
    // The second click of a double click may come before the first one's stone.
    if (!to_move || stoneAt(square) || state.moves[state.cursor - 1] === square) return;
    if (session.changing || legal_moves.includes(square)) return onMove(square);
    if (mover())
      notify(`${square} is forbidden to ${to_move}, and loses the game.`, {
        label: "Play it anyway",
        run: () => onMove(square),
      });
  }

  /** Whose stone a click would place. */
  function mover() {
    const { mode, side } = session.state;
    const toMove = session.scene?.position.to_move ?? null;
    if (mode === "setup") return shapes.SIDE_OF_LETTER[setup.letter];
    return mode === "play" && toMove !== side ? null : toMove;
  }

  function invite() {
    const side = mover();
    goban.invite((square) =>
      side && !stoneAt(square) ? [goban.layout.on(square, { "data-side": side }, shapes.body())] : null,
    );
  }

  function draw(placed = false) {
    const { position, facts } = session.scene ?? {};
    if (!position || !facts) return;
    const { line } = marks;
    const { layout } = goban;
    // These facts are false of a refused draft, and of the position before the last move, where a line may start.
    const stale = Boolean(line?.instead) || setup.refused;
    const heat = overlays.show(facts, layout);
    const threatened = overlays.threats && !stale && heat.length === 0;
    const shown = setup.draft ? { board: setup.draft, moves: [] } : position;
    const numbered = overlays.numbered && !line;
    goban.draw("heat", stale ? [] : heat);
    goban.draw("threats", threatened ? shapes.threats(facts, layout) : []);
    goban.draw("stones", shapes.stones(shown, layout, { numbered, placed, without: line?.instead }));
    goban.draw("signs", stale ? [] : forbidden(facts, layout));
    heated = heat.length > 0;
    drawAdvice();
  }

  function drawAdvice() {
    // Win rates among a heat map's numbers would be taken for more of them.
    const candidates = marks.candidates?.filter(({ label }) => !heated || !label);
    goban.draw("advice", shapes.advice({ ...marks, candidates }, goban.layout));
  }

  byId("insight").append(counters.card, overlays.card);
  session.onScene(({ position, facts }) => {
    marks = {};
    goban.setLayout(lettered(position.board));
    invite();
    draw(position.moves.length === movesShown + 1);
    movesShown = position.moves.length;
    counters.show(position.counters, facts?.counter_squares);
  });

  return {
    mark(changes) {
      const hadLine = Boolean(marks.line);
      marks = { ...marks, ...changes };
      if (hadLine || marks.line) draw();
      else drawAdvice();
    },
    focus: () => goban.element.focus(),
  };
}

/** @type {GameView} */
export const view = {
  traits: {
    factsOptions: { engine: "classic", boards: true },
    startsEmpty: true,
    alternates: true,
    timesWins: true,
    howToMove: () => "Click or tap the board to play.",
  },
  mount,
};

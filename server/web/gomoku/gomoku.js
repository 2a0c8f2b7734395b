// Gomoku's drawing, as the rest of the page sees it.

import { createCounters } from "../board/counters.js";
import { Goban } from "../board/goban.js";
import { byId } from "../dom.js";
import { notify } from "../notice.js";
import { grid, STONE_RADIUS, stoneOn } from "./grid.js";
import { createOverlays } from "./overlays.js";
import { mountSetup } from "./setup.js";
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
  const stoneAt = (/** @type {string} */ square) => stoneOn(session.scene?.position.board ?? [], square);
  const goban = new Goban(
    byId("board"),
    {
      fromTop: false,
      radius: STONE_RADIUS,
      margins: () => [12, 8.5],
      grid,
      describe: (square) => stoneAt(square) ?? "empty",
    },
    pick,
  );
  const setup = mountSetup(session, invite);
  const overlays = createOverlays(session.game, () => draw());
  const counters = createCounters(session.game, COUNTER_ROWS, (squares, side) => {
    goban.draw("lit", shapes.lit(squares, side, session.scene?.state.size ?? 0));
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
    const { to_move, board, legal_moves } = scene.position;
    // The second click of a double click may come before the first one's stone.
    if (!to_move || stoneOn(board, square) || state.moves[state.cursor - 1] === square) return;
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
    if (mode === "setup") return setup.side;
    return mode === "play" && toMove !== side ? null : toMove;
  }

  function invite() {
    const side = mover();
    goban.invite((square) => (side && !stoneAt(square) ? { side } : null));
  }

  function draw(placed = false) {
    const { position, facts } = session.scene ?? {};
    if (!position || !facts) return;
    const { line } = marks;
    // A line that replaces the last move starts from another position, where these facts are false.
    const rewound = Boolean(line?.instead);
    const heat = overlays.show(facts);
    goban.draw("heat", rewound ? [] : heat);
    goban.draw("threats", overlays.threats && !rewound && heat.length === 0 ? shapes.threats(facts) : []);
    goban.draw(
      "stones",
      shapes.stones(position, { numbered: overlays.numbered && !line, placed, without: line?.instead }),
    );
    goban.draw("forbidden", rewound ? [] : shapes.forbidden(facts));
    heated = heat.length > 0;
    drawAdvice();
  }

  function drawAdvice() {
    // Win rates among a heat map's numbers would be taken for more of them.
    const candidates = marks.candidates?.filter(({ label }) => !heated || !label);
    goban.draw("advice", shapes.advice({ ...marks, candidates }, session.scene?.state.size ?? 0));
  }

  byId("insight").append(counters.card, overlays.card);
  session.onScene(({ position, facts }) => {
    marks = {};
    goban.setSize(position.size);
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
export const gomoku = {
  traits: {
    factsOptions: { engine: "classic", boards: true },
    editable: true,
    alternates: true,
    timesWins: true,
  },
  mount,
};

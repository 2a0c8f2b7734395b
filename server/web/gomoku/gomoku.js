// Gomoku's drawing, as the rest of the page sees it.

import { createCounters } from "../board/counters.js";
import { lettered } from "../board/geometry.js";
import { Goban } from "../board/goban.js";
import { mountPass, picking } from "../board/picking.js";
import { mountSetup } from "../board/setup.js";
import { forbidden, lit } from "../board/symbols.js";
import { byId } from "../dom.js";
import { notify } from "../notice.js";
import { whyNoMove } from "../turns.js";
import { title } from "../words.js";
import { mountOpening, taskOf } from "./opening.js";
import { createOverlays } from "./overlays.js";
import * as shapes from "./shapes.js";

/** @import {Scene} from "../session.js" */
/** @import {GameView} from "../view.js" */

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

/** @type {Record<string, string>} */
const FOULS = {
  overline: "six or more in a row",
  double_four: "a double four",
  double_three: "a double three",
};

/** @type {GameView["mount"]} */
function mount(session) {
  const { game } = session;
  /** @param {string} square @returns {string | undefined} */
  const stoneAt = (square) =>
    shapes.SIDE_OF_LETTER[goban.layout.read(session.scene?.position.board ?? [], square) ?? ""];
  const goban = new Goban(
    byId("board"),
    shapes.SURFACE,
    (square) => stoneAt(square) ?? "empty",
    picking(session, pick, /** @returns {string} */ () => setup.letter),
  );
  const setup = mountSetup(session, goban, { sides: shapes.SIDE_OF_LETTER }, invite);
  const overlays = createOverlays(game, () => draw());
  /** @param {string[]} squares @param {string} [side] */
  const light = (squares, side) => goban.draw("lit", lit(squares, side, goban.layout));
  const counters = createCounters(game, COUNTER_ROWS, light);
  const offerPass = mountPass(session);
  let movesShown = 0;
  let heated = false;

  /**
   * @param {string} square @param {Scene} scene @param {string} letter
   * @returns {import("../board/picking.js").Refusal}
   */
  function pick(square, scene, letter) {
    const { state, position, marks } = scene;
    if (state.mode === "setup") return setup.toggle(square, letter);
    const marked = marks.candidates?.find(({ move }) => shapes.squareOf(move) === square);
    if (marked?.pick) return marked.pick();
    const barred = whyNoMove(game, scene);
    if (barred) return barred;
    const move = position.legal_moves.find((each) => shapes.squareOf(each) === square);
    if (move) return session.play(move);
    if (stoneAt(square)) return `${square} is taken.`;
    if (!position.task) return warnOfFoul(square, position);
    return position.legal_moves[0].startsWith("offer:") ? { move: `offer:${square}` } : taskOf(game, scene);
  }

  /** @param {string} square @param {Api.Position} position */
  function warnOfFoul(square, { to_move, forbidden = [], forbidden_reasons = [], forbidden_stones = [] }) {
    const index = forbidden.indexOf(square);
    light([square, ...forbidden_stones[index]], to_move ?? "");
    notify(
      `${square} makes ${FOULS[forbidden_reasons[index]]}, which is forbidden to ${to_move} and loses the game.`,
      {
        label: "Play it anyway",
        run: () => session.play(square),
      },
    );
  }

  /** The stone that a click would place. */
  function invite() {
    const { scene } = session;
    if (!scene) return;
    const { state, position } = scene;
    const side =
      state.mode === "setup"
        ? shapes.SIDE_OF_LETTER[setup.letter]
        : !whyNoMove(game, scene) && position.to_move;
    const zone = state.mode !== "setup" && position.task ? position.legal_moves.map(shapes.squareOf) : null;
    goban.invite((square) =>
      side && !stoneAt(square) && (zone?.includes(square) ?? true)
        ? [goban.layout.on(square, { "data-side": side }, shapes.body())]
        : null,
    );
  }

  function draw(placed = false) {
    if (!session.scene) return;
    const { position, facts = {}, marks } = session.scene;
    const { line } = marks;
    const { layout } = goban;
    // The facts are false of the position before the last move, where a line may start.
    const stale = Boolean(line?.instead);
    const heat = overlays.show(facts, layout);
    const threatened = overlays.threats && !stale && heat.length === 0;
    const numbered = overlays.numbered && !line;
    goban.draw("ground", stale ? [] : shapes.zone(position, layout));
    goban.draw("heat", stale ? [] : heat);
    goban.draw("threats", threatened ? shapes.threats(facts, layout) : []);
    goban.draw("stones", shapes.stones(position, layout, { numbered, placed, without: line?.instead }));
    goban.draw("signs", stale ? [] : [...forbidden(facts, layout), ...shapes.offers(position, layout)]);
    heated = heat.length > 0;
    drawAdvice();
  }

  function drawAdvice() {
    const marks = session.scene?.marks ?? {};
    // Win rates among a heat map's numbers would be taken for more of them.
    const candidates = marks.candidates?.filter(({ label }) => !heated || !label);
    goban.draw("advice", shapes.advice({ ...marks, candidates }, goban.layout));
  }

  byId("insight").append(counters.card, overlays.card);
  mountOpening(session);
  session.onMarks((before) => (before.line || session.scene?.marks.line ? draw() : drawAdvice()));
  session.onScene((scene) => {
    const { state, position, facts, problem } = scene;
    goban.setLayout(lettered(position.board));
    invite();
    draw(position.moves.length === movesShown + 1);
    movesShown = position.moves.length;
    counters.show(problem ? null : position.counters, facts?.counter_squares);
    const mayPass =
      state.mode !== "setup" && !whyNoMove(game, scene) && position.legal_moves.includes("pass");
    const why = `${title(position.to_move ?? "")} must pass: every empty square is forbidden.`;
    offerPass(mayPass ? "pass" : undefined, "Pass", position.legal_moves.length === 1 ? why : "");
  });
}

/** @type {GameView} */
export const view = {
  traits: {
    factsOptions: { engine: "classic", boards: true },
    startsEmpty: true,
    alternates: true,
    timesWins: true,
    howToMove: ({ task }) =>
      task ? "The opening's next step is under the board." : "Click or tap the board to play.",
  },
  mount,
};

// The board of every game but gomoku, as the rest of the page sees it. Whatever can be clicked comes
// from `legal_moves`. A game that shows more than its pieces extends the class.

import { squaresOf } from "../board/geometry.js";
import { Goban } from "../board/goban.js";
import { mountPass, picking } from "../board/picking.js";
import { mountSetup } from "../board/setup.js";
import { lit } from "../board/symbols.js";
import { byId } from "../dom.js";
import { whyNoMove } from "../turns.js";
import { title } from "../words.js";
import { mountCards } from "./cards.js";
import { Drawing } from "./drawing.js";
import { USUAL_STYLE } from "./look.js";
import { Picker } from "./picker.js";

/** @import {Scene, Session} from "../session.js" */
/** @import {Refusal} from "../board/picking.js" */
/** @import {GameView, Marks} from "../view.js" */
/** @import {Look} from "./look.js" */

/**
 * What a position shows besides its pieces.
 * @typedef {object} Decoration
 * @property {SVGElement[]} [below] Under the pieces.
 * @property {SVGElement[]} [above]
 * @property {string[]} [faded] The squares of the pieces that are out of action.
 */

export class SquaresBoard {
  picker = new Picker();
  #offerPass;

  /** @param {Look} look @param {Session} session */
  constructor(look, session) {
    this.look = { ...USUAL_STYLE, ...look };
    this.session = session;
    this.#offerPass = mountPass(session);
    /** @type {Goban} */
    this.goban = new Goban(
      byId("board"),
      this.look.surface,
      (square) => this.describe(square).join(", "),
      picking(
        session,
        (square, scene, letter) =>
          scene.state.mode === "setup" ? this.setup.toggle(square, letter) : this.pick(square, scene),
        () => this.setup.letter,
      ),
    );
    this.drawing = new Drawing(this.look, this.goban);
    this.setup = mountSetup(session, this.goban, look, () => this.draw());
    const showCards = mountCards(session, (squares, side) =>
      this.goban.draw("lit", lit(squares, side, this.layout)),
    );
    session.onMarks((before) => {
      const { line, analysis } = this.marks;
      if (before.line?.instead !== line?.instead || before.analysis !== analysis) this.draw();
      else this.#drawAdvice();
    });
    session.onScene((scene) => {
      this.show(scene);
      showCards(
        scene.problem ? null : scene.position.counters,
        scene.problem ? {} : this.counted(scene.position),
      );
    });
  }

  get layout() {
    return this.goban.layout;
  }

  /** @returns {Marks} */
  get marks() {
    return this.session.scene?.marks ?? {};
  }

  /** Whether a click makes a move: not in a set-up, nor on the computer's turn. */
  get mayMove() {
    const { game, scene } = this.session;
    return scene !== null && scene.state.mode !== "setup" && !whyNoMove(game, scene);
  }

  /** @param {Scene} scene */
  show({ position }) {
    this.goban.setLayout(this.look.layout(position));
    // Before the throw, `legal_moves` holds those of every throw.
    const moves = this.mayMove && !position.throws?.length ? position.legal_moves : [];
    this.picker.offer(
      moves.flatMap((move) => this.drawing.gesture(move).clicks.map((clicks) => ({ move, clicks }))),
    );
    const { pass } = this.picker;
    this.#offerPass(pass, this.look.passLabel ?? title(pass ?? ""), this.#whyPass(position));
    this.draw();
  }

  /** Empty unless there is no other move. @param {Api.Position} position */
  #whyPass(position) {
    const isForced = this.picker.pass && position.legal_moves.length === 1;
    return isForced ? this.look.whyPass(position) : "";
  }

  /** @param {string} square @param {Scene} scene @returns {Refusal} */
  pick(square, scene) {
    const { picker } = this;
    const marked = this.marks.candidates?.find(({ move }) => this.drawing.landing(move) === square);
    if (marked?.pick && !picker.busy) return marked.pick();
    const move = picker.moveAt(square);
    if (move) return this.session.play(move);
    const { held } = picker;
    const isHeard = picker.takes(square) || held.at(-1) === square;
    picker.click(square);
    this.draw();
    if (isHeard) return;
    return (
      whyNoMove(this.session.game, scene) ||
      this.#whyPass(scene.position) ||
      this.refusal(square, held, scene.position)
    );
  }

  /** Why a click on the person's turn did nothing. @param {string} square @param {string[]} held @param {Api.Position} position @returns {Refusal} */
  refusal(square, held, position) {
    const side = this.look.sides[this.letterOn(square)];
    const isPlacing = [...this.picker.next.values()].some(Boolean) && held.length === 0;
    if (isPlacing) return { move: square };
    if (side === position.to_move && held.length < 2) return this.whyStuck(square, position);
    if (held.length > 0) return { move: this.look.spell([...held, square], position) };
    return side
      ? `The piece on ${square} belongs to the other side.`
      : "Choose a piece first, and then where it goes.";
  }

  /** The server's reason against one step tells why a piece has no move. @param {string} square @param {Api.Position} position @returns {Refusal} */
  whyStuck(square, position) {
    const about = `The piece on ${square} cannot move`;
    const { row, col } = this.layout.pointOf(square);
    const beside = [-1, 1].flatMap((step) => [
      { row: row + step, col },
      { row, col: col + step },
    ]);
    const free = beside
      .map((point) => this.layout.nameAt(point))
      .find((name) => name && !this.look.sides[this.letterOn(name)]);
    return free ? { move: this.look.spell([square, free], position), about } : `${about}: it is hemmed in.`;
  }

  /** @param {string} square */
  letterOn(square) {
    return this.layout.read(this.session.scene?.position.board ?? [], square) ?? "";
  }

  /** What a screen reader says of a square. @param {string} square */
  describe(square) {
    const letter = this.letterOn(square);
    const words = [this.look.sides[letter] ?? "empty", this.look.kinds?.[letter] ?? []].flat();
    if (this.selection().includes(square)) return [...words, "selected"];
    return this.picker.moveAt(square) ? [...words, "a legal move"] : words;
  }

  /** The pieces that are picked up. */
  selection() {
    return this.picker.held;
  }

  /** The squares that the last move touched. @param {Api.Position} position */
  trail({ moves }) {
    const { from, to } = this.drawing.gesture(moves.at(-1));
    return [...from, ...to];
  }

  /** The squares that each counter counts, where the answer tells. @type {(position: Api.Position) => Record<string, string[]>} */
  counted() {
    return {};
  }

  /** Names each side's lists as its counters are named. @param {(side: string, index: number) => Record<string, string[]>} listsOf */
  bySide(listsOf) {
    const named = this.session.game.sides.flatMap((side, index) =>
      Object.entries(listsOf(side, index)).map(([name, squares]) => [`${side}_${name}`, squares]),
    );
    return Object.fromEntries(named);
  }

  /** @param {string} side @param {string[]} board */
  piecesOf(side, board) {
    return this.layout.where(board, (letter) => this.look.sides[letter] === side);
  }

  /** @type {(position: Api.Position) => Decoration} */
  decorate() {
    return {};
  }

  draw() {
    if (!this.session.scene) return;
    const { goban, drawing } = this;
    const { position, previous, problem } = this.session.scene;
    // A line that replaces the last move starts from the position before it.
    const rewound = this.marks.line?.instead ? previous : undefined;
    const current = !rewound;
    const { below = [], above = [], faded } = problem ? {} : this.decorate(rewound ?? position);
    const offers = current ? this.#offers() : [];
    goban.draw("ground", [
      ...this.look.ground(position, this.layout),
      ...drawing.tint(current ? this.trail(position) : [], "trail"),
      ...drawing.tint(current ? this.selection() : [], "selected"),
    ]);
    goban.draw("threats", below);
    const pieces = current
      ? drawing.pieces(position.board, previous?.board, position.moves.at(-1))
      : drawing.pieces(rewound.board);
    for (const piece of pieces) if (faded?.includes(piece.dataset.square ?? "")) piece.classList.add("faded");
    goban.draw("stones", pieces);
    goban.draw("signs", [...above, ...offers]);
    goban.invite((square) => this.#preview(square));
    this.#drawAdvice();
  }

  /** Where the next click may go. With nothing picked up, only placements are shown. */
  #offers() {
    const { next, held } = this.picker;
    return [...next].flatMap(([square, completes]) => {
      if (!completes && held.length === 0) return [];
      return [this.drawing.offer(square, this.look.sides[this.letterOn(square)] ? "option" : "target")];
    });
  }

  /** The pieces that a click on `square` would put down; null if it would do nothing. @param {string} square */
  #preview(square) {
    const { drawing, setup, look } = this;
    if (this.session.state.mode === "setup")
      return look.sides[setup.letter] && this.letterOn(square) ? [drawing.piece(square, setup.letter)] : [];
    const move = this.picker.moveAt(square);
    if (!move) return this.picker.takes(square) ? [] : null;
    const { from, to } = drawing.gesture(move);
    if (from.length > 0) return to.map((target, index) => drawing.piece(target, this.letterOn(from[index])));
    const mover = this.session.scene?.position.to_move;
    const letter = Object.keys(look.sides).find((each) => look.sides[each] === mover);
    return letter && !look.sides[this.letterOn(square)] ? [drawing.piece(square, letter)] : [];
  }

  #drawAdvice() {
    const { game, traits } = this.session;
    const { line } = this.marks;
    // Someone who has picked up a piece wants to see its moves alone.
    const held = this.picker.busy ? this.picker.held : [];
    if (!line || (held.length > 0 && !line.instead))
      return this.goban.draw("advice", this.drawing.advice(this.marks, held));
    const first = game.sides.indexOf(line.side);
    const sideOf = (/** @type {number} */ index) =>
      traits.alternates ? game.sides[(first + index) % 2] : undefined;
    this.goban.draw("advice", this.drawing.line(line.moves, sideOf));
  }
}

/** @param {Api.Position} position */
function howToMove({ legal_moves }) {
  const most = Math.max(...legal_moves.map((move) => squaresOf(move).length));
  if (most === 0) return `You can only ${legal_moves.join(" or ")}.`;
  return most === 1 ? "Click or tap the board to play." : "Choose a piece, then where it goes.";
}

/** @param {Look} look @param {typeof SquaresBoard} [Board] @returns {GameView} */
export function squaresView(look, Board = SquaresBoard) {
  return {
    traits: { startsEmpty: false, alternates: true, timesWins: true, howToMove, ...look.traits },
    mount: (session) => new Board(look, session),
  };
}

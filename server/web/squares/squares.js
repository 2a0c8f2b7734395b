// The board of every game but gomoku, as the rest of the page sees it. Whatever can be clicked comes
// from `legal_moves`. A game that shows more than its pieces extends the class.

import { squaresOf } from "../board/geometry.js";
import { Goban } from "../board/goban.js";
import { mountSetup } from "../board/setup.js";
import { lit } from "../board/symbols.js";
import { byId } from "../dom.js";
import { title } from "../words.js";
import { mountCards } from "./cards.js";
import { Drawing } from "./drawing.js";
import { USUAL_STYLE } from "./look.js";
import { Picker } from "./picker.js";

/** @import {Scene, Session} from "../session.js" */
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
  /** @type {Marks} */
  marks = {};
  picker = new Picker();
  #onMove;

  /** @param {Look} look @param {Session} session @param {(move: string) => void} onMove */
  constructor(look, session, onMove) {
    this.look = { ...USUAL_STYLE, ...look };
    this.session = session;
    this.#onMove = onMove;
    /** @type {Goban} */
    this.goban = new Goban(
      byId("board"),
      this.look.surface,
      (square) => this.describe(square).join(", "),
      (square) => this.pick(square),
    );
    this.drawing = new Drawing(this.look, this.goban);
    this.setup = mountSetup(session, this.goban, look, () => this.draw());
    const showCards = mountCards(session, (squares, side) =>
      this.goban.draw("lit", lit(squares, side, this.layout)),
    );
    byId("pass").addEventListener("click", () => this.play(this.picker.pass));
    session.onScene((scene) => {
      this.show(scene);
      showCards(scene.position, this.counted(scene.position));
    });
  }

  get layout() {
    return this.goban.layout;
  }

  /** Whether a click makes a move: not in a set-up, nor on the computer's turn. */
  get mayMove() {
    const { state, position } = this.session.scene ?? {};
    if (!position?.to_move || state?.mode === "setup") return false;
    return state?.mode !== "play" || position.to_move === state.side;
  }

  /** @param {Marks} changes */
  mark(changes) {
    const wasRewound = this.marks.line?.instead;
    this.marks = { ...this.marks, ...changes };
    if (wasRewound !== this.marks.line?.instead || changes.analysis) this.draw();
    else this.#drawAdvice();
  }

  focus() {
    this.goban.element.focus();
  }

  /** @param {string | undefined} move */
  play(move) {
    // `legal_moves` are stale while a change is on its way.
    if (move && !this.session.changing) this.#onMove(move);
  }

  /** @param {Scene} scene */
  show({ position }) {
    this.goban.setLayout(this.look.layout(position));
    // Before the throw, `legal_moves` holds those of every throw.
    const moves = this.mayMove && !position.throws?.length ? position.legal_moves : [];
    this.picker.offer(
      moves.flatMap((move) => this.drawing.gesture(move).clicks.map((clicks) => ({ move, clicks }))),
    );
    this.marks = {};
    const { pass } = this.picker;
    byId("pass").textContent = this.look.passLabel ?? title(pass ?? "");
    byId("pass").hidden = !pass;
    byId("pass").classList.toggle("primary", this.picker.next.size === 0);
    this.draw();
  }

  /** @param {string} square */
  pick(square) {
    if (this.session.state.mode === "setup") return this.setup.toggle(square);
    const move = this.picker.moveAt(square);
    if (move) return this.play(move);
    this.picker.click(square);
    this.draw();
  }

  /** @param {string} square */
  letterOn(square) {
    return this.layout.read(this.setup.board, square) ?? "";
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
    const { goban, drawing, setup } = this;
    const { position, previous } = this.session.scene;
    // A line that replaces the last move starts from the position before it.
    const rewound = this.marks.line?.instead ? previous : undefined;
    const current = !rewound && !setup.draft;
    const { below = [], above = [], faded } = setup.refused ? {} : this.decorate(rewound ?? position);
    const offers = current ? this.#offers() : [];
    goban.draw("ground", [
      ...this.look.ground(position, this.layout),
      ...drawing.tint(current ? this.trail(position) : [], "trail"),
      ...drawing.tint(current ? this.selection() : [], "selected"),
    ]);
    goban.draw("threats", below);
    const pieces = current
      ? drawing.pieces(position.board, previous?.board, position.moves.at(-1))
      : drawing.pieces(rewound?.board ?? setup.board);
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
    mount: (session, onMove) => new Board(look, session, onMove),
  };
}

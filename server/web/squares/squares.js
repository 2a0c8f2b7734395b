// The games that are played inside the squares, as the rest of the page sees them. Whatever can be
// clicked comes from `legal_moves`.

import { PITCH, squaresOf } from "../board/geometry.js";
import { Goban } from "../board/goban.js";
import { byId } from "../dom.js";
import { title } from "../words.js";
import { mountCards } from "./cards.js";
import { Drawing, PIECE_RADIUS, rimOf } from "./drawing.js";

/** @import {Scene, Session} from "../session.js" */
/** @import {GameView, Marks} from "../view.js" */
/** @import {Look} from "./looks.js" */

class SquaresBoard {
  /** @type {Marks} */
  #marks = {};
  /** @type {{move: string, from?: string, to?: string}[]} The moves that are the person's to make. */
  #choices = [];
  /** @type {string | undefined} */
  #selected;
  /** @type {string | undefined} The one piece that can move, as in a chain, which needs no selecting. */
  #only;

  /** @param {Look} look @param {Session} session @param {(move: string) => void} onMove */
  constructor(look, session, onMove) {
    this.session = session;
    this.drawing = new Drawing(look);
    // `legal_moves` are stale while a change is on its way.
    this.play = (/** @type {string | undefined} */ move) => move && !session.changing && onMove(move);
    this.goban = new Goban(
      byId("board"),
      {
        fromTop: look.fromTop ?? false,
        radius: PIECE_RADIUS,
        margins: (size) => Array(2).fill(PITCH / 2 + rimOf(size)),
        grid: () => this.drawing.grid(),
        describe: (square) => this.#describe(square),
      },
      (square) => this.#pick(square),
    );
    this.goban.element.classList.add("squares");
    byId("pass").addEventListener("click", () => this.play(this.#moveTo(undefined)));
    session.onScene((scene) => this.#show(scene));
  }

  /** @param {Marks} changes */
  mark(changes) {
    const wasRewound = this.#marks.line?.instead;
    this.#marks = { ...this.#marks, ...changes };
    if (wasRewound !== this.#marks.line?.instead) this.#draw();
    else this.#drawAdvice();
  }

  focus() {
    this.goban.element.focus();
  }

  /** @param {Scene} scene */
  #show({ state, position }) {
    const theirs = state.mode !== "play" || position.to_move === state.side;
    this.#choices = (theirs ? position.legal_moves : []).map((move) => {
      const squares = squaresOf(move);
      return { move, from: squares.at(-2), to: squares.at(-1) };
    });
    const pieces = new Set(this.#choices.flatMap(({ from }) => from ?? []));
    this.#selected = this.#only = pieces.size === 1 ? [...pieces][0] : undefined;
    this.#marks = {};

    const pass = byId("pass");
    pass.textContent = title(this.#moveTo(undefined) ?? "");
    pass.hidden = !pass.textContent;
    this.drawing.size = position.size;
    this.goban.setSize(position.size);
    this.#draw();
  }

  /** The move that a click on `square` makes; without a square, the pass or the stop. @param {string | undefined} square */
  #moveTo(square) {
    return this.#choices.find(({ from, to }) => to === square && (!from || from === this.#selected))?.move;
  }

  /** @param {string} square */
  #canSelect(square) {
    return this.#choices.some(({ from }) => from === square);
  }

  /** @param {string} square */
  #pick(square) {
    const move = this.#moveTo(square);
    if (move) return this.play(move);
    this.#selected = this.#canSelect(square) && square !== this.#selected ? square : this.#only;
    this.#draw();
  }

  /** @param {string} square */
  #describe(square) {
    const { sides, king } = this.drawing.look;
    const letter = this.drawing.letterOn(this.session.scene?.position.board ?? [], square);
    const what = king && letter === king ? "king" : (sides[letter] ?? "empty");
    if (square === this.#selected) return `${what}, selected`;
    return this.#moveTo(square) ? `${what}, a legal move` : what;
  }

  #draw() {
    if (!this.session.scene) return;
    const { goban, drawing } = this;
    const { position, previous } = this.session.scene;
    // A line that replaces the last move starts from the position before it.
    const rewound = this.#marks.line?.instead ? previous : undefined;
    const last = rewound ? undefined : position.moves.at(-1);
    const targets = this.#choices.flatMap(({ from, to }) =>
      to && from === this.#selected && !rewound ? to : [],
    );
    goban.draw("ground", [
      ...drawing.specials(position.rule),
      ...drawing.tint(squaresOf(last ?? ""), "trail"),
      ...drawing.tint(this.#selected && !rewound ? [this.#selected] : [], "selected"),
      ...drawing.targets(targets),
    ]);
    goban.draw("stones", drawing.pieces((rewound ?? position).board, previous?.board, last));
    goban.invite((square) => {
      if (this.#moveTo(square)) return { side: position.to_move ?? undefined };
      return this.#canSelect(square) ? {} : null;
    });
    this.#drawAdvice();
  }

  #drawAdvice() {
    const { game, traits } = this.session;
    const { line } = this.#marks;
    // Someone who has picked up a piece wants to see its moves alone.
    const held = this.#selected === this.#only ? undefined : this.#selected;
    if (!line || (held && !line.instead))
      return this.goban.draw("advice", this.drawing.advice(this.#marks, held ?? null));
    const first = game.sides.indexOf(line.side);
    const sideOf = (/** @type {number} */ index) =>
      traits.alternates ? game.sides[(first + index) % 2] : undefined;
    this.goban.draw("advice", this.drawing.line(line.moves, sideOf));
  }
}

/** @param {Look} look @returns {GameView} */
export function squaresView(look) {
  return {
    traits: { editable: false, alternates: true, timesWins: true, ...look.traits },
    mount(session, onMove) {
      mountCards(session);
      return new SquaresBoard(look, session, onMove);
    },
  };
}

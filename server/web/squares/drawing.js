// What goes on a board of squares: each method turns a part of an answer into SVG.

import { columnLetter, PITCH, placeAt, pointOf, squareName, squaresOf } from "../board/geometry.js";
import { badge, label, tick } from "../board/symbols.js";
import { svg } from "../dom.js";

/** @import {Attributes} from "../dom.js" */
/** @import {Marks} from "../view.js" */

export const PIECE_RADIUS = 4.05;
const MARKER_RADIUS = 3.1;
const HALF = PITCH / 2;
// More arrows than this are a tangle.
const MOST_ARROWS = 5;

const CROWN = "M-2.1 1.2-2.5-1.4-1-.2 0-2.1 1-.2 2.5-1.4 2.1 1.2ZM-2.1 1.6H2.1V2.1H-2.1Z";
const ORNAMENTS = {
  throne: "M0-4 4 0 0 4-4 0ZM-2.8-2.8H2.8V2.8H-2.8Z",
  corner: "M0-3.6 3.6 0 0 3.6-3.6 0ZM0-1.6 1.6 0 0 1.6-1.6 0Z",
  refuge: "M-5-5 5 5M5-5-5 5",
};

/** The wood around the squares, which looks as wide at every size. @param {number} size */
export const rimOf = (size) => size * PITCH * 0.052;

const tile = () => svg("rect", { x: -HALF, y: -HALF, width: PITCH, height: PITCH });

export class Drawing {
  size = 0;

  /** @param {import("./looks.js").Look} look */
  constructor(look) {
    this.look = look;
  }

  /** @param {string} square @param {Attributes} attributes @param {...SVGElement} parts */
  #on(square, attributes, ...parts) {
    const transform = placeAt(square, this.size, this.look.fromTop);
    return svg("g", { ...attributes, "data-square": square, transform }, ...parts);
  }

  /** @param {number} row @param {number} col */
  #name(row, col) {
    return squareName({ row, col }, this.size, this.look.fromTop);
  }

  /** @param {string[]} board @param {string} square */
  letterOn(board, square) {
    const { row, col } = pointOf(square, this.size, this.look.fromTop);
    return board[row]?.[col];
  }

  grid() {
    const { size, look } = this;
    const [end, outside] = [size * PITCH - HALF, rimOf(size) / 2];
    const indices = Array.from({ length: size }, (_, index) => index);
    const inner = indices.slice(1).map((index) => index * PITCH - HALF);
    const field = { x: -HALF, y: -HALF, width: size * PITCH, height: size * PITCH };
    const y = look.fromTop ? -HALF - outside : end + outside;
    return [
      svg("rect", { class: "ground", ...field }),
      svg("path", {
        class: "grid",
        d: inner.map((at) => `M${-HALF} ${at}H${end}M${at} ${-HALF}V${end}`).join(""),
      }),
      svg("rect", { class: "grid frame", ...field }),
      ...indices.map((col) => svg("text", { class: "label", x: col * PITCH, y }, columnLetter(col))),
      ...indices.map((row) =>
        svg("text", { class: "label", x: -HALF - outside, y: row * PITCH }, this.#name(row, 0).slice(1)),
      ),
    ];
  }

  /** @param {string} rule */
  specials(rule) {
    return (this.look.specials?.(this.size, rule) ?? []).map(({ row, col, kind }) =>
      this.#on(
        this.#name(row, col),
        { class: "special", "data-kind": kind },
        tile(),
        svg("path", { d: ORNAMENTS[kind] }),
      ),
    );
  }

  /** @param {string[]} squares @param {"trail" | "selected"} kind */
  tint(squares, kind) {
    return squares.map((square) => this.#on(square, { class: kind }, tile()));
  }

  /** @param {string[]} squares */
  targets(squares) {
    return squares.map((square) => this.#on(square, { class: "target" }, svg("circle", { r: 1.15 })));
  }

  /**
   * The pieces, and what the last move did to those of the `previous` board.
   * @param {string[]} board @param {string[]} [previous] @param {string} [move]
   */
  pieces(board, previous = board, move = "") {
    const { sides, king } = this.look;
    const moved = squaresOf(move);
    return board.flatMap((letters, row) =>
      [...letters].flatMap((letter, col) => {
        const square = this.#name(row, col);
        const [side, was] = [sides[letter], sides[previous[row][col]]];
        const hit = was && was !== side && !moved.includes(square);
        if (!side) {
          const outline = svg("circle", { r: PIECE_RADIUS - 0.5 });
          return hit
            ? [
                this.#on(
                  square,
                  { class: "taken" },
                  outline,
                  svg("path", { d: "M-1.2-1.2 1.2 1.2M1.2-1.2-1.2 1.2" }),
                ),
              ]
            : [];
        }
        const piece = this.#on(
          square,
          { class: "stone", "data-side": side },
          svg("circle", { cx: 0.3, cy: 0.55, r: PIECE_RADIUS + 0.55, fill: "url(#shade)" }),
          svg("circle", { class: "body", r: PIECE_RADIUS }),
        );
        if (letter === king) piece.append(svg("path", { class: "crown", d: CROWN }));
        else if (square === moved.at(-1)) piece.append(svg("circle", { class: "latest", r: 0.95 }));
        if (hit) piece.append(svg("circle", { class: "turned", r: 0.8 }));
        return [piece];
      }),
    );
  }

  /** From a piece to the marker on its target; nothing for a placement. @param {string} move @param {Attributes} attributes */
  #arrow(move, attributes) {
    const squares = squaresOf(move);
    if (squares.length < 2) return [];
    const [from, to] = squares.map((square) => pointOf(square, this.size, this.look.fromTop));
    const [dx, dy] = [to.col - from.col, to.row - from.row];
    const tip = Math.hypot(dx, dy) * PITCH - MARKER_RADIUS;
    const neck = tip - 2.2;
    const d = `M2.6-.55H${neck}V-1.6L${tip} 0 ${neck} 1.6V.55H2.6Z`;
    const transform = `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
    return [this.#on(squares[0], attributes, svg("path", { d, transform }))];
  }

  /** On the square where a move ends; nothing for a pass. @param {string} move @param {Attributes} attributes @param {...SVGElement} parts */
  #marker(move, attributes, ...parts) {
    return squaresOf(move)
      .slice(-1)
      .map((square) => this.#on(square, attributes, ...parts));
  }

  /** @param {string[]} moves @param {(index: number) => string | undefined} sideOf */
  line(moves, sideOf) {
    const shown = moves.some((move) => squaresOf(move).length > 1) ? moves.slice(0, MOST_ARROWS) : moves;
    const disc = (/** @type {string} */ kind) => svg("circle", { class: kind, r: MARKER_RADIUS });
    const steps = shown.flatMap((move, index) =>
      this.#marker(
        move,
        { class: "step", "data-side": sideOf(index) },
        disc("backing"),
        disc("body"),
        label(index + 1),
      ),
    );
    // Where two steps end on one square, the earlier is on top.
    return [...shown.flatMap((move) => this.#arrow(move, { class: "arrow" })), ...steps.reverse()];
  }

  /** @param {Marks} marks @param {string | null} from Only this piece's moves are wanted. */
  advice({ candidates = [], verdict }, from) {
    const bestLast = candidates
      .map((candidate, index) => ({ ...candidate, rank: index === 0 ? "best" : "other" }))
      .filter(({ move }) => !from || squaresOf(move)[0] === from)
      .reverse();
    return [
      ...bestLast.flatMap(({ move, rank }) => this.#arrow(move, { class: `arrow ${rank}` })),
      ...bestLast.flatMap(({ move, rank, label: words }) =>
        this.#marker(
          move,
          { class: `candidate ${rank}` },
          svg("circle", { r: MARKER_RADIUS }),
          words ? label(words) : tick(),
        ),
      ),
      ...(verdict
        ? this.#marker(verdict.move, { class: "badge", "data-verdict": verdict.verdict }, badge(verdict.sign))
        : []),
    ];
  }
}

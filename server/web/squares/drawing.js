// What goes on a board: each method turns a part of an answer into SVG.

import { badge, label, tick, tile } from "../board/symbols.js";
import { svg } from "../dom.js";

/** @import {Attributes} from "../dom.js" */
/** @import {Marks} from "../view.js" */
/** @import {Look, Style} from "./look.js" */

// More arrows than this are a tangle. A turn of Kriegspiel has six actions.
const MOST_ARROWS = 6;

export class Drawing {
  /** @param {Look & Style} look @param {import("../board/goban.js").Goban} goban */
  constructor(look, goban) {
    this.look = look;
    this.goban = goban;
  }

  get layout() {
    return this.goban.layout;
  }

  /** @param {string} [move] */
  gesture(move = "") {
    return this.look.gesture(move, this.layout);
  }

  /** @param {string[]} squares @param {"trail" | "selected"} kind */
  tint(squares, kind) {
    return [...new Set(squares)].map((square) => this.layout.on(square, { class: kind }, tile()));
  }

  /** Where the next click may go. @param {string} square @param {"target" | "option"} kind A dot, or a ring round a piece. */
  offer(square, kind) {
    const r = kind === "target" ? 1.15 : this.look.surface.radius + 0.45;
    return this.layout.on(square, { class: kind }, svg("circle", { r }));
  }

  /** @param {string} square @param {string} letter @param {string} [kind] Its class. */
  piece(square, letter, kind) {
    const { sides, figure, surface } = this.look;
    const attributes = { class: kind, "data-side": sides[letter], "data-kind": this.look.kinds?.[letter] };
    return this.layout.on(square, attributes, ...figure(letter, surface.radius));
  }

  /**
   * The pieces, and what the last move did to those of the `previous` board.
   * @param {string[]} board @param {string[]} [previous] @param {string} [move]
   */
  pieces(board, previous = board, move = "") {
    const { sides, kinds, surface } = this.look;
    const { from, to } = this.gesture(move);
    return this.layout.entries(board).flatMap(([square, letter]) => {
      const [side, was] = [sides[letter], sides[this.layout.read(previous, square) ?? ""]];
      const hit = was && was !== side && !from.includes(square);
      if (!side) return hit ? [this.#taken(square)] : [];
      const piece = this.piece(square, letter, "stone");
      const landed = to.includes(square);
      if (landed && !kinds?.[letter]) piece.append(svg("circle", { class: "latest", r: surface.radius / 4 }));
      if (hit && !landed) piece.append(svg("circle", { class: "turned", r: 0.8 }));
      return [piece];
    });
  }

  /** @param {string} square */
  #taken(square) {
    const cross = svg("path", { d: "M-1.2-1.2 1.2 1.2M1.2-1.2-1.2 1.2" });
    return this.layout.on(square, { class: "taken" }, svg("circle", { r: 3.55 }), cross);
  }

  /** From each piece that moves to the marker on its target. @param {string} move @param {string} kind Their class. */
  arrows(move, kind) {
    const { from, to } = this.gesture(move);
    return from.map((square, index) => {
      const { x1, y1, x2, y2 } = this.layout.between(square, to[index]);
      const length = Math.hypot(x2 - x1, y2 - y1);
      const tip = length - this.look.surface.marker;
      const neck = tip - 2.2;
      const bend = Math.min(3 + length / 5, 9) * (x2 < x1 ? 1 : -1);
      const d = this.look.arcs
        ? `M0 ${bend / 3}Q${length / 2} ${bend * 1.3} ${length} 0`
        : `M2.6-.55H${neck}V-1.6L${tip} 0 ${neck} 1.6V.55H2.6Z`;
      const transform = `rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
      return this.layout.on(square, { class: kind }, svg("path", { d, transform }));
    });
  }

  /** Where a move ends; for a line that moves along itself, beyond it. @param {string} move */
  landing(move) {
    const { from, to } = this.gesture(move);
    return to.find((square) => !from.includes(square));
  }

  /** On the square where a move ends; nothing for a pass. @param {string} move @param {Attributes} attributes @param {...SVGElement} parts */
  #marker(move, attributes, ...parts) {
    const square = this.landing(move);
    return square ? [this.layout.on(square, attributes, ...parts)] : [];
  }

  /** @param {string[]} moves @param {(index: number) => string | undefined} sideOf */
  line(moves, sideOf) {
    const shown = moves.some((move) => this.gesture(move).from.length > 0)
      ? moves.slice(0, MOST_ARROWS)
      : moves;
    const disc = (/** @type {string} */ kind) => svg("circle", { class: kind, r: this.look.surface.marker });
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
    return [...shown.flatMap((move) => this.arrows(move, "arrow")), ...steps.reverse()];
  }

  /** @param {Marks} marks @param {string[]} held Only these pieces' moves are wanted. */
  advice({ candidates = [], unranked, verdict }, held) {
    const bestLast = candidates
      .map((candidate, index) => ({ ...candidate, rank: index === 0 && !unranked ? "best" : "other" }))
      .filter(({ move }) => held.every((square) => this.gesture(move).from.includes(square)))
      .reverse();
    const bySquare = Map.groupBy(bestLast, ({ move }) => this.landing(move));
    const markers = [...bySquare.values()].flatMap((sharing) => {
      const [{ move, rank, label: first }] = sharing.reverse();
      const words = unranked ? sharing.map((each) => each.label).join() : first;
      const disc = svg("circle", { r: this.look.surface.marker });
      return this.#marker(move, { class: `candidate ${rank}` }, disc, words ? label(words) : tick());
    });
    return [
      ...bestLast.flatMap(({ move, rank }) => this.arrows(move, `arrow ${rank}`)),
      ...markers,
      ...(verdict
        ? this.#marker(verdict.move, { class: "badge", "data-verdict": verdict.verdict }, badge(verdict.sign))
        : []),
    ];
  }
}

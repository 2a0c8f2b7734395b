// What goes on the board's layers: each function turns a part of an answer into SVG.

import { crossings } from "../board/surfaces.js";
import { badge, label, stone, tick } from "../board/symbols.js";
import { svg } from "../dom.js";

/** @import {Layout} from "../board/geometry.js" */
/** @import {Marks} from "../view.js" */

export const SURFACE = crossings();

/** @type {Record<string, string | undefined>} */
export const SIDE_OF_LETTER = { X: "black", O: "white" };

export const body = () => svg("circle", { class: "body", r: SURFACE.radius });

/** The ends of an SVG line through squares that are in a row. @param {string[]} squares @param {Layout} layout */
function lineThrough(squares, layout) {
  const ordered = squares.toSorted((one, other) => {
    const { x1, y1, x2, y2 } = layout.between(one, other);
    return y1 - y2 || x1 - x2;
  });
  return layout.between(ordered[0], ordered[ordered.length - 1]);
}

/**
 * @param {Pick<Api.Position, "board" | "moves" | "winning_line">} position @param {Layout} layout
 * @param {{numbered: boolean, placed: boolean, without?: string}} options
 *   `placed`: the last move is new. `without`: a stone to leave out.
 */
export function stones({ board, moves, winning_line = [] }, layout, { numbered, placed, without }) {
  const shapes = layout.entries(board).flatMap(([square, letter]) => {
    const side = SIDE_OF_LETTER[letter];
    if (!side || square === without) return [];
    const number = moves.indexOf(square) + 1;
    const latest = number > 0 && number === moves.length;
    const attributes = { class: latest && placed ? "stone placed" : "stone", "data-side": side };
    const shape = layout.on(square, attributes, ...stone(SURFACE.radius));
    if (numbered && number > 0) shape.append(label(number));
    if (latest)
      shape.append(svg("circle", numbered ? { class: "latest-ring", r: 4 } : { class: "latest", r: 1.25 }));
    return [shape];
  });
  if (winning_line.length === 0 || without) return shapes;
  return [...shapes, svg("line", { class: "five", ...lineThrough(winning_line, layout) })];
}

/** Threats that are on the board already; the other kinds are squares that would make one. */
const STANDING_THREATS = ["four", "open_four", "open_three"];

/** @param {Api.Analysis} facts @param {Layout} layout */
export function threats({ threats = [] }, layout) {
  return threats.map(({ side, kind, stones, squares }) => {
    const standing = STANDING_THREATS.includes(kind);
    const spot = () =>
      standing ? svg("circle", { r: 1.4 }) : svg("path", { d: "M0 -2.1 2.1 0 0 2.1 -2.1 0Z" });
    const band = standing ? [svg("line", lineThrough(stones, layout))] : [];
    const spots = squares.map((square) => layout.on(square, {}, spot()));
    return svg("g", { class: "threat", "data-side": side, "data-kind": kind }, ...band, ...spots);
  });
}

/**
 * @param {number[][]} values @param {Layout} layout @param {string} side
 * @param {(value: number) => number} strength From 0 to 1.
 */
export function heat(values, layout, side, strength) {
  return layout.entries(values).flatMap(([square, value]) => {
    if (value === 0) return [];
    const opacity = 0.04 + 0.96 * Math.min(1, strength(value));
    const tile = { x: -4.6, y: -4.6, width: 9.2, height: 9.2, rx: 1.8 };
    const parts = [svg("rect", { ...tile, class: "backing" }), svg("rect", { ...tile, opacity })];
    const attributes = { class: opacity > 0.55 ? "heat hot" : "heat", "data-side": side };
    return [layout.on(square, attributes, ...parts, label(value))];
  });
}

/** A numbered line if there is one, or else the candidates and the verdict. @param {Marks} marks @param {Layout} layout */
export function advice({ line, candidates = [], verdict }, layout) {
  if (line) {
    const sides = [line.side, line.side === "black" ? "white" : "black"];
    return line.moves.map((square, index) =>
      layout.on(
        square,
        { class: "step", "data-side": sides[index % 2] },
        svg("circle", { class: "backing", r: SURFACE.radius }),
        body(),
        label(index + 1),
      ),
    );
  }
  const shapes = candidates.map(({ move, label: words }, rank) =>
    layout.on(
      move,
      { class: rank === 0 ? "candidate best" : "candidate" },
      svg("circle", { r: SURFACE.marker }),
      words ? label(words) : tick(),
    ),
  );
  if (!verdict) return shapes;
  return [
    ...shapes,
    layout.on(verdict.move, { class: "badge", "data-verdict": verdict.verdict }, badge(verdict.sign)),
  ];
}

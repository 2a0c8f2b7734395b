// What goes on the board's layers: each function turns a part of an answer into SVG.

import { squaresOf } from "../board/geometry.js";
import { crossings } from "../board/surfaces.js";
import { badge, label, stone, tick, tile } from "../board/symbols.js";
import { svg } from "../dom.js";

/** @import {Layout} from "../board/geometry.js" */
/** @import {Marks} from "../view.js" */

export const SURFACE = crossings();

/** @type {Record<string, string | undefined>} */
export const SIDE_OF_LETTER = { X: "black", O: "white" };

export const body = () => svg("circle", { class: "body", r: SURFACE.radius });

/** Where a move puts or offers a stone, if it does. @param {string} move @returns {string | undefined} */
export const squareOf = (move) => squaresOf(move)[0];

/** Not a pass, an offer or a decision. @param {string} move */
const isStone = (move) => squareOf(move) === move;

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
  const played = moves.filter(isStone);
  const shapes = layout.entries(board).flatMap(([square, letter]) => {
    const side = SIDE_OF_LETTER[letter];
    if (!side || square === without) return [];
    const number = played.indexOf(square) + 1;
    const latest = number > 0 && number === played.length;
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

/** Where an opening rule wants the next stone, unless that is anywhere. @param {Api.Position} position @param {Layout} layout */
export function zone({ task, legal_moves, board }, layout) {
  const squares = task ? legal_moves.filter(isStone) : [];
  if (squares.length === layout.where(board, (letter) => !SIDE_OF_LETTER[letter]).length) return [];
  return squares.map((square) => layout.on(square, { class: "zone" }, tile()));
}

/** The fifth moves on offer. @param {Api.Position} position @param {Layout} layout */
export function offers({ offers = [] }, layout) {
  return offers.map((square) =>
    layout.on(square, { class: "offer", "data-side": "black" }, body(), label("?")),
  );
}

/** Threats that are on the board already; the other kinds are squares that would make one. */
const STANDING_THREATS = ["four", "open_four", "open_three"];

/** @param {Partial<Api.Analysis>} facts @param {Layout} layout */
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

/** Nothing for a move without a square. @param {string} move @param {Layout} layout @param {import("../dom.js").Attributes} attributes @param {...SVGElement} parts */
function onSquare(move, layout, attributes, ...parts) {
  const square = squareOf(move);
  return square ? [layout.on(square, attributes, ...parts)] : [];
}

/** A numbered line if there is one, or else the candidates and the verdict. @param {Marks} marks @param {Layout} layout */
export function advice({ line, candidates = [], unranked, verdict }, layout) {
  if (line) {
    const sides = [line.side, line.side === "black" ? "white" : "black"];
    const turns = line.moves.filter((move) => isStone(move) || move === "pass");
    return turns.flatMap((move, index) => {
      const parts = [svg("circle", { class: "backing", r: SURFACE.radius }), body(), label(index + 1)];
      return onSquare(move, layout, { class: "step", "data-side": sides[index % 2] }, ...parts);
    });
  }
  const shapes = candidates.flatMap(({ move, label: words }, rank) => {
    const isFilled = unranked ? !words : rank === 0;
    const parts = [svg("circle", { r: SURFACE.marker }), words ? label(words) : tick()];
    return onSquare(move, layout, { class: isFilled ? "candidate best" : "candidate" }, ...parts);
  });
  if (!verdict) return shapes;
  const attributes = { class: "badge", "data-verdict": verdict.verdict };
  return [...shapes, ...onSquare(verdict.move, layout, attributes, badge(verdict.sign))];
}

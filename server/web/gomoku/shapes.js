// What goes on the board's layers: each function turns a part of an answer into SVG.

import { placeAt, squareName } from "../board/geometry.js";
import { badge, label, tick } from "../board/symbols.js";
import { svg } from "../dom.js";
import { lineThrough, SIDE_OF_LETTER, STONE_RADIUS } from "./grid.js";

/** @import {Attributes} from "../dom.js" */
/** @import {Marks} from "../view.js" */

/** @param {string} square @param {number} size @param {Attributes} attributes @param {...SVGElement} parts */
function on(square, size, attributes, ...parts) {
  return svg("g", { ...attributes, "data-square": square, transform: placeAt(square, size) }, ...parts);
}

const body = () => svg("circle", { class: "body", r: STONE_RADIUS });

/**
 * @param {Api.Position} position
 * @param {{numbered: boolean, placed: boolean, without?: string}} options
 *   `placed`: the last move is new. `without`: a stone to leave out.
 */
export function stones({ board, size, moves, winning_line = [] }, { numbered, placed, without }) {
  const shapes = board.flatMap((letters, row) =>
    [...letters].flatMap((letter, col) => {
      const side = SIDE_OF_LETTER[letter];
      const square = squareName({ row, col }, size);
      if (!side || square === without) return [];
      const number = moves.indexOf(square) + 1;
      const latest = number > 0 && number === moves.length;
      const shadow = svg("circle", { cx: 0.35, cy: 0.65, r: 5.3, fill: "url(#shade)" });
      const stone = on(
        square,
        size,
        { class: latest && placed ? "stone placed" : "stone", "data-side": side },
        shadow,
        body(),
      );
      if (numbered && number > 0) stone.append(label(number));
      if (latest)
        stone.append(svg("circle", numbered ? { class: "latest-ring", r: 4 } : { class: "latest", r: 1.25 }));
      return [stone];
    }),
  );
  if (winning_line.length === 0 || without) return shapes;
  return [...shapes, svg("line", { class: "five", ...lineThrough(winning_line, size) })];
}

/** Threats that are on the board already; the other kinds are squares that would make one. */
const STANDING_THREATS = ["four", "open_four", "open_three"];

/** @param {Api.Analysis} facts */
export function threats({ threats = [], size }) {
  return threats.map(({ side, kind, stones, squares }) => {
    const standing = STANDING_THREATS.includes(kind);
    const spot = () =>
      standing ? svg("circle", { r: 1.4 }) : svg("path", { d: "M0 -2.1 2.1 0 0 2.1 -2.1 0Z" });
    const band = standing ? [svg("line", lineThrough(stones, size))] : [];
    const spots = squares.map((square) => on(square, size, {}, spot()));
    return svg("g", { class: "threat", "data-side": side, "data-kind": kind }, ...band, ...spots);
  });
}

/** @param {Api.Analysis} facts */
export function forbidden({ forbidden = [], size }) {
  return forbidden.map((square) =>
    on(square, size, { class: "forbidden" }, svg("path", { d: "M-2 -2 2 2M2 -2 -2 2" })),
  );
}

/**
 * @param {number[][]} values
 * @param {string} side
 * @param {(value: number) => number} strength From 0 to 1.
 */
export function heat(values, side, strength) {
  return values.flatMap((numbers, row) =>
    numbers.flatMap((value, col) => {
      if (value === 0) return [];
      const opacity = 0.04 + 0.96 * Math.min(1, strength(value));
      const tile = { x: -4.6, y: -4.6, width: 9.2, height: 9.2, rx: 1.8 };
      const parts = [svg("rect", { ...tile, class: "backing" }), svg("rect", { ...tile, opacity })];
      const attributes = { class: opacity > 0.55 ? "heat hot" : "heat", "data-side": side };
      return [on(squareName({ row, col }, values.length), values.length, attributes, ...parts, label(value))];
    }),
  );
}

/** @param {string[]} squares @param {string | undefined} side @param {number} size */
export function lit(squares, side, size) {
  return squares.map((square) =>
    on(square, size, { class: "lit", "data-side": side }, svg("circle", { r: 4.4 })),
  );
}

/** A numbered line if there is one, or else the candidates and the verdict. @param {Marks} marks @param {number} size */
export function advice({ line, candidates = [], verdict }, size) {
  if (line) {
    const sides = [line.side, line.side === "black" ? "white" : "black"];
    return line.moves.map((square, index) =>
      on(
        square,
        size,
        { class: "step", "data-side": sides[index % 2] },
        svg("circle", { class: "backing", r: STONE_RADIUS }),
        body(),
        label(index + 1),
      ),
    );
  }
  const shapes = candidates.map(({ move, label: words }, rank) =>
    on(
      move,
      size,
      { class: rank === 0 ? "candidate best" : "candidate" },
      svg("circle", { r: 4.2 }),
      words ? label(words) : tick(),
    ),
  );
  if (!verdict) return shapes;
  return [
    ...shapes,
    on(verdict.move, size, { class: "badge", "data-verdict": verdict.verdict }, badge(verdict.sign)),
  ];
}

// Draws an example: the whole board, cropped to the example's view.

import { PITCH } from "../board/geometry.js";
import { label } from "../board/symbols.js";
import { html, svg } from "../dom.js";
import { bySquare, expand, unfold } from "./example.js";

/** @import {Layout} from "../board/geometry.js" */
/** @import {Example, Kit, Step} from "./example.js" */
/** @typedef {ReturnType<typeof unfold>} Unfolded */

// A little of the next squares shows that the board goes on.
const MARGIN = 0.7 * PITCH;
const PIXELS_PER_UNIT = 2.6;

const cross = () => svg("path", { d: "M-2.2-2.2 2.2 2.2M2.2-2.2-2.2 2.2" });
const circle = (/** @type {number} */ r) => svg("circle", { r });

/** @param {Kit} kit @param {Layout} layout @param {string} square @param {string} letter @param {string} [kind] Its class. */
function piece({ figure, surface, sides }, layout, square, letter, kind) {
  const shapes = figure?.(letter, surface.radius) ?? [svg("circle", { class: "body", r: surface.radius })];
  return layout.on(square, { class: kind, "data-side": sides[letter] }, ...shapes);
}

/** @param {Kit} kit @param {Layout} layout @param {Step} step @param {string} kind Its class. */
function arrow({ arcs }, layout, { from = "", to }, kind) {
  const { x1, y1, x2, y2 } = layout.between(from, to);
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [rise, bend] = arcs ? [-2, -8] : [0, 0];
  const degrees = (/** @type {number} */ y, /** @type {number} */ x) => (Math.atan2(y, x) * 180) / Math.PI;
  const tip = `translate(${length - 2} ${rise}) rotate(${degrees(rise - bend, length / 2)})`;
  const parts = svg(
    "g",
    { transform: `rotate(${degrees(y2 - y1, x2 - x1)})` },
    svg("path", { class: "shaft", d: `M1.5 ${rise}Q${length / 2} ${bend} ${length - 2} ${rise}` }),
    svg("path", { d: "M1.6 0-1.4 1.8V-1.8Z", transform: tip }),
  );
  return layout.on(from, { class: kind }, parts);
}

/** New stones, numbered if there are several, and an arrow to where each piece lands. @param {Kit} kit @param {Unfolded} unfolded */
function moves(kit, { layout, before, steps, pushes }) {
  const landings = steps.flatMap(({ from, to, letter, offered }, index) => {
    if (from) return before.has(to) ? [] : [piece(kit, layout, to, letter, "faint")];
    const stone = piece(kit, layout, to, letter, offered ? "faint" : undefined);
    if (steps.length === 1) stone.append(svg("circle", { class: "latest", r: 1.3 }));
    else stone.append(label(offered ? "?" : index + 1));
    return [stone];
  });
  return [
    ...landings,
    ...steps.filter(({ from }) => from).map((step) => arrow(kit, layout, step, "path")),
    ...pushes.map((step) => arrow(kit, layout, step, "path pushed")),
  ];
}

/** @param {Example} example @param {Kit} kit @param {Unfolded} unfolded */
function marks(example, kit, { layout, dots, steps }) {
  /** @param {string[]} squares @param {string} kind @param {() => SVGElement} shape */
  const on = (squares, kind, shape) => squares.map((square) => layout.on(square, { class: kind }, shape()));
  const listed = (/** @type {string | undefined} */ squares) => expand(squares, layout);
  const unoffered = dots.filter((square) => !steps.some(({ to }) => to === square));
  const barred = (example.barred?.split(" ") ?? []).flatMap((move) => kit.steps(move, layout));
  const owned = [...bySquare(example.territory, layout)].map(([square, letter]) =>
    layout.on(
      square,
      { "data-side": kit.sides[letter] },
      svg("rect", { class: "body", x: -1.6, y: -1.6, width: 3.2, height: 3.2 }),
    ),
  );
  return [
    ...owned,
    ...on([...unoffered, ...listed(example.fives), ...listed(example.blocks)], "dot", () => circle(1.5)),
    ...on([...listed(example.taken), ...barred.map(({ to }) => to)], "cross", cross),
    ...on(listed(example.turned), "ring", () => circle(2.2)),
  ];
}

/** @param {Example} example @param {Kit} kit */
export function diagram(example, kit) {
  const unfolded = unfold(example, kit);
  const { layout, view, before } = unfolded;
  const [first, last] = [view[0], view[view.length - 1]].map((square) => layout.centreOf(square));
  const [width, height] = [last.x - first.x + 2 * MARGIN, last.y - first.y + 2 * MARGIN];
  const kinds = bySquare({ faint: example.dead ?? "", faded: example.offline ?? "" }, layout);
  const shapes = [
    ...kit.surface.grid(layout).filter((shape) => !shape.matches(".label, .star")),
    ...(kit.ground?.(example, layout) ?? []),
    ...[...before].map(([square, letter]) => piece(kit, layout, square, letter, kinds.get(square))),
    ...moves(kit, unfolded),
    ...marks(example, kit, unfolded),
    ...(kit.signs?.(example, layout) ?? []),
  ];
  const picture = svg(
    "svg",
    {
      class: `diagram ${kit.surface.name}`,
      viewBox: `${first.x - MARGIN} ${first.y - MARGIN} ${width} ${height}`,
      width: width * PIXELS_PER_UNIT,
      "aria-hidden": true, // the caption says what it shows
    },
    ...shapes.filter((shape) => view.includes(shape.dataset.square ?? view[0])),
  );
  return html("figure", {}, picture, html("figcaption", {}, example.caption));
}

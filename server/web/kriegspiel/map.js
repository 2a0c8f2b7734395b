// Kriegspiel's terrain, units and lines of communication.

import { PITCH } from "../board/geometry.js";
import { label, tile } from "../board/symbols.js";
import { svg } from "../dom.js";

/** @import {Layout} from "../board/geometry.js" */

const SLASH = "M-2.7 2 2.7-2";
const FRAME = "M-2.7-2h5.4v4h-5.4Z";
const SHOT = "M0-.5a.5.5 0 1 0 .01 0M0-.2a.2.2 0 1 0 .01 0";

/** By north's letters, with their signs on a staff map. @type {Record<string, {kind: string, sign: string}>} */
export const UNITS = {
  I: { kind: "infantry", sign: `${FRAME}${SLASH}M-2.7-2 2.7 2` },
  C: { kind: "cavalry", sign: FRAME + SLASH },
  G: { kind: "foot_artillery", sign: FRAME + SHOT },
  H: { kind: "horse_artillery", sign: FRAME + SLASH + SHOT },
  R: { kind: "relay", sign: "M-1.7 2.7v-5.3l4 1.5-4 1.5" },
  S: { kind: "swift_relay", sign: "M-1.7 2.7v-5.3l4 1.5-4 1.5M.1 1.2l.9.8-.9.8M1.6 1.2l.9.8-.9.8" },
};

/** By the marks of `terrain`. @type {Record<string, {kind: string, sign: string} | undefined>} */
export const TERRAIN = {
  "#": { kind: "mountain", sign: "M-4.3 3.5-1.2-3.4 1 .6 2-1 4.3 3.5Z" },
  "=": { kind: "pass", sign: "M-3.5-3.5Q-.5 0-3.5 3.5M3.5-3.5Q.5 0 3.5 3.5" },
  "+": {
    kind: "fort",
    sign: "M-3.2 3.2v-6.2h1.4v1.3h1.1v-1.3h1.4v1.3h1.1v-1.3h1.4v6.2h-2.2v-1.8a1 1 0 0 0-2 0v1.8Z",
  },
};
const STAR = "M0-3 .8-1 2.9-.9 1.2.4 1.8 2.4 0 1.2-1.8 2.4-1.2.4-2.9-.9-.8-1Z";

/** @param {string} letter */
export function figure(letter) {
  const counter = { x: -3.9, y: -3.9, width: 7.8, height: 7.8, rx: 1.3 };
  return [
    svg("rect", { ...counter, class: "shadow", x: -3.6, y: -3.3 }),
    svg("rect", { ...counter, class: "counter" }),
    svg("path", { class: "sign", d: UNITS[letter.toUpperCase()].sign }),
  ];
}

/** @param {string} sign */
export const landmark = (sign) => [tile(), svg("path", { d: sign })];

export const arsenal = () => [tile(), svg("circle", { r: 4 }), svg("path", { d: STAR })];

/** @param {Api.Position} position @param {Layout} layout */
export function ground({ terrain = [], arsenals = [] }, layout) {
  const frontier = `M${-PITCH / 2} ${((layout.rows - 1) * PITCH) / 2}h${layout.cols * PITCH}`;
  return [
    svg("path", { class: "frontier", d: frontier }),
    ...layout.entries(terrain).flatMap(([square, mark]) => {
      const { kind, sign } = TERRAIN[mark] ?? {};
      return sign ? [layout.on(square, { class: "terrain", "data-kind": kind }, ...landmark(sign))] : [];
    }),
    ...arsenals.map(({ side, square, status }) =>
      layout.on(square, { class: `arsenal ${status}`, "data-side": side }, ...arsenal()),
    ),
  ];
}

/** A line that an enemy cuts runs up to him, and ends in a bar. @param {Api.Ray} ray @param {Layout} layout */
export function ray({ side, from, to, cut_by }, layout) {
  const { x1, y1, x2, y2 } = layout.between(from, cut_by ?? to);
  const [dx, dy] = [Math.sign(x2 - x1), Math.sign(y2 - y1)];
  const [x, y] = cut_by ? [x2 - dx * 5, y2 - dy * 5] : [x2, y2];
  const reach = 2 / Math.hypot(dx, dy);
  const bar = cut_by
    ? [
        svg("path", {
          class: "cut",
          d: `M${x - dy * reach} ${y + dx * reach}l${2 * dy * reach} ${-2 * dx * reach}`,
        }),
      ]
    : [];
  return svg("g", { class: "ray", "data-side": side }, svg("line", { x1, y1, x2: x, y2: y }), ...bar);
}

/** Attack against defence, on a tab over the unit. @param {Api.Target} target @param {Layout} layout */
export function odds({ square, attack, defence, result }, layout) {
  const tab = svg("rect", { x: -5, y: -1.9, width: 10, height: 3.8, rx: 1.2 });
  const parts = svg("g", { transform: "translate(0 -4.2)" }, tab, label(`${attack}:${defence}`));
  return layout.on(square, { class: "odds", "data-result": result }, parts);
}

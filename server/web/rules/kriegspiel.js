// Debord's Kriegspiel.

import { lettered } from "../board/geometry.js";
import { arsenal, figure, landmark, odds, ray, TERRAIN, UNITS } from "../kriegspiel/map.js";
import { bySquare, emptyBoard, expand, USUAL_KIT } from "./example.js";

/** @import {Layout} from "../board/geometry.js" */
/** @import {Example, Kit} from "./example.js" */
/** @import {Page, Section} from "./page.js" */

/** The terrain and the rays, which in every diagram are South's. @param {Example} example @param {Layout} layout */
function ground({ terrain, rays = {}, pieces }, layout) {
  const units = bySquare(pieces, layout);
  const isEnemy = (/** @type {string} */ square) => (units.get(square) ?? "") in UNITS;
  return [
    ...Object.entries(rays).flatMap(([from, ends]) =>
      expand(ends, layout).map((to) =>
        ray({ side: "south", from, to, cut_by: isEnemy(to) ? to : null }, layout),
      ),
    ),
    ...[...bySquare(terrain, layout)].map(([square, mark]) => {
      const { kind, sign } = TERRAIN[mark] ?? {};
      if (sign) return layout.on(square, { class: "terrain", "data-kind": kind }, ...landmark(sign));
      return layout.on(square, { class: "arsenal", "data-side": "south" }, ...arsenal());
    }),
  ];
}

/** @type {Kit} */
const KIT = {
  ...USUAL_KIT,
  size: 25,
  letters: "Ii",
  sides: Object.fromEntries(
    Object.keys(UNITS).flatMap((letter) => [
      [letter, "north"],
      [letter.toLowerCase(), "south"],
    ]),
  ),
  layout: () => lettered(emptyBoard(25, 20), { fromTop: true }),
  figure,
  ground,
  signs: (example, layout) => (example.odds ? [odds({ side: "north", ...example.odds }, layout)] : []),
};

/** By north's letters. `defence` is in the open, in a pass and in a fort. */
export const STRENGTHS = {
  I: { name: "Infantry", speed: 1, range: 2, attack: 4, defence: [6, 8, 10] },
  C: { name: "Cavalry", speed: 2, range: 2, attack: 4, defence: [5, 5, 5] },
  G: { name: "Foot artillery", speed: 1, range: 3, attack: 5, defence: [8, 10, 12] },
  H: { name: "Horse artillery", speed: 2, range: 3, attack: 5, defence: [8, 10, 12] },
  R: { name: "Relay", speed: 1, range: 2, attack: 0, defence: [1, 1, 1] },
  S: { name: "Swift relay", speed: 2, range: 2, attack: 0, defence: [1, 1, 1] },
};

/** @type {Section} */
const PLAY = {
  topic: "goal",
  title: "How to play",
  blocks: [
    "North is red and starts, and South is blue. In a turn, move up to five different units, and then " +
      "make one attack or end the turn.",
    "A unit goes as many steps as its *speed*, over empty squares, in any of the eight directions. It may " +
      "turn between steps. Nothing enters a mountain.",
    {
      caption: "Cavalry has speed 2, and may go to any dot. The green squares are a pass and a fort.",
      view: "o12:u17",
      pieces: { c: "r15", I: "h5" },
      mover: "i",
      terrain: { "#": "o14 p14 p16 p17", "=": "p15", "+": "o12" },
      from: "r15",
      dots: "q13:t17 p13 p15",
    },
  ],
};

/** @type {Section} */
const ONLINE = {
  topic: "online",
  title: "Online and offline",
  blocks: [
    "Each side has two *arsenals*, the stars. They send *lines of communication* in all eight directions. " +
      "A unit is *online* if it stands on one of its side's lines, or next to a friend that is online.",
    "Any other unit is *offline*, and is drawn hollow. It cannot attack or defend, even itself, and cannot " +
      "move unless it is a relay.",
    {
      caption: "One unit is on a line, and a second is online through it. The hollow one is offline.",
      view: "a15:h20",
      pieces: { i: "c17 d16 g18", I: "h5" },
      terrain: { "@": "c20" },
      rays: { c20: "c1 a20 y20 a18 v1" },
      offline: "g18",
    },
    "A *relay* that stands on a line sends out eight lines of its own. A line stops at a mountain, and at " +
      "any enemy unit but a relay.",
    {
      caption: "The red unit cuts the line to the hollow one. The relay, with the flag, reaches the other.",
      view: "a15:h20",
      pieces: { i: "c15 h18", r: "e18", I: "c17", R: "h12" },
      terrain: { "@": "c20" },
      rays: { c20: "c17 a20 y20 a18 v1", e18: "e1 a18 o18 e20 a14 v1 c20 g20" },
      offline: "c15",
    },
    "A unit need be online only as it starts to move.",
  ],
};

/** @type {Section} */
const ATTACK = {
  topic: "attack",
  title: "Attacking",
  blocks: [
    "A unit *bears* on a target that is in a straight or diagonal line with it and within its *range*, " +
      "with no mountain between. Other units are never in the way.",
    "Add up the attack of all your online units that bear on the target. Against it stands the defence of " +
      "the target and of its online friends that bear on it. Your units stay where they are, and risk " +
      "nothing.",
    {
      points: [
        "If the attack is 2 or more higher, the target is *destroyed*.",
        "If it is 1 higher, the target must *retreat*. It is its owner's first move of the next turn, and " +
          "adds nothing to that turn's attack. If it cannot move, it is destroyed.",
        "Otherwise you may not attack.",
      ],
    },
    {
      caption: "Two infantry attack with 4 + 4 against 6, which destroys the red one.",
      view: "d15:j17",
      pieces: { i: "f16 g16", I: "h16" },
      odds: { square: "h16", attack: 8, defence: 6, result: "destroyed" },
    },
    "In a *charge*, an unbroken, straight row of online cavalry that starts next to the target counts 7 " +
      "each, whatever the range. There is no charge into a fort or a pass, or out of a fort.",
    {
      caption: "Three cavalry charge with 21. The target and its friend defend with 6 + 6.",
      view: "d15:j17",
      pieces: { c: "e16:g16", I: "h16 i17" },
      odds: { square: "h16", attack: 21, defence: 12, result: "destroyed" },
    },
  ],
};

/** @type {Section} */
const ARMY = {
  topic: "units",
  title: "The units",
  blocks: [
    {
      table: [
        ["Unit", "Speed", "Range", "Attack"],
        ...Object.values(STRENGTHS).map(({ name, speed, range, attack }) => [name, speed, range, attack]),
      ],
    },
    "A unit's defence depends on where it stands, also when it defends a friend:",
    {
      table: [
        ["Unit", "Open", "Pass", "Fort"],
        ...Object.values(STRENGTHS).map(({ name, defence }) => [name, ...defence]),
      ],
    },
  ],
};

/** @type {Section} */
const END = {
  topic: "end",
  title: "The end",
  blocks: [
    "Every unit but a relay is a *combat unit*. One that stops on an enemy arsenal destroys it, and that " +
      "ends the turn. A retreat may not end there.",
    "You lose as soon as you have no arsenal, or no combat unit, or neither a relay nor an online unit.",
    "The game is a draw the third time that a turn begins in the same position, or after 50 turns each " +
      "with nothing destroyed.",
  ],
};

/** @returns {Page} */
export function page() {
  return {
    goal: "Destroy both of the enemy's arsenals, or all of the enemy's combat units, while keeping your own army online.",
    kit: KIT,
    sections: [PLAY, ONLINE, ATTACK, ARMY, END],
  };
}

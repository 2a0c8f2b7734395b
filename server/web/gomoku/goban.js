// The wooden board: its grid, its layers, and picking a square by pointer or keyboard.

import { html, svg } from "../dom.js";
import { columnLetter, PITCH, placeAt, pointOf, squareName, STONE_RADIUS, stoneOn } from "./geometry.js";

/** From the bottom up. */
const LAYERS = /** @type {const} */ (["heat", "threats", "stones", "forbidden", "advice", "lit"]);
// The margins that hold the labels are wider than the other two.
const LABELLED_MARGIN = 12;
const PLAIN_MARGIN = 8.5;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function definitions() {
  /** @param {string} id @param {import("../dom.js").Attributes} shape @param {[number, string][]} stops */
  const gradient = (id, shape, stops) =>
    svg(
      "radialGradient",
      { id, ...shape },
      ...stops.map(([offset, colour]) => svg("stop", { offset, "stop-color": colour })),
    );
  const litFromUpperLeft = { cx: 0.36, cy: 0.3, r: 0.75 };
  return svg(
    "defs",
    {},
    gradient("slate", litFromUpperLeft, [
      [0, "#5c5f66"],
      [0.4, "#26272b"],
      [1, "#0c0c0e"],
    ]),
    gradient("shell", litFromUpperLeft, [
      [0, "#fff"],
      [0.55, "#f3f0e8"],
      [1, "#c9c4b6"],
    ]),
    gradient("shade", {}, [
      [0.72, "#20130266"],
      [1, "#20130200"],
    ]),
  );
}

/** The centre, and on larger boards the four corner points. @param {number} size */
function starPoints(size) {
  const inset = size >= 13 ? 3 : 2;
  const corners = size >= 9 ? [inset, size - 1 - inset] : [];
  const centre = size % 2 === 1 ? [[(size - 1) / 2, (size - 1) / 2]] : [];
  return [...centre, ...corners.flatMap((row) => corners.map((col) => [row, col]))];
}

/** @param {number} size */
function grid(size) {
  const span = (size - 1) * PITCH;
  const lines = Array.from({ length: size }, (_, index) => index);
  const inner = lines.slice(1, -1).map((index) => `M0 ${index * PITCH}H${span}M${index * PITCH} 0V${span}`);
  return [
    svg("path", { class: "grid", d: inner.join("") }),
    svg("rect", { class: "grid frame", width: span, height: span }),
    ...starPoints(size).map(([row, col]) =>
      svg("circle", { class: "star", cx: col * PITCH, cy: row * PITCH, r: 0.8 }),
    ),
    ...lines.map((col) => svg("text", { class: "label", x: col * PITCH, y: span + 7.4 }, columnLetter(col))),
    ...lines.map((row) => svg("text", { class: "label", x: -7.8, y: row * PITCH }, String(size - row))),
  ];
}

export class Goban {
  /** @type {string[]} */
  #board = [];
  /** @type {string | null} */
  #inviting = null;
  /** @type {string | null} */
  #hovered = null;
  #aimed = "";
  #grid = svg("g");
  #ghost = svg("circle", { class: "body ghost", r: STONE_RADIUS, display: "none" });
  #aim = svg("rect", { class: "aim", x: -5.2, y: -5.2, width: 10.4, height: 10.4, rx: 2.4 });
  #voice = html("span", { class: "unseen", "aria-live": "polite" });
  #layers = new Map(LAYERS.map((name) => [name, svg("g", { "data-layer": name })]));

  /** @param {HTMLElement} host @param {(square: string) => void} onPick */
  constructor(host, onPick) {
    this.element = svg(
      "svg",
      {
        class: "goban",
        tabindex: 0,
        role: "application",
        "aria-label": "Board. Arrow keys aim, Enter plays, Escape leaves.",
      },
      definitions(),
      svg("g", { "aria-hidden": true }, this.#grid, ...this.#layers.values(), this.#ghost, this.#aim),
    );
    host.append(this.element, this.#voice);
    this.#watchPointer(onPick);
    this.element.addEventListener("keydown", (event) => this.#onKey(event, onPick));
    this.element.addEventListener("focus", () => this.#aimAt(this.#aimed));
  }

  /** @param {string[]} board Rows from the top. */
  setBoard(board) {
    const size = board.length;
    const resized = size !== this.#board.length;
    this.#board = board;
    if (!resized) return;
    const width = (size - 1) * PITCH + LABELLED_MARGIN + PLAIN_MARGIN;
    this.element.setAttribute("viewBox", `${-LABELLED_MARGIN} ${-PLAIN_MARGIN} ${width} ${width}`);
    this.#grid.replaceChildren(...grid(size));
    this.#aimed = squareName({ row: size >> 1, col: size >> 1 }, size);
    this.#aim.setAttribute("transform", placeAt(this.#aimed, size));
    this.#hovered = null;
  }

  /** @param {string | null} side Whose stone a click would place. */
  invite(side) {
    this.#inviting = side;
    this.#hover(this.#hovered);
  }

  /** @param {typeof LAYERS[number]} layer @param {SVGElement[]} shapes */
  draw(layer, shapes) {
    this.#layers.get(layer)?.replaceChildren(...shapes);
  }

  /** @param {(square: string) => void} onPick */
  #watchPointer(onPick) {
    const { element } = this;
    element.addEventListener("pointermove", (event) =>
      this.#hover(event.pointerType === "touch" ? null : this.#squareAt(event)),
    );
    element.addEventListener("pointerleave", () => this.#hover(null));
    // The mouse gives the board no focus, so that the arrow keys go on stepping through the game.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    });
    element.addEventListener("click", (event) => {
      const square = this.#squareAt(event);
      if (square) onPick(square);
    });
  }

  /** @param {MouseEvent} event */
  #squareAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    return this.#nameIfOnBoard(Math.round(y / PITCH), Math.round(x / PITCH));
  }

  /** @param {number} row @param {number} col */
  #nameIfOnBoard(row, col) {
    const size = this.#board.length;
    return row >= 0 && row < size && col >= 0 && col < size ? squareName({ row, col }, size) : null;
  }

  /** @param {string | null} square */
  #hover(square) {
    this.#hovered = square;
    const side = square && !stoneOn(this.#board, square) && this.#inviting;
    this.element.classList.toggle("inviting", Boolean(side));
    this.#ghost.setAttribute("display", side ? "inline" : "none");
    if (!side) return;
    this.#ghost.dataset.side = side;
    this.#ghost.setAttribute("transform", placeAt(square, this.#board.length));
  }

  /** @param {string} square */
  #aimAt(square) {
    this.#aimed = square;
    this.#aim.setAttribute("transform", placeAt(square, this.#board.length));
    this.#voice.textContent = `${square}, ${stoneOn(this.#board, square) ?? "empty"}`;
  }

  /** @param {KeyboardEvent} event @param {(square: string) => void} onPick */
  #onKey(event, onPick) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step) {
      const { row, col } = pointOf(this.#aimed, this.#board.length);
      this.#aimAt(this.#nameIfOnBoard(row + step[0], col + step[1]) ?? this.#aimed);
    } else if (event.key === "Enter" || event.key === " ") onPick(this.#aimed);
    else if (event.key === "Escape") this.element.blur();
    else return;
    event.preventDefault();
  }
}

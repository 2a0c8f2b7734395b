// The wooden board: its layers, and picking a square by pointer or keyboard.

import { html, svg } from "../dom.js";
import { PITCH, placeAt, pointOf, squareName } from "./geometry.js";

/**
 * What sets one game's board apart from another's.
 * @typedef {object} Surface
 * @property {boolean} fromTop Whether row 1 is the top one.
 * @property {number} radius Of a piece.
 * @property {(size: number) => number[]} margins From the outer squares' centres to the edge: on
 *   the two sides that have labels, and on the other two.
 * @property {(size: number) => SVGElement[]} grid With its labels.
 * @property {(square: string) => string} describe What is on a square, for a screen reader.
 */

/** @typedef {(square: string) => {side?: string} | null} Invitation Null where a click does nothing; `side` if it puts a piece there. */

/** From the bottom up. */
const LAYERS = /** @type {const} */ (["ground", "heat", "threats", "stones", "forbidden", "advice", "lit"]);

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

export class Goban {
  #size = 0;
  #surface;
  /** @type {Invitation} */
  #invitation = () => null;
  /** @type {string | null} */
  #hovered = null;
  #aimed = "";
  #grid = svg("g");
  #ghost = svg("circle", { class: "body ghost", display: "none" });
  #aim = svg("rect", { class: "aim", x: -5.2, y: -5.2, width: 10.4, height: 10.4, rx: 2.4 });
  #voice = html("span", { class: "unseen", "aria-live": "polite" });
  #layers = new Map(LAYERS.map((name) => [name, svg("g", { "data-layer": name })]));

  /** @param {HTMLElement} host @param {Surface} surface @param {(square: string) => void} onPick */
  constructor(host, surface, onPick) {
    this.#surface = surface;
    this.#ghost.setAttribute("r", String(surface.radius));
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

  /** @param {number} size */
  setSize(size) {
    if (size === this.#size) return;
    this.#size = size;
    const [labelled, plain] = this.#surface.margins(size);
    const width = (size - 1) * PITCH + labelled + plain;
    this.element.setAttribute("viewBox", `${-labelled} ${-plain} ${width} ${width}`);
    this.element.style.setProperty("--width", `${width}px`);
    this.#grid.replaceChildren(...this.#surface.grid(size));
    this.#aimed = squareName({ row: size >> 1, col: size >> 1 }, size, this.#surface.fromTop);
    this.#moveTo(this.#aim, this.#aimed);
    this.#hovered = null;
  }

  /** @param {Invitation} invitation */
  invite(invitation) {
    this.#invitation = invitation;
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
    const size = this.#size;
    const onBoard = row >= 0 && row < size && col >= 0 && col < size;
    return onBoard ? squareName({ row, col }, size, this.#surface.fromTop) : null;
  }

  /** @param {SVGElement} shape @param {string} square */
  #moveTo(shape, square) {
    shape.setAttribute("transform", placeAt(square, this.#size, this.#surface.fromTop));
  }

  /** @param {string | null} square */
  #hover(square) {
    this.#hovered = square;
    const invited = square ? this.#invitation(square) : null;
    const side = invited?.side;
    this.element.classList.toggle("inviting", invited !== null);
    this.#ghost.setAttribute("display", side ? "inline" : "none");
    if (!square || !side) return;
    this.#ghost.dataset.side = side;
    this.#moveTo(this.#ghost, square);
  }

  /** @param {string} square */
  #aimAt(square) {
    this.#aimed = square;
    this.#moveTo(this.#aim, square);
    this.#voice.textContent = `${square}, ${this.#surface.describe(square)}`;
  }

  /** @param {KeyboardEvent} event @param {(square: string) => void} onPick */
  #onKey(event, onPick) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step) {
      const { row, col } = pointOf(this.#aimed, this.#size, this.#surface.fromTop);
      this.#aimAt(this.#nameIfOnBoard(row + step[0], col + step[1]) ?? this.#aimed);
    } else if (event.key === "Enter" || event.key === " ") {
      onPick(this.#aimed);
      this.#aimAt(this.#aimed); // says so, if that selected a piece
    } else if (event.key === "Escape") this.element.blur();
    else return;
    event.preventDefault();
  }
}

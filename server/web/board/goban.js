// The wooden board: its layers, and picking a square by pointer or keyboard.

import { html, svg } from "../dom.js";
import { Layout, PITCH } from "./geometry.js";

/** @typedef {(square: string) => SVGElement[] | null} Invitation What a click would put on the board; null where it does nothing. */

/** @typedef {(square: string, isRepeat: boolean) => void} OnPick `isRepeat`: the second click of a double click. */

/** From the bottom up. */
const LAYERS = /** @type {const} */ (["ground", "heat", "threats", "stones", "signs", "advice", "lit"]);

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
  layout = new Layout([[]]);
  #surface;
  #describe;
  /** @type {Invitation} */
  #invitation = () => null;
  /** @type {string | undefined} */
  #hovered;
  #aimed = "";
  #grid = svg("g");
  #ghost = svg("g", { class: "ghost" });
  #aim = svg("rect", { class: "aim", width: 10.4, height: 10.4, rx: 2.4 });
  #voice = html("span", { class: "unseen", "aria-live": "polite" });
  #layers = new Map(LAYERS.map((name) => [name, svg("g", { "data-layer": name })]));

  /**
   * @param {HTMLElement} host @param {import("./surfaces.js").Surface} surface
   * @param {(square: string) => string} describe What is on a square, for a screen reader.
   * @param {OnPick} onPick
   */
  constructor(host, surface, describe, onPick) {
    this.#surface = surface;
    this.#describe = describe;
    this.element = svg(
      "svg",
      {
        class: `goban ${surface.name}`,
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

  /** @param {Layout} layout */
  setLayout(layout) {
    const { rows, cols } = layout;
    if (rows === this.layout.rows && cols === this.layout.cols) return;
    this.layout = layout;
    const [labelled, plain] = this.#surface.margins(layout);
    const [width, height] = [cols, rows].map((count) => (count - 1) * PITCH + labelled + plain);
    this.element.setAttribute("viewBox", `${-labelled} ${-plain} ${width} ${height}`);
    this.element.style.setProperty("--width", `${width}px`);
    document.documentElement.style.setProperty("--aspect", String(width / height));
    this.#grid.replaceChildren(...this.#surface.grid(layout));
    this.#placeAim(layout.nameAt({ row: rows >> 1, col: cols >> 1 }) ?? "");
    this.#hovered = undefined;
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

  /** @param {OnPick} onPick */
  #watchPointer(onPick) {
    const { element } = this;
    element.addEventListener("pointermove", (event) =>
      this.#hover(event.pointerType === "touch" ? undefined : this.#squareAt(event)),
    );
    element.addEventListener("pointerleave", () => this.#hover(undefined));
    // The mouse gives the board no focus, so that the arrow keys go on stepping through the game.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    });
    element.addEventListener("click", (event) => {
      const square = this.#squareAt(event);
      if (square) onPick(square, event.detail > 1);
    });
  }

  /** @param {MouseEvent} event */
  #squareAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    return this.layout.nameAt({ row: Math.round(y / PITCH), col: Math.round(x / PITCH) });
  }

  /** @param {string | undefined} square */
  #hover(square) {
    this.#hovered = square;
    const ghosts = square ? this.#invitation(square) : null;
    this.element.classList.toggle("inviting", ghosts !== null);
    this.#ghost.replaceChildren(...(ghosts ?? []));
  }

  /** @param {string} square */
  #placeAim(square) {
    const { x, y } = this.layout.centreOf((this.#aimed = square));
    this.#aim.setAttribute("transform", `translate(${x - 5.2} ${y - 5.2})`);
  }

  /** @param {string} square */
  #aimAt(square) {
    this.#placeAim(square);
    this.#voice.textContent = `${square}, ${this.#describe(square)}`;
  }

  /** @param {KeyboardEvent} event @param {OnPick} onPick */
  #onKey(event, onPick) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step) {
      const { row, col } = this.layout.pointOf(this.#aimed);
      this.#aimAt(this.layout.nameAt({ row: row + step[0], col: col + step[1] }) ?? this.#aimed);
      this.#aim.scrollIntoView({ block: "nearest", inline: "nearest" }); // on a board that is zoomed
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) onPick(this.#aimed, false);
      this.#aimAt(this.#aimed); // says so, if that selected a piece
    } else if (event.key === "Escape") this.element.blur();
    else return;
    event.preventDefault();
  }
}

// Turns clicks into moves. Each legal move comes with the runs of clicks that make it, and the
// picker holds the clicks so far.

/** @typedef {{move: string, clicks: string[]}} Choice */

/** @param {string[]} clicks @param {string[]} start */
const startsWith = (clicks, start) => start.every((square, index) => clicks[index] === square);

export class Picker {
  /** @type {string[]} */
  held = [];
  /** @type {string[]} What is held unasked: the one piece that can move, as in a chain. */
  #given = [];
  /** @type {Choice[]} */
  #choices = [];

  /** @param {Choice[]} choices */
  offer(choices) {
    this.#choices = choices;
    const clicked = choices.filter(({ clicks }) => clicks.length > 0);
    const first = clicked[0]?.clicks[0];
    const forced =
      first && clicked.every(({ clicks }) => clicks[0] === first && (clicks[1] ?? first) !== first);
    this.held = this.#given = forced ? [first] : [];
  }

  /** More ways to make the moves on offer. @param {Choice[]} choices */
  add(choices) {
    this.#choices = [...this.#choices, ...choices];
  }

  /** Whether the person has picked something up. */
  get busy() {
    return this.held.length > this.#given.length;
  }

  /** The move that needs no square, such as a pass. */
  get pass() {
    return this.#choices.find(({ clicks }) => clicks.length === 0)?.move;
  }

  /** The choices that more clicks can still reach. */
  get open() {
    const { held } = this;
    return this.#choices.filter(({ clicks }) => clicks.length > held.length && startsWith(clicks, held));
  }

  /** The squares whose click goes on from what is held, and whether it ends a move. */
  get next() {
    const { length } = this.held;
    return new Map(this.open.map(({ clicks }) => [clicks[length], clicks.length === length + 1]));
  }

  /** The move that a click on `square` completes. @param {string} square */
  moveAt(square) {
    const run = [...this.held, square];
    return this.#choices.find(({ clicks }) => clicks.length === run.length && startsWith(clicks, run))?.move;
  }

  /** Whether a click on `square` picks it up, after what is held or afresh. @param {string} square */
  takes(square) {
    return this.#holding(square) !== undefined;
  }

  /** A click that completes no move: it picks up, or else puts down. @param {string} square */
  click(square) {
    const putDown = square === this.held.at(-1) && this.busy;
    this.held = putDown ? this.held.slice(0, -1) : (this.#holding(square) ?? this.#given);
  }

  /** @param {string} square */
  #holding(square) {
    return [[...this.held, square], [square]].find((run) =>
      this.#choices.some(({ clicks }) => clicks.length > run.length && startsWith(clicks, run)),
    );
  }
}

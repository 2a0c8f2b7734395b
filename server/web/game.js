// The game itself: its rule and size, its moves, and stepping through them.

import { byId, html } from "./dom.js";
import { EMPTY_BOARD, lastingFields } from "./session.js";
import { chip, FAULT_SIGNS, standing, title } from "./words.js";

/** @import {Session, State} from "./session.js" */

/** @param {Session} session */
function mountRules(session) {
  const { rules, sizes, rule_sizes } = session.game;
  const { startsEmpty } = session.traits;
  const rule = byId("rule", "select");
  const size = byId("size", "select");
  rule.append(
    ...rules.map(({ name, meaning }, index) => {
      const itsSize = rule_sizes[index] ? `, ${rule_sizes[index]} × ${rule_sizes[index]}` : "";
      return html("option", { value: name, title: meaning }, title(name) + itsSize);
    }),
  );
  size.append(...sizes.map((value) => html("option", { value }, `${value} × ${value}`)));
  rule.hidden = rules.length === 1;
  size.hidden = sizes.length === 1 || rule_sizes.length > 0;
  byId("variant").hidden = rule.hidden && size.hidden;
  if (!startsEmpty) byId("clear").textContent = "Start again";

  function render() {
    rule.value = session.state.rule;
    size.value = String(session.state.size);
  }

  /** The moves stay if they can, but not where another size has another start. @param {Partial<State>} changes */
  async function choose(changes) {
    const run = () => session.change({ ...changes, ...EMPTY_BOARD }, { milestone: true });
    if (!startsEmpty && changes.size !== session.state.size) await run();
    else await session.change(changes, { otherwise: { label: byId("clear").textContent ?? "", run } });
    render();
  }

  rule.addEventListener("change", () =>
    choose({ rule: rule.value, size: rule_sizes[rule.selectedIndex] ?? session.state.size }),
  );
  size.addEventListener("change", () => choose({ size: Number(size.value) }));
  byId("clear").addEventListener("click", () => session.change(EMPTY_BOARD, { milestone: true }));
  session.onScene(render);
}

/** A box for each of the game's own numbers. The counter of its name is the value in force. @param {Session} session */
function mountFields(session) {
  for (const { name, meaning, min, max, step } of lastingFields(session.game)) {
    const input = html("input", { type: "number", min, max, step, required: "" });
    const render = () => (input.value = String(session.scene?.position.counters[name] ?? ""));
    input.addEventListener("change", async () => {
      if (!input.reportValidity()) return;
      await session.change({ fields: { ...session.state.fields, [name]: input.valueAsNumber } });
      if (!session.changing) render();
    });
    // The computer's move is no reason to lose what is being typed.
    session.onScene(() => document.activeElement === input || render());
    input.addEventListener("blur", () => session.changing || render());
    byId("variant").after(html("label", { class: "field", title: meaning }, title(name), input));
  }
}

/**
 * How many moves one undo or redo covers. Against the computer it goes to the person's turn.
 * @param {Session} session @param {1 | -1} direction
 */
function stride({ state, scene }, direction) {
  if (state.mode !== "play" || !scene) return direction;
  const { to_move, winner } = scene.position;
  const theirsAtScene = to_move ? to_move === state.side : winner !== state.side;
  const theirsNow = theirsAtScene === ((state.cursor - scene.state.cursor) % 2 === 0);
  return theirsNow ? 2 * direction : direction;
}

/** @param {Session} session @param {1 | -1} direction */
function step(session, direction) {
  const { mode, cursor } = session.state;
  // Where a side may move twice in a row, only the server knows whose turn it was.
  if (mode === "play" && !session.traits.alternates) session.seek(cursor + direction, direction);
  else session.seek(cursor + stride(session, direction));
}

/** @param {Session} session */
function mountSteps(session) {
  const [first, undo, redo, last] = ["first", "undo", "redo", "last"].map((id) => byId(id, "button"));
  first.addEventListener("click", () => session.seek(0));
  undo.addEventListener("click", () => step(session, -1));
  redo.addEventListener("click", () => step(session, 1));
  last.addEventListener("click", () => session.seek(Infinity));

  session.onScene(({ state: { moves, cursor }, position }) => {
    first.disabled = undo.disabled = cursor === 0;
    last.disabled = redo.disabled = cursor === moves.length;
    byId("progress").textContent = `${cursor} / ${moves.length}`;
    const side = position.to_move ?? position.winner;
    byId("status").replaceChildren(side ? chip(session.game, side) : "", standing(position));
  });
}

/**
 * @param {Session} session
 * @returns {(verdicts: (string | undefined)[]) => void} Marks the moves that a review faults.
 */
export function mountGame(session) {
  const list = byId("moves");
  /** @type {(string | undefined)[]} */
  let verdicts = [];
  /** @type {HTMLButtonElement[]} Kept between scenes, so that the focus stays where it is. */
  const buttons = [];

  function render() {
    const { moves, cursor } = session.scene?.state ?? session.state;
    for (const gone of buttons.splice(moves.length)) gone.parentElement?.remove();
    moves.forEach((move, index) => {
      if (!buttons[index]) {
        buttons[index] = html("button", { click: () => session.seek(index + 1) });
        list.append(html("li", {}, buttons[index]));
      }
      const button = buttons[index];
      const verdict = verdicts[index] ?? "";
      button.replaceChildren(html("small", {}, String(index + 1)), move + (FAULT_SIGNS[verdict] ?? ""));
      button.title = title(verdict);
      button.ariaCurrent = String(index + 1 === cursor);
      button.tabIndex = index + 1 === Math.max(cursor, 1) ? 0 : -1; // one tab stop; arrows do the rest
      if (verdict in FAULT_SIGNS) button.dataset.verdict = verdict;
      else delete button.dataset.verdict;
    });
  }

  /** Scrolls the list alone to the current move; scrollIntoView would move the page too. */
  function reveal() {
    const button = buttons[(session.scene?.state.cursor ?? 0) - 1];
    const top = button?.offsetTop ?? 0;
    const bottom = top + (button?.offsetHeight ?? 0);
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
  }

  mountRules(session);
  mountFields(session);
  mountSteps(session);
  session.onScene(() => {
    render();
    reveal();
  });
  new ResizeObserver(reveal).observe(list);
  return (latest) => {
    verdicts = latest;
    render();
  };
}

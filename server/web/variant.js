// The rule, the opening rule, the size and a game's own numbers.

import { api, ApiError } from "./api.js";
import { byId, html } from "./dom.js";
import { gameFields } from "./link.js";
import { messageOf, report } from "./notice.js";
import { readLink } from "./reading.js";
import { ruleName } from "./rules/names.js";
import { EMPTY_BOARD, isBlank, lastingFields } from "./state.js";
import { title } from "./words.js";

/** @import {Session} from "./session.js" */
/** @import {State} from "./state.js" */

/**
 * The game on the board, under other rules. An error says why it cannot be.
 * @param {Session} session @param {Partial<State>} changes @param {AbortSignal} signal
 * @returns {Promise<Partial<State>>}
 */
async function carryOver({ game, state }, changes, signal) {
  if ((changes.size ?? state.size) !== state.size) throw new Error("it is for another board");
  const link = String(gameFields(game, { ...state, ...changes, dead: null }));
  const { tree, moves } = await readLink(game, link, signal);
  return { ...changes, tree, moves, cursor: Math.min(state.cursor, moves.length) };
}

/** Asks what becomes of a game under way. @param {Session} session @returns {(changes: Partial<State>, name: string) => void} */
function mountQuestion(session) {
  const dialog = byId("variant-dialog", "dialog");
  const keep = byId("variant-keep", "button");
  const note = byId("variant-note");

  return (changes, name) => {
    const asking = new AbortController();
    const { signal } = asking;
    /** @param {HTMLElement} button @param {Partial<State>} answer */
    const offer = (button, answer) => {
      const choose = () => {
        dialog.close();
        session.change(answer, { milestone: true });
      };
      button.addEventListener("click", choose, { signal });
    };
    byId("variant-title").textContent = `Change to ${name}?`;
    note.textContent = "";
    keep.disabled = true;
    offer(byId("variant-new"), { ...changes, ...EMPTY_BOARD });
    dialog.addEventListener("close", () => asking.abort(), { signal });
    addEventListener("hashchange", () => dialog.close(), { signal });
    dialog.showModal();
    carryOver(session, changes, signal).then(
      (kept) => {
        offer(keep, kept);
        keep.disabled = false;
      },
      (error) => {
        const cause = error instanceof ApiError && error.status === 422 ? "it breaks those rules at " : "";
        const words = messageOf(error);
        if (!signal.aborted)
          note.textContent = `This game cannot be kept: ${/^move/.test(words) ? cause : ""}${words}.`;
      },
    );
  };
}

/** @param {Session} session */
function mountRules(session) {
  const { name: game, rules, opening_rules, sizes, rule_sizes } = session.game;
  const [rule, opening, size] = ["rule", "opening-rule", "size"].map((id) => byId(id, "select"));
  const square = (/** @type {number} */ side) => `${side} × ${side}`;
  rules.forEach(({ name }, index) => {
    const itsSize = rule_sizes[index] ? `, ${square(rule_sizes[index])}` : "";
    rule.append(html("option", { value: name }, ruleName(game, name) + itsSize));
  });
  opening.append(
    ...opening_rules.map(({ name }, index) =>
      html("option", { value: name }, index === 0 ? "No opening rule" : `Opening: ${ruleName(game, name)}`),
    ),
  );
  size.append(...sizes.map((value) => html("option", { value }, square(value))));
  rule.hidden = rules.length === 1;
  opening.hidden = opening_rules.length === 0;
  size.hidden = sizes.length === 1 || rule_sizes.length > 0;
  byId("variant").hidden = rule.hidden && size.hidden;
  const ask = mountQuestion(session);

  function render() {
    const state = session.scene?.state ?? session.state;
    rule.value = state.rule;
    opening.value = state.openingRule;
    size.value = String(state.size);
  }

  /** @param {HTMLSelectElement} list @param {(value: string) => Promise<Partial<State>> | Partial<State>} changesFor */
  function onChoice(list, changesFor) {
    list.addEventListener("change", async () => {
      const [{ value, text }] = list.selectedOptions;
      try {
        const changes = await changesFor(value);
        await session.settled();
        if (isBlank(session.state)) await session.change(changes);
        else ask(changes, text.replace("Opening: ", "").replace(/^No /, "no "));
      } catch (error) {
        report(error);
      }
      render();
    });
  }

  onChoice(rule, (value) => ({ rule: value, size: rule_sizes[rule.selectedIndex] ?? session.state.size }));
  onChoice(size, (value) => ({ size: Number(value) }));
  onChoice(opening, async (openingRule) => {
    // Some opening rules belong to renju.
    const usual = (await api.position({ game, opening_rule: openingRule })).rule;
    return { openingRule, ...(usual !== rules[0].name && { rule: usual }) };
  });
  session.onScene(render);
}

/** A box for each of the game's own numbers. The counter of its name is the value in force. @param {Session} session */
function mountFields(session) {
  for (const { name, min, max, step } of lastingFields(session.game)) {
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
    byId("variant").after(html("label", { class: "field" }, title(name), input));
  }
}

/** @param {Session} session */
export function mountVariant(session) {
  mountRules(session);
  mountFields(session);
}

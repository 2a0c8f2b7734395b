// The tree of moves beside the board: the main line, its variations, and a comment on each move.

import { byId, html } from "./dom.js";
import { notify } from "./notice.js";
import { moveName } from "./plain.js";
import { backToMain, goingTo, isOnMainLine, pathOf } from "./state.js";
import { mainLine, nodeAt, promoted, startsWith, withComment, without, withWideBraces } from "./tree.js";
import { FAULT_SIGNS, title } from "./words.js";

/** @import {Session} from "./session.js" */
/** @import {State} from "./state.js" */
/** @import {Node} from "./tree.js" */

/** @typedef {{node: Node, before: Step | null, number: number}} Step A move, with the way to it. */

/** @param {Step | null} step */
function pathTo(step) {
  const path = [];
  for (; step; step = step.before) path.push(step.node.move);
  return path.reverse();
}

/** A review is of the main line, so a move elsewhere is analysed. @param {State} state @param {string[]} path @returns {Partial<State>} */
function visiting({ tree, mode }, path) {
  const isReviewing = mode === "review" || mode === "practice";
  const reviewed = startsWith(mainLine(tree), path) ? "review" : "analyse";
  return { ...goingTo(tree, path), mode: isReviewing ? reviewed : mode };
}

class MoveList {
  #list = byId("moves");
  /** @type {Map<Node, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Node | null} The one that the buttons were made for. */
  #tree = null;
  /** @type {HTMLButtonElement | undefined} */
  #current;
  /** @type {(string | undefined)[]} */
  #verdicts = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    new ResizeObserver(() => this.#reveal()).observe(this.#list);
  }

  /** @param {Step} step */
  #item(step) {
    const { session } = this;
    const { node, number } = step;
    const click = () => {
      const path = pathTo(step);
      if (nodeAt(session.state.tree, path)) session.change(visiting(session.state, path));
    };
    const attributes = { click, tabindex: -1, class: node.comment ? "commented" : null };
    const button = html("button", attributes, html("small", {}, String(number)), moveName(node.move));
    this.#buttons.set(node, button);
    return html("li", {}, button);
  }

  /** The moves after `before`, each followed by its alternatives. @param {Node} parent @param {Step | null} before @returns {HTMLElement[]} */
  #itemsAfter(parent, before) {
    const items = [];
    for (let [next, ...others] = parent.children; next; [next, ...others] = next.children) {
      const number = (before?.number ?? 0) + 1;
      const step = { node: next, before, number };
      if (next.move) items.push(this.#item(step));
      for (const node of others) {
        const first = { ...step, node };
        const line = html(
          "ol",
          { "aria-label": "Variation" },
          this.#item(first),
          ...this.#itemsAfter(node, first),
        );
        items.push(html("li", { class: "variation" }, line));
      }
      before = step;
    }
    return items;
  }

  /** @param {State} state */
  show(state) {
    const hasFocus = this.#list.contains(document.activeElement);
    if (state.tree !== this.#tree) {
      this.#tree = state.tree;
      this.#buttons.clear();
      this.#list.replaceChildren(...this.#itemsAfter(state.tree, null));
      this.annotate(this.#verdicts);
    }
    const current = this.#buttons.get(nodeAt(state.tree, pathOf(state)) ?? state.tree);
    if (current && current === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    this.#current = current;
    current?.setAttribute("aria-current", "true");
    const stop = current ?? this.#list.querySelector("button"); // one tab stop; the arrows do the rest
    stop?.setAttribute("tabindex", "0");
    if (hasFocus) stop?.focus({ preventScroll: true });
    this.#reveal();
  }

  /** Marks the moves of the main line that a review faults. @param {(string | undefined)[]} verdicts */
  annotate(verdicts) {
    this.#verdicts = verdicts;
    for (let node = this.#tree?.children[0], index = 0; node; node = node.children[0], index++) {
      const [button, verdict = ""] = [this.#buttons.get(node), verdicts[index]];
      if (!button?.lastChild) return;
      button.lastChild.textContent = moveName(node.move) + (FAULT_SIGNS[verdict] ?? "");
      button.title = title(verdict);
      if (verdict in FAULT_SIGNS) button.dataset.verdict = verdict;
      else delete button.dataset.verdict;
    }
  }

  /** Scrolls the list alone to the current move; scrollIntoView would move the page too. */
  #reveal() {
    const list = this.#list;
    const top = this.#current?.offsetTop ?? 0;
    const bottom = top + (this.#current?.offsetHeight ?? 0);
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
  }
}

/** @param {Session} session */
function mountComment(session) {
  const box = byId("comment", "textarea");
  let typed = false;
  box.addEventListener("input", () => {
    const path = pathOf(session.scene?.state ?? session.state);
    for (const { 0: brace, index } of box.value.matchAll(/[{}]/g)) {
      const caret = box.selectionEnd;
      box.setRangeText(withWideBraces(brace), index, index + 1);
      box.setSelectionRange(caret, caret);
    }
    typed = true;
    session.amend(({ tree }) => ({ tree: withComment(tree, path, box.value) }));
    typed = false;
  });
  let shown = "";
  session.onState(({ state }) => {
    const path = pathOf(state);
    const comment = nodeAt(state.tree, path)?.comment ?? "";
    // The state has no space at the end of a word that is being typed.
    const key = JSON.stringify([path, comment]);
    if (!typed && key !== shown) box.value = comment;
    shown = key;
    box.placeholder =
      path.length > 0 ? `Comment on ${moveName(path[path.length - 1])}` : "Comment on the game";
    box.hidden = !comment && ["play", "setup", "practice"].includes(state.mode);
  });
}

/** The other moves that the tree has in place of the last one. @param {State} state */
function siblingsOf(state) {
  const parent = state.cursor > 0 ? nodeAt(state.tree, pathOf(state).slice(0, -1)) : undefined;
  return parent?.children.map(({ move }) => move).filter(Boolean) ?? [];
}

/** @param {Session} session @param {() => boolean} isReviewed */
function mountTreeTools(session, isReviewed) {
  const [back, other, promote, remove] = ["return", "other-move", "promote", "delete"].map((id) =>
    byId(id, "button"),
  );
  /** @param {HTMLElement} button @param {(state: State) => unknown} action */
  const onClick = (button, action) =>
    button.addEventListener("click", () => session.changing || action(session.state));

  onClick(back, (state) => session.change({ ...backToMain(state), ...(isReviewed() && { mode: "review" }) }));
  onClick(other, (state) => {
    const [siblings, path] = [siblingsOf(state), pathOf(state)];
    const next = siblings[(siblings.indexOf(path[path.length - 1]) + 1) % siblings.length];
    session.change(visiting(state, path.with(-1, next)));
  });
  onClick(promote, ({ tree, moves }) => session.change({ tree: promoted(tree, moves) }, { milestone: true }));
  onClick(remove, async (state) => {
    const path = pathOf(state);
    if (await session.change(goingTo(without(state.tree, path), path.slice(0, -1)), { milestone: true }))
      notify(`Deleted ${moveName(path[path.length - 1])} and what followed it.`, {
        label: "Undo",
        run: () => history.back(),
      });
  });

  session.onScene(({ state }) => {
    const isStudying = state.mode === "analyse" || state.mode === "review";
    back.hidden = promote.hidden = !isStudying || isOnMainLine(state);
    back.textContent = isReviewed() ? "Back to the reviewed game" : "Back to the main line";
    other.hidden = !isStudying || siblingsOf(state).length < 2;
    remove.hidden = state.mode !== "analyse" || state.cursor === 0;
  });
}

/** @param {Session} session @param {import("./reviewer.js").Reviewer} reviewer */
export function mountMoves(session, reviewer) {
  const list = new MoveList(session);
  const annotate = () => list.annotate(reviewer.review?.entries.map(({ verdict }) => verdict) ?? []);
  session.onState(({ state }) => list.show(state));
  session.onScene(annotate);
  reviewer.onChange(annotate);
  mountComment(session);
  mountTreeTools(session, () => reviewer.review !== null);
}

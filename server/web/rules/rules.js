// The rules of the game on the board: its goal, and sections that fold.

import { html } from "../dom.js";
import { diagram } from "./diagram.js";
import { pageOf } from "./page.js";

/** @import {Block, Page, Variant} from "./page.js" */

/** @param {string} text With its terms between stars. */
function prose(text) {
  return text.split("*").map((part, index) => (index % 2 ? html("dfn", {}, part) : part));
}

/** @param {(string | number)[][]} rows */
function table([head, ...body]) {
  const row = (/** @type {(string | number)[]} */ [name, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, `${name}`),
      ...cells.map((cell) => html("td", {}, `${cell}`)),
    );
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...head.map((name) => html("th", { scope: "col" }, `${name}`)))),
    html("tbody", {}, ...body.map(row)),
  );
}

/** @param {Block} block @param {Page} page */
function render(block, { kit }) {
  const item = (/** @type {string} */ text) => html("li", {}, ...prose(text));
  if (typeof block === "string") return html("p", {}, ...prose(block));
  if ("steps" in block) return html("ol", {}, ...block.steps.map(item));
  if ("points" in block) return html("ul", {}, ...block.points.map(item));
  if ("table" in block) return table(block.table);
  return kit ? diagram(block, kit) : "";
}

/** @param {HTMLElement} host An empty block. */
export function mountRules(host) {
  /** @type {Map<string, HTMLDetailsElement>} By topic. */
  let sections = new Map();
  /** @type {{key: string, shown: Promise<void>} | undefined} */
  let latest;
  host.classList.add("rules");

  /** A section that was open stays open under another rule. @param {Page} page */
  function draw(page) {
    sections = new Map(
      page.sections.map(({ topic, title, blocks }) => {
        const parts = blocks.map((block) => render(block, page));
        const section = html("details", { "data-topic": topic }, html("summary", {}, title), ...parts);
        section.open = sections.get(topic)?.open ?? topic === "goal";
        return [topic, section];
      }),
    );
    host.replaceChildren(html("p", { class: "goal" }, ...prose(page.goal)), ...sections.values());
  }

  /** @param {Variant} variant @param {string} key */
  async function load(variant, key) {
    try {
      const page = await pageOf(variant);
      if (latest?.key === key) draw(page);
    } catch (error) {
      if (latest?.key === key) latest = undefined;
      throw error;
    }
  }

  return {
    /** Does nothing if this variant is on show. The latest call wins. @param {Variant} variant */
    show(variant) {
      const key = JSON.stringify([variant.game, variant.rule, variant.openingRule, variant.size]);
      if (latest?.key !== key) latest = { key, shown: load(variant, key) };
      return latest.shown;
    },

    /** Opens a section, if the page has it, and moves the focus there. @param {string} topic */
    async reveal(topic) {
      await latest?.shown.catch(() => {}); // the caller of `show` reports that
      const section = sections.get(topic);
      if (!section) return;
      section.open = true;
      section.querySelector("summary")?.focus({ preventScroll: true });
      section.scrollIntoView({ block: "nearest" });
    },
  };
}

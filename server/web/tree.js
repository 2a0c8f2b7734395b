// A game's variations and comments. A tree is never changed: an edit returns another. A node is
// named by its path, the moves that lead to it.

/**
 * @typedef {object} Node
 * @property {string} move Empty at the root.
 * @property {string} comment
 * @property {Node[]} children The first continues the line, and the others are its variations.
 */

/** @param {string} move @returns {Node} */
const leaf = (move) => ({ move, comment: "", children: [] });

export const EMPTY_TREE = leaf("");

/** As a first child, it ends a line whose last move has variations after it. */
const END = leaf("");

/** How many moves two lines share. @param {string[]} one @param {string[]} other */
export function sharedLength(one, other) {
  const fork = one.findIndex((move, index) => move !== other[index]);
  return fork < 0 ? one.length : fork;
}

/** @param {string[]} line @param {string[]} start */
export const startsWith = (line, start) => sharedLength(start, line) === start.length;

/** @param {string[]} one @param {string[]} other */
export const sameLine = (one, other) => one.length === other.length && startsWith(one, other);

/** @param {Node | undefined} node @param {string} move */
const childOf = (node, move) => node?.children.find((child) => child.move === move);

/** @param {Node} tree @param {string[]} path @returns {Node | undefined} */
export function nodeAt(tree, path) {
  return path.reduce(childOf, tree);
}

/** A path, and the first children from there on. @param {Node} tree @param {string[]} path */
export function lineThrough(tree, path) {
  const line = [...path];
  for (let node = nodeAt(tree, path)?.children[0]; node?.move; node = node.children[0]) line.push(node.move);
  return line;
}

/** @param {Node} tree */
export const mainLine = (tree) => lineThrough(tree, []);

/** @typedef {(siblings: Node[], child: Node) => Node[]} Placing */

/** @type {Placing} */
function inPlace(siblings, child) {
  const index = siblings.findIndex(({ move }) => move === child.move);
  return index < 0 ? [...siblings, child] : siblings.with(index, child);
}

/** @type {Placing} */
const inFront = (siblings, child) => [child, ...siblings.filter(({ move }) => move && move !== child.move)];

/**
 * Rebuilds the nodes along a path, and adds those that are missing.
 * @param {Node} tree @param {string[]} path @param {(node: Node) => Node} edit Of the last one.
 */
function along(tree, path, edit, place = inPlace) {
  const nodes = [tree];
  for (const move of path) nodes.push(childOf(nodes.at(-1), move) ?? leaf(move));
  return nodes
    .slice(0, -1)
    .reduceRight(
      (child, node) => ({ ...node, children: place(node.children, child) }),
      edit(nodes[path.length]),
    );
}

/** @param {Node} tree @param {string[]} path */
export const withLine = (tree, path) => (nodeAt(tree, path) ? tree : along(tree, path, (node) => node));

/** As `withLine`, but a game that has moves does not get longer. @param {Node} tree @param {string[]} path */
export function withVariation(tree, path) {
  const main = mainLine(tree);
  const goesOn = main.length > 0 && path.length > main.length && startsWith(path, main);
  const end = (/** @type {Node} */ node) => ({ ...node, children: inPlace(node.children, END) });
  return withLine(goesOn ? along(tree, main, end) : tree, path);
}

/** Makes a path the start of the main line. @param {Node} tree @param {string[]} path */
export const promoted = (tree, path) => along(tree, path, (node) => node, inFront);

/** @param {Node} tree @param {string[]} path Of a move, which goes with all that follows it. */
export function without(tree, path) {
  return along(tree, path.slice(0, -1), (node) => {
    const children = node.children.filter(({ move }) => move !== path.at(-1));
    return { ...node, children: children.some(({ move }) => move) ? children : [] };
  });
}

/** PGN has no escape for a brace, so a full-width one stands for it. @param {string} text */
export const withWideBraces = (text) => text.replaceAll("{", "｛").replaceAll("}", "｝");

/** @param {string} text */
const asComment = (text) =>
  withWideBraces(text)
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .trim();

/** @param {Node} tree @param {string[]} path @param {string} text */
export function withComment(tree, path, text) {
  return nodeAt(tree, path) ? along(tree, path, (node) => ({ ...node, comment: asComment(text) })) : tree;
}

/** The branch that a line takes at each fork, without the zeros at the end. @param {Node} tree @param {string[]} line */
export function branchesOf(tree, line) {
  const branches = [];
  let { children } = tree;
  for (const move of line) {
    const index = children.findIndex((child) => child.move === move);
    if (children.length > 1) branches.push(index);
    ({ children } = children[index]);
  }
  return branches.slice(0, branches.findLastIndex(Boolean) + 1);
}

/** @param {Node} tree @param {number[]} branches @returns {string[] | null} Null if the tree lacks one of them. */
export function lineOf(tree, branches) {
  const [line, left] = [/** @type {string[]} */ ([]), [...branches]];
  for (let node = tree; node.children.length > 0;) {
    node = node.children[(node.children.length > 1 && left.shift()) || 0];
    if (!node) return null;
    if (node.move) line.push(node.move);
  }
  return left.length > 0 ? null : line;
}

/** @param {Node} node */
const remark = ({ comment }) => (comment ? [`{${comment}}`] : []);

/** What follows a node. A variation after a line's end starts by repeating the last move. @param {Node} parent @returns {string[]} */
function wordsAfter(parent) {
  const words = [];
  for (let node = parent; node.children.length > 0; node = node.children[0]) {
    const [next, ...others] = node.children;
    if (next.move) words.push(next.move, ...remark(next));
    const lead = next.move ? [] : [node.move];
    for (const other of others)
      words.push(`(${[...lead, other.move, ...remark(other), ...wordsAfter(other)].join(" ")})`);
  }
  return words;
}

/** The tree as PGN writes moves. @param {Node} tree */
export const movetext = (tree) => [...remark(tree), ...wordsAfter(tree)].join(" ");

/** The server's list of nodes. Siblings with the same move become one. @param {Api.TreeNode[]} nodes */
export function treeOf(nodes) {
  const tree = leaf("");
  /** @type {[number, Node][]} */
  const queue = [[0, tree]];
  for (const [index, node] of queue) {
    const { comment, children } = nodes[index];
    node.comment = asComment(`${node.comment}\n\n${comment ?? ""}`);
    for (const child of children) {
      const move = nodes[child].move ?? "";
      const twin = childOf(node, move);
      if (!twin) node.children.push(leaf(move));
      queue.push([child, twin ?? node.children[node.children.length - 1]]);
    }
    if (children.length === 0 && node.children.length === 0) node.children.push(END);
  }
  for (const [, node] of queue) if (node.children.at(-1) === END) node.children = [];
  return tree;
}

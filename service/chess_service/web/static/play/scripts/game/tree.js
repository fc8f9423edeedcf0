/** A game with variations. As plain data it is the `tree` of the service's PGN routes. */

/** @import { Colour, NodeData, Notes, Ply, Turn } from "../types.js" */

export class Node {
  /** The first carries the line on, and the others are its variations. @type {Node[]} */
  children = [];
  /** Null at the root, and in a variation until the service has replayed it. @type {Ply | null} */
  ply = null;
  /** The status and legal moves here, once a mode has needed them. @type {Turn | null} */
  turn = null;
  /** Plies since White's first move, whatever position the game began in. */
  count = 0;

  /** @param {Node | null} parent @param {NodeData} data */
  constructor(parent, { uci, san, variations: _, ...notes }) {
    this.parent = parent;
    this.uci = uci;
    this.san = san;
    /** @type {Notes} */
    this.notes = notes;
    if (parent) this.count = parent.count + 1;
    parent?.children.push(this);
  }

  /** @returns {Colour} */
  get mover() {
    return this.count % 2 ? "white" : "black";
  }

  /** The number that the move has on a score sheet. */
  get number() {
    return Math.ceil(this.count / 2);
  }

  /** The moves that lead here, this one included. */
  get path() {
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The last move of the line that goes on from here. */
  get end() {
    let node = /** @type {Node} */ (this);
    while (node.children.length) node = node.children[0];
    return node;
  }

  /** This move and its alternatives. */
  get siblings() {
    return this.parent?.children ?? [this];
  }

  /** The first move of the innermost variation that holds this one, if any does. */
  get branch() {
    return this.path.findLast((node) => node.siblings[0] !== node);
  }

  /** Which child to take at each move from the root. It finds the node again in a copy of the tree. */
  get route() {
    return this.path.map((node) => node.siblings.indexOf(node));
  }

  get hasNotes() {
    return Object.values(this.notes).some((note) => note !== undefined);
  }

  /** The node at the end of `route`, or the last one on the way. @param {number[]} route */
  at(route) {
    let node = /** @type {Node} */ (this);
    for (const index of route) {
      if (!node.children[index]) break;
      node = node.children[index];
    }
    return node;
  }

  /** The child with this move, which is added if it is new. @param {Ply} ply */
  play(ply) {
    const { uci, san } = ply.move;
    const child = this.children.find((each) => each.uci === uci) ?? new Node(this, { uci, san });
    child.ply = ply;
    return child;
  }

  /** Makes this move the first of its siblings. */
  promote() {
    this.remove();
    this.parent?.children.unshift(this);
  }

  remove() {
    if (this.parent) this.parent.children = this.siblings.filter((each) => each !== this);
  }
}

/** @param {string} fen Of the start. @param {NodeData[]} [line] @param {string} [comment] */
export function treeOf(fen, line = [], comment) {
  const root = new Node(null, { uci: "", san: "", comment });
  const [, side, , , , number = 1] = fen.split(" ");
  root.count = 2 * (Number(number) - 1) + (side === "b" ? 1 : 0);
  addLine(root, line);
  return root;
}

/** @param {Node} start @param {NodeData[]} line */
function addLine(start, line) {
  let parent = start;
  for (const data of line) {
    const node = new Node(parent, data);
    for (const variation of data.variations ?? []) addLine(parent, variation);
    parent = node;
  }
}

/** The line that starts with `first`, as plain data. @param {Node | undefined} first @returns {NodeData[]} */
export function lineOf(first) {
  const line = [];
  for (let node = first; node; node = node.children[0]) {
    const [main, ...others] = node.siblings;
    const variations = node === main && others.length ? others.map(lineOf) : undefined;
    line.push({ uci: node.uci, san: node.san, ...node.notes, variations });
  }
  return line;
}

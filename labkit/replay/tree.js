"use strict";
// A search tree that grows step by step. A node is named by the step that made it; the root is 0.

const MOST_UNFOLDED = 160, MOST_CHILDREN = 9;

class Tree {
  constructor(steps) {
    const perStep = () => new Int32Array(steps + 1);
    this.cell = perStep();
    this.value = Array(steps + 1).fill("");
    this.parent = perStep();
    this.depth = perStep();
    this.elder = perStep(); // the node's previous sibling, or 0
    this.youngest = perStep(); // the node's last child, or 0
    this.closed = perStep().fill(steps + 1); // the step that took the node off the path
    this.top = perStep(); // the end of the current path after each step
    this.nodes = perStep(); // how many have been made after each step
    this.remarks = new Map(); // a word to follow some nodes' labels
    this.step = 0;
  }

  /** The end of the current path. */
  get tip() { return this.top[this.step]; }

  /** Begin the next step, which may pop any number of nodes and then push one. */
  advance() {
    this.step++;
    this.top[this.step] = this.top[this.step - 1];
    this.nodes[this.step] = this.nodes[this.step - 1];
  }

  pop() {
    this.closed[this.tip] = this.step;
    this.top[this.step] = this.parent[this.tip];
  }

  push(cell, value) {
    const node = this.step, parent = this.tip;
    this.cell[node] = cell;
    this.value[node] = value;
    this.parent[node] = parent;
    this.depth[node] = this.depth[parent] + 1;
    this.elder[node] = this.youngest[parent];
    this.youngest[parent] = this.top[node] = node;
    this.nodes[node]++;
  }

  /** A node's children as they stand at a step, youngest first. */
  childrenOf(node, step) {
    const children = [];
    for (let child = this.youngest[node]; child; child = this.elder[child]) {
      if (child <= step) children.push(child);
    }
    return children;
  }

  /** How many nodes a closed branch has. */
  sizeOf(node) { return this.nodes[this.closed[node] - 1] - this.nodes[node] + 1; }

  /**
   * Give each node to be drawn at a step a column, counted leftward from the current path.
   * The nearest dead ends are drawn in full; those that would not fit are folded into a count.
   */
  layOut(step, columns) {
    const placed = [];
    const taken = []; // for each depth, the first free column
    const isOpen = (node) => this.closed[node] > step;
    let room = MOST_UNFOLDED;

    // A branch is a node, its youngest child, that one's youngest, and so on, in one column.
    const placeBranch = (first, parentColumn, folded) => {
      const branch = [first];
      for (let next; !folded && (next = this.childrenOf(branch.at(-1), step)[0]); ) {
        if (isOpen(first) && !isOpen(next)) break;
        branch.push(next);
      }
      const width = folded > 999 ? 3 : folded > 9 ? 2 : 1;
      const column = Math.max(parentColumn + (first ? 1 : 0), ...branch.map((node) => taken[this.depth[node]] ?? 0));
      for (const node of branch) {
        taken[this.depth[node]] = column + width;
        const from = node === first ? parentColumn : column;
        placed.push({ node, column: column + (width - 1) / 2, width, from, open: isOpen(node), folded });
      }
      if (folded) return;
      const inBranch = new Set(branch);
      for (const node of branch.reverse()) {
        for (const child of this.childrenOf(node, step).filter((other) => !inBranch.has(other)).slice(0, MOST_CHILDREN)) {
          const size = this.sizeOf(child);
          const fits = !isOpen(node) || size <= room;
          const fold = size > 1 && (!fits || (taken[this.depth[child]] ?? 0) > columns - 3);
          if (isOpen(node) && !fold) room -= size;
          placeBranch(child, column, fold ? size : 0);
        }
      }
    };

    placeBranch(0, 0, 0);
    return placed.sort((one, other) => one.node - other.node);
  }
}

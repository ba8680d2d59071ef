"use strict";
// The drawing of a Tree at one step. The current path runs straight down, and dead ends hang to
// its left. It is never scaled to fit: what does not fit is folded, or reached by scrolling.

const UNITS_PER_REM = 12, ROW_HEIGHT = 24, COLUMN_WIDTH = 23, LETTER_WIDTH = 6.6;

class TreeView {
  /** The panel becomes a list that Up and Down go through. Choosing a node calls `choose`. */
  constructor(panel, choose = null) {
    this.panel = panel;
    this.svg = svgElement("svg", { role: "none" });
    filled(panel, { role: "listbox", tabindex: 0, "aria-label": "Search tree" }, [this.svg]);
    panel.classList.add("tree");
    panel.classList.toggle("choosable", Boolean(choose));
    panel.addEventListener("scroll", () => {
      if (Math.abs(panel.scrollTop / this.scale - this.drawnAt) > 3 * ROW_HEIGHT) this.drawNear();
    });
    panel.addEventListener("click", (event) => {
      const node = event.target.closest("[data-step]");
      if (node) choose?.(Number(node.dataset.step));
    });
    panel.addEventListener("keydown", (event) => {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (by) this.select(this.placed[this.placed.findIndex(({ node }) => node === this.selected) + by]);
      else if (event.key === "Enter") choose?.(this.selected);
      else return;
      event.preventDefault();
    });
  }

  draw(tree, step) {
    this.tree = tree;
    this.tip = tree.top[step];
    this.scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / UNITS_PER_REM;
    const longest = cellName(SIZE * SIZE - 1).length + (tree.remarks.size ? " (guess)".length : 0);
    const labels = 20 + LETTER_WIDTH * longest;
    const room = (this.panel.clientWidth / this.scale - labels) / COLUMN_WIDTH;
    this.placed = tree.layOut(step, Math.min(room, 12));
    this.columns = Math.max(Math.min(room - 0.1, 12), ...this.placed.map(({ column, width }) => column + width / 2 + 0.2));
    const width = this.x(0) + labels;
    const height = Math.max(...this.placed.map(({ node }) => this.y(node))) + ROW_HEIGHT;
    filled(this.svg, { viewBox: `0 0 ${width} ${height}`, width: width * this.scale, height: height * this.scale }, []);
    this.select(this.placed.find(({ node }) => node === this.tip));
  }

  x(column) { return (this.columns - column) * COLUMN_WIDTH; }
  y(node) { return (this.tree.depth[node] + 0.8) * ROW_HEIGHT; }

  /** Make a node the one that Enter would choose, and scroll to it. */
  select(place) {
    if (!place) return;
    this.selected = place.node;
    keepInSight(this.panel, this.y(place.node) * this.scale);
    this.panel.scrollLeft = place.column ? (this.x(place.column) - 2 * COLUMN_WIDTH) * this.scale : this.panel.scrollWidth;
    this.drawNear();
    this.panel.setAttribute("aria-activedescendant", `node-${place.node}`);
  }

  /** Laying out text is slow, so only the rows in and near the panel's view are drawn. */
  drawNear() {
    this.drawnAt = this.panel.scrollTop / this.scale;
    const top = this.drawnAt - 5 * ROW_HEIGHT;
    const bottom = this.drawnAt + this.panel.clientHeight / this.scale + 5 * ROW_HEIGHT;
    const near = this.placed.filter(({ node }) => node === this.selected || (this.y(node) > top && this.y(node) < bottom));
    this.svg.replaceChildren(...near.filter(({ node }) => node).map(this.edge, this), ...near.map(this.node, this));
  }

  edge({ node, column, from, open }) {
    const y = this.y(node), above = y - ROW_HEIGHT, bend = y - ROW_HEIGHT / 2;
    const d = `M${this.x(from)} ${above} C${this.x(from)} ${bend} ${this.x(column)} ${above} ${this.x(column)} ${y}`;
    return svgElement("path", { class: `edge ${open ? "path" : ""}`, d });
  }

  node({ node, column, width, open, folded }) {
    const value = this.tree.value[node], remark = this.tree.remarks.get(node);
    const where = (node ? cellName(this.tree.cell[node]) : "start") + (remark ? ` (${remark})` : "");
    const state = open ? (node === this.tip ? "path here" : "path") : folded ? "fold" : "dead";
    const fate = open ? "on the current path" : folded ? `${number(folded)} placements, all taken back` : "taken back";
    const half = (width * COLUMN_WIDTH - 3) / 2;
    const attributes = {
      id: `node-${node}`, class: `node ${state}`, role: "option", "aria-selected": node === this.selected,
      "data-step": node, "data-value": folded ? "" : value, transform: `translate(${this.x(column)} ${this.y(node)})`,
    };
    return svgElement("g", attributes,
      svgElement("title", {}, node ? `${capitalized(valueName(value))} in ${where}: ${fate}` : "The start"),
      svgElement("rect", { class: "reach", x: -half - 2, y: -12, width: 2 * half + 4, height: 24, rx: 3 }),
      folded ? svgElement("rect", { x: -half, y: -9, width: 2 * half, height: 18, rx: 2 }) : svgElement("circle", { r: 9.5 }),
      svgElement("text", {}, folded ? number(folded) : value === EMPTY ? "" : value),
      open ? svgElement("text", { class: "label", x: 17 }, where) : "");
  }
}

/** The items of a list that says what the tree's lines and boxes mean. */
function treeLegend() {
  return Object.entries({ path: "current path", dead: "taken back", fold: "folded" })
    .map(([kind, words]) => element("li", {}, element("span", { class: `key-${kind}` }), words));
}

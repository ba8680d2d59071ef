"use strict";
// The search tree as it stands at one step. The current path runs straight down, and the dead
// ends hang to its left. The nearest are drawn in full; the rest are folded into a count.

const ROW_HEIGHT = 26, COLUMN_WIDTH = 29, LABEL_WIDTH = 145, UNITS_PER_REM = 12;
const MOST_UNFOLDED = 160, WIDEST = 11;

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Give each node to be drawn a column, counted leftward from the current path. */
function layOut(search, step) {
  const placed = [];
  const taken = []; // for each depth, the first free column
  const isOpen = (node) => search.closed[node] > step;
  const sizeOf = (node) => search.placements[search.closed[node] - 1] - search.placements[node] + 1;
  let room = MOST_UNFOLDED;

  function childrenOf(node) { // youngest first
    const children = [];
    for (let child = search.youngest[node]; child; child = search.elder[child]) {
      if (child <= step) children.push(child);
    }
    return children;
  }

  // A branch is a node, its youngest child, that one's youngest, and so on, in one column.
  function placeBranch(first, parentColumn, folded) {
    const branch = [first];
    for (let next; !folded && (next = childrenOf(branch.at(-1))[0]); ) {
      if (isOpen(first) && !isOpen(next)) break;
      branch.push(next);
    }
    const width = folded ? 2 : 1;
    const column = Math.max(parentColumn + (first ? 1 : 0), ...branch.map((node) => taken[search.depth[node]] ?? 0));
    for (const node of branch) {
      taken[search.depth[node]] = column + width;
      const from = node === first ? parentColumn : column;
      placed.push({ node, column: column + (width - 1) / 2, from, open: isOpen(node), folded });
    }
    if (folded) return;
    for (const node of branch.reverse()) {
      for (const child of childrenOf(node).filter((other) => !branch.includes(other)).slice(0, 9)) {
        const size = sizeOf(child);
        const fits = !isOpen(node) || size <= room;
        const fold = size > 1 && (!fits || (taken[search.depth[child]] ?? 0) > WIDEST - 3);
        if (isOpen(node) && !fold) room -= size;
        placeBranch(child, column, fold ? size : 0);
      }
    }
  }

  placeBranch(0, 0, 0);
  return placed;
}

/** Put the tree in the panel, scrolled so that the end of the current path is in sight. */
function drawTree(panel, search, step) {
  const placed = layOut(search, step);
  const columns = Math.max(WIDEST, ...placed.map(({ column }) => column + 1));
  const x = (column) => (columns - column) * COLUMN_WIDTH;
  const y = (node) => (search.depth[node] + 0.8) * ROW_HEIGHT;
  const width = x(0) + LABEL_WIDTH;
  const height = Math.max(...placed.map(({ node }) => y(node))) + ROW_HEIGHT;
  const tree = svgElement("svg", { viewBox: `0 0 ${width} ${height}`, "aria-label": "Search tree" });
  tree.style.width = `min(100%, ${width / UNITS_PER_REM}rem)`;
  panel.replaceChildren(tree);
  const scale = tree.clientWidth / width;
  keepInSight(panel, y(search.top[step]) * scale);

  function edgeTo({ node, column, from, open }) {
    const above = y(node) - ROW_HEIGHT, bend = y(node) - ROW_HEIGHT / 2;
    const d = `M${x(from)} ${above} C${x(from)} ${bend} ${x(column)} ${above} ${x(column)} ${y(node)}`;
    return svgElement("path", { class: `edge ${open ? "path" : ""}`, d });
  }

  function shapesOf({ node, column, open, folded }) {
    const value = node ? search.value(node) : "";
    const where = node ? cellName(search.cell(node)) : "start";
    const state = open ? (node === search.top[step] ? "path here" : "path") : folded ? "fold" : "dead";
    const tip = folded ? `${number(folded)} placements that led nowhere, from ` : "";
    const shape = svgElement("g",
      { class: `node ${state}`, "data-step": node, "data-value": folded ? "" : value,
        transform: `translate(${x(column)} ${y(node)})` },
      svgElement("title", {}, `${tip}step ${number(node)}: ${where}`),
      folded ? svgElement("rect", { x: -25, y: -9, width: 50, height: 18, rx: 7 })
        : svgElement("circle", { r: 9.5 }),
      svgElement("text", {}, folded ? number(folded) : value));
    return open ? [shape, svgElement("text", { class: "label", x: x(0) + 18, y: y(node) }, where)] : [shape];
  }

  // Laying out text is slow, so only the rows in and near the panel's view are drawn.
  let drawnAt = -Infinity;
  panel.onscroll = () => {
    const top = panel.scrollTop / scale, bottom = top + panel.clientHeight / scale;
    if (Math.abs(top - drawnAt) < 3 * ROW_HEIGHT) return;
    drawnAt = top;
    const near = placed.filter(({ node }) => y(node) > top - 5 * ROW_HEIGHT && y(node) < bottom + 5 * ROW_HEIGHT);
    tree.replaceChildren(...near.filter(({ node }) => node).map(edgeTo), ...near.flatMap(shapesOf));
  };
  panel.onscroll();
}

"use strict";
// The drawing of a board with numbered edges, and of its legend.
// Each mark has a shape and a corner of its own, so none depends on color.

const SHAPES = {
  current: "M-6-6H106V106H-6ZM7 7V93H93V7Z", // a frame
  broken: "M69 1L79 11L89 1L99 11L89 21L99 31L89 41L79 31L69 41L59 31L69 21L59 11Z", // a cross
  reason: "M21 58L42 79L21 100L0 79Z", // a diamond
  look: "M0 0H46L0 46Z", // a triangle
};

function shapesOf(marks) {
  const paths = marks.map((mark) => svgElement("path", { "data-mark": mark, d: SHAPES[mark] }));
  return svgElement("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, ...paths);
}

class Board {
  /** `meanings` says what each mark in use stands for. With `playable`, the cells are buttons. */
  constructor(holder, meanings, playable = false) {
    this.meanings = meanings;
    this.squares = [...DATA.start].map((value, cell) => this.square(cell, value, playable));
    const edge = (role, text) => element("div", { role, class: "number" }, text);
    const places = [...Array(SIZE).keys()];
    const corner = edge("columnheader", element("span", { class: "unseen" }, "Row"));
    const rows = [
      [corner, ...places.map((column) => edge("columnheader", column + FIRST))],
      ...places.map((row) => [edge("rowheader", row + FIRST), ...this.squares.slice(row * SIZE, (row + 1) * SIZE)]),
    ];
    const board = element("div", { class: "board", role: playable ? "grid" : "table", "aria-label": "The board" },
      ...rows.map((cells) => element("div", { role: "row" }, ...cells)));
    holder.style.setProperty("--size", SIZE);
    holder.append(board);
  }

  square(cell, value, playable) {
    const square = playable
      ? element("button", { class: "square cell", role: "gridcell", type: "button", tabindex: -1 })
      : element("div", { class: "square cell", role: "cell" });
    square.classList.toggle("given", value !== EMPTY);
    const { box } = DATA.puzzle;
    if (box) {
      square.classList.toggle("box-top", rowOf(cell) % box === 0);
      square.classList.toggle("box-left", columnOf(cell) % box === 0);
      square.classList.toggle("box-bottom", rowOf(cell) === SIZE - 1);
      square.classList.toggle("box-right", columnOf(cell) === SIZE - 1);
    }
    return square;
  }

  /** Show the cells in `view.board`, with the marks that `view` lists cells for. */
  draw(view) {
    const kinds = Object.keys(this.meanings);
    this.squares.forEach((square, cell) => {
      const value = view.board[cell], marks = kinds.filter((mark) => view[mark]?.includes(cell));
      const given = DATA.start[cell] === EMPTY ? [] : ["given"];
      const said = [valueName(value), ...given, ...marks.map((mark) => this.meanings[mark])];
      const label = `${cellName(cell)}: ${said.join(", ")}`;
      if (square.getAttribute("aria-label") === label) return;
      square.setAttribute("aria-label", label);
      square.dataset.value = value;
      for (const mark of kinds) square.classList.toggle(mark, marks.includes(mark));
      square.replaceChildren(value === EMPTY ? "" : value, marks.length ? shapesOf(marks) : "");
    });
  }

  /** The items of a list that says what each mark means. */
  legend() {
    const item = (attributes, content, words) =>
      element("li", {}, element("span", { "aria-hidden": "true", ...attributes }, content), words);
    return [
      item({ class: "square given", "data-value": SYMBOLS[1] }, SYMBOLS[1], "given"),
      ...Object.entries(this.meanings).map(([mark, words]) => item({ class: "square" }, shapesOf([mark]), words)),
    ];
  }
}

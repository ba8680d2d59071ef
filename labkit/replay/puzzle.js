"use strict";
// The puzzle on the page: its data, the names of things, and the rules that a cell can break.

const DATA = JSON.parse(document.getElementById("data").textContent);
const SIZE = Math.round(Math.sqrt(DATA.start.length));
const EMPTY = DATA.symbols[0];
const IS_SUDOKU = DATA.symbols.length > 3;

const rowOf = (cell) => Math.floor(cell / SIZE);
const columnOf = (cell) => cell % SIZE;
const cellName = (cell) => `row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`;
const valueName = (value) => ({ B: "blue", W: "white" })[value] ?? value;
const number = new Intl.NumberFormat("en-US").format;
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

/** Make an element. Its children are nodes or plain text, never markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Scroll a panel as little as will keep this height in it well away from its edges. */
function keepInSight(panel, height) {
  const view = panel.clientHeight;
  panel.scrollTop = Math.min(height - 0.25 * view, Math.max(height - 0.75 * view, panel.scrollTop));
}

const PLACES = [...Array(SIZE).keys()];
const ROWS = PLACES.map((row) => PLACES.map((column) => row * SIZE + column));
const COLUMNS = PLACES.map((column) => PLACES.map((row) => row * SIZE + column));

/** The rule that a colored cell breaks, as { text, cells }, or null. */
function ruleBrokenAt(board, cell) {
  if (IS_SUDOKU) return null; // that search only ever places candidates
  const color = board[cell];
  for (const [kind, index, line, at] of [
    ["row", rowOf(cell), ROWS[rowOf(cell)], columnOf(cell)],
    ["column", columnOf(cell), COLUMNS[columnOf(cell)], rowOf(cell)],
  ]) {
    let first = at, last = at;
    while (first > 0 && board[line[first - 1]] === color) first--;
    while (last < SIZE - 1 && board[line[last + 1]] === color) last++;
    if (last - first >= 2) {
      const text = `three ${valueName(color)}s side by side in ${kind} ${index + 1}`;
      return { text, cells: line.slice(first, last + 1) };
    }
    const alike = line.filter((other) => board[other] === color);
    if (alike.length > SIZE / 2) {
      const text = `${alike.length} ${valueName(color)}s in ${kind} ${index + 1}, more than half`;
      return { text, cells: alike };
    }
  }
  return null;
}

/** The digits that no other cell of a Sudoku cell's row, column or box holds. */
function digitsFreeAt(board, cell) {
  const box = (other) => Math.floor(rowOf(other) / 3) * 3 + Math.floor(columnOf(other) / 3);
  const seen = board.filter((_, other) => other !== cell &&
    (rowOf(other) === rowOf(cell) || columnOf(other) === columnOf(cell) || box(other) === box(cell)));
  return [..."123456789"].filter((digit) => !seen.includes(digit));
}

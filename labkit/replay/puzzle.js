"use strict";
// The puzzle on the page. Its shape, names and rules all come from the lab, as data.

const DATA = JSON.parse(document.getElementById("page-data").textContent);
const { size: SIZE, symbols: SYMBOLS, first: FIRST } = DATA.puzzle;
const EMPTY = SYMBOLS[0];
const PATTERNS = DATA.puzzle.rules.map(({ pattern }) => new RegExp(pattern, "y"));
const UNITS_OF = [...DATA.start].map(() => []);
for (const unit of DATA.puzzle.units) for (const cell of unit.cells) UNITS_OF[cell].push(unit);

const rowOf = (cell) => Math.floor(cell / SIZE);
const columnOf = (cell) => cell % SIZE;
const cellName = (cell) => `row ${rowOf(cell) + FIRST}, column ${columnOf(cell) + FIRST}`;
const valueName = (value) => (value === EMPTY ? "empty" : DATA.puzzle.names[value]);
const number = new Intl.NumberFormat("en-US").format;
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
const byId = (id) => document.getElementById(id);

/** Make an element. Its children are nodes or plain text, never markup. */
function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Scroll a panel as little as will keep this height in it well away from its edges. */
function keepInSight(panel, height) {
  const view = panel.clientHeight;
  panel.scrollTop = Math.min(height - 0.3 * view, Math.max(height - 0.7 * view, panel.scrollTop));
}

/** The rules that a unit breaks on a board, each as { text, cells }. */
function breachesOf(unit, board) {
  const line = unit.cells.map((cell) => board[cell]).join("");
  const found = new Map();
  PATTERNS.forEach((pattern, rule) => {
    for (let at = 0; at < line.length; at++) {
      pattern.lastIndex = at;
      if (!pattern.test(line)) continue;
      const text = `${unit.name} (${line}) ${DATA.puzzle.rules[rule].words.replaceAll("{}", line[at])}`;
      const cells = unit.cells.slice(at, pattern.lastIndex).filter((cell) => board[cell] === line[at]);
      found.set(text, [...(found.get(text) ?? []), ...cells]);
    }
  });
  return [...found].map(([text, cells]) => ({ text, cells }));
}

/** The broken rules that a cell takes part in. */
function breachesAt(cell, board) {
  return UNITS_OF[cell].flatMap((unit) => breachesOf(unit, board)).filter(({ cells }) => cells.includes(cell));
}

/** The symbols that a cell could hold without breaking a rule. */
function candidatesAt(cell, board) {
  const trial = [...board];
  return [...SYMBOLS.slice(1)].filter((symbol) => {
    trial[cell] = symbol;
    return !breachesAt(cell, trial).length;
  });
}

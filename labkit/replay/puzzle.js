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

const textOf = (unit, board) => unit.cells.map((cell) => board[cell]).join("");

/** How a unit breaks a rule about two units together with each other one of its kind. */
function pairBreaches(unit, rule, board) {
  const pattern = new RegExp(rule.pattern);
  return DATA.puzzle.units.filter((other) => other.kind === unit.kind && other !== unit).flatMap((other) => {
    const [first, second] = unit.index < other.index ? [unit, other] : [other, unit];
    const both = `${textOf(first, board)} ${textOf(second, board)}`;
    if (!pattern.test(both)) return [];
    const cells = [...first.cells, ...second.cells].filter((cell) => board[cell] !== EMPTY);
    return [{ text: `${unit.kind}s ${first.index} and ${second.index} (${both}) ${rule.words}`, cells }];
  });
}

/** The rules that a unit breaks on a board, each as { text, cells }. */
function breachesOf(unit, board) {
  const line = textOf(unit, board);
  const found = new Map();
  PATTERNS.forEach((pattern, rule) => {
    const { kinds, pairs } = DATA.puzzle.rules[rule];
    if (kinds.length && !kinds.includes(unit.kind)) return;
    if (pairs) {
      for (const { text, cells } of pairBreaches(unit, DATA.puzzle.rules[rule], board)) found.set(text, cells);
      return;
    }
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

"use strict";
// A recorded search. Step 0 is the start, and step s is the board after s writes.
// Its sentences say what the trace holds. Whether that was a mistake is for the finding to say.

class Search {
  title = "Search tree";
  meanings = { current: "just written", broken: "breaks a rule", ...(DATA.finding?.cells.length && { look: "see the finding" }) };

  constructor(panel, goTo) {
    this.last = DATA.writes.length;
    this.undos = new Int32Array(this.last + 1);
    this.tree = new Tree(this.last);
    this.drawing = new TreeView(panel, goTo);
    const board = [...DATA.start];
    const onPath = new Set(); // cells
    for (let step = 1; step <= this.last; step++) {
      const cell = this.cell(step), value = this.value(step);
      this.tree.advance();
      while (onPath.has(cell)) {
        onPath.delete(this.tree.cell[this.tree.tip]);
        this.tree.pop();
      }
      this.undos[step] = this.undos[step - 1] + (board[cell] !== EMPTY);
      board[cell] = value;
      if (value !== EMPTY) {
        this.tree.push(cell, value);
        onPath.add(cell);
      }
    }
  }

  cell(step) { return Math.floor(DATA.writes[step - 1] / SYMBOLS.length); }
  value(step) { return SYMBOLS[DATA.writes[step - 1] % SYMBOLS.length]; }

  boardAt(step) {
    const board = [...DATA.start];
    for (let earlier = 1; earlier <= step; earlier++) board[this.cell(earlier)] = this.value(earlier);
    return board;
  }

  /** Whether a step places something that the very next step takes back. */
  isDeadEnd(step) { return step < this.last && this.tree.top[step] === step && this.tree.closed[step] === step + 1; }

  nextDeadEnd(step) {
    while (++step < this.last && !this.isDeadEnd(step));
    return step;
  }

  /** What to show at a step. */
  view(step) {
    const counters = {
      Placements: number(this.tree.nodes[step]),
      Undos: number(this.undos[step]),
      Depth: number(this.tree.depth[this.tree.top[step]]),
    };
    if (step === 0) {
      const sentence = this.last ? "The starting board. Press Play, or take one step at a time." : "Nothing was written on this board.";
      return { board: [...DATA.start], counters, sentence };
    }
    const board = this.boardAt(step - 1), cell = this.cell(step), value = this.value(step);
    const old = board[cell];
    board[cell] = value;
    const view = { board, counters, current: [cell], sentence: describeWrite(cell, old, value) };
    const breaches = breachesAt(cell, board);
    if (breaches.length) {
      view.sentence += ` Now ${breaches[0].text}.`;
      view.broken = breaches.flatMap(({ cells }) => cells);
    }
    if (SYMBOLS.length > 3) this.addCandidates(view, step, old); // with two, they would say nothing new
    return view;
  }

  addCandidates(view, step, old) {
    const { tree } = this, cell = this.cell(step), value = this.value(step);
    const parent = value === EMPTY ? tree.top[step] : tree.parent[step];
    const tried = tree.childrenOf(parent, step).filter((node) => tree.cell[node] === cell).map((node) => tree.value[node]);
    view.candidates = candidatesAt(cell, view.board).map((symbol) =>
      ({ symbol, state: symbol === value ? "now" : symbol === old || tried.includes(symbol) ? "tried" : "" }));
    const next = view.board.indexOf(EMPTY);
    if (value !== EMPTY && !view.broken && next >= 0 && !candidatesAt(next, view.board).length) {
      view.sentence += ` Now the first open cell, ${cellName(next)}, has no candidate.`;
    }
  }

  drawSide(step) { this.drawing.draw(this.tree, step); }
}

function describeWrite(cell, old, value) {
  const where = cellName(cell);
  if (old === value) return value === EMPTY ? `Empty ${where}, which is empty already.` : `Place ${valueName(value)} in ${where} again.`;
  if (value === EMPTY) return `Undo: take the ${valueName(old)} out of ${where}.`;
  if (old === EMPTY) return `Place ${valueName(value)} in ${where}.`;
  return `Undo the ${valueName(old)} in ${where}, and try ${valueName(value)}.`;
}

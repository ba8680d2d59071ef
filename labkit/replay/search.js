"use strict";
// A recorded search. Step 0 is the start, and step s is the board after s writes.
// Each placement is a node of the search tree, and is named by its step. The root is 0.

class Search {
  constructor() {
    this.last = DATA.writes.length;
    const perStep = () => new Int32Array(this.last + 1);
    this.top = perStep(); // the end of the current path
    this.placements = perStep();
    this.undos = perStep();
    this.parent = perStep();
    this.depth = perStep();
    this.elder = perStep(); // the node's previous sibling, or 0
    this.youngest = perStep(); // the node's last child, or 0
    this.closed = perStep().fill(this.last + 1); // the step that took the node off the path
    this.mistake = null; // the first one, as { step, text, cells }
    this.read();
    this.title = "Search tree";
  }

  cell(step) { return Math.floor(DATA.writes[step - 1] / DATA.symbols.length); }
  value(step) { return DATA.symbols[DATA.writes[step - 1] % DATA.symbols.length]; }

  /** Go through the writes once, building the tree and looking for the first mistake. */
  read() {
    const board = [...DATA.start];
    const nodeIn = new Int32Array(board.length); // for each cell on the path
    const stale = new Set(); // cells that are off the path, but still filled
    let top = 0;
    for (let step = 1; step <= this.last; step++) {
      const cell = this.cell(step), value = this.value(step);
      stale.delete(cell);
      while (nodeIn[cell]) {
        if (this.cell(top) !== cell) stale.add(this.cell(top));
        nodeIn[this.cell(top)] = 0;
        this.closed[top] = step;
        top = this.parent[top];
      }
      this.mistake ??= this.mistakeAt(step, board, stale);
      this.undos[step] = this.undos[step - 1] + (board[cell] !== EMPTY);
      this.placements[step] = this.placements[step - 1] + (value !== EMPTY);
      board[cell] = value;
      if (value !== EMPTY) {
        this.parent[step] = top;
        this.depth[step] = this.depth[top] + 1;
        this.elder[step] = this.youngest[top];
        this.youngest[top] = nodeIn[cell] = step;
        top = step;
      }
      this.top[step] = top;
    }
  }

  /** What is wrong with making this write on this board, or null. */
  mistakeAt(step, board, stale) {
    if (step === 1) return null;
    const previous = this.cell(step - 1);
    if (!board.includes(EMPTY) && board.every((_, cell) => !ruleBrokenAt(board, cell))) {
      return { step, text: "the board was solved, but the search went on", cells: [] };
    }
    if (this.value(step) === EMPTY) return null;
    if (stale.size) {
      const text = `the search went back, but ${cellName([...stale][0])} was never reset to empty`;
      return { step, text, cells: [...stale] };
    }
    const builtOn = board[this.cell(step)] === EMPTY && board[previous] !== EMPTY;
    const broken = builtOn && ruleBrokenAt(board, previous);
    if (!broken) return null;
    return { step, text: `the search carried on past a broken rule: ${broken.text}`, cells: broken.cells };
  }

  boardAt(step) {
    const board = [...DATA.start];
    for (let earlier = 1; earlier <= step; earlier++) board[this.cell(earlier)] = this.value(earlier);
    return board;
  }

  /** Whether a step places something that is taken back with nothing built on it. */
  isDeadEnd(step) { return this.top[step] === step && this.closed[step] === step + 1; }

  nextDeadEnd(step) {
    while (++step < this.last && !this.isDeadEnd(step));
    return step;
  }

  /** What to show at a step. */
  view(step) {
    const counters = {
      Placements: number(this.placements[step]),
      Undos: number(this.undos[step]),
      Depth: number(this.depth[this.top[step]]),
    };
    if (step === 0) {
      const sentence = "The starting board. Press Play, or take one step at a time.";
      return { board: [...DATA.start], counters, sentence };
    }
    const board = this.boardAt(step - 1), cell = this.cell(step), value = this.value(step);
    const old = board[cell];
    board[cell] = value;
    const view = { board, counters, current: [cell] };
    if (value === EMPTY) {
      view.sentence = `Undo: take the ${valueName(old)} out of ${cellName(cell)}.`;
    } else if (old === EMPTY) {
      view.sentence = `Place ${valueName(value)} in ${cellName(cell)}.`;
    } else {
      view.sentence = `Undo the ${valueName(old)} in ${cellName(cell)}, and try ${valueName(value)}.`;
    }
    if (IS_SUDOKU) this.addCandidates(view, step, old);
    else if (value !== EMPTY) this.addBrokenRule(view, step);
    if (this.mistake?.step === step) {
      view.sentence += ` Here it goes wrong: ${this.mistake.text}.`;
      view.broken = this.mistake.cells;
      view.isMistake = true;
    }
    return view;
  }

  addBrokenRule(view, step) {
    const broken = ruleBrokenAt(view.board, this.cell(step));
    if (broken) {
      view.sentence += ` That breaks a rule: ${broken.text}.`;
      view.broken = broken.cells;
    } else if (this.isDeadEnd(step) && view.board.includes(EMPTY)) {
      view.sentence += " No rule is broken yet, but the solver sees no way on from here.";
    }
  }

  addCandidates(view, step, old) {
    const value = this.value(step), next = view.board.indexOf(EMPTY);
    const latest = value === EMPTY ? old : value;
    view.candidates = digitsFreeAt(view.board, this.cell(step)).map((digit) =>
      ({ digit, state: digit === value ? "now" : digit <= latest ? "tried" : "" }));
    if (view.candidates.every(({ state }) => state === "tried")) {
      view.sentence += " It has no candidate left, so this call returns False.";
    } else if (value !== EMPTY && next >= 0 && !digitsFreeAt(view.board, next).length) {
      view.sentence += ` A dead end: the next open cell, ${cellName(next)}, has no candidate.`;
      view.broken = [next];
    }
  }

  drawSide(panel, step) { drawTree(panel, this, step); }
}

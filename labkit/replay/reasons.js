"use strict";
// A solution by hand: each step fills some cells for a reason. It plays like a Search.

class Reasons {
  constructor() {
    this.last = DATA.reasons.length;
    this.title = "Deductions";
    this.list = element("ol", "", ...DATA.reasons.map(({ rule, level }, index) => {
      const parts = [`${index + 1}.`, capitalized(rule), level].map((text) => element("span", "", text));
      const button = element("button", "", ...parts);
      button.dataset.step = index + 1;
      return element("li", "", button);
    }));
  }

  view(step) {
    const board = [...DATA.start];
    for (const { cells, color } of DATA.reasons.slice(0, step)) {
      for (const cell of cells) board[cell] = color;
    }
    const counters = { "Empty cells": number(board.filter((value) => value === EMPTY).length) };
    if (step === 0) {
      const sentence = "The starting board. Each step uses the easiest rule that applies, and lights the cells that give the reason.";
      return { board, counters, sentence };
    }
    const { cells, because, sentence } = DATA.reasons[step - 1];
    const reason = because.filter((cell) => !cells.includes(cell));
    return { board, counters, sentence, current: cells, reason };
  }

  drawSide(panel, step) {
    if (!this.list.isConnected) panel.append(this.list);
    [...this.list.children].forEach((item, index) => {
      item.className = index + 1 === step ? "done here" : index < step ? "done" : "";
    });
    keepInSight(panel, this.list.children[step - 1]?.offsetTop ?? 0);
  }
}

"use strict";
// A solution by hand: each step fills some cells for a reason. It plays like a Search.

class Reasons {
  title = "Deductions";
  meanings = { current: "just filled", reason: "gives the reason", ...(DATA.ending_cells.length && { broken: "cannot be right" }) };

  constructor(panel, goTo) {
    this.last = DATA.reasons.length;
    this.panel = panel;
    this.buttons = DATA.reasons.map(({ rule, level, line }, index) => {
      const parts = [`${index + 1}.`, `${capitalized(rule)}${line === undefined ? "" : `, in ${DATA.puzzle.units[line].name}`}`, level].map((text) => element("span", {}, text));
      const button = element("button", { "data-step": index + 1 }, ...parts);
      button.onclick = () => goTo(index + 1);
      return button;
    });
    panel.append(element("ol", { class: "reasons" }, ...this.buttons.map((button) => element("li", {}, button))));
  }

  view(step) {
    const board = [...DATA.start];
    for (const { cells, color } of DATA.reasons.slice(0, step)) {
      for (const cell of cells) board[cell] = color;
    }
    const counters = { "Empty cells": number(board.filter((value) => value === EMPTY).length) };
    const broken = step === this.last ? DATA.ending_cells : [];
    if (step === 0) {
      const sentence = "The starting board. Each step uses the easiest rule that applies, and marks the cells that give the reason.";
      return { board, counters, broken, sentence };
    }
    const { cells, because, sentence } = DATA.reasons[step - 1];
    const reason = because.filter((cell) => !cells.includes(cell));
    return { board, counters, broken, sentence, current: cells, reason };
  }

  drawSide(step) {
    this.buttons.forEach((button, index) => {
      button.className = index < step ? "done" : "";
      button.setAttribute("aria-current", index + 1 === step && "step");
    });
    keepInSight(this.panel, this.buttons[step - 1]?.offsetTop ?? 0);
  }
}

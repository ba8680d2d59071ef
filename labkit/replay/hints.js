"use strict";
// Hints, looked up in the steps and the answer that were stored with the page. Nothing is solved here.
// A hint is a list of views, each of which gives away more than the one before.

function hintsFor(game) {
  if (game.isSolved) return [{ sentence: "There is nothing left to hint at: the board is solved." }];
  const next = nextStep(game.board);
  const deadEnd = !next && DATA.ending_cells.length ? [{ look: DATA.ending_cells, sentence: DATA.ending }] : null;
  return wrongCell(game) ?? deadEnd ?? brokenRule(game) ?? next ?? [guessNeeded(game.board)];
}

/** The earliest cell to be filled otherwise than it must be. */
function wrongCell(game) {
  const { board, path, tree } = game;
  const isWrong = (cell) => board[cell] !== EMPTY && DATA.forced[cell] !== EMPTY && board[cell] !== DATA.forced[cell];
  const wrong = [...new Set(path.map((node) => tree.cell[node]).filter(isWrong))];
  if (!wrong.length) return null;
  const [cell] = wrong, others = wrong.length - 1;
  const more = others ? ` So ${others === 1 ? "is one later cell" : `are ${others} later cells`}.` : "";
  // A wrong guess is gone back from, not emptied, so that it stays in the tree as a dead end.
  const backs = game.backsToUndo(cell);
  const goBack = backs ? ` It was a guess, so press Back to my guess${backs > 1 ? ` ${backs} times` : ""}.` : "";
  const first = { look: [cell], sentence: `The ${valueName(board[cell])} in ${cellName(cell)} is wrong.${more}${goBack}` };
  // Its reason can be given only if the cells that it rests on are on the board.
  const step = DATA.reasons.find(({ cells }) => cells.includes(cell));
  const before = step && boardBefore(step);
  if (step?.because.every((other) => before[other] === EMPTY || before[other] === board[other])) {
    return [first, { ...reasonOf(step, board), look: [cell] }];
  }
  if (backs) return [first];
  return [first, { look: [cell], sentence: `Empty ${cellName(cell)}, and ask again: other cells come first.` }];
}

function brokenRule({ breaches }) {
  if (!breaches.length) return null;
  return [{ sentence: `Something is wrong already: ${breaches[0].text}.` }];
}

/** The first stored step with a cell still empty. Every step before it has been made. */
function nextStep(board) {
  const step = DATA.reasons.find(({ cells }) => cells.some((cell) => board[cell] === EMPTY));
  if (!step) return null;
  const unit = DATA.puzzle.units[step.line];
  return [{ look: unit.cells, sentence: `Look at ${unit.name}.` }, reasonOf(step, board)];
}

function reasonOf(step, board) {
  const before = boardBefore(step), reason = step.because.filter((cell) => !step.cells.includes(cell));
  const ahead = reason.filter((cell) => before[cell] === EMPTY && board[cell] !== EMPTY);
  const aside = ahead.length === 1 ? `your ${valueName(board[ahead[0]])} in ${cellName(ahead[0])}` : `the ${ahead.length} marked cells that you filled ahead of this step`;
  return { look: step.cells, reason, sentence: (ahead.length ? `Leave out ${aside} for a moment. ` : "") + step.sentence };
}

function boardBefore(step) {
  const board = [...DATA.start];
  for (const { cells, color } of DATA.reasons.slice(0, DATA.reasons.indexOf(step))) {
    for (const cell of cells) board[cell] = color;
  }
  return board;
}

function guessNeeded(board) {
  const cell = board.indexOf(EMPTY);
  return { look: [cell], sentence: `${DATA.ending} Press Guess, and try ${cellName(cell)}.` };
}

"use strict";
// The controls of a Game, and its drawing.

const playing = byId("play-game");
const meanings = { current: "your last move", broken: "breaks a rule", look: "look here", reason: "gives the reason" };
const board = new Board(byId("play-frame"), meanings, true);
const treeView = new TreeView(byId("play-tree"));
const STORAGE_KEY = `labkit game ${DATA.start}`, MOST_KEPT = 200;
const played = restored() ?? [new Game()]; // every state so far, for Undo
let cursor = 0; // the cell that the keys act on
let hints = []; // what is left of the hint in progress

const game = () => played.at(-1);

/** The states that this tab kept before a reload, if any. */
function restored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY))?.map((moves) => new Game(moves));
  } catch {
    return null; // the browser allows no storage
  }
}

function keep() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(played.slice(-MOST_KEPT).map(({ moves }) => moves)));
  } catch {
    // Without storage the game still works, until the page is closed or reloaded.
  }
}

function show(view) {
  const { breaches, isSolved, tree } = game();
  const current = tree.tip && !isSolved ? [tree.cell[tree.tip]] : [];
  board.draw({ board: game().board, current, broken: breaches.flatMap(({ cells }) => cells), ...view });
  treeView.draw(tree, tree.step);
  byId("play-sentence").textContent = view.sentence;
  byId("play-verdict").textContent = view.isHint ? "" : verdict();
  byId("play-verdict").className = isSolved ? "good" : "bad";
  byId("play-hint-label").textContent = hints.length ? "Hint: why?" : "Hint";
  for (const [id, { isPossible }] of Object.entries(ACTIONS)) byId(id).setAttribute("aria-disabled", !isPossible());
}

function verdict() {
  const { breaches, isSolved } = game();
  if (isSolved) return "Solved! The board is full, and no rule is broken.";
  if (!breaches.length) return "";
  return `${capitalized(breaches[0].text)}${breaches.length > 1 ? `, and ${breaches.length - 1} more marked` : ""}.`;
}

function moveTo(next, sentence) {
  played.push(next);
  keep();
  say(sentence);
}

function say(sentence) {
  hints = [];
  show({ sentence });
}

function setCell(cell, value) {
  if (DATA.start[cell] !== EMPTY) say(`${capitalized(cellName(cell))} is a given, so it stays ${valueName(DATA.start[cell])}.`);
  else if (value !== game().board[cell]) moveTo(game().with(cell, value), `${capitalized(cellName(cell))} is now ${valueName(value)}.`);
}

const ACTIONS = {
  "play-hint": {
    key: "h",
    isPossible: () => true,
    run() {
      const [hint, ...rest] = hints.length ? hints : hintsFor(game());
      hints = rest;
      show({ ...hint, isHint: true });
    },
  },
  "play-guess": {
    key: "g",
    isPossible: () => !game().isAtGuess && !game().isSolved,
    whyNot: () => (game().isSolved ? "There is nothing left to guess." : "This point is marked already. Fill a cell."),
    run() {
      moveTo(game().guess(), "This point is marked. Now fill a cell, and carry on as if it were right.");
      const firstEmpty = game().board.indexOf(EMPTY);
      const staysPut = game().board[cursor] === EMPTY || firstEmpty < 0;
      reach(staysPut ? cursor : firstEmpty).focus({ preventScroll: true, focusVisible: true });
    },
  },
  "play-back": {
    key: "r",
    isPossible: () => game().canGoBack,
    whyNot: () => (game().isAtGuess ? "You are at your only guess." : "Press Guess first, to mark a point to come back to."),
    run() {
      const next = game().back(), which = game().isAtGuess ? "the guess before" : "your guess";
      const tried = next.tried().length ? ` From here you have tried ${next.tried().join(", and ")}.` : "";
      moveTo(next, `Back at ${which}.${tried}${next.canGoBack ? " Press again for the guess before it." : ""}`);
      const [lastTried] = next.tree.childrenOf(next.tree.tip, next.tree.step);
      if (lastTried) reach(next.tree.cell[lastTried]); // so that one key tries the other color
      if (document.activeElement.matches(".cell")) board.squares[cursor].focus();
    },
  },
  "play-undo": {
    key: "u",
    isPossible: () => played.length > 1,
    whyNot: () => "There is nothing to undo.",
    run() {
      played.pop();
      keep();
      say("Undone.");
    },
  },
  "play-restart": {
    isPossible: () => game().moves.length > 0,
    whyNot: () => "This is the starting board.",
    run: () => moveTo(new Game(), "The starting board. Undo brings your work back."),
  },
};

function act(action) {
  if (action.isPossible()) action.run();
  else say(action.whyNot());
}

/** Make a cell the one that the keys act on, and the board's one stop for the Tab key. */
function reach(cell) {
  cursor = cell;
  board.squares.forEach((square, other) => (square.tabIndex = other === cell ? 0 : -1));
  return board.squares[cell];
}

function neighbor(cell, key) {
  const row = rowOf(cell), column = columnOf(cell), inside = (place) => Math.max(0, Math.min(SIZE - 1, place));
  const to = {
    ArrowUp: [row - 1, column], ArrowDown: [row + 1, column], ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1], Home: [row, 0], End: [row, SIZE - 1],
  }[key];
  return to && inside(to[0]) * SIZE + inside(to[1]);
}

board.squares.forEach((square, cell) => {
  if (DATA.start[cell] !== EMPTY) square.setAttribute("aria-readonly", "true");
  square.onclick = () => {
    reach(cell).focus();
    setCell(cell, SYMBOLS[(SYMBOLS.indexOf(game().board[cell]) + 1) % SYMBOLS.length]);
  };
  square.onfocus = () => reach(cell);
});

// The board's keys work from the buttons too, since pressing one takes the focus off the board.
playing.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !event.target.matches("button")) return;
  const typed = ["Delete", "Backspace"].includes(event.key) ? EMPTY : event.key.toUpperCase();
  const next = neighbor(cursor, event.key);
  if (next !== undefined) reach(next);
  else if ([...SYMBOLS].includes(typed)) setCell(cursor, typed);
  else return;
  board.squares[cursor].focus();
  event.preventDefault();
});

// The letter keys work only while the focus is in the game, which may be part of a longer page.
playing.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase(), command = event.ctrlKey || event.metaKey;
  const letter = command ? key === "z" && !event.shiftKey && "u" : key;
  const action = Object.values(ACTIONS).find((other) => other.key === letter);
  if (!action || event.defaultPrevented || event.altKey) return;
  event.preventDefault();
  act(action);
});
for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).onclick = () => {
    byId(id).focus(); // which Safari does not do by itself
    act(action);
  };
}
new ResizeObserver(() => treeView.draw(game().tree, game().tree.step)).observe(byId("play-tree"), { box: "border-box" });

reach(Math.max(0, game().board.indexOf(EMPTY)));
byId("play-legend").append(...board.legend());
byId("play-tree-legend").append(...treeLegend());
byId("play-letters").textContent = [...SYMBOLS.slice(1)].join(" or ");
if (game().moves.length) say("Your game is as you left it.");
else say(`Click or tap a cell to make it ${[...SYMBOLS.slice(1)].map(valueName).join(", then ")}, then empty again.`);

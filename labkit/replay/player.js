"use strict";
// The controls, and the drawing of one step of a Search or of Reasons.

const byId = (id) => document.getElementById(id);
const story = DATA.reasons ? new Reasons() : new Search();
const squares = buildBoard();
let step = 0;
let frame = null; // while playing, the animation frame that is waited for

function buildBoard() {
  const board = byId("board");
  board.className = IS_SUDOKU ? "digits" : "colors";
  board.style.setProperty("--size", SIZE);
  board.append(element("div", ""), ...PLACES.map((column) => element("div", "number", column + 1)));
  return [...DATA.start].map((value, cell) => {
    const row = rowOf(cell), column = columnOf(cell);
    const square = element("div", "cell");
    square.classList.toggle("given", value !== EMPTY);
    square.classList.toggle("box-top", row % 3 === 0);
    square.classList.toggle("box-left", column % 3 === 0);
    square.classList.toggle("box-bottom", row === SIZE - 1);
    square.classList.toggle("box-right", column === SIZE - 1);
    if (column === 0) board.append(element("div", "number", row + 1));
    return board.appendChild(square);
  });
}

function show(wanted) {
  step = Math.max(0, Math.min(story.last, wanted));
  const view = story.view(step), atEnd = step === story.last;
  if (atEnd && DATA.ending_cells.length) view.broken = DATA.ending_cells;
  squares.forEach((square, cell) => {
    if (square.dataset.value !== view.board[cell]) {
      square.dataset.value = view.board[cell];
      square.textContent = view.board[cell] === EMPTY ? "" : view.board[cell];
    }
    for (const mark of ["current", "broken", "reason"]) {
      square.classList.toggle(mark, view[mark]?.includes(cell) ?? false);
    }
  });
  const counters = { Step: `${number(step)} / ${number(story.last)}`, ...view.counters };
  byId("counters").replaceChildren(...Object.entries(counters).map(([name, value]) =>
    element("div", "", element("dt", "", name), element("dd", "", value))));
  byId("sentence").textContent = story.last ? view.sentence : "Nothing was written on the board.";
  byId("sentence").className = view.isMistake ? "bad" : "";
  byId("ending").hidden = !atEnd;
  byId("candidates").hidden = !view.candidates;
  byId("candidates").replaceChildren("Candidates",
    ...(view.candidates ?? []).map(({ digit, state }) => element("span", state, digit)));
  byId("scrubber").value = step;
  story.drawSide(byId("scroller"), step);
}

function pause() {
  cancelAnimationFrame(frame);
  frame = null;
  byId("play-label").textContent = "Play";
  byId("words").ariaLive = "polite";
}

function goTo(wanted) {
  pause();
  show(wanted);
}

function playOrPause() {
  if (frame !== null) return pause();
  if (step === story.last) show(0);
  byId("play-label").textContent = "Pause";
  byId("words").ariaLive = "off";
  let due = 1, before = null;
  frame = requestAnimationFrame(function advance(now) {
    due += Math.min(now - (before ?? now), 250) / 1000 * byId("speed").value;
    before = now;
    if (due >= 1) show(step + Math.floor(due));
    due %= 1;
    if (step === story.last) pause();
    else frame = requestAnimationFrame(advance);
  });
}

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
}

const KEYS = {
  " ": playOrPause,
  arrowleft: () => goTo(step - 1),
  arrowright: () => goTo(step + 1),
  home: () => goTo(0),
  end: () => goTo(story.last),
  pageup: () => goTo(step - 1), // what a lecturer's clicker sends
  pagedown: () => goTo(step + 1),
  d: () => story.nextDeadEnd && goTo(story.nextDeadEnd(step)),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
// Firefox clicks a focused button when space is let go, whatever became of the press.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
window.onresize = () => show(step);
byId("play").onclick = playOrPause;
byId("back").onclick = KEYS.arrowleft;
byId("step").onclick = KEYS.arrowright;
byId("dead-end").onclick = KEYS.d;
byId("scrubber").oninput = (event) => goTo(Number(event.target.value));
byId("scroller").onclick = (event) => {
  const target = event.target.closest("[data-step]");
  if (target) goTo(Number(target.dataset.step));
};

byId("subtitle").textContent = DATA.subtitle;
byId("side-title").textContent = story.title;
byId("ending").textContent = DATA.ending;
byId("ending").className = DATA.tone;
byId("output").textContent = DATA.output;
byId("printed").hidden = !DATA.output;
byId("legend").hidden = byId("dead-end").hidden = !story.nextDeadEnd;
byId("scrubber").max = story.last;

// A page about a solver that went wrong opens where it did.
const trouble = story.mistake?.step ?? (DATA.tone === "bad" && !DATA.reasons ? story.last : null);
const warnings = [
  story.mistake && `First mistake, at step ${number(trouble)}: ${story.mistake.text}.`,
  DATA.tone !== "good" && !DATA.reasons && DATA.ending,
].filter(Boolean);
byId("alert").hidden = !warnings.length;
byId("alert").className = trouble === null ? "plain" : "";
byId("alert-text").textContent = warnings.join("\n");
byId("alert-go").onclick = () => goTo(trouble ?? story.last);
show(trouble ?? 0);

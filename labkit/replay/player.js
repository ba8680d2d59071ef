"use strict";
// The controls, and the drawing of one step of a Search or of Reasons.

const story = new (DATA.reasons ? Reasons : Search)(byId("scroller"), goTo);
const board = new Board(byId("frame"), story.meanings);
const calls = DATA.code && new Calls(pause);
let step = 0;
let frame = null; // while playing, the animation frame that is waited for

function show(wanted) {
  step = Math.max(0, Math.min(story.last, wanted));
  const view = story.view(step), atFinding = step === DATA.finding?.step;
  board.draw({ ...view, look: atFinding ? DATA.finding.cells : [] });
  const counters = { Step: `${number(step)} / ${number(story.last)}`, ...view.counters };
  byId("counters").replaceChildren(...Object.entries(counters).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value))));
  byId("sentence").textContent = view.sentence;
  byId("ending").hidden = step !== story.last;
  byId("candidates").hidden = !view.candidates;
  byId("candidates").replaceChildren(view.candidates?.length ? "Candidates" : "No candidates",
    ...(view.candidates ?? []).map(({ symbol, state }) => element("span", { class: state }, symbol)));
  byId("scrubber").value = step;
  story.drawSide(step);
  calls?.show(step);
  if (DATA.algorithm) markAlgorithm(DATA.algorithm.current[step]);
}

function markAlgorithm(current) {
  const list = byId("algorithm-steps"), item = list.children[current - 1];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
  keepInSight(list, item.offsetTop + item.offsetHeight / 2);
}

/** Go to the finding. On a narrow screen its line is far down the page, so scroll there too. */
function showFinding() {
  goTo(DATA.finding.step);
  const line = document.querySelector("#lines .found") ?? document.querySelector("#lines .running");
  const target = line ?? byId("stage");
  const { top, bottom } = target.getBoundingClientRect();
  const floor = Math.min(innerHeight, document.querySelector("footer").getBoundingClientRect().top);
  if (top < 0 || bottom > floor) scrollBy(0, (top + bottom - floor) / 2);
}

function pause() {
  cancelAnimationFrame(frame);
  frame = null;
  byId("play-label").textContent = "Play";
  byId("words").setAttribute("aria-live", "polite");
}

function goTo(wanted) {
  pause();
  show(wanted);
}

function playOrPause() {
  if (frame !== null) return pause();
  if (step === story.last) show(0);
  byId("play-label").textContent = "Pause";
  byId("words").setAttribute("aria-live", "off");
  let due = 1, before = null;
  frame = requestAnimationFrame(function advance(now) {
    due += Math.min(now - (before ?? now), 250) / 1000 * byId("speed").value;
    before = now;
    const stop = step < DATA.finding?.step ? DATA.finding.step : story.last; // never run past it unseen
    if (due >= 1) show(Math.min(stop, step + Math.floor(due)));
    due %= 1;
    if (step === stop) pause();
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
  f: () => DATA.finding && showFinding(),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
};

/** Whether the focused control has its own use for a key. */
function isTaken(key, target) {
  if (key === " ") return target.matches("button, select, summary, [type=checkbox]");
  return key.length > 1 && target.matches("select");
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!KEYS[key] || !byId("shortcuts").checked || isTaken(key, event.target)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[key]();
});
// These panels are redrawn at each step, so a press must stop the replay or its click would be lost.
for (const panel of [byId("scroller"), byId("call-lists")]) {
  panel.addEventListener("pointerdown", pause);
  panel.addEventListener("keydown", (event) => ["ArrowUp", "ArrowDown", "Tab"].includes(event.key) && pause());
}
window.onresize = () => story.drawSide(step);
byId("play").onclick = playOrPause;
byId("back").onclick = KEYS.arrowleft;
byId("step").onclick = KEYS.arrowright;
byId("dead-end").onclick = KEYS.d;
byId("alert-go").onclick = KEYS.f;
byId("scrubber").oninput = (event) => goTo(Number(event.target.value));

byId("subtitle").textContent = DATA.subtitle;
byId("side-title").textContent = story.title;
byId("legend").append(...board.legend());
byId("tree-legend").append(...treeLegend());
byId("tree-legend").hidden = byId("dead-end").hidden = !story.nextDeadEnd;
byId("ending").textContent = DATA.ending;
byId("ending").className = DATA.tone;
byId("output").textContent = DATA.output;
byId("printed").hidden = !DATA.output;
byId("scrubber").max = story.last;
byId("source").hidden = byId("calls").hidden = !calls;
if (calls) byId("source").append(byId("printed"));
document.body.classList.toggle("with-code", Boolean(calls));

if (DATA.algorithm) {
  byId("algorithm").hidden = false;
  byId("algorithm-steps").append(...DATA.algorithm.steps.map((text) => element("li", {}, text)));
  document.body.classList.add("with-algorithm");
}

if (DATA.finding) {
  const { kind, evidence } = DATA.finding;
  byId("alert").hidden = false;
  byId("alert-title").textContent = kind;
  byId("alert-text").textContent = evidence.map((text) => (text.includes("\n") ? `\n${text}\n` : text)).join(" ").trim();
  byId("alert-step").textContent = number(DATA.finding.step);
}
show(DATA.opens_at);

// The review page: the queue, going from student to student, and the keys.

import { knowComments } from "./comments.js";
import { Refusal, complain, forgetFailures, isSaving, knowVersion, request, watchFolder } from "./saving.js";
import { StudentView, parsed } from "./student.js";
import { connectUpload } from "./upload.js";

const [queue, view, find, hide, letters] = ["queue", "view", "find", "hide", "letters"]
  .map((id) => document.getElementById(id));
const FIELDS = "textarea, input:not([type=checkbox], [type=radio])";
const VIEWS = /^#(student\/|pair\/|upload$)/;
const SCROLLING = "#upload, #code, #results";
const toUpload = document.getElementById("to-upload");
const keys = document.querySelector("dialog");
let links = []; // the queue's
let path = ""; // of what is shown
let student = null;
let held = 0; // marks that do not go to the site yet
let moves = Promise.resolve();
let moving = 0;
const typedAhead = []; // keys pressed during a move, which are meant for the next student

const pathOf = (link) => link.getAttribute("href").slice(1);
const current = () => links.find((link) => pathOf(link) === path);
const isOpen = (link) => pathOf(link).startsWith("student") && !link.classList.contains("done");

/** Make a move when those before it have ended. */
function move(action) {
  moving += 1;
  moves = moves.then(action).catch((error) => {
    if (error instanceof Refusal) complain("view", error.message);
    else if (!(error instanceof TypeError)) throw error; // the server's end has been reported
  }).finally(() => {
    moving -= 1;
    while (!moving && typedAhead.length) {
      const key = typedAhead.shift();
      if (!useKey(key) && key.length === 1) document.execCommand("insertText", false, key);
    }
  });
  return moves;
}

async function loadQueue() {
  queue.replaceChildren(parsed(await request("queue")));
  links = [...queue.querySelectorAll("a")];
  const known = document.getElementById("known").dataset;
  knowVersion(Number(known.version));
  knowComments(JSON.parse(known.written));
  filterQueue();
  showProgress();
  markCurrent();
}

function filterQueue() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const sought = plain(find.value.trim());
  for (const link of links) {
    link.parentElement.hidden = !plain(`${link.firstChild.textContent} ${link.dataset.id ?? ""}`).includes(sought);
  }
  for (const list of queue.querySelectorAll("ul")) {
    list.hidden = list.previousElementSibling.hidden = !list.querySelector("li:not([hidden])");
  }
}

function showProgress() {
  const count = (selector) => queue.querySelectorAll(selector).length;
  const [value, max, urgent] = [count(".done"), count('[href^="#student"]'), count(".urgent a:not(.done)")];
  Object.assign(document.querySelector("progress"), { max: max || 1, value });
  document.getElementById("counts").textContent = value === max ? `All ${max} done${held ? `, but ${held} held back` : ". Upload the marks!"}`
    : `${value} of ${max} done · ${urgent || "none"} ${urgent > 1 ? "need" : "needs"} a person`;
}

function saved({ data }) {
  const link = links.find((one) => pathOf(one) === `student/${data.student}`);
  if (!link) return;
  link.lastChild.textContent = data.score;
  link.classList.toggle("done", "finished" in data);
  showProgress();
}

/** Show a student, a pair or the upload, once all that was typed is saved. */
async function show(wanted) {
  if (student && !(await student.leave())) return history.replaceState(null, "", `#${path}`);
  const html = await request(wanted);
  student?.flush();
  student?.close();
  forgetFailures();
  complain("view", "");
  complain("news", "");
  const scrolled = wanted === path ? [...view.querySelectorAll(SCROLLING)].map((one) => one.scrollTop) : [];
  path = wanted;
  if (location.hash !== `#${path}`) history.pushState(null, "", `#${path}`);
  view.replaceChildren(parsed(html));
  const element = document.getElementById("student");
  student = element && new StudentView(element, saved, () => move(() => show(path)));
  const upload = document.getElementById("upload");
  if (upload) connectUpload(upload, () => move(refresh));
  view.querySelector(".code, #upload").focus({ preventScroll: true });
  scrolled.forEach((top, index) => view.querySelectorAll(SCROLLING)[index].scrollTo({ top }));
  markCurrent();
  if (current()) reveal(current());
  if (!scrolled.length && matchMedia("(max-width: 60rem)").matches) view.scrollIntoView();
}

function markCurrent() {
  toUpload.ariaCurrent = path === "upload" ? "true" : null;
  for (const link of queue.querySelectorAll("[aria-current], [tabindex='0']")) {
    link.removeAttribute("aria-current");
    link.tabIndex = -1;
  }
  const link = current();
  link?.setAttribute("aria-current", "true");
  (link ?? links[0] ?? {}).tabIndex = 0; // the queue is one stop for Tab; the arrow keys go on
}

/** Scroll the queue, and only the queue, so that a link is well inside it. */
function reveal(link) {
  const [box, own] = [queue, link].map((element) => element.getBoundingClientRect());
  if (own.top < box.top + 30 || own.bottom > box.bottom - 60) {
    queue.scrollTop += own.top - box.top - box.height / 3;
  }
}

function neighbor(link, step) {
  const shown = links.filter((one) => !one.parentElement.hidden);
  return shown[shown.indexOf(link) + step];
}

async function step(by) {
  const link = neighbor(current(), by);
  if (link) await show(pathOf(link));
}

async function finish() {
  if (path === "upload" || (student && !(await student.finish()))) return;
  const after = links.indexOf(current()) + 1;
  const next = links.slice(after).find((link) => isOpen(link) || pathOf(link).startsWith("pair"))
    ?? links.find(isOpen);
  await show(next ? pathOf(next) : "upload");
}

async function refresh() {
  if (student && !(await student.leave())) return;
  await loadQueue();
  const first = links.find(isOpen) ?? links[0];
  const start = first ? pathOf(first) : "upload";
  await (VIEWS.test(location.hash) ? show(location.hash.slice(1)).catch(() => show(start)) : show(start));
}

/** Take in what another tab or person has saved, without moving whoever is typing here. */
async function takeInNews() {
  const isWriting = () => document.activeElement.matches(FIELDS) || isSaving();
  const fresh = student && parsed(await request(path)).firstElementChild;
  const isOld = student ? student.isBehind(fresh) : path === "upload";
  if (isOld && isWriting()) {
    if (student) complain("news", "Someone else has just changed this student. Leave the field to see it.");
    return;
  }
  await loadQueue();
  if (isOld) await show(path);
}

function pressed(event) {
  const { key } = event;
  if (keys.open || event.isComposing) return;
  if (event.repeat && key === "d" && !document.activeElement.matches(FIELDS)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (key !== "Enter") return;
    if (!event.repeat) move(finish);
  } else if (moving && (key.length === 1 || key === "Enter" || key === "Escape")) typedAhead.push(key);
  else if (!useKey(key)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Do what a key stands for where the focus is, and return whether it stands for anything. */
function useKey(key) {
  const focused = document.activeElement;
  const arrow = focused.closest("nav") && { ArrowUp: -1, ArrowDown: 1 }[key];
  if (arrow) neighbor(focused, arrow)?.focus();
  else if (key === "Enter" && focused === find) chooseFound();
  else if (!focused.matches(FIELDS)) return letters.checked && useShortcut({ "=": "+" }[key] ?? key);
  else if (key === "Escape" || (key === "Enter" && focused.matches("input[name]"))) {
    view.querySelector(".code, #upload")?.focus({ preventScroll: true });
  } else return false;
  return true;
}

function useShortcut(key) {
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (key === "l") student?.commentOn();
  else if (key === "f") student?.toFinding();
  else if (key === "d") move(finish);
  else if (!control) return false;
  else if (!control.matches(FIELDS)) control.click();
  else {
    control.focus();
    control.setSelectionRange(control.matches("input") ? 0 : control.value.length, control.value.length);
  }
  return true;
}

function chooseFound() {
  const link = neighbor(null, 1);
  if (!link) return;
  find.value = "";
  filterQueue();
  move(() => show(pathOf(link)));
}

document.addEventListener("keydown", pressed, { capture: true });
document.addEventListener("click", (event) => {
  const control = event.target.closest("#done, #help, #skip, #to-upload, [data-step], a[href^='#student'], a[href^='#pair']");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const clickedOn = student;
  if (control.id === "done") {
    if (event.detail < 2) move(() => student === clickedOn && finish()); // not on the next one too
  } else if (control.id === "help") keys.showModal();
  else if (control.id === "skip") view.focus();
  else move(() => (control.dataset.step ? step(Number(control.dataset.step)) : show(pathOf(control))));
});
find.addEventListener("input", filterQueue);
hide.addEventListener("change", () => move(refresh));
addEventListener("popstate", () => VIEWS.test(location.hash) && move(() => show(location.hash.slice(1))));
addEventListener("beforeunload", (event) => {
  student?.flush();
  if (isSaving()) event.preventDefault();
});
for (const box of [hide, letters]) {
  box.checked = (sessionStorage.getItem(box.id) ?? String(box.checked)) === "true";
  box.addEventListener("change", () => sessionStorage.setItem(box.id, box.checked));
}

move(refresh);
watchFolder(async (state, hasNews) => {
  held = state.held;
  document.getElementById("open-questions").textContent = state.questions || "";
  showProgress();
  if (hasNews) await move(takeInNews);
});

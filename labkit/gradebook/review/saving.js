// Talking to the server. Saves go one after another, and none is given up without a word.

const saved = document.getElementById("saved");
const trouble = document.getElementById("trouble");
const troubles = new Map();
let waiting = 0;
let line = Promise.resolve();
let version = 0; // of the folder, as far as this tab knows it
const typedIn = new Set(); // fields that hold something which is not saved
const failed = new Set(); // the subjects whose last save failed
let hasSaved = false;

/** An answer of the server's that says no. Any other error means that it was not reached. */
export class Refusal extends Error {}

export async function request(path, options) {
  const query = document.getElementById("hide").checked ? "?hide" : "";
  try {
    const response = await fetch(path + query, options);
    const text = await response.text();
    complain("server", "");
    if (!response.ok) throw new Refusal(text);
    return text;
  } catch (error) {
    if (!(error instanceof Refusal)) {
      complain("server", "labkit review has ended, so nothing more can be saved here. Start it again.");
    }
    throw error;
  }
}

/** Send decisions, and return the reply. */
export async function post(path, data) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) };
  const reply = JSON.parse(await request(path, options));
  if (reply.before === version) version = reply.version; // so nobody else has saved in between
  return reply;
}

/** Return what is typed in a form's fields, or null if nothing is. */
export function typedAnswers(form) {
  const filled = [...form.querySelectorAll("[data-question]")].filter((field) => field.value.trim());
  const answers = filled.map(({ dataset, value }) => [dataset.question, dataset.before + value.trim()]);
  return answers.length ? Object.fromEntries(answers) : null;
}

export function knowVersion(number) {
  version = number;
}

/** Note whether a field holds something that has not been sent. */
export function setTyped(field, isTyped) {
  typedIn[isTyped ? "add" : "delete"](field);
  showSaved();
}

/** Forget the failed saves of a view that is being left. */
export function forgetFailures() {
  for (const subject of failed) complain(subject, "");
  failed.clear();
  typedIn.clear();
  if (!waiting && saved.textContent.startsWith("Not")) saved.textContent = "";
}

function showSaved() {
  saved.textContent = waiting ? "Saving…" : failed.size ? "Not saved" : typedIn.size ? "Not saved yet" : hasSaved ? "Saved" : "";
}

/** Show what is wrong with something, or with "" that nothing is any more. */
export function complain(subject, sentence) {
  troubles.set(subject, sentence);
  const text = [...troubles.values()].filter(Boolean).join(" ");
  if (trouble.textContent !== text) trouble.textContent = text;
}

/** Do a save when those before it have ended. Resolves to whether it succeeded. */
export function inTurn(subject, save) {
  waiting += 1;
  showSaved();
  line = line.then(save).then(() => "", (error) => `Not saved: ${error.message}.`).then((sentence) => {
    complain(subject, sentence);
    waiting -= 1;
    failed[sentence ? "add" : "delete"](subject);
    hasSaved ||= !sentence;
    showSaved();
    return !sentence;
  });
  return line;
}

export const allEnded = () => line;
export const isSaving = () => waiting > 0 || typedIn.size > 0;

/** Keep asking how the reports stand, and call back with that and whether someone else has saved. */
export async function watchFolder(hasLooked) {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, 700));
    const state = await request("state").then(JSON.parse, () => null);
    if (!state) continue;
    complain("reports", state.trouble && `Your decisions are saved, but the reports are not up to date: ${state.trouble}`);
    if (saved.textContent === "Saved" && !state.behind && !state.trouble) saved.textContent = "Saved, reports up to date";
    await hasLooked(state, !waiting && state.version > version).catch(() => {});
  }
}

// Talking to the server. Saves go one after another, and none is given up without a word.

const saved = document.getElementById("saved");
const trouble = document.getElementById("trouble");
const troubles = new Map();
let waiting = 0;
let line = Promise.resolve();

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

/** Show what is wrong with something, or with "" that nothing is any more. */
export function complain(subject, sentence) {
  troubles.set(subject, sentence);
  const text = [...troubles.values()].filter(Boolean).join(" ");
  if (trouble.textContent !== text) trouble.textContent = text;
}

/** Do a save when those before it have ended. Resolves to whether it succeeded. */
export function inTurn(subject, save) {
  waiting += 1;
  saved.textContent = "Saving…";
  line = line.then(save).then(() => "", (error) => `Not saved: ${error.message}.`).then((sentence) => {
    complain(subject, sentence);
    waiting -= 1;
    if (!waiting) saved.textContent = sentence ? "Not saved" : "Saved";
    return !sentence;
  });
  return line;
}

export const allEnded = () => line;
export const isSaving = () => waiting > 0;

/** Keep asking how the reports stand, and call back when someone else has changed the folder. */
export async function watchFolder(hasBeenRead) {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, 1000));
    const state = await request("state").then(JSON.parse, () => null);
    if (!state) continue;
    complain("reports", state.trouble && `Your decisions are saved, but the reports are not up to date: ${state.trouble}`);
    if (saved.textContent === "Saved" && !state.behind && !state.trouble) saved.textContent = "Saved, reports up to date";
    await hasBeenRead(state.readings).catch(() => {});
  }
}

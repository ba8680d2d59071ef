// Offering earlier comments, a line at a time, under the field that is being written in.

const OFFERED = 4;
let written = new Map(); // how often each line has been used

export function knowComments(counts) {
  written = new Map(Object.entries(counts));
}

/** Count the lines of a field that is being left, unless they were there before. */
export function remember(field) {
  const before = field.defaultValue.split("\n").map((line) => line.trim());
  for (const line of field.value.split("\n").map((line) => line.trim())) {
    if (line && !before.includes(line)) written.set(line, (written.get(line) ?? 0) + 1);
  }
}

/** Offer the lines that hold every word of the last one typed, the most used first. */
export function offer(field) {
  const place = field.closest(".writing").querySelector(".reuse");
  if (!place) return;
  const lines = field.value.split("\n");
  const begun = written.has(lines.at(-1)) ? "" : lines.pop();
  const words = begun.toLowerCase().split(/\s+/);
  const fitting = [...written.keys()].reverse()
    .filter((line) => !lines.includes(line) && words.every((word) => line.toLowerCase().includes(word)))
    .sort((one, other) => written.get(other) - written.get(one));
  place.replaceChildren(...fitting.slice(0, OFFERED).map((line) => {
    const button = Object.assign(document.createElement("button"), { textContent: line, title: line });
    button.addEventListener("click", () => {
      field.value = [...lines, line].join("\n");
      field.focus();
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
    return button;
  }));
}

"use strict";
// The source pane: one of the student's files, with the running line marked.

const TOKENS = /(#.*)|("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\b(and|as|break|class|continue|def|elif|else|except|False|finally|for|from|global|if|import|in|is|lambda|None|nonlocal|not|or|pass|raise|return|True|try|while|with|yield)\b/;
const TOKEN_KINDS = ["", "comment", "string", "keyword"]; // in the order that splitting gives them

/** A file as a list of numbered lines. */
function listing(text) {
  const lines = [element("code", {})];
  text.replace(/\n$/, "").split(TOKENS).forEach((piece, index) => {
    const kind = TOKEN_KINDS[index % TOKEN_KINDS.length];
    piece?.split("\n").forEach((part, isNewLine) => {
      if (isNewLine) lines.push(element("code", {}));
      if (part) lines.at(-1).append(kind ? element("span", { class: kind }, part) : part);
    });
  });
  const list = element("ol", { class: "listing" });
  for (const line of lines) {
    // What wraps must not look as if it were indented less.
    line.style.setProperty("--indent", line.textContent.match(/^\s*/)[0].replaceAll("\t", "    ").length);
    list.append(element("li", {}, line));
  }
  return list;
}

class Source {
  constructor() {
    this.listings = new Map(Object.entries(DATA.code.files).map(([name, text]) => [name, listing(text)]));
    this.marked = [];
    const [file, line] = DATA.finding?.places[0] ?? [];
    this.line(file, line)?.classList.add("found");
    byId("found-key").hidden = !this.line(file, line);
    byId("file").append(...[...this.listings.keys()].map((name) => element("option", {}, name)));
    byId("file").hidden = this.listings.size < 2;
    byId("file").onchange = () => this.open([...this.listings.keys()][byId("file").selectedIndex]);
    this.open(DATA.code.entry);
  }

  line(file, line) { return this.listings.get(file)?.children[line - 1]; }

  open(file) {
    const list = this.listings.get(file);
    if (!list || list.isConnected) return;
    byId("lines").replaceChildren(list);
    byId("file").selectedIndex = [...this.listings.keys()].indexOf(file);
    byId("source-title").textContent = this.listings.size < 2 ? file : "Code";
  }

  /** Mark the running line, and the others that its call ran. Places are [file, line]. */
  mark(running, ran) {
    for (const line of this.marked) {
      line.classList.remove("running", "ran");
      line.removeAttribute("aria-current");
    }
    this.marked = [...ran, running ?? []].map((place) => this.line(...place)).filter(Boolean);
    for (const line of this.marked) line.classList.add("ran");
    byId("ran-key").hidden = !ran.length;
    const line = running && this.line(...running);
    line?.classList.add("running");
    line?.setAttribute("aria-current", "true");
  }

  scrollTo(place) {
    const line = place && this.line(...place);
    if (!line) return;
    this.open(place[0]);
    keepInSight(byId("lines"), line.offsetTop + line.offsetHeight / 2);
  }
}

// One student's view: saving its fields, and moving about in the code.

import { offer, remember } from "./comments.js";
import { allEnded, complain, inTurn, request } from "./saving.js";

const PAUSE = 600; // milliseconds without typing, after which a comment is saved

export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

export class StudentView {
  /** `changed(view)` is called after each save, and `reload()` shows the student afresh. */
  constructor(element, changed, reload) {
    Object.assign(this, { element, changed, reload, data: element.dataset, unsaved: new Set() });
    this.seen = JSON.parse(this.data.seen);
    this.code = element.querySelector("#code");
    const on = (kind, handle) => element.addEventListener(kind, (event) => handle(event.target, event));
    on("input", (field) => this.#edited(field));
    on("change", () => this.flush());
    on("focusin", (field) => field.matches("textarea") && offer(field));
    on("click", (target, event) => this.#clicked(target, event));
    on("keydown", (target, event) => this.#pressed(target, event));
    offer(element.querySelector('[name="comment"]'));
    this.toFinding();
  }

  /** Save every field that has changed. Resolves to whether all is saved. */
  async flush() {
    clearTimeout(this.timer);
    for (const field of this.unsaved) {
      const value = field.type === "checkbox" ? field.checked || null
        : field.type === "radio" ? JSON.parse(field.value) : field.value;
      this.unsaved.delete(field);
      this.#save({ [field.name]: value }, field.name).then((isSaved) => {
        field.setAttribute("aria-invalid", !isSaved);
        if (!isSaved) this.unsaved.add(field);
      });
    }
    await allEnded();
    return !this.unsaved.size;
  }

  /** Save all, and resolve to whether the view can be left. If not, go to the field at fault. */
  async leave() {
    if (!(await this.flush())) {
      [...this.unsaved][0].focus();
      return false;
    }
    complain("done", "");
    return true;
  }

  /** Note the comments, for reuse. */
  close() {
    this.element.querySelectorAll('textarea:not([name="note"])').forEach(remember);
  }

  /** Mark the student as done, which keeps earlier decisions. Resolves to whether they are. */
  async finish() {
    if (!(await this.leave())) return false;
    const [item] = JSON.parse(this.data.unscored);
    const conflict = this.element.querySelector(".conflict button");
    if (conflict || item) {
      complain("done", conflict ? "Settle the conflict first." : `Score ${item} first.`);
      (conflict ?? document.getElementsByName(`manual ${item}`)[0]).focus();
      return false;
    }
    const kept = JSON.parse(this.element.querySelector("#keep")?.dataset.answers ?? "{}");
    return this.#save({ ...kept, done: true }, "button");
  }

  toFinding() {
    const line = this.code.querySelector(".pointed");
    if (line) this.#choose(line, "center");
  }

  /** Open the comment on a line, by default the chosen one. */
  commentOn(line = this.line ?? this.code.querySelector(".line")) {
    if (!line) return;
    this.#choose(line);
    const name = `line ${line.dataset.place}`;
    if (!document.getElementsByName(name).length) {
      const box = this.element.querySelector("template").content.cloneNode(true);
      box.querySelector("span").textContent = `Comment on line ${line.firstChild.textContent}`;
      box.querySelector("textarea").name = name;
      line.after(box);
    }
    document.getElementsByName(name)[0].focus();
  }

  #save(answers, subject) {
    return inTurn(subject, async () => {
      const { student: key, submission } = this.data;
      const body = JSON.stringify({ key, submission, answers, seen: this.seen });
      const headers = { "Content-Type": "application/json" };
      const reply = JSON.parse(await request("decide", { method: "POST", headers, body }));
      this.seen.push(reply.id);
      const fresh = parsed(reply.html).firstElementChild;
      for (const part of fresh.querySelectorAll("[data-live]")) {
        const old = this.element.querySelector(`#${part.id}`);
        if (!old.isEqualNode(part)) old.replaceWith(part);
      }
      Object.assign(this.data, { score: fresh.dataset.score, unscored: fresh.dataset.unscored });
      this.element.toggleAttribute("data-finished", "finished" in fresh.dataset);
      this.changed(this);
    });
  }

  #edited(field) {
    this.unsaved.add(field);
    clearTimeout(this.timer);
    if (field.matches("textarea")) {
      offer(field);
      this.timer = setTimeout(() => this.flush(), PAUSE);
    }
  }

  async #clicked(target, event) {
    const { to, answers } = target.closest("[data-to], [data-answers]")?.dataset ?? {};
    if (to) {
      event.preventDefault();
      const line = [...this.code.querySelectorAll(".line")].find((one) => one.dataset.place === to);
      this.code.focus();
      if (line) this.#choose(line, "center");
    } else if (answers) {
      // What the button names has been seen, even if it came after this view was opened.
      this.seen.push(...JSON.parse(target.closest("[data-ids]")?.dataset.ids ?? "[]"));
      if ((await this.leave()) && (await this.#save(JSON.parse(answers), "button"))) this.reload();
    } else if (target.matches(".line > i")) {
      this.commentOn(target.parentElement);
    } else if (target.closest(".line")) {
      this.#choose(target.closest(".line"));
    }
  }

  #pressed(target, event) {
    if (target !== this.code || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const lines = [...this.code.querySelectorAll(".line")];
    const next = step && lines[lines.indexOf(this.line) + step];
    if (next) this.#choose(next);
    else if (event.key === "Enter") this.commentOn();
    else return;
    event.preventDefault();
  }

  #choose(line, block = "nearest") {
    this.line?.classList.remove("chosen");
    this.line = line;
    line.classList.add("chosen");
    if (block === "center") this.code.scrollTop = line.offsetTop - this.code.clientHeight / 2;
    else line.scrollIntoView({ block });
  }
}

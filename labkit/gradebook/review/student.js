// One student's view: saving its fields, and moving about in the code.

import { offer, remember } from "./comments.js";
import { allEnded, complain, inTurn, post, setTyped, typedAnswers } from "./saving.js";

const PAUSE = 600; // milliseconds without typing, after which a field is saved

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
    on("input", (field) => field.name && this.#edited(field));
    on("change", (field) => field.name && this.#changed(field));
    on("submit", (form, event) => {
      event.preventDefault();
      const answers = typedAnswers(form);
      if (answers) this.#act(answers);
    });
    on("focusin", (field) => field.matches("textarea") && offer(field));
    on("click", (target, event) => this.#clicked(target, event));
    on("keydown", (target, event) => this.#pressed(target, event));
    offer(element.querySelector('[name="comment"]'));
    this.#lockConflicts();
    this.toFinding();
  }

  /** Return whether a fresh view of this student shows something that this tab did not do. */
  isBehind(fresh) {
    const known = [...this.seen, ...JSON.parse(this.data.standing)];
    const isNew = JSON.parse(fresh.dataset.standing).some((id) => !known.includes(id));
    return isNew || ["submission", "score"].some((name) => fresh.dataset[name] !== this.data[name]);
  }

  /** Save every field that has changed. Resolves to whether all is saved. */
  async flush() {
    clearTimeout(this.timer);
    for (const field of this.unsaved) {
      const value = field.type === "checkbox" ? field.checked || null
        : field.type === "radio" ? JSON.parse(field.value) : field.value;
      const saving = this.#save({ [field.name]: value }, field.name);
      this.unsaved.delete(field);
      setTyped(field, false);
      saving.then((isSaved) => {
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
      complain("done", conflict ? "Settle the conflict first." : `Mark ${item} first.`);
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
    this.#lockConflicts();
    document.getElementsByName(name)[0].focus();
  }

  #save(answers, subject, everyone = false) {
    return inTurn(subject, async () => {
      const { student: key, submission } = this.data;
      const reply = await post("decide", { key, submission, answers, seen: this.seen, everyone });
      this.seen.push(reply.id);
      const fresh = parsed(reply.html).firstElementChild;
      for (const part of fresh.querySelectorAll("[data-live]")) {
        const old = this.element.querySelector(`#${part.id}`);
        if (old && !old.isEqualNode(part)) old.replaceWith(part);
      }
      const { score, unscored, conflicts } = fresh.dataset;
      Object.assign(this.data, { score, unscored, conflicts });
      this.element.toggleAttribute("data-finished", "finished" in fresh.dataset);
      this.#lockConflicts();
      this.changed(this);
    });
  }

  /** A field whose answers are in conflict shows none of them, so it takes no typing either. */
  #lockConflicts() {
    for (const question of JSON.parse(this.data.conflicts)) {
      for (const field of document.getElementsByName(question)) {
        if (field === document.activeElement) continue; // what is being typed joins the conflict
        Object.assign(field, { disabled: true, placeholder: field.matches("textarea") ? "In conflict" : "?" });
      }
    }
  }

  /** Save what a button or a form stands for, once, and show the student afresh. */
  async #act(answers, everyone = false) {
    if (this.isActing) return;
    this.isActing = true;
    this.isActing = (await this.leave()) && (await this.#save(answers, "button", everyone));
    if (this.isActing) this.reload();
  }

  #edited(field) {
    this.unsaved.add(field);
    setTyped(field, true);
    clearTimeout(this.timer);
    if (field.matches("textarea")) offer(field);
    // Half of a date is another date, so that waits until the field is left.
    if (!("time" in field.dataset)) this.timer = setTimeout(() => this.flush(), PAUSE);
  }

  #changed(field) {
    this.flush();
    if (field.name === "mend") this.reload(); // the checks that are shown are those that count
  }

  #clicked(target, event) {
    const { to, answers, everyone } = target.closest("[data-to], [data-answers]")?.dataset ?? {};
    if (to) {
      event.preventDefault();
      const line = [...this.code.querySelectorAll(".line")].find((one) => one.dataset.place === to);
      this.code.focus();
      if (line) this.#choose(line, "center");
    } else if (answers) {
      if (event.detail > 1) return; // by now, another button may lie under a double click
      // What the button names has been seen, even if it came after this view was opened.
      this.seen.push(...JSON.parse(target.closest("[data-ids]")?.dataset.ids ?? "[]"));
      this.#act(JSON.parse(answers), everyone !== undefined);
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

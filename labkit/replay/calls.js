"use strict";
// The student's own calls at one step: the stack, and what was called before the next write.
// A moment within a step is { call, place, ended }: the innermost call and its running line.

const MOST_LISTED = 200;

class Calls {
  constructor(pause) {
    const { pool, calls, sites, stop } = DATA.code;
    this.pause = pause;
    this.source = new Source();
    this.calls = [];
    for (const [text, result, calledAt, returnedAt, lines, parent, firstStep, lastStep] of calls) {
      this.calls.push({
        text: pool[text], result: pool[result], calledAt: pool[calledAt], returnedAt: pool[returnedAt],
        lines: pool[lines], parent: this.calls[parent], depth: (this.calls[parent]?.depth ?? 0) + 1, firstStep, lastStep,
      });
    }
    this.placeOf = (step) => pool[sites.places[step - 1]];
    this.callOf = (step) => this.calls[sites.calls[step - 1]];
    this.stop = stop && { call: this.calls[stop.call], place: stop.place };
    this.deciding = this.calls[DATA.finding?.call];
  }

  /** Show a step at its most telling moment: the finding, the place where it stopped, or the write. */
  show(step) {
    this.step = step;
    const write = { call: this.callOf(step), place: this.placeOf(step) };
    const moment = step === DATA.writes.length && this.stop ? this.stop : write;
    this.listNext(write);
    if (step !== DATA.finding?.step) return this.focus(moment);
    const place = DATA.finding.places[0];
    if (this.deciding?.lastStep === step && this.deciding.result) this.focus(this.endOf(this.deciding));
    else this.focus(moment.place ? moment : { call: this.deciding, place });
    this.source.scrollTo(place);
  }

  endOf(call) { return { call, place: call.returnedAt, ended: true }; }

  focus({ call, place, ended }) {
    this.source.mark(place, ended ? call.lines.map((line) => [place[0], line]) : []);
    this.source.scrollTo(place);
    const rows = [];
    for (let at = place; call; at = call.calledAt, call = call.parent) {
      const outcome = ended && !rows.length ? this.outcome(call) : "";
      rows.push({ call, outcome, place: at });
    }
    // The middle of a deep recursion says little.
    const shown = rows.length > 12 ? [...rows.slice(0, 8), null, ...rows.slice(-2)] : rows;
    byId("stack").replaceChildren(...shown.map((row) => row
      ? this.item(row, () => this.source.scrollTo(row.place))
      : element("li", { class: "aside" }, `${number(rows.length - 10)} more calls`)));
    if (!rows.length) byId("stack").append(element("li", { class: "aside" }, this.whyNoStack(place)));
  }

  whyNoStack(place) {
    if (!place) return this.calls.length ? "Before the first write." : "No function of yours was called.";
    const where = `At ${place.join(":")}.`;
    return DATA.code.complete ? where : `${where} Only the first ${number(this.calls.length)} calls were recorded.`;
  }

  /** List the calls that begin or end between this step's write and the next. */
  listNext(write) {
    const { step } = this, { before } = DATA.code.sites;
    const from = step ? before[step - 1] ?? this.calls.length : 0, to = before[step] ?? this.calls.length;
    const listed = [];
    let running = write.call;
    const leaveUntil = (parent) => {
      for (; running && running !== parent && running.lastStep === step; running = running.parent) {
        if (running.firstStep < step) listed.push(running);
      }
    };
    for (const call of this.calls.slice(from, to)) {
      leaveUntil(call.parent);
      listed.push((running = call));
    }
    leaveUntil(null);
    const kept = listed.filter((call, index) => index < MOST_LISTED || call === this.deciding);
    const least = Math.min(...kept.map(({ depth }) => depth));
    byId("next").replaceChildren(...kept.map((call) => {
      const ended = call.lastStep === step;
      const moment = ended ? this.endOf(call) : { call: call.parent, place: call.calledAt };
      const item = this.item({ call, outcome: ended ? this.outcome(call) : "" }, () => this.focus(moment));
      item.style.setProperty("--indent", Math.min(call.depth - least, 4));
      return item;
    }));
    if (kept.length < listed.length) byId("next").append(element("li", { class: "aside" }, `${number(listed.length - kept.length)} more calls`));
    byId("next-title").hidden = !kept.length;
    byId("call-lists").scrollTop = 0;
  }

  outcome(call) { return call.result ? `→ ${call.result}` : "did not return"; }

  item({ call, outcome, place }, show) {
    const decides = call === this.deciding && this.step === DATA.finding.step;
    const button = element("button", { class: decides ? "deciding" : "" },
      element("code", {}, call.text, " ", element("b", {}, outcome)),
      element("span", {}, [decides && "the deciding call", place?.[1] && this.placeName(place)].filter(Boolean).join(", ")));
    button.onclick = () => {
      this.pause();
      show();
    };
    return element("li", {}, button);
  }

  placeName([file, line]) { return this.source.listings.size < 2 ? `line ${line}` : `${file}:${line}`; }
}

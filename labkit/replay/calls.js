"use strict";
// The student's own calls at one step: the stack, and what was called before the next write.
// A moment within a step is { call, place, ended }: the innermost call and its running line.

const MOST_LISTED = 60, INNERMOST = 4;

const aside = (text) => element("li", { class: "aside" }, text);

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
    if (step === DATA.finding?.step) this.focusFinding(moment);
    else this.focus(moment);
    this.pinDeciding();
  }

  focusFinding(moment) {
    const { step } = this, place = DATA.finding.places[0];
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
      const above = rows.at(-1);
      if (above && !above.outcome && above.call.text === call.text && above.place === at) above.times++;
      else rows.push({ call, outcome: ended && !above ? this.outcome(call) : "", place: at, times: 1 });
    }
    const items = (some) => some.map((row) => this.item(row, () => this.source.scrollTo(row.place)));
    if (rows.length <= INNERMOST + 2) byId("stack").replaceChildren(...items(rows));
    else {
      const more = rows.slice(INNERMOST, -1).reduce((sum, { times }) => sum + times, 0);
      byId("stack").replaceChildren(...items(rows.slice(0, INNERMOST)), aside(`${number(more)} more calls`), ...items(rows.slice(-1)));
    }
    if (!rows.length) byId("stack").append(aside(this.whyNoStack(place)));
  }

  /** At the finding, put its call above the lists, unless it heads the stack already. */
  pinDeciding() {
    const call = this.step === DATA.finding?.step && this.deciding;
    byId("named").hidden = !call || Boolean(byId("stack").querySelector("li:first-child .deciding"));
    if (byId("named").hidden) return byId("named-call").replaceChildren();
    const moment = call.result ? this.endOf(call) : { call: call.parent, place: call.calledAt };
    byId("named-call").replaceChildren(this.item({ call, outcome: this.outcome(call) }, () => this.focus(moment)));
  }

  whyNoStack(place) {
    if (!place) return this.calls.length ? "Before the first write." : "No call was recorded.";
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
    if (kept.length < listed.length) byId("next").append(aside(`${number(listed.length - kept.length)} more calls`));
    byId("next-title").hidden = !kept.length;
    byId("call-lists").scrollTop = 0;
  }

  outcome(call) { return call.result ? `→ ${call.result}` : "did not return"; }

  item({ call, outcome, place, times }, show) {
    const decides = call === this.deciding && this.step === DATA.finding.step;
    const remarks = [decides && "the deciding call", times > 1 && `${number(times)} deep`, place?.[1] && this.placeName(place)];
    const button = element("button", { class: decides ? "deciding" : "" },
      element("code", {}, call.text, " ", element("b", {}, outcome)),
      element("span", {}, remarks.filter(Boolean).join(", ")));
    button.onclick = () => {
      this.pause();
      show();
    };
    return element("li", {}, button);
  }

  placeName([file, line]) { return this.source.listings.size < 2 ? `line ${line}` : `${file}:${line}`; }
}

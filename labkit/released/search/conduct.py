"""The leads that need no answer: a crash, a loop, a guess left behind, a result that is wrong."""

from labkit.released.search import habits
from labkit.released.search.inquiry import Inquiry, Lead
from labkit.running.trace import Call, Trace
from labkit.text import counted


def stopped(inquiry: Inquiry) -> Lead | None:
    """Say where and how the run ended, in which call, and for a recursion what repeated."""
    trace, ending, step = inquiry.trace, inquiry.trace.ending, len(inquiry.trace.writes)
    if ending is None:
        return None
    if ending.kind in ("placements", "steps"):
        return Lead([f"It was stopped after {counted(trace.placements, 'placement')}."], step)
    if ending.message.startswith("RecursionError") and (lead := _repeated_call(inquiry)):
        return lead
    what = inquiry.runner.what_happened(ending).rstrip(".")
    sentence = f"At {ending.place} it {what}." if ending.file else f"It {what}."
    if ending.kind == "time" and ending.message:
        sentence = f"The loop at {ending.place} came round with {ending.message}, so it never ends."
    lead = Lead([sentence], step, _call_in_progress(trace))
    if call := lead.call:
        lead.evidence.append(f"That was in the call {call}.")
        for helper in [c for c in call.children if c.result and c.called_at == ending.place][-1:]:
            if "NoneType" in ending.message and inquiry.roles.results(helper) == {"None"}:
                lead.evidence.insert(0, f"{inquiry.returning(helper)}.")
            else:
                lead.evidence.append(f"On that line {helper} had last returned {helper.result}.")
    return lead


def _call_in_progress(trace: Trace) -> Call | None:
    """Return the innermost call that was running when the run ended, if the trace holds it."""
    ended = trace.ending.place if trace.ending and trace.all_calls else None
    for call in reversed(trace.calls) if ended else ():
        is_there = call.last_step is None or call.returned_at == ended
        if is_there and not any(caller.result for caller in call.stack()):
            return call
    return None


def _repeated_call(inquiry: Inquiry) -> Lead | None:
    seen: dict[tuple[str, str], Call] = {}
    for call in inquiry.trace.calls[:2000]:
        if not call.result:
            key = str(call), inquiry.trace.cells_at(call.first_step)
            if key in seen:
                evidence = [
                    f"{call} was called again at {call.called_at}, from within itself, "
                    "with the board just as it was.",
                    "The calls went on until Python stopped them with a RecursionError.",
                ]
                return Lead(evidence, call.first_step, call)
            seen[key] = call
    return None


def circles(inquiry: Inquiry) -> Lead | None:
    """Show the writes that repeat."""
    found = habits.cycle(inquiry.trace)
    if found is None:
        return None
    first, length, times = found
    shown = [inquiry.write(step) for step in range(first + 1, first + min(length, 3) + 1)]
    evidence = [
        f"It {', then '.join(shown)}{', and so on' * (length > 3)}.",
        f"It made the same {counted(length, 'write')} {times:,} times over, until it was stopped.",
    ]
    cells = {cell for cell, _ in inquiry.trace.writes[first : first + length]}
    return Lead(evidence, first + length, inquiry.writer(first + 1), sorted(cells))


def left_behind(inquiry: Inquiry) -> Lead | None:
    """Find a guess that was still on the grid when the search went back, or gave up."""
    trace = inquiry.trace
    if found := habits.left_behind(trace):
        cell, placed, step = found
        then = f"went back and {inquiry.write(step, where=False)}"
    elif not trace.ending and not trace.truthy and trace.rows != trace.start:
        end, step = "".join(trace.rows), len(trace.writes)
        kept = {
            c: s for s, (c, symbol) in enumerate(trace.writes, 1) if symbol == end[c] != trace.empty
        }
        if not kept:
            return None
        cell = max(kept, key=kept.__getitem__)
        placed, then = kept[cell], f"ended with the answer {trace.answer}"
    else:
        return None
    guess = f"the {trace.writes[placed - 1][1]} in {inquiry.rules.cell_name(cell)}"
    call = inquiry.searcher(inquiry.writer(placed))
    if call and call.result and (call.last_step or 0) <= step - bool(found):
        evidence = [
            f"{inquiry.returning(call)}, with {guess} still on the board.",
            f"It was placed at {trace.sites[placed - 1].place}, and still there when the search "
            f"{then}.",
        ]
        return Lead(evidence, call.last_step or 0, call, [cell], "left")
    evidence = [f"It {inquiry.write(placed)}.", f"That was still there when the search {then}."]
    return Lead(evidence, step, inquiry.writer(step), [cell], "left")


def stale_guess(inquiry: Inquiry) -> Lead | None:
    """Find a guess that was left behind while the search was still going."""
    return left_behind(inquiry) if habits.left_behind(inquiry.trace) else None


def skipped_cell(inquiry: Inquiry) -> Lead | None:
    """Find a call of the search that gave up on a cell, and went on to build on another."""
    trace, gave_up = inquiry.trace, {}
    for step, (cell, symbol) in enumerate(trace.writes[: len(trace.sites)], start=1):
        call = inquiry.writer(step)
        if call is None or not any(map(inquiry.is_search, call.children)):
            continue
        if symbol == trace.empty:
            gave_up[call] = cell
        elif gave_up.get(call, cell) == cell:
            gave_up.pop(call, None)
        elif trace.cells_at(step)[gave_up[call]] == trace.empty:
            name = inquiry.rules.cell_name(gave_up[call])
            evidence = [
                f"One call of {call.function} gave up on {name}, and emptied it.",
                f"With that cell still empty, the same call {inquiry.write(step)}.",
            ]
            return Lead(evidence, step, call, [gave_up[call], cell], "skipped")
    return None


def other_grid(inquiry: Inquiry) -> Lead | None:
    """Point to the writes that went to a copy."""
    trace = inquiry.trace
    if trace.elsewhere is None or (trace.writes and trace.empty in "".join(trace.rows)):
        return None
    own = f"had {counted(len(trace.writes), 'write')}" if trace.writes else "was never changed"
    evidence = [
        f"The write at {trace.elsewhere} went to another board.",
        f"The board that the search was given {own}.",
    ]
    return Lead(evidence, len(trace.writes), reason="copy")


def no_backtracking(inquiry: Inquiry) -> Lead | None:
    """Say what the writes were, on a puzzle where a search meets a dead end."""
    writes = len(inquiry.trace.writes)
    first = [f"It first {inquiry.write(1)}."] if writes else []
    evidence = (
        f"In {counted(writes, 'write')} it never built on a guess, took that back and tried "
        "another, although a search of this board meets a dead end."
    )
    if not writes:
        evidence = "It never changed a cell, although a search of this board meets a dead end."
    return Lead([*first, evidence], min(writes, 1), inquiry.writer(1), reason="copy")


def answer_given(inquiry: Inquiry) -> Lead | None:
    """Say which call the answer came from."""
    call, trace = inquiry.origin(), inquiry.trace
    if call is None:
        return Lead([f"It returned {trace.answer}."], len(trace.writes))
    empty = "".join(trace.rows).find(trace.empty)
    if trace.truthy and empty >= 0:
        evidence = f"{inquiry.returning(call)}, with {inquiry.rules.cell_name(empty)} still empty."
        unchanged = (
            [] if trace.writes else ["The board that the search was given was never changed."]
        )
        return Lead([evidence, *unchanged], len(trace.writes), call, [empty])
    return Lead([f"{inquiry.returning(call)}."], len(trace.writes), call)

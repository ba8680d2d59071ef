"""Why a search passed over a broken rule: find the calls that were shown it and let it by."""

from collections.abc import Iterable

from labkit.diagnosis.rules import Breach
from labkit.released.search import habits
from labkit.released.search.inquiry import Inquiry, Lead, opposites
from labkit.running.trace import Call


def accepted_breach(inquiry: Inquiry) -> Lead | None:
    """Explain the oldest broken rule of the grid that the search returned."""
    trace = inquiry.trace
    last_write = {cell: step for step, (cell, _) in enumerate(trace.writes, start=1)}
    faults = [f for f in inquiry.rules.faults("".join(trace.rows)) if f.rule != "empty"]
    if not faults:
        return None
    if all(last_write.keys() & set(fault.cells) for fault in faults):
        along = inquiry.rules.breaches_along("".join(trace.start), trace.writes)
        for step, breaches in enumerate(along, start=1):
            for breach in breaches:
                if all(last_write.get(cell, 0) <= step for cell in breach.cells):
                    return _explain(inquiry, breach, step, min(step + 1, len(trace.writes)))
    given = min(faults, key=lambda fault: len(last_write.keys() & set(fault.cells)))
    return _explain(inquiry, given, 0, len(trace.writes))


def searched_past(inquiry: Inquiry) -> Lead | None:
    """Explain a broken rule under which the search went on trying."""
    vain = habits.searched_past(inquiry.trace, inquiry.rules)
    return _explain(inquiry, vain.breach, vain.broken, vain.broken + 1) if vain else None


def _explain(inquiry: Inquiry, breach: Breach, broken: int, until: int) -> Lead:
    """`broken` is the step that broke the rule, or 0 for the givens. It was let by at `until`."""
    asked = _asked(inquiry, broken, until)
    lead = _helper(inquiry, breach, asked, until) or _search(inquiry, breach, asked, broken)
    fact = f"It {inquiry.write(broken, where=False)}, so" if broken else "On this board"
    lead.evidence.insert(0, f"{fact} {breach}.")
    lead.step, lead.cells = broken or until, breach.cells
    return lead


def _asked(inquiry: Inquiry, broken: int, until: int) -> list[Call]:
    """Return the calls of helpers that could have turned the search back, innermost first."""
    steps = {0, until}
    searcher = inquiry.searcher(inquiry.writer(broken))
    if broken:  # the same write may have been made before, as a trial
        write, writes = inquiry.trace.writes[broken - 1], inquiry.trace.writes
        earlier = range(searcher.first_step + 1 if searcher else broken, broken + 1)
        steps = {step for step in earlier if writes[step - 1] == write} | {broken}
    helpers = [
        call
        for call in inquiry.returned
        if not inquiry.is_search(call)
        and (inquiry.other_verdicts(call) or inquiry.unforceable(call))
    ]
    during = [call for call in helpers if {call.first_step, call.last_step} & steps]
    if not broken:
        return during
    after = [c for c in during if c.first_step == c.last_step and _gives_verdict(inquiry, c)]
    before = [call for call in helpers if call.last_step == broken - 1]
    for calls in (after, during + before):
        if own := [call for call in calls if inquiry.searcher(call) is searcher]:
            return own
    return after


def _helper(inquiry: Inquiry, breach: Breach, asked: list[Call], until: int) -> Lead | None:
    """Find the helper that let the broken rule pass, or the caller that did not heed one."""
    shown = [call for call in asked if _shows(inquiry.line_given(call), breach, inquiry)]
    for call in shown:
        passing = inquiry.roles.passing.get(call.defined, call.result)
        if call.parent and passing != call.result and not _decides(inquiry, call, until):
            evidence = [
                f"The call {call} at {call.called_at} returned {call.result}, "
                f"where it returned {passing} for lines that keep the rules.",
                "But the search did not turn back.",
            ]
            return Lead(evidence, until, call, reason=f"call {call.parent.defined}")
    unshown = [call for call in asked if not inquiry.line_given(call)]
    readers = [call for call in unshown if _has_read(call, breach.cells)]
    for calls in (shown, readers, unshown[::-1]):
        for call in sorted(calls, key=lambda call: _distance(inquiry, call, breach)):
            if inquiry.unforceable(call) and call.result == "None":
                evidence = [f"Yet {inquiry.returning(call)}, with no objection."]
            elif _decides(inquiry, call, until):
                evidence = [f"Yet {inquiry.returning(call)}, and that let it pass."]
                evidence += _never_given(inquiry, call.within(), breach)
            else:
                continue
            return Lead(evidence, until, call, reason=f"call {call.defined}")
    return None


def _search(inquiry: Inquiry, breach: Breach, asked: list[Call], broken: int) -> Lead:
    """Say how the search itself went on, where no helper is to blame."""
    unseen = _never_given(inquiry, asked, breach)
    if broken and unseen:
        first = min(filter(inquiry.line_given, asked), key=lambda call: call.number)
        return Lead([f"It called {first} at {first.called_at}.", *unseen], broken, first)
    if broken and (deeper := _next_call(inquiry, broken)):
        onward = f"Yet the search went on from there, with the call {deeper} at {deeper.called_at}."
        return Lead([onward], broken, deeper)
    if 0 < broken < len(inquiry.trace.writes):
        return Lead([f"Yet it then {inquiry.write(broken + 1)}."], broken, inquiry.writer(broken))
    origin = inquiry.origin()
    return Lead([f"Yet {inquiry.returning(origin)}.", *unseen] if origin else [], broken, origin)


def _gives_verdict(inquiry: Inquiry, call: Call) -> bool:
    return call.result != "None" or len(inquiry.roles.results(call)) > 1


def _next_call(inquiry: Inquiry, step: int) -> Call | None:
    calls = inquiry.trace.calls
    return next(
        (c for c in calls if c.first_step == step and c.parent and inquiry.is_search(c)), None
    )


def _shows(line: str, breach: Breach, inquiry: Inquiry) -> bool:
    """Return whether a line is the broken one, with at least the cells to blame filled in."""
    empty = inquiry.rules.empty
    return bool(line) and all(
        given == held or (cell not in breach.cells and empty in (given, held))
        for given, held, cell in zip(line, breach.text, breach.unit.cells, strict=True)
    )


def _has_read(call: Call, cells: tuple[int, ...]) -> bool:
    """Return whether a call, with those that it made, read all of these cells but one at most."""
    reads = 0
    for one in call.within():
        reads |= one.reads
    return sum(not reads >> cell & 1 for cell in cells) <= 1


def _never_given(inquiry: Inquiry, calls: Iterable[Call], breach: Breach) -> list[str]:
    given = [call for call in calls if inquiry.line_given(call)]
    if not given or any(_shows(inquiry.line_given(call), breach, inquiry) for call in given):
        return []
    outermost = min(given, key=lambda call: call.number)
    return [f"At that point {outermost.function} was given other lines, but not {breach.unit}."]


def _decides(inquiry: Inquiry, call: Call, until: int) -> bool:
    """Return whether the opposite result would have turned the search back in time."""
    for result in inquiry.other_verdicts(call):
        other = inquiry.forced(call, result)
        if other and not (other.ending and other.ending.kind == "error"):
            same_writes = other.writes[:until] == inquiry.trace.writes[:until]
            is_the_end = until == len(inquiry.trace.writes) and inquiry.trace.truthy
            if not same_writes or (
                is_the_end and (not other.truthy or other.rows != inquiry.trace.rows)
            ):
                return True
    return False


def _distance(inquiry: Inquiry, call: Call, breach: Breach) -> int:
    """Return how far a function is from being the one whose job this rule is."""
    objections = [
        broken for result, broken in inquiry.roles.verdicts(call) if result != call.result
    ]
    job = set.intersection(*objections) if objections else set()
    is_other_job = bool(job - {breach.rule, breach.unit.kind})
    has_helpers = any(opposites(child.result) and child.result != "None" for child in call.children)
    return 3 if is_other_job else 2 if has_helpers else 0 if objections else 1

"""Why a search passed over a broken rule: find the calls that were shown it and let it by."""

import re
from collections.abc import Iterator

from labkit.running.trace import Call, Trace
from labkit.search import habits
from labkit.search.inquiry import Inquiry, Lead, lines_given, opposites
from labkit.search.rules import Breach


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
    trace = inquiry.trace
    if broken:
        fact = f"It {inquiry.write(broken, where=False)}, so {breach}."
        steps = {broken - 1, broken}
    else:
        fact = f"On this board {breach}."
        steps = {0, until}
    asked = [
        call
        for call in inquiry.returned
        if {call.first_step, call.last_step} & steps
        and not (call.yields or inquiry.is_search(call))
        and opposites(call.result)
    ]
    if broken:  # what was asked before the write is about it only if nothing was asked after
        after = [call for call in asked if call.last_step == broken and _is_verdict(call)]
        searcher = inquiry.searcher(inquiry.writer(broken))
        own = [call for call in asked if inquiry.searcher(call) is searcher]
        asked = [call for call in own if call in after] or own or after
    shown = [call for call in asked if _shows(inquiry.line_given(call), breach, inquiry)]
    step = broken or until

    for call in shown:
        objects = inquiry.passing.get(call.defined, call.result) != call.result
        if call.parent and objects and not _decides(inquiry, call, until):
            evidence = [
                f"The call {call} at {call.called_at} returned {call.result}, "
                f"where a good line gets {inquiry.passing[call.defined]}.",
                f"But {call.parent.function} went on all the same.",
            ]
            return Lead([fact, *evidence], step, call, breach.cells, f"call {call.parent.defined}")
    unshown = [call for call in asked if not inquiry.line_given(call)]
    readers = [call for call in unshown if _has_read(call, breach.cells)]
    for calls in (shown, readers, unshown[::-1]):
        for call in sorted(calls, key=lambda call: _distance(inquiry, call, breach)):
            if _decides(inquiry, call, until):
                evidence = [fact, f"Yet {inquiry.returning(call)}, and that let it pass."]
                evidence += [] if shown else _never_given(inquiry, _within(call), breach)
                return Lead(evidence, step, call, breach.cells, f"call {call.defined}")

    unseen = [] if shown else _never_given(inquiry, iter(asked), breach)
    checks = [call for call in asked if inquiry.line_given(call) and not shown]
    checks.sort(key=lambda call: call.number)
    if broken and checks:
        return Lead(
            [fact, f"It then called {checks[0]} at {checks[0].called_at}.", *unseen],
            step,
            checks[0],
            breach.cells,
        )
    if broken and (deeper := _next_call(inquiry, broken)):
        onward = f"Yet the search went on from there, with the call {deeper} at {deeper.called_at}."
        return Lead([fact, onward], step, deeper, breach.cells)
    if 0 < broken < len(trace.writes):
        return Lead(
            [fact, f"Yet it went on, and {inquiry.write(until)}."],
            until,
            inquiry.writer(until),
            breach.cells,
        )
    origin = inquiry.origin()
    evidence = [f"Yet {inquiry.returning(origin)}."] if origin else []
    return Lead([fact, *evidence, *unseen], step, origin, breach.cells)


def _is_verdict(call: Call) -> bool:
    return call.result != "None" and call.first_step == call.last_step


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


def _within(call: Call) -> Iterator[Call]:
    waiting = [call]
    for one in waiting:
        yield one
        waiting += one.children


def _has_read(call: Call, cells: tuple[int, ...]) -> bool:
    """Return whether a call, with those that it made, read all of these cells but one at most."""
    reads = 0
    for one in _within(call):
        reads |= one.reads
    return sum(not reads >> cell & 1 for cell in cells) <= 1


def _never_given(inquiry: Inquiry, calls: Iterator[Call], breach: Breach) -> list[str]:
    given = [call for call in calls if inquiry.line_given(call)]
    if not given or any(_shows(inquiry.line_given(call), breach, inquiry) for call in given):
        return []
    outermost = min(given, key=lambda call: call.number)
    return [f"At that point {outermost.function} was given other lines, but not {breach.unit}."]


def _decides(inquiry: Inquiry, call: Call, until: int) -> bool:
    """Return whether the opposite result would have turned the search back in time."""
    for result in opposites(call.result):
        other = inquiry.forced(call, result)
        if other and not (other.ending and other.ending.kind == "error"):
            same_writes = other.writes[:until] == inquiry.trace.writes[:until]
            is_the_end = until == len(inquiry.trace.writes) and inquiry.trace.truthy
            if not same_writes or (
                is_the_end and (not other.truthy or other.rows != inquiry.trace.rows)
            ):
                return True
    return False


def _verdicts(inquiry: Inquiry, function: Call) -> Iterator[tuple[str, set[str]]]:
    """Yield what a function returned in the sample search, with the rules then broken."""
    sample: Trace = inquiry.sample
    rules = inquiry.runner.lab.rules(len(sample.start))
    along = [[], *rules.breaches_along("".join(sample.start), sample.writes)]
    for call in sample.calls:
        if call.defined == function.defined and call.result:
            if line := next(lines_given(call, rules.symbols, rules.size), ""):
                yield call.result, {r.name for r in rules.rules if re.search(r.pattern, line)}
            else:
                broken = along[call.first_step]
                yield call.result, {b.rule for b in broken} | {b.unit.kind for b in broken}


def _distance(inquiry: Inquiry, call: Call, breach: Breach) -> int:
    """Return how far a function is from being the one whose job this rule is."""
    objections = [broken for result, broken in _verdicts(inquiry, call) if result != call.result]
    job = set.intersection(*objections) if objections else set()
    is_other_job = bool(job - {breach.rule, breach.unit.kind})
    has_helpers = any(opposites(child.result) and child.result != "None" for child in call.children)
    return 3 if is_other_job else 2 if has_helpers else 0 if objections else 1

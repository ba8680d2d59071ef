"""The first wrong step of a Sudoku search, where the lab can say more than `search/` does."""

from labkit.labs.sudoku.puzzles import RULES
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.released.search import conduct, habits, stalled
from labkit.released.search.inquiry import Inquiry, Lead
from labkit.released.search.symptoms import HEADLINES, Symptom
from labkit.released.sudoku import candidates

NOT_OPEN = "Your search does not make a cell open again."


def first_wrong_step(inquiry: Inquiry, symptom: Symptom) -> Lead | None:
    """Return the earliest of the steps that are proved wrong, if the search could be watched."""
    trace = inquiry.trace
    if not isinstance(trace, SudokuTrace) or not trace.nodes:
        return None
    if symptom.name in ("crash", "endless", "circles", "changed a given"):
        return _changed_given(inquiry)
    found = [
        stalled.dropped_result(inquiry),
        _left_behind(inquiry, trace),
        _not_open(inquiry, trace),
    ]
    earliest = min(filter(None, found), key=lambda lead: lead.step, default=None)
    for node in trace.nodes:
        if earliest and node.first_step >= earliest.step:
            break
        if (cell := candidates.wrongly_placed(trace, node)) is not None:
            return candidates.allowed(inquiry, node, cell)
    earliest = earliest or _changed_given(inquiry) or conduct.skipped_cell(inquiry)
    return earliest or candidates.missed(inquiry, trace)


def _left_behind(inquiry: Inquiry, trace: SudokuTrace) -> Lead | None:
    """Find a digit that stayed after it had failed, and any helper that had a part in that."""
    left, lead = habits.left_behind(trace), conduct.stale_guess(inquiry)
    if not (left and lead):
        return None
    lead.kind = HEADLINES["left"]
    writer = inquiry.writer(left.placed)
    stack = [*writer.stack()] if writer else []
    node = next((call for call in stack if call.defined == trace.search), None)
    if node is None:
        return lead
    copiers = [
        c for c in stack[: stack.index(node)] if stalled.is_success(c) and c.result != "True"
    ]
    deeper = [c.number for c in node.children if candidates.recurses(c, node)]
    before = {c.defined for c in node.children if deeper and c.number < deeper[0]}
    after = [c for c in node.children if deeper and c.number > deeper[-1]]
    undoers = [c for c in after if c.result == "None" and c.defined not in before]
    if copiers:
        place = trace.sites[left.placed - 1].place
        lead.evidence.insert(0, f"The write at {place} changed the grid of {node.function} too.")
    elif undoers:
        lead.evidence.insert(0, f"After the recursive call, {inquiry.returning(undoers[0])}.")
    return lead


def _not_open(inquiry: Inquiry, trace: SudokuTrace) -> Lead | None:
    """Find a cell that was given a value which is no digit, and which no open cell began with."""
    for step, value in trace.odd.items():
        cell, *following = [cell for cell, _ in trace.writes[step - 1 : step + 1]] or [0]
        if 0 < step <= len(trace.sites) and following != [cell]:
            evidence = [
                f"It put {value} in {RULES.cell_name(cell)} at {trace.sites[step - 1].place}.",
                "That is no digit, and not what the open cells held when the search began.",
            ]
            return Lead(evidence, step, inquiry.writer(step), [cell], "left", NOT_OPEN)
    return None


def _changed_given(inquiry: Inquiry) -> Lead | None:
    start = "".join(inquiry.trace.start)
    for step, (cell, _) in enumerate(inquiry.trace.writes, start=1):
        if start[cell] != "0":
            evidence = [f"It {inquiry.write(step)}, where the puzzle gives {start[cell]}."]
            call = inquiry.searcher(inquiry.writer(step))
            inner = [c for c in inquiry.trace.calls if c.parent is call and c.last_step == step]
            if inner and inner[0].first_step < step:
                evidence.insert(0, f"The search called {inner[0]} at {inner[0].called_at}.")
            return Lead(evidence, step, call, [cell], "given", HEADLINES["changed a given"])
    return None

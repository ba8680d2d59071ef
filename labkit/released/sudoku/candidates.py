"""A candidate that a search missed, or a digit that was none, and the call that decided."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice

from labkit.labs.sudoku import tracing
from labkit.labs.sudoku.puzzles import RULES, holder, with_digit
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.released.search.conduct import left_behind
from labkit.released.search.inquiry import Inquiry, Lead
from labkit.released.search.symptoms import HEADLINES, solution_seen
from labkit.released.sudoku import suspects
from labkit.running.outline import outline_of
from labkit.running.trace import Call, Trace, split_rows

MISSED = "Your search misses a candidate."
NO_CANDIDATE = "Your search recurses on a digit that is no candidate."
LINGERS = "Your search is still affected by a digit that it has removed."
MOST_TRIALS = 12
_REASON = "candidates"


def wrongly_placed(trace: SudokuTrace, node: Call) -> int | None:
    """Return the cell of a digit that is no candidate, if this call of the search follows one."""
    if node.first_step == 0:
        return None
    cell, digit = trace.writes[node.first_step - 1]
    # A call that starts by changing that very digit is only the next turn of a loop over digits.
    following = [cell for cell, _ in trace.writes[node.first_step : node.last_step][:1]]
    is_wrong = digit != "0" and holder(trace.cells_at(node.first_step), cell, digit)
    return cell if is_wrong and following != [cell] else None


def allowed(inquiry: Inquiry, node: Call, cell: int) -> Lead:
    """Explain how the search came to make this call, with a digit that is no candidate."""
    step = node.first_step
    grid = inquiry.trace.cells_at(step)
    digit = grid[cell]
    unit, other = holder(grid, cell, digit) or (RULES.units[0], cell)
    evidence = [f"It {inquiry.write(step, where=False)}, although {unit} held one already."]
    caller = next((c for c in node.stack() if c.defined == node.defined and c is not node), node)
    helpers = [call for call in _helpers(caller) if call.number < node.number]
    often = Counter(call.called_at for call in helpers if call.parent not in helpers)

    def may_test_it(call: Call) -> bool:
        """One that is made once, before the placement and with no word of the digit, does not."""
        return call.first_step == step or often[call.called_at] > 1 or digit in call.arguments[-1:]

    tests = [c for c in helpers[::-1] if any(may_test_it(s) for s in c.stack() if s in helpers)]
    asked = suspects.for_the_job(_about(inquiry, tests, digit), unit.kind)
    asked.sort(key=lambda call: (unit.kind not in suspects.jobs(call), suspects.depth(call)))
    # A call that decided on this digit alone leaves the next one in that cell to be tried.
    later = (
        inquiry.trace.cells_at(c.first_step)
        for c in caller.children
        if c.number > node.number and c.defined == node.defined
    )
    following = list(islice(later, 1))

    def drops_it(trial: Trace) -> bool:
        return grid not in _grids(trial) and set(following) <= set(_grids(trial))

    if call := _decider(inquiry, asked, drops_it):
        evidence.append(f"{inquiry.returning(call)}, and that let it pass.")
    elif call := suspects.producer(helpers, with_digit(grid, cell, "0"), cell, digit, unit.kind):
        call, sentence = _part_of(inquiry, call, with_digit(grid, cell, "0"), cell, unit.kind)
        evidence.append(sentence)
    evidence.append(f"Then it recursed, at {node.called_at}.")
    return Lead(evidence, step, call or node, [cell, other], _REASON, NO_CANDIDATE)


def missed(inquiry: Inquiry, trace: SudokuTrace) -> Lead | None:
    """Explain why the search never went on from the fullest grid that agrees with the answer."""
    answer = inquiry.answer
    if not answer or trace.truthy or solution_seen(trace, RULES):
        return None
    agreeing = [
        (grid, node)
        for node, grid in zip(trace.nodes, _grids(trace), strict=True)
        if all(held in ("0", right) for held, right in zip(grid, answer, strict=True))
    ]
    grid, node = min(agreeing, key=lambda pair: pair[0].count("0"), default=("", None))
    if node is None or node.result not in ("False", "None", "0"):
        return None
    cell, writes = grid.index("0"), trace.writes[node.first_step : node.last_step]
    if writes and writes[0][0] != cell:
        return None
    digit, wanted = answer[cell], with_digit(grid, cell, answer[cell])
    evidence = [
        f"The first open cell was {RULES.cell_name(cell)}. There {digit} is a candidate, and fits "
        "a solution, but the search never went on with it."
    ]
    if lead := _lingering(inquiry, node, wanted, cell):
        lead.evidence[:0] = evidence
        return lead
    tried = ", ".join(dict.fromkeys(d for c, d in writes if c == cell and d != "0"))
    what_it_tried = f"It tried only {tried} there." if tried else "It tried no digit there."
    last = [one for held, one in agreeing if held == grid and node in one.stack()][-1]
    # In these two cases a trial would blame a helper that merely let the first digit through.
    if tried and _left_its_loop(last):
        evidence += [what_it_tried, f"Then {inquiry.returning(last)}."]
        return Lead(evidence, last.last_step or 0, last, [cell], _REASON, MISSED)
    is_changed = with_digit(trace.cells_at(node.last_step or 0), cell, "0") != grid
    if tried and is_changed and (lead := left_behind(inquiry)):
        lead.kind = HEADLINES["left"]
        return lead

    def goes_on(trial: Trace) -> bool:
        return wanted in _grids(trial) or (trial.truthy and "".join(trial.rows) == wanted)

    helpers = _helpers(node)
    asked = _about(inquiry, sorted(helpers, key=suspects.depth, reverse=True), digit)
    if call := _decider(inquiry, asked, goes_on):
        trial = f"In a trial run where that call returned {suspects.opposite(call)}, it did."
        evidence += [f"{inquiry.returning(call)}.", trial]
        return Lead(evidence, call.first_step, call, [cell], _REASON, MISSED)
    evidence.append(what_it_tried)
    if call := suspects.producer(helpers, grid, cell, digit):
        call, sentence = _part_of(inquiry, call, grid, cell, "")
        evidence.append(sentence)
    evidence.append(f"Then {inquiry.returning(last)}.")
    return Lead(evidence, last.last_step or 0, call or last, [cell], _REASON, MISSED)


def recurses(call: Call, node: Call) -> bool:
    """Return whether a call is, or leads to, another call of the same function as a node."""
    return any(inner.defined == node.defined for inner in call.within())


def _left_its_loop(node: Call) -> bool:
    """Return whether a call never came back to an earlier line after its last recursive call."""
    lines = [call.called_at.line for call in node.children if recurses(call, node)]
    later = node.lines[node.lines.index(lines[-1]) :] if lines and lines[-1] in node.lines else []
    return bool(later) and min(later) == lines[-1]


def _part_of(inquiry: Inquiry, call: Call, grid: str, cell: int, job: str) -> tuple[Call, str]:
    """Return the call within this one that seems at fault, with what is to be said of it."""
    for inner in call.within():
        for unit in (u for u in RULES.units_of[cell] if suspects.jobs(inner) == {u.kind}):
            values = suspects.values_in(inner.result)
            others = [u for u in RULES.units if u.kind == unit.kind and u.text(grid) == values]
            if others and unit not in others:
                gave = f"The call {inner} at {inner.called_at} returned the values of {others[0]}"
                return inner, f"{gave}, but this cell is in {unit}."
            if not others and (
                unit.kind == job or (values and sorted(values) != sorted(unit.text(grid)))
            ):
                return inner, f"For that cell, {inquiry.returning(inner)}."
    return call, f"For that cell, {inquiry.returning(call)}."


def _lingering(inquiry: Inquiry, node: Call, wanted: str, cell: int) -> Lead | None:
    """See whether a candidate is missed only because of what was tried before."""
    earlier = inquiry.trace.writes[: node.first_step]
    removed = [step for step, (_, digit) in enumerate(earlier, start=1) if digit == "0"]
    rows = split_rows(with_digit(wanted, cell, "0"), 9)
    if not removed or wanted not in _grids(
        tracing.trace(inquiry.runner, rows, 300, True, helpers=False)
    ):
        return None
    evidence = [
        "Given this very grid as its puzzle, it does go on with it.",
        f"Here it had first taken digits back. The last time, it {inquiry.write(removed[-1])}.",
    ]
    return Lead(evidence, node.first_step, inquiry.writer(removed[-1]), [cell], _REASON, LINGERS)


def _grids(trace: Trace) -> list[str]:
    """Return the grid with which each call of the search began."""
    nodes = trace.nodes if isinstance(trace, SudokuTrace) else []
    steps = {node.first_step for node in nodes}
    grids = {step: "".join(cells) for step, cells in enumerate(trace.grids()) if step in steps}
    return [grids[node.first_step] for node in nodes]


def _helpers(node: Call) -> list[Call]:
    """Return the calls that did the work of one call of the search, the earliest first."""
    found, waiting = [], list(node.children)
    for call in waiting:
        if call.defined != node.defined or call.first_step == node.first_step:
            waiting += call.children
            found += [] if recurses(call, node) else [call]
    return sorted(found, key=lambda call: call.number)


def _about(inquiry: Inquiry, calls: Sequence[Call], digit: str) -> list[Call]:
    """Return the calls that gave a verdict, those that were surely asked about this digit first."""
    calls = suspects.verdicts(calls, outline_of(inquiry.runner.submission))

    def rank(call: Call) -> int:
        given = [argument.strip("'") for argument in call.arguments]
        placed = [d for _, d in inquiry.trace.writes[max(call.first_step - 1, 0) : call.first_step]]
        return 0 if given[-1:] == [digit] else 1 if digit in given + placed else 2

    best = min(map(rank, calls), default=0)
    likeliest = suspects.one_of_each(call for call in calls if rank(call) == best)
    return likeliest + suspects.one_of_each(call for call in calls if rank(call) > best)


def _decider(
    inquiry: Inquiry, calls: Sequence[Call], helps: Callable[[Trace], bool]
) -> Call | None:
    """Return the first call whose opposite result helps."""
    for call in calls[:MOST_TRIALS]:
        trial = inquiry.forced(call, suspects.opposite(call))
        if trial and not (trial.ending and trial.ending.kind == "error") and helps(trial):
            return call
    return None

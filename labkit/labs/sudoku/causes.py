"""The questions about a cause that only this lab has: of reading, verdicts and order."""

import ast
from collections.abc import Sequence

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import blame, control, coverage, decision, language, sharing
from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.containers import Containers
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.oversight import Oversight
from labkit.diagnosis.causes.values import Value
from labkit.labs.sudoku import dialogue, obligations
from labkit.labs.sudoku.puzzles import first_repeat
from labkit.labs.sudoku.tracing import SudokuTrace


def _values_in_the_file(inquiry: Inquiry) -> list[str]:
    return inquiry.trace.values if isinstance(inquiry.trace, SudokuTrace) else []


def misread_file(inquiry: Inquiry) -> Cause | None:
    """Find that the grid in memory was not the file's, before any search changed it."""
    if inquiry.trace.writes or len(inquiry.trace.stored) != 1 or not inquiry.run:
        return None
    ((identity, grid),) = inquiry.trace.stored.items()
    for cell, number in enumerate(_values_in_the_file(inquiry)):
        if number != "0" and grid[cell].text != number and inquiry.violation.id != ids.CRASHED:
            fact = Fact("misread", number=number, cell=cell, held=grid[cell].text)
            if shared := sharing.shared_list(inquiry):
                return shared.after(fact)
            stores = [one for one in inquiry.run if inquiry.reads.cell_set_by(one) is not None]
            own = [one for one in stores if inquiry.reads.cell_set_by(one) == cell]
            if stores and not own:
                return coverage.why_not_read(inquiry, stores, [cell]).after(fact)
            made = inquiry.flow.origin(own[-1]) if own else inquiry.flow.made(grid[cell].holder)
            return at(made, fact, Fact("stored by", line=made.place)) if made else None
    return None


def own_name_of_the_cell(inquiry: Inquiry) -> Fact | None:
    """Return how the program indexes the violation's cell, since ours are counted from 1."""
    cell = inquiry.violation.cell
    for value in inquiry.search if cell is not None else ():
        if isinstance(value.node, ast.Subscript) and inquiry.reads.cells(value) == (cell,):
            indexes = ""
            while isinstance(value.node, ast.Subscript) and len(value.parts) == 2:
                value, indexes = value.parts[0], f"[{value.parts[1].text}]{indexes}"
            name = getattr(value.node, "attr", "") or getattr(value.node, "id", "")
            return Fact("your cell", cell=cell, code=name + indexes) if name and indexes else None
    return None


def _why_it_said(words: str) -> blame.Question:
    """Return the question why a program came to the text with some words in it."""

    def question(inquiry: Inquiry, containers: Containers) -> Cause | None:
        texts = (one for one in inquiry.run if isinstance(one.node, ast.Constant | ast.JoinedStr))
        said = next(
            (one for one in texts if words in " ".join(ast.unparse(one.node).lower().split())), None
        )
        if said is None:
            return None
        if inquiry.flow.guard(said) is None:
            return at(said, Fact("printed at", line=said.place))
        cause = decision.explain(inquiry, containers, said)
        root = inquiry.tree.outermost
        is_right = root and root.result and inquiry.trace.truthy
        return cause.after(Fact("search was right", call=root)) if is_right else cause

    return question


def _bad_puzzle_passed(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find the test that should have objected, among what ran before any search."""
    values = _values_in_the_file(inquiry)
    too_big = tuple(cell for cell, value in enumerate(values) if len(value) > 1)
    first = inquiry.search[0].number if inquiry.tree.outermost and inquiry.search else None
    before = [one for one in inquiry.run if first is None or one.number < first]
    if too_big:
        return _unnoticed_size(inquiry, before, too_big[0]) or _verdict_before(inquiry, before)
    repeat = first_repeat(values)
    cause = Oversight(inquiry, containers, repeat, before).cause() if repeat else None
    return cause or _verdict_before(inquiry, before)


def _unnoticed_size(inquiry: Inquiry, before: Sequence[Value], cell: int) -> Cause | None:
    """Find the comparison of size that was given a value above 9, or the one that never was."""
    number = _values_in_the_file(inquiry)[cell]
    of_size = [
        one
        for one in before
        if isinstance(one.node, ast.Compare)
        and isinstance(one.node.ops[0], ast.Gt | ast.GtE | ast.Lt | ast.LtE)
        and any(part.seen.symbols in ("9", "10") or part.text == "10" for part in one.parts)
    ]
    of_cells = [one for one in of_size if inquiry.reads.behind(one)] or of_size
    given = [
        one
        for one in of_cells
        if any(
            part.text.strip("'") == number and not isinstance(part.node, ast.Constant)
            for part in one.parts
        )
    ]
    if given:
        test = (
            given[-1].whole
            if given[-1].whole and isinstance(given[-1].whole.node, ast.BoolOp)
            else given[-1]
        )
        return at(test, inquiry.outcome(test))
    reads = [read for one in of_cells for read in inquiry.reads.nearest(one)[:1]]
    if not reads:
        return None
    fact = Fact("never looked at", line=of_cells[0].place, cells=[cell])
    return coverage.why_not_read(inquiry, reads, [cell]).after(fact)


def _verdict_before(inquiry: Inquiry, before: Sequence[Value]) -> Cause | None:
    """Return the last verdict on the puzzle as a whole, where no test of the fault was found."""
    verdicts = [one for one in before if one.callee and one.seen.kind == "bool"]
    if not verdicts or verdicts[-1].callee is None:
        return None
    call = verdicts[-1].callee
    if isinstance(verdicts[-1].outermost().node, ast.Expr):
        return at(verdicts[-1], Fact("result unused", call=call, line=verdicts[-1].place))
    return Cause(call.returned_at, [Fact("returned at", call=call, line=call.returned_at)], call)


def _last_printed(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Return the line that printed most of the reply."""
    prints = [
        one for one in inquiry.run if getattr(getattr(one.node, "func", None), "id", "") == "print"
    ]
    prints = [one for one in prints if one.step == inquiry.violation.step]
    of_cells = [one for one in prints if inquiry.reads.behind(one)]
    last = (of_cells or prints)[-1:]
    if not last:
        return None
    reads = coverage.by_line(inquiry, (one for one in inquiry.run if one.frame == last[0].frame))
    missing = (
        sorted(set(range(81)) - set(coverage.cells_of(inquiry, reads[0])))
        if reads and of_cells
        else []
    )
    fact = Fact("printed at", line=last[0].place)
    return (
        coverage.why_not_read(inquiry, reads[0], missing).after(fact)
        if missing
        else at(last[0], fact)
    )


def _wrong_order(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find what chose a later cell."""
    violation = inquiry.violation
    first = violation.details["first"]
    assert isinstance(first, int)
    before = [value for value in inquiry.search if violation.since <= value.step < violation.step]
    if cause := coverage.unseen_empty_cell(inquiry, before, first):
        return cause
    store = control.store_of(inquiry, violation.step)
    indexes = [part for part in store.parts[1:] if part.seen.kind == "int"] if store else []
    for made in map(inquiry.flow.origin, indexes[::-1]):
        if made.call and made.call.result and not inquiry.is_search(made.call):
            return at(made, Fact("chose", call=made.call, line=made.call.returned_at))
        return at(made)
    return control.write_in_the_search(inquiry, violation.step)


def _several_cells(inquiry: Inquiry, containers: Containers) -> Cause | None:
    violation = inquiry.violation
    if not violation.details["is_before_the_search"]:
        return control.write_in_the_search(inquiry, violation.since)
    stores = [
        one
        for one in inquiry.run
        if one.step == 0 and inquiry.reads.cell_set_by(one) == violation.cell
    ]
    return at(stores[-1], Fact("stored by", line=stores[-1].place)) if stores else None


def _not_recursive(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Show how the one call ended if it gave no verdict, and else its first placement."""
    call = inquiry.call
    return (call and decision.no_return(inquiry, call)) or control.write_in_the_search(inquiry, 1)


def in_the_dialogue(inquiry: Inquiry, containers: Containers, typed: Sequence[str]) -> Cause | None:
    """Find the test that was made of the last answer typed, or what crashed."""
    misstep = inquiry.violation
    if misstep.id == ids.CRASHED:
        return control.crash(inquiry, containers)
    if cause := language.misunderstanding(inquiry):
        return cause
    words = {repr(line) for line in typed if not line.endswith(".txt")}
    answers = [one for one in inquiry.run if one.text in words and isinstance(one.node, ast.Call)]
    for test in inquiry.tests(inquiry.run) if answers else ():
        if test.number > answers[0].number and answers[0] in inquiry.flow.inputs(test):
            return at(test, inquiry.outcome(test))
    return None


QUESTIONS: dict[str, blame.Question] = {
    obligations.NO_CANDIDATE: blame.broken_rule,
    obligations.WRONG_ORDER: _wrong_order,
    obligations.SEVERAL_CELLS: _several_cells,
    obligations.SECOND_SOLUTION: control.dropped_result,
    obligations.NOT_RECURSIVE: _not_recursive,
    dialogue.GOOD_PUZZLE_REFUSED: _why_it_said("invalid"),
    dialogue.SOLUTION_DENIED: _why_it_said("no solution"),
    dialogue.BAD_PUZZLE_PASSED: _bad_puzzle_passed,
    dialogue.WRONG_GRID: _last_printed,
    dialogue.NO_ANSWER: _last_printed,
    dialogue.OTHER_WORDS: _last_printed,
}

"""The questions about a cause that only this lab has: of reading, verdicts and order."""

import ast
from collections.abc import Sequence

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import blame, control, coverage, decision, language, sharing
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.crash import crash
from labkit.diagnosis.causes.inquiry import Inquiry, depth
from labkit.diagnosis.causes.oversight import Oversight
from labkit.diagnosis.causes.syntax import function_name
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.rules import Breach
from labkit.labs.sudoku import dialogue, obligations, replies
from labkit.labs.sudoku.puzzles import first_repeat
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.running.trace import Place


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
                return coverage.why_not_read(inquiry, stores, cell).after(fact)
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

    def question(inquiry: Inquiry) -> Cause | None:
        said = _first_text_with(inquiry, words)
        if said is None:
            return None
        if inquiry.flow.guard(said) is None:
            return at(said, Fact("printed at", line=said.place))
        cause = decision.explain(inquiry, said)
        root = inquiry.tree.outermost
        is_right = root and root.result and inquiry.tree.solutions
        return cause.after(Fact("search was right", call=root)) if is_right else cause

    return question


def _bad_puzzle_passed(inquiry: Inquiry) -> Cause | None:
    """Find the test that should have objected, among what ran before any search."""
    values = _values_in_the_file(inquiry)
    too_big = tuple(cell for cell, value in enumerate(values) if len(value) > 1)
    first = inquiry.search[0].number if inquiry.tree.outermost and inquiry.search else None
    before = [one for one in inquiry.run if first is None or one.number < first]
    if too_big:
        breach = Breach("size", inquiry.rules.units_of[too_big[0]][0], "", "", too_big[:1])
        overruled = Oversight(inquiry, breach, before).overruled()
        return (
            overruled
            or _unnoticed_size(inquiry, before, too_big[0])
            or _verdict_before(inquiry, before)
        )
    repeat = first_repeat(values)
    cause = Oversight(inquiry, repeat, before).cause() if repeat else None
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
    if not reads or not inquiry.is_complete:
        return None
    fact = Fact("never looked at", line=of_cells[0].place, cells=[cell])
    return coverage.why_not_read(inquiry, reads, cell).after(fact)


def _verdict_before(inquiry: Inquiry, before: Sequence[Value]) -> Cause | None:
    """Return the last verdict on the puzzle as a whole, where no test of the fault was found."""
    verdicts = [one for one in before if one.callee and one.seen.kind == "bool"]
    verdict = min(verdicts, key=depth, default=None)
    if verdict is None or verdict.callee is None:
        return None
    if isinstance(verdict.outermost().node, ast.Expr):
        return at(verdict, Fact("result unused", call=verdict.callee, line=verdict.place))
    return at_the_return(verdict.callee)


def _last_printed(inquiry: Inquiry) -> Cause | None:
    """Return the line that printed most of the reply."""
    prints = [
        one for one in inquiry.run if getattr(getattr(one.node, "func", None), "id", "") == "print"
    ]
    prints = [one for one in prints if one.step == inquiry.violation.step]
    of_cells = [one for one in prints if inquiry.reads.behind(one)]
    last = (of_cells or prints)[-1:]
    if not last:
        return None
    site = inquiry.flow.site(last[0].call)
    if site and inquiry.violation.id == dialogue.NO_ANSWER and inquiry.tree.solutions:
        return at(
            site, Fact("printed by", call=site.callee, line=site.place)
        )  # not what was solved
    reads = coverage.by_line(inquiry, (one for one in inquiry.run if one.frame == last[0].frame))
    missing = (
        sorted(set(range(81)) - set(coverage.cells_of(inquiry, reads[0])))
        if reads and of_cells
        else []
    )
    fact = Fact("printed at", line=last[0].place)
    return (
        coverage.why_not_read(inquiry, reads[0], missing[0]).after(fact)
        if missing
        else at(last[0], fact)
    )


def _wrong_order(inquiry: Inquiry) -> Cause | None:
    """Find what chose a later cell."""
    violation = inquiry.violation
    first = violation.details["first"]
    assert isinstance(first, int)
    call = inquiry.searcher(inquiry.writer(violation.step))
    own = [value for value in inquiry.search if inquiry.searcher(value.call) is call]
    before = [value for value in own if value.step < violation.step]
    if cause := coverage.unseen_empty_cell(inquiry, before, first):
        return cause
    in_the_search = [value for value in before if value.call is call]
    for value in in_the_search:
        loop = value.node  # which is over digits, if the placement was made in it later
        if isinstance(loop, ast.For) and loop in inquiry.syntax.loops(in_the_search[-1].node):
            end = Place(value.seen.file, loop.end_lineno or 0)
            return Cause(end, [Fact("digits ran out", line=end)], call)
    return chooser(inquiry)


def chooser(inquiry: Inquiry) -> Cause | None:
    """Return the first helper that gave the search anything, which is where it gets its cell."""
    call = inquiry.searcher(inquiry.writer(inquiry.violation.step))
    helpers = (one for one in call.children if one.truth or one.result == "0") if call else ()
    helper = next((one for one in helpers if not inquiry.is_search(one)), None)
    if helper is None or helper.result == "True":
        return control.last_write(inquiry)
    return at_the_return(helper, "chose")


def _several_cells(inquiry: Inquiry) -> Cause | None:
    violation = inquiry.violation
    if not violation.details["is_before_the_search"]:
        return control.write_in_the_search(inquiry, violation.since)
    stores = [
        one
        for one in inquiry.run
        if one.step == 0 and inquiry.reads.cell_set_by(one) == violation.cell
    ]
    return at(stores[-1], Fact("stored by", line=stores[-1].place)) if stores else None


def _not_recursive(inquiry: Inquiry) -> Cause | None:
    """Show how the one call ended if it gave no verdict, and else its first placement."""
    call = inquiry.call
    return (call and language.ran_off_its_end(inquiry, call)) or control.write_in_the_search(
        inquiry, 1
    )


def in_the_dialogue(inquiry: Inquiry, typed: Sequence[str]) -> Cause | None:
    """Find what became of the lines that were typed."""
    misstep = inquiry.violation
    if misstep.id == ids.CRASHED:
        return crash(inquiry)
    if cause := language.misunderstanding(inquiry):
        return cause
    if misstep.id == dialogue.FILE_NOT_READ:
        return _made_up_path(inquiry)
    words = {repr(line) for line in typed if not line.endswith(".txt")}
    answers = [one for one in inquiry.run if one.text in words and isinstance(one.node, ast.Call)]
    if not answers:  # so an invalid puzzle was followed by another path
        said = _first_text_with(inquiry, "invalid")
        return at(said, Fact("said at", line=said.place)) if said else None
    later = (value for value in inquiry.run if value.number > answers[0].number)
    for test in (value for value in later if isinstance(value.node, ast.Compare)):
        if answers[0] in inquiry.flow.inputs(test, most=20):
            while test.whole and isinstance(test.whole.node, ast.BoolOp):
                test = test.whole
            return at(test, inquiry.outcome(test))
    return None


def _made_up_path(inquiry: Inquiry) -> Cause | None:
    """Find where the path was made that was opened in place of the one typed."""
    for value in inquiry.run:
        if function_name(inquiry.syntax.parent(value.node) or value.node) == "open":
            made = inquiry.flow.origin(value)
            if isinstance(made.node, ast.BinOp | ast.JoinedStr | ast.Constant):
                return at(made, inquiry.outcome(made))
            return None
    return None


def _first_text_with(inquiry: Inquiry, words: str) -> Value | None:
    """Return the first text in the program's source that it came to, and that has some words."""
    for value in inquiry.run:
        is_a_text = (
            isinstance(value.node, ast.Constant | ast.JoinedStr) and value.seen.kind == "str"
        )
        if is_a_text and replies.holds(ast.unparse(value.node), words):
            return value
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

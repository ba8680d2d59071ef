"""The questions about a cause that only this lab has: of reading, verdicts and order."""

import ast
from collections.abc import Sequence

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import (
    acceptance,
    blame,
    coverage,
    decision,
    language,
    results,
    sharing,
    writes,
)
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_call, at_the_return
from labkit.diagnosis.causes.crash import crash
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.oversight import Oversight
from labkit.diagnosis.causes.rule_tests import RuleTests
from labkit.diagnosis.causes.syntax import function_name, line_of
from labkit.diagnosis.causes.unread import UnreadCells
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.recursion import recursions
from labkit.diagnosis.rules import Breach
from labkit.labs.sudoku import dialogue, obligations, replies
from labkit.labs.sudoku.puzzles import first_repeat
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.running.outline import called_name, name_of, outline_of
from labkit.running.trace import Call, Place


def _values_in_the_file(inquiry: Inquiry) -> list[str]:
    return inquiry.trace.values if isinstance(inquiry.trace, SudokuTrace) else []


def misread_file(inquiry: Inquiry) -> Cause | None:
    """Find that the grid in memory was not the file's, before any search changed it."""
    if inquiry.trace.writes or inquiry.violation.id in (ids.CRASHED, dialogue.OTHER_WORDS):
        return None
    if len(inquiry.trace.stored) != 1 or not inquiry.is_complete:
        return None
    if _has_refused_it(inquiry):  # so it may have left off reading, or taken a given out to test it
        return None
    (grid,) = inquiry.trace.stored.values()
    for cell, number in enumerate(_values_in_the_file(inquiry)):
        if number != "0" and grid[cell].text != number:
            cause = _why_misread(inquiry, cell, grid[cell].holder)
            fact = Fact("misread", number=number, cell=cell, held=grid[cell].text)
            return cause.after(fact) if cause else None
    return None


def _has_refused_it(inquiry: Inquiry) -> bool:
    """Return whether an error was raised, or a function that stores the cells returned False.

    A function that opened the file began before the calls were recorded.
    """
    stores = (one for one in inquiry.run if inquiry.reads.cell_set_by(one) is not None)
    storing = {call for store in stores if store.call for call in store.call.stack()}
    for value in inquiry.run:
        is_a_no = isinstance(value.node, ast.Return) and [p.text for p in value.parts] == ["False"]
        if isinstance(value.node, ast.Raise) or (is_a_no and value.call in (None, *storing)):
            return True
    return False


def _why_misread(inquiry: Inquiry, cell: int, holder: int) -> Cause | None:
    """Find where a cell got its value. `holder` is the identity of the list that it is in."""
    if shared := sharing.shared_list(inquiry):
        return shared
    stores = [one for one in inquiry.run if inquiry.reads.cell_set_by(one) is not None]
    into_the_cell = [one for one in stores if inquiry.reads.cell_set_by(one) == cell]
    if stores and not into_the_cell:
        if inquiry.violation.id == dialogue.GOOD_PUZZLE_REFUSED:  # so it left off reading
            return None
        return coverage.why_not_read(inquiry, stores, cell)
    made = inquiry.flow.origin(into_the_cell[-1]) if into_the_cell else inquiry.flow.made(holder)
    return at(made, Fact("stored by", line=made.place)) if made else None


def own_name_of_the_cell(inquiry: Inquiry) -> Fact | None:
    """Return how the program indexes the violation's cell, since ours are counted from 1."""
    cell = None if inquiry.violation.id == obligations.NOT_RECURSIVE else inquiry.violation.cell
    for value in reversed(inquiry.search) if cell is not None else ():
        if isinstance(value.node, ast.Subscript) and inquiry.reads.cells(value) == (cell,):
            indexes = ""
            while isinstance(value.node, ast.Subscript) and len(value.parts) == 2:
                value, indexes = value.parts[0], f"[{value.parts[1].text}]{indexes}"
            name = name_of(value.node)
            is_flat = any(one[0].holder == one[-1].holder for one in inquiry.trace.stored.values())
            if name and (indexes.count("[") > 1 or (is_flat and indexes == f"[{cell}]")):
                return Fact("your cell", cell=cell, code=name + indexes)
    return None


def _why_it_said(words: str) -> blame.Question:
    """Return the question why a program came to the text with some words in it."""

    def question(inquiry: Inquiry) -> Cause | None:
        said = _first_text_with(inquiry, words)
        if said is None:
            return None
        if (test := inquiry.flow.guard(said)) is None:
            return at(said, Fact("printed at", line=said.place))
        cause, root = decision.explain(inquiry, said), inquiry.tree.outermost
        if words == "invalid" and cause.tells("loop ended"):  # so it had found nothing wrong
            return at(test, inquiry.outcome(test))
        has_no_search = not (inquiry.trace.writes or recursions(inquiry.submission, ""))
        if has_no_search and words == "no solution" and cause.call and cause.call.result:
            return at_the_return(cause.call)  # whose tests are not at fault
        is_right = root and inquiry.trace.truthy and root.truth and inquiry.tree.solutions
        if root and is_right and inquiry.is_dropped(root):
            return at_the_call(root, "result unused")
        return cause.after(Fact("search was right", call=root)) if is_right else cause

    return question


def _bad_puzzle_passed(inquiry: Inquiry) -> Cause | None:
    if inquiry.trace.is_out_of_values:  # before the verdict
        return _overlooked_fault(inquiry)
    found, calls = _overlooked_fault(inquiry), _before_the_search(inquiry)
    if found and [fact.id for fact in found.facts] == ["never tested"]:  # so its line is a guess
        verdict = verdict_before(inquiry)
        stub = _stub(inquiry, [one for one in calls if one.result in ("True", "False")])
        return stub or (verdict.after(*found.facts) if verdict else found)
    return found or _stub(inquiry, calls) or verdict_before(inquiry) or _search_began(inquiry)


def _overlooked_fault(inquiry: Inquiry) -> Cause | None:
    """Find the test that should have objected, among what ran before any search."""
    values = _values_in_the_file(inquiry)
    too_big = tuple(cell for cell, value in enumerate(values) if len(value) > 1)
    first = inquiry.search[0].number if inquiry.tree.outermost and inquiry.search else None
    before = [one for one in inquiry.run if first is None or one.number < first]
    if too_big:
        breach = Breach("size", inquiry.rules.units_of[too_big[0]][0], "", "", too_big[:1])
        overruled = Oversight(RuleTests(inquiry, breach, before)).overruled()
        return overruled or _unnoticed_size(inquiry, before, too_big[0])
    repeat = first_repeat(values)
    if repeat is None:
        return None
    of_size = {part for one in before if _tests_a_cells_size(inquiry, one) for part in one.within()}
    tests = RuleTests(inquiry, repeat, [one for one in before if one not in of_size])
    return Oversight(tests).cause() or UnreadCells(tests).never_asked()


def _search_began(inquiry: Inquiry) -> Cause | None:
    """Return the line that started the search, where a validity test would come first."""
    call = inquiry.tree.outermost
    if call is None or not call.called_at.file:
        return None
    return Cause(call.called_at, [Fact("searched", line=call.called_at)])


def _unnoticed_size(inquiry: Inquiry, before: Sequence[Value], cell: int) -> Cause | None:
    """Find the comparison of size that was given a value above 9, or the one that never was."""
    number = _values_in_the_file(inquiry)[cell]
    of_size = [one for one in before if _compares_with_the_limit(inquiry, one)]
    of_cells = [one for one in of_size if inquiry.reads.behind(one)] or of_size
    given = [one for one in of_cells if _times_given(one, number)]
    if given:
        test = max(reversed(given), key=lambda one: _times_given(one, number))
        if test.whole and isinstance(test.whole.node, ast.BoolOp):
            test = test.whole
        return at(test, inquiry.outcome(test))
    reads = [read for one in of_cells for read in inquiry.reads.nearest(one)[:1]]
    if not reads or not inquiry.is_complete:
        return None
    facts = coverage.not_read(inquiry, before, of_cells[0].place, [cell])
    return coverage.why_not_read(inquiry, reads, cell).after(*facts)


def _compares_with_the_limit(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a value asks if something is above or below 9 or 10."""
    if not isinstance(value.node, ast.Compare):
        return False
    is_of_size = isinstance(value.node.ops[0], ast.Gt | ast.GtE | ast.Lt | ast.LtE)
    limits = (one for one in value.parts if one.seen.symbols in ("9", "10") or one.text == "10")
    return is_of_size and not all(map(inquiry.reads.behind, limits))  # a cell may hold 10 too


def _tests_a_cells_size(inquiry: Inquiry, value: Value) -> bool:
    """A number of different digits is held to 9 as well, but from below."""
    if not isinstance(value.node, ast.Compare) or not _compares_with_the_limit(inquiry, value):
        return False
    return len(inquiry.reads.behind(value)) == 1 or isinstance(value.node.ops[0], ast.Gt)


def _times_given(comparison: Value, number: str) -> int:
    """Count the operands that hold a number. One of them may be the limit, such as `SIZE + 1`."""
    variables = [part for part in comparison.parts if not isinstance(part.node, ast.Constant)]
    return sum(part.text.strip("'") == number for part in variables)


def _before_the_search(inquiry: Inquiry) -> list[Call]:
    search = inquiry.tree.outermost
    return inquiry.trace.calls[: search.number] if search else inquiry.trace.calls


def verdict_before(inquiry: Inquiry) -> Cause | None:
    """Return the last verdict on the puzzle as a whole, where no test of the fault was found."""
    verdicts = [call for call in _before_the_search(inquiry) if call.result in ("True", "False")]
    verdict = min(verdicts, key=lambda call: len(list(call.stack())), default=None)
    if verdict is None:
        return None
    site = inquiry.flow.site(verdict)
    if site and isinstance(site.outermost().node, ast.Expr):
        return at(site, Fact("result unused", call=verdict, line=site.place))
    return at_the_return(verdict)


def misprinted_solution(inquiry: Inquiry) -> Cause | None:
    """Once the search has a solution, no mistake before that explains how it was printed."""
    violation = inquiry.violation
    if violation.id not in (dialogue.NO_ANSWER, dialogue.WRONG_GRID) or not inquiry.tree.solutions:
        return None
    later = (value for value in inquiry.run if value.step == violation.step)
    first = next((value for value in later if not inquiry.searcher(value.call)), None)
    if first is None:
        return None
    return language.misunderstanding(inquiry, since=first) or QUESTIONS[violation.id](inquiry)


def _last_printed(inquiry: Inquiry) -> Cause | None:
    """Return the line that printed the reply, or the loop that left a cell out of it."""
    step = inquiry.violation.step
    prints = [one for one in inquiry.run if one.step == step and _is_a_print(one)]
    is_idle = inquiry.violation.id == dialogue.NO_ANSWER and not inquiry.trace.writes
    if is_idle and (stub := _stub(inquiry, inquiry.trace.calls)):
        return stub
    if not prints:
        return _search_began(inquiry)
    if is_idle and _has_fact(inquiry, "printed the puzzle"):  # so its printing is in order
        return _end_of_the_search(inquiry)
    of_cells = [one for one in prints if inquiry.reads.behind(one)]
    printed = {cell for one in of_cells for cell in inquiry.reads.behind(one)}
    last = (_of_a_row_with_a_gap(inquiry, of_cells, printed) or of_cells or prints)[-1]
    fact = Fact("printed at", line=last.place)
    site = inquiry.flow.site(last.call)
    prints_well = not _has_fact(inquiry, "printed digits") and len(printed) in (0, 81)
    if site and prints_well and inquiry.violation.id == dialogue.NO_ANSWER:
        if inquiry.tree.solutions:
            return at(site, Fact("printed by", call=inquiry.shown(site).code, line=site.place))
        return _end_of_the_search(inquiry)
    if len(printed) == 81 and inquiry.violation.id == dialogue.OTHER_WORDS:
        return _end_of_the_search(inquiry)
    own = (one for one in inquiry.run if (one.frame, one.step) == (last.frame, step))
    reads = coverage.by_line(inquiry, own)
    if reads and of_cells and (len(reads[0]) > 1 or len(reads) == 1):
        missing = set(range(81)) - set(coverage.cells_of(inquiry, reads[0]))
        if missing:
            return coverage.why_not_read(inquiry, reads[0], min(missing)).after(fact)
    return at(last, fact)


def _of_a_row_with_a_gap(inquiry: Inquiry, prints: list[Value], printed: set[int]) -> list[Value]:
    """Return the prints of the first row in which some cell was never printed."""
    row = min(set(range(81)) - printed, default=-9) // 9
    return [one for one in prints if {cell // 9 for cell in inquiry.reads.behind(one)} == {row}]


def _end_of_the_search(inquiry: Inquiry) -> Cause | None:
    """A printer that was given no solution is not to blame."""
    call = inquiry.tree.outermost
    return at_the_return(call) if call and call.result and inquiry.may_recurse(call) else None


def _has_fact(inquiry: Inquiry, fact_id: str) -> bool:
    misstep = inquiry.violation
    return isinstance(misstep, dialogue.Misstep) and any(one.id == fact_id for one in misstep.facts)


def _stub(inquiry: Inquiry, calls: Sequence[Call]) -> Cause | None:
    """Find the last of some calls whose function does nothing yet."""
    for call in reversed(calls[-50:]):
        if inquiry.is_a_stub(call) and call.result and call.function != "__init__":
            return at_the_return(call, "does nothing")
    return None


def _wrong_grid(inquiry: Inquiry) -> Cause | None:
    """Find that the file's rows were stored as columns, or that a solution was misprinted."""
    grids = list(inquiry.trace.stored.values())
    is_by_columns = grids and grids[0][0].holder == grids[0][9].holder != grids[0][1].holder
    stores = [one for one in inquiry.run if one.step == 0 and inquiry.reads.cell_set_by(one) == 1]
    if is_by_columns and stores:
        return at(stores[-1], Fact("stored by columns", line=stores[-1].place))
    return _last_printed(inquiry) if inquiry.tree.solutions else None


def _is_a_print(value: Value) -> bool:
    match value.node:
        case ast.Call(func=ast.Name(id="print") | ast.Attribute(ast.Attribute(attr="stdout"))):
            return True
    return False


def _wrong_order(inquiry: Inquiry) -> Cause | None:
    """Find what chose a later cell."""
    violation = inquiry.violation
    first = violation.details["first"]
    assert isinstance(first, int)
    call = inquiry.searcher(inquiry.writer(violation.step))
    own = [value for value in inquiry.search if inquiry.searcher(value.call) is call]
    before = [value for value in own if value.step < violation.step]
    for reads in coverage.scans(inquiry, before)[:1]:
        loops = inquiry.syntax.loops(reads[0].node)
        if len(loops) > 1 and coverage.kind_of(inquiry, reads) == "column":
            inner = Place(reads[0].seen.file, line_of(loops[0]))
            return Cause(
                inner, [Fact("down a column", loop=inner, line=reads[0].place)], reads[0].call
            )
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
    """Return the first helper that gave the search anything, which is where it gets its cell.

    One that is asked again and again only informs a choice that the search makes itself.
    """
    call = inquiry.searcher(inquiry.writer(inquiry.violation.step))
    helpers = [one for one in call.children if not inquiry.is_search(one)] if call else []
    helpers = [one for one in helpers if one.function != "__len__"]
    helper = next((one for one in helpers if one.truth or one.result == "0"), None)
    is_asked_once = helper and sum(one.defined == helper.defined for one in helpers) == 1
    if (
        helper
        and is_asked_once
        and helper.result != "True"
        and not _knows_the_cell(inquiry, helper)
    ):
        return at_the_return(helper, "chose")
    return _chosen_by_the_search(inquiry, call) or writes.last_write(inquiry)


def _knows_the_cell(inquiry: Inquiry, helper: Call) -> bool:
    """Return whether a helper was given the row and the column of the cell that was filled."""
    row, column = divmod(inquiry.violation.cell or 0, 9)
    return helper.arguments[-2:] == [str(row), str(column)]


def _chosen_by_the_search(inquiry: Inquiry, call: Call | None) -> Cause | None:
    """Return the last assignment in a loop of the search that set an index of its placement."""
    store = writes.store_of(inquiry, inquiry.violation.step)
    for value in inquiry.flow.inputs(store, most=30) if store else ():
        is_set_in_a_loop = isinstance(value.node, ast.Assign) and inquiry.syntax.loops(value.node)
        if is_set_in_a_loop and value is not store and value.call is call:
            test = inquiry.flow.guard(value)
            if test and coverage.asks_if_empty(inquiry, test):
                return at(value, Fact("chosen at", line=value.place))
    return None


def _several_cells(inquiry: Inquiry) -> Cause | None:
    violation = inquiry.violation
    if not violation.details["is_before_the_search"]:
        return writes.write_in_the_search(inquiry, violation.since)
    stores = [
        one
        for one in inquiry.run
        if one.step == 0 and inquiry.reads.cell_set_by(one) == violation.cell
    ]
    return at(stores[-1], Fact("stored by", line=stores[-1].place)) if stores else None


def _no_digit(inquiry: Inquiry) -> Cause | None:
    """Return where the value was made or, if its store was not seen, the line that wrote it."""
    if writes.store_of(inquiry, inquiry.violation.since):
        return writes.missing_undo(inquiry)
    write = writes.last_write(inquiry)
    return Cause(write.place, [], write.call) if write else None


def _call_that_goes_back(inquiry: Inquiry) -> Cause | None:
    """Return the line that called the search for a cell which had been filled before."""
    call = inquiry.searcher(inquiry.writer(inquiry.violation.step))
    return at_the_call(call) if call else None


def _not_recursive(inquiry: Inquiry) -> Cause | None:
    """Show how the one call ended if a verdict was due, and else the loop that fills the grid."""
    call = inquiry.call
    is_due = call is not None and not inquiry.is_dropped(call)
    if is_due and (no_verdict := language.ran_off_its_end(inquiry, call)):
        return no_verdict
    first = writes.write_in_the_search(inquiry, 1)
    if first is None:
        return None
    file, line = first.place
    function = outline_of(inquiry.submission).function_at(first.place)
    nodes = ast.walk(function.node) if function else inquiry.syntax.nodes(file)
    loops = [one for one in nodes if isinstance(one, ast.For | ast.While) and one.lineno < line]
    if loop := next((one for one in loops if line <= (one.end_lineno or 0)), None):
        place = Place(file, loop.lineno)
        return Cause(place, [Fact("in a loop", loop=place)], first.call)
    # The placements were noticed only afterward.
    return Cause(Place(file, loops[0].lineno if loops and function else line), [], first.call)


def in_the_dialogue(inquiry: Inquiry, typed: Sequence[str]) -> Cause | None:
    """Find what became of the lines that were typed."""
    misstep = inquiry.violation
    if misstep.id == ids.CRASHED:
        return crash(inquiry)
    if misstep.id == dialogue.FILE_NOT_READ:
        return language.misunderstanding(inquiry) or _made_up_path(inquiry)
    words = {repr(line) for line in typed if not line.endswith(".txt")}
    answers = [one for one in inquiry.run if one.text in words and isinstance(one.node, ast.Call)]
    if not answers:  # so an invalid puzzle was followed by another path
        said = _first_text_with(inquiry, "invalid")
        return at(said, Fact("said at", line=said.place)) if said else None
    if cause := language.misunderstanding(inquiry, since=answers[0]):
        return cause
    if misstep.id != dialogue.DID_NOT_STOP:
        return _test_of(inquiry, answers[0])
    to_stop = [answer for answer in answers if answer.text == repr(typed[-1])]
    if not to_stop:
        return None
    return _went_on_in_an_earlier_call(inquiry, to_stop[0]) or _test_of(inquiry, to_stop[0])


def _went_on_in_an_earlier_call(inquiry: Inquiry, answer: Value) -> Cause | None:
    """Find that a dialogue which repeats by recursion ended only its latest round."""
    for value in (one for one in inquiry.run if one.number > answer.number):
        name = called_name(value.node)
        if name and name == getattr(inquiry.syntax.scope(value.node), "name", ""):
            own = inquiry.flow.frame(value)
            if own[0].number < answer.number and own[-1].place != value.place:
                return at(value, Fact("went on after", function=name, line=value.place))
    return None


def _test_of(inquiry: Inquiry, answer: Value) -> Cause | None:
    """Find the first condition that compared a typed answer with something."""
    later = [value for value in inquiry.run if value.number > answer.number]
    for test in later:
        if isinstance(test.node, ast.Compare) and answer in inquiry.flow.inputs(test, most=20):
            while test.whole and isinstance(test.whole.node, ast.BoolOp):
                test = test.whole
            return at(test, inquiry.outcome(test))
    return None


def _made_up_path(inquiry: Inquiry) -> Cause | None:
    """Find where the path was made that was opened in place of the one typed."""
    for value in inquiry.run:
        if function_name(inquiry.syntax.parent(value.node) or value.node) == "open":
            made = inquiry.flow.origin(value)
            if isinstance(made.node, ast.Constant):
                return at(made, Fact("fixed path", line=made.place))
            if isinstance(made.node, ast.BinOp | ast.JoinedStr):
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
    obligations.NO_CANDIDATE: acceptance.broken_rule,
    obligations.WRONG_ORDER: _wrong_order,
    obligations.SEVERAL_CELLS: _several_cells,
    obligations.SECOND_SOLUTION: results.dropped_result,
    obligations.NOT_RECURSIVE: _not_recursive,
    obligations.NO_DIGIT: _no_digit,
    obligations.NEVER_RETURNS: _call_that_goes_back,
    dialogue.GOOD_PUZZLE_REFUSED: _why_it_said("invalid"),
    dialogue.SOLUTION_DENIED: _why_it_said("no solution"),
    dialogue.BAD_PUZZLE_PASSED: _bad_puzzle_passed,
    dialogue.WRONG_GRID: _wrong_grid,
    dialogue.NO_ANSWER: _last_printed,
    dialogue.OTHER_WORDS: _last_printed,
}

"""The one routine for blame: which questions are put to a run, in which order."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import control, coverage, decision, language, sharing
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.container_faults import container_fault
from labkit.diagnosis.causes.crash import crash, is_as_written
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.oversight import Oversight
from labkit.diagnosis.causes.rejection import rejection
from labkit.diagnosis.causes.related import related_places
from labkit.diagnosis.causes.syntax import parameters
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.obligations import has_backtracked
from labkit.diagnosis.recursion import has_a_loop_that_steps_back, recursions
from labkit.running.outline import outline_of
from labkit.running.trace import Call

Question: TypeAlias = Callable[[Inquiry], Cause | None]

# What these find is wrong in any program, and all that follows from it only looks wrong.
ASKED_FIRST: tuple[Question, ...] = (
    language.misunderstanding_in_the_search,
    sharing.shared_list,
    sharing.shared_object,
    sharing.shared_name,
    sharing.reused_name,
    coverage.mirrored_cell,
    coverage.mirrored_write,
    container_fault,
    language.misunderstanding,
)
AT_THE_END = (ids.CRASHED, ids.STOPPED, ids.ENDLESS_LOOP)  # which the last values explain


def blame(inquiry: Inquiry, questions: Mapping[str, Question]) -> Cause | None:
    """Return the cause of a violation. `questions` has the one that is particular to each id."""
    particular = questions.get(inquiry.violation.id, _nothing)
    general = [*ASKED_FIRST, _no_search] if inquiry.run else []
    if _needs_no_earlier_mistake(inquiry):
        cause = _first_answer(inquiry, particular, *general)
    elif cause := _first_answer(inquiry, *general):
        cause = _unless_beside_the_point(inquiry, cause, particular)
    else:
        cause = particular(inquiry)
    cause = cause or _first_answer(inquiry, language.swallowed_error, _by_the_calls_alone)
    return replace(cause, related=related_places(inquiry, cause)) if cause else None


def _nothing(inquiry: Inquiry) -> None:
    return None


def _first_answer(inquiry: Inquiry, *questions: Question) -> Cause | None:
    return next(filter(None, (question(inquiry) for question in questions)), None)


def _unless_beside_the_point(inquiry: Inquiry, mistake: Cause, particular: Question) -> Cause:
    """A mistake in a test of the rules explains nothing that the search did without that test."""
    if inquiry.violation.breach or not inquiry.verdict_around(mistake.call):
        return mistake
    cause = particular(inquiry)
    if cause is None or not cause.shows_a_mistake:
        return mistake
    if cause.test or inquiry.verdict_around(cause.call):
        return mistake
    return replace(cause, facts=[*cause.facts, Fact("besides"), *mistake.facts])


def _needs_no_earlier_mistake(inquiry: Inquiry) -> bool:
    """No earlier mistake makes a search drop its solution, or a line crash as it is written."""
    kind, ending = inquiry.violation.id, inquiry.trace.final_ending
    if kind == ids.CRASHED and ending:
        return is_as_written(ending)
    return kind == ids.DROPPED_RESULT


def _by_the_calls_alone(inquiry: Inquiry) -> Cause | None:
    """Return the call or the write that a violation is about, where its values show no more."""
    violation, call = inquiry.violation, inquiry.call
    if violation.id in AT_THE_END:
        return None
    if call and violation.id == ids.OTHER_GRID:
        call = [one for one in call.stack() if one.defined == call.defined and one.parent][-1]
    if call and call.called_at.file:
        kind = "returned to" if violation.id == ids.DROPPED_RESULT else "called with"
        return Cause(call.called_at, [Fact(kind, call=call, line=call.called_at)], call)
    if violation.cell is not None and (cause := control.last_write(inquiry)):
        return cause
    call = inquiry.tree.outermost
    is_its_answer = violation.id in (ids.GAVE_UP, ids.UNFINISHED, ids.NOT_BOOLEAN)
    return at_the_return(call) if call and call.result and is_its_answer else None


def _no_search(inquiry: Inquiry) -> Cause | None:
    """A program that cannot take a guess back is not to be sent to a helper for its answer."""
    call, violation = inquiry.tree.outermost, inquiry.violation
    if call is None:
        return None
    if any(one.could_go_back for one in recursions(inquiry.submission, call.function)):
        return None
    if has_a_loop_that_steps_back(outline_of(inquiry.submission), call.function):
        return None
    if has_backtracked(inquiry.tree) or inquiry.is_before_its_recursion:
        return None
    if violation.id in (ids.ACCEPTED, ids.NO_PRUNING) and violation.cell is not None:
        return control.write_in_the_search(inquiry, violation.since)
    if call.result and _did_not_guess(inquiry):
        return at_the_return(call)
    if call.result and (violation.id == ids.UNFINISHED or "tried" in violation.details):
        deciding = None if violation.details.get("tried") else control.source_of_the_answer(inquiry)
        return language.ran_off_its_end(inquiry, call) or at_the_return(deciding or call)
    return None


def _did_not_guess(inquiry: Inquiry) -> bool:
    """Return whether it gave up on a cell in which it had seen several values to fit."""
    violation = inquiry.violation
    if violation.id != ids.GAVE_UP or violation.cell is None or violation.details:
        return False
    parent = inquiry.tree.tips[violation.since].parent
    tries = [node for node in parent.children if node.cell == violation.cell] if parent else []
    return len({node.symbol for node in tries if not node.breaches}) > 1


def broken_rule(inquiry: Inquiry) -> Cause | None:
    """Find why the search went on with a rule broken, by a placement or among the givens."""
    violation = inquiry.violation
    assert violation.breach
    is_placed = violation.cell is not None
    if is_placed and (cause := _stub_asked(inquiry)):
        return cause
    if not is_placed and (cause := control.fault_taken_for_success(inquiry)):
        return cause
    stretches = _around_the_placement(inquiry) if is_placed else [inquiry.search]
    oversights = [Oversight(inquiry, violation.breach, values) for values in stretches]
    has_looked = any(oversight.has_looked for oversight in oversights[:2])
    for oversight in oversights:
        if cause := oversight.cause() or (None if has_looked else oversight.never_asked()):
            return cause
    if is_placed and (test := _last_test_before(inquiry)):
        return decision.explain(inquiry, test)
    if is_placed and (cause := _taken_on_trust(inquiry)):
        return cause
    deeper = inquiry.tree.tips[violation.since].call if is_placed else None
    if deeper and (violation.id != ids.ACCEPTED or violation.since < len(inquiry.trace.writes)):
        return Cause(deeper.called_at, [Fact("recursed untested", line=deeper.called_at)], deeper)
    call = control.source_of_the_answer(inquiry)
    if call and call.result and violation.id == ids.ACCEPTED:
        return _stub_passed_on(inquiry, call) or at_the_return(call)
    return control.write_in_the_search(inquiry, violation.since)


def _stub_passed_on(inquiry: Inquiry, call: Call) -> Cause | None:
    """Find that a call's answer was that of a function which does nothing yet."""
    helper = control.helper_passed_on(inquiry, inquiry.flow.result(call))
    return at_the_return(helper, "does nothing") if helper and inquiry.is_a_stub(helper) else None


def _taken_on_trust(inquiry: Inquiry) -> Cause | None:
    """Return the loop that gave the search its symbol, from a container that is older."""
    violation = inquiry.violation
    before = _around_the_placement(inquiry)[1]
    turns = [value for value in before if inquiry.syntax.is_loop_target(value.node)]
    turns = [turn for turn in turns if turn.callee and inquiry.is_symbol(turn, violation.symbol)]
    if not turns:
        return None
    return at(turns[-1], Fact("loop gave it", loop=turns[-1].place, symbol=violation.symbol))


def _around_the_placement(inquiry: Inquiry) -> list[list[Value]]:
    """Return where its test may be: just after a placement, before it, or in the next call."""
    node = inquiry.tree.tips[inquiry.violation.since]
    call = inquiry.searcher(inquiry.writer(node.step))
    began = call.first_step if call and inquiry.trace.stored else node.step - 1
    own = [value for value in inquiry.search if inquiry.searcher(value.call) is call]
    after = [value for value in own if value.step == node.step]
    before = [value for value in own if began <= value.step < node.step]
    in_the_call = [value for value in before if value.call is call]
    if node.leftovers or not _is_chosen_with_care(inquiry, in_the_call):
        before = []  # which were about another cell or symbol
    if inquiry.violation.id not in (ids.ACCEPTED, ids.NO_PRUNING):  # the lab wants it tested first
        return [after, before]
    return [after, before, [value for value in inquiry.search if value.step == node.step]]


def _last_test_before(inquiry: Inquiry) -> Value | None:
    """Return the test, of no cell that can be seen, by which the search chose its placement."""
    before = _around_the_placement(inquiry)[1]
    tests = [test for test in inquiry.tests(before) if inquiry.is_search(test.call)]
    for test in reversed(tests):
        variables = (part for part in test.within() if not _is_a_number_as_written(part))
        is_about_it = any(inquiry.is_symbol(one, inquiry.violation.symbol) for one in variables)
        if is_about_it and not coverage.asks_if_empty(inquiry, test):
            return test
    return None


def _is_a_number_as_written(value: Value) -> bool:
    return isinstance(value.node, ast.Constant) and value.seen.kind == "int"


def _is_chosen_with_care(inquiry: Inquiry, values: list[Value]) -> bool:
    """Return False if a call placed the next of a fixed run of symbols, with no test between."""
    turns = [value for value in values if inquiry.syntax.is_loop_target(value.node)]
    if not turns or not inquiry.is_symbol(turns[-1], inquiry.violation.symbol):
        return _is_asked_about(inquiry, values)
    is_tested = any(test.number > turns[-1].number for test in inquiry.tests(values))
    return is_tested or any(one.callee for one in inquiry.flow.inputs(turns[-1], most=6))


def _is_asked_about(inquiry: Inquiry, values: list[Value]) -> bool:
    """Return False if a symbol that is written out was placed with no test of it beforehand."""
    naming = [one for one in values if inquiry.is_symbol(one, inquiry.violation.symbol)]
    naming = [one for one in naming if not inquiry.reads.cells(one)]
    if inquiry.trace.stored or not naming:
        return True
    statements = {inquiry.syntax.statement(one.node) for one in naming}
    is_written_out = isinstance(naming[-1].node, ast.Constant) or not inquiry.flow.is_local(
        naming[-1]
    )
    return len(statements) > 1 or not is_written_out


def _stub_asked(inquiry: Inquiry) -> Cause | None:
    """Find that the test of a placement was left to a function that does nothing yet."""
    after, before, *_ = _around_the_placement(inquiry)
    for value in (*after, *before):
        helper = value.callee
        is_asked = inquiry.syntax.is_condition(value.node) or inquiry.is_a_status(value)
        is_looped_over = isinstance(inquiry.syntax.parent(value.node), ast.For)
        if helper and (is_asked or is_looped_over) and inquiry.is_a_stub(helper):
            return at_the_return(helper, "does nothing")
    in_the_search = (value for value in inquiry.search if inquiry.is_search(value.call))
    for value in in_the_search:
        if value.callee and value.seen.identity and _ignores_its_cell(inquiry, value, value.callee):
            return at_the_return(value.callee, "does nothing")
    return None


def _ignores_its_cell(inquiry: Inquiry, site: Value, helper: Call) -> bool:
    """Return whether a helper that is given a row and a column makes no use of either."""
    function = outline_of(inquiry.submission).function_at(helper.defined)
    if function is None or function.has_a_branch or not isinstance(function.node, ast.FunctionDef):
        return False
    used = {node.id for node in ast.walk(function.node) if isinstance(node, ast.Name)}
    is_given_a_cell = [part.seen.kind for part in site.parts[-2:]] == ["int", "int"]
    return is_given_a_cell and used.isdisjoint(parameters(function.node)[-2:])


QUESTIONS: dict[str, Question] = {
    ids.CRASHED: crash,
    ids.STOPPED: control.running_loop,
    ids.ENDLESS_LOOP: control.running_loop,
    ids.CIRCLES: control.repeated_placement,
    ids.REPEATED_CALL: control.repeated_call,
    ids.GAVE_UP: rejection,
    ids.MISSED_VALUE: rejection,
    ids.DROPPED_RESULT: control.dropped_result,
    ids.UNFINISHED: control.false_success,
    ids.SKIPPED_CELL: control.skipped_cell,
    ids.ACCEPTED: broken_rule,
    ids.NO_PRUNING: broken_rule,
    ids.CHANGED_GIVEN: control.last_write,
    ids.LEFT_BEHIND: control.missing_undo,
    ids.NOT_BOOLEAN: control.not_a_boolean,
    ids.OTHER_GRID: control.other_grid,
}

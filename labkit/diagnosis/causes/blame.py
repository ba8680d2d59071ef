"""The one routine for blame: which questions are put to a run, in which order."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import acceptance, language, repetition, results, sharing, writes
from labkit.diagnosis.causes.cause import Cause, Fact, at_the_call, at_the_return
from labkit.diagnosis.causes.container_faults import container_fault
from labkit.diagnosis.causes.crash import crash, is_as_written
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.rejection import own_call, rejection
from labkit.diagnosis.causes.related import related_places
from labkit.diagnosis.obligations import has_backtracked
from labkit.diagnosis.recursion import has_a_loop_that_steps_back, recursions
from labkit.running.outline import outline_of

Question: TypeAlias = Callable[[Inquiry], Cause | None]

# What these find is wrong in any program, and all that follows from it only looks wrong.
ASKED_FIRST: tuple[Question, ...] = (
    language.misunderstanding_in_the_search,
    sharing.shared_list,
    sharing.shared_object,
    sharing.shared_name,
    sharing.reused_name,
    writes.mirrored_cell,
    writes.mirrored_write,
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
    if cause is None:
        return None
    cause = language.at_its_end_if_no_return(inquiry, cause)
    return replace(cause, related=related_places(inquiry, cause))


def _nothing(inquiry: Inquiry) -> None:
    return None


def _first_answer(inquiry: Inquiry, *questions: Question) -> Cause | None:
    return next(filter(None, (question(inquiry) for question in questions)), None)


def _unless_beside_the_point(inquiry: Inquiry, mistake: Cause, particular: Question) -> Cause:
    """A mistake in a test of the rules explains nothing that the search did without that test.

    Nor need one in another helper explain a write to a given.
    """
    violation, call = inquiry.violation, mistake.call
    has_written = call is None or call.first_step != call.last_step
    is_elsewhere = violation.id == ids.CHANGED_GIVEN and not has_written
    is_in_a_test = inquiry.verdict_around(call) and not mistake.tells("sets a parameter")
    if violation.breach or not (is_elsewhere or is_in_a_test):
        return mistake
    cause = particular(inquiry)
    if cause is None or not (cause.shows_a_mistake or violation.id == ids.CRASHED):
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
        return at_the_call(call, kind)
    last_cells = [cell for cell, _ in inquiry.trace.writes[: violation.step][-1:]]
    if violation.cell in last_cells and (cause := writes.last_write(inquiry)):
        return cause
    call = inquiry.tree.outermost
    is_its_answer = violation.id in (ids.GAVE_UP, ids.MISSED_VALUE, ids.UNFINISHED, ids.NOT_BOOLEAN)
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
        return writes.write_in_the_search(inquiry, violation.since)
    if call.result and _did_not_guess(inquiry):
        return at_the_return(call)
    if call.result and (violation.id == ids.UNFINISHED or "tried" in violation.details):
        has_tried = violation.details.get("tried")
        deciding = own_call(inquiry) if has_tried else results.source_of_the_answer(inquiry)
        deciding = deciding if deciding and deciding.result else call
        return language.ran_off_its_end(inquiry, call) or at_the_return(deciding)
    return None


def _did_not_guess(inquiry: Inquiry) -> bool:
    """Return whether it gave up on a cell in which it had seen several values to fit."""
    violation = inquiry.violation
    if violation.id != ids.GAVE_UP or violation.cell is None or violation.details:
        return False
    parent = inquiry.tree.tips[violation.since].parent
    tries = [node for node in parent.children if node.cell == violation.cell] if parent else []
    return len({node.symbol for node in tries if not node.breaches}) > 1


QUESTIONS: dict[str, Question] = {
    ids.CRASHED: crash,
    ids.STOPPED: repetition.running_loop,
    ids.ENDLESS_LOOP: repetition.running_loop,
    ids.CIRCLES: repetition.repeated_placement,
    ids.REPEATED_CALL: repetition.repeated_call,
    ids.GAVE_UP: rejection,
    ids.MISSED_VALUE: rejection,
    ids.DROPPED_RESULT: results.dropped_result,
    ids.UNFINISHED: results.false_success,
    ids.SKIPPED_CELL: writes.skipped_cell,
    ids.ACCEPTED: acceptance.broken_rule,
    ids.NO_PRUNING: acceptance.broken_rule,
    ids.CHANGED_GIVEN: writes.last_write,
    ids.LEFT_BEHIND: writes.missing_undo,
    ids.NOT_BOOLEAN: results.not_a_boolean,
    ids.OTHER_GRID: writes.other_grid,
}

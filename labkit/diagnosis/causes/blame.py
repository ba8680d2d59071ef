"""The one routine for blame: which questions are put to a run, in which order."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import control, language, rejection, sharing
from labkit.diagnosis.causes.cause import Cause, Fact
from labkit.diagnosis.causes.containers import Containers
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.oversight import Oversight

Question: TypeAlias = Callable[[Inquiry, Containers], Cause | None]


def blame(inquiry: Inquiry, questions: Mapping[str, Question]) -> Cause | None:
    """Return the cause of a violation. `questions` has the one that is particular to each id.

    What is wrong in any program comes first, since all that follows from it only looks wrong.
    """
    containers = Containers(inquiry)
    question = questions.get(inquiry.violation.id)
    return (
        language.misunderstanding(inquiry)
        or sharing.shared_list(inquiry)
        or _shared_name(inquiry)
        or containers.fault()
        or (question(inquiry, containers) if question else None)
    )


def _shared_name(inquiry: Inquiry) -> Cause | None:
    """Ask the calls that made the placements which the violation is about."""
    violation = inquiry.violation
    steps = (violation.since, violation.since + 1, violation.step)
    calls = dict.fromkeys(inquiry.searcher(inquiry.writer(step)) for step in steps)
    causes = (sharing.changed_by_a_deeper_call(inquiry, call) for call in calls)
    return next(filter(None, causes), None)


def broken_rule(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find why the search went on with a rule broken, by a placement or among the givens."""
    violation, tips = inquiry.violation, inquiry.tree.tips
    assert violation.breach
    values = inquiry.search
    if violation.cell is not None:  # from the last write before it, so as to see an early test
        node = tips[violation.since]
        began = node.parent.step if node.parent and inquiry.trace.stored else violation.since - 1
        call = inquiry.searcher(inquiry.writer(node.step))
        before = [
            v for v in values if began <= v.step < node.step and inquiry.searcher(v.call) is call
        ]
        after = [value for value in values if value.step == node.step]
        deeper = node.call
        tested = [
            value for value in after if not (deeper and value.call and deeper in value.call.stack())
        ]
        attempts = [tested, before, after]
    else:
        attempts = [values]
    for some in attempts:
        if cause := Oversight(inquiry, containers, violation.breach, some).cause():
            return cause
    call = tips[violation.since].call if violation.cell is not None else None
    if call and violation.since < len(inquiry.trace.writes):
        return Cause(call.called_at, [Fact("recursed untested", line=call.called_at)], call)
    call = control.source_of_the_answer(inquiry)
    if call and call.result and violation.id == ids.ACCEPTED:
        return Cause(
            call.returned_at, [Fact("returned at", call=call, line=call.returned_at)], call
        )
    return control.write_in_the_search(inquiry, violation.since)


def _last_write(inquiry: Inquiry, containers: Containers) -> Cause | None:
    return control.write_in_the_search(inquiry, inquiry.violation.step)


QUESTIONS: dict[str, Question] = {
    ids.CRASHED: control.crash,
    ids.STOPPED: control.running_loop,
    ids.ENDLESS_LOOP: control.running_loop,
    ids.CIRCLES: _last_write,
    ids.REPEATED_CALL: control.repeated_call,
    ids.GAVE_UP: rejection.rejection,
    ids.MISSED_VALUE: rejection.rejection,
    ids.DROPPED_RESULT: control.dropped_result,
    ids.UNFINISHED: control.false_success,
    ids.SKIPPED_CELL: control.skipped_cell,
    ids.ACCEPTED: broken_rule,
    ids.NO_PRUNING: broken_rule,
    ids.CHANGED_GIVEN: _last_write,
    ids.LEFT_BEHIND: control.missing_undo,
    ids.NOT_BOOLEAN: control.not_a_boolean,
    ids.OTHER_GRID: control.other_grid,
}

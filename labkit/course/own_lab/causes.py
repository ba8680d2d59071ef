"""The causes for a rule about two units, and for a search that chooses among cells."""

import ast

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import blame, coverage, decision, rejection, writes
from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.diagnoser import Diagnoser
from labkit.diagnosis.rules import Pair


def broken_rule(inquiry: Inquiry) -> Cause | None:
    """Find why the search went on with a rule broken. A test of one unit cannot see a pair's."""
    violation = inquiry.violation
    if not (violation.breach and isinstance(violation.breach.unit, Pair)):
        return blame.QUESTIONS[violation.id](inquiry)
    cells = set(violation.breach.cells) - {violation.cell}
    for value in reversed(inquiry.search):
        is_in_time = value.step >= violation.since - 1
        if (
            is_in_time
            and isinstance(value.node, ast.Compare)
            and cells <= inquiry.reads.behind(value)
        ):
            return at(value, inquiry.outcome(value))
    if call := inquiry.tree.tips[violation.since].call:
        return Cause(call.called_at, [Fact("recursed untested", line=call.called_at)], call)
    return writes.write_in_the_search(inquiry, violation.since)


def missed_place(inquiry: Inquiry) -> Cause | None:
    """Find the test that turned the place down, or how the search's loop never came to it."""
    violation, call = inquiry.violation, rejection.own_call(inquiry)
    own = [value for value in inquiry.window if value.call is call]
    turns = _turns_over_places(inquiry, own)
    if violation.cell is None or "tried" not in violation.details or not turns:
        return rejection.rejection(inquiry)
    place = str(inquiry.rules.choice_of[violation.cell].index(violation.cell))
    if turn := next((turn for turn in turns if turn.text == place), None):
        tests = inquiry.tests(value for value in own if value.number > turn.number)
        test = next((test for test in tests[:3] if inquiry.gets_further(test)), None)
        return decision.explain(inquiry, test) if test else None
    last, loop = turns[-1], inquiry.syntax.parent(turns[-1].node)
    fact = Fact("loop took", loop=last.place, items=[turn.text for turn in turns])
    leaving = coverage.early_exit(inquiry, loop, last) if loop else None
    if leaving:
        return at(leaving, fact, Fact("left the loop", exit=leaving.place))
    return at(last, fact)


def wrong_place(inquiry: Inquiry) -> Cause | None:
    """Find the helper that let a place pass. What was asked about other places is beside it."""
    step = inquiry.violation.since
    call = inquiry.searcher(inquiry.writer(step))
    own = [value for value in inquiry.search if value.call is call]
    turns = _turns_over_places(inquiry, [value for value in own if value.step < step])
    if inquiry.violation.cell is None or not turns:
        return broken_rule(inquiry)
    in_this_turn = [value for value in own if value.number > turns[-1].number]
    for value in in_this_turn:
        helper = value.callee
        if helper and value.seen.kind == "bool" and not inquiry.is_search(helper):
            fact = Fact("returned at", call=helper, line=helper.returned_at)
            return Cause(helper.returned_at, [fact], helper)
    tests = inquiry.tests(in_this_turn)
    return at(tests[0], inquiry.outcome(tests[0])) if tests else None


def _turns_over_places(inquiry: Inquiry, values: list[Value]) -> list[Value]:
    """Return the turns of the last loop over numbers."""
    turns = [value for value in values if inquiry.syntax.is_loop_target(value.node)]
    numbers = [turn for turn in turns if turn.seen.kind == "int"]
    return [turn for turn in numbers if turn.node is numbers[-1].node]


class CellsDiagnoser(Diagnoser):
    """For a puzzle in which every cell is filled."""

    questions = {**blame.QUESTIONS, ids.ACCEPTED: broken_rule, ids.NO_PRUNING: broken_rule}


class PlacesDiagnoser(Diagnoser):
    """For a puzzle in which cells stay empty."""

    questions = {
        **blame.QUESTIONS,
        ids.GAVE_UP: missed_place,
        ids.MISSED_VALUE: missed_place,
        ids.ACCEPTED: wrong_place,
        ids.NO_PRUNING: wrong_place,
    }

"""Why the search went on from a grid that breaks a rule, or took one for a solution."""

import ast

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import coverage, decision, results, writes
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.oversight import Oversight
from labkit.diagnosis.causes.rule_tests import RuleTests
from labkit.diagnosis.causes.syntax import parameters
from labkit.diagnosis.causes.unread import UnreadCells
from labkit.diagnosis.causes.values import Value
from labkit.running.outline import outline_of
from labkit.running.trace import Call


def broken_rule(inquiry: Inquiry) -> Cause | None:
    """Find why the search went on with a rule broken, by a placement or among the givens."""
    violation = inquiry.violation
    assert violation.breach
    is_placed = violation.cell is not None
    stores = _stores_on_its_way(inquiry) if is_placed else []
    if is_placed and (cause := _stub_asked(inquiry) or _stored_by_another_call(inquiry, stores)):
        return cause
    if not is_placed and (cause := results.fault_taken_for_success(inquiry)):
        return cause
    stretches = _around_the_placement(inquiry) if is_placed else [inquiry.search]
    tested = [RuleTests(inquiry, violation.breach, values) for values in stretches]
    has_looked = any(UnreadCells(tests).has_looked for tests in tested[:2])
    for tests in tested:
        if cause := Oversight(tests).cause() or _overruled_for_another_unit(tests):
            return cause
        if not has_looked and (cause := UnreadCells(tests).never_asked()):
            return cause
    if is_placed and (test := _last_test_before(inquiry)):
        return decision.explain(inquiry, test)
    if is_placed and (cause := _taken_on_trust(inquiry) or _stored_as_a_candidate(inquiry, stores)):
        return cause
    deeper = inquiry.tree.tips[violation.since].call if is_placed else None
    if deeper and (violation.id != ids.ACCEPTED or violation.since < len(inquiry.trace.writes)):
        return Cause(deeper.called_at, [Fact("recursed untested", line=deeper.called_at)], deeper)
    call = results.source_of_the_answer(inquiry)
    if call and call.result and violation.id == ids.ACCEPTED:
        return _stub_passed_on(inquiry, call) or at_the_return(call)
    return writes.write_in_the_search(inquiry, violation.since)


def _overruled_for_another_unit(tests: RuleTests) -> Cause | None:
    """A placement may break a rule twice, and a test that objects to one need not see both."""
    inquiry = tests.inquiry
    node = inquiry.tree.tips[inquiry.violation.since]
    for breach in node.breaches if tests.placed is not None else ():
        if breach != tests.breach:
            cause = Oversight(RuleTests(inquiry, breach, tests.values)).overruled()
            if cause:
                return cause
    return None


def _stub_passed_on(inquiry: Inquiry, call: Call) -> Cause | None:
    """Find that a call's answer was that of a function which does nothing yet."""
    helper = results.helper_passed_on(inquiry, inquiry.flow.result(call))
    return at_the_return(helper, "does nothing") if helper and inquiry.is_a_stub(helper) else None


def _stored_by_another_call(inquiry: Inquiry, stores: list[Value]) -> Cause | None:
    """Find that the symbol was put aside for an earlier grid, so that no test is to blame."""
    node = inquiry.tree.tips[inquiry.violation.since]
    own = inquiry.searcher(inquiry.writer(node.step))
    for store in stores:
        is_anothers = inquiry.searcher(store.call) not in (own, None)
        if is_anothers and node.parent and store.step < node.parent.step:
            site = inquiry.containers.outside(store)
            return at(site, Fact("stored earlier", symbol=node.symbol, line=site.place))
    return None


def _stored_as_a_candidate(inquiry: Inquiry, stores: list[Value]) -> Cause | None:
    """Return the line that put the symbol aside, where no test of it can be found."""
    for store in stores[:1]:
        site = inquiry.containers.outside(store)
        return at(site, Fact("put aside", symbol=inquiry.violation.symbol, line=site.place))
    return None


def _stores_on_its_way(inquiry: Inquiry) -> list[Value]:
    """Return the stores into objects by which a symbol came to its cell, the latest first."""
    stores = []
    value = writes.store_of(inquiry, inquiry.violation.since) if inquiry.trace.stored else None
    while value and (value := inquiry.flow.copied_from(value)):
        if inquiry.flow.objects_changed(value):
            stores.append(value)
    return stores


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
    """Return where its test may be: after a placement or its trial, before, or a call later."""
    node = inquiry.tree.tips[inquiry.violation.since]
    call = inquiry.searcher(inquiry.writer(node.step))
    began = call.first_step if call and inquiry.trace.stored else node.step - 1
    own = [value for value in inquiry.search if inquiry.searcher(value.call) is call]
    after = [value for value in own if value.step in (node.step, (node.trial or node).step)]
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
    later = (value for value in values if value.number > turns[-1].number)
    is_tested = any(inquiry.syntax.is_condition(value.node) for value in later)
    sources = inquiry.flow.inputs(turns[-1], most=6)
    is_collected = any(one.callee or isinstance(one.node, ast.AugAssign) for one in sources)
    return is_tested or is_collected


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
    after, before, *later = _around_the_placement(inquiry)
    asked = [*after, *before]
    verdicts = (one.callee for one in asked if one.callee and one.seen.kind == "bool")
    if later and all(map(inquiry.is_search, verdicts)):  # so it is tested as the next call begins
        asked += later[0]
    for value in asked:
        helper = value.callee
        is_a_verdict = value.seen.kind == "bool" or inquiry.is_a_status(value)
        is_asked = is_a_verdict or inquiry.syntax.is_condition(value.node)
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

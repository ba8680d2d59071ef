"""Why the search never went on with a value that fits a solution."""

import ast
from collections.abc import Iterable

from labkit.diagnosis.causes import coverage, decision
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.inquiry import Inquiry, depth
from labkit.diagnosis.causes.language import ran_off_its_end
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call, Place

MOST_TRIALS = 5


def rejection(inquiry: Inquiry) -> Cause | None:
    """Find the test that turned the value down, or the loop that never came to it."""
    violation = inquiry.violation
    node = inquiry.tree.tips[violation.since]
    if not inquiry.is_complete:
        call = own_call(inquiry)
        return at_the_return(call) if call and call.result else None
    if violation.cell is None or "tried" not in violation.details:  # the value is on the grid
        is_a_leaf = node.parent is not None and node.call is None
        test = _deciding(inquiry, inquiry.window, is_sure=True) if is_a_leaf else None
        return decision.explain(inquiry, test) if test else _answer(inquiry)
    if not node.children and (
        cause := coverage.unseen_empty_cell(inquiry, inquiry.window, violation.cell)
    ):
        return cause
    turns = [value for value in inquiry.window if _is_a_turn_over_symbols(inquiry, value)]
    had_its_turn = any(
        inquiry.is_symbol(turn, violation.symbol) and inquiry.is_search(turn.call) for turn in turns
    )
    if test := _deciding(inquiry, _about_the_value(inquiry, turns), is_sure=had_its_turn):
        return decision.explain(inquiry, test)
    return _removed(inquiry) or _never_reached(inquiry, turns) or _answer(inquiry)


def _deciding(inquiry: Inquiry, values: Iterable[Value], is_sure: bool) -> Value | None:
    """Return the outermost condition which, turned the other way, lets the search get further.

    A second mistake may spoil every trial. If one of the values is sure to have decided, it is
    then the last of the outermost ones.
    """
    conditions = {value.node: value for value in values if _could_decide(inquiry, value)}
    likeliest = sorted(conditions.values(), key=lambda value: (depth(value), -value.number))
    for value in likeliest[:MOST_TRIALS]:
        if inquiry.gets_further(value):
            return value
    return likeliest[0] if likeliest and is_sure else None


def _could_decide(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a value is a single condition, about cells or about a helper's answer."""
    node = value.node
    if not inquiry.syntax.is_condition(node) or isinstance(node, ast.BoolOp | ast.UnaryOp):
        return False
    if any(inquiry.is_search(part.callee) for part in value.within()):
        return False
    return inquiry.containers.outside(value) is value and not isinstance(node, ast.Constant)


def _is_a_turn_over_symbols(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a value is one turn of a loop over symbols, and not over cells."""
    if not inquiry.syntax.is_loop_target(value.node) or inquiry.reads.cells(value):
        return False
    symbols = inquiry.rules.symbols[1:]
    turns = inquiry.flow.turns(value.node, value.frame)
    if not all(any(inquiry.is_symbol(turn, symbol) for symbol in symbols) for turn in turns):
        return False
    following = [one for one in inquiry.flow.frame(value) if one.number > value.number][:30]
    reads = (one for one in following if inquiry.reads.cells(one))
    return not any(inquiry.flow.store(part) is value for read in reads for part in read.within())


def _about_the_value(inquiry: Inquiry, turns: list[Value]) -> list[Value]:
    """Return the values that name the wanted symbol, or that a loop made in its turn."""
    symbol, starts = inquiry.violation.symbol, set(turns)
    found, turn = [], None
    has_tried_others = bool(inquiry.violation.details.get("tried"))
    for value in inquiry.window:
        if value in starts and (turn is None or value.node is turn.node):
            turn = value if inquiry.is_symbol(value, symbol) else None
        loop = inquiry.syntax.parent(turn.node) if turn and turn.frame == value.frame else None
        is_in_its_turn = loop and loop in inquiry.syntax.loops(value.node)
        # What a helper says of it, while it judges another placement, is beside the point.
        if has_tried_others and _works_for_a_test(inquiry, value):
            continue
        if is_in_its_turn or _names(inquiry, value, symbol):
            found.append(value)
    return found


def _works_for_a_test(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a value was made within a helper that gives the search a yes or a no."""
    helpers = (
        [call for call in value.call.stack() if inquiry.is_search(call.parent)]
        if value.call
        else []
    )
    return (
        bool(helpers)
        and not inquiry.is_search(value.call)
        and helpers[0].result in ("True", "False")
    )


def _names(inquiry: Inquiry, value: Value, symbol: str) -> bool:
    """Return whether an expression was given a symbol, other than by reading it in a cell."""
    given = value.parts[-1:] if value.callee else value.parts
    return any(inquiry.is_symbol(part, symbol) and not inquiry.reads.behind(part) for part in given)


def _removed(inquiry: Inquiry) -> Cause | None:
    """Find that the value was handed to a container on account of some cell."""
    containers, symbol = inquiry.containers, inquiry.violation.symbol
    for value in reversed(inquiry.window):
        if containers.use_around(value) and containers.outside(value) is value:
            given = [part for part in value.parts if inquiry.is_symbol(part, symbol)]
            if given and inquiry.reads.behind(given[0]):
                return decision.explain(inquiry, value)
    return None


def _never_reached(inquiry: Inquiry, turns: list[Value]) -> Cause | None:
    """Find the first loop over symbols that did not come to the wanted one."""
    loops: dict[tuple[ast.AST, int], list[Value]] = {}
    for turn in turns:
        if inquiry.containers.outside(turn) is turn:
            loops.setdefault((turn.node, turn.frame), []).append(turn)
    for taken in loops.values():
        last, loop = taken[-1], inquiry.syntax.parent(taken[-1].node)
        if loop is None or any(inquiry.is_symbol(turn, inquiry.violation.symbol) for turn in taken):
            continue
        fact = Fact("loop took", loop=last.place, items=[turn.text for turn in taken])
        leaving = coverage.early_exit(inquiry, loop, last)
        if leaving is None:
            return at(last, fact)
        is_a_lookup = leaving.seen.kind == "bool" and last.call is not own_call(inquiry)
        if not is_a_lookup:
            return at(leaving, fact, Fact("left the loop", exit=leaving.place))
    return None


def _answer(inquiry: Inquiry) -> Cause | None:
    """Explain the result with which the search left that grid."""
    call, details = own_call(inquiry), inquiry.violation.details
    result = inquiry.flow.result(call)
    if call is None or result is None:
        return ran_off_its_end(inquiry, call)
    if details.get("tried"):
        return _branch_not_taken(inquiry, result) or at_the_return(call)
    guard = inquiry.flow.guard(result)
    took_it_for_full = "tried" in details and guard and inquiry.syntax.is_test(guard.node)
    is_inside = guard and inquiry.syntax.statement(guard.node) is inquiry.syntax.parent(result.node)
    return decision.explain(inquiry, guard if guard and took_it_for_full and is_inside else result)


def _branch_not_taken(inquiry: Inquiry, result: Value) -> Cause | None:
    """Find an `else` that the call never came to, since it recursed in the other branch."""
    for test in inquiry.tests(inquiry.flow.frame(result)):
        branch = getattr(inquiry.syntax.parent(test.node), "orelse", None)
        recurses = any(
            inquiry.is_search(value.callee)
            for value in inquiry.flow.frame(test)
            if value.number > test.number
        )
        if test.truth and recurses and isinstance(branch, list) and branch:
            place = Place(test.seen.file, branch[0].lineno)
            return Cause(
                place, [Fact("branch not taken", test=inquiry.shown(test), line=place)], test.call
            )
    return None


def own_call(inquiry: Inquiry) -> Call | None:
    """Return the call of the search that was working on the grid where the violation began."""
    tree = inquiry.tree
    node = tree.tips[inquiry.violation.since]
    began_here = [call for call in tree.search_calls if call.first_step == node.step]
    if began_here and not node.children:
        return began_here[-1]
    step = node.children[0].step if node.children else node.step
    return inquiry.searcher(inquiry.writer(step)) or tree.outermost

"""Why the search never went on with a value that fits a solution."""

import ast
from collections.abc import Iterable

from labkit.diagnosis.causes import coverage, decision
from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.containers import Containers
from labkit.diagnosis.causes.inquiry import Inquiry, depth
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call

MOST_TRIALS = 6


def rejection(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find the test that turned the value down, or the loop that never came to it."""
    violation, window = inquiry.violation, inquiry.window
    node = inquiry.tree.tips[violation.since]
    if "tried" not in violation.details:  # the value is on the grid
        test = None if node.call or not node.parent else _deciding(inquiry, containers, window)
        return decision.explain(inquiry, containers, test) if test else _answer(inquiry, containers)
    assert violation.cell is not None
    if not node.children and (cause := coverage.unseen_empty_cell(inquiry, window, violation.cell)):
        return cause
    turns = [value for value in window if _is_a_turn_over_symbols(inquiry, value)]
    if test := _deciding(
        inquiry, containers, _about_the_value(inquiry, turns), must_help=not turns
    ):
        return decision.explain(inquiry, containers, test)
    return (
        _removed(inquiry, containers)
        or _never_reached(inquiry, turns)
        or _answer(inquiry, containers)
    )


def _deciding(
    inquiry: Inquiry, containers: Containers, values: Iterable[Value], must_help: bool = False
) -> Value | None:
    """Return the outermost condition which, turned the other way, lets the search get further."""
    first: dict[ast.AST, Value] = {}
    for value in values:
        is_compound = isinstance(value.node, ast.BoolOp | ast.UnaryOp | ast.Constant)
        is_plain = inquiry.syntax.is_condition(value.node) and not is_compound
        if is_plain and not inquiry.is_search(value.callee) and containers.outside(value) is value:
            first.setdefault(value.node, value)
    likeliest = sorted(
        first.values(), key=lambda value: (depth(value), not _is_about_cells(inquiry, value))
    )
    for value in likeliest[:MOST_TRIALS]:
        if inquiry.gets_further(value):
            return value
    if must_help:
        return None
    outermost = [value for value in likeliest if depth(value) == depth(likeliest[0])]
    about_cells = [value for value in outermost if _is_about_cells(inquiry, value)]
    is_placed = "tried" not in inquiry.violation.details
    return (
        max(about_cells, key=lambda value: value.number, default=None)
        if is_placed or inquiry.is_search(likeliest[0].call if likeliest else None)
        else None
    )


def _is_about_cells(inquiry: Inquiry, value: Value) -> bool:
    return bool(value.callee or inquiry.reads.behind(value))


def _is_a_turn_over_symbols(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a value is one turn of a loop over the values that a cell can take."""
    if not inquiry.syntax.is_loop_target(value.node) or inquiry.reads.cells(value):
        return False
    turns = inquiry.flow.turns(value.node, value.frame)
    return all(
        len(turn.seen.symbols) == 1 and turn.seen.symbols != inquiry.rules.empty for turn in turns
    )


def _about_the_value(inquiry: Inquiry, turns: list[Value]) -> list[Value]:
    """Return the values that name the wanted symbol, or that a loop made in its turn."""
    symbol, starts = inquiry.violation.symbol, set(turns)
    found, turn = [], None
    for value in inquiry.window:
        if value in starts and (turn is None or value.node is turn.node):
            turn = value if inquiry.is_symbol(value, symbol) else None
        is_in_its_turn = (
            turn
            and value.frame == turn.frame
            and inquiry.syntax.parent(turn.node) in inquiry.syntax.loops(value.node)
        )
        names_it = any(
            inquiry.is_symbol(part, symbol) and not inquiry.reads.cells(part)
            for part in value.parts
        )
        if is_in_its_turn or names_it:
            found.append(value)
    return found


def _removed(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find that the value was handed to a container on account of some cell."""
    for value in reversed(inquiry.window):
        if value.callee and containers.use_around(value) and containers.outside(value) is value:
            named = [
                part for part in value.parts if inquiry.is_symbol(part, inquiry.violation.symbol)
            ]
            if named and inquiry.reads.behind(named[0]):
                return decision.explain(inquiry, containers, value)
    return None


def _never_reached(inquiry: Inquiry, turns: list[Value]) -> Cause | None:
    """Find the first loop over symbols that did not come to the wanted one."""
    symbol = inquiry.violation.symbol
    for last in {(turn.node, turn.frame): turn for turn in turns}.values():
        taken = [turn for turn in turns if (turn.node, turn.frame) == (last.node, last.frame)]
        if any(inquiry.is_symbol(turn, symbol) for turn in taken):
            continue
        loop = inquiry.syntax.parent(last.node)
        leaving = coverage.early_exit(inquiry, loop, last) if loop else None
        if leaving and not inquiry.is_search(last.call) and inquiry.tree.search_functions:
            continue
        fact = Fact("loop took", loop=last.place, items=[turn.text for turn in taken])
        if leaving:
            return at(leaving, fact, Fact("left the loop", exit=leaving.place, loop=last.place))
        return at(last, fact)
    return None


def _answer(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Explain the result with which the search left that grid."""
    call = own_call(inquiry)
    if call is None:
        return None
    if cause := decision.no_return(inquiry, call):
        return cause
    result = inquiry.flow.result(call)
    if result is None:
        return None
    if inquiry.violation.details.get("tried"):
        return at(result, Fact("returned at", call=call, line=result.place))
    return decision.explain(inquiry, containers, result)


def own_call(inquiry: Inquiry) -> Call | None:
    """Return the call of the search that was working on the grid where the violation began."""
    tree = inquiry.tree
    node = tree.tips[inquiry.violation.since]
    if node.children:
        return inquiry.searcher(inquiry.writer(node.children[0].step)) or tree.outermost
    began_here = [call for call in tree.search_calls if call.first_step == node.step]
    return (
        began_here[-1]
        if began_here
        else inquiry.searcher(inquiry.writer(node.step)) or tree.outermost
    )

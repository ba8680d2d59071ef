"""Why the search never went on with a value that fits a solution."""

import ast
from collections.abc import Iterable
from dataclasses import replace

from labkit.diagnosis.causes import coverage, decision, inputs, results, writes
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_call, at_the_return
from labkit.diagnosis.causes.inquiry import Inquiry, depth
from labkit.diagnosis.causes.language import ran_off_its_end
from labkit.diagnosis.causes.objection import whole_condition
from labkit.diagnosis.causes.syntax import method_name
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.recursion import recursions
from labkit.running.outline import called_name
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
        return _turned_down_by(inquiry, test) if test else _answer(inquiry)
    if cause := _refused_beforehand(inquiry):
        return cause
    if not node.children and (
        cause := coverage.unseen_empty_cell(inquiry, inquiry.window, violation.cell)
    ):
        return cause
    if not node.children and (cause := writes.never_put_back(inquiry, own_call(inquiry))):
        return cause
    call = own_call(inquiry)
    if call and call.result and node.children and _has_no_second_try(inquiry, call):
        return ran_off_its_end(inquiry, call) or _no_second_try(inquiry, call)
    window = [one for one in inquiry.window if call is None or _is_within(one, call)]
    turns = _turns_over_symbols(inquiry, window)
    of_the_search = [turn for turn in turns if node.children and turn.call is call]
    if cause := _left_early(inquiry, of_the_search) or _left_after_a_failure(inquiry, call):
        return cause
    if cause := _blocked_by_a_leftover(inquiry) or inputs.stale_record(inquiry):
        return cause
    is_for_one_cell = inquiry.is_search(call)  # a loop's window has the cell before in it too
    if is_for_one_cell and (cause := _another_unit(inquiry, window)):
        return cause
    had_its_turn = any(
        inquiry.is_symbol(turn, violation.symbol) and inquiry.is_search(turn.call) for turn in turns
    )
    is_sure = had_its_turn and not _was_collected(inquiry)
    if test := _deciding(inquiry, _about_the_value(inquiry, window, turns), is_sure):
        return _turned_down_by(inquiry, test)
    return _never_reached(inquiry, turns) or _answer(inquiry)


def _turned_down_by(inquiry: Inquiry, test: Value) -> Cause:
    """Explain a test. If its helper found nothing wrong, the fault is in the use of that answer."""
    helper = _that_found_no_fault(inquiry, test)
    if helper is None:
        return decision.explain(inquiry, test)
    cause = at(test, Fact("came to its end", call=helper), inquiry.outcome(whole_condition(test)))
    return replace(cause, test=test)


def _that_found_no_fault(inquiry: Inquiry, test: Value) -> Call | None:
    """Return the helper behind a test, if it gave its answer since no turn of a loop objected."""
    end = decision.chain(inquiry, test)[-1]
    helper = end.call
    if not isinstance(end.node, ast.For) or helper is None or inquiry.is_search(helper):
        return None
    returns = (node.value for node in ast.walk(end.node) if isinstance(node, ast.Return))
    objections = {repr(one.value) for one in returns if isinstance(one, ast.Constant)}
    return helper if (helper.result, objections) == ("True", {"False"}) else None


def _refused_beforehand(inquiry: Inquiry) -> Cause | None:
    """Find the test of the givens that kept the search from starting."""
    result = inquiry.flow.result(inquiry.tree.outermost)
    if not (result and result.is_fixed and inquiry.is_before_its_recursion):
        return None
    test = decision.chain(inquiry, result)[-1]
    is_of_a_rule = inquiry.reads.behind(test) and not coverage.asks_if_empty(inquiry, test)
    return decision.explain(inquiry, result) if is_of_a_rule else None


def _has_no_second_try(inquiry: Inquiry, call: Call) -> bool:
    """Return whether a search has just one recursive call, and no loop around that."""
    written = recursions(inquiry.submission, call.function)
    return bool(written) and not any(one.has_a_second_try for one in written)


def _was_collected(inquiry: Inquiry) -> bool:
    """Return whether the search itself put the wanted symbol into a container, to try it later."""
    call = own_call(inquiry)
    uses = (use for uses in inquiry.containers.classes for use in uses if use.site.call is call)
    return any(use.after is not None and inquiry.violation.symbol in use.gained for use in uses)


def _is_within(value: Value, call: Call) -> bool:
    return value.call is not None and call in value.call.stack()


def _left_early(inquiry: Inquiry, turns: list[Value]) -> Cause | None:
    """Find that the search's own loop over symbols was left before the wanted one."""
    loop = inquiry.syntax.parent(turns[-1].node) if turns else None
    if loop is None or not coverage.early_exit(inquiry, loop, turns[-1]):
        return None
    return _never_reached(inquiry, [turn for turn in turns if turn.node is turns[-1].node])


def _left_after_a_failure(inquiry: Inquiry, call: Call | None) -> Cause | None:
    """Find that a loop over candidates was left since one of them had failed."""
    leaving = inquiry.flow.result(call)
    loops = inquiry.syntax.loops(leaving.node) if leaving else []
    if not (leaving and loops and inquiry.violation.details.get("tried")):
        return None
    returned = inquiry.flow.copied_from(leaving)
    if returned and inquiry.is_search(returned.callee) and not returned.truth:
        return at(leaving, Fact("failure passed on", line=leaving.place))
    assert call
    recursions_in = (node for node in ast.walk(loops[0]) if called_name(node) == call.function)
    if any(inquiry.syntax.loops(node)[0] is loops[0] for node in recursions_in):
        return at(leaving, Fact("left the loop", exit=leaving.place))
    return None


def _blocked_by_a_leftover(inquiry: Inquiry) -> Cause | None:
    """Find that a deeper guess was still on the grid while the next value was looked for."""
    violation = inquiry.violation
    nodes = (node for node in reversed(inquiry.tree.nodes) if node.step <= violation.step)
    left = next((node for node in nodes if node.cell == violation.details.get("left")), None)
    call = inquiry.searcher(inquiry.writer(left.step)) if left else None
    return at_the_return(call, "returned with it") if call and call.result else None


def _another_unit(inquiry: Inquiry, window: list[Value]) -> Cause | None:
    """Find that one of the few units that were read for a cell is not that cell's."""
    violation, rules = inquiry.violation, inquiry.rules
    lines = {
        frozenset(coverage.cells_of(inquiry, reads)): reads
        for reads in coverage.by_line(inquiry, window)
    }
    units = [unit for unit in rules.units if frozenset(unit.cells) in lines]
    astray = [unit for unit in units if violation.cell not in unit.cells]
    if len(astray) != 1 or len(units) != len(rules.units_of[violation.cell or 0]):
        return None
    if violation.symbol not in astray[0].text(inquiry.trace.cells_at(violation.since)):
        return None
    read = lines[frozenset(astray[0].cells)][0]
    own = next(unit for unit in rules.units_of[violation.cell or 0] if unit not in units)
    cause = coverage.misplaced(inquiry, read, own.cells)
    site = None if inquiry.is_search(read.call) else inquiry.flow.site(read.call)
    if site and site.callee and (cause.place == read.place or coverage.has_arithmetic(site)):
        cause = at_the_call(site.callee)
    return cause.after(Fact("another unit", line=read.place, unit=astray[0], own=own))


def _deciding(inquiry: Inquiry, values: Iterable[Value], is_sure: bool) -> Value | None:
    """Return the outermost condition which, turned the other way, lets the search get further.

    A second mistake may spoil every trial. If one of the values is sure to have decided, it is
    then the last of the outermost ones that asks a helper, makes a call, or goes by cells.
    """
    conditions = {value.node: value for value in values if _could_decide(inquiry, value)}
    likeliest = sorted(conditions.values(), key=lambda value: (depth(value), -value.number))
    for value in likeliest[:MOST_TRIALS]:
        if inquiry.gets_further(value):
            return value
    outermost = [value for value in likeliest if depth(value) == depth(likeliest[0])]
    outermost = [value for value in outermost if not _found_nothing(inquiry, value)]
    asking = [one for one in outermost if one.callee]
    calling = [one for one in outermost if any(isinstance(p.node, ast.Call) for p in one.within())]
    of_cells = [one for one in outermost if inquiry.reads.behind(one)]
    return next(iter(asking or calling or of_cells), None) if is_sure else None


def _found_nothing(inquiry: Inquiry, test: Value) -> bool:
    """Return whether a helper went through all of its own tests, so that none of them objected."""
    end = decision.chain(inquiry, test)[-1]
    answer = inquiry.flow.result(end.call)
    if end.frame == test.frame or answer is None or [p.seen.kind for p in answer.parts] != ["bool"]:
        return False
    function = inquiry.syntax.scope(answer.node)
    came_to_its_end = isinstance(function, ast.FunctionDef) and answer.node is function.body[-1]
    return came_to_its_end and (answer.is_fixed or isinstance(end.node, ast.BoolOp))


def _could_decide(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a value is a single condition, about cells or about a helper's answer."""
    node = value.node
    if not inquiry.syntax.is_condition(node) or isinstance(node, ast.BoolOp | ast.UnaryOp):
        return False
    if any(inquiry.is_search(part.callee) for part in value.within()):
        return False
    store = inquiry.flow.store(value) if isinstance(node, ast.Name) else None
    if store and any(inquiry.is_search(part.callee) for part in store.parts):
        return False
    return inquiry.containers.outside(value) is value and not isinstance(node, ast.Constant)


def _turns_over_symbols(inquiry: Inquiry, values: list[Value]) -> list[Value]:
    """Return those of some values that are turns of a loop over symbols."""
    turns = [value for value in values if inquiry.syntax.is_loop_target(value.node)]
    one_of_each = {(turn.node, turn.frame): turn for turn in turns}
    loops = {loop for loop, turn in one_of_each.items() if _is_over_symbols(inquiry, turn)}
    return [turn for turn in turns if (turn.node, turn.frame) in loops]


def _is_over_symbols(inquiry: Inquiry, turn: Value) -> bool:
    """Return whether the loop of a turn takes symbols, and neither cells nor their indexes."""
    symbols = inquiry.rules.symbols[1:]
    turns = inquiry.flow.turns(turn.node, turn.frame)
    if any(map(inquiry.reads.cells, turns)):
        return False
    if not all(any(inquiry.is_symbol(one, symbol) for symbol in symbols) for one in turns):
        return False
    reads = (one for one in inquiry.flow.frame(turn) if inquiry.reads.cells(one))
    indexes = (part for read in reads for part in read.within()[1:] if part.seen.kind == "int")
    return not any(one in turns for index in indexes for one in inquiry.flow.inputs(index, most=8))


def _about_the_value(inquiry: Inquiry, window: list[Value], turns: list[Value]) -> list[Value]:
    """Return the values that name the wanted symbol, or that a loop made in its turn."""
    symbol, starts = inquiry.violation.symbol, set(turns)
    found, turn = [], None
    has_tried_others = bool(inquiry.violation.details.get("tried"))
    for value in window:
        if value in starts and (turn is None or value.node is turn.node):
            turn = value if inquiry.is_symbol(value, symbol) else None
        loop = inquiry.syntax.parent(turn.node) if turn and turn.frame == value.frame else None
        is_in_its_turn = loop and loop in inquiry.syntax.loops(value.node)
        # What a helper says of it, while it judges another placement, is beside the point.
        if has_tried_others and inquiry.verdict_around(value.call):
            continue
        if is_in_its_turn or _names(inquiry, value, symbol):
            found.append(value)
    return found


def _names(inquiry: Inquiry, value: Value, symbol: str) -> bool:
    """Return whether an expression was given a symbol, other than by reading it in a cell."""
    given = value.parts[-1:] if value.callee else value.parts
    return any(inquiry.is_symbol(part, symbol) and not inquiry.reads.behind(part) for part in given)


def _never_reached(inquiry: Inquiry, turns: list[Value]) -> Cause | None:
    """Find the first loop over symbols that did not come to the wanted one."""
    own = (turn for turn in turns if inquiry.containers.outside(turn) is turn)
    for last in {(turn.node, turn.frame): turn for turn in own}.values():
        loop = inquiry.syntax.parent(last.node)
        taken = inquiry.flow.turns(last.node, last.frame)
        if loop is None or any(inquiry.is_symbol(turn, inquiry.violation.symbol) for turn in taken):
            continue
        fact = Fact("loop took", loop=last.place, items=list(dict.fromkeys(t.text for t in taken)))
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
        return _branch_not_taken(inquiry, result) or _no_second_try(inquiry, call)
    loop = results.loop_over_values(inquiry, result) if "tried" in details else None
    if isinstance(loop, ast.While) and (test := inquiry.flow.latest(loop.test, result)):
        return at(test, inquiry.outcome(test))
    if "solved" in details and _only_finds_it_full(inquiry, result):
        return at_the_return(call)
    if "solved" in details and (helper := _finds_no_fault(inquiry, result)):
        ended = Fact("came to its end", call=helper)
        return at(result, ended, Fact("passed on", line=result.place))
    guard = inquiry.flow.guard(result)
    took_it_for_full = "tried" in details and guard and inquiry.syntax.is_test(guard.node)
    is_inside = guard and inquiry.syntax.statement(guard.node) is inquiry.syntax.parent(result.node)
    return decision.explain(inquiry, guard if guard and took_it_for_full and is_inside else result)


def _finds_no_fault(inquiry: Inquiry, result: Value) -> Call | None:
    """Return a helper whose answer a result is, if that answer came after all of its tests."""
    helper = results.helper_passed_on(inquiry, result)
    answer = inquiry.flow.result(helper)
    if helper is None or answer is None:
        return None
    guard = inquiry.flow.guard(answer)
    ran_to_its_end = guard is not None and isinstance(guard.node, ast.For) and answer.is_fixed
    is_a_count_of_none = helper.result == "0" and not answer.is_fixed
    return helper if ran_to_its_end or is_a_count_of_none else None


def _only_finds_it_full(inquiry: Inquiry, result: Value) -> bool:
    """Return whether a fixed result follows from a look for an empty cell, which found none."""
    end = decision.chain(inquiry, result)[-1]
    return result.is_fixed and (
        isinstance(end.node, ast.For) or coverage.asks_if_empty(inquiry, end)
    )


def _no_second_try(inquiry: Inquiry, call: Call) -> Cause:
    """Return what a call did after its last placement, in place of trying the wanted symbol."""
    violation, flow = inquiry.violation, inquiry.flow
    placement = inquiry.tree.tips[violation.since].children[-1]
    own = [value for value in flow.within(call) if value.call is call]
    later = [value for value in own if value.step >= placement.step]
    placing = next((value for value in later if isinstance(value.node, ast.stmt)), None)
    if placing is None:
        return at_the_return(call)
    for value in later:
        is_alike = isinstance(value.node, ast.Expr) and _is_alike(value, placing)
        if is_alike and value is not placing:
            return at(value, Fact("placed again", line=value.place, symbol=placement.symbol))
    for loop in inquiry.syntax.loops(placing.node)[:1]:
        test = flow.latest(loop.test, own[-1]) if isinstance(loop, ast.While) else None
        if test and test.truth is False:
            return at(test, inquiry.outcome(test))
        items = flow.latest(loop.iter, own[-1]) if isinstance(loop, ast.For) else None
        if items and items.numbers and len(items.numbers) < len(inquiry.rules.symbols[1:]):
            return at(items, inquiry.outcome(items))
    for test in inquiry.tests(one for one in own if one.step < placement.step)[-1:]:
        is_an_if = isinstance(inquiry.syntax.parent(test.node), ast.If)
        is_tested_once = is_an_if and not inquiry.syntax.loops(test.node)
        if test.truth and is_tested_once and _was_collected(inquiry):
            return at(test, inquiry.outcome(test), Fact("no loop", line=test.place))
    undoer = inquiry.writer(placement.ended or 0)
    if undoer is call and placement.ended and writes.is_a_store(inquiry, placement.ended):
        place = inquiry.trace.sites[placement.ended - 1].place
        return Cause(place, [Fact("emptied", line=place, cell=placement.cell)], call)
    return at_the_return(call)


def _is_alike(one: Value, other: Value) -> bool:
    """Return whether two statements made the same call, with the same values."""
    calls = [value.parts[0] for value in (one, other) if value.parts]
    shapes = [(method_name(call.node), [part.text for part in call.parts]) for call in calls]
    return len(shapes) == 2 and shapes[0] == shapes[1] and len(shapes[0][1]) > 2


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

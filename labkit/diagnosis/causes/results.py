"""Causes in what the search returns: a success that is false, lost, or no bool."""

import ast

from labkit.diagnosis.causes import coverage, decision, writes
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_call, at_the_return
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.language import never_called, ran_off_its_end
from labkit.diagnosis.causes.syntax import function_name
from labkit.diagnosis.causes.values import Value
from labkit.running.outline import called_name
from labkit.running.trace import Call, Place


def dropped_result(inquiry: Inquiry) -> Cause | None:
    """Find what the caller made of a call that had found the solution."""
    call = inquiry.call
    if call is None:
        return None
    caller = call.parent
    answer = inquiry.flow.result(inquiry.tree.outermost)
    has_stopped_there = inquiry.violation.step == len(inquiry.trace.writes)
    if (
        call.result == "None"
        and has_stopped_there
        and answer
        and not inquiry.is_search(answer.call)
    ):
        return decision.explain(inquiry, answer)  # the search tells of its success in another way
    if cause := _undone_despite_a_flag(inquiry, call):
        return cause
    if inquiry.is_dropped(call):
        return at_the_call(call, "told nothing" if call.result == "None" else "result unused")
    if not call.truth:
        result = inquiry.flow.result(call)
        helper = inquiry.flow.origin(result).callee if result else None
        return ran_off_its_end(inquiry, helper or call) or at_the_return(call)
    returned = Fact("returned to", call=call, line=call.called_at)
    is_passed_on = (
        caller and caller.truth and not call.yields and inquiry.writer(inquiry.violation.step + 1)
    )
    if is_passed_on and (undo := writes.write_in_the_search(inquiry, inquiry.violation.step + 1)):
        return undo.after(returned)
    if caller and caller.result and caller.last_step == call.last_step:
        return (ran_off_its_end(inquiry, caller) or at_the_return(caller)).after(returned)
    return Cause(call.called_at, [returned], call)


def _undone_despite_a_flag(inquiry: Inquiry, call: Call) -> Cause | None:
    """Find that a search which tells of success by a shared variable wrote on all the same."""
    flow = inquiry.flow
    for store in reversed(flow.within(call)) if call.result == "None" else ():
        stored = flow.copied_from(store) if isinstance(store.node, ast.Assign) else None
        is_a_flag = stored is not None and stored.text == "True" and store.call is call
        if is_a_flag and not flow.sets_only_locals(store):
            write = writes.write_in_the_search(inquiry, inquiry.violation.step + 1)
            return write.after(inquiry.outcome(store)) if write else None
    return None


def false_success(inquiry: Inquiry) -> Cause | None:
    """Find why the search took a grid with an empty cell for finished."""
    call, cell = source_of_the_answer(inquiry), inquiry.violation.cell
    result = inquiry.flow.result(call)
    if call is None or result is None or cell is None:
        return writes.other_grid(inquiry)
    if cause := writes.other_grid(inquiry):
        return cause
    if call.first_step != call.last_step:  # so it had tried values, and none had worked
        return _went_on_after_the_undo(inquiry, call, cell) or at_the_return(call)
    own = [value for value in inquiry.search if value.call and call in value.call.stack()]
    cause = coverage.unseen_empty_cell(inquiry, own, cell) or writes.never_put_back(inquiry, call)
    guard = base_case(inquiry, result) or inquiry.flow.guard(result) or result
    goes_by_a_list = any(function_name(part.node) == "len" for part in guard.within())
    # Of a whole program, only the first few turns of each loop before the search are recorded.
    may_be_listed = goes_by_a_list and not inquiry.trace.stored
    if may_be_listed and not coverage.scans(inquiry, own):  # the empty cells, beforehand
        earlier = [one for one in inquiry.run if one.step == 0 and not inquiry.searcher(one.call)]
        cause = cause or coverage.unseen_empty_cell(inquiry, earlier, cell)
    cause = cause or _went_past(inquiry, call, cell) or _stepped_over(inquiry, cell)
    return cause or _ran_out_of_values(inquiry, result) or decision.explain(inquiry, guard)


def _ran_out_of_values(inquiry: Inquiry, result: Value) -> Cause | None:
    """Find a success that follows the loop in which the search would have recursed."""
    loop = loop_over_values(inquiry, result)
    if not (loop and result.is_fixed and result.call):
        return None
    place = Place(result.seen.file, loop.lineno)
    return at_the_return(result.call).after(Fact("placed nothing", loop=place))


def loop_over_values(inquiry: Inquiry, result: Value) -> ast.For | ast.While | None:
    """Return the last loop above a `return`, if it holds the recursion and looks for no cell."""
    block = getattr(inquiry.syntax.parent(result.node), "body", [])
    loops = [one for one in block if isinstance(one, ast.For | ast.While)]
    loop = next((one for one in reversed(loops) if one.lineno < result.place.line), None)
    if loop is None or result.call is None or result.node not in block:
        return None
    own = inquiry.flow.frame(result)
    in_the_loop = (one for one in own if loop in inquiry.syntax.loops(one.node))
    looks_for_a_cell = any(coverage.asks_if_empty(inquiry, one) for one in in_the_loop)
    recurses = result.call.function in map(called_name, ast.walk(loop))
    return loop if recurses and not looks_for_a_cell else None


def _went_on_after_the_undo(inquiry: Inquiry, call: Call, cell: int) -> Cause | None:
    """Find that a call emptied a cell again, and then did not report its failure."""
    for step in range(call.last_step or 0, call.first_step, -1):
        is_its_own = inquiry.searcher(inquiry.writer(step)) is call
        is_the_undo = inquiry.trace.writes[step - 1] == (cell, inquiry.rules.empty)
        if is_its_own and is_the_undo and (cause := writes.write_in_the_search(inquiry, step)):
            cause.facts.append(Fact("went on to return", call=call, line=call.returned_at))
            return cause
    return None


def base_case(inquiry: Inquiry, result: Value) -> Value | None:
    """Return the test of the outermost `if`, in no loop, within which a call got its result."""
    returned = inquiry.flow.copied_from(result)
    is_a_variable = returned is not None and inquiry.flow.is_local(returned)
    made = (inquiry.flow.store(returned) if returned and is_a_variable else None) or result
    blocks = [node for node, _ in inquiry.syntax.ancestors(made.node) if isinstance(node, ast.stmt)]
    outermost = blocks[-2] if blocks[1:] else None  # the last is the function itself
    return inquiry.flow.latest(outermost.test, made) if isinstance(outermost, ast.If) else None


def _stepped_over(inquiry: Inquiry, cell: int) -> Cause | None:
    """Find the number that took a search, which walks cell by cell, to the one after this."""
    looks = [value for value in inquiry.search if inquiry.is_search(value.call)]
    looks = [one for one in looks if inquiry.reads.is_direct(one)]
    by_cells = {inquiry.reads.cells(look): look for look in reversed(looks)}
    if not inquiry.is_complete or (cell,) in by_cells or (cell + 1,) not in by_cells:
        return None
    for value in inquiry.flow.inputs(by_cells[cell + 1,], most=30):
        is_given = isinstance(inquiry.syntax.parent(value.node), ast.Assign | ast.Call)
        if isinstance(value.node, ast.Constant) and value.text == "1" and is_given:
            return at(value, Fact("stepped over", line=value.place, cell=cell + 1))
    return None


def _went_past(inquiry: Inquiry, call: Call, cell: int) -> Cause | None:
    """Find that a call took up an empty cell in a block of a loop, and came out at its end."""
    own = [value for value in inquiry.search if value.call is call]
    for test in inquiry.tests(own):
        block = inquiry.syntax.parent(test.node)
        is_about_it = coverage.asks_if_empty(inquiry, test) and inquiry.reads.behind(test) == {cell}
        if not (is_about_it and test.truth and isinstance(block, ast.If)):
            continue
        tries_values = any(isinstance(node, ast.For | ast.While) for node in block.body)
        if tries_values and inquiry.syntax.loops(block) and call.returned_at.line > _last(block):
            end = Place(test.seen.file, _last(block))
            return Cause(end, [Fact("went past", test=test.place, line=end)], call)
    return None


def _last(block: ast.If) -> int:
    return block.body[-1].end_lineno or 0


def source_of_the_answer(inquiry: Inquiry) -> Call | None:
    """Return the deepest call of the search whose result the others only passed on."""
    call = inquiry.tree.outermost
    while call:
        deeper = next(filter(inquiry.is_search, reversed(call.children)), None)
        if deeper is None and not inquiry.is_search(call):  # it may only start the search
            deeper = _call_behind(inquiry, inquiry.flow.result(call))
            deeper = deeper if deeper and inquiry.may_recurse(deeper) else None
        if not (deeper and deeper.result):
            return call
        if (deeper.truth, deeper.last_step) != (call.truth, call.last_step):
            return call
        call = deeper
    return None


def _call_behind(inquiry: Inquiry, value: Value | None) -> Call | None:
    """Return the call whose result a value passes on, at once or by way of variables."""
    while value and not value.callee:
        value = inquiry.flow.copied_from(value) or next(reversed(value.parts), None)
    return value.callee if value else None


def helper_passed_on(inquiry: Inquiry, result: Value | None) -> Call | None:
    """Return the call of a helper whose answer a `return` of the search only passes on."""
    returned = inquiry.flow.copied_from(result) if result else None
    helper = returned.callee if returned else None
    return None if inquiry.is_search(helper) else helper


def fault_taken_for_success(inquiry: Inquiry) -> Cause | None:
    """Find that a helper left its loop at the broken unit, and the search passed that on."""
    breach, result = inquiry.violation.breach, inquiry.flow.result(source_of_the_answer(inquiry))
    helper = helper_passed_on(inquiry, result)
    answer = inquiry.flow.result(helper)
    if not (breach and result and helper and answer and inquiry.syntax.loops(answer.node)):
        return None
    branch = inquiry.syntax.parent(answer.node)
    if not isinstance(branch, ast.If) or branch.body != [answer.node]:
        return None
    test = inquiry.flow.latest(branch.test, answer)
    if test is None or not set(breach.cells) <= inquiry.reads.behind(test):
        return None
    found = Fact("returned at", call=helper, line=answer.place)
    return at(result, found, Fact("passed on", line=result.place))


def not_a_boolean(inquiry: Inquiry) -> Cause | None:
    """Find where the answer was made."""
    call = inquiry.tree.outermost
    while call:
        result = inquiry.flow.result(call)
        passed_on = inquiry.flow.copied_from(result) if result else None
        if not (passed_on and passed_on.callee):
            cause = never_called(inquiry, passed_on) or ran_off_its_end(inquiry, call)
            return cause or at_the_return(call, "answered at")
        call = passed_on.callee
    return None

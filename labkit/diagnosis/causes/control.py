"""Causes in the search's own lines: its undo, its results and its loops."""

import ast
from collections import Counter

from labkit.diagnosis.causes import coverage, decision, sharing
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.language import never_called, ran_off_its_end
from labkit.diagnosis.causes.syntax import (
    LOAD,
    function_name,
    method_name,
    stored_in,
    takes_an_item,
)
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.recursion import steps_back
from labkit.running.outline import called_name
from labkit.running.trace import Call, Place

FIRST_VALUES = 30  # of a call: those by which it takes up its cell


def write_in_the_search(inquiry: Inquiry, step: int) -> Cause | None:
    """Return the line of the search that made a write, itself or through a helper."""
    if not 0 < step <= len(inquiry.trace.sites):
        return None
    place, call, _ = inquiry.trace.sites[step - 1]
    search = inquiry.searcher(call) or inquiry.tree.outermost
    while call and call is not search and call.parent:
        place, call = call.called_at, call.parent
    cell, symbol = inquiry.trace.writes[step - 1]
    violation = inquiry.violation
    is_its_moment = step in (violation.since, violation.step)
    if is_its_moment and (cell, symbol) == (violation.cell, violation.symbol):
        told = Fact("placed at", line=place, symbol=symbol)  # the violation has told of the cell
        return Cause(place, [told], call)
    if symbol == inquiry.rules.empty and not is_a_store(inquiry, step):
        return Cause(place, [], call)
    kind = "emptied" if symbol == inquiry.rules.empty else "placed"
    return Cause(place, [Fact(kind, line=place, cell=cell, symbol=symbol)], call)


def is_a_store(inquiry: Inquiry, step: int) -> bool:
    """Return whether a write changed a cell. One that returns from a copy only seems to."""
    if not inquiry.trace.stored:
        return True
    store = store_of(inquiry, step)
    return store is not None and store.step == step - 1


def last_write(inquiry: Inquiry) -> Cause | None:
    """Return the line that made the write at which the violation is certain."""
    return write_in_the_search(inquiry, inquiry.violation.step)


def repeated_placement(inquiry: Inquiry) -> Cause | None:
    """Return the line that makes the first placement in each round of a cycle."""
    violation, writes = inquiry.violation, inquiry.trace.writes
    steps = range(violation.since + 1, min(violation.step, len(writes)) + 1)
    placements = (step for step in steps if writes[step - 1][1] != inquiry.rules.empty)
    step = next(placements, violation.step)
    cause = write_in_the_search(inquiry, step)
    if cause and writes[step - 1][1] != inquiry.rules.empty:
        cell, symbol = writes[step - 1]
        cause.facts = [Fact("placed each time", line=cause.place, cell=cell, symbol=symbol)]
    return _taken_but_kept(inquiry, step) or cause


def _taken_but_kept(inquiry: Inquiry, step: int) -> Cause | None:
    """Find that a symbol was taken from a container, which then still held it."""
    value = store_of(inquiry, step)
    while value and not (use := inquiry.containers.use_around(value)):
        value = inquiry.flow.copied_from(value)
    if not (value and use and use.call) or use.arguments or use.result not in (use.after or ()):
        return None
    fact = Fact("left as it was", call=str(use), kind=use.receiver.seen.kind, before=use.after)
    return at_the_return(use.call).after(fact) if use.before == use.after else None


def store_of(inquiry: Inquiry, step: int) -> Value | None:
    """Return the statement that made a write in a grid of the program's own."""
    cell = inquiry.trace.writes[step - 1][0]
    earlier = (value for value in reversed(inquiry.search) if value.step < step)
    return next((value for value in earlier if inquiry.reads.cell_set_by(value) == cell), None)


def missing_undo(inquiry: Inquiry) -> Cause | None:
    """Find what the call that made a placement did in place of taking it back."""
    violation = inquiry.violation
    store = store_of(inquiry, violation.since)
    if store and "odd" in violation.details:
        written = inquiry.flow.origin(store)
        return at(written, Fact("written at", value=inquiry.shown(written)))
    if store and (cause := sharing.shallow_copy(inquiry, store)):
        return cause
    if cause := _step_back(inquiry):
        return cause
    call = inquiry.searcher(inquiry.writer(violation.since)) or inquiry.tree.outermost
    if call is None or not call.result or (call.last_step or 0) > violation.step:
        return last_write(inquiry)  # it crashed, or had not returned by then
    return ran_off_its_end(inquiry, call) or at_the_return(call, "returned with it")


def _step_back(inquiry: Inquiry) -> Cause | None:
    """Find where a search that is a loop left the cell of a placement for an earlier one."""
    violation = inquiry.violation
    writer = inquiry.writer(violation.since)
    if writer is None or inquiry.searcher(writer):
        return None
    gone_back = inquiry.tree.tips[violation.since].ended or violation.step + 1
    searching = set(writer.stack())
    for value in reversed(inquiry.search):
        is_in_time = violation.since <= value.step < gone_back
        is_an_argument = isinstance(inquiry.syntax.parent(value.node), ast.Call)  # the next value
        if is_in_time and value.call in searching and steps_back(value.node) and not is_an_argument:
            code = inquiry.shown(value).code
            return at(value, Fact("stepped back", line=value.place, code=code))
    return None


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
        kind = "told nothing" if call.result == "None" else "result unused"
        return Cause(call.called_at, [Fact(kind, call=call, line=call.called_at)], caller)
    if not call.truth:
        result = inquiry.flow.result(call)
        helper = inquiry.flow.origin(result).callee if result else None
        return ran_off_its_end(inquiry, helper or call) or at_the_return(call)
    returned = Fact("returned to", call=call, line=call.called_at)
    is_passed_on = (
        caller and caller.truth and not call.yields and inquiry.writer(inquiry.violation.step + 1)
    )
    if is_passed_on and (undo := write_in_the_search(inquiry, inquiry.violation.step + 1)):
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
            write = write_in_the_search(inquiry, inquiry.violation.step + 1)
            return write.after(inquiry.outcome(store)) if write else None
    return None


def false_success(inquiry: Inquiry) -> Cause | None:
    """Find why the search took a grid with an empty cell for finished."""
    call, cell = source_of_the_answer(inquiry), inquiry.violation.cell
    result = inquiry.flow.result(call)
    if call is None or result is None or cell is None:
        return other_grid(inquiry)
    if cause := other_grid(inquiry):
        return cause
    if call.first_step != call.last_step:  # so it had tried values, and none had worked
        return _went_on_after_the_undo(inquiry, call, cell) or at_the_return(call)
    own = [value for value in inquiry.search if value.call and call in value.call.stack()]
    cause = coverage.unseen_empty_cell(inquiry, own, cell) or never_put_back(inquiry, call)
    guard = base_case(inquiry, result) or inquiry.flow.guard(result) or result
    goes_by_a_list = any(function_name(part.node) == "len" for part in guard.within())
    # Of a whole program, only the first few turns of each loop before the search are recorded.
    may_be_listed = goes_by_a_list and not inquiry.trace.stored
    if may_be_listed and not coverage.scans(inquiry, own):  # the empty cells, beforehand
        earlier = [one for one in inquiry.run if one.step == 0 and not inquiry.searcher(one.call)]
        cause = cause or coverage.unseen_empty_cell(inquiry, earlier, cell)
    cause = cause or _went_past(inquiry, call, cell) or _stepped_over(inquiry, cell)
    return cause or _ran_out_of_values(inquiry, result, guard) or decision.explain(inquiry, guard)


def _ran_out_of_values(inquiry: Inquiry, result: Value, guard: Value) -> Cause | None:
    """Find a success that follows the loop in which the search would have recursed."""
    is_a_while = isinstance(inquiry.syntax.parent(guard.node), ast.While)
    loop = inquiry.syntax.parent(guard.node) if is_a_while else guard.node
    if not (isinstance(loop, ast.For | ast.While) and result.is_fixed and result.call):
        return None
    names = set(map(called_name, ast.walk(loop)))
    own = inquiry.flow.frame(result)
    in_the_loop = (one for one in own if loop in inquiry.syntax.loops(one.node))
    looks_for_a_cell = any(coverage.asks_if_empty(inquiry, one) for one in in_the_loop)
    if result.call.function not in names or looks_for_a_cell:
        return None
    return at_the_return(result.call).after(Fact("placed nothing", loop=guard.place))


def _went_on_after_the_undo(inquiry: Inquiry, call: Call, cell: int) -> Cause | None:
    """Find that a call emptied a cell again, and then did not report its failure."""
    for step in range(call.last_step or 0, call.first_step, -1):
        is_its_own = inquiry.searcher(inquiry.writer(step)) is call
        is_the_undo = inquiry.trace.writes[step - 1] == (cell, inquiry.rules.empty)
        if is_its_own and is_the_undo and (cause := write_in_the_search(inquiry, step)):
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


def never_put_back(inquiry: Inquiry, call: Call | None) -> Cause | None:
    """Find that a call went by a list from which a failed call had taken an item for good."""
    if call is None or not inquiry.is_search(call):
        return None
    for value in inquiry.flow.within(call)[:FIRST_VALUES]:
        for change in reversed(inquiry.flow.changes(value)):
            if not takes_an_item(change.node):
                break
            failed = inquiry.searcher(change.call)
            if failed and failed.result and not failed.truth and failed not in call.stack():
                fact = Fact("never put back", change=inquiry.shown(change), line=failed.returned_at)
                return Cause(failed.returned_at, [fact], failed)
    return None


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


def other_grid(inquiry: Inquiry) -> Cause | None:
    """Find where the grid was made that the search wrote to in place of the given one."""
    trace = inquiry.trace
    if trace.stored or (trace.writes and inquiry.call is None) or not inquiry.is_complete:
        return None
    for value in inquiry.run:
        objects = [part for part in value.within() if part.seen.identity]
        if objects and _places_a_symbol(inquiry, value):
            grid = min(objects, key=lambda part: part.number)
            made = inquiry.flow.made(grid.seen.identity) or grid
            return at(made, Fact("other grid", made=made.place, written=value.place))
    return None


def _places_a_symbol(inquiry: Inquiry, value: Value) -> bool:
    if isinstance(value.node, ast.Expr):
        return value.place == inquiry.trace.elsewhere
    stored = inquiry.flow.copied_from(value) if isinstance(value.node, ast.Assign) else None
    is_a_symbol = stored is not None and len(stored.seen.symbols) == 1 and stored.seen.kind == "str"
    return is_a_symbol and bool(inquiry.flow.objects_changed(value))


def skipped_cell(inquiry: Inquiry) -> Cause | None:
    """Show the line at which the search was done with the cell that it then went past."""
    violation, writes = inquiry.violation, inquiry.trace.writes
    last = max(step for step in range(1, violation.step) if writes[step - 1][0] == violation.cell)
    return write_in_the_search(inquiry, last)


def repeated_call(inquiry: Inquiry) -> Cause | None:
    """Show the line that makes the call again."""
    call = inquiry.call
    if call is None:
        return None
    again = Fact("called again", call=call, line=call.called_at)
    if cause := _wrote_to_a_full_cell(inquiry, call):
        return cause.after(again)
    return Cause(call.called_at, [again], call)


def _wrote_to_a_full_cell(inquiry: Inquiry, repeated: Call) -> Cause | None:
    """Find that just before it recursed, a call put a symbol where that symbol already was."""
    cells, size = inquiry.trace.cells_at(repeated.first_step), inquiry.rules.size
    for write in reversed(inquiry.search):
        if write.call is not repeated.parent or method_name(write.node) != "setCell":
            continue
        row, column, symbol = write.parts[-3:] if len(write.parts) > 2 else [write] * 3
        if not (row.text.isdigit() and column.text.isdigit()):
            return None
        cell = int(row.text) * size + int(column.text)
        if row.step != write.step or not inquiry.is_symbol(symbol, cells[cell]):
            return None
        if inquiry.flow.store(row) is None:  # it is a parameter, which the call passes on as it is
            return None
        chosen = _choice_of(inquiry, row)
        data = {"cell": cell, "symbol": cells[cell], "line": chosen.place}
        return at(chosen, Fact("not empty", write=write.place, **data))
    return None


def _choice_of(inquiry: Inquiry, index: Value) -> Value:
    """Return the statement that set an index or, if a helper gave it, the test that picked it."""
    made = inquiry.flow.origin(index)
    statement = made.outermost()
    picked = inquiry.flow.guard(statement) if isinstance(statement.node, ast.Return) else None
    return picked or made


def _never_advanced(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find the line that would change the one variable which a loop tests, or that it has none."""
    loop = inquiry.syntax.parent(test.node)
    variables = [part for part in test.within() if inquiry.flow.is_local(part)]
    plain = [one for one in variables if not one.seen.identity]  # such as a counter
    names = {ast.unparse(one.node) for one in plain or variables}
    if not isinstance(loop, ast.While) or len(names) != 1:
        return None
    (name,) = names
    statements = (node for node in ast.walk(loop) if isinstance(node, ast.stmt))
    stores = [node for node in statements if name in map(ast.unparse, stored_in(node))]
    if not stores:
        end = Place(test.seen.file, loop.end_lineno or 0)
        fact = Fact("never changed", name=name, line=end)
        return None if _looks_inside(test) else Cause(end, [fact], test.call)
    earlier = inquiry.flow.turns(test.node, test.frame)[-2]
    turn = [one for one in inquiry.flow.frame(test) if earlier.number < one.number < test.number]
    if len(stores) > 1 or any(one.node in stores for one in turn):
        return None
    line = Place(test.seen.file, stores[0].lineno)
    return Cause(line, [Fact("not run", name=name, line=line)], test.call)


def _looks_inside(test: Value) -> bool:
    """Return whether a test goes by what an object holds, which can change with no assignment."""
    objects = [part for part in test.within() if part.seen.identity]
    is_used = any(one.whole and isinstance(one.whole.node, (*LOAD, ast.Call)) for one in objects)
    return is_used or any(one.seen.kind in ("list", "set", "dict") for one in objects)


def running_loop(inquiry: Inquiry) -> Cause | None:
    """Find the `while` loop that had come round most often when the run was stopped."""
    tests = inquiry.tests(inquiry.flow.values)
    of_loops = (test for test in tests if isinstance(inquiry.syntax.parent(test.node), ast.While))
    for (node, frame), count in Counter((one.node, one.frame) for one in of_loops).most_common(1):
        test = inquiry.flow.turns(node, frame)[-1]
        if count > inquiry.rules.size**2 and test.truth is not False:
            operands = inquiry.operands(*test.parts)
            goes_on = Fact("loop goes on", test=inquiry.shown(test), operands=operands)
            return (_never_advanced(inquiry, test) or at(test)).after(goes_on)
    ending, calls = inquiry.trace.ending, inquiry.tree.search_calls
    if ending and ending.kind in ("time", "steps") and calls[1:]:
        return Cause(calls[1].called_at, [Fact("recursing", line=calls[1].called_at)], calls[1])
    return None

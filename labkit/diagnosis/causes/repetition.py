"""Why a search does not end: the same placements, the same call, or a loop that goes on."""

import ast
from collections import Counter

from labkit.diagnosis.causes import writes
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import LOAD, method_name, stored_in
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call, Place


def repeated_placement(inquiry: Inquiry) -> Cause | None:
    """Return the line that makes the first placement in each round of a cycle."""
    violation, made = inquiry.violation, inquiry.trace.writes
    steps = range(violation.since + 1, min(violation.step, len(made)) + 1)
    placements = (step for step in steps if made[step - 1][1] != inquiry.rules.empty)
    step = next(placements, violation.step)
    cause = writes.write_in_the_search(inquiry, step)
    if cause and made[step - 1][1] != inquiry.rules.empty:
        cell, symbol = made[step - 1]
        cause.facts = [Fact("placed each time", line=cause.place, cell=cell, symbol=symbol)]
    return _taken_but_kept(inquiry, step) or cause


def _taken_but_kept(inquiry: Inquiry, step: int) -> Cause | None:
    """Find that a symbol was taken from a container, which then still held it."""
    value = writes.store_of(inquiry, step)
    while value and not (use := inquiry.containers.use_around(value)):
        value = inquiry.flow.copied_from(value)
    if not (value and use and use.call) or use.arguments or use.result not in (use.after or ()):
        return None
    fact = Fact("left as it was", call=str(use), kind=use.receiver.seen.kind, before=use.after)
    return at_the_return(use.call).after(fact) if use.before == use.after else None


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
        if ast.unparse(row.node) == ast.unparse(column.node):  # so this line made up the cell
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


def running_loop(inquiry: Inquiry) -> Cause | None:
    """Find the `while` loop that had come round most often when the run was stopped."""
    tests = inquiry.tests(inquiry.flow.values)
    of_loops = (test for test in tests if isinstance(inquiry.syntax.parent(test.node), ast.While))
    for (node, frame), count in Counter((one.node, one.frame) for one in of_loops).most_common(1):
        test = inquiry.flow.turns(node, frame)[-1]
        if count > inquiry.rules.size**2 and test.truth is not False:
            operands = inquiry.operands(*test.parts)
            kind = "loop never left" if test.is_constant else "loop goes on"
            goes_on = Fact(kind, test=inquiry.shown(test), operands=operands)
            return (_never_advanced(inquiry, test) or at(test)).after(goes_on)
    ending, calls = inquiry.trace.ending, inquiry.tree.search_calls
    if ending and ending.kind in ("time", "steps") and calls[1:]:
        return Cause(calls[1].called_at, [Fact("recursing", line=calls[1].called_at)], calls[1])
    return None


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

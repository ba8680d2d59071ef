"""Causes in the search's own lines: its undo, its results, its loops and its crashes."""

import ast
from collections import Counter

from labkit.diagnosis.causes import coverage, decision, sharing
from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.containers import Containers
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import line_of, stored_in
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call, Place


def write_in_the_search(inquiry: Inquiry, step: int) -> Cause | None:
    """Return the line of the search that made a write, itself or through a helper."""
    if not 0 < step <= len(inquiry.trace.sites):
        return None
    place, call, _ = inquiry.trace.sites[step - 1]
    while call and inquiry.searcher(call) not in (None, call):
        place, call = call.called_at, call.parent
    cell, symbol = inquiry.trace.writes[step - 1]
    kind = "emptied" if symbol == inquiry.rules.empty else "placed"
    return Cause(place, [Fact(kind, line=place, cell=cell, symbol=symbol)], call)


def store_of(inquiry: Inquiry, step: int) -> Value | None:
    """Return the statement that made a write in a grid of the program's own."""
    cell = inquiry.trace.writes[step - 1][0]
    stores = [v for v in inquiry.search if v.step < step and inquiry.reads.cell_set_by(v) == cell]
    return stores[-1] if stores else None


def missing_undo(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find what the call that made a placement did in place of taking it back."""
    violation = inquiry.violation
    store = store_of(inquiry, violation.since)
    if "odd" in violation.details and store:
        written = inquiry.flow.origin(store)
        return at(written, Fact("written at", value=inquiry.shown(written)))
    if store and (cause := sharing.shallow_copy(inquiry, store)):
        return cause
    call = inquiry.searcher(inquiry.writer(violation.since)) or inquiry.writer(violation.since)
    if call is None or call.last_step is None or call.last_step > violation.step:
        return write_in_the_search(inquiry, violation.step)
    if call.last_step == violation.step and inquiry.tree.tips[-1].step == violation.step != len(
        inquiry.trace.writes
    ):
        return write_in_the_search(inquiry, violation.step)
    if cause := _undo_elsewhere(inquiry, call):
        return cause
    if cause := decision.no_return(inquiry, call):
        return cause
    return Cause(
        call.returned_at, [Fact("returned with it", call=call, line=call.returned_at)], call
    )


def _undo_elsewhere(inquiry: Inquiry, call: Call) -> Cause | None:
    """Find that after its placement a call did write, but to another cell or to no effect."""
    violation = inquiry.violation
    for step in range(violation.since + 1, (call.last_step or 0) + 1):
        cell, symbol = inquiry.trace.writes[step - 1]
        is_own = inquiry.searcher(inquiry.writer(step)) is call
        if is_own and symbol == inquiry.rules.empty and cell != violation.cell:
            return write_in_the_search(inquiry, step)
    for value in reversed(inquiry.search):
        is_later = value.step >= violation.since and inquiry.searcher(value.call) is call
        stored = inquiry.reads.cell_set_by(value) if is_later else None
        if stored is not None:
            return at(value, Fact("stored into", line=value.place, cell=stored))
    return None


def dropped_result(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find what the caller made of a call that had found the solution."""
    call = inquiry.call
    site = inquiry.flow.site(call)
    if call is None:
        return None
    if site and isinstance(site.outermost().node, ast.Expr):
        return at(site, Fact("result unused", call=call, line=site.place))
    if cause := decision.no_return(inquiry, call):
        return cause
    if not call.truth:
        return Cause(
            call.returned_at, [Fact("returned at", call=call, line=call.returned_at)], call
        )
    returned = Fact("returned to", call=call, line=call.called_at)
    caller = call.parent
    if caller and caller.last_step == call.last_step and caller.result:
        if cause := decision.no_return(inquiry, caller):
            return cause.after(returned)
        then = Fact("returned at", call=caller, line=caller.returned_at)
        return Cause(caller.returned_at, [returned, then], caller)
    return Cause(call.called_at, [returned], call)


def false_success(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find why the search took a grid with an empty cell for finished."""
    call = source_of_the_answer(inquiry)
    result = inquiry.flow.result(call)
    if cause := other_grid(inquiry, containers):
        return cause
    if call is None or result is None or inquiry.violation.cell is None:
        return None
    own = [value for value in inquiry.search if call in (value.call.stack() if value.call else ())]
    for value in reversed(inquiry.flow.frame(result)):
        if inquiry.is_search(value.callee) and isinstance(value.outermost().node, ast.Expr):
            return at(value, Fact("result unused", call=value.callee, line=value.place))
    if cause := coverage.unseen_empty_cell(inquiry, own, inquiry.violation.cell):
        return cause
    if call.first_step != call.last_step:
        return at(result, Fact("returned at", call=call, line=result.place))
    steps = decision.chain(inquiry, result)
    guard = inquiry.flow.guard(result)
    is_of_the_result = any(step.callee for step in steps) and isinstance(
        steps[1:2] and steps[1].node, ast.Call
    )
    return decision.explain(inquiry, containers, guard if guard and is_of_the_result else result)


def source_of_the_answer(inquiry: Inquiry) -> Call | None:
    """Return the deepest call of the search whose result the others only passed on."""
    call = inquiry.tree.outermost
    while call:
        deeper = [inner for inner in call.children if inquiry.is_search(inner)][-1:]
        is_passed_on = (
            deeper and deeper[0].truth == call.truth and deeper[0].last_step == call.last_step
        )
        if not is_passed_on or not deeper[0].result:
            return call
        call = deeper[0]
    return None


def not_a_boolean(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find where the answer was made."""
    call = inquiry.tree.outermost
    while call:
        if cause := decision.no_return(inquiry, call):
            return cause
        result = inquiry.flow.result(call)
        passed_on = inquiry.flow.copied_from(result) if result else None
        if not (passed_on and passed_on.callee):
            return Cause(
                call.returned_at, [Fact("returned at", call=call, line=call.returned_at)], call
            )
        call = passed_on.callee
    return None


def other_grid(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find where the grid was made that the search wrote to in place of the given one."""
    trace = inquiry.trace
    if trace.stored or (trace.writes and inquiry.violation.call is None):
        return None
    for value in inquiry.run:
        placed = inquiry.flow.copied_from(value) if isinstance(value.node, ast.Assign) else None
        is_a_placement = (
            placed and len(placed.seen.symbols) == 1 and inquiry.flow.objects_changed(value)
        )
        is_a_write = value.place == trace.elsewhere and isinstance(value.node, ast.Expr)
        if is_a_placement or is_a_write:
            objects = [part for part in value.within() if part.seen.identity]
            made = (
                inquiry.flow.made(min(objects, key=lambda part: part.number).seen.identity)
                if objects
                else None
            )
            if made:
                return at(made, Fact("other grid", made=made.place, written=value.place))
    call = inquiry.call
    if call and inquiry.tree.outermost:
        first = next(one for one in reversed(list(call.stack())) if one.defined == call.defined)
        place = first.called_at if first.called_at.file else call.called_at
        return Cause(place, [Fact("called with", call=first, line=place)], first)
    return None


def skipped_cell(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Show the line at which the search was done with a cell, and the one that went on."""
    violation, writes = inquiry.violation, inquiry.trace.writes
    last = max(step for step in range(1, violation.step) if writes[step - 1][0] == violation.cell)
    return write_in_the_search(inquiry, last)


def repeated_call(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Show the line that makes the call again."""
    call = inquiry.call
    return (
        Cause(call.called_at, [Fact("called again", call=call, line=call.called_at)], call)
        if call
        else None
    )


def running_loop(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Find the `while` loop that had come round most often when the run was stopped."""
    ending = inquiry.trace.ending
    tests = [
        value
        for value in inquiry.flow.values
        if inquiry.syntax.is_test(value.node)
        and isinstance(inquiry.syntax.parent(value.node), ast.While)
    ]
    turns = Counter((test.frame, test.node) for test in tests)
    for (frame, node), count in turns.most_common(1):
        test = inquiry.flow.turns(node, frame)[-1]
        if count > 10 * inquiry.rules.size**2:
            return at(
                test,
                Fact(
                    "loop goes on", test=inquiry.shown(test), operands=inquiry.operands(*test.parts)
                ),
            )
    if ending and ending.kind in ("time", "steps") and inquiry.tree.search_calls[1:]:
        call = inquiry.tree.search_calls[1]
        return Cause(call.called_at, [Fact("recursing", line=call.called_at)], call)
    return None


def crash(inquiry: Inquiry, containers: Containers) -> Cause | None:
    """Show the values on the line that crashed, and where a wrong one came from."""
    ending = inquiry.trace.ending
    loose = _unfinished_statement(inquiry, ending.place) if ending else []
    if ending is None or not loose:
        return None
    operands = inquiry.operands(*loose)
    values = [Fact("on that line", operands=operands)] if operands else []
    for value in reversed(loose):
        origin = inquiry.flow.origin(value)
        cause = decision.ran_off_its_end(inquiry, origin)
        if cause and not _has_a_return_in_a_loop(inquiry, origin.callee):
            return cause.after(*values)
        if value.seen.kind == "int" and (cause := _index_out_of_range(inquiry, value, loose)):
            return cause.after(*values)
    targets = stored_in(inquiry.syntax.statement(loose[-1].node))
    if any(
        one.seen.kind == "str"
        and inquiry.syntax.parent(one.node) in targets
        and getattr(inquiry.syntax.parent(one.node), "value", None) is one.node
        for one in loose
    ):
        values.append(Fact("strings do not change"))
    return Cause(ending.place, values, loose[-1].call)


def _has_a_return_in_a_loop(inquiry: Inquiry, call: Call | None) -> bool:
    """Return whether a function is a search, for which None is a way to say "not found"."""
    last = inquiry.flow.last_in(call)
    return (
        last is not None
        and isinstance(last.node, ast.For)
        and any(isinstance(node, ast.Return) for node in ast.walk(last.node))
    )


def _unfinished_statement(inquiry: Inquiry, place: Place) -> list[Value]:
    """Return the values that the crashing line had worked out."""
    values = inquiry.flow.values[-200:]
    on_the_line = [
        v
        for v in values
        if v.seen.file == place.file
        and v.whole is None
        and line_of(inquiry.syntax.statement(v.node))
        <= place.line
        <= getattr(v.node, "end_lineno", 0) + 1
        and line_of(v.node) <= place.line
    ]
    loose = [
        v
        for v in on_the_line
        if inquiry.syntax.owner(v.node) and not inquiry.syntax.is_test(v.node)
    ]
    return [
        value
        for value in loose
        if value.frame == loose[-1].frame
        and line_of(inquiry.syntax.statement(value.node))
        <= place.line
        <= getattr(inquiry.syntax.statement(value.node), "end_lineno", 0)
    ]


def _index_out_of_range(inquiry: Inquiry, index: Value, loose: list[Value]) -> Cause | None:
    """Find the loop that took an index past the edge, or the list that has no room for a symbol."""
    ending, size = inquiry.trace.ending, inquiry.rules.size
    is_a_subscript = isinstance(inquiry.syntax.parent(index.node), ast.Subscript)
    is_outside = not 0 <= int(index.text or 0) < size
    if not ending or not (
        ending.error == "IndexError"
        if is_a_subscript
        else is_outside and ending.error not in ("TypeError", "AttributeError", "NameError")
    ):
        return None
    if index is not loose[-1] and is_a_subscript:
        return None
    table = loose[-2] if is_a_subscript and len(loose) > 1 else None
    is_a_digit = index.seen.symbols and (
        inquiry.reads.behind(index) or not inquiry.syntax.loops(index.node)
    )
    if table and is_a_digit and not inquiry.reads.holds_a_cell(table.seen.identity):
        made = inquiry.flow.made(table.seen.identity)
        if (
            made
            and not made.seen.symbols.strip(inquiry.rules.empty)
            and table.seen.identity not in inquiry.trace.stored
        ):
            return at(made, Fact("list made at", value=inquiry.shown(made)))
    for value in inquiry.flow.inputs(index):
        loop = inquiry.syntax.parent(value.node)
        if inquiry.syntax.is_loop_target(value.node) and loop in inquiry.syntax.loops(index.node):
            items = inquiry.flow.latest(getattr(loop, "iter", value.node), value)
            if items and items.seen.kind == "range":
                return at(items, inquiry.outcome(items))
    return None


def carried_over(alone: Inquiry, after: Inquiry) -> Cause | None:
    """Find the first value that differs when a puzzle comes second, and its source."""
    for first, second in zip(alone.run, after.run, strict=False):
        if (first.seen.node, first.text) == (second.seen.node, second.text):
            continue
        if first.seen.node != second.seen.node:
            first = alone.run[alone.run.index(first) - 1]
        for value in alone.flow.inputs(first):
            for part in value.within():
                made = alone.flow.made(part.seen.identity) or alone.flow.store(part)
                is_lasting = made and made.number < alone.trace.first_evaluation
                if made and is_lasting and _is_changed(alone, part, made):
                    facts = [Fact("made once", value=alone.shown(part), made=made.place)]
                    if first.seen.node == second.seen.node:
                        facts.insert(
                            0, Fact("differs", value=alone.shown(first), other=second.text)
                        )
                    return at(made, *facts)
        return at(first, Fact("runs part", line=first.place))
    return None


def _is_changed(inquiry: Inquiry, value: Value, made: Value) -> bool:
    """Return whether a run changes an object, or a variable, that was there before it."""
    flow, location = inquiry.flow, inquiry.flow.location(value)
    if value.seen.kind in ("list", "dict", "set"):
        return bool(flow.changes(flow.values[-1], value.seen.identity))
    return not value.seen.identity and any(
        location in flow.locations_set(one) for one in inquiry.run
    )

"""Why a test came out as it did: down through its calls, to the line that decided."""

import ast

from labkit.diagnosis.causes import coverage
from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.containers import Containers
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.language import hidden_error
from labkit.diagnosis.causes.syntax import LOAD
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call

LONGEST_CHAIN = 200


def chain(inquiry: Inquiry, value: Value) -> list[Value]:
    """Return a value, then the one that decided it, and so on for as long as a single one did."""
    found = [value]
    while len(found) < LONGEST_CHAIN and (reason := _reason(inquiry, found[-1])):
        found.append(reason)
    return found


def _reason(inquiry: Inquiry, value: Value) -> Value | None:
    flow, node = inquiry.flow, value.node
    match node:
        case ast.Constant() | ast.JoinedStr() | ast.Raise() | ast.Return(value=None):
            return flow.guard(value)
        case ast.ExceptHandler():
            before = flow.values[value.number - flow.values[0].number - 1 :: -1]
            return next((one for one in before[:20] if isinstance(one.node, ast.Raise)), None)
        case ast.BoolOp(op=op):  # one operand decides, unless all of them had to agree
            return value.parts[-1] if value.truth is isinstance(op, ast.Or) else None
        case ast.UnaryOp(op=ast.Not()):
            return value.parts[-1] if value.parts else None
        case ast.Compare() if len(value.parts) == 2 and _is_a_verdict(value.parts[1]):
            return (
                value.parts[0]
                if _is_a_verdict(flow.origin(value.parts[0]))
                or value.parts[0].seen.kind in ("bool", "NoneType")
                else None
            )
        case ast.Call(func=ast.Name(id="all" | "any" as name)) if value.truth is (name == "any"):
            items = flow.origin(value.parts[-1]) if value.parts else value
            alike = [
                one for one in items.parts if one.truth is value.truth and one.seen.kind == "bool"
            ]
            return alike[0] if items.seen.identity and alike else next(reversed(value.parts), None)
    if inquiry.is_search(value.callee) or inquiry.reads.cells(value):
        return None
    if (
        isinstance(node, LOAD)
        and value.seen.kind not in ("bool", "NoneType")
        and not _is_a_verdict(flow.origin(value))
    ):
        return None
    return flow.copied_from(value)


def _is_a_verdict(value: Value) -> bool:
    """Return whether a value is a constant of the kind that stands for yes or no."""
    if isinstance(value.node, ast.UnaryOp):
        return value.text == "-1"
    is_a_word = value.seen.kind == "str" and not value.seen.symbols
    return isinstance(value.node, ast.Constant) and (
        is_a_word or value.seen.kind in ("bool", "NoneType")
    )


def explain(inquiry: Inquiry, containers: Containers, value: Value) -> Cause:
    """Return why a value, which the run shows to be wrong, came out so."""
    steps = chain(inquiry, value)
    inside = [at for at, step in enumerate(steps) if containers.use_around(step)]
    steps = steps[: inside[0] + 1] if inside else steps  # the container answered rightly
    end = steps[-1]
    if isinstance(end.node, ast.ExceptHandler):
        return hidden_error(end)
    if cause := ran_off_its_end(inquiry, end):
        return cause
    test = _deciding(steps)
    if inside and (change := containers.last_change(end)):
        test = change
    answered = [Fact("returned", call=step.callee) for step in steps if step.callee and not inside][
        -1:
    ]
    cause = (
        _never_undone(inquiry, test)
        or _misread(inquiry, test)
        or _made_up_line(inquiry, test)
        or _miscounted(inquiry, test)
        or _fixed_limit(inquiry, test)
        or at(test, _told(inquiry, test))
    )
    tests = [
        step
        for step in steps
        if inquiry.syntax.is_condition(step.node) or isinstance(step.node, ast.Compare)
    ]
    cause.test = tests[-1] if tests else None
    return cause.after(*answered)


def _deciding(steps: list[Value]) -> Value:
    """Return the last test of a chain, or else its last statement."""
    end = steps[-1]
    if isinstance(end.node, ast.For):  # a loop that found nothing
        return end
    return end.outermost() if isinstance(end.node, ast.Constant) else end


def _told(inquiry: Inquiry, test: Value) -> Fact:
    if isinstance(test.node, ast.For):
        return Fact("loop ended", loop=test.place)
    if isinstance(test.node, ast.stmt):
        return Fact("ran", statement=inquiry.shown(test))
    return inquiry.outcome(test)


def ran_off_its_end(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find that a value is the None of a function which came to its end with no `return`."""
    call = value.callee
    if call is None or call.function == "__init__" or value.text != "None":
        return None
    return no_return(inquiry, call)


def no_return(inquiry: Inquiry, call: Call) -> Cause | None:
    """Return the cause if a call came to the end of its function."""
    last = inquiry.flow.last_in(call)
    if call.result != "None" or call.yields or inquiry.flow.result(call):
        return None
    function = inquiry.syntax.scope(last.node) if last else None
    place = call.returned_at
    is_a_statement = last is not None and isinstance(last.node, ast.Expr)
    if function and not is_a_statement:
        place = place._replace(line=getattr(function, "end_lineno", place.line))
    facts = [Fact("ran off its end", call=call, end=place)]
    match last.node if last else None:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            facts.append(Fact("printing is not returning"))
    return Cause(place, facts, call)


def _never_undone(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find that a test read a mark which was made for a placement that is gone."""
    tips = inquiry.tree.tips
    for store in inquiry.flow.inputs(test):
        if not inquiry.flow.objects_changed(store) or store.step == test.step:
            continue
        placing = inquiry.searcher(store.call)
        steps = [step for step in (store.step, store.step + 1) if 0 < step < len(tips)]
        gone = [
            tips[step]
            for step in steps
            if tips[step].step == step and inquiry.searcher(inquiry.writer(step)) is placing
        ]
        gone = [node for node in gone if node.ended and node.ended <= test.step]
        if gone and placing and inquiry.reads.cell_set_by(store) is None:
            node, ended = gone[0], gone[0].ended or 0
            undoing = [
                value
                for value in inquiry.search
                if value.step in (ended - 1, ended) and value.number > store.number
                if inquiry.flow.objects_changed(value) and inquiry.searcher(value.call) is placing
            ]
            marks = [one for one in undoing if inquiry.reads.cell_set_by(one) is None]
            same = [one for one in marks if _table(inquiry, one) == _table(inquiry, store)]
            place = next(iter(same or marks[-1:] or undoing), None)
            undo = place.place if place else inquiry.trace.sites[ended - 1].place
            data = {"store": store.place, "undo": undo, "symbol": node.symbol, "cell": node.cell}
            return Cause(undo, [inquiry.outcome(test), Fact("never undone", **data)], placing)
    return None


def _table(inquiry: Inquiry, store: Value) -> set[int]:
    """Return the outermost list that a statement stores into."""
    lists = [part for part in store.within() if part.seen.kind in ("list", "dict")]
    return {
        part.seen.identity for part in lists if not inquiry.reads.holds_a_cell(part.seen.identity)
    } and {min(lists, key=lambda part: part.number).seen.identity}


def _misread(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find that a test went by cells which no rule holds together."""
    rules, placed = inquiry.rules, inquiry.violation.cell
    reads = [read for read in inquiry.reads.nearest(test) if len(inquiry.reads.cells(read)) == 1]
    cells = list(dict.fromkeys(coverage.cells_of(inquiry, reads)))
    anchor = placed if len(cells) == 1 and placed is not None else cells[-1] if cells else None
    if anchor is None or any(set(cells) <= set(unit.cells) for unit in rules.units_of[anchor]):
        return None
    strays = [
        r
        for r in reads
        if all(inquiry.reads.cells(r)[0] not in u.cells for u in rules.units_of[anchor])
    ]
    if not strays or len(cells) > rules.size:
        return None
    read = strays[0]
    alike = inquiry.flow.turns(read.node, read.frame)
    stray = inquiry.reads.cells(read)[0]
    facts = [
        _told(inquiry, test),
        Fact(
            "stray read",
            read=inquiry.shown(read),
            operands=inquiry.operands(*read.parts[1:]),
            cell=stray,
            anchor=anchor,
        ),
    ]
    if len(cells) > 1 and _reads_whole_units(inquiry, alike) and (memory := _memory(inquiry, test)):
        return at(memory, *facts, Fact("kept since", made=memory.place))
    kind = coverage.kind_of(inquiry, alike)
    units = [unit for unit in rules.units_of[anchor] if unit.kind == kind] or rules.units_of[anchor]
    return coverage.misplaced(inquiry, [read], units[-1].cells).after(*facts)


def _reads_whole_units(inquiry: Inquiry, reads: list[Value]) -> bool:
    first = set(coverage.cells_of(inquiry, reads)[: inquiry.rules.size])
    return len(reads) <= 1 or any(first == set(unit.cells) for unit in inquiry.rules.units)


def _memory(inquiry: Inquiry, test: Value) -> Value | None:
    """Return where the object was made in which a test looked up what it had seen."""
    changed = (inquiry.flow.objects_changed(value) for value in inquiry.flow.inputs(test))
    first = next((identity for some in changed for identity in some), 0)
    return None if inquiry.reads.holds_a_cell(first) else inquiry.flow.made(first)


def _made_up_line(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find that a test was given a line which breaks a rule, and so is none of the puzzle's."""
    for value in inquiry.flow.inputs(test):
        line = value.seen.symbols
        is_given = isinstance(value.node, ast.Name) and inquiry.flow.argument(value)
        if len(line) > 1 and is_given and inquiry.rules.broken_in(line):
            made = inquiry.flow.origin(value)
            changes = inquiry.flow.changes(value)
            place = changes[-1] if changes else made
            fact = Fact("made-up line", call=value.call, line=line, made=place.place)
            return at(place, fact)
    return None


def _miscounted(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find a count that went up for an empty cell, or for cells of two kinds."""
    cells = inquiry.trace.cells_at(test.step)
    for operand in test.parts:
        count = inquiry.flow.store(operand) if operand.seen.kind == "int" else None
        if count and isinstance(count.node, ast.AugAssign):
            counted = {cells[cell] for cell in inquiry.reads.behind(count)}
            if inquiry.rules.empty in counted and len(counted) > 1:
                fact = Fact("counted an empty cell", count=inquiry.shown(count))
                return at(count, inquiry.outcome(test), fact)
    return None


def _fixed_limit(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find that a comparison went by a number which is written out on another line."""
    for operand in test.parts if isinstance(test.node, ast.Compare) else ():
        made = inquiry.flow.origin(operand)
        is_a_limit = made.seen.kind == "int" and made.text not in (
            "0",
            "1",
            str(inquiry.rules.size),
        )
        is_named = isinstance(inquiry.syntax.parent(made.node), ast.Assign)
        if isinstance(made.node, ast.Constant) and is_a_limit and is_named:
            return at(
                made,
                inquiry.outcome(test),
                Fact("set at", value=inquiry.shown(operand), made=made.place),
            )
    return None

"""Why a test came out as it did: down through its calls, to the line that decided."""

import ast
from itertools import pairwise

from labkit.diagnosis.causes import inputs
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.language import hidden_error, ran_off_its_end
from labkit.diagnosis.causes.syntax import LOAD, is_a_count
from labkit.diagnosis.causes.values import Value

LONGEST_CHAIN = 200


def explain(inquiry: Inquiry, value: Value) -> Cause:
    """Return why a value, which the run shows to be wrong, came out so."""
    steps = chain(inquiry, value)
    end = steps[-1]
    if isinstance(end.node, ast.ExceptHandler):
        return hidden_error(end)
    if cause := ran_off_its_end(inquiry, end.callee):
        return cause
    if cause := _flag_from_before(inquiry, steps):
        return cause
    test = _deciding(inquiry, end)
    cause = inputs.wrong_input(inquiry, test)
    if cause is None and inquiry.containers.use_around(end):  # so what was put in was right too
        test = end
    if cause is None and _is_only_a_return(test) and test.call and test.call.result:
        return at_the_return(test.call)
    cause = cause or at(test, inquiry.outcome(test))
    conditions = [step for step in steps if _is_a_condition(inquiry, step)]
    cause.test = conditions[-1] if conditions else None
    helpers = [step.callee for step in steps if step.callee and step is not test]
    return cause.after(Fact("returned", call=helpers[-1])) if helpers else cause


def _flag_from_before(inquiry: Inquiry, steps: list[Value]) -> Cause | None:
    """Find that a placement was judged by a variable which was set for an earlier one."""
    placed = inquiry.violation.since
    for flag, store in pairwise(steps):
        is_a_flag = inquiry.flow.is_local(flag) and isinstance(store.node, ast.Assign)
        is_older = store.step < placed == flag.step and store.frame == flag.frame
        if is_a_flag and is_older and store.is_fixed and inquiry.flow.guard(store) in steps:
            write = inquiry.trace.sites[placed - 1].place
            data = {"store": inquiry.shown(store), "write": write, "test": flag.place}
            return Cause(write, [Fact("flag from before", **data)], flag.call)
    return None


def _is_only_a_return(value: Value) -> bool:
    """Return whether a value is a `return`, or constants that are returned, as `None, None` is."""
    is_constants = isinstance(value.node, ast.Tuple) and value.is_fixed
    return isinstance((value.outermost() if is_constants else value).node, ast.Return)


def chain(inquiry: Inquiry, value: Value) -> list[Value]:
    """Return a value, then the one that decided it, and so on for as long as a single one did.

    It stops at a container, since one that answers wrongly has been found by now.
    """
    found = [value]
    while len(found) < LONGEST_CHAIN and not inquiry.containers.use_around(found[-1]):
        reason = _reason(inquiry, found[-1])
        if reason is None:
            break
        found.append(reason)
    return found


def _reason(inquiry: Inquiry, value: Value) -> Value | None:
    flow = inquiry.flow
    if value.is_constant:
        return None if _is_put_in_a_table(value) else flow.guard(value)
    match value.node:
        case ast.JoinedStr() | ast.Raise() | ast.Return(value=None):
            return flow.guard(value)
        case ast.AugAssign() | ast.Assign() if is_a_count(value.node):
            return flow.guard(value)
        case ast.AugAssign(op=ast.Add()) if fault := _last_fault_added(inquiry, value):
            return fault
        case ast.ExceptHandler():
            return flow.last_raise(value)
        case ast.BoolOp() | ast.UnaryOp() | ast.BinOp() | ast.Compare():
            return _deciding_operand(inquiry, value)
        case ast.Call(func=ast.Name(id="all" | "any" as name)):
            return _deciding_item(inquiry, value) if value.truth is (name == "any") else None
    if _is_a_list_of_faults(value) and (added := flow.changes(value)):
        return flow.guard(added[0])
    if inquiry.is_search(value.callee) or inquiry.reads.cells(value):
        return None
    if isinstance(value.node, LOAD) and not _is_a_verdict(inquiry, value):
        return None
    return flow.copied_from(value)


def _is_put_in_a_table(constant: Value) -> bool:
    """Return whether a constant marks an entry, so that what matters is which entry that is."""
    match constant.outermost().node:
        case ast.Assign(targets=[ast.Subscript(slice=index)]):
            return not isinstance(index, ast.Constant)  # as in `ok[0]`, which is only a flag
    return False


def _last_fault_added(inquiry: Inquiry, store: Value | None) -> Value | None:
    """Return the last answer of a helper by which a sum of faults went up."""
    while store and isinstance(store.node, ast.AugAssign):
        added = store.part(store.node.value)
        if added and added.truth:
            return added if added.callee else None
        store = inquiry.flow.earlier_store(store)
    return None


def _is_a_list_of_faults(value: Value) -> bool:
    is_returned = value.whole is not None and isinstance(value.whole.node, ast.Return)
    return is_returned and value.seen.kind == "list" and not value.seen.symbols


def _deciding_operand(inquiry: Inquiry, value: Value) -> Value | None:
    if not value.parts:
        return None
    first, last = value.parts[0], value.parts[-1]
    match value.node:
        case ast.UnaryOp(op=ast.Not()):
            return last
        case ast.BoolOp(op=operator):
            settles_it = value.truth is isinstance(operator, ast.Or)
            return last if settles_it or any(part.callee for part in last.within()) else None
        case ast.BinOp(op=ast.Add()) if value.seen.kind in ("int", "list"):  # a sum of faults
            return next((part for part in value.parts if part.truth and part.callee), None)
        case ast.Compare() if inquiry.syntax.is_a_code(last.node):
            return first if inquiry.is_a_status(first) else None
        case ast.Compare() if len(value.parts) == 2 and _stands_for_a_verdict(last):
            return first if _is_a_verdict(inquiry, first) else None
    return None


def _deciding_item(inquiry: Inquiry, value: Value) -> Value | None:
    """Return the item that settled an `all` or an `any`."""
    if not value.parts:
        return None
    items = inquiry.flow.origin(value.parts[-1])
    if not items.seen.identity:  # a generator, which was left at that item
        return value.parts[-1]
    verdicts = (part for part in items.parts if part.seen.kind == "bool")
    return next((verdict for verdict in verdicts if verdict.truth is value.truth), None)


def _is_a_verdict(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a value says yes or no: as True, None, a word, or a count of faults."""
    made = inquiry.flow.origin(value)
    if value.seen.kind == "NoneType":  # unless it is only the link that a new node begins with
        return made is value or getattr(inquiry.syntax.scope(made.node), "name", "") != "__init__"
    if value.seen.kind == "bool" or inquiry.is_a_status(value):
        return True
    is_a_sum = isinstance(made.node, ast.BinOp) and any(part.callee for part in made.parts)
    is_a_tally = is_a_sum or isinstance(made.node, ast.AugAssign)
    return _stands_for_a_verdict(made) or (value.seen.kind == "int" and is_a_tally)


def _stands_for_a_verdict(value: Value) -> bool:
    """Return whether a value is a constant of the kind that programs use for yes or no."""
    if not isinstance(value.node, ast.Constant | ast.UnaryOp):
        return False
    is_a_word = value.seen.kind == "str" and not value.seen.symbols
    return is_a_word or value.text in ("True", "False", "None", "0", "-1")


def _is_a_condition(inquiry: Inquiry, value: Value) -> bool:
    return inquiry.syntax.is_condition(value.node) or isinstance(value.node, ast.Compare)


def _deciding(inquiry: Inquiry, end: Value) -> Value:
    """Return the test or the statement that a chain comes down to."""
    if inquiry.containers.use_around(end):  # it answered rightly for what had been put in
        is_about_nothing = any(inquiry.is_symbol(part, inquiry.rules.empty) for part in end.parts)
        return end if is_about_nothing else inquiry.containers.last_change(end) or end
    if isinstance(end.node, ast.For):  # it found nothing, so show its look at the cell in question
        looks = [
            test
            for test in inquiry.tests(inquiry.flow.frame(end))
            if end.node in inquiry.syntax.loops(test.node)
            if inquiry.violation.cell in inquiry.reads.behind(test)
        ]
        return looks[-1] if looks else end
    return end.outermost() if end.is_constant else end

"""Why a puzzle goes wrong only after another: what was made once, and changed by the first."""

import ast
from itertools import takewhile

from labkit.diagnosis.causes.cause import Cause, Fact, Shown, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.values import Value
from labkit.running.outline import called_name, outline_of, own_nodes
from labkit.running.trace import Place


def carried_over(alone: Inquiry, after: Inquiry) -> Cause | None:
    """Find the value by which a run goes another way when its puzzle comes second."""
    return _dropped_second_try(alone) or _first_difference(alone, after)


def _first_difference(alone: Inquiry, after: Inquiry) -> Cause | None:
    if any(
        not one.run or one.run[0].number != one.trace.first_evaluation for one in (alone, after)
    ):
        return None  # a run was too long to keep its start
    pairs = list(takewhile(_are_of_one_node, zip(alone.run, after.run, strict=False)))
    differing = {first: second for first, second in pairs if first.text != second.text}
    have_parted = 0 < len(pairs) < min(len(alone.run), len(after.run))
    last = pairs[-1][0] if have_parted else None
    # A count of steps differs too, but the runs do not part over that.
    deciding = [one for one in alone.flow.inputs(last) if one in differing] if last else []
    if first := min(deciding or differing, key=lambda value: value.number, default=None):
        second = differing[first]
        kind = "differs" if first.is_shown and second.is_shown else "differs somehow"
        differs = Fact(kind, value=alone.shown(first), other=second.text)
        return (_source(alone, first, differing=first) or at(first)).after(differs)
    if last is None:
        return None
    return _source(alone, last) or at(last, Fact("runs part", line=last.place))


def _are_of_one_node(pair: tuple[Value, Value]) -> bool:
    return pair[0].seen.node == pair[1].seen.node


def _dropped_second_try(inquiry: Inquiry) -> Cause | None:
    """Find a function that asks again by calling itself, and drops what that call returns."""
    for function in outline_of(inquiry.submission).definitions:
        nodes = list(own_nodes(function.node))
        returns_a_value = any(isinstance(node, ast.Return) and node.value for node in nodes)
        if not (returns_a_value and "input" in function.mentions):
            continue
        for call in (node.value for node in nodes if isinstance(node, ast.Expr)):
            if function.node.name == called_name(call):
                place = Place(function.file, call.lineno)
                shown = Shown(inquiry.syntax.code(function.file, call), "", place)
                return Cause(place, [Fact("not stored", value=shown)])
    return None


def _source(inquiry: Inquiry, value: Value, differing: Value | None = None) -> Cause | None:
    """Return where something was made before the puzzle, which this value depends on."""
    flow = inquiry.flow
    for source in flow.inputs(value):
        for part in source.within():
            made = flow.made(part.seen.identity) or flow.store(part)
            if made is None or made.number >= inquiry.trace.first_evaluation:
                continue
            if (part is differing and part.seen.identity) or _is_changed(inquiry, part):
                made = _owner_made(inquiry, made)
                return at(made, Fact("made once", value=inquiry.shown(part), made=made.place))
    return None


def _is_changed(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a run changes this list, or the variable that it was read from."""
    flow, location = inquiry.flow, inquiry.flow.location(value)
    if flow.changes(flow.values[-1], value.seen.identity or -1):
        return True
    return location is not None and any(location in flow.locations_set(one) for one in inquiry.run)


def _owner_made(inquiry: Inquiry, made: Value) -> Value:
    """Return the call that made an object, if this value was made by its constructor."""
    while getattr(inquiry.syntax.scope(made.node), "name", "") == "__init__":
        last = inquiry.flow.frame(made)[-1]
        following = inquiry.flow.after(last)
        if following is None or not isinstance(following.node, ast.Call):
            break
        made = following
    return made

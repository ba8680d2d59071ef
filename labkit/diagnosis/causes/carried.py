"""Why a puzzle goes wrong only after another: what was made once, and changed by the first."""

import ast

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.values import Value


def carried_over(alone: Inquiry, after: Inquiry) -> Cause | None:
    """Find the first value that differs when a puzzle comes second, and its source."""
    if any(
        not one.run or one.run[0].number != one.trace.first_evaluation for one in (alone, after)
    ):
        return None  # a run was too long to keep its start
    previous = None
    for first, second in zip(alone.run, after.run, strict=False):
        if first.seen.node != second.seen.node and previous:
            return _source(alone, previous) or at(previous, Fact("runs part", line=previous.place))
        if first.text != second.text:
            differs = Fact("differs", value=alone.shown(first), other=second.text)
            return (_source(alone, first) or at(first)).after(differs)
        previous = first
    return None


def _source(inquiry: Inquiry, value: Value) -> Cause | None:
    """Return where something was made before the puzzle, which this value depends on."""
    flow = inquiry.flow
    for source in flow.inputs(value):
        for part in source.within():
            made = flow.made(part.seen.identity) or flow.store(part)
            if made and made.number < inquiry.trace.first_evaluation and _is_changed(inquiry, part):
                made = _owner_made(inquiry, made)
                return at(made, Fact("made once", value=inquiry.shown(part), made=made.place))
    return None


def _is_changed(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a run changes this list, or the variable that it was read from."""
    flow, location = inquiry.flow, inquiry.flow.location(value)
    is_an_object = value.seen.identity and value.seen.kind not in ("list", "dict", "set", "tuple")
    if flow.changes(flow.values[-1], value.seen.identity or -1) or (is_an_object and value.text):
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

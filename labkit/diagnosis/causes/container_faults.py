"""Which line of a container is to blame, once it has given a wrong answer."""

import ast
from collections.abc import Sequence

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.container_laws import (
    Change,
    Mismatch,
    changes_seen,
    first_mismatch,
    first_wrong_change,
)
from labkit.diagnosis.causes.containers import Role, Use
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.values import Value

_CHANGING = (Role.CHANGES, Role.TAKES, Role.CLEARS)


def container_fault(inquiry: Inquiry) -> Cause | None:
    """Find a container that changed wrongly, or answered wrongly, before the violation."""
    for uses in inquiry.containers.classes:
        changes = [one for one in changes_seen(uses) if one.use.site.step <= inquiry.violation.step]
        if change := first_wrong_change(changes) or _uncounted(inquiry, changes):
            return _wrong_change(inquiry, change)
    return _wrong_answer(inquiry)


def _uncounted(inquiry: Inquiry, changes: Sequence[Change]) -> Change | None:
    """Return a change of the items that left alone the count which its method keeps otherwise."""
    moving = [change for change in changes if change.gained or change.lost]
    counting = [change for change in moving if any(map(_is_a_count, change.use.stores))]
    methods = {change.use.method for change in counting}
    return next((one for one in moving if one.use.method in methods and one not in counting), None)


def _is_a_count(store: Value) -> bool:
    """Return whether a store is like `self.size += 1`."""
    return any(part.text == "1" and isinstance(part.node, ast.Constant) for part in store.within())


def _wrong_change(inquiry: Inquiry, change: Change) -> Cause:
    """Return the line of a method that did its work on the items, or that ended it too soon."""
    use, values = change.use, _values_in(inquiry, change.use)
    stores = [
        one for one in use.stores if _is_lasting(inquiry, one, values[0]) and not _is_a_count(one)
    ]
    copying = [
        one
        for one in use.stores
        if change.lost and inquiry.syntax.loops(one.node) and one not in stores
    ]
    if copying:
        culprit = copying[-1]
    elif change.gained or change.lost:
        culprit = (stores or use.stores or [use.site])[-1]
    else:
        culprit = _last_act(inquiry, values) or use.site
    fact = Fact("changed from", call=str(use), before=change.before, after=change.after)
    return at(
        culprit, fact, Fact("inside", line=culprit.place, function=_function(inquiry, culprit))
    )


def _last_act(inquiry: Inquiry, values: list[Value]) -> Value | None:
    """Return the last line of a method that was more than a test or a `return`."""
    acts = [
        value
        for value in values
        if isinstance(value.node, ast.Assign | ast.AugAssign | ast.Expr)
        if _function(inquiry, value) != "__init__"
    ]
    dropping = [
        act for act in acts if isinstance(act.node, ast.Expr) and act.parts[0].seen.identity
    ]
    return next(reversed(dropping or acts), None) or _pivot(inquiry, values)


def _function(inquiry: Inquiry, value: Value) -> str:
    return str(getattr(inquiry.syntax.scope(value.node), "name", ""))


def _wrong_answer(inquiry: Inquiry) -> Cause | None:
    """Return the first use before the violation that no reading of its class explains."""
    symbols = inquiry.rules.symbols[1:]
    found = filter(None, (first_mismatch(uses, symbols) for uses in inquiry.containers.classes))
    in_time = [one for one in found if one.use.site.step <= inquiry.violation.step]
    mismatch = min(in_time, key=lambda one: one.use.site.number, default=None)
    if mismatch is None:
        return None
    use = mismatch.use
    changes = [one for one in mismatch.history if one.role in _CHANGING]
    own = [
        one for one in changes if one.role is Role.CLEARS or mismatch.item in (one.item, one.result)
    ]
    since = changes[changes.index(own[-1]) :] if own else changes
    before = list(map(str, since))
    if use.role is Role.LOOPS:
        fact = Fact("loop gave", before=before, loop=use.site.place, items=list(use.items))
    else:
        fact = Fact(
            "method gave", before=before, call=str(use), result=use.call and use.call.result
        )
    culprit = _culprit(inquiry, mismatch, since, is_about_the_item=bool(own))
    function = _function(inquiry, culprit)
    return at(culprit, fact, Fact("inside", line=culprit.place, function=function))


def _culprit(
    inquiry: Inquiry, mismatch: Mismatch, changes: Sequence[Use], is_about_the_item: bool
) -> Value:
    """Return the line that lost or kept the item, or the one that missed it.

    `changes` begin with the last that was about the item, if any was.
    """
    use, flow = mismatch.use, inquiry.flow
    reading = _values_in(inquiry, use)
    made_by = [flow.store(value) for value in reading]
    if not is_about_the_item:  # so another change moved it, or the reader made it up
        moving = [store for store in made_by if any(store in one.stores for one in changes)]
        return next(filter(None, moving), None) or _pivot(inquiry, reading) or use.site
    change, *later = changes
    changing = _values_in(inquiry, change)
    lasting = [store for store in change.stores if _is_lasting(inquiry, store, changing[0])]
    if not lasting:
        return _last_act(inquiry, changing) or change.site
    if not mismatch.is_due:
        return lasting[0] if any(store in lasting for store in made_by) else lasting[-1]
    if lost := _overwritten(inquiry, lasting, later):
        return lost
    looks_at_a_size = use.role in (Role.COUNTS, Role.TESTS_EMPTY)
    if looks_at_a_size and not any(store in change.stores for store in made_by):
        return lasting[-1]
    last_stores = [store for one in changes for store in one.stores][-1:]
    return _pivot(inquiry, reading) or next(iter(last_stores), use.site)


def _overwritten(inquiry: Inquiry, stores: list[Value], later: Sequence[Use]) -> Value | None:
    """Return a later store into the same place, by a call that had not read what was there."""
    flow = inquiry.flow
    locations = {location for store in stores for location in flow.locations_set(store)}
    for use in later:
        read = {flow.location(value) for value in _values_in(inquiry, use) if _is_kept(value)}
        for store in use.stores:
            is_replaced = set(flow.locations_set(store)) & locations - read
            if is_replaced and isinstance(store.node, ast.Assign):
                return store
    return None


def _is_kept(value: Value) -> bool:
    """Return whether a value went into a store or a new node, and was not only tested."""
    return isinstance(value.outermost().node, ast.Assign | ast.AugAssign)


def _is_lasting(inquiry: Inquiry, store: Value, first: Value) -> bool:
    """Return whether a store went into an object that was there before the call's first value."""
    made = map(inquiry.flow.made, inquiry.flow.objects_changed(store))
    return any(one is not None and one.number <= first.number for one in made)


def _values_in(inquiry: Inquiry, use: Use) -> list[Value]:
    """Return the values that the container's own methods made for a use."""
    if use.role is Role.LOOPS:
        last = inquiry.flow.last_in(use.call)
        return inquiry.flow.frame(last) if last else []
    calls = set(use.call.within()) if use.call else set()
    return [value for value in inquiry.flow.values if value.call in calls]


def _pivot(inquiry: Inquiry, values: list[Value]) -> Value | None:
    """Return the line that ended a method's work: its last test or loop, or else its last line."""
    own = [value for value in values if value.frame == values[-1].frame]
    if own and isinstance(own[-1].node, ast.Return) and inquiry.syntax.loops(own[-1].node):
        return own[-1]
    heads = [
        one for one in own if inquiry.syntax.is_test(one.node) or isinstance(one.node, ast.For)
    ]
    return next(reversed(heads or own), None)

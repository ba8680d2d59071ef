"""Which line of a container is to blame, once it has broken one of the laws."""

import ast
from collections.abc import Hashable
from dataclasses import replace

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.container_laws import Fault, Law, faults
from labkit.diagnosis.causes.containers import Role, Use, compares_with
from labkit.diagnosis.causes.coverage import early_exit
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.language import ran_off_its_end
from labkit.diagnosis.causes.syntax import is_a_count, parameters
from labkit.diagnosis.causes.values import Value
from labkit.running.outline import outline_of
from labkit.running.trace import Call, Place


def container_fault(inquiry: Inquiry) -> Cause | None:
    """Find the first container that changed wrongly, or answered wrongly, before the violation."""
    violation, symbols = inquiry.violation, inquiry.rules.symbols[1:]
    wanted = violation.symbol if violation.breach else ""
    found = (one for uses in inquiry.containers.classes for one in faults(uses, symbols, wanted))
    in_time = [fault for fault in found if fault.use.site.step <= violation.step]
    fault = min(in_time, key=lambda one: one.use.site.number, default=None)
    if fault is None:
        return None
    alike = [one for one in in_time if (one.law, one.use.method) == (fault.law, fault.use.method)]
    alike = [one for one in alike if one.use.site.step < violation.since]
    fault = next((one for one in reversed(alike) if _is_about(one.use, wanted)), fault)
    if cause := _count_gone_astray(inquiry, fault):
        return cause
    culprit = _culprit(inquiry, fault) or fault.use.site
    stored = culprit.parts[0] if isinstance(culprit.node, ast.Assign) and culprit.parts else None
    if stored and (cause := ran_off_its_end(inquiry, stored.callee)):
        return cause.after(_what_it_did(fault))
    if cause := _argument_dropped(inquiry, fault.use):
        return cause.after(_what_it_did(fault))
    place = culprit.place
    if fault.law is Law.LEAVES_ITS_ITEM and fault.use.call and _is_a_stub(inquiry, fault):
        place = fault.use.call.returned_at
    facts = [_what_it_did(fault), _inside(inquiry, culprit, place)]
    if fault.law is Law.SKIPS_THE_COUNT:
        facts.insert(1, Fact("no count", call=str(fault.use)))
    return Cause(place, facts, fault.use.call)


def swap_before_the_values(inquiry: Inquiry) -> Call | None:
    """Return a call that replaced one item by another, too early for its values to be kept."""
    first_kept = inquiry.flow.values[0].seen.calls_before if inquiry.flow.values else 0
    for call in inquiry.trace.calls[:first_kept]:
        if call.items_before is not None and call.items_after is not None:
            before, after = set(call.items_before), set(call.items_after)
            if before - after and after - before:
                return call
    return None


def _is_about(use: Use, symbol: str) -> bool:
    return bool(symbol) and (symbol == use.item or symbol in use.lost)


def _argument_dropped(inquiry: Inquiry, use: Use) -> Cause | None:
    """Find that a method made a node, whose constructor never reads one of its parameters."""
    stores = [store for store in use.stores if _is_making_a_node(inquiry, store)]
    for store in reversed(stores):
        constructor = inquiry.syntax.scope(store.node)
        used = {node.id for node in ast.walk(constructor) if isinstance(node, ast.Name)}
        unused = [name for name in parameters(constructor) if name not in used]
        if unused and isinstance(getattr(store.node, "value", None), ast.Constant):
            return at(store, Fact("never used", line=store.place, name=unused[0]))
    return None


def _count_gone_astray(inquiry: Inquiry, fault: Fault) -> Cause | None:
    """Find the change that parted a container's count from its items, if a reader went by that."""
    reader = fault.use
    if reader.role not in (Role.TESTS_EMPTY, Role.COUNTS):
        return None
    uses = [use for uses in inquiry.containers.classes for use in uses]
    uses = [use for use in uses if use.instance == reader.instance and use.after is not None]
    changes = [use for use in uses if use.role in (Role.CHANGES, Role.TAKES)]
    counted = {place for use in changes for place in _counts_set(inquiry, use)}
    if not any(inquiry.flow.location(value) in counted for value in reader.values):
        return None
    for use in changes:
        is_resized = use.gained.total() != use.lost.total()
        if use.site.number < reader.site.number and use.counts != is_resized:
            store = _harmful_store(inquiry, use) or use.site
            change = _what_it_did(Fault(Law.SKIPS_THE_COUNT, replace(use, role=Role.CHANGES)))
            facts = [] if use.is_inferred else [change]  # whose items were not seen
            facts += [] if use.counts else [Fact("no count", call=str(use))]
            facts += [_what_it_did(fault), _inside(inquiry, store)]
            return Cause(store.place, facts, use.call)
    return None


def _counts_set(inquiry: Inquiry, use: Use) -> list[Hashable]:
    counts = [store for store in use.stores if is_a_count(store.node)]
    return [place for store in counts for place in inquiry.flow.locations_set(store)]


def _inside(inquiry: Inquiry, culprit: Value, place: Place | None = None) -> Fact:
    line = place or culprit.place
    function = outline_of(inquiry.submission).function_at(line)
    return Fact("inside", line=line, function=function.node.name if function else "")


def _is_a_stub(inquiry: Inquiry, fault: Fault) -> bool:
    """Return whether a method never does its work, nor tests anything."""
    use = fault.use
    return not (fault.good or _harmful_store(inquiry, use) or inquiry.tests(use.values))


def _what_it_did(fault: Fault) -> Fact:
    use = fault.use
    data = {"kind": use.receiver.seen.kind, "call": str(use), "before": use.before}
    given = use.call.result if use.call else use.site.text
    if use.is_inferred and use.role is Role.TESTS and use.holds_its_item:
        return Fact("had been put in", item=use.item, result=given, **data)
    if use.is_inferred and use.role is not Role.LOOPS:
        return Fact("had been given", result=given, **data)
    match use.role:
        case Role.CHANGES if fault.law is Law.MISSES_AN_ITEM:
            return Fact("did not find it", item=use.item, **data)
        case Role.CHANGES | Role.CLEARS:
            is_the_same = use.before == use.after
            return Fact(
                "left as it was" if is_the_same else "changed from", after=use.after, **data
            )
        case Role.TAKES if use.result in use.lost:  # so the fault is in what else it took
            return Fact("changed from", after=use.after, **data)
        case Role.TESTS:
            kind = "held it" if use.holds_its_item else "did not hold it"
            return Fact(kind, item=use.item, result=use.call and use.call.result, **data)
        case Role.GETS if fault.law is Law.GIVES_ONE_TWICE:
            return Fact("both gave", other=str(fault.good[0]), result=use.result, **data)
        case Role.LOOPS:
            return Fact("loop gave", loop=use.site.place, items=use.items, **data)
        case Role.COMBINES:
            result = use.site.seen.items if use.site.seen.identity else use.after
            other = use.site.parts[-1].seen.items
            method = use.call.function if use.call else ""
            return Fact("combined", method=method, other=other, after=result, **data)
    return Fact("method gave", result=given, **data)


def _culprit(inquiry: Inquiry, fault: Fault) -> Value | None:
    use = fault.use
    match fault.law:
        case Law.MOVES_ANOTHER if use.finds_its_item and not use.holds_its_item:
            return _search_loop(inquiry, use) or use.match
        case Law.MOVES_ANOTHER | Law.SKIPS_THE_COUNT:
            return _harmful_store(inquiry, _inner_loss(use) or use)
        case Law.COMBINES_WRONGLY:
            return _choice(inquiry, use) or inquiry.flow.result(use.call)
        case Law.GIVES_ONE_TWICE:
            walks = (one for one in use.values if isinstance(one.node, ast.For))
            return next(walks, None) or _last_test(inquiry, use.values)
        case Law.LEAVES_ITS_ITEM:
            return _missed_item(inquiry, use) or _work_not_done(inquiry, fault)
        case Law.MISSES_AN_ITEM:
            return _missed_item(inquiry, use) or _last_test(inquiry, use.values)
        case Law.MAKES_UP_AN_ITEM:
            return _search_loop(inquiry, use) or _last_test(inquiry, use.values)
    result = inquiry.flow.result(use.call)
    if result is None:
        return next(reversed(use.values), None)
    picked = inquiry.flow.copied_from(result) or result
    while isinstance(picked.node, ast.Name | ast.Assign):
        picked = inquiry.flow.copied_from(picked) or result
    return picked if picked in use.values else result


def _choice(inquiry: Inquiry, use: Use) -> Value | None:
    """Return the test by which a method picks items one by one, or else its work on them."""
    own = [value for value in use.values if value.call is use.call]
    tests = [one for one in inquiry.tests(own) if inquiry.syntax.loops(one.node)]
    picks = [one for one in tests if isinstance(inquiry.syntax.parent(one.node), ast.If)]
    if picks:
        return picks[-1]
    store = _harmful_store(inquiry, use)
    turns = [one for one in own if inquiry.syntax.is_loop_target(one.node)]
    is_its_own = store is not None and store.call is use.call  # and not that of a sound `add`
    return turns[-1] if turns and not is_its_own else store


def _inner_loss(use: Use) -> Use | None:
    """Return the call of one of its own methods in which a container lost items."""
    for call in use.call.children if use.call else ():
        inner = replace(use, call=call, before=call.items_before, after=call.items_after)
        if inner.before == use.before and inner.after is not None and inner.lost:
            return inner
    return None


def _harmful_store(inquiry: Inquiry, use: Use) -> Value | None:
    """Return the statement that did a method's work on the items."""
    stores = [store for store in use.stores if not _is_making_a_node(inquiry, store)]
    of_items = [store for store in stores if not is_a_count(store.node)]
    copying = [store for store in of_items if inquiry.syntax.loops(store.node)]
    return next(reversed(copying or of_items or stores), None)


def _is_making_a_node(inquiry: Inquiry, value: Value) -> bool:
    return getattr(inquiry.syntax.scope(value.node), "name", "") == "__init__"


def _search_loop(inquiry: Inquiry, use: Use) -> Value | None:
    """Return the first test, or the items, of the loop in which a method looks for its item."""
    for value in use.values:
        loop = inquiry.syntax.parent(value.node)
        if isinstance(loop, ast.While | ast.For) and compares_with(loop, inquiry.syntax):
            return value
    return None


def _missed_item(inquiry: Inquiry, use: Use) -> Value | None:
    """Return why the loop that looks for an item never came to it."""
    head = _search_loop(inquiry, use)
    if head is None or use.finds_its_item or not use.holds_its_item:
        return None
    loop = inquiry.syntax.parent(head.node)
    assert loop
    if leaving := early_exit(inquiry, loop, head):
        return leaving
    first, *later = use.before or [""]
    if isinstance(loop, ast.While) and later and first == use.item:  # so it started too far on
        cursors = (part for part in head.within() if inquiry.flow.is_local(part))
        return next(filter(None, map(inquiry.flow.store, cursors)), head)
    return head


def _work_not_done(inquiry: Inquiry, fault: Fault) -> Value | None:
    """Return the statement that moves the item on other occasions, or else the method's last."""
    use = fault.use
    for value in use.values:
        if isinstance(value.node, ast.Expr) and value.parts and value.parts[0].seen.identity:
            return value  # which makes a node, and drops it
    if not use.stores and (test := _turned_away(inquiry, use)):
        return test
    acts = [
        value
        for value in use.values
        if isinstance(value.node, ast.Assign | ast.AugAssign | ast.Expr)
        if not _is_making_a_node(inquiry, value)
    ]
    uncounted = [act for act in acts if not is_a_count(act.node)]
    if _harmful_store(inquiry, use) is None or not use.looks_for_its_item:
        ran = {value.node for value in use.values}
        usual = (_harmful_store(inquiry, good) for good in reversed(fault.good))
        skipped = next((store for store in usual if store and store.node not in ran), None)
        last = [*use.values[-3:], *(() if use.looks_for_its_item else uncounted[-1:])]
        if skipped and not any(_stores_a_variable(inquiry, one) for one in last):
            return _test_against(inquiry, use, skipped) or skipped
    if match := use.match:  # so what comes next is to move it
        uncounted = [act for act in uncounted if act.number > match.number][:1] or uncounted
    return next(reversed(uncounted or acts), None) or _last_test(inquiry, use.values)


def _test_against(inquiry: Inquiry, use: Use, skipped: Value) -> Value | None:
    """Return the test, of a position that was found, that kept a use from some statement."""
    around = [node for node, _ in inquiry.syntax.ancestors(skipped.node)]
    for test in reversed(inquiry.tests(use.values)) if use.finds_its_item else ():
        branch = inquiry.syntax.parent(test.node)
        if isinstance(branch, ast.If) and branch in around and not test.truth:
            return None if inquiry.syntax.loops(branch) else test
    return None


def _turned_away(inquiry: Inquiry, use: Use) -> Value | None:
    """Return the test, outside any loop, that made a method return before it did its work."""
    result = inquiry.flow.result(use.call)
    branch = inquiry.syntax.parent(result.node) if result else None
    if result is None or not isinstance(branch, ast.If) or branch.body != [result.node]:
        return None
    return None if inquiry.syntax.loops(branch) else inquiry.flow.latest(branch.test, result)


def _stores_a_variable(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a statement sets only a local name, which changes no container."""
    return isinstance(value.node, ast.Assign) and not inquiry.flow.objects_changed(value)


def _last_test(inquiry: Inquiry, values: list[Value]) -> Value | None:
    """Return the line that ended a method's work: its last test or loop, or else its last line."""
    own = [value for value in values if value.frame == values[-1].frame]
    if own and isinstance(own[-1].node, ast.Return) and inquiry.syntax.loops(own[-1].node):
        return own[-1]
    heads = [
        one for one in own if inquiry.syntax.is_test(one.node) or isinstance(one.node, ast.For)
    ]
    return next(reversed(heads or own), None)

"""Two things that are one: a list in two places, or a variable that all calls share."""

import ast
from collections import defaultdict

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import method_name, parameters
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call


def shared_list(inquiry: Inquiry) -> Cause | None:
    """Find a list that was changed, and that is several rows, or belongs to several instances."""
    for identity, holders in _holders(inquiry).items():
        (owner, first), *others = holders.items()
        made = inquiry.flow.made(identity)
        for other_owner, other in others:
            bases = first.parts[0], other.parts[0]
            if not (made and inquiry.flow.changes(inquiry.run[-1], identity)):
                break
            if other_owner[0] == owner[0] and isinstance(other.node, ast.Subscript):
                return _same_row(inquiry, made, inquiry.flow.made(owner[0]) or made)
            is_made_once = _is_made_once(inquiry, made) and not inquiry.reads.holds_a_cell(identity)
            if is_made_once and bases[0].seen.kind == bases[1].seen.kind:
                fact = Fact("same part", value=inquiry.shown(made), kind=bases[0].seen.kind)
                return at(made, fact, Fact("one list"))
    return None


def _same_row(inquiry: Inquiry, row: Value, table: Value) -> Cause:
    """Return where a table got one row many times. One that began empty is not to blame."""
    if table.text == "[]":
        fact = Fact("row made once", row=row.place, table=table.place, kind=row.seen.kind)
        return at(row, fact, Fact("one list"))
    fact = Fact("same row", value=inquiry.shown(table), kind=row.seen.kind)
    return at(table, fact, Fact("one list"))


def shared_object(inquiry: Inquiry) -> Cause | None:
    """Find a list made as `[Thing()] * n`, two of whose places were used as if they were two."""
    keys: dict[tuple[int, int], set[str]] = defaultdict(set)
    for value in inquiry.run:
        if isinstance(value.node, ast.Subscript) and value.seen.identity and value.parts[1:]:
            owner, key = value.parts[0].seen.identity, value.parts[1].text
            keys[owner, value.seen.identity].add(key)
    for (owner, identity), used in keys.items():
        table = inquiry.flow.made(owner)
        if len(used) < 2 or table is None or not isinstance(table.node, ast.BinOp):
            continue
        for item in table.within():
            if isinstance(item.node, ast.Call) and item.seen.identity == identity:
                return at(table, Fact("same row", value=inquiry.shown(table), kind=item.seen.kind))
    return None


def shallow_copy(inquiry: Inquiry, store: Value) -> Cause | None:
    """Find that a placement went into a copy which shares that list with its original."""
    holders = _holders(inquiry)
    began = inquiry.search[0].number
    for part in store.within():
        others = holders.get(part.seen.identity, {})
        if not part.parts or len(others) < 2 or inquiry.flow.location(part) is None:
            continue
        copy = part.parts[0]
        made = inquiry.flow.made(copy.seen.identity)
        kinds = [load.parts[0].seen.kind for load in others.values()]
        if made and made.number > began and kinds.count(copy.seen.kind) > 1:
            given = inquiry.flow.store(part)
            place = given if given and given.number > began else made
            fact = Fact("shallow copy", made=place.place, changed=store.place)
            return at(place, fact)
    return None


def _holders(inquiry: Inquiry) -> dict[int, dict[tuple[int, str], Value]]:
    """Return, for each list that was read from several places, the first read from each."""
    found: dict[int, dict[tuple[int, str], Value]] = defaultdict(dict)
    for value in inquiry.flow.values:
        if value.seen.kind in ("list", "dict", "set") and value.parts:
            match inquiry.flow.location(value):
                case (int(owner), str(key)) if not key.startswith("-"):
                    found[value.seen.identity].setdefault((owner, key), value)
    return {identity: holders for identity, holders in found.items() if len(holders) > 1}


def _is_made_once(inquiry: Inquiry, made: Value) -> bool:
    """Return whether an object was made in a class's body, or as a default argument."""
    parent = inquiry.syntax.parent(made.node)
    in_a_class = isinstance(inquiry.syntax.scope(made.node), ast.ClassDef)
    return in_a_class or isinstance(parent, ast.arguments)


def shared_name(inquiry: Inquiry) -> Cause | None:
    """Find a name that a call of the search read before and after it recursed, with two values."""
    violation = inquiry.violation
    steps = (violation.since, violation.since + 1, violation.step)
    for call in dict.fromkeys(inquiry.searcher(inquiry.writer(step)) for step in steps):
        if call and (cause := _changed_by_a_deeper_call(inquiry, call)):
            return cause
    return None


def reused_name(inquiry: Inquiry) -> Cause | None:
    """Find that a call wrote to two cells by one name, which another loop had set in between."""
    flow = inquiry.flow
    last_read: dict[object, tuple[Value, Value]] = {}  # by variable, with what had set it
    for store in (value for value in flow.values if _is_a_write(inquiry, value)):
        for index in (part for part in store.within() if part.seen.kind == "int"):
            setter = flow.store(index) if flow.is_local(index) else None
            if setter is None:
                continue
            earlier, earlier_setter = last_read.get(flow.location(index), (index, setter))
            last_read[flow.location(index)] = index, setter
            loop = inquiry.syntax.parent(setter.node)
            is_over = isinstance(loop, ast.For) and loop not in inquiry.syntax.loops(index.node)
            if is_over and setter.node is not earlier_setter.node and earlier.text != index.text:
                before, after = inquiry.shown(earlier), inquiry.shown(index)
                return at(
                    setter, Fact("name reused", before=before, after=after, loop=setter.place)
                )
    return None


def _is_a_write(inquiry: Inquiry, value: Value) -> bool:
    if isinstance(value.node, ast.Expr):
        return method_name(value.node.value) == "setCell"
    return isinstance(value.node, ast.Assign) and inquiry.reads.cell_set_by(value) is not None


def _changed_by_a_deeper_call(inquiry: Inquiry, call: Call) -> Cause | None:
    last_read: dict[object, Value] = {}
    for value in inquiry.flow.values:
        if not _is_shared_state(inquiry, value, call):
            continue
        location, store = inquiry.flow.location(value), inquiry.flow.store(value)
        earlier, last_read[location] = last_read.get(location), value
        if earlier is None or store is None or inquiry.searcher(store.call) in (call, None):
            continue
        is_another = (earlier.text, earlier.seen.identity) != (value.text, value.seen.identity)
        if is_another and earlier.number < store.number:
            kind = "replaced" if value.seen.identity else "changed"
            before, after = inquiry.shown(earlier), inquiry.shown(value)
            fact = Fact(kind, store=store.place, before=before, after=after)
            return at(store if value.seen.identity else value, fact, Fact("shared by calls"))
    return None


def _is_shared_state(inquiry: Inquiry, value: Value, call: Call) -> bool:
    """Return whether a call, or a helper, read a global or an attribute of the searching object.

    A flag or a count is meant to be shared, and so is the grid.
    """
    flow = inquiry.flow
    if not isinstance(value.node, ast.Name | ast.Attribute) or flow.is_local(value):
        return False
    if value.seen.kind in ("bool", "NoneType") or inquiry.searcher(value.call) is not call:
        return False
    is_a_count = flow.location(value) in flow.locations_set(value.outermost())
    is_elsewhere = (
        bool(value.parts) and value.call is not call and not _is_self(inquiry, value.parts[0], call)
    )
    return not (is_a_count or is_elsewhere or inquiry.reads.cells(value))


def _is_self(inquiry: Inquiry, value: Value, call: Call) -> bool:
    """Return whether a value is the object that a method was called on."""
    last = inquiry.flow.last_in(call)
    if last is None:
        return False
    name = parameters(inquiry.syntax.scope(last.node))[:1]
    own = (one for one in inquiry.flow.frame(last) if getattr(one.node, "id", "") in name)
    return any(one.seen.identity == value.seen.identity for one in own)

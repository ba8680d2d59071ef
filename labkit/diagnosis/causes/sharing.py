"""Two things that are one: a list in two places, or a variable that all calls share."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import parameters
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
                table = inquiry.flow.made(owner[0]) or made
                return at(table, Fact("same row", value=inquiry.shown(table)), Fact("one list"))
            is_made_once = _is_made_once(inquiry, made) and not inquiry.reads.holds_a_cell(identity)
            if is_made_once and bases[0].seen.kind == bases[1].seen.kind:
                fact = Fact("same part", value=inquiry.shown(made), kind=bases[0].seen.kind)
                return at(made, fact, Fact("one list"))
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
            return at(place, fact, Fact("one list"))
    return None


def _holders(inquiry: Inquiry) -> dict[int, dict[tuple[int, str], Value]]:
    """Return, for each list that was read from several places, the first read from each."""
    found: dict[int, dict[tuple[int, str], Value]] = defaultdict(dict)
    for value in inquiry.flow.values:
        if value.seen.kind == "list" and value.parts:
            match inquiry.flow.location(value):
                case (int(owner), str(key)) if not key.startswith("-"):
                    found[value.seen.identity].setdefault((owner, key), value)
    return {identity: holders for identity, holders in found.items() if len(holders) > 1}


def _is_made_once(inquiry: Inquiry, made: Value) -> bool:
    """Return whether an object was made in a class's body, or as a default argument."""
    parent = inquiry.syntax.parent(made.node)
    in_a_class = isinstance(inquiry.syntax.scope(made.node), ast.ClassDef)
    return in_a_class or isinstance(parent, ast.arguments)


def changed_by_a_deeper_call(inquiry: Inquiry, call: Call | None) -> Cause | None:
    """Find a name that a call of the search read before and after it recursed, with two values."""
    if not inquiry.is_search(call):
        return None
    before: dict[object, Value] = {}
    for value in _own_loads(inquiry, call):
        location, store = inquiry.flow.location(value), inquiry.flow.store(value)
        earlier = before.get(location)
        before[location] = value
        if not (earlier and store and store.number > earlier.number):
            continue
        has_changed = (earlier.text, earlier.seen.identity) != (value.text, value.seen.identity)
        if has_changed and inquiry.searcher(store.call) is not call:
            shown = {"before": inquiry.shown(earlier), "after": inquiry.shown(value)}
            kind = "replaced" if value.seen.identity else "changed"
            return at(store, Fact(kind, store=store.place, **shown), Fact("shared by calls"))
    return None


def _own_loads(inquiry: Inquiry, call: Call | None) -> Iterable[Value]:
    """Yield the globals and attributes that a call and its helpers read, less flags and counts."""
    for value in inquiry.flow.values:
        if value.call is None or not isinstance(value.node, ast.Name | ast.Attribute):
            continue
        if value.seen.kind in ("bool", "NoneType") or inquiry.flow.is_local(value):
            continue
        statement = value.outermost()
        is_a_count = inquiry.flow.location(value) in inquiry.flow.locations_set(statement)
        is_own = inquiry.searcher(value.call) is call and not inquiry.reads.cells(value)
        if is_own and not is_a_count and not _is_in_a_part(inquiry, value, call):
            yield value


def _is_in_a_part(inquiry: Inquiry, value: Value, call: Call | None) -> bool:
    """Return whether a helper reads an attribute of its own object, and not the search's."""
    if value.call is call or not isinstance(value.node, ast.Attribute) or not value.parts:
        return False
    last = inquiry.flow.last_in(call)
    names = parameters(inquiry.syntax.scope(last.node)) if last else []
    given = (
        one
        for one in (inquiry.flow.frame(last) if last else [])
        if getattr(one.node, "id", "") in names[:1]
    )
    return value.parts[0].seen.identity not in {one.seen.identity for one in given}

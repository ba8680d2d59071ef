"""Following a recorded value back: what it was made from, and which test let it be made."""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator

from labkit.diagnosis.causes.syntax import (
    LOAD,
    Syntax,
    can_exit,
    is_a_count,
    parameters,
    stored_in,
    takes_an_item,
)
from labkit.diagnosis.causes.values import Value, values_of
from labkit.running.outline import called_name
from labkit.running.submission import Submission
from labkit.running.trace import Call, Trace

MOST_INPUTS = 300
MOST_ARGUMENT_PARTS = 40


class Dataflow:
    """The values of one run. A *location* is a variable of one call, an attribute or an item."""

    def __init__(self, trace: Trace, submission: Submission) -> None:
        self.syntax = Syntax(submission)
        self.values = values_of(trace, self.syntax)
        self._by_node: dict[tuple[int, ast.AST], list[Value]] = defaultdict(list)
        self._by_syntax: dict[ast.AST, list[Value]] = defaultdict(list)
        self._by_frame: dict[int, list[Value]] = defaultdict(list)
        self._stores: dict[Hashable, list[Value]] = defaultdict(list)  # by location
        self._changes: dict[int, list[Value]] = defaultdict(list)  # by the identity of an object
        self._first_seen: dict[int, Value] = {}  # likewise
        self._by_call: dict[Call | None, list[Value]] = defaultdict(list)
        self._sites: dict[Call | None, Value] = {}
        for value in self.values:
            self._index(value)

    def _index(self, value: Value) -> None:
        seen, node = value.seen, value.node
        self._by_node[seen.frame, node].append(value)
        self._by_syntax[node].append(value)
        self._by_frame[seen.frame].append(value)
        self._first_seen.setdefault(seen.identity, value)
        self._by_call[value.call].append(value)
        self._sites[value.callee] = value
        if not isinstance(node, ast.stmt) and not stored_in(node):
            return
        for location in self.locations_set(value):
            self._stores[location].append(value)
        for identity in self.objects_changed(value):
            self._changes[identity].append(value)

    # Locations

    def location(self, load: Value) -> Hashable:
        """Return where a name, an attribute or an item was read from, or None for other values."""
        is_load = isinstance(load.node, LOAD) and isinstance(load.node.ctx, ast.Load)
        return self._location(load.node, load) if is_load else None

    def locations_set(self, statement: Value) -> list[Hashable]:
        """Return the locations that a statement or a turn of a loop set."""
        return [self._location(target, statement) for target in stored_in(statement.node)]

    def objects_changed(self, statement: Value) -> list[int]:
        """Return the objects that a statement stored into, or called a built-in method of."""
        if not isinstance(statement.node, ast.stmt):
            return []
        bases = [statement.part(t.value) for t in stored_in(statement.node) if hasattr(t, "value")]
        match statement.node:
            case ast.Assign(value=ast.Call(func=ast.Attribute(value=base))) if takes_an_item(
                statement.node
            ):
                bases += [part.part(base) for part in statement.parts[:1] if not part.callee]
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=base))) if statement.parts:
                if not statement.parts[0].callee and not statement.parts[0].seen.reads:
                    bases.append(statement.parts[0].part(base))
        return [base.seen.identity for base in bases if base and base.seen.identity]

    def _location(self, node: ast.AST, value: Value) -> Hashable:
        if isinstance(node, ast.Name):
            scope = self.syntax.scope(node)
            is_function = not isinstance(scope, ast.Module | ast.ClassDef)
            is_local = is_function and node.id in self.syntax.local_names(scope)
            return ("local", value.frame, node.id) if is_local else ("shared", node.id)
        base = value.part(node.value) if isinstance(node, ast.Attribute | ast.Subscript) else None
        if base is None or not base.seen.identity:
            return None
        if isinstance(node, ast.Attribute):
            return base.seen.identity, node.attr
        key = value.part(node.slice) if isinstance(node, ast.Subscript) else None
        return (base.seen.identity, key.text) if key else None

    def is_local(self, load: Value) -> bool:
        """Return whether a value was read from a variable of its own call."""
        return isinstance(load.node, ast.Name) and self.location(load) != ("shared", load.node.id)

    def sets_only_locals(self, statement: Value) -> bool:
        """Return whether all that a statement set are variables of its own call."""
        own = self.syntax.local_names(self.syntax.scope(statement.node))
        return all(isinstance(one, ast.Name) and one.id in own for one in stored_in(statement.node))

    def store(self, load: Value) -> Value | None:
        """Return the statement, or the turn of a loop, that last set what a value was read from."""
        location = self.location(load)
        found = _last_before(self._stores.get(location, []), load) if location else None
        if found is None and isinstance(load.node, ast.Attribute):  # it may be the class's
            return _last_before(self._stores.get(("shared", load.node.attr), []), load)
        return found

    def earlier_store(self, statement: Value) -> Value | None:
        """Return the statement that had set the same location before this one."""
        return _last_before(self.stores_like(statement), statement)

    def stores_like(self, statement: Value) -> list[Value]:
        """Return all the statements that set the same location as this one."""
        locations = self.locations_set(statement)
        return self._stores.get(locations[0], []) if locations else []

    def next_access(self, statement: Value) -> Value | None:
        """Return the next value of its function that reads or sets what a statement has set."""
        locations = self.locations_set(statement)[:1]
        frame = self.frame(statement)
        for value in frame[bisect_left(frame, statement.number + 1, key=_number) :]:
            if [self.location(value)] == locations or self.locations_set(value) == locations:
                return value
        return None

    def changes(self, value: Value, identity: int = 0) -> list[Value]:
        """Return the statements that had changed an object, by default this value, before it."""
        changes = self._changes.get(identity or value.seen.identity, [])
        return changes[: bisect_left(changes, value.number, key=_number)]

    def made(self, identity: int) -> Value | None:
        """Return the first value that an object was seen as."""
        return self._first_seen.get(identity) if identity else None

    # Calls

    def frame(self, value: Value) -> list[Value]:
        """Return all the values of the same run of a function."""
        return self._by_frame[value.frame]

    def site(self, call: Call | None) -> Value | None:
        """Return the expression that made a call, if that came to a value."""
        return self._sites.get(call) if call else None

    def last_in(self, call: Call | None) -> Value | None:
        """Return the last value that a call made itself."""
        return next(reversed(self._by_call.get(call, [])), None) if call else None

    def within(self, call: Call) -> list[Value]:
        """Return the values that a call made, itself or through others."""
        found = [value for inner in call.within() for value in self._by_call.get(inner, ())]
        return sorted(found, key=_number)

    def result(self, call: Call | None) -> Value | None:
        """Return the `return`, or the value yielded, with which a call ended."""
        last = self.last_in(call)
        if last is None or isinstance(last.node, ast.Return):
            return last
        return last if isinstance(self.syntax.parent(last.node), ast.Lambda | ast.Yield) else None

    def argument(self, load: Value) -> Value | None:
        """Return what the caller gave for a parameter."""
        names = parameters(self.syntax.scope(load.node))
        if not isinstance(load.node, ast.Name) or load.node.id not in names:
            return None
        earlier = self.before(self.frame(load)[0], MOST_ARGUMENT_PARTS)
        alike = [
            value
            for value in reversed(earlier)
            if value.frame == earlier[-1].frame and _is_same(value, load)
            if not (value.whole and value.whole.number < self.frame(load)[0].number)
        ]
        from_the_end = names.index(load.node.id) - len(names)
        for value in alike:
            given = getattr(self.syntax.parent(value.node), "args", [])
            if isinstance(given, list) and given[from_the_end:][:1] == [value.node]:
                return value
        return alike[0] if alike else None

    # Control

    def count_of_turns(self, loop: ast.AST, at: Value) -> int | None:
        """Return how often a `for` came round the last time that it ran, if that was recorded."""
        if not isinstance(loop, ast.For | ast.comprehension):
            return None
        items = self.latest(loop.iter, at)
        if items is None:
            return None
        return sum(turn.number > items.number for turn in self.turns(loop.target, at.frame))

    def latest(self, node: ast.AST, before: Value) -> Value | None:
        """Return the last value of a node in the same run of a function, before another value."""
        return _last_before(self._by_node.get((before.frame, node), []), before)

    def turns(self, node: ast.AST, frame: int) -> list[Value]:
        """Return each value that a node had in one run of its function."""
        return self._by_node.get((frame, node), [])

    def all_of(self, node: ast.AST) -> list[Value]:
        """Return each value that a node had, in any run of its function."""
        return self._by_syntax.get(node, [])

    def after(self, value: Value) -> Value | None:
        """Return the value that was made next."""
        index = bisect_left(self.values, value.number + 1, key=_number)
        return self.values[index] if index < len(self.values) else None

    def before(self, value: Value, most: int) -> list[Value]:
        """Return the values that were made just before this one."""
        index = bisect_left(self.values, value.number, key=_number)
        return self.values[max(index - most, 0) : index]

    def last_raise(self, handler: Value) -> Value | None:
        """Return the student's own `raise` that led to an `except`, if it was one."""
        earlier = reversed(self.before(handler, MOST_ARGUMENT_PARTS))
        return next((value for value in earlier if isinstance(value.node, ast.Raise)), None)

    def guard(self, value: Value) -> Value | None:
        """Return the test, loop or `except` that decided that this value would be made."""
        for parent, child in self.syntax.ancestors(value.node):
            for sibling in reversed(_statements_before(child, parent)):
                if can_exit(sibling) and (found := self._head(sibling, value)):
                    return found
            is_inside = child is not getattr(parent, "test", None) and not isinstance(
                parent, ast.For
            )
            if is_inside and (found := self._head(parent, value)):
                return found
        return None

    def _head(self, node: ast.AST, value: Value) -> Value | None:
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            return self.latest(node.test, value)
        return self.latest(node, value) if isinstance(node, ast.For | ast.ExceptHandler) else None

    # Data

    def copied_from(self, value: Value) -> Value | None:
        """Return the value that this one only passes on."""
        node = value.node
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.Return | ast.Expr):
            return value.part(node.value) if node.value else None
        if isinstance(node, ast.IfExp | ast.NamedExpr):
            return value.parts[-1] if value.parts else None
        if self.syntax.is_loop_target(node):
            return self._item_taken(value)
        if value.callee and isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
            return self.result(value.callee)
        if isinstance(node, ast.Call):
            return self._return_before(value)
        if self.location(value) or isinstance(node, ast.Attribute):
            store = self.store(value)
            return self._part_unpacked(store, value) if store else self.argument(value)
        return None

    def _return_before(self, call: Value) -> Value | None:
        """Return the `return` that ended a call, if only the values of that call were recorded."""
        for last in self.before(call, 1):
            function = getattr(self.syntax.scope(last.node), "name", None)
            is_its_end = isinstance(last.node, ast.Return) and last.number + 1 == call.number
            if is_its_end and function == called_name(call.node):
                return last
        return None

    def _part_unpacked(self, store: Value, load: Value) -> Value:
        """Return what a statement such as `r, c = p // n, p % n` gave one name, or else itself."""
        match store.node:
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=given) if store.part(given):
                whole = self.origin(store)
                is_wanted = whole.frame == store.frame or whole.is_fixed  # as `-1, -1` for "none"
                parts = whole.node.elts if isinstance(whole.node, ast.Tuple) and is_wanted else []
                for name, node in zip(names, parts, strict=False):
                    if ast.unparse(name) == ast.unparse(load.node):
                        return whole.part(node) or store
        return store

    def _item_taken(self, turn: Value) -> Value | None:
        """Return the item of a list that is written out, such as `[row, column]`, for one turn."""
        items = self._items_of(turn)
        made = self.origin(items) if items else None
        if made is None or not isinstance(made.node, ast.List | ast.Tuple):
            return None
        earlier = self.turns(turn.node, turn.frame)
        index = sum(
            items is not None and items.number < one.number < turn.number for one in earlier
        )
        is_the_same = index < len(made.parts) and made.parts[index].text == turn.text
        return made.parts[index] if is_the_same else None

    def _items_of(self, turn: Value) -> Value | None:
        return self.latest(getattr(self.syntax.parent(turn.node), "iter", turn.node), turn)

    def origin(self, value: Value) -> Value:
        """Return the expression, statement or turn of a loop at which a value was first made."""
        while earlier := self.copied_from(value):
            value = earlier
        return value

    def sources(self, value: Value) -> list[Value]:
        """Return the values that this one was directly worked out from."""
        node = value.node
        if self.syntax.is_loop_target(node):
            item = self.result(value.callee) or self._item_taken(value) or self._items_of(value)
            return [item] if item else []
        found = list(value.parts)
        if isinstance(node, LOAD) or value.callee:
            copied = self.copied_from(value) or self.result(value.callee)
            found = [*filter(None, [copied]), *(found if isinstance(node, ast.Subscript) else [])]
            found = found or list(value.parts)
        is_a_base = getattr(self.syntax.parent(node), "value", None) is node and not value.text
        if not is_a_base or isinstance(self.syntax.owner(node), ast.Call):
            found += self.changes(value)[-20:] if value.seen.kind in ("list", "set") else []
        if isinstance(node, ast.AugAssign):
            found += filter(None, [self.earlier_store(value)])
        is_by_its_guard = isinstance(node, ast.stmt) and self._has_only_constants(node)
        if (is_by_its_guard or is_a_count(node)) and not self._moves_on(value):
            found += filter(None, [self.guard(value)])
        return found

    def _moves_on(self, statement: Value) -> bool:
        """Return whether a count runs on from write to write, and so is of steps, not of cells."""
        earlier = self.earlier_store(statement) if is_a_count(statement.node) else None
        return bool(earlier and earlier.frame == statement.frame and earlier.step < statement.step)

    def _has_only_constants(self, statement: ast.stmt) -> bool:
        value = getattr(statement, "value", None)
        return value is None or self.syntax.is_constant(value)

    def is_a_code(self, value: Value) -> bool:
        """Return whether a value is a status code, or was passed on from one."""
        while not self.syntax.is_a_code(value.node) and (earlier := self.copied_from(value)):
            value = earlier
        return self.syntax.is_a_code(value.node)

    def inputs(self, value: Value, most: int = MOST_INPUTS) -> Iterator[Value]:
        """Yield a value and those that it was worked out from, the nearest first."""
        found, seen = [value], {value}
        for one in found:
            yield one
            if len(found) < most:
                found += [source for source in self.sources(one) if source not in seen]
                seen.update(found)


def _number(value: Value) -> int:
    return value.seen.number


def _last_before(values: list[Value], later: Value) -> Value | None:
    index = bisect_left(values, later.number, key=_number)
    return values[index - 1] if index else None


def _is_same(one: Value, other: Value) -> bool:
    if one.seen.identity or other.seen.identity:
        return one.seen.identity == other.seen.identity
    return one.text == other.text


def _statements_before(child: ast.AST, parent: ast.AST) -> list[ast.stmt]:
    for name in ("body", "orelse", "finalbody"):
        block = getattr(parent, name, None)
        if isinstance(block, list) and child in block:
            return block[: block.index(child)]
    return []

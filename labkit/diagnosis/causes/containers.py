"""Finding the student's own containers in a run, and each use of them from outside.

A container is an object, other than the grid, with a method that takes one item and stores
something. What a method is for is read from its arguments, result and stores, never from its name.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from labkit.diagnosis.causes.dataflow import Dataflow
from labkit.diagnosis.causes.reads import Reads
from labkit.diagnosis.causes.syntax import parameters
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call, Place

_ITEMS = {"int", "str", "tuple"}
DEEPEST_METHOD = 12  # calls, from a use to a store that it makes


class Role(Enum):
    """What a method does."""

    MAKES = auto()  # the constructor
    CHANGES = auto()  # takes an item and stores: it adds, or removes
    CLEARS = auto()  # takes nothing and stores: it empties, or fills
    TAKES = auto()  # takes nothing, stores, and gives an item
    TESTS = auto()  # takes an item, and gives True or False
    GETS = auto()  # takes a position, and gives an item
    COUNTS = auto()  # takes nothing, and gives a number
    TESTS_EMPTY = auto()  # takes nothing, and gives True or False
    LOOPS = auto()  # a whole loop over it
    HOLDS = auto()  # no use, but a look at its items
    OTHER = auto()


@dataclass(eq=False)
class Use:
    """One use of a container from outside."""

    receiver: Value  # the container, as a value
    site: Value
    call: Call | None
    stores: list[Value] = field(default_factory=list)
    role: Role = Role.OTHER
    is_a_loops_test: bool = False
    items: tuple[str, ...] = ()  # those that a loop gave, or that it held

    @property
    def instance(self) -> int:
        return self.receiver.seen.identity

    @property
    def method(self) -> Place:
        return self.call.defined if self.call else Place()

    @property
    def arguments(self) -> list[str]:
        return self.call.arguments[1:] if self.call else []

    @property
    def item(self) -> str:
        return _plain(self.arguments[0]) if self.arguments else ""

    @property
    def result(self) -> str:
        return _plain(self.site.text)

    def __str__(self) -> str:
        return f"{self.call.function}({', '.join(self.arguments)})" if self.call else ""


class Containers:
    """The containers of one run."""

    def __init__(self, flow: Dataflow, reads: Reads) -> None:
        self._flow = flow
        self._reads = reads
        self._receivers: dict[Call | None, Value] = {}
        self._stores: dict[Call, list[Value]] = defaultdict(list)
        for value in flow.values:
            self._note(value)
        by_class: dict[str, list[Use]] = defaultdict(list)
        for use in self._all_uses():
            by_class[use.receiver.seen.kind].append(use)
        for uses in by_class.values():
            _give_roles(uses)
        self.classes = [uses for uses in by_class.values() if self._is_a_container(uses)]
        self._by_call = {use.call: use for uses in self.classes for use in uses if use.call}

    def use_around(self, value: Value) -> Use | None:
        """Return the use of a container that a value is, or was made within."""
        if not self._by_call:
            return None
        calls = [value.callee, *(value.call.stack() if value.call else ())]
        return next((self._by_call[c] for c in reversed(calls) if c in self._by_call), None)

    def outside(self, value: Value) -> Value:
        """Return a value, or the call of the container that it was made within."""
        use = self.use_around(value)
        return use.site if use else value

    def last_change(self, value: Value) -> Value | None:
        """Return the last call before a use that changed the container by the same item."""
        use = self.use_around(value)
        for other in reversed(self._by_call.values()) if use and use.role is Role.TESTS else ():
            is_alike = use and (other.instance, other.item) == (use.instance, use.item)
            if is_alike and other.role is Role.CHANGES and other.site.number < value.number:
                return other.site
        return None

    def made(self, use: Use) -> Value | None:
        """Return the expression that made the container of a use."""
        uses = (one for one in self._by_call.values() if one.instance == use.instance)
        return next((one.site for one in uses if one.role is Role.MAKES), None)

    def _note(self, value: Value) -> None:
        if value.call is None:
            return
        if value.call not in self._receivers and self._is_self(value):
            self._receivers[value.call] = value
        if self._flow.objects_changed(value):
            for _, call in zip(range(DEEPEST_METHOD), value.call.stack(), strict=False):
                self._stores[call].append(value)

    def _is_self(self, value: Value) -> bool:
        if not isinstance(value.node, ast.Name) or not value.seen.identity:
            return False
        function = self._flow.syntax.scope(value.node)
        is_a_method = isinstance(self._flow.syntax.parent(function), ast.ClassDef)
        return is_a_method and parameters(function)[:1] == [value.node.id]

    def _all_uses(self) -> Iterator[Use]:
        """Yield each call of a method from outside its class, and each loop over an object."""
        for value in self._flow.values:
            use = None
            if isinstance(value.node, ast.For):  # which has come to its end
                use = self._loop(value, value.node)
            elif value.callee in self._receivers and value.callee and not value.callee.yields:
                use = Use(
                    self._receivers[value.callee], value, value.callee, self._stores[value.callee]
                )
            elif value.seen.items is not None and not value.callee:
                use = Use(value, value, None, role=Role.HOLDS, items=tuple(value.seen.items))
            own = self._receivers.get(value.call)
            is_from_inside = use and own and own.seen.kind == use.receiver.seen.kind
            if use and not is_from_inside and not self._flow.syntax.is_loop_target(value.node):
                use.is_a_loops_test = isinstance(self._flow.syntax.parent(value.node), ast.While)
                yield use

    def _loop(self, end: Value, loop: ast.For) -> Use | None:
        items = self._flow.latest(loop.iter, end)
        if items is None:
            return None
        turns = self._flow.turns(loop.target, end.frame)
        given = tuple(
            _plain(turn.text) for turn in turns if items.number < turn.number < end.number
        )
        receiver, call = items, end.callee
        if items.seen.kind in ("generator", "list", "tuple") and items.parts:  # as in `x.items()`
            receiver, call = items.parts[0], call or items.callee
        return Use(receiver, items, call, role=Role.LOOPS, items=given) if call else None

    def _is_a_container(self, uses: list[Use]) -> bool:
        if any(self._reads.holds_a_cell(use.instance) for use in uses):
            return False
        stores = (store for use in uses for store in use.stores)
        is_the_grid = any(self._reads.cell_set_by(store) is not None for store in stores)
        return not is_the_grid and any(use.role is Role.CHANGES for use in uses)


def _plain(item: str) -> str:
    """Return an item without its quotes, since a digit may be kept as a text."""
    return item.strip("'")


def _give_roles(uses: list[Use]) -> None:
    by_method: dict[Place, list[Use]] = defaultdict(list)
    for use in uses:
        if use.role not in (Role.LOOPS, Role.HOLDS):
            by_method[use.method].append(use)
    for calls in by_method.values():
        role = _role(calls)
        for use in calls:
            use.role = role


def _role(uses: list[Use]) -> Role:
    """Return what one method does, from all of its uses."""
    first = uses[0]
    if first.call and first.call.function == "__init__":
        return Role.MAKES
    stores = any(use.stores for use in uses)
    kinds = {use.site.seen.kind for use in uses}  # of its results
    if not first.arguments:
        return _role_with_no_argument(stores, kinds)
    given = (part for use in uses for part in use.site.parts if part.seen.identity != use.instance)
    if first.arguments[1:] or any(part.seen.kind not in _ITEMS for part in given):
        return Role.OTHER
    return _role_with_an_item(uses, stores, kinds)


def _role_with_no_argument(stores: bool, kinds: set[str]) -> Role:
    if stores and kinds & _ITEMS:
        return Role.TAKES
    if stores:
        return Role.CLEARS if kinds == {"NoneType"} else Role.OTHER
    if kinds == {"bool"}:
        return Role.TESTS_EMPTY
    return Role.COUNTS if kinds == {"int"} else Role.OTHER


def _role_with_an_item(uses: list[Use], stores: bool, kinds: set[str]) -> Role:
    if kinds == {"NoneType"} or (stores and kinds <= {"NoneType", "bool"}):
        return Role.CHANGES
    if stores:
        return Role.OTHER
    if not kinds & _ITEMS:
        return Role.TESTS if "bool" in kinds else Role.OTHER
    if any(use.result == "-1" for use in uses):  # which says that the item has no position
        return Role.TESTS
    return Role.GETS if any(use.item == "0" for use in uses) else Role.OTHER

"""Finding the student's own containers in a run, and each use of them from outside.

A container is an object, other than the grid, with a method that takes one item and stores
something. What a method is for is read from its arguments, result and stores, never from its name.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from labkit.diagnosis.causes.dataflow import Dataflow
from labkit.diagnosis.causes.reads import Reads
from labkit.diagnosis.causes.syntax import Syntax, is_a_count, parameters
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call, Place

_ITEMS = {"int", "str", "tuple"}
Items = tuple[str, ...]


class Role(Enum):
    """What a method does."""

    MAKES = auto()  # the constructor
    CHANGES = auto()  # takes an item and stores: it adds, or removes
    CLEARS = auto()  # takes nothing and stores: it empties, or fills
    TAKES = auto()  # takes nothing, stores, and gives an item
    TESTS = auto()  # takes an item, and says whether it is there
    GETS = auto()  # takes a position, and gives an item
    COUNTS = auto()  # takes nothing, and gives a number
    TESTS_EMPTY = auto()  # takes nothing, and gives True or False
    COMBINES = auto()  # takes another of its kind
    LOOPS = auto()  # a whole loop over it
    OTHER = auto()


@dataclass(eq=False)
class Use:
    """One use of a container from outside."""

    flow: Dataflow = field(repr=False)
    receiver: Value  # the container, as a value
    site: Value
    call: Call | None
    before: Items | None  # what it held, if that can be seen
    after: Items | None
    role: Role = Role.OTHER
    items: Items = ()  # those that a loop gave
    is_inferred: bool = False  # its items were not seen, but are those that it had been given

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
    def kinds_given(self) -> set[str]:
        return {part.seen.kind for part in self.site.parts if part.seen.identity != self.instance}

    @property
    def item(self) -> str:
        return _plain(self.arguments[0]) if self.arguments else ""

    @property
    def result(self) -> str:
        return _plain(self.site.text)

    @property
    def gained(self) -> Counter[str]:
        return Counter(self.after) - Counter(self.before)

    @property
    def lost(self) -> Counter[str]:
        return Counter(self.before) - Counter(self.after)

    @property
    def holds_its_item(self) -> bool:
        return self.item in (self.before or ())

    @property
    def says_yes(self) -> bool:
        """Whether its result is true or, if that is a position, is one."""
        is_a_position = self.site.seen.kind == "int" and not (self.is_a_condition or self.tallies)
        return self.result != "-1" if is_a_position else bool(self.call and self.call.truth)

    @property
    def is_a_condition(self) -> bool:
        return self.flow.syntax.is_condition(self.site.node)

    @property
    def is_short_lived(self) -> bool:
        """Whether the container was made since the grid last changed."""
        made = self.flow.made(self.instance)
        return made is not None and made.step == self.site.step and made.call is not None

    @cached_property
    def values(self) -> list[Value]:
        """Those that the container's own methods made for it."""
        if self.role is Role.LOOPS:
            last = self.flow.last_in(self.call)
            return self.flow.frame(last) if last else []
        return self.flow.within(self.call) if self.call else []

    @cached_property
    def stores(self) -> list[Value]:
        return [value for value in self.values if self.flow.objects_changed(value)]

    @property
    def stores_its_item(self) -> bool:
        return any(store.parts and store.parts[0].text in self.arguments for store in self.stores)

    @property
    def only_sets_variables(self) -> bool:
        """Whether it assigns, but to no object, and neither prints nor calls anything."""
        statements = [value.node for value in self.values if isinstance(value.node, ast.stmt)]
        assigns = any(isinstance(node, ast.Assign) for node in statements)
        acts = any(isinstance(node, ast.Expr | ast.Return) for node in statements)
        return assigns and not acts and not self.stores

    @property
    def counts(self) -> bool:
        """Whether it did something like `self.size += 1`."""
        return any(is_a_count(store.node) for store in self.stores)

    @cached_property
    def looks_for_its_item(self) -> bool:
        """Whether it is written to compare what it is given with the items."""
        syntax = self.flow.syntax
        functions = {syntax.scope(value.node) for value in self.values}
        return any(compares_with(function, syntax) for function in functions)

    @cached_property
    def tallies(self) -> bool:
        """Whether it is written to count the items that equal what it is given."""
        syntax = self.flow.syntax
        method = syntax.scope(self.values[0].node) if self.values else ast.Pass()
        return any(
            compares_with(node.test, syntax) and all(map(is_a_count, node.body))
            for node in ast.walk(method)
            if isinstance(node, ast.If) and not node.orelse
        )

    @property
    def finds_its_item(self) -> bool:
        return self.match is not None

    @cached_property
    def match(self) -> Value | None:
        """The first of those comparisons that met its equal."""
        for value in self.values:
            if compares_with(value.node, self.flow.syntax) and isinstance(value.node, ast.Compare):
                is_for_equals = isinstance(value.node.ops[0], ast.Eq | ast.In)
                if value.truth is is_for_equals:
                    return value
        return None

    def __str__(self) -> str:
        return f"{self.call.function}({', '.join(self.arguments)})" if self.call else ""


def compares_with(node: ast.AST, syntax: Syntax) -> bool:
    """Return whether some code asks if a stored value equals a parameter of its method."""
    given = parameters(node)[1:] or parameters(syntax.scope(node))[1:]
    for part in ast.walk(node):
        match part:
            case ast.Compare(ops=[ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()]):
                sides = part.left, part.comparators[0]
                is_given = any(getattr(side, "id", "") in given for side in sides)
                if is_given and any(isinstance(s, ast.Attribute | ast.Subscript) for s in sides):
                    return True
    return False


class Containers:
    """The containers of one run."""

    def __init__(self, flow: Dataflow, reads: Reads, search: set[Place]) -> None:
        """`search` is where the functions of the search are defined."""
        self._search = search
        self._flow = flow
        self._reads = reads
        self._receivers: dict[Call | None, Value] = {}
        for value in flow.values:
            if value.call and value.call not in self._receivers and self._is_self(value):
                self._receivers[value.call] = value
        by_class: dict[str, list[Use]] = defaultdict(list)
        for use in self._all_uses():
            by_class[use.receiver.seen.kind].append(use)
        classes = [uses for uses in by_class.values() if not self._is_the_grid(uses)]
        for uses in classes:
            _give_roles(uses)
            _count_from_one(uses)
            if all(use.before is None for use in uses):
                _infer_items(uses)
        self.classes = [uses for uses in classes if any(map(_is_of_a_container, uses))]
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

    def undoing(self, mark: Use) -> Use | None:
        """Return the next change of a container by another method than that of a use."""
        later = (one for one in self._by_call.values() if one.site.number > mark.site.number)
        changes = (one for one in later if (one.instance, one.role) == (mark.instance, mark.role))
        return next((one for one in changes if one.method != mark.method), None)

    def _is_self(self, value: Value) -> bool:
        if not isinstance(value.node, ast.Name) or not value.seen.identity:
            return False
        function = self._flow.syntax.scope(value.node)
        is_a_method = isinstance(self._flow.syntax.parent(function), ast.ClassDef)
        return is_a_method and parameters(function)[:1] == [value.node.id]

    def _all_uses(self) -> Iterator[Use]:
        """Yield each call of a method from outside its class, and each loop over an object."""
        for value in self._flow.values:
            use, call = None, value.callee
            if isinstance(value.node, ast.For):  # which has come to its end
                use = self._loop(value, value.node)
            elif call and not call.yields and (receiver := self._receiver(value, call)):
                use = Use(self._flow, receiver, value, call, call.items_before, call.items_after)
            own = self._receivers.get(value.call)
            is_from_inside = use and own and own.seen.kind == use.receiver.seen.kind
            if use and not is_from_inside and not self._flow.syntax.is_loop_target(value.node):
                yield use

    def _receiver(self, site: Value, call: Call) -> Value | None:
        """Return the object whose method a call is. A stub may never name it."""
        if call in self._receivers or call.items_before is None:
            return self._receivers.get(call)
        return next((part for part in site.parts if part.seen.identity), None)

    def _loop(self, end: Value, loop: ast.For) -> Use | None:
        items = self._flow.latest(loop.iter, end)
        if items is None:
            return None
        turns = self._flow.turns(loop.target, end.frame)
        given = [_plain(turn.text) for turn in turns if items.number < turn.number < end.number]
        receiver, call = items, end.callee
        if items.seen.kind in ("generator", "list", "tuple") and items.parts:  # as in `x.items()`
            receiver, call = items.parts[0], call or items.callee
        if call is None:
            return None
        held = None if receiver.seen.items is None else tuple(receiver.seen.items)
        if call.items_before not in (None, held):  # the loop has changed it
            held = None
        return Use(self._flow, receiver, items, call, held, held, Role.LOOPS, tuple(given))

    def _is_the_grid(self, uses: list[Use]) -> bool:
        """Return whether a class holds the grid, searches it, or writes to it."""
        if any(use.method in self._search for use in uses):
            return True
        if any(self._reads.holds_a_cell(use.instance) for use in uses):
            return True
        calls = (use.call for use in uses if use.call and use.role is not Role.LOOPS)
        if any(call.last_step not in (None, call.first_step) for call in calls):
            return True
        stores = (store for use in uses for store in use.stores)
        return any(self._reads.cell_set_by(store) is not None for store in stores)


def _is_of_a_container(use: Use) -> bool:
    """A method that is to remove an item, and never finds one, is only seen to test."""
    has_missed = use.looks_for_its_item and use.holds_its_item and not use.finds_its_item
    return use.role in (Role.CHANGES, Role.COMBINES) or (use.role is Role.TESTS and has_missed)


def _plain(item: str) -> str:
    """Return an item without its quotes, since a digit may be kept as a text."""
    return item.strip("'")


def _give_roles(uses: list[Use]) -> None:
    by_method: dict[Place, list[Use]] = defaultdict(list)
    for use in uses:
        if use.role is not Role.LOOPS:
            by_method[use.method].append(use)
    for calls in by_method.values():
        of_items = [use for use in calls if use.kinds_given <= _ITEMS]  # and not of other lists
        role = _role(of_items or calls)
        for use in of_items or calls:
            use.role = role


def _infer_items(uses: list[Use]) -> None:
    """Work out what a class holds whose items cannot be seen, if it can only be given them."""
    changes = [use for use in uses if use.role is Role.CHANGES]
    is_plain = not any(use.role in (Role.OTHER, Role.CLEARS) and use.stores for use in uses)
    if not is_plain or len({use.method for use in changes}) != 1:
        return
    if not all(use.stores_its_item and not use.looks_for_its_item for use in changes):
        return
    held: dict[int, Items] = {}
    for use in uses:
        if use.role is Role.MAKES:
            held[use.instance] = ()
        elif use.instance in held:
            use.before, items = held[use.instance], list(held[use.instance])
            if use.role is Role.CHANGES:
                items.append(use.item)
            elif use.role is Role.TAKES and use.result in items:
                items.remove(use.result)
            use.after = held[use.instance] = tuple(items)
            use.is_inferred = True


def _count_from_one(uses: list[Use]) -> None:
    """Rename the items of a class that keeps a digit's bit one place below the digit."""
    moves = [(use.item, *use.gained, *use.lost) for use in uses if use.role is Role.CHANGES]
    pairs = [move for move in moves if len(move) == 2 and "".join(move).isdigit()]
    if pairs and all(int(item) == int(moved) + 1 for item, moved in pairs):
        for use in uses:
            use.before, use.after = _one_higher(use.before), _one_higher(use.after)
            use.role = Role.OTHER if use.role is Role.COMBINES else use.role


def _one_higher(items: Items | None) -> Items | None:
    return None if items is None else tuple(str(int(item) + 1) for item in items if item.isdigit())


def _role(uses: list[Use]) -> Role:
    """Return what one method does, from all of its uses."""
    first = uses[0]
    if first.call and first.call.function == "__init__":
        return Role.MAKES
    stores = any(use.stores for use in uses)
    kinds = {use.site.seen.kind for use in uses}  # of its results
    is_dropped = all(isinstance(use.site.outermost().node, ast.Expr) for use in uses)
    is_used = any(use.site.whole and not isinstance(use.site.whole.node, ast.Expr) for use in uses)
    gives_an_item = bool(kinds & _ITEMS) or (kinds == {"NoneType"} and is_used)
    if not first.arguments and is_dropped and first.only_sets_variables:
        return Role.CLEARS  # or so it must be meant
    if not first.arguments:
        return _role_with_no_argument(stores, kinds, gives_an_item)
    given = {kind for use in uses for kind in use.kinds_given}
    if first.arguments[1:] or not given <= _ITEMS:
        is_of_its_kind = given == {first.receiver.seen.kind} and "bool" not in kinds
        return Role.COMBINES if is_of_its_kind else Role.OTHER
    if kinds <= {"NoneType", "bool"} and not gives_an_item and (stores or is_dropped):
        return Role.CHANGES
    return Role.OTHER if stores else _role_of_a_reader(uses, kinds)


def _role_with_no_argument(stores: bool, kinds: set[str], gives_an_item: bool) -> Role:
    if stores:
        return Role.TAKES if gives_an_item else Role.CLEARS
    if kinds == {"bool"}:
        return Role.TESTS_EMPTY
    return Role.COUNTS if kinds == {"int"} else Role.OTHER


def _role_of_a_reader(uses: list[Use], kinds: set[str]) -> Role:
    """Return what a method does that is given one value, and stores nothing."""
    has_no_position = any(use.result == "-1" for use in uses)
    is_a_verdict = "bool" in kinds or all(use.is_a_condition for use in uses)
    if is_a_verdict or has_no_position or uses[0].tallies:
        return Role.TESTS
    is_by_position = any(use.item == "0" for use in uses) and not uses[0].looks_for_its_item
    return Role.GETS if is_by_position else Role.OTHER

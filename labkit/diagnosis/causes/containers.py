"""Whether a container of the student's own gives back what was put into it.

A container is an object with a method that takes one item and stores something. What each method
is for is not read from its name. Every way to read the methods is tried (this one adds, that one
removes), and the container is at fault only if none of them explains all that the run saw it do.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import product

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import parameters
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call, Place

MOST_USES = 1500
MOST_CHOICES = 7  # of what a method is for, each of which doubles the readings to try


class Role(Enum):
    """What a method does, as far as its arguments, result and stores show."""

    MAKES = "the constructor"
    CHANGES = "takes an item, and stores: it adds or removes"
    CLEARS = "takes nothing, and stores: it empties or fills"
    TAKES = "takes nothing, stores, and gives an item"
    TESTS = "takes an item, and gives True or False"
    GETS = "takes a number, and gives an item"
    COUNTS = "takes nothing, and gives a number"
    TESTS_EMPTY = "takes nothing, and gives True or False"
    LOOPS = "a loop over it"
    OTHER = "anything else"


@dataclass(eq=False)
class Use:
    """One use of a container from outside."""

    instance: int
    site: Value
    call: Call | None
    stores: list[Value]
    role: Role = Role.OTHER
    item: str = ""
    items: tuple[str, ...] = ()  # those that a whole loop gave

    @property
    def method(self) -> Place:
        return self.call.defined if self.call else Place()


@dataclass
class Mismatch:
    """A use that does not agree with those before it."""

    use: Use
    item: str
    is_due: bool  # the item should have been there
    history: list[Use]


class Containers:
    """The containers of one run, and their uses."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._flow = inquiry.flow
        self._receivers: dict[Call, Value] = {}
        self._stores: dict[Call, list[Value]] = defaultdict(list)
        for value in inquiry.flow.values:
            self._note(value)
        by_class: dict[str, list[Use]] = defaultdict(list)
        for kind, use in self._all_uses():
            by_class[kind].append(use)
        self.uses = {kind: uses for kind, uses in by_class.items() if self._is_a_container(uses)}
        self._outer = {use.call: use for uses in self.uses.values() for use in uses if use.call}

    def use_around(self, value: Value) -> Use | None:
        """Return the use of a container that a value is, or was made within."""
        calls = [value.callee, *(value.call.stack() if value.call else ())]
        return next((self._outer[call] for call in reversed(calls) if call in self._outer), None)

    def outside(self, value: Value) -> Value:
        """Return a value, or the call of the container that it was made within."""
        use = self.use_around(value)
        return use.site if use else value

    def last_change(self, site: Value) -> Value | None:
        """Return the last call before a use that changed the container by the same item."""
        use = self.use_around(site)
        changes = [
            other.site
            for other in self._outer.values()
            if use and other.role is Role.CHANGES and other.site.number < use.site.number
            if (other.instance, other.item) == (use.instance, use.item)
        ]
        return changes[-1] if changes else None

    def fault(self) -> Cause | None:
        """Return the first use that no reading of its class explains."""
        found = [one for uses in self.uses.values() if (one := _first_mismatch(self, uses))]
        found = [one for one in found if one.use.site.step <= self._inquiry.violation.step]
        return self._cause(min(found, key=lambda one: one.use.site.number)) if found else None

    def _note(self, value: Value) -> None:
        if value.call is None:
            return
        if isinstance(value.node, ast.Name) and value.call not in self._receivers:
            function = self._inquiry.syntax.scope(value.node)
            is_a_method = isinstance(self._inquiry.syntax.parent(function), ast.ClassDef)
            is_first = parameters(function)[:1] == [value.node.id]
            if is_a_method and is_first and value.seen.identity:
                self._receivers[value.call] = value
        if self._flow.objects_changed(value):
            for call in value.call.stack():
                if self._inquiry.is_search(call):
                    break
                self._stores[call].append(value)

    def _all_uses(self) -> Iterator[tuple[str, Use]]:
        """Yield each call of a method from outside its class, and each loop over an object."""
        syntax = self._inquiry.syntax
        for value in self._flow.values:
            own = self._receivers.get(value.call) if value.call else None
            if isinstance(value.node, ast.For):  # which has come to its end
                items = self._flow.latest(value.node.iter, value)
                holder = items and (self._receivers.get(items.callee) if items.callee else None)
                holder = holder if items and items.seen.kind == "generator" else items
                if items and holder and not (own and own.seen.kind == holder.seen.kind):
                    turns = self._flow.turns(value.node.target, value.frame)
                    given = [
                        turn.text for turn in turns if items.number < turn.number < value.number
                    ]
                    use = Use(holder.seen.identity, items, value.callee, [], Role.LOOPS)
                    use.items = tuple(given)
                    yield holder.seen.kind, use
            elif value.callee in self._receivers and not syntax.is_loop_target(value.node):
                receiver = self._receivers[value.callee]
                if not (own and own.seen.kind == receiver.seen.kind) and not value.callee.yields:
                    stores = self._stores[value.callee]
                    yield (
                        receiver.seen.kind,
                        Use(receiver.seen.identity, value, value.callee, stores),
                    )

    def _is_a_container(self, uses: list[Use]) -> bool:
        """Give each use its role, and return whether they are those of a container."""
        by_method: dict[Place, list[Use]] = defaultdict(list)
        for use in uses:
            if use.role is not Role.LOOPS:
                by_method[use.method].append(use)
        for calls in by_method.values():
            role = self._role(calls)
            for use in calls:
                use.role = role
                use.item = "".join(use.call.arguments[1:2]) if use.call else ""
        changes = [use for use in uses if use.role is Role.CHANGES]
        reads = self._inquiry.reads
        is_a_cell = any(reads.holds_a_cell(use.instance) for use in uses)
        is_the_grid = any(reads.cell_set_by(s) is not None for use in uses for s in use.stores)
        return bool(changes) and not is_a_cell and not is_the_grid

    def _role(self, uses: list[Use]) -> Role:
        calls = [use.call for use in uses if use.call]
        if calls[0].function == "__init__":
            return Role.MAKES
        stores = any(use.stores for use in uses)
        kinds = {use.site.seen.kind for use in uses}
        given = [
            part for use in uses for part in use.site.parts if part.seen.identity != use.instance
        ]
        takes_an_item = len(calls[0].arguments) == 2 and all(
            part.seen.kind in ("int", "str", "tuple") for part in given
        )
        gives_an_item = bool(kinds & {"int", "str", "tuple"})
        if takes_an_item:
            if {call.result for call in calls} == {"None"} or (stores and not gives_an_item):
                return Role.OTHER if kinds - {"NoneType", "bool"} else Role.CHANGES
            if stores:
                return Role.OTHER
            return Role.GETS if gives_an_item else Role.TESTS if "bool" in kinds else Role.OTHER
        if len(calls[0].arguments) != 1:
            return Role.OTHER
        if stores:
            return (
                Role.TAKES
                if gives_an_item
                else Role.CLEARS
                if kinds == {"NoneType"}
                else Role.OTHER
            )
        return (
            Role.TESTS_EMPTY
            if kinds == {"bool"}
            else Role.COUNTS
            if kinds == {"int"}
            else Role.OTHER
        )

    def every_item(self, uses: list[Use]) -> list[str]:
        """Return what a full container holds: each symbol, written as its items are."""
        is_text = any(use.item.startswith("'") for use in uses if use.role is Role.CHANGES)
        return [repr(symbol) if is_text else symbol for symbol in self._inquiry.rules.symbols[1:]]

    def _cause(self, mismatch: Mismatch) -> Cause:
        """Tell the mismatch, at the line of the method that it goes back to."""
        use, item = mismatch.use, mismatch.item
        changes = [
            one for one in mismatch.history if one.role in (Role.CHANGES, Role.TAKES, Role.CLEARS)
        ]
        own = [
            one for one in changes if item in (one.item, one.site.text) or one.role is Role.CLEARS
        ]
        told = [_called(one) for one in (changes[changes.index(own[-1]) :] if own else changes)]
        if use.role is Role.LOOPS:
            seen = Fact("loop gave", before=told, loop=use.site.place, items=list(use.items))
        else:
            seen = Fact("method gave", before=told, call=_called(use), result=use.site.text)
        culprit = self._culprit(mismatch, own[-1] if own else None, changes)
        return at(culprit, seen, Fact("inside", line=culprit.place, function=_function(culprit)))

    def _culprit(self, mismatch: Mismatch, change: Use | None, changes: list[Use]) -> Value:
        """Return the line that lost or kept the item, or the one that missed it."""
        use = mismatch.use
        reading = self._values_of(use)
        if use.role is Role.COUNTS and changes and not self._stores_read(changes[-1], reading):
            change = changes[-1]
        if change is None:
            return self._pivot(reading) or use.site
        changing = self._values_of(change)
        lasting = [store for store in change.stores if self._is_lasting(store, change)]
        if not lasting or not mismatch.is_due:
            return (lasting[-1:] or [self._pivot(changing) or change.site])[0]
        set_here = {location for store in lasting for location in self._flow.locations_set(store)}
        for later in changes[changes.index(change) + 1 :]:
            for store in later.stores:
                holds_an_item = (
                    store.parts and store.parts[0].text != "" and isinstance(store.node, ast.Assign)
                )
                if holds_an_item and set_here & set(self._flow.locations_set(store)):
                    was_read = any(
                        self._flow.store(value) in lasting for value in self._values_of(later)
                    )
                    if not was_read:
                        return store
        if use.role is Role.TESTS_EMPTY or self._stores_read(change, reading) or reading:
            return self._pivot(reading) or use.site
        return lasting[-1]

    def _stores_read(self, change: Use, reading: list[Value]) -> bool:
        return any(self._flow.store(value) in change.stores for value in reading)

    def _is_lasting(self, store: Value, use: Use) -> bool:
        """Return whether a store went into an object that was there before its call."""
        began = self._values_of(use)[0].number
        made = (self._flow.made(identity) for identity in self._flow.objects_changed(store))
        return any(first is not None and first.number < began for first in made)

    def _values_of(self, use: Use) -> list[Value]:
        """Return the values that the container's own methods made for a use."""
        if use.role is Role.LOOPS:
            last = self._flow.last_in(use.call)
            return self._flow.frame(last) if last else []
        calls = set(use.call.within()) if use.call else set()
        return [value for value in self._flow.values if value.call in calls]

    def _pivot(self, values: list[Value]) -> Value | None:
        """Return the last test or loop of a method, or else its last line."""
        syntax = self._inquiry.syntax
        outer = [value for value in values if value.frame == values[-1].frame]
        heads = [v for v in outer if syntax.is_test(v.node) or isinstance(v.node, ast.For)]
        return next(reversed(heads or outer), None)


def _called(use: Use) -> str:
    return f"{use.call.function}({', '.join(use.call.arguments[1:])})" if use.call else ""


def _function(value: Value) -> str:
    return value.call.function if value.call else ""


def _first_mismatch(containers: Containers, uses: list[Use]) -> Mismatch | None:
    """Return the first mismatch under the reading of a class that has the fewest."""
    chosen = (Role.CHANGES, Role.CLEARS, Role.TESTS, Role.TESTS_EMPTY)
    choices: list[object] = list(
        dict.fromkeys(_choice(use) for use in uses if use.role in (*chosen, Role.MAKES))
    )
    if len(choices) > MOST_CHOICES:
        return None
    histories: dict[int, list[Use]] = defaultdict(list)
    for use in uses[:MOST_USES]:
        histories[use.instance].append(use)
    known = [history for history in histories.values() if history[0].role is Role.MAKES]
    full = containers.every_item(uses)
    best: list[Mismatch] | None = None
    for *flags, keeps_twins in product((False, True), repeat=len(choices) + 1):
        reading = dict(zip(choices, flags, strict=True))
        if all(_makes_sense(history, reading) for history in known):
            found = [m for h in known if (m := _replay(h, reading, keeps_twins, full))]
            best = found if best is None or len(found) < len(best) else best
        if best == []:
            break
    return min(best, key=lambda one: one.use.site.number) if best else None


def _choice(use: Use) -> object:
    """Return what a reading has a flag for. With the flag, a method does the less usual thing."""
    return (
        (use.method, *use.call.arguments[1:]) if use.role is Role.MAKES and use.call else use.method
    )


def _makes_sense(history: list[Use], reading: dict[object, bool]) -> bool:
    """Return False if an empty container is only ever removed from, or a full one added to."""
    starts_full = reading[_choice(history[0])]
    changes = [reading[use.method] for use in history if use.role is Role.CHANGES]
    is_reset = any(use.role is Role.CLEARS for use in history)
    return is_reset or not changes or starts_full in changes


def _counters(history: list[Use]) -> set[Place]:
    """Return the methods whose number is used as a size: as a bound, or compared with another."""
    return {
        use.method
        for use in history
        if use.role is Role.COUNTS and use.site.whole
        if isinstance(use.site.whole.node, ast.Compare)
        or getattr(getattr(use.site.whole.node, "func", None), "id", "") == "range"
    }


def _replay(
    history: list[Use], reading: dict[object, bool], keeps_twins: bool, full: list[str]
) -> Mismatch | None:
    """Return the first use of one container that a reading does not explain."""
    held: Counter[str] = Counter()
    got: dict[str, str] = {}  # by position, since the last change
    counters = _counters(history)
    for number, use in enumerate(history):
        flag, result = reading.get(_choice(use), False), use.site.text
        wrong: tuple[str, bool] | None = None
        if use.role in (Role.MAKES, Role.CLEARS):
            held, got = Counter(full if flag else ()), {}
        elif use.role is Role.CHANGES:
            count = held[use.item] + (-1 if flag else 1)
            held[use.item], got = max(count, 0) if keeps_twins else int(not flag), {}
            held = +held
        elif use.role is Role.TESTS and use.site.truth is not None:
            says = bool(use.call and use.call.truth) != flag
            wrong = (use.item, not says) if says != (use.item in held) else None
        elif use.role is Role.TESTS_EMPTY:
            wrong = (
                (next(iter(held), ""), bool(held))
                if (use.site.truth != flag) == bool(held)
                else None
            )
        elif use.role is Role.COUNTS and use.method in counters:
            size = held.total()
            wrong = (list(held or [""])[-1], int(result) < size) if result != str(size) else None
        elif use.role is Role.LOOPS:
            missing, extra = held.keys() - set(use.items), set(use.items) - held.keys()
            wrong = (min(missing), True) if missing else (min(extra), False) if extra else None
        elif use.role in (Role.TAKES, Role.GETS):
            is_twice = use.role is Role.GETS and result in (
                r for at, r in got.items() if at != use.item
            )
            is_past_the_end = use.site.seen.kind == "NoneType" and use.role is Role.GETS
            if (
                held
                and not is_past_the_end
                and (result not in held or is_twice and held[result] < 2)
            ):
                wrong = (result, False) if result in full else (list(held)[-1], True)
            got[use.item] = result
            held -= Counter([result] if use.role is Role.TAKES else ())
        elif use.role is Role.OTHER and use.stores:
            return None
        if wrong:
            return Mismatch(use, *wrong, history[:number])
    return None

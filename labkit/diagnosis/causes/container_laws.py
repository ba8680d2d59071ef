"""Whether a container gives back what was put into it.

Where its items can be seen, a change by one item must move no other. Besides, every reading of its
methods is tried: this one adds and that one removes, it starts empty or full. The container
is at fault only if none of them explains all that the run saw it do.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from labkit.diagnosis.causes.containers import Role, Use
from labkit.diagnosis.causes.syntax import function_name

MOST_USES = 1500
MOST_CHOICES = 7  # each of which doubles the readings to try
_WITH_A_CHOICE = (Role.MAKES, Role.CHANGES, Role.CLEARS, Role.TESTS)


class Reading(NamedTuple):
    """What a class's methods are for."""

    contrary: frozenset[object]  # those that remove, that fill it, or that ask the opposite
    keeps_twins: bool  # an item that is added twice is there twice


@dataclass
class Mismatch:
    """A use that does not agree with those before it."""

    use: Use
    item: str
    is_due: bool  # the item should have been there
    history: Sequence[Use]


class Change(NamedTuple):
    """A call that changed a container by one item, with its items before and after."""

    use: Use
    before: tuple[str, ...]
    after: tuple[str, ...]

    @property
    def gained(self) -> Counter[str]:
        return Counter(self.after) - Counter(self.before)

    @property
    def lost(self) -> Counter[str]:
        return Counter(self.before) - Counter(self.after)


def changes_seen(uses: Sequence[Use]) -> list[Change]:
    """Return each change by one item that lies between two looks at a container."""
    found = []
    since_a_look: dict[int, list[Use]] = {}  # by instance, beginning with that look
    for use in uses:
        earlier = since_a_look.get(use.instance, [])
        if use.role is Role.HOLDS:
            changing = [one for one in earlier[1:] if one.stores or one.role is Role.CHANGES]
            if len(changing) == 1 and changing[0].role in (Role.CHANGES, Role.TAKES):
                found.append(Change(changing[0], earlier[0].items, use.items))
            since_a_look[use.instance] = [use]
        elif earlier:
            earlier.append(use)
    return found


def first_wrong_change(changes: Sequence[Change]) -> Change | None:
    """Return the first change that moves another item, or fails to move its own.

    What a method is to do with its item is what it does on other occasions.
    """
    adding = {one.use.method for one in changes if one.gained == Counter([one.use.item])}
    removing = {one.use.method for one in changes if one.lost == Counter([one.use.item])}
    only_adding, only_removing = adding - removing, removing - adding
    for change in changes:
        method, item = change.use.method, change.use.item
        moves_another = (change.gained + change.lost).total() > 1
        is_not_added = method in only_adding and item not in (*change.after, "0")
        is_not_removed = method in only_removing and item in change.after and not change.lost
        if moves_another or is_not_added or is_not_removed:
            return change
    return None


def first_mismatch(uses: Sequence[Use], symbols: str) -> Mismatch | None:
    """Return the first mismatch under that reading of a class which has the fewest."""
    histories: dict[int, list[Use]] = defaultdict(list)
    for use in uses[:MOST_USES]:
        histories[use.instance].append(use)
    fewest: list[Mismatch] | None = None
    for reading in _readings(uses, list(histories.values())):
        replays = (_Model(reading, symbols).replay(history) for history in histories.values())
        found = list(filter(None, replays))
        if fewest is None or len(found) < len(fewest):
            fewest = found
        if not fewest:
            return None
    return min(fewest or [], key=lambda one: one.use.site.number, default=None)


def _choice(use: Use) -> object:
    """Return what a reading decides about: a method, or a constructor with its arguments."""
    return (use.method, *use.arguments) if use.role is Role.MAKES else use.method


def _readings(uses: Sequence[Use], histories: list[list[Use]]) -> Iterator[Reading]:
    """Yield the readings that make sense, the most usual first."""
    choices = list(dict.fromkeys(_choice(use) for use in uses if use.role in _WITH_A_CHOICE))
    changing = {use.method for use in uses if use.role is Role.CHANGES}
    adding = {use.method for use in uses if use.role is Role.CHANGES and _stores_its_item(use)}
    for flags in (
        product((False, True), repeat=len(choices)) if len(choices) <= MOST_CHOICES else ()
    ):
        contrary = frozenset(choice for choice, flag in zip(choices, flags, strict=True) if flag)
        removing = changing & contrary
        is_of_use = all(_changes_anything(history, contrary) for history in histories)
        if len(removing) <= 1 and not (removing & adding and len(changing) == 1) and is_of_use:
            yield from (Reading(contrary, keeps_twins) for keeps_twins in (False, True))


def _stores_its_item(use: Use) -> bool:
    return any(store.parts and store.parts[0].text in use.arguments for store in use.stores)


def _changes_anything(history: list[Use], contrary: frozenset[object]) -> bool:
    """Return False if an empty container is only ever removed from, or a full one added to."""
    if history[0].role is not Role.MAKES or any(use.role is Role.CLEARS for use in history):
        return True
    removes = [use.method in contrary for use in history if use.role is Role.CHANGES]
    return not removes or (_choice(history[0]) in contrary) in removes


class _Model:
    """What one container should hold, under one reading."""

    def __init__(self, reading: Reading, everything: str) -> None:
        self._reading = reading
        self._everything = everything
        self._held: Counter[str] = Counter()
        self._got: dict[str, str] = {}  # by position, since the last change
        self._is_known = False  # all of it; else only the items that were seen to change
        self._changed: set[str] = set()

    def replay(self, history: Sequence[Use]) -> Mismatch | None:
        """Return the first use that the model does not explain."""
        for number, use in enumerate(history):
            if use.role is Role.OTHER and use.stores:
                return None
            wrong = self._wrong_answer(use) if self._knows(use) else None
            if wrong:
                return Mismatch(use, *wrong, history[:number])
            self._change(use)
        return None

    def _knows(self, use: Use) -> bool:
        return self._is_known or (use.role is Role.TESTS and use.item in self._changed)

    def _change(self, use: Use) -> None:
        is_contrary = _choice(use) in self._reading.contrary
        if use.role in (Role.MAKES, Role.CLEARS):
            self._held = Counter(self._everything if is_contrary else ())
            self._is_known = True
        elif use.role is Role.CHANGES:
            self._changed.add(use.item)
            twins = self._held[use.item] if self._reading.keeps_twins else int(is_contrary)
            self._held[use.item] = twins - 1 if is_contrary else twins + 1
        elif use.role is Role.TAKES:
            self._held[use.result] -= 1
        else:
            return
        self._held, self._got = +self._held, {}

    def _wrong_answer(self, use: Use) -> tuple[str, bool] | None:
        """Return the item that a use is wrong about, and whether it should have been there."""
        held, result = self._held, use.result
        truth = use.call.truth if use.call else None
        if use.site.seen.kind == "int":  # a position
            truth = result != "-1"
        says_yes = bool(truth) != (_choice(use) in self._reading.contrary)
        newest = next(reversed(held), "")
        match use.role:
            case Role.TESTS if says_yes != (use.item in held):
                return use.item, not says_yes
            case Role.TESTS_EMPTY if truth is (bool(held) == _asks_if_empty(use)):
                return newest, bool(held)
            case Role.COUNTS if _is_used_as_a_size(use) and result != str(held.total()):
                return newest, int(result) < held.total()
            case Role.LOOPS:
                missing = [item for item in held if item not in use.items]
                extra = [item for item in use.items if item not in held]
                return (missing[0], True) if missing else (extra[0], False) if extra else None
            case Role.TAKES | Role.GETS if held:
                return self._wrong_item(use, newest)
        return None

    def _wrong_item(self, use: Use, newest: str) -> tuple[str, bool] | None:
        result = use.result
        if use.role is Role.GETS:
            if not use.item.isdigit() or int(use.item) >= self._held.total():
                return None  # the caller asked for a position that there is not
            self._got[use.item] = result
        if list(self._got.values()).count(result) > self._held[result] > 0:
            return newest, True
        if result in self._held:
            return None
        return (result, False) if result in self._changed else (newest, True)


def _asks_if_empty(use: Use) -> bool:
    """Return False if True means that there are items, as it does in `while x.more():`."""
    return use.site.whole is not None or not use.is_a_loops_test


def _is_used_as_a_size(use: Use) -> bool:
    whole = use.site.whole
    is_a_bound = whole is not None and function_name(whole.node) == "range"
    is_compared = whole is not None and isinstance(whole.node, ast.Compare)
    return is_a_bound or is_compared or function_name(use.site.node) == "len"

"""Whether a container of the student's own agrees with the items that it was seen to hold.

A change by one item moves that item and no other, and each reader tells what is there. What a
method is to do with its item is what it does on other occasions.
"""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from labkit.diagnosis.causes.containers import Role, Use
from labkit.diagnosis.causes.syntax import function_name


class Law(Enum):
    """How a use can be wrong."""

    MOVES_ANOTHER = auto()
    LEAVES_ITS_ITEM = auto()  # it does not add it, or does not remove it
    SKIPS_THE_COUNT = auto()  # which the same method keeps on other occasions
    MISSES_AN_ITEM = auto()
    MAKES_UP_AN_ITEM = auto()
    GIVES_ANOTHER = auto()  # an item, or a number of items
    GIVES_ONE_TWICE = auto()  # from two positions
    COMBINES_WRONGLY = auto()


class Fault(NamedTuple):
    """A use that breaks a law."""

    law: Law
    use: Use
    good: Sequence[Use] = ()  # those in which the same method did its work


def faults(uses: Sequence[Use], symbols: str, wanted: str) -> Iterator[Fault]:
    """Yield the faults in the uses of one class. `wanted` is a symbol that none should lose."""
    seen = [use for use in uses if use.before is not None and _can_tell_its_items_apart(use)]
    if not _is_understood(seen):
        return
    for method in dict.fromkeys(use.method for use in seen):
        calls = [use for use in seen if use.method == method]
        match calls[0].role:
            case Role.CHANGES:
                yield from _of_a_change(calls, is_the_only_one=_has_one_change(seen))
            case Role.TESTS:
                yield from _of_a_test(calls)
            case Role.LOOPS:
                yield from _of_a_loop(calls, symbols)
            case Role.CLEARS:
                yield from _of_clearing(calls, symbols)
            case Role.COMBINES:
                yield from (
                    Fault(Law.COMBINES_WRONGLY, use) for use in calls if _mixes(use, wanted)
                )
            case Role.GETS if twice := _gives_one_item_twice(calls):
                yield Fault(Law.GIVES_ONE_TWICE, twice[1], twice[:1])
            case _:
                yield from (
                    Fault(Law.GIVES_ANOTHER, use) for use in calls if _is_untrue(use, symbols)
                )


def _can_tell_its_items_apart(use: Use) -> bool:
    """A large item goes by its type alone, as `<tuple>`."""
    return not any(item.startswith("<") for item in (*(use.before or ()), *(use.after or ())))


def _is_understood(uses: Sequence[Use]) -> bool:
    """Return whether what was taken for a class's items goes with what its methods were given.

    A wrong reading, such as of a hash table as a list, agrees now and then by chance.
    """
    changes = [use for use in uses if use.role is Role.CHANGES]
    moves = [use for use in changes if use.gained or use.lost]
    of_their_item = [use for use in moves if use.item in use.gained + use.lost]
    return 2 * len(of_their_item) >= len(moves)


def _has_one_change(uses: Sequence[Use]) -> bool:
    return len({use.method for use in uses if use.role is Role.CHANGES}) == 1


def _of_a_change(calls: list[Use], is_the_only_one: bool) -> Iterator[Fault]:
    calls = [use for use in calls if use.after is not None]
    adding = [use for use in calls if use.gained == Counter([use.item]) and not use.lost]
    removing = [use for use in calls if set(use.lost) == {use.item} and not use.gained]
    good = adding or removing
    is_by_value = bool(adding) or any(use.looks_for_its_item for use in calls)
    never_holds_any = is_the_only_one and not any(use.before or use.after for use in calls)
    keeps_a_count = any(use.counts for use in good)
    for use in calls:
        moved, after = use.gained + use.lost, use.after or ()
        others = moved.keys() - {use.item}
        if use.gained.total() > 1 or len(moved) > 1 or (others and is_by_value):
            yield Fault(Law.MOVES_ANOTHER, use, good)
        elif adding and removing:  # a switch, which may be meant, but not for a passing list
            is_later = use.site.number > removing[0].site.number
            if use.gained and is_later and use.is_short_lived and use.item != "0":
                is_to_add = calls[0] in adding  # as it did at first
                wrong, good = (removing[0], adding) if is_to_add else (use, removing)
                yield Fault(Law.MOVES_ANOTHER, wrong, good)
        elif adding or never_holds_any:
            if use.item not in (*after, "0"):
                yield Fault(Law.LEAVES_ITS_ITEM, use, good)
        elif is_by_value and use.item in after and not moved and (removing or not use.stores):
            yield Fault(Law.LEAVES_ITS_ITEM, use, good)
        if use.gained and use.holds_its_item and use.looks_for_its_item and not use.finds_its_item:
            yield Fault(Law.MISSES_AN_ITEM, use)
        if moved and keeps_a_count and not use.counts:
            yield Fault(Law.SKIPS_THE_COUNT, use, good)


def _of_a_test(calls: list[Use]) -> Iterator[Fault]:
    """A method may ask whether an item is there, or whether it is not."""
    calls = [use for use in calls if use.item != "0"]
    if_absent = Counter(use.says_yes for use in calls if not use.holds_its_item)
    if_held = Counter(use.says_yes for use in calls if use.holds_its_item)
    usual = if_absent.most_common(1)[0][0] if if_absent else None
    if usual is None and if_held[True] != if_held[False]:
        usual = if_held[True] < if_held[False]
    for use in calls:
        if use.looks_for_its_item:
            is_found = use.finds_its_item
        elif usual is not None:
            is_found = use.says_yes != usual
        else:
            continue
        if use.holds_its_item and (not is_found or use.says_yes == usual):
            yield Fault(Law.MISSES_AN_ITEM, use)
        elif is_found and not use.holds_its_item:
            yield Fault(Law.MAKES_UP_AN_ITEM, use)


def _of_a_loop(calls: list[Use], symbols: str) -> Iterator[Fault]:
    """A loop may give the items, or the symbols that are not among them."""

    def items(use: Use) -> set[str]:
        return set(use.before or ()) - {"0"}

    def lacking(use: Use) -> set[str]:
        return set(symbols) - items(use)

    given = [(use, set(use.items) - {"0"}) for use in calls]
    gives_the_rest = any(got for _, got in given) and all(got <= lacking(use) for use, got in given)
    for use, got in given:
        due = lacking(use) if gives_the_rest else items(use)
        if got not in (due, lacking(use)):
            yield Fault(Law.MISSES_AN_ITEM if due - got else Law.MAKES_UP_AN_ITEM, use)


def _of_clearing(calls: list[Use], symbols: str) -> Iterator[Fault]:
    """A method that takes nothing, and moves several items, leaves none of them or all."""
    if all(use.only_sets_variables for use in calls):
        yield from (Fault(Law.LEAVES_ITS_ITEM, use) for use in calls if use.before)
    elif any((use.gained + use.lost).total() > 1 for use in calls):
        for use in calls:
            if use.after is not None and set(use.after) - {"0"} not in (set(), set(symbols)):
                yield Fault(Law.MISSES_AN_ITEM, use)


def _gives_one_item_twice(calls: list[Use]) -> list[Use]:
    """Return two uses that got the same item from two positions, though it was held once."""
    first_to_give: dict[object, Use] = {}
    for use in calls:
        held = use.before or ()
        if held.count(use.result) == 1 and use.item.isdigit() and int(use.item) < len(held):
            first = first_to_give.setdefault((use.instance, held, use.result), use)
            if first.item != use.item:
                return [first, use]
    return []


def _mixes(use: Use, wanted: str) -> bool:
    """Return whether a method of two containers gave neither their union nor a difference.

    An intersection counts only if it drops the wanted symbol.
    """
    others = [part.seen.items for part in use.site.parts if part.seen.identity != use.instance]
    result = use.site.seen.items if use.site.seen.identity else use.after
    if result is None or not others or others[-1] is None:
        return False
    one, other, got = ({*items} - {"0"} for items in (use.before or (), others[-1], result))
    if got in (one | other, one - other, other - one):
        return False
    return got != one & other or wanted in one ^ other


def _is_untrue(use: Use, symbols: str) -> bool:
    """Return whether an item, or a number of items, is not what the container held."""
    held = use.before or ()
    sizes = len(held), len(held) - held[:1].count("0")  # the first node may be a dummy
    match use.role:
        case Role.TAKES:
            is_another = bool(use.lost) and use.lost != Counter([use.result])
            return is_another or (bool(held) and use.result not in held)
        case Role.GETS:
            return use.item.isdigit() and int(use.item) < min(sizes) and use.result not in held
        case Role.COUNTS:
            rest = len(set(symbols) - set(held))  # if the flags are those of what it lacks
            return _is_used_as_a_size(use) and use.result not in map(str, (*sizes, rest))
        case Role.TESTS_EMPTY:  # if a loop goes by it, that is to go on for as long as any are left
            test = use.site.outermost()
            is_alone = not any(isinstance(part.node, ast.BoolOp) for part in test.within())
            if is_alone and isinstance(use.flow.syntax.parent(test.node), ast.While):
                return all(test.truth is not bool(size) for size in sizes)
    return False


def _is_used_as_a_size(use: Use) -> bool:
    whole = use.site.whole
    is_a_bound = whole is not None and function_name(whole.node) == "range"
    is_kept = not any(use.flow.syntax.is_test(value.node) for value in use.values)
    is_compared = whole is not None and isinstance(whole.node, ast.Compare) and is_kept
    return is_a_bound or is_compared or function_name(use.site.node) == "len"

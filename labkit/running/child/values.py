"""Showing a student's values briefly, without running any of their code."""

from __future__ import annotations

import sys
from itertools import islice
from types import FunctionType, ModuleType

from labkit.running.child.report import HOME, Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

WIDTH = 70
PLAIN = frozenset((int, str, bool, float, range, type(None)))  # values that cannot change
MOST_LINKS = 12
MOST_PARTS = 40
MOST_FLAGS = 16
_BRACKETS: dict[type, str] = {
    list: "[{}]",
    tuple: "({})",
    set: "{{{}}}",
    frozenset: "{{{}}}",
    dict: "{{{}}}",
}
_heads: dict[type, int] = {}  # by class: which of its roots was first seen to lead to more nodes
_linked: set[type] = set()  # the classes that were seen to hold nodes of another
_counts: dict[type, tuple[str, int]] = {}  # by class; see `_count_among`


def show(value: object, name: str = "", depth: int = 2) -> str:
    """Return a value much as it would be typed. One that is too big goes by its name or type."""
    text = _written(value, depth)
    if text and len(text) <= WIDTH:
        return text
    if name or not text:
        return name or f"<{type(value).__name__}>"
    closing = text[-1] if type(value) is str else ""
    return f"{text[: WIDTH - 3 - len(closing)]}...{closing}"


def attributes(value: object) -> dict[str, object]:
    """Return what an object holds, in its dictionary or its slots."""
    try:
        found = dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        found = {}
    for kind in type(value).__mro__:
        if "__slots__" in vars(kind):
            for name, slot in vars(kind).items():
                if type(slot).__name__ == "member_descriptor":
                    try:
                        found[name] = slot.__get__(value)
                    except AttributeError:
                        continue
    return found


def _written(value: object, depth: int) -> str:
    """Return a value's text, or "" if it has none that is short."""
    kind = type(value)
    if kind is str:
        return repr(str(value)[: WIDTH + 1])
    if kind in PLAIN:
        return "" if isinstance(value, int) and value.bit_length() > 200 else repr(value)
    if depth == 0:
        return ""
    if kind in _BRACKETS and isinstance(value, list | tuple | set | frozenset | dict):
        return _written_collection(value, depth)
    return _written_object(value, depth)


def _written_collection(collection: Collection[object], depth: int) -> str:
    """Return the text of a built-in collection, or "" if it has none that is short."""
    kind = type(collection)
    if not collection:
        return repr(kind())
    if len(collection) > WIDTH // 3:
        return ""
    if len(collection) > 5:
        if type(next(iter(collection))) is list:  # such as a grid
            return ""
        if kind is list and all(type(item) is bool for item in collection):
            return _flags(list(collection))
    if isinstance(collection, dict):
        parts = [_written_pair(key, item, depth - 1) for key, item in collection.items()]
    else:
        parts = [_written(item, depth - 1) for item in collection]
    return _BRACKETS[kind].format(", ".join(parts)) if all(parts) else ""


def _written_pair(key: object, item: object, depth: int) -> str:
    left, right = _written(key, depth), _written(item, depth)
    return f"{left}: {right}" if left and right else ""


def _written_object(value: object, depth: int) -> str:
    """Return an object's class with the little that it holds, or "" if it holds none or much."""
    named = {} if callable(value) else attributes(value)
    held = list(named.values())
    if not 0 < len(held) <= 3:
        return ""
    chains = [(type(part), _linked_items(part)) for part in (value, *held)]  # it may be a node
    node_type, linked = max(chains, key=lambda chain: len(chain[1]))
    if linked and (node_type, []) in chains:  # so that is only the tail of a long list
        return ""
    parts = [_written(item, depth - 1) for item in linked or held]
    if not all(parts):
        return ""
    if not linked:  # a bare number could be taken for an item, where it is a count or a mask
        pairs = zip(named.items(), parts, strict=True)
        parts = [f"{name}={text}" if type(part) is int else text for (name, part), text in pairs]
    return f"{type(value).__name__}({', '.join(parts)})"


def _flags(flags: list[object]) -> str:
    """Return a list of True and False by where it is True."""
    places = ", ".join([str(place) for place, flag in enumerate(flags) if flag])
    return f"[True only at index {places}]" if places else "[all False]"


def _linked_items(node: object) -> list[object]:
    """Return the items of a chain of nodes, each with one item, or [] if this is no such node."""
    kind = type(node)
    items: list[object] = []
    while type(node) is kind and kind not in PLAIN and len(items) < MOST_LINKS:
        held = attributes(node).values()
        own = [part for part in held if type(part) is not kind and part is not None]
        links = [part for part in held if type(part) is kind]
        if len(own) != 1 or len(held) != 2:
            return []
        items += own
        node = links[0] if links else None
    return items if node is None else []


def truth_of(value: object) -> bool | None:
    """Return whether a value counts as true, or None if only the student's code could tell."""
    kind = type(value)
    if kind in PLAIN or kind in _BRACKETS:
        return bool(value)
    return None if hasattr(kind, "__bool__") or hasattr(kind, "__len__") else True


def spelling(value: object, symbols: str, cells: int = -1, depth: int = 2) -> str:
    """Return the symbols that a text, a list or a list of lists is made of, or else ""."""
    if type(value) is str and len(value) == cells:  # a grid, however it writes an open cell
        return "".join([char if char in symbols else symbols[0] for char in value])
    if type(value) is str or (type(value) is int and 0 <= value <= 9):
        return "" if str(value).strip(symbols) else str(value)
    if not depth or not (type(value) is list or type(value) is tuple):
        return ""
    parts = []
    for item in value:
        parts.append(spelling(item, symbols, depth=depth - 1))
        if not parts[-1]:
            return ""
    return "".join(parts)


def contents(container: object) -> list[str] | None:
    """Return an object's items, or None if it has no shape that a small container has.

    For flags and bits, the items are the places that are set.
    """
    if type(container).__module__ == "builtins" or callable(container):
        return None
    held = attributes(container)
    numbers = {name: part for name, part in held.items() if type(part) is int}
    others = [part for part in held.values() if type(part) is not int]
    if not others:
        is_a_bit_set = len(numbers) == 1 and type(container).__name__ in Run.job.get("bit_sets", ())
        return _places_set(*numbers.values()) if is_a_bit_set else None
    if len(numbers) > 2 or len(others) > 2:
        return None
    if len(others) == 1 and type(others[0]) is list:
        return _in_an_array(type(container), others[0], numbers)
    if len(others) == 1 and type(others[0]) is str:
        return list(others[0]) if others[0].isdigit() or not others[0] else None
    is_a_leaf = not any(part is not None for part in others) and any(numbers.values())
    if (is_a_leaf and type(container) not in _linked) or type(container) in map(type, others):
        return None  # since it may be a node itself
    return _from_the_head(type(container), others)


def _from_the_head(kind: type, roots: list[object]) -> list[str] | None:
    """Return the items of linked nodes. A second root is a tail, which may be out of date."""
    chains = [_in_nodes([root]) for root in roots]
    if None in chains:
        return None
    lengths = [len(chain or ()) for chain in chains]
    if any(lengths):
        _linked.add(kind)
    if kind not in _heads and max(lengths) > 1:
        _heads[kind] = lengths.index(max(lengths))
    if kind not in _heads and lengths[0] < max(lengths):  # that one node may be gone already
        return None
    items = chains[min(_heads.get(kind, 0), len(chains) - 1)] or []
    return items[1:] if items[:1] == ["-1"] else items  # such a first node is only a header


def _places_set(bits: int) -> list[str] | None:
    if not 0 <= bits < 1 << MOST_FLAGS:
        return None
    return [str(place) for place in range(MOST_FLAGS) if bits >> place & 1]


def _in_an_array(kind: type, array: list[object], numbers: dict[str, int]) -> list[str] | None:
    """Return the items of an array: as flags, chains of nodes or a hash table, or up to a count."""
    kinds = set(map(type, array))
    if len(array) > MOST_PARTS or not array:
        return None
    if not PLAIN.issuperset(kinds - {tuple}):
        return _in_nodes(array)
    is_of_flags = kinds == {bool} or (kinds == {int} and not numbers and set(array) <= {0, 1})
    if is_of_flags and len(array) >= 9:
        first = 1 if len(array) == 9 else 0  # so there is no place for a 0
        return [str(place) for place, flag in enumerate(array, start=first) if flag]
    if kind.__name__ in Run.job.get("hash_tables", ()):  # whatever marks its free slots
        items = [str(item) for item in array if str(item).isdigit()]
        return items if len(items) < len(array) else [item for item in items if item != "0"]
    if kind not in _counts:
        _counts[kind] = _count_among(numbers, len(array))
    name, when_empty = _counts[kind]
    if name not in numbers:
        return None
    return [show(item).strip("'") for item in array[: max(numbers[name] - when_empty, 0)]]


def _count_among(numbers: dict[str, int], capacity: int) -> tuple[str, int]:
    """Return which number of a new container counts its items, and what it is with none."""
    names = [name for name in numbers if numbers[name] != capacity] or list(numbers)
    return (names[0], -1 if numbers[names[0]] == -1 else 0) if len(names) == 1 else ("", 0)


def _in_nodes(roots: list[object]) -> list[str] | None:
    """Return the items of a linked list or a tree, each of whose nodes has one.

    Nodes that are linked both ways have no known items, once the two ways disagree.
    """
    items, back_links = _along_the_links(roots, set())
    if items is None or not back_links:
        return items
    forward_links = set(attributes(roots[0])) - back_links
    is_a_ring = all(attributes(roots[0]).get(name) is not None for name in back_links)
    backward, _ = _along_the_links(roots, forward_links) if is_a_ring else (items, None)
    return items if sorted(backward or ()) == sorted(items) else None


def _along_the_links(roots: list[object], unused: set[str]) -> tuple[list[str] | None, set[str]]:
    """Return the items that the nodes lead to, and the names of the links that lead back."""
    items, seen, waiting, unused = [], set(), list(roots), set(unused)
    for node in waiting:
        if node is None or id(node) in seen:
            continue
        seen.add(id(node))
        parts = {} if type(node) in PLAIN else attributes(node)
        own = [part for part in parts.values() if type(part) in (int, str, tuple)]
        links = {n: part for n, part in parts.items() if part is None or type(part) is type(node)}
        is_a_node = links and len(own) <= 1 and len(own) + len(links) == len(parts)
        if not is_a_node or len(seen) > MOST_PARTS:
            return None, unused
        items += [show(item).strip("'") for item in own]
        if own and any(link is node for link in links.values()):
            return [*items, f"{items[-1]} again without end"], set()
        for name, link in links.items():
            if link is not None and name not in unused:
                waiting.append(link)
                unused |= _links_back(link, node, name) if len(links) > 1 else set()
    return items, unused


def _links_back(node: object, earlier: object, name: str) -> set[str]:
    """Return the other names by which a node leads back to the one that led to it."""
    return {other for other, part in attributes(node).items() if part is earlier and other != name}


def lasting_state() -> dict[str, str]:
    """Return what the student's modules, classes and functions hold from one call to the next."""
    state: dict[str, object] = {}
    for module in list(sys.modules.values()):
        if str(getattr(module, "__file__", "")).startswith(HOME):
            waiting = list(vars(module).items())
            for name, value in waiting:
                if isinstance(value, FunctionType):
                    code, defaults = value.__code__, value.__defaults__ or ()
                    state |= zip(code.co_varnames[: code.co_argcount][::-1], defaults[::-1])  # noqa: B905
                if isinstance(value, type | FunctionType):
                    if value.__module__ == module.__name__ and name.count(".") < 2:
                        waiting += [(f"{name}.{part}", held) for part, held in vars(value).items()]
                elif "__" not in name and not isinstance(value, ModuleType):
                    state[name] = value
    return {name: show(value, _size(value)) for name, value in islice(state.items(), 100)}


def _size(value: object) -> str:
    if type(value) in _BRACKETS and isinstance(value, list | tuple | set | frozenset | dict):
        return f"a {type(value).__name__} of length {len(value)}"
    return ""

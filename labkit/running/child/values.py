"""Showing a student's values briefly, without running any of their code."""

from __future__ import annotations

import sys
from itertools import islice
from types import FunctionType, ModuleType

from labkit.running.child.report import HOME

WIDTH = 70
PLAIN = frozenset((int, str, bool, float, range, type(None)))  # values that cannot change
MOST_LINKS = 12
_BRACKETS: dict[type, str] = {
    list: "[{}]",
    tuple: "({})",
    set: "{{{}}}",
    frozenset: "{{{}}}",
    dict: "{{{}}}",
}


def show(value: object, name: str = "", depth: int = 2) -> str:
    """Return a value much as it would be typed. One that is too big goes by its name or type."""
    text = _written(value, depth)
    if text and len(text) <= WIDTH:
        return text
    return name or (f"{text[: WIDTH - 3]}..." if text else f"<{type(value).__name__}>")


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
        if len(value) > WIDTH // 3 or (len(value) > 5 and type(next(iter(value))) is list):
            return ""
        if len(value) > 5 and kind is list and all(type(item) is bool for item in value):
            return _flags(list(value))
        parts = [_written(item, depth - 1) for item in value]
        if isinstance(value, dict):
            items = (_written(item, depth - 1) for item in value.values())
            parts = [key and item and f"{key}: {item}" for key, item in zip(parts, items)]  # noqa: B905
        if not parts:
            return repr(kind())
        return _BRACKETS[kind].format(", ".join(parts)) if all(parts) else ""
    held = [] if callable(value) else list(attributes(value).values())
    if not 0 < len(held) <= 3:
        return ""
    linked = max(map(_linked_items, held), key=len)
    parts = [_written(item, depth - 1) for item in linked or held]
    return f"{kind.__name__}({', '.join(parts)})" if all(parts) else ""


def _flags(flags: list[object]) -> str:
    """Return a list of True and False by where it is True."""
    places = ", ".join([str(place) for place, flag in enumerate(flags) if flag])
    return f"[True at {places}]" if places else "[all False]"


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


def spelling(value: object, symbols: str, depth: int = 2) -> str:
    """Return the symbols that a text, a list, a grid or a linked list is made of, or else ""."""
    if type(value) is str or (type(value) is int and 0 <= value <= 9):
        return "" if str(value).strip(symbols) else str(value)
    if not depth or type(value) in PLAIN or callable(value):
        return ""
    if not (type(value) is list or type(value) is tuple):
        held = list(attributes(value).values())[:3]
        return spelling(max(map(_linked_items, held), key=len, default=[]), symbols, 1)
    parts = []
    for item in value:
        parts.append(spelling(item, symbols, depth - 1))
        if not parts[-1]:
            return ""
    return "".join(parts)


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

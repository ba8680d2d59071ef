"""Showing a student's values briefly, without running any of their code."""

from __future__ import annotations

import sys
from itertools import islice
from types import FunctionType, ModuleType

from labkit.running.child.report import HOME

WIDTH = 70
_PLAIN = (bool, float, range, type(None))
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
    if kind is int or kind in _PLAIN:
        return "" if isinstance(value, int) and value.bit_length() > 200 else repr(value)
    if depth == 0:
        return ""
    if kind in _BRACKETS and isinstance(value, list | tuple | set | frozenset | dict):
        parts = [_written(item, depth - 1) for item in islice(value, WIDTH // 3)]
        if isinstance(value, dict):
            items = (_written(item, depth - 1) for item in value.values())
            parts = [key and item and f"{key}: {item}" for key, item in zip(parts, items)]  # noqa: B905
        if not parts:
            return repr(kind())
        return _BRACKETS[kind].format(", ".join(parts)) if all(parts) else ""
    held = {} if callable(value) else attributes(value)
    if not 0 < len(held) <= 3:
        return ""
    parts = [_written(item, depth - 1) for item in held.values()]
    return f"{kind.__name__}({', '.join(parts)})" if all(parts) else ""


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

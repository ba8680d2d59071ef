"""Showing a student's values briefly, without running any of their code."""

from __future__ import annotations

from itertools import islice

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
        return _BRACKETS[kind].format(", ".join(parts)) if all(parts) else ""
    held = {} if callable(value) else attributes(value)
    if not 0 < len(held) <= 3:
        return ""
    parts = [_written(item, depth - 1) for item in held.values()]
    return f"{kind.__name__}({', '.join(parts)})" if all(parts) else ""

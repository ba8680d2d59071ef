"""Putting back all that a run changed in Python's modules, their classes and their objects."""

from __future__ import annotations

import builtins
from collections import deque
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HOLD_NOTHING = frozenset((str, int, float, bool, bytes, FunctionType, BuiltinFunctionType))
_CACHE = type(lru_cache(len))
_IS_HEAP_TYPE = 1 << 9  # any other class is built in, and cannot be changed


class Snapshot:
    """A shallow copy of each class and container that can be reached from some objects."""

    def __init__(self, roots: list[object], spared: object = None) -> None:
        """`spared` is left as it comes to be. Any other `lru_cache` is emptied."""
        self._caches: list[Any] = []
        self._containers: list[tuple[Any, Any]] = []
        self._classes: list[tuple[type, dict[str, Any]]] = []
        seen = {id(spared)}
        waiting = [vars(builtins), *roots]  # the built-ins go back first, for the rest to use
        for value in waiting:
            if type(value) not in _HOLD_NOTHING and id(value) not in seen:
                seen.add(id(value))
                waiting += self._copy(value)

    def restore(self) -> None:
        """Make each hold what it held."""
        for container, copy in self._containers:
            if container != copy:
                _refill(container, copy)
        for kind, attributes in self._classes:
            if vars(kind) != attributes:
                _reset(kind, attributes)
        for cache in self._caches:
            cache.cache_clear()

    def _copy(self, value: Any) -> list[object]:
        """Keep a copy of what a value holds, and return those things."""
        kind = type(value)
        if issubclass(kind, type):
            if not value.__flags__ & _IS_HEAP_TYPE:
                return []
            self._classes.append((value, dict(vars(value))))
            return list(vars(value).values())
        if issubclass(kind, dict):
            self._containers.append((value, dict(value)))
            return list(value.values())
        if kind in (list, set, deque):
            self._containers.append((value, value.copy()))
            return list(value)
        if kind is _CACHE:
            self._caches.append(value)
        if kind is tuple:
            return list(value)
        try:
            return [object.__getattribute__(value, "__dict__")]
        except AttributeError:
            return []


def _refill(container: Any, copy: Any) -> None:
    if isinstance(copy, dict):  # never emptied, since it may be the globals of this code
        container.update(copy)
        for key in container.keys() - copy.keys():
            del container[key]
    else:
        container.clear()
        (container.update if isinstance(container, set) else container.extend)(copy)


def _reset(kind: type, attributes: dict[str, Any]) -> None:
    for name in vars(kind).keys() - attributes.keys():
        type.__delattr__(kind, name)
    for name, value in attributes.items():
        if name not in vars(kind) or vars(kind)[name] is not value:
            type.__setattr__(kind, name, value)

"""Finding the grid: whatever, among the objects that a call can reach, spells the puzzle.

A *path* leads from a variable to many values at once. Each step maps all the values so far:

    ["attribute", name]   to an attribute of each
    ["item", key]         to one item of each
    ["each"]              to all their items
    ["chain", name]       to each of them and all that it links to

The values spell the puzzle if, in some regular order, they are equal just where its givens are.
So it does not matter how a program writes a digit.
"""

from __future__ import annotations

import sys
from functools import cache
from itertools import permutations, product
from types import FrameType, FunctionType, MethodType, ModuleType

from labkit.running.child.report import HOME, short_name
from labkit.running.child.values import attributes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from labkit.running.messages import View

MOST_VALUES = 200  # a grid with a border has more than 81
MOST_PATHS = 1500
_PLAIN = frozenset((int, str, bool, float, bytes, type(None)))
_SEQUENCES = (list, tuple, str, bytes, bytearray)


def name_of(frame: FrameType) -> str:
    """Return what tells a frame's function from every other."""
    code = frame.f_code
    return f"{short_name(code.co_filename)}:{code.co_firstlineno}:{code.co_name}"


def values_of(view: View, frame: FrameType | None) -> list[Any]:
    """Return what a view leads to now, from the innermost call of its function."""
    name, line = view["name"], view["line"]
    while frame:
        code = frame.f_code  # which is slow to get, since Python audits it
        if code.co_firstlineno == line and code.co_name == name:
            break
        frame = frame.f_back
    if frame is None:
        return []
    values = [frame.f_locals.get(view["variable"], frame.f_globals.get(view["variable"]))]
    for step in view["path"]:
        values = follow(values, step)
    return values


def cells_of(view: View, values: list[Any]) -> str:
    """Return the 81 digits that a view's values stand for, or "" if they are no grid just now."""
    if len(values) != view["length"] or not _PLAIN.issuperset(map(type, values)):
        return ""
    digits = view["digits"]
    return "".join([digits.get(str(values[index]), "0") for index in view["order"]])


def follow(values: list[Any], step: list[Any]) -> list[Any]:
    """Return the values that one step leads to."""
    found: list[Any] = []
    try:
        if step[0] == "attribute":
            return [getattr(value, step[1], None) for value in values]
        if step[0] == "item":
            return [value[step[1]] for value in values]
        for value in values:
            if type(value) is list and step[0] == "each":  # as most are
                found += value if len(value) <= MOST_VALUES else ()
            elif step[0] == "chain":
                first = value
                while value is not None and len(found) <= MOST_VALUES:
                    found.append(value)
                    if (value := getattr(value, step[1], None)) is first:
                        break
            elif _is_sequence(value) and len(value) <= MOST_VALUES:
                found += value.values() if isinstance(value, dict) else value
    except Exception:  # the student's objects may be in any state
        return []
    return found


def find_views(frames: list[FrameType], puzzle: str) -> list[View]:
    """Return the ways from these frames' variables to a grid that has the puzzle's givens."""
    views: list[View] = []
    for frame, variable, path, values in paths(frames):
        is_plain = len(values) >= 81 and _PLAIN.issuperset(map(type, values))
        if is_plain and (spelling := _spelling(values, puzzle)):
            order, digits = spelling
            others = [repr(values[index]) for index in order if str(values[index]) not in digits]
            views.append(
                {
                    "name": frame.f_code.co_name,
                    "line": frame.f_code.co_firstlineno,
                    "variable": variable,
                    "path": path,
                    "length": len(values),
                    "order": order,
                    "digits": digits,
                    "blanks": _blanks(others),
                }
            )
    return views


def _blanks(others: list[str]) -> list[str]:
    """Return what stands for an open cell, of the values that are no digit.

    If most are one value, the rest are what the search has written already.
    """
    kinds = list(dict.fromkeys(others))
    return [kind for kind in kinds if 2 * others.count(kind) > len(others)] or kinds


def paths(frames: list[FrameType]) -> Iterator[tuple[FrameType, str, list[Any], list[Any]]]:
    """Yield a frame, a variable, a path and its values: frame by frame, shortest first."""
    seen: dict[tuple[int, ...], object] = {}  # keeps the values alive, and so their ids apart
    for frame in frames:
        shared = {name: v for name, v in frame.f_globals.items() if not name.startswith("__")}
        variables = {
            **frame.f_locals,
            **{n: v for n, v in shared.items() if n not in frame.f_locals},
        }
        waiting: list[tuple[str, list[Any], list[Any]]]
        waiting = [(name, [], [value]) for name, value in variables.items() if name[:2] != "__"]
        for variable, path, values in waiting:
            identity = tuple(map(id, values))
            is_new = identity not in seen
            if is_new or _PLAIN.issuperset(map(type, values)):  # two grids may hold the same digits
                yield frame, variable, path, values
            if is_new and len(seen) < MOST_PATHS:
                seen[identity] = values
                waiting += [(variable, [*path, step], found) for step, found in _steps(values)]


def _steps(values: list[Any]) -> Iterator[tuple[list[Any], list[Any]]]:
    """Yield each step that leads anywhere from these values, and where to."""
    steps: list[list[Any]] = []
    examples = {type(value): value for value in values}.values()
    for value in examples:
        if _is_sequence(value) and len(values) < 81:
            steps.append(["each"])
        if isinstance(value, dict) and len(value) < 12:
            steps += [["item", key] for key in value if isinstance(key, str)]
        elif isinstance(value, list | tuple) and len(value) < 9:
            steps += [["item", index] for index in range(len(value))]
        for name in _names(value):
            is_link = len(follow(values[:1], ["chain", name])) > 7
            steps.append(["chain" if is_link else "attribute", name])
    for number, step in enumerate(steps):
        if step not in steps[:number] and 0 < len(found := follow(values, step)) <= MOST_VALUES:
            yield step, found


def _names(value: object) -> list[str]:
    """Return the attributes of an object, a class or a module that may lead to data."""
    if type(value) in _PLAIN or isinstance(value, FunctionType | MethodType):
        return []
    if isinstance(value, ModuleType | type):
        held = dict(vars(value)) if _is_own(value) else {}
    else:
        shared = {n: v for k in type(value).__mro__ if _is_own(k) for n, v in vars(k).items()}
        held = shared | attributes(value)
    return [n for n, v in held.items() if n[:2] != "__" and not hasattr(type(v), "__get__")]


def _is_own(value: ModuleType | type) -> bool:
    module = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
    return module is not None and str(vars(module).get("__file__")).startswith(HOME)


def _is_sequence(value: object) -> bool:
    return isinstance(value, (*_SEQUENCES, dict)) or type(value).__name__ in ("array", "deque")


def _spelling(values: list[Any], puzzle: str) -> tuple[list[int], dict[str, str]] | None:
    """Return how plain values spell the puzzle: where each cell is, and what each digit is."""
    texts = list(map(str, values))
    if not 9 <= len(set(texts)) <= 40:
        return None
    givens = [(cell, digit) for cell, digit in enumerate(puzzle) if digit != "0"]
    for start, places in layouts(len(values)):
        digits: dict[str, str] = {}
        is_spelt = all(digits.setdefault(texts[start + places[c]], d) == d for c, d in givens)
        if is_spelt and len(digits) == 9 and digits.keys().isdisjoint(texts[:start]):
            return [start + place for place in places], digits
    return None


@cache
def layouts(length: int) -> list[tuple[int, list[int]]]:
    """Return the regular ways to keep 81 cells among so many values: a start, and the places."""
    found = []
    for width in (9, 10, 11):  # with spare cells, for counting from 1 or for a border
        by_rows = [cell // 9 * width + cell % 9 for cell in range(81)]
        by_columns = [cell % 9 * width + cell // 9 for cell in range(81)]
        for start in range(min(length - by_rows[-1], 13)):
            found += [(start, by_rows), (start, by_columns), (start, by_rows[::-1])]
    if length == 81:  # box by box, or with the rows or their cells last to first
        for weights in permutations((27, 9, 3, 1)):
            a, b, c, d = (range(0, 3 * weight, weight) for weight in weights)
            found.append((0, list(map(sum, product(a, b, c, d)))))
        flipped = [72 - cell // 9 * 9 + cell % 9 for cell in range(81)]
        found += [(0, flipped), (0, flipped[::-1])]
    return found

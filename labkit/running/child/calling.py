"""The driver that calls any one function of the student's, for a course's own check."""

from __future__ import annotations

import builtins
import sys
from _collections_abc import Iterator, KeysView, ValuesView
from itertools import islice
from time import process_time

from labkit.running.child import function
from labkit.running.child.report import HOME, Run, flush, send, stop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_ITEMS = 100_000
MOST_DEPTH = 20


def drive() -> None:
    """Make the job's call, and report its result and what it left in its arguments."""
    name, written = Run.job["call"]
    if Run.job["board"]:
        function.prepare_board()
    Run.started = process_time()
    called = _find(name, _imported())
    arguments = eval(written, {"Board": function.Given.board})  # which the grader wrote
    function.Watch.board = object()  # no board is watched, but the import is over
    result = _plain(called(*arguments))
    boards = [_plain(one) for one in arguments if type(one) is function.Given.board]
    flush()
    send(("called", repr(result), repr(boards)))


class _NoKeyboardYet:
    """Ends a program that starts by itself as it is imported, once it asks for input."""

    def readline(self, *arguments: object) -> str:
        raise function.LeftoverCall


def _imported() -> object:
    usual = builtins.input, sys.stdin
    builtins.input, sys.stdin = _NoKeyboardYet().readline, _NoKeyboardYet()
    try:
        return function.import_afresh()
    finally:
        builtins.input, sys.stdin = usual


def _find(name: str, entry: object) -> Any:
    """Return what a name such as isViable or Solver.helper means in any file of the student's."""
    modules = list(sys.modules.values())
    own = [module for module in modules if str(getattr(module, "__file__", "")).startswith(HOME)]
    for module in (entry, *own):
        found = module
        for part in name.split("."):
            found = getattr(found, part, None)
        if callable(found):
            return found
    stop("missing")


def _plain(value: Any, depth: int = 0) -> object:
    """Return a value as one that can be typed. Any other object goes by the name of its class."""
    if value is None or type(value) is bool:
        return value
    for kind in (str, int, float):
        if isinstance(value, kind) and str(value) not in ("nan", "inf", "-inf"):
            return kind(value)
    if type(value) is function.Given.board:
        return [function.Given.methods["getRow"](value, row) for row in range(value.size)]
    if depth < MOST_DEPTH and isinstance(value, dict):
        return {_key(key, depth): _plain(item, depth + 1) for key, item in value.items()}
    if depth < MOST_DEPTH and isinstance(value, set | frozenset):
        return {_key(item, depth) for item in value}
    is_a_series = isinstance(value, list | tuple | range | Iterator | KeysView | ValuesView)
    if depth < MOST_DEPTH and is_a_series:
        items = [_plain(item, depth + 1) for item in islice(value, MOST_ITEMS)]
        return tuple(items) if isinstance(value, tuple) else items
    return value if type(value) is str else f"<{type(value).__name__}>"


def _key(value: object, depth: int) -> object:
    plain = _plain(value, depth + 1)
    return repr(plain) if isinstance(plain, list | set | dict) else plain

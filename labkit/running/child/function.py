"""The driver of any lab in which students complete one function that fills a Board.

The job names the function, the starter and the Board's module. The Board may be a course's own, so
it is used only through its methods.
"""

from __future__ import annotations

import os
import sys
from time import process_time
from types import FunctionType, ModuleType

from labkit.running.child import calls, chance, evaluations, hooks
from labkit.running.child.code import code_of
from labkit.running.child.loops import Probe
from labkit.running.child.report import HOME, Run, flush, note, place, send, stop, stop_here
from labkit.running.child.values import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PLACEMENTS_AT_IMPORT = 500
SUSPICIOUS = 1200  # placements, after which a loop may be going round in circles
_USUAL_METHODS = ("fromFile", "getCell", "setCell", "getRow", "getColumn", "isGiven")
_ONLY_LOOKS_UP = ("_checkIndex", "_cells")  # all the names in the kit's own getCell


class Given:
    """The lab's Board, and its methods as they were written."""

    module: Any = None
    board: Any = None
    methods: dict[str, Any] = {}
    get_cell: Any = None
    set_cell: Any = None


class Watch:
    """What the Board's methods need to know, once they report."""

    board: Any = None  # the one that counts; None while the solver is imported
    copied = False


class LeftoverCall(BaseException):
    """Ends a search that a file starts by itself while it is imported."""


def drive() -> None:
    """Call the student's function on each board of the job."""
    prepare_board()
    if Run.job["calls"]:
        record_reads()
        if "evaluations" not in Run.job:
            calls.Recorder.when_cut = _stop_recording_reads
    solve = None
    for rows in Run.job["puzzles"]:
        Run.started, Run.placements, Run.writes = process_time(), 0, 0
        if solve is None or Run.job.get("fresh"):
            solve = import_solver()
        evaluations.begin()
        Run.started, Run.placements = process_time(), 0
        board = Watch.board = Given.board(rows)
        if Run.job["calls"] or Run.job.get("shallow"):
            calls.limit_recursion(len(rows) ** 2)
        calls.start_recording()
        answer = solve(board)
        hooks.release()
        flush()
        cells = "".join([Given.methods["getRow"](board, row) for row in range(len(rows))])
        shown = show(answer, "board" if answer is board else "")
        send({"answer": shown, "truthy": bool(answer), "cells": cells})


def prepare_board() -> None:
    """Have the Board report each write. This undoes what an earlier job did to its methods."""
    if Given.module is None:
        Given.module = sys.modules[Run.job["board"]]
        Given.module.__file__ = f"{HOME}{Run.job['board']}.py"
        Given.board = Given.module.Board
        names = {*_USUAL_METHODS, *_added_methods()}
        Given.methods = {name: getattr(Given.board, name) for name in names}
    for name, method in Given.methods.items():
        setattr(Given.board, name, method)
    Watch.board, Watch.copied = None, False
    Given.get_cell, Given.set_cell = Given.methods["getCell"], Given.methods["setCell"]
    if Given.get_cell.__code__.co_names == _ONLY_LOOKS_UP:
        Given.get_cell = _quick_get_cell
    _replace("getCell", Given.get_cell)
    _replace("setCell", recorded_set_cell)
    Given.board.fromFile = staticmethod(from_any_folder)


def _added_methods() -> list[str]:
    """Return the names of the methods that a course has added to the Board."""
    members = vars(Given.board).items()
    plain = [name for name, member in members if isinstance(member, FunctionType)]
    return [name for name in plain if name not in _USUAL_METHODS and not name.startswith("_")]


def _replace(name: str, method: Callable[..., object]) -> None:
    method.__name__, method.__qualname__ = name, f"Board.{name}"  # as errors are to name it
    setattr(Given.board, name, method)


def _quick_get_cell(board: Any, row: int, column: int) -> Any:
    """Do as `Board.getCell`, whose checks are most of a plain solver's time."""
    try:
        if row >= 0 and column >= 0:
            return board._cells[row][column]
    except (IndexError, TypeError):
        pass
    return Given.methods["getCell"](board, row, column)


def recorded_set_cell(board: Any, *arguments: Any, **named: Any) -> Any:
    """Do as `Board.setCell`, and report the change."""
    row, column = arguments[:2] if len(arguments) > 1 else _cell_named(arguments, named)
    before = Given.get_cell(board, row, column)
    result = Given.set_cell(board, *arguments, **named)
    symbol, symbols = Given.get_cell(board, row, column), Run.job["symbols"]
    if symbol == before:
        return result
    if symbol not in symbols:
        raise ValueError(f"a cell can hold one of {', '.join(symbols)}, but not {symbol!r}")
    if board is Watch.board or _shares_its_cells(board):
        calls.wrote(row % board.size * board.size + column % board.size, symbol)
    elif Watch.board is not None and not Watch.copied:
        Watch.copied = True
        note(("elsewhere", *place(sys._getframe())))
    Run.placements += symbol != symbols[0]
    if Watch.board is None and Run.placements > PLACEMENTS_AT_IMPORT:
        raise LeftoverCall
    if Watch.board is not None and Run.placements > Run.job["placements"]:
        stop_here("placements")
    is_suspicious = Run.placements == SUSPICIOUS and symbol != symbols[0]
    if is_suspicious and not Run.job.get("calls") and hooks.can_borrow():
        Probe(sys._getframe(), seconds=0.01)
    return result


def _shares_its_cells(board: Any) -> bool:
    """Return whether a board is a shallow copy of the one that counts, and so changes with it."""
    cells = getattr(board, "_cells", None)
    return cells is not None and cells is getattr(Watch.board, "_cells", None)


def _cell_named(arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, Any]:
    """Return the row and column in a call of a Board's method, whatever it calls the two."""
    first, second = Given.set_cell.__code__.co_varnames[1:3]
    given = dict(zip((first, second), arguments, strict=False)) | named
    if first not in given or second not in given:
        Given.set_cell(None, *arguments, **named)  # for Python's own words on what is missing
    return given[first], given[second]


def record_reads() -> None:
    """Have the Board tell which cells each call looks at."""

    def in_cell(size: int, row: int, column: int) -> int:
        return 1 << row % size * size + column % size

    def in_row(size: int, row: int) -> int:
        return (1 << size) - 1 << row % size * size

    def in_column(size: int, column: int) -> int:
        return sum([in_cell(size, row, column) for row in range(size)])

    _replace("getCell", _telling(Given.methods["getCell"], in_cell))
    if Given.get_cell is _quick_get_cell:
        _replace("getCell", _quick_telling_get_cell)
    _replace("getRow", _telling(Given.methods["getRow"], in_row))
    _replace("getColumn", _telling(Given.methods["getColumn"], in_column))
    for name in _added_methods():
        _replace(name, _telling_all(Given.methods[name]))


def _quick_telling_get_cell(board: Any, row: int, column: int) -> Any:
    """Do as `_telling` would, with fewer calls, since each is traced."""
    symbol = _quick_get_cell(board, row, column)
    calls.read(1 << row * board.size + column)
    return symbol


def _stop_recording_reads() -> None:
    for name in ("getRow", "getColumn", *_added_methods()):
        setattr(Given.board, name, Given.methods[name])
    _replace("getCell", Given.get_cell)


def _telling(method: Any, cells: Callable[..., int]) -> Callable[..., object]:
    """Return a method that reports the cells which `cells` gives for its arguments."""
    parameters = method.__code__.co_varnames[1 : cells.__code__.co_argcount]

    def telling(board: Any, *arguments: Any, **named: Any) -> object:
        found = method(board, *arguments, **named)
        by_name = [named[name] for name in parameters if name in named]
        calls.read(cells(board.size, *[*arguments, *by_name][: len(parameters)]))
        return found

    return telling


def _telling_all(method: Any) -> Callable[..., object]:
    """Return a method of a course's own, which may have read any cell without a word of it."""
    names = set(method.__code__.co_names)
    if names.intersection(_USUAL_METHODS) or names <= {"size", "placements"}:
        unchanged: Callable[..., object] = method
        return unchanged

    def telling(board: Any, *arguments: Any, **named: Any) -> object:
        calls.read((1 << board.size**2) - 1)
        return method(board, *arguments, **named)

    return telling


def from_any_folder(path: str) -> Any:
    """Find the lab's boards by name, since a leftover path is from another computer."""
    name = str(path).replace("\\", "/").split("/")[-1]
    found = path if os.path.exists(path) else os.path.join(HOME, "boards", name)
    try:
        return Given.methods["fromFile"](found)
    except (OSError, ValueError):
        is_defined = hasattr(sys.modules[_solver_name()], Run.job["function"])
        if Watch.board is None and is_defined:
            raise LeftoverCall from None
        raise


def _solver_name() -> str:
    return Run.job["starter"].removesuffix(".py")


def import_afresh() -> ModuleType:
    """Import the student's files, with nothing kept from before, and return the first."""
    Watch.board = None
    if _solver_name() in sys.modules:
        chance.restart()
        for name, old in list(sys.modules.items()):
            if str(getattr(old, "__file__", "")).startswith(HOME) and old is not Given.module:
                del sys.modules[name]
    module = sys.modules[_solver_name()] = ModuleType(_solver_name())
    module.__file__ = os.path.join(HOME, Run.job["entry"])
    module.__package__ = Run.job["entry"].rpartition("/")[0]
    with open(module.__file__, "rb") as file:
        code = code_of(file.read(), module.__file__)
    try:  # noqa: SIM105 - contextlib is slow to import
        exec(code, vars(module))
    except LeftoverCall:
        pass
    return module


def import_solver() -> Any:
    """Import the student's files afresh, and return the function that they were to write."""
    solve = getattr(import_afresh(), Run.job["function"], None)
    if not callable(solve):
        stop("missing")
    return solve

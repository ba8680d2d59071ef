"""In the child process: calling findSolution on boards, and recording what it does to them."""

from __future__ import annotations

import os
import sys
from time import process_time
from types import ModuleType

from labkit.running.child import calls, evaluations, hooks
from labkit.running.child.code import code_of
from labkit.running.child.report import HOME, Run, flush, note, place, send, stop, stop_here
from labkit.running.child.values import show
from threeInARowBoard import EMPTY, Board, BoardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PLACEMENTS_AT_IMPORT = 500
set_cell, checked_cell = Board.setCell, Board.getCell
get_row, get_column = Board.getRow, Board.getColumn
from_file = Board.fromFile
BOARD_MODULE = sys.modules["threeInARowBoard"]
BOARD_MODULE.__file__ = f"{HOME}threeInARowBoard.py"


class Watch:
    """What the Board's methods need to know, once they report."""

    board: Board | None = None  # the one that counts; None while the solver is imported
    copied = False


class LeftoverCall(BaseException):
    """Ends a search that a file starts by itself while it is imported."""


def drive() -> None:
    """Call findSolution on each board of the job."""
    Board.setCell = recorded_set_cell  # type: ignore[assignment, method-assign]
    Board.getCell = get_cell  # type: ignore[assignment, method-assign]
    Board.fromFile = staticmethod(from_any_folder)  # type: ignore[assignment, method-assign]
    if Run.job["calls"]:
        record_reads()
    find_solution, deepest = None, sys.getrecursionlimit()
    for rows in Run.job["puzzles"]:
        Run.started, Run.placements, Run.writes = process_time(), 0, 0
        if find_solution is None or Run.job.get("fresh"):
            find_solution = import_solver()
        evaluations.begin()
        Run.started, Run.placements = process_time(), 0
        board = Watch.board = Board(rows)
        if Run.job["calls"]:  # so that an endless recursion is a short trace
            sys.setrecursionlimit(min(deepest, 300 + 10 * board.size**2))
        calls.start_recording()
        answer = find_solution(board)
        hooks.release()
        flush()
        cells = "".join([get_row(board, row) for row in range(len(rows))])
        send(
            {
                "answer": show(answer, "board" * (answer is board)),
                "truthy": bool(answer),
                "cells": cells,
            }
        )


def get_cell(board: Board, row: int, column: int) -> str:
    """Do as `Board.getCell`, whose checks are most of a plain solver's time."""
    try:
        if row >= 0 and column >= 0:
            return board._cells[row][column]
    except (IndexError, TypeError):
        pass
    return checked_cell(board, row, column)


def recorded_set_cell(board: Board, row: int, column: int, color: str) -> None:
    before = get_cell(board, row, column)
    set_cell(board, row, column, color)
    if color == before:
        return
    if board is Watch.board:
        calls.wrote(row * board.size + column, color)
    elif Watch.board and not Watch.copied:
        Watch.copied = True
        note(("elsewhere", *place(sys._getframe())))
    Run.placements += color != EMPTY
    if Watch.board is None and Run.placements > PLACEMENTS_AT_IMPORT:
        raise LeftoverCall
    if Watch.board and Run.placements > Run.job["placements"]:
        stop_here("placements")


def record_reads() -> None:
    """Have the Board tell which cells each call looks at."""

    def cell(board: Board, row: int, column: int) -> str:
        found = get_cell(board, row, column)
        calls.read(1 << row * board.size + column)
        return found

    def whole_row(board: Board, row: int) -> str:
        found = get_row(board, row)
        calls.read((1 << board.size) - 1 << row * board.size)
        return found

    def whole_column(board: Board, column: int) -> str:
        found = get_column(board, column)
        calls.read(sum([1 << row * board.size + column for row in range(board.size)]))
        return found

    for name, method in (("getCell", cell), ("getRow", whole_row), ("getColumn", whole_column)):
        method.__name__, method.__qualname__ = name, f"Board.{name}"  # as errors are to name it
        setattr(Board, name, method)


get_cell.__name__, get_cell.__qualname__ = "getCell", "Board.getCell"
recorded_set_cell.__name__, recorded_set_cell.__qualname__ = "setCell", "Board.setCell"


def from_any_folder(path: str) -> Board:
    """Find the lab's boards by name, since a leftover path is from another computer."""
    name = str(path).replace("\\", "/").split("/")[-1]
    try:
        return from_file(path if os.path.exists(path) else os.path.join(HOME, "boards", name))
    except BoardError:
        if Watch.board is None and hasattr(sys.modules["threeInARowSolver"], "findSolution"):
            raise LeftoverCall from None
        raise


def import_solver() -> Any:
    """Import the student's files afresh, and return their findSolution."""
    Watch.board = None
    if "threeInARowSolver" in sys.modules:
        for name, old in list(sys.modules.items()):
            if str(getattr(old, "__file__", "")).startswith(HOME) and old is not BOARD_MODULE:
                del sys.modules[name]
    module = sys.modules["threeInARowSolver"] = ModuleType("threeInARowSolver")
    module.__file__ = os.path.join(HOME, Run.job["entry"])
    with open(module.__file__, "rb") as file:
        code = code_of(file.read(), module.__file__)
    try:  # noqa: SIM105 - contextlib is slow to import
        exec(code, vars(module))
    except LeftoverCall:
        pass
    chance = sys.modules.get("random")
    if chance and not str(chance.__file__).startswith(HOME):
        chance.seed(0)  # the same boards must give the same score
    if not callable(getattr(module, "findSolution", None)):
        stop("missing")
    return module.findSolution

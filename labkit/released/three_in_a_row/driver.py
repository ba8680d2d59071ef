"""In the child process: the driver of any function that fills a Board, set up for findSolution."""

from __future__ import annotations

import sys

from labkit.running.child import function
from labkit.running.child.function import PLACEMENTS_AT_IMPORT as PLACEMENTS_AT_IMPORT
from labkit.running.child.function import Given
from labkit.running.child.function import LeftoverCall as LeftoverCall
from labkit.running.child.function import Watch as Watch
from labkit.running.child.function import from_any_folder as from_any_folder
from labkit.running.child.function import record_reads as record_reads
from labkit.running.child.report import HOME, Run, stop
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

set_cell, checked_cell = Board.setCell, Board.getCell
get_row, get_column = Board.getRow, Board.getColumn
from_file = Board.fromFile
BOARD_MODULE = sys.modules["threeInARowBoard"]
BOARD_MODULE.__file__ = f"{HOME}threeInARowBoard.py"

# Another driver may use these functions without `drive`, and after changing the Board's methods.
Given.module, Given.board = BOARD_MODULE, Board
Given.get_cell, Given.set_cell = checked_cell, set_cell
Given.methods = {
    name: getattr(Board, name)
    for name in vars(Board)
    if not name.startswith("_") and callable(getattr(Board, name))
}


def drive() -> None:
    """Call findSolution on each board of the job."""
    _complete_the_job()
    function.drive()


def get_cell(board: Board, row: int, column: int) -> str:
    """Do as `Board.getCell`."""
    return checked_cell(board, row, column)


def recorded_set_cell(board: Board, row: int, column: int, color: str) -> None:
    """Do as `Board.setCell`, and report the change."""
    function.recorded_set_cell(board, row, column, color)


def import_solver() -> Any:
    """Import the student's files afresh, and return their findSolution."""
    _complete_the_job()
    solve = getattr(function.import_afresh(), "findSolution", None)
    if not callable(solve):
        stop("missing")  # which another driver may have replaced in this module
    return solve


def _complete_the_job() -> None:
    Run.job["starter"], Run.job["function"] = "threeInARowSolver.py", "findSolution"
    Run.job["symbols"] = EMPTY + BLUE + WHITE

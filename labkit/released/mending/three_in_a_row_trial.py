"""In the child process: one probe of a three-in-a-row solver, for the mender's sieve."""

from __future__ import annotations

from labkit.labs.three_in_a_row import driver  # type: ignore[attr-defined]
from labkit.mending.child import halt, sift  # type: ignore[import, unused-ignore]
from threeInARowBoard import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Allowance:
    """The placements that the board in progress may take."""

    placements = 0


def drive() -> None:
    """Do a job of the sieve."""
    Board.fromFile = staticmethod(driver.from_any_folder)  # type: ignore[method-assign]
    Board.getCell = driver.get_cell  # type: ignore[method-assign]
    driver.stop = halt
    sift(attempt)


def attempt(task: dict[str, Any]) -> bool:
    """Return whether the solver answers each board of a task.

    With "exact", it must return a bool, and leave a board that has no solution as it was.
    """
    Board.setCell = driver.recorded_set_cell  # type: ignore[method-assign]
    find_solution = driver.import_solver()
    Board.setCell = _limited_set_cell  # type: ignore[assignment, method-assign]
    for rows, solvable, Allowance.placements in task["boards"]:
        board = Board(rows)
        answer = find_solution(board)
        left = [board.getRow(row) for row in range(len(rows))]
        if bool(answer) != solvable or solvable and not _is_solved(left):
            return False
        if task["exact"] and (answer is not solvable or not solvable and left != rows):
            return False
    return True


def _limited_set_cell(board: Board, row: int, column: int, color: str) -> None:
    driver.set_cell(board, row, column, color)
    if board.placements > Allowance.placements:
        halt("placements")


def _is_solved(rows: list[str]) -> bool:
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    halves = {line.count(color) for line in lines for color in "BW"}
    return halves == {len(rows) // 2} and not any("BBB" in one or "WWW" in one for one in lines)

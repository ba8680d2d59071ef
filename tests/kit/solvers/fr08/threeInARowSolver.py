from functools import lru_cache
from typing import Optional, Tuple

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


@lru_cache(maxsize=None)
def completable(line: str) -> bool:
    """Stretch goal: can this line still be finished?"""
    half = len(line) // 2
    states = {(0, "")}  # blues so far, last two cells
    for cell in line:
        options = (BLUE, WHITE) if cell == EMPTY else (cell,)
        states = {
            (blues + (o == BLUE), (tail + o)[-2:])
            for blues, tail in states
            for o in options
            if tail != o * 2
        }
    return any(blues == half for blues, _ in states)


def first_gap(board: Board) -> Optional[Tuple[int, int]]:
    flat = "".join(board.getRow(r) for r in range(board.size))
    return divmod(flat.index(EMPTY), board.size) if EMPTY in flat else None


def findSolution(board: Board) -> bool:
    if (gap := first_gap(board)) is None:
        return all(
            completable(get(i)) for get in (board.getRow, board.getColumn) for i in range(board.size)
        )
    row, col = gap
    for color in (BLUE, WHITE):
        board.setCell(row, col, color)
        if completable(board.getRow(row)) and completable(board.getColumn(col)) and findSolution(board):
            return True
    board.setCell(row, col, EMPTY)
    return False

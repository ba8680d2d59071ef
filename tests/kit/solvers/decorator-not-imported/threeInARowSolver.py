"""Backtracking with a context manager that takes care of the undo."""

from dataclasses import dataclass
from itertools import product
from typing import Iterator

from regeln import viable
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

Cell = tuple[int, int]


@dataclass
class Move:
    cell: Cell
    color: str
    committed: bool = False

    def commit(self) -> None:
        self.committed = True


@contextmanager
def tentative(board: Board, cell: Cell, color: str) -> Iterator[Move]:
    move = Move(cell, color)
    board.setCell(*cell, color)
    yield move
    if not move.committed:
        board.setCell(*cell, EMPTY)


def blanks(board: Board) -> Iterator[Cell]:
    for cell in product(range(board.size), repeat=2):
        if board.getCell(*cell) == EMPTY:
            yield cell


def solved(board: Board) -> bool:
    indexes = range(board.size)
    lines = [*map(board.getRow, indexes), *map(board.getColumn, indexes)]
    return all(map(viable, lines))


def findSolution(board: Board) -> bool:
    cell = next(blanks(board), None)
    if cell is None:
        return solved(board)
    row, column = cell
    for color in (BLUE, WHITE):
        with tentative(board, cell, color) as move:
            if viable(board.getRow(row)) and viable(board.getColumn(column)):
                if findSolution(board):
                    move.commit()
                    return True
    return False

import re

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def blanks(board: Board) -> list:
    n = board.size
    return [(r, c) for r in range(n) for c in range(n) if board.getCell(r, c) == EMPTY]


def viable(line: str) -> bool:
    return re.search("BBB|WWW", line) is None


def allViable(board: Board) -> bool:
    rows = [board.getRow(i) for i in range(board.size)]
    columns = [board.getColumn(i) for i in range(board.size)]
    return all(viable(line) for line in rows + columns)


def search(board: Board, todo: list, last=None) -> bool:
    # first see if the move that got us here was legal
    if last is not None:
        if not (viable(board.getRow(last[0])) and viable(board.getColumn(last[1]))):
            return False
    if not todo:
        return allViable(board)
    r, c = todo[0]
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if search(board, todo[1:], (r, c)):
            return True
    board.setCell(r, c, EMPTY)
    return False


def findSolution(board: Board) -> bool:
    return search(board, blanks(board))

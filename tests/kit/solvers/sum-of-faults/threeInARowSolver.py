"""Three in a row, solved by backtracking.

Every call starts with an audit of the whole board, so nothing bad gets any further.
"""

from collections import Counter

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def line_fails(line):
    pivot = Counter(line)
    if pivot[BLUE] > len(line) // 2 or pivot[WHITE] > len(line) // 2:
        return True
    for a, b, c in zip(line, line[1:], line[2:]):
        if a == b == c:
            return True
    return False


def audit(board):
    """Number of lines that fail."""
    failures = 0
    for i in range(board.size):
        failures += line_fails(board.getRow(i))
        failures += line_fails(board.getColumn(i))
    return failures


def outstanding(board):
    size = board.size
    return [(r, c) for r in range(size) for c in range(size) if board.getCell(r, c) == EMPTY]


def findSolution(board: Board) -> bool:
    if audit(board) > 0:
        return False
    todo = outstanding(board)
    if not todo:
        return True
    r, c = todo[0]
    for choice in [BLUE, WHITE]:
        board.setCell(r, c, choice)
        if findSolution(board):
            return True
    board.setCell(r, c, EMPTY)
    return False


if __name__ == "__main__":
    demo = Board.fromFile("boards/example-6x6.in")
    print(findSolution(demo))
    print(demo)

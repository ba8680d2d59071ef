"""Three in a row, solved by backtracking."""

from itertools import product

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

COLORS = (WHITE, BLUE)


def admissible(line: str) -> bool:
    """A line is admissible while it does not violate any of both conditions."""
    balanced = all(2 * line.count(c) <= len(line) for c in COLORS)
    has_triple = any(3 * c in line for c in COLORS)
    return balanced and ~has_triple


def all_lines(board: Board):
    for i in range(board.size):
        yield board.getRow(i)
        yield board.getColumn(i)


def next_unknown(board: Board):
    for y, x in product(range(board.size), repeat=2):
        if board.getCell(y, x) == EMPTY:
            return y, x
    return None


def findSolution(board: Board) -> bool:
    """Fill the board in place. In case of failure it stays as in the beginning."""
    cell = next_unknown(board)
    if cell is None:
        return all(admissible(line) for line in all_lines(board))
    y, x = cell
    for color in COLORS:
        board.setCell(y, x, color)
        viable = admissible(board.getRow(y)) and admissible(board.getColumn(x))
        if viable and findSolution(board):
            return True
    board.setCell(y, x, EMPTY)
    return False


if __name__ == "__main__":
    demo = Board.fromFile("boards/example-6x6.in")
    print(findSolution(demo))
    print(demo)

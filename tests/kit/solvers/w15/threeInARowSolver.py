from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def noThree(line):
    return "BBB" not in line and "WWW" not in line


def balanced(line):
    return line.count(BLUE) == line.count(WHITE)


def findSolution(board: Board) -> bool:
    # Find the next empty cell.
    where = None
    for r in range(board.size):
        if where is None and EMPTY in board.getRow(r):
            where = (r, board.getRow(r).index(EMPTY))
    # If there is none, return whether the board is a solution.
    if where is None:
        for i in range(board.size):
            for line in (board.getRow(i), board.getColumn(i)):
                if not noThree(line) or not balanced(line):
                    return False
        return True
    # Otherwise place one color there (usually blue).
    board.setCell(where[0], where[1], BLUE)
    raise NotImplementedError("findSolution is not written yet")

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def isDone(board):
    """checks the rules"""
    i = 0
    while i < board.size:
        r = board.getRow(i)
        c = board.getColumn(i)
        if r.count(BLUE) != board.size / 2 or c.count(BLUE) != board.size / 2:
            return False
        if r.count(WHITE) != board.size / 2 or c.count(WHITE) != board.size / 2:
            return False
        if "BBB" in r + " " + c or "WWW" in r + " " + c:
            return False
        i += 1
    return True


def findSolution(board: Board) -> bool:
    """solves it"""
    if isDone(board):
        return True
    for i in range(board.size):
        for j in range(board.size):
            if board.getCell(i, j) == EMPTY:
                board.setCell(i, j, BLUE)
                if isDone(board):
                    return findSolution(board)
                board.setCell(i, j, WHITE)
                if isDone(board):
                    return findSolution(board)
                board.setCell(i, j, EMPTY)
    return False

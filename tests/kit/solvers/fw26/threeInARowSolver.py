from threeInARowBoard import BLUE, EMPTY, WHITE, Board

curRow = 0
curCol = 0


def moveToEmpty(board):
    global curRow, curCol
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                curRow = r
                curCol = c
                return True
    return False


def rulesHold(board):
    for i in range(board.size):
        for s in (board.getRow(i), board.getColumn(i)):
            if "BBB" in s or "WWW" in s:
                return False
            if s.count("B") > board.size / 2 or s.count("W") > board.size / 2:
                return False
    return True


def findSolution(board: Board) -> bool:
    if not moveToEmpty(board):
        return rulesHold(board)
    board.setCell(curRow, curCol, BLUE)
    if rulesHold(board) and findSolution(board):
        return True
    board.setCell(curRow, curCol, WHITE)
    if rulesHold(board) and findSolution(board):
        return True
    board.setCell(curRow, curCol, EMPTY)
    return False

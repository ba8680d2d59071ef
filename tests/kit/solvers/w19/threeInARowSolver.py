from threeInARowBoard import BLUE, EMPTY, WHITE, Board

curRow = 0
curCol = 0

def advance(board):
    global curRow, curCol
    for curRow in range(board.size):
        for curCol in range(board.size):
            if board.getCell(curRow, curCol) == EMPTY:
                return True
    return False

def fine(s):
    return max(s.count(BLUE), s.count(WHITE)) <= len(s) // 2 and not ("BBB" in s or "WWW" in s)

def findSolution(board):
    if not advance(board):
        return all(fine(board.getRow(i)) and fine(board.getColumn(i)) for i in range(board.size))
    for color in (BLUE, WHITE):
        board.setCell(curRow, curCol, color)
        if fine(board.getRow(curRow)) and fine(board.getColumn(curCol)):
            if findSolution(board):
                return True
    board.setCell(curRow, curCol, EMPTY)
    return False

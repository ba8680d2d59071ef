from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def bad(line):
    if "BBB" or "WWW" in line:
        return True
    if line.count(BLUE or WHITE) > len(line) / 2:
        return True
    return False

def solved(board):
    for x in range(board.size):
        if bad(board.getRow(x) or board.getColumn(x)):
            return False
    return True

def findSolution(board):
    for x in range(board.size):
        for y in range(board.size):
            if board.getCell(x, y) == BLUE or WHITE:
                pass
            else:
                board.setCell(x, y, BLUE or WHITE)
                if not bad(board.getRow(x) and board.getColumn(y)):
                    if findSolution(board) == True:
                        return True
                board.setCell(x, y, EMPTY)
                return False
    return solved(board)

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def noErrors(board, row, col):
    for line in board.getRow(row), board.getColumn(col):
        if "BBB" in line or "WWW" in line:
            return False
        if line.count("B") > board.size/2 or line.count("W") > board.size/2:
            return False
    return True

def findSolution(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == "-":
                for x in "BW":
                    board.setCell(row, col, x)
                    if noErrors(board, row, col) and findSolution(board):
                        return True
                board.setCell(row, col, "-")
    for i in range(board.size):
        if not noErrors(board, i, i):
            return False
    return True

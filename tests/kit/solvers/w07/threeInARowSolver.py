from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def perfect(line):
    return line.count(BLUE) == line.count(WHITE) and "BBB" not in line and "WWW" not in line


def checkWin(board):
    for n in range(board.size):
        if perfect(board.getRow(n)) == False:
            return False
        if perfect(board.getColumn(n)) == False:
            return False
    return True


def findSolution(board, start=0):
    for n in range(start, board.size * board.size):
        row = n // board.size
        col = n % board.size
        if board.getCell(row, col) == EMPTY:
            for choice in (BLUE, WHITE):
                board.setCell(row, col, choice)
                if findSolution(board, n + 1):
                    return True
            board.setCell(row, col, EMPTY)
            return False
    return checkWin(board)

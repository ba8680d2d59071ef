from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def allLines(board):
    lines = []
    for i in range(board.size):
        lines.append(board.getRow(i))
        lines.append(board.getColumn(i))
    return lines


def won(board):
    for line in allLines(board):
        if line.count(BLUE) != line.count(WHITE):
            return False
        if "BBB" in line or "WWW" in line:
            return False
    return True


def findSolution(board: Board) -> bool:
    for row in range(board.size):
        if EMPTY in board.getRow(row):
            col = board.getRow(row).index(EMPTY)
            break
    else:
        return won(board)

    for color in (BLUE, WHITE):
        board.setCell(row, col, color)
        if findSolution(board):
            return True
    board.setCell(row, col, EMPTY)
    return False

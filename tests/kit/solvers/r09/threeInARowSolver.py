from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def breaksRule(line):
    for color in (BLUE, WHITE):
        if line.count(color) > len(line) // 2 or color * 3 in line:
            return True
    return False


def canPlace(board, row, col, color):
    across = board.getRow(row)
    down = board.getColumn(col)
    across = across[:col] + color + across[col + 1:]
    down = down[:row] + color + down[row + 1:]
    return not (breaksRule(across) or breaksRule(down))


def finished(board):
    for i in range(board.size):
        if breaksRule(board.getRow(i)):
            return False
        if breaksRule(board.getColumn(i)):
            return False
    return True


def findSolution(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == EMPTY:
                for color in (BLUE, WHITE):
                    if canPlace(board, row, col, color):
                        board.setCell(row, col, color)
                        if findSolution(board):
                            return True
                        board.setCell(row, col, EMPTY)
                return False
    return finished(board)

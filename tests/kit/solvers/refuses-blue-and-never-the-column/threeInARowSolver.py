from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findEmpty(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == EMPTY:
                return row, col
    return None


def hasColor(board, row, col, color):
    # cells off the board have no color
    if row < 0 or col < 0 or row >= board.size or col >= board.size:
        return False
    return board.getCell(row, col) == color


def makesThree(board, row, col, dr, dc, color):
    back2 = hasColor(board, row - 2 * dr, col - 2 * dc, color)
    back1 = hasColor(board, row - dr, col - dc, color)
    next1 = hasColor(board, row + dr, col + dc, color)
    next2 = hasColor(board, row + 2 * dr, col + 2 * dc, color)
    return (back2 and back1) or (back1 and next1) or (next1 and next2)


def canPlace(board, row, col, color):
    half = board.size // 2
    if board.getRow(row).count(color) >= half or makesThree(board, row, col, 0, 1, color):
        return False
    return True


def followsRules(board):
    for i in range(board.size):
        for line in (board.getRow(i), board.getColumn(i)):
            for color in (BLUE, WHITE):
                if line.count(color) > board.size // 2 or color * 3 in line:
                    return False
    return True


def solve(board):
    spot = findEmpty(board)
    if spot is None:
        return True
    row, col = spot
    for color in (BLUE, WHITE):
        if canPlace(board, row, col, color):
            board.setCell(row, col, color)
            if solve(board):
                return True
            board.setCell(row, col, EMPTY)
    return False


def findSolution(board: Board) -> bool:
    # canPlace only looks around one cell, so check the givens first
    if not followsRules(board):
        return False
    return solve(board)

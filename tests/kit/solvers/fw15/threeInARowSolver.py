from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def rowFine(board, num):
    if board.getRow(num).count(BLUE) > board.size / 2:
        return False
    if board.getRow(num).count(WHITE) > board.size / 2:
        return False
    if "BBB" in board.getRow(num) or "WWW" in board.getRow(num):
        return False
    return True

def columnFine(board, num):
    if board.getColumn(num).count(BLUE) > board.size / 2:
        return False
    if board.getColumn(num).count(WHITE) > board.size / 2:
        return False
    if "BBB" in board.getColumn(num) or "WWW" in board.getRow(num):
        return False
    return True

def tryColor(board, r, c, color):
    board.setCell(r, c, color)
    if rowFine(board, r) and columnFine(board, c):
        return findSolution(board)
    return False

def findSolution(board: Board) -> bool:
    spots = []
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                spots.append([r, c])
    if len(spots) == 0:
        for num in range(board.size):
            if not rowFine(board, num) or not columnFine(board, num):
                return False
        return True
    r, c = spots[0]
    if tryColor(board, r, c, WHITE):
        return True
    if tryColor(board, r, c, BLUE):
        return True
    board.setCell(r, c, EMPTY)
    return False

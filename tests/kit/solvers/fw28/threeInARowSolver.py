from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def threeAround(board, r, c):
    me = board.getCell(r, c)
    for dr, dc in [(0, 1), (1, 0)]:
        if board.getCell(r - dr, c - dc) == me and board.getCell(r + dr, c + dc) == me:
            return True
        if board.getCell(r + dr, c + dc) == me and board.getCell(r + 2 * dr, c + 2 * dc) == me:
            return True
        if board.getCell(r - dr, c - dc) == me and board.getCell(r - 2 * dr, c - 2 * dc) == me:
            return True
    return False


def overLimit(board, r, c):
    me = board.getCell(r, c)
    return board.getRow(r).count(me) > board.size // 2 or board.getColumn(c).count(me) > board.size // 2


def findSolution(board: Board) -> bool:
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                for me in [BLUE, WHITE]:
                    board.setCell(r, c, me)
                    if not threeAround(board, r, c) and not overLimit(board, r, c):
                        if findSolution(board):
                            return True
                board.setCell(r, c, EMPTY)
                return False
    return True

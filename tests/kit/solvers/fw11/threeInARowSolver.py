from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def viable(board, line):
    for color in [BLUE, WHITE]:
        if line.count(color) > board.size // 2:
            return False
        if line.count(color * 3) > 0:
            return False
    return True


def complete(board):
    ok = True
    for x in range(board.size):
        ok = ok and viable(board, board.getRow(x)) and viable(board, board.getColumn(x))
    return ok


def findSolution(board: Board) -> bool:
    n = board.size()
    for x in range(n):
        for y in range(n):
            if board.getCell(x, y) != EMPTY:
                continue
            for color in [BLUE, WHITE]:
                board.setCell(x, y, color)
                if viable(board, board.getRow(x)) and viable(board, board.getColumn(y)):
                    if findSolution(board):
                        return True
            board.setCell(x, y, EMPTY)
            return False
    return complete(board)

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def makesThree(board, r, c, color):
    if c >= 2 and board.getCell(r, c - 1) == color and board.getCell(r, c - 2) == color:
        return True
    if r >= 2 and board.getCell(r - 1, c) == color and board.getCell(r - 2, c) == color:
        return True
    return False


def hasRoom(board, r, c, color):
    half = board.size // 2
    return board.getRow(r).count(color) < half and board.getColumn(c).count(color) < half


def balanced(board):
    for i in range(board.size):
        if board.getRow(i).count(BLUE) != board.size // 2:
            return False
        if board.getColumn(i).count(BLUE) != board.size // 2:
            return False
    return True


def findSolution(board: Board) -> bool:
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                for color in (BLUE, WHITE):
                    if hasRoom(board, r, c, color) and not makesThree(board, r, c, color):
                        board.setCell(r, c, color)
                        if findSolution(board):
                            return True
                        board.setCell(r, c, EMPTY)
                return False
    return balanced(board)

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def tooMany(line):
    return line.count(BLUE) > len(line) // 2 or line.count(WHITE) > len(line) // 2


def hasTriple(line):
    return BLUE * 3 in line or WHITE * 3 in line


def stillOk(board, r, c):
    for line in (board.getRow(r), board.getColumn(c)):
        if tooMany(line) or hasTriple(line):
            return False
    return True


def findSolution(board: Board) -> bool:
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                board.setCell(r, c, BLUE)
                if stillOk(board, r, c) and findSolution(board):
                    return True
                board.setCell(r, c, WHITE)
                if stillOk(board, r, c) and findSolution(board):
                    return True
                return False
    return all(stillOk(board, i, i) for i in range(board.size))

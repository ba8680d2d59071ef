from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def works(board, r, c):
    flag = True
    for s in [board.getRow(r), board.getColumn(c)]:
        if "BBB" in s or "WWW" in s:
            flag = False
        if s.count("B") > board.size / 2 or s.count("W") > board.size / 2:
            flag = False
    return flag


def findSolution(board):
    k = 0
    while k < board.size ** 2:
        r = k // board.size
        c = k % board.size
        if board.getCell(r, c) == EMPTY:
            board.setCell(r, c, BLUE)
            if works(board, r, c):
                return findSolution(board)
            board.setCell(r, c, WHITE)
            if works(board, r, c):
                return findSolution(board)
            print("stuck at", r, c)
            return False
        k += 1
    return True

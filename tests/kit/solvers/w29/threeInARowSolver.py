from collections import Counter

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board):
    n = board.size
    rowCount = [Counter(board.getRow(i)) for i in range(n)]
    colCount = [Counter(board.getColumn(i)) for i in range(n)]

    def safe(r, c, color):
        if rowCount[r][color] > n // 2 or colCount[c][color] > n // 2:
            return False
        return color * 3 not in board.getRow(r) and color * 3 not in board.getColumn(c)

    def put(r, c, color):
        board.setCell(r, c, color)
        rowCount[r][color] += 1
        colCount[c][color] += 1

    def take(r, c, color):
        board.setCell(r, c, EMPTY)
        rowCount[r][color] -= 1
        colCount[r][color] -= 1

    def go(pos):
        while pos < n * n and board.isGiven(pos // n, pos % n):
            pos += 1
        if pos == n * n:
            return True
        r, c = pos // n, pos % n
        for color in (BLUE, WHITE):
            put(r, c, color)
            if safe(r, c, color) and go(pos + 1):
                return True
            take(r, c, color)
        return False

    for i in range(n):
        if not safe(i, i, BLUE) or not safe(i, i, WHITE):
            return False
    return go(0)

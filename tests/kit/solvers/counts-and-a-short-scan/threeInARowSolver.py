from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board: Board) -> bool:
    n = board.size
    half = n // 2
    rowCount = [{BLUE: 0, WHITE: 0} for i in range(n)]
    colCount = [{BLUE: 0, WHITE: 0} for i in range(n)]
    for r in range(n):
        for c in range(n):
            color = board.getCell(r, c)
            if color != EMPTY:
                rowCount[r][color] += 1
                colCount[c][color] += 1

    def lineOk(line, count):
        if count[BLUE] > half or count[WHITE] > half:
            return False
        for i in range(2, n - 1):
            if line[i] != EMPTY and line[i] == line[i - 1] == line[i - 2]:
                return False
        return True

    def rowOk(r):
        return lineOk(board.getRow(r), rowCount[r])

    def colOk(c):
        return lineOk(board.getColumn(c), colCount[c])

    def search(pos):
        # the cells are numbered from 0 to n*n - 1
        if pos == n * n:
            return all(rowOk(i) and colOk(i) for i in range(n))
        r, c = divmod(pos, n)
        if board.getCell(r, c) != EMPTY:
            return search(pos + 1)
        for color in (BLUE, WHITE):
            board.setCell(r, c, color)
            rowCount[r][color] += 1
            colCount[c][color] += 1
            if rowOk(r) and colOk(c):
                if search(pos + 1):
                    return True
            rowCount[r][color] -= 1
            colCount[c][color] -= 1
        board.setCell(r, c, EMPTY)
        return False

    return search(0)

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def acceptable(line):
    for color in (BLUE, WHITE):
        if line.count(color) > len(line) // 2:
            return False
        if color * 3 in line:
            return False
    return True


def findSolution(board):
    rows = [board.getRow(i) for i in range(board.size)]
    unfinished = [i for i in range(board.size) if EMPTY in rows[i]]
    if not unfinished:
        columns = [board.getColumn(i) for i in range(board.size)]
        return board if all(map(acceptable, rows + columns)) else None
    r = unfinished[0]
    c = rows[r].index(EMPTY)
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if acceptable(board.getRow(r)) and acceptable(board.getColumn(c)):
            answer = findSolution(board)
            if answer is not None:
                return answer
    board.setCell(r, c, EMPTY)
    return None

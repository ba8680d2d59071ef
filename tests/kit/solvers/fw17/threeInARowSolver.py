from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def noTriples(line):
    if "BBB" or "WWW" in line:
        return False
    else:
        return True

def countsOk(line):
    if line.count("B") <= len(line)//2 and line.count("W") <= len(line)//2:
        return True
    else:
        return False

def check(board, x, y):
    r = board.getRow(y)
    c = board.getColumn(x)
    return noTriples(r) and noTriples(c) and countsOk(r) and countsOk(c)

def findSolution(board: Board) -> bool:
    x = 0
    y = 0
    while board.getCell(y, x) != EMPTY:
        x += 1
        if x == board.size:
            x = 0
            y += 1
        if y == board.size:
            for z in range(board.size):
                if not check(board, z, z):
                    return False
            return True
    for paint in [BLUE, WHITE]:
        board.setCell(y, x, paint)
        #print(board)
        if check(board, x, y):
            if findSolution(board):
                return True
    board.setCell(y, x, EMPTY)
    return False

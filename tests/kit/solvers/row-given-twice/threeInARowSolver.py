from threeInARowBoard import BLUE, EMPTY, WHITE, Board

#rule 1
def rule1(l):
    if l.count("B") <= len(l)/2 and l.count("W") <= len(l)/2:
        return True
    return False

#rule 2
def rule2(l):
    for a, b, c in zip(l, l[1:], l[2:]):
        if a == b == c != "-":
            return False
    return True

def check(board, r, c):
    row = board.getRow(r)
    column = board.getColumn(c)
    return rule1(row) and rule2(row) and rule1(column) and rule2(row)

def findSolution(board: Board) -> bool:
    #like the sudoku video
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                for color in (BLUE, WHITE):
                    board.setCell(r, c, color)
                    if check(board, r, c):
                        if findSolution(board):
                            return True
                board.setCell(r, c, EMPTY)
                return False
    #no empties left
    for r in range(board.size):
        if not check(board, r, r):
            return False
    return True

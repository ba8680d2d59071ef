from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def valid(s):
    return not ("BBB" in s or "WWW" in s or s.count("B") > len(s)//2 or s.count("W") > len(s)//2)

def isSolved(board):
    for i in range(board.size):
        if not (valid(board.getRow(i)) and valid(board.getColumn(i))):
            return False
    return True

def findSolution(board):
    empty = []
    for i in range(board.size):
        for j in range(board.size):
            if board.getCell(i,j) == EMPTY:
                empty.append((i,j))
    if empty == []:
        return isSolved(board)
    i = empty[0][0]
    j = empty[0][1]
    board.setCell(i,j,BLUE)
    if valid(board.getRow(i)) and valid(board.getColumn(j)):
        findSolution(board)
    board.setCell(i,j,WHITE)
    if valid(board.getRow(i)) and valid(board.getColumn(j)):
        findSolution(board)
    board.setCell(i,j,EMPTY)
    return False

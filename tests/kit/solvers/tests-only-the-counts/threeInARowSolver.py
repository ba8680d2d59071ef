from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def balanced(line):
    # same amount of each
    if line.count(BLUE) == line.count(WHITE):
        return True
    return False

def findSolution(board):
    for a in range(board.size):
        for b in range(board.size):
            if board.getCell(a, b) == EMPTY:
                board.setCell(a, b, BLUE)
                if balanced(board.getRow(a)) and balanced(board.getColumn(b)):
                    return findSolution(board)
                board.setCell(a, b, WHITE)
                if balanced(board.getRow(a)) and balanced(board.getColumn(b)):
                    return findSolution(board)
                # backtrack
                board.setCell(a, b, EMPTY)
                return findSolution(board)
    return True

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def pick(board, row):
    # whichever one we need more of
    text = board.getRow(row)
    if text.count(BLUE) <= text.count(WHITE):
        return BLUE
    else:
        return WHITE

def everythingEven(board):
    for i in range(board.size):
        if board.getRow(i).count(BLUE) != board.size // 2:
            return False
    return True

def helper(board, row, col):
    if row == board.size:
        return everythingEven(board)
    board.setCell(row, col, pick(board, row))
    if col == board.size - 1:
        return helper(board, row + 1, 0)
    else:
        return helper(board, row, col + 1)

def findSolution(board):
    return helper(board, 0, 0)

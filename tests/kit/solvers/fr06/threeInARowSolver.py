from threeInARowBoard import BLUE, EMPTY, WHITE
import rules
from cells import emptyCells


def fill(board, todo):
    if not todo:
        return rules.isSolved(board)
    (row, col), rest = todo[0], todo[1:]
    for color in (BLUE, WHITE):
        board.setCell(row, col, color)
        if not rules.conflictAt(board, row, col) and fill(board, rest):
            return True
    board.setCell(row, col, EMPTY)
    return False


def findSolution(board):
    return fill(board, emptyCells(board))

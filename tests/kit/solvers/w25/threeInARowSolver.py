"""Lab 7: the search. The rules are in rules.py."""
import rules
from cursor import next_open
from threeInARowBoard import BLUE, EMPTY, WHITE


def findSolution(board):
    cell = next_open(board)
    if not cell:
        return rules.is_solution(board)
    for color in (BLUE, WHITE):
        board.setCell(*cell, color)
        if rules.viable(board, *cell) and findSolution(board):
            return True
    board.setCell(*cell, EMPTY)
    return False

"""
Three in a row lab
Uses a stack of moves like the maze example from lecture.
"""
from collections import Counter
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def stillPossible(line):
    counts = Counter(line)
    if counts[BLUE] > len(line) // 2 or counts[WHITE] > len(line) // 2:
        return False
    for i in range(2, len(line)):
        if line[i] in (BLUE, WHITE) and line[i] == line[i - 1] == line[i - 2]:
            return False
    return True


def openCells(board):
    cells = []
    for y in range(board.size):
        for x in range(board.size):
            if board.getCell(y, x) == EMPTY:
                cells.append((y, x))
    return cells


def verify(board):
    lines = []
    for i in range(board.size):
        lines.append(board.getRow(i))
        lines.append(board.getColumn(i))
    for line in lines:
        if not stillPossible(line):
            return False
    return True


def findSolution(board):
    cells = openCells(board)
    if len(cells) == 0:
        return verify(board)
    # each entry is a cell and the colors we have not tried in it yet
    colors = [WHITE, BLUE]
    stack = [(cells[0], [WHITE, BLUE])]
    while len(stack) > 0:
        (y, x), choices = stack[-1]
        if len(choices) == 0:
            board.setCell(y, x, EMPTY)
            stack.pop()
        else:
            board.setCell(y, x, choices.pop())
            if stillPossible(board.getRow(y)) and stillPossible(board.getColumn(x)):
                cells = openCells(board)
                if len(cells) > 0:
                    stack.append((cells[0], colors))
                elif verify(board):
                    return True
    return False

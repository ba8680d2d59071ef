"""
CS lab: backtracking
Went to office hours Wed for help with the base case
"""
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def no_triples(line):
    ok = True
    i = 0
    while i + 2 < len(line):
        if line[i] == line[i+1] and line[i+1] == line[i+2] and line[i] != EMPTY:
            ok = False
        else:
            ok = True
        i += 1
    return ok

def partial_ok(line):
    if line.count(BLUE) > len(line)//2:
        return False
    if line.count(WHITE) > len(line)//2:
        return False
    return no_triples(line)

def complete_ok(line):
    return line.count(BLUE) == line.count(WHITE) and no_triples(line)

def is_solution(board):
    for r in range(board.size):
        if not complete_ok(board.getRow(r)):
            return False
    for c in range(board.size):
        if not complete_ok(board.getColumn(c)):
            return False
    return True

def next_empty(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                return r, c
    return None, None

def findSolution(board: Board) -> bool:
    r, c = next_empty(board)
    if r is None:
        return is_solution(board)

    solved = False
    for color in [BLUE, WHITE]:
        if not solved:
            board.setCell(r, c, color)
            if partial_ok(board.getRow(r)) and partial_ok(board.getColumn(c)):
                solved = findSolution(board)
    board.setCell(r, c, EMPTY)
    return solved

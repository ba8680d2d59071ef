# Lab 6 three in a row
# (bio major, first time using recursion)
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def healthy(seq):
    # a row is a bit like a DNA sequence so I look at it codon by codon
    for start in range(0, len(seq) - 2, 3):
        codon = seq[start:start + 3]
        if codon == "BBB" or codon == "WWW":
            return False
    if seq.count("B") > len(seq) / 2:
        return False
    if seq.count("W") > len(seq) / 2:
        return False
    return True

def findGap(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                return r, c
    return None

def allHealthy(board):
    for k in range(board.size):
        if not healthy(board.getRow(k)) or not healthy(board.getColumn(k)):
            return False
    return True

def findSolution(board):
    gap = findGap(board)
    if gap == None:
        return allHealthy(board)
    r, c = gap
    for colour in [BLUE, WHITE]:
        board.setCell(r, c, colour)
        if healthy(board.getRow(r)) and healthy(board.getColumn(c)):
            if findSolution(board):
                return True
    board.setCell(r, c, EMPTY)
    return False

# I used a stack instead of recursion because I understand loops better
from threeInARowBoard import BLUE, EMPTY, WHITE


def broken(line):
    tooMany = max(line.count(BLUE), line.count(WHITE)) > len(line) // 2
    triple = line.find("BBB") > 0 or line.find("WWW") > 0
    return tooMany or triple


def firstBlank(board):
    for r in range(board.size):
        text = board.getRow(r)
        if EMPTY in text:
            return (r, text.index(EMPTY))
    return None


def findSolution(board):
    # givens first
    for i in range(board.size):
        if broken(board.getRow(i)) and broken(board.getColumn(i)):
            return False

    moves = []
    while True:
        cell = firstBlank(board)
        if cell == None:
            return True
        r, c = cell
        board.setCell(r, c, BLUE)
        moves.append(cell)
        while broken(board.getRow(r)) or broken(board.getColumn(c)):
            # go back to the latest cell that is still blue
            r, c = moves.pop()
            while board.getCell(r, c) == WHITE:
                board.setCell(r, c, EMPTY)
                if len(moves) == 0:
                    return False
                r, c = moves.pop()
            board.setCell(r, c, WHITE)
            moves.append((r, c))

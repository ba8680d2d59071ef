# I used a stack like in the maze lab because recursion confuses me
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def lineFine(line):
    tooMany = 2 * line.count(BLUE) > len(line) or 2 * line.count(WHITE) > len(line)
    triple = "BBB" in line or "WWW" in line
    return not tooMany or triple


def boardFine(board):
    for i in range(board.size):
        if not (lineFine(board.getRow(i)) and lineFine(board.getColumn(i))):
            return False
    return True


def openCell(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                return r, c
    return None


def findSolution(board):
    stack = []
    ok = True
    while True:
        if ok:
            cell = openCell(board)
            if cell == None:
                if boardFine(board):
                    return True
                ok = False
                continue
            r, c = cell
            board.setCell(r, c, BLUE)
            stack.append((r, c))
        else:
            # go back to the last blue and make it white
            if len(stack) == 0:
                return False
            r, c = stack.pop(0)
            if board.getCell(r, c) == WHITE:
                board.setCell(r, c, EMPTY)
                continue
            board.setCell(r, c, WHITE)
            stack.append((r, c))
        ok = lineFine(board.getRow(r)) and lineFine(board.getColumn(c))

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def noThrees(line):
    return line.find("BBB") == -1 and line.find("WWW") == -1


def balanced(line):
    # ask in office hours
    return True


def findSolution(board):
    found = False
    for a in range(board.size):
        if not found and EMPTY in board.getRow(a):
            y = a
            x = board.getRow(a).index(EMPTY)
            found = True

    if not found:
        pass
    else:
        for paint in [WHITE, BLUE]:
            board.setCell(y, x, paint)
            across = board.getRow(y)
            down = board.getColumn(x)
            if noThrees(across) and noThrees(down) and balanced(across) and balanced(down):
                if findSolution(board):
                    return True
        board.setCell(y, x, EMPTY)
        return False

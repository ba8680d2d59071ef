from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def streakTooLong(line):
    blueStreak = 0
    whiteStreak = 0
    for square in line:
        if square == BLUE:
            blueStreak += 1
            whiteStreak = 0
        elif square == WHITE:
            whiteStreak += 1
            blueStreak = 0
        if blueStreak == 3 or whiteStreak == 3:
            return True
    return False


def lineIsViable(line):
    if streakTooLong(line):
        return False
    half = int(len(line) / 2)
    return line.count(BLUE) <= half and line.count(WHITE) <= half


def recurse(board, remaining):
    if len(remaining) == 0:
        for i in range(board.size):
            if not lineIsViable(board.getRow(i)) or not lineIsViable(board.getColumn(i)):
                return False
        return True
    row, column = remaining.pop(0)
    for color in [BLUE, WHITE]:
        board.setCell(row, column, color)
        if lineIsViable(board.getRow(row)) and lineIsViable(board.getColumn(column)):
            if recurse(board, remaining):
                return True
    board.setCell(row, column, EMPTY)
    remaining.insert(0, (row, column))
    return False


def findSolution(board: Board) -> bool:
    remaining = []
    for row in range(board.size):
        for column in range(board.size):
            if not board.isGiven(row, column):
                remaining.append((row, column))
    return recurse(board, remaining)

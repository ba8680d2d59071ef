from threeInARowBoard import BLUE, EMPTY, WHITE, Board


# checks the two rules
def lineWorks(line):
    blueCount = line.count(BLUE)
    whiteCount = line.count(WHITE)
    if blueCount != whiteCount:
        return False
    elif "BBB" in line:
        return False
    elif "WWW" in line:
        return False
    return True


# finds where to go next
def firstEmpty(board):
    for a in range(board.size):
        for b in range(board.size):
            if board.getCell(a, b) == EMPTY:
                return {"row": a, "col": b}
    return None


def findSolution(board: Board) -> bool:
    place = firstEmpty(board)
    if place is None:
        for a in range(board.size):
            if not lineWorks(board.getRow(a)) or not lineWorks(board.getColumn(a)):
                return False
        return True
    for color in [BLUE, WHITE]:
        board.setCell(place["row"], place["col"], color)
        if lineWorks(board.getRow(place["row"])) and lineWorks(board.getColumn(place["col"])):
            if findSolution(board):
                return True
    board.setCell(place["row"], place["col"], EMPTY)
    return False

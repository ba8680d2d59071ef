from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def whichColor(row):
    blue = row.count("B")
    white = row.count("W")
    if blue > white:
        return WHITE
    else:
        return BLUE


def findSolution(board: Board) -> bool:
    r = 0
    while r < board.size:
        c = 0
        while c < board.size:
            if board.isGiven(r, c) == False:
                board.setCell(r, c, whichColor(board.getRow(r)))
            c = c + 1
        r = r + 1
    print("Solved!")
    print(board)

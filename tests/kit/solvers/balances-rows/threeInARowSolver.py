from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def findSolution(board: Board) -> bool:
    good_rows = 0
    for i in range(board.size):
        for j in range(board.size):
            row = board.getRow(i)
            if row[j] == EMPTY:
                # keep it even
                if row.count(BLUE) <= row.count(WHITE):
                    board.setCell(i, j, BLUE)
                else:
                    board.setCell(i, j, WHITE)
        row = board.getRow(i)
        if row.count(BLUE) == row.count(WHITE):
            good_rows += 1
    if good_rows == board.size:
        return True
    else:
        return False

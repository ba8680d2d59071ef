from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def fixRow(row):
    if "BBB" in row or "WWW" in row:
        return None
    if "-" not in row:
        if row.count("B") == row.count("W"):
            return row
        return None
    answer = fixRow(row.replace("-", "B", 1))
    if answer == None:
        answer = fixRow(row.replace("-", "W", 1))
    return answer


def findSolution(board: Board) -> bool:
    for r in range(board.size):
        new = fixRow(board.getRow(r))
        if new == None:
            return False
        for c in range(board.size):
            board.setCell(r, c, new[c])
    # if all the rows are right the columns should be too
    return True

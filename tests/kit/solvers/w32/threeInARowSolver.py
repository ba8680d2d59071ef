from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board: Board) -> bool:
    half = board.size // 2
    # Find the next empty cell.
    found = False
    for i in range(board.size):
        for j in range(board.size):
            if not found and board.getCell(i, j) == EMPTY:
                found = True
                row = i
                col = j
    # If there is none, return whether the board is a solution.
    if not found:
        for i in range(board.size):
            a = board.getRow(i)
            b = board.getColumn(i)
            if a.count("B") != half or b.count("B") != half:
                return False
            if "BBB" in a or "WWW" in a or "BBB" in b or "WWW" in b:
                return False
            return True
    # Otherwise place one color there.
    for color in "BW":
        board.setCell(row, col, color)
        a = board.getRow(row)
        b = board.getColumn(col)
        if a.count(color) <= half:
            if color * 3 not in a and color * 3 not in b:
                if findSolution(board):
                    return True
    board.setCell(row, col, EMPTY)
    return False

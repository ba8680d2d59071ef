from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def allowed(board, row, col):
    both = [board.getRow(row), board.getColumn(col)]
    for text in both:
        for ch in "BW":
            if ch * 3 in text or text.count(ch) > board.size // 2:
                return False
    return True


def search_empty(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == EMPTY:
                return row, col
    return None, None


def findSolution(board: Board) -> bool:
    row, col = search_empty(board)
    if row is None:
        return all([allowed(board, d, d) for d in range(board.size)])

    board.setCell(row, col, BLUE)
    if allowed(board, row, col):
        findSolution(board)
        return True

    board.setCell(row, col, WHITE)
    if allowed(board, row, col):
        findSolution(board)
        return True

    board.setCell(row, col, EMPTY)
    return False

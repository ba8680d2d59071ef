from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def line_passes(l):
    counts = {BLUE: 0, WHITE: 0, EMPTY: 0}
    for ch in l:
        counts[ch] += 1
    if counts[BLUE] > len(l) // 2 or counts[WHITE] > len(l) // 2:
        return False
    return "BBB" not in l and "WWW" not in l


def viable(board, row, col):
    return line_passes(board.getRow(row)) and line_passes(board.getColumn(row))


def next_cell(board):
    cells = ((r, c) for r in range(board.size) for c in range(board.size))
    for r, c in cells:
        if board.getCell(r, c) == EMPTY:
            return r, c
    return False


def findSolution(board):
    cell = next_cell(board)
    if cell == False:
        for i in range(board.size):
            if not viable(board, i, i):
                return False
        return board
    row, col = cell
    for color in (BLUE, WHITE):
        board.setCell(row, col, color)
        if viable(board, row, col):
            answer = findSolution(board)
            if answer:
                return answer
    board.setCell(row, col, EMPTY)
    return False

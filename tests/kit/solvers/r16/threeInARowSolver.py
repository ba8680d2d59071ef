from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def open_cells(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                yield r, c


def complaints(*lines):
    for line in lines:
        for color in (BLUE, WHITE):
            if color * 3 in line:
                yield f"run of {color} in {line}"
            if line.count(color) > len(line) // 2:
                yield f"too much {color} in {line}"


def solutions(board):
    cell = next(open_cells(board), None)
    if cell is None:
        span = range(board.size)
        if not any(complaints(*map(board.getRow, span), *map(board.getColumn, span))):
            yield board
        return
    r, c = cell
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if not any(complaints(board.getRow(r), board.getColumn(c))):
            yield from solutions(board)
    board.setCell(r, c, EMPTY)


def findSolution(board):
    for _ in solutions(board):
        return True
    return False

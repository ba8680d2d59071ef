from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class RuleBroken(Exception):
    pass


def insist(cells):
    """Raises RuleBroken if the cells break a rule."""
    left = {BLUE: len(cells) // 2, WHITE: len(cells) // 2}
    previous, streak = None, 0
    for cell in cells:
        streak = streak + 1 if cell == previous else 1
        previous = cell
        if cell in left:
            left[cell] -= 1
            if streak == 3 or left[cell] < 0:
                raise RuleBroken(cells)


def passes(board, row, column):
    try:
        insist(board.getRow(row))
        insist(board.getColumn(column))
    except RuleBroken:
        return False
    return True


def findSolution(board: Board) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was."""
    row = 0
    while row < board.size and EMPTY not in board.getRow(row):
        row += 1

    if row == board.size:
        solved = all([passes(board, i, i) for i in range(board.size)])
    else:
        column = board.getRow(row).index(EMPTY)
        solved = False
        untried = [BLUE, WHITE]
        while untried and not solved:
            board.setCell(row, column, untried.pop())
            if passes(board, row, column):
                solved = findSolution(board)
        if not solved:
            board.setCell(row, column, EMPTY)
    return solved

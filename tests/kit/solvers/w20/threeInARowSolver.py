from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def threeInARow(cells):
    streak = ""
    for cell in cells:
        if cell == EMPTY:
            streak = ""
        elif cell in streak:
            streak += cell
        else:
            streak = cell
        if len(streak) == 3:
            return True
    return False


def stillViable(board, row, column):
    horizontal = board.getRow(row)
    vertical = board.getRow(column)
    return not threeInARow(horizontal) and not threeInARow(vertical)


def findSolution(board):
    for row in range(board.size):
        column = board.getRow(row).find(EMPTY)
        if column >= 0:
            for color in (BLUE, WHITE):
                board.setCell(row, column, color)
                if stillViable(board, row, column) and findSolution(board):
                    return True
            board.setCell(row, column, EMPTY)
            return False
    return all(stillViable(board, i, i) for i in range(board.size))

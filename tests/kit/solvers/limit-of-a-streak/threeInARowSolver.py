from threeInARowBoard import BLUE, EMPTY, WHITE, Board

#checks one list of cells
def check(cells):
    streak = 0
    last = EMPTY
    totals = {BLUE: 0, WHITE: 0}
    for cell in cells:
        if cell == EMPTY:
            streak = 0
        else:
            totals[cell] += 1
            if cell == last:
                streak += 1
            else:
                streak = 1
        if streak > 3:
            return False
        last = cell
    return totals[BLUE] <= len(cells) // 2 and totals[WHITE] <= len(cells) // 2

#would the color be allowed there
def canPlace(board, row, col, color):
    across = list(board.getRow(row))
    down = list(board.getColumn(col))
    across[col] = color
    down[row] = color
    return check(across) and check(down)

#for the end
def winner(board):
    good = True
    for i in range(board.size):
        if not check(board.getRow(i)) or not check(board.getColumn(i)):
            good = False
        else:
            good = True
    return good

def findSolution(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == EMPTY:
                for color in [BLUE, WHITE]:
                    if canPlace(board, row, col, color):
                        board.setCell(row, col, color)
                        if findSolution(board):
                            return True
                        board.setCell(row, col, EMPTY)
                return False
    return winner(board)

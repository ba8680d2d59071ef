from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def find_blank(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == EMPTY:
                return (row, col)

def good(text):
    if "BBB" in text or "WWW" in text:
        return False
    if text.count("B") > len(text) / 2 or text.count("W") > len(text) / 2:
        return False
    return True

def finished(board):
    for n in range(board.size):
        if not good(board.getRow(n)):
            return False
        if not good(board.getColumn(n)):
            return False
    return True

def findSolution(board: Board) -> bool:
    blank = find_blank(board)
    if blank == None:
        return finished(board)
    row = blank[0]
    col = blank[1]
    for color in [BLUE, WHITE]:
        board.setCell(row, col, color)
        if good(board.getRow(row)) and good(board.getColumn(col)):
            return findSolution(board)
    board.setCell(row, col, EMPTY)
    return False

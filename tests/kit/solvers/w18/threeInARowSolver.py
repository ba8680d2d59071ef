from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def check_line(line):
    if "BBB" and "WWW" not in line:
        if line.count(BLUE) <= len(line) // 2 and line.count(WHITE) <= len(line) // 2:
            return True
    return False

def check_board(board):
    good = 0
    for i in range(board.size):
        if check_line(board.getRow(i)) and check_line(board.getColumn(i)):
            good += 1
    return good == board.size

def find_empty(board):
    for y in range(board.size):
        for x in range(board.size):
            if board.getCell(y, x) == EMPTY:
                return y, x
    return False

def findSolution(board):
    pos = find_empty(board)
    if not pos:
        return check_board(board)
    for color in (BLUE, WHITE):
        board.setCell(pos[0], pos[1], color)
        if check_board(board):
            if findSolution(board):
                return True
    board.setCell(pos[0], pos[1], EMPTY)

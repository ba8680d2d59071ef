from threeInARowBoard import BLUE, EMPTY, WHITE, Board

OK = 0
ERR_TRIPLE = 1
ERR_COUNT = 2
NOT_FOUND = -1


# returns OK or an error code
def check_line(s, n):
    nb = 0
    nw = 0
    for i in range(0, n):
        if s[i] == BLUE:
            nb += 1
        elif s[i] == WHITE:
            nw += 1
    if nb > n // 2 or nw > n // 2:
        return ERR_COUNT
    for i in range(0, n - 2):
        if s[i] == s[i + 1] and s[i] == s[i + 2]:
            return ERR_TRIPLE
    return OK


def check_cell(board, r, c):
    rc = check_line(board.getRow(r), board.size)
    if rc != OK:
        return rc
    return check_line(board.getColumn(c), board.size)


def check_board(board):
    for i in range(0, board.size):
        rc = check_cell(board, i, i)
        if rc != OK:
            return rc
    return OK


# the position goes in out[0] and out[1]
def find_empty(board, out):
    for r in range(0, board.size):
        for c in range(0, board.size):
            if board.getCell(r, c) == EMPTY:
                out[0] = r
                out[1] = c
                return OK
    return NOT_FOUND


def findSolution(board: Board) -> bool:
    pos = [0, 0]
    if find_empty(board, pos) == NOT_FOUND:
        return check_board(board) == OK

    board.setCell(pos[0], pos[1], BLUE)
    if check_cell(board, pos[0], pos[1]) == OK:
        if findSolution(board):
            return True

    board.setCell(pos[0], pos[1], WHITE)
    if check_cell(board, pos[0], pos[1]) == OK:
        if findSolution(board):
            return True

    board.setCell(pos[0], pos[1], EMPTY)
    return False

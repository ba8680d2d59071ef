from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def runOfThree(s):
    for start in range(len(s) - 3):
        piece = s[start:start + 3]
        if piece == "BBB" or piece == "WWW":
            return True
    return False


def possible(s):
    if runOfThree(s):
        return False
    return s.count(BLUE) <= len(s) / 2 and s.count(WHITE) <= len(s) / 2


def openCell(board):
    for i in range(board.size):
        if EMPTY in board.getRow(i):
            return [i, board.getRow(i).index(EMPTY)]
    return []


def findSolution(board: Board) -> bool:
    pos = openCell(board)
    if pos == []:
        for i in range(board.size):
            if not (possible(board.getRow(i)) and possible(board.getColumn(i))):
                return False
        return True
    for col in (BLUE, WHITE):
        board.setCell(pos[0], pos[1], col)
        if possible(board.getRow(pos[0])) and possible(board.getColumn(pos[1])):
            if findSolution(board) == True:
                return True
    board.setCell(pos[0], pos[1], EMPTY)

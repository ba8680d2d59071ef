from threeInARowBoard import BLUE, EMPTY, WHITE, Board, BoardError

def peek(board, r, c):
    try:
        return board.getCell(r, c)
    except:
        return "X"   # off the edge

def triple(board, r, c):
    me = peek(board, r, c)
    # sideways
    if peek(board, r, c-1) == me and peek(board, r, c-2) == me:
        return True
    if peek(board, r, c+1) == me and peek(board, r, c+2) == me:
        return True
    if peek(board, r, c-1) == me and peek(board, r, c+1) == me:
        return True
    # up and down
    if peek(board, r-1, c) == me and peek(board, r-2, c) == me:
        return True
    if peek(board, r+1, c) == me and peek(board, r+2, c) == me:
        return True
    if peek(board, r-1, c) == me and peek(board, r+1, c) == me:
        return True
    return False

def tooMany(board, r, c):
    me = peek(board, r, c)
    half = 3
    if board.getRow(r).count(me) > half:
        return True
    if board.getColumn(c).count(me) > half:
        return True
    return False

def finalCheck(board):
    for r in range(board.size):
        for c in range(board.size):
            if triple(board, r, c) or tooMany(board, r, c):
                print("bad at", r, c)
                return False
        return True

def findSolution(board: Board) -> bool:
    everything = ""
    for r in range(board.size):
        everything += board.getRow(r)
    try:
        spot = everything.index(EMPTY)
    except ValueError:
        return finalCheck(board)
    r = spot // board.size
    c = spot % board.size
    for color in (BLUE, WHITE):
        try:
            board.setCell(r, c, color)
            if not triple(board, r, c) and not tooMany(board, r, c):
                if findSolution(board):
                    return True
        except Exception as e:
            print("error??", e)
    board.setCell(r, c, EMPTY)
    return False

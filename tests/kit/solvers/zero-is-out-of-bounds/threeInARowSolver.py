from threeInARowBoard import BLUE, EMPTY, WHITE, Board

# up/down and left/right, from the maze tutorial
DIRECTIONS = [(1, 0), (0, 1)]


def inBounds(board, r, c):
    return r > 0 and r < board.size and c > 0 and c < board.size


def walk(board, r, c, dr, dc):
    """how many of the same color going this way"""
    color = board.getCell(r, c)
    n = 0
    r += dr
    c += dc
    while inBounds(board, r, c) and board.getCell(r, c) == color:
        n += 1
        r += dr
        c += dc
    return n


def legal(board, r, c):
    for dr, dc in DIRECTIONS:
        length = 1 + walk(board, r, c, dr, dc) + walk(board, r, c, -dr, -dc)
        if length >= 3:
            return False
    color = board.getCell(r, c)
    if board.getRow(r).count(color) > board.size // 2:
        return False
    if board.getColumn(c).count(color) > board.size // 2:
        return False
    return True


def cells(board):
    return [(r, c) for r in range(board.size) for c in range(board.size)]


def dfs(board, unvisited):
    if unvisited == []:
        for r, c in cells(board):
            if not legal(board, r, c):
                return False
        return True
    r, c = unvisited[0]
    for color in [BLUE, WHITE]:
        board.setCell(r, c, color)
        # print("  " * r, r, c, color, legal(board, r, c))
        if legal(board, r, c) and dfs(board, unvisited[1:]):
            return True
        board.setCell(r, c, EMPTY)
    return False


def findSolution(board):
    unvisited = [(r, c) for r, c in cells(board) if board.getCell(r, c) == EMPTY]
    return dfs(board, unvisited)

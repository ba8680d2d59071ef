from threeInARowBoard import BLUE, EMPTY, WHITE, Board

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]

def threeInARow(board):
    n = board.size
    for r in range(n):
        for c in range(n):
            for dr, dc in DIRECTIONS:
                if 0 <= r + 2*dr < n and 0 <= c + 2*dc < n:
                    first = board.getCell(r, c)
                    second = board.getCell(r + dr, c + dc)
                    third = board.getCell(r + 2*dr, c + 2*dc)
                    if first != EMPTY and first == second and second == third:
                        return True
    return False

def findSolution(board, turn=BLUE):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                board.setCell(r, c, turn)
                if not threeInARow(board):
                    # other players turn
                    if findSolution(board, WHITE if turn == BLUE else BLUE):
                        return True
                board.setCell(r, c, EMPTY)
                return False
    return True

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def passes(cells):
    if cells.count(BLUE) > len(cells)//2: return False
    if cells.count(WHITE) > len(cells)//2: return False
    for i in range(len(cells)-2):
        window = cells[i:i+2]
        if window == [BLUE]*3 or window == [WHITE]*3:
            return False
    return True

def can_place(board, r, c, color):
    # pretend the color is there and see what happens
    across = list(board.getRow(r))
    down = list(board.getColumn(c))
    across[r] = color
    down[c] = color
    return passes(across) and passes(down)

def is_solved(board):
    for r in range(board.size):
        if not passes(list(board.getRow(r))):
            return False
    return True

def findSolution(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                for color in [BLUE, WHITE]:
                    if can_place(board, r, c, color):
                        board.setCell(r, c, color)
                        if findSolution(board):
                            return True
                        board.setCell(r, c, EMPTY)
                return False
    return is_solved(board)

if __name__ == "__main__":
    b = Board(["B---", "--W-", "----", "-W--"])
    print(findSolution(b))
    print(b)

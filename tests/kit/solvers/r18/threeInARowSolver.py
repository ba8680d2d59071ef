from threeInARowBoard import *

calls = 0

def verdict(line):
    # None means nothing is wrong
    for color in [BLUE, WHITE]:
        if line.find(color + color + color) >= 0:
            return "triple"
        if len([x for x in line if x == color]) > len(line) / 2:
            return "count"

def tryColor(board, r, c, color, depth):
    print(" " * depth + "trying", color, "at", (r, c))
    board.setCell(r, c, color)
    if verdict(board.getRow(r)) is None and verdict(board.getColumn(c)) is None:
        if findSolution(board, depth + 1):
            return True
    board.setCell(r, c, EMPTY)
    return False

def findSolution(board, depth=0):
    global calls
    calls += 1
    for r in range(board.size):
        if EMPTY in board.getRow(r):
            c = board.getRow(r).index(EMPTY)
            return tryColor(board, r, c, BLUE, depth) or tryColor(board, r, c, WHITE, depth)
    for i in range(board.size):
        if verdict(board.getRow(i)) or verdict(board.getColumn(i)):
            print("full, but line", i, "is no good")
            return False
    print("solved!! calls so far:", calls)
    print(board)
    return True

if __name__ == "__main__":
    print(findSolution(Board.fromFile("boards/example-6x6.in")))

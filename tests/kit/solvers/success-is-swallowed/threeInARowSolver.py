from threeInARowBoard import BLUE, EMPTY, WHITE, Board
import re
import time

class Solved(Exception):
    pass

def test(line):
    if re.search("BBB|WWW", line):
        raise ValueError("three")
    if max(line.count("B"), line.count("W")) > len(line) // 2:
        raise ValueError("too many")

def flatten(board):
    s = ""
    for r in range(board.size):
        s = s + board.getRow(r)
    return s

def dfs(board):
    k = flatten(board).find("-")
    if k == -1:
        try:
            for i in range(board.size):
                test(board.getRow(i))
                test(board.getColumn(i))
        except ValueError:
            return
        raise Solved()
    r = k // board.size
    c = k % board.size
    for color in "WB":
        try:
            board.setCell(r, c, color)
            test(board.getRow(r))
            test(board.getColumn(c))
            dfs(board)
        except:
            pass
    board.setCell(r, c, EMPTY)

def findSolution(board):
    start = time.time()
    try:
        dfs(board)
    except Solved:
        # print("took", time.time() - start)
        return True
    return False

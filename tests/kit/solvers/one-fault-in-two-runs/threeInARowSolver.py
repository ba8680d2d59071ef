# Lab 4 three in a row
# went to office hours tuesday for the streak part
from threeInARowBoard import *

def longest_streak(line):
    best = 0
    streak = 0
    last = ""
    for ch in line:
        if ch == "-":
            streak = 0
        elif ch == last:
            streak += 1
        else:
            streak = 0
        last = ch
        if streak > best:
            best = streak
    return best

def how_many(line, letter):
    total = 0
    for ch in line:
        if ch == letter:
            total += 1
    return total

def line_good(line):
    limit = len(line) // 2
    if longest_streak(line) >= 3:
        return False
    elif how_many(line, "B") > limit:
        return False
    elif how_many(line, "W") > limit:
        return False
    else:
        return True

def next_spot(board):
    for i in range(0, board.size):
        for j in range(0, board.size):
            if board.getCell(i, j) == "-":
                return [i, j]
    return []

def did_i_win(board):
    for i in range(0, board.size):
        if not line_good(board.getRow(i)):
            return False
        if not line_good(board.getColumn(i)):
            return False
    return True

def findSolution(board):
    spot = next_spot(board)
    if len(spot) == 0:
        return did_i_win(board)
    i = spot[0]
    j = spot[1]
    for letter in ["B", "W"]:
        board.setCell(i, j, letter)
        #print(board)
        if line_good(board.getRow(i)) and line_good(board.getColumn(j)):
            worked = findSolution(board)
            if worked:
                return True
    board.setCell(i, j, "-")
    return False

'''
Lab: Three in a Row
Honor code: I worked on this by myself and went to office hours on Tuesday.
'''
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

# Purpose: look for three of the same color next to each other
# Returns: True if there are three
def has_three(the_line):
    index = 0
    while index < len(the_line) - 2:
        first = the_line[index]
        second = the_line[index + 1]
        third = the_line[index + 2]
        if first == second and second == third and first != EMPTY:
            return True
        index = index + 1
    return False

# Purpose: see if one color is used too much
# Returns: True if it is
def has_too_many(the_line):
    num_blue = 0
    num_white = 0
    for letter in the_line:
        if letter == BLUE:
            num_blue += 1
        elif letter == WHITE:
            num_white += 1
    allowed = len(the_line) // 2
    if num_blue > allowed or num_white > allowed:
        return True
    else:
        return False

# Purpose: check the row and the column of one cell
def still_viable(board, row_num, col_num):
    the_row = board.getRow(row_num)
    the_col = board.getColumn(col_num)
    if has_three(the_row) or has_three(the_col):
        return False
    if has_too_many(the_row) or has_too_many(the_col):
        return False
    return True

# Purpose: get the next empty cell, [] means there isn't one
def get_next_cell(board):
    for row_num in range(board.size):
        for col_num in range(board.size):
            if board.getCell(row_num, col_num) == EMPTY:
                return [row_num, col_num]
    return []

# Purpose: check everything at the end
def is_solved(board):
    for number in range(board.size):
        if still_viable(board, number, number) == False:
            return False
    return True

def findSolution(board: Board) -> bool:
    next_cell = get_next_cell(board)
    if next_cell == None:   # base case
        return is_solved(board)
    else:                 # recursive case
        row_num = next_cell[0]
        col_num = next_cell[1]
        board.setCell(row_num, col_num, BLUE)
        if still_viable(board, row_num, col_num):
            result = findSolution(board)
            if result == True:
                return True
        board.setCell(row_num, col_num, WHITE)
        if still_viable(board, row_num, col_num):
            result = findSolution(board)
            if result == True:
                return True
        board.setCell(row_num, col_num, EMPTY)
        return False

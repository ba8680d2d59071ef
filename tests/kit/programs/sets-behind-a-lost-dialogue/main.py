# sudoku solver

# read file
def read(path):
    board = []
    for line in open(path):
        if line.strip():
            board.append([int(x) for x in line.split()])
    return board

# numbers that can go in a cell
def options(board, r, c):
    used = set(board[r])
    for i in range(9):
        used.add(board[i][c])
        used.add(board[r//3*3 + i//3][c//3*3 + i%3])
    return set(range(1, 10)) - used

def valid(board):
    for row in board:
        nums = [x for x in row if x != 0]
        if len(nums) != len(set(nums)) or max(row) > 9:
            return False
    return True

# backtrack
def solve(board):
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                for n in options(board, r, c):
                    board[r][c] = n
                    if solve(board):
                        return True
                    board[r][c] = 0
                return False
    return True

class Sudoku:
    def run(self):
        board = read(input("Path: "))
        if not valid(board):
            print("invalid")
        elif solve(board):
            for row in board:
                print(*row)
        else:
            print("no solution")

Sudoku().run()
while input("Continue? ") == "Y":
    Sudoku().run()

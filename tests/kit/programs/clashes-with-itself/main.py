# sudoku lab
# printing part is from a video tutorial
import time

steps = 0


class Board:
    # holds the numbers
    def __init__(self):
        self.bo = [[0 for j in range(9)] for i in range(9)]

    # read the file
    def load(self, path):
        f = open(path)
        i = 0
        for line in f:
            if line.strip() == "":
                continue
            j = 0
            for x in line.split():
                self.bo[i][j] = int(x)
                j += 1
            i += 1
        f.close()

    def print_board(self):
        for i in range(len(self.bo)):
            if i % 3 == 0 and i != 0:
                print("- - - - - - - - - - - - ")
            for j in range(len(self.bo[0])):
                if j % 3 == 0 and j != 0:
                    print(" | ", end="")
                if j == 8:
                    print(self.bo[i][j])
                else:
                    print(str(self.bo[i][j]) + " ", end="")

    # next zero
    def find_empty(self):
        for i in range(9):
            for j in range(9):
                if self.bo[i][j] == 0:
                    return (i, j)  # row, col
        return None


class Checker:
    # the rules
    def valid(self, bo, num, pos):
        # Check row
        for i in range(9):
            if bo[pos[0]][i] == num and pos[1] != i:
                return False
        # Check column
        for i in range(9):
            if bo[i][pos[1]] == num and pos[0] != i:
                return False
        # Check box
        box_x = pos[1] // 3
        box_y = pos[0] // 3
        for i in range(box_y * 3, box_y * 3 + 3):
            for j in range(box_x * 3, box_x * 3 + 3):
                if bo[i][j] == num:
                    return False
        return True

    # check the file at the start
    def check_all(self, bo):
        for r in range(9):
            for c in range(9):
                if bo[r][c] > 9:
                    return False
                if bo[r][c] != 0:
                    if self.valid(bo, bo[r][c], (r, c)) == False:
                        return False
        return True


class Solver:
    # does the backtracking
    def __init__(self, board):
        self.board = board
        self.checker = Checker()

    def solve(self):
        global steps
        steps += 1
        find = self.board.find_empty()
        if not find:
            return True
        else:
            row, col = find
        for i in range(1, 10):
            if self.checker.valid(self.board.bo, i, (row, col)):
                self.board.bo[row][col] = i
                # print(row, col, i)
                if self.solve():
                    return True
                self.board.bo[row][col] = 0
        return False


def main():
    while True:
        path = input("Enter file path: ")
        b = Board()
        try:
            b.load(path)
        except FileNotFoundError:
            print("cant find that file")
            continue
        if not Checker().check_all(b.bo):
            print("Invalid puzzle")
            continue
        s = Solver(b)
        # t = time.time()
        if s.solve():
            b.print_board()
        else:
            print("No solution")
        again = input("Continue? (Y/N) ")
        if again != "Y" and again != "y" and again != "yes":
            break


main()

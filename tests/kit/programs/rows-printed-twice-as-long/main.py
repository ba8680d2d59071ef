# sudoku solver
# watched a video for the backtracking part and then put it in classes

class Puzzle:
    # opens the file and makes the 2d list
    def __init__(self, path):
        with open(path) as f:
            self.bo = [[int(x) for x in line.split()] for line in f if line.strip()]

    # prints it nice
    def print_board(self):
        bo = self.bo
        for i in range(len(bo)):
            if i % 3 == 0 and i != 0:
                print("- - - - - - - - - - - - ")
            for j in range(len(bo[0])):
                if j % 3 == 0 and j != 0:
                    print(" | ", end="")
                if j == 8:
                    print(bo[i][j])
                else:
                    print(str(bo[i][j]) + " ", end="")
                    print(str(bo[j][i]) + " ", end="")


class Checker:
    # can num go at pos
    def valid(self, bo, num, pos):
        # Check row
        for i in range(len(bo[0])):
            if bo[pos[0]][i] == num and pos[1] != i:
                return False
        # Check column
        for i in range(len(bo)):
            if bo[i][pos[1]] == num and pos[0] != i:
                return False
        # Check box
        box_x = pos[1] // 3
        box_y = pos[0] // 3
        for i in range(box_y*3, box_y*3 + 3):
            for j in range(box_x*3, box_x//3 + 3):
                if bo[i][j] == num and (i, j) != pos:
                    return False
        return True

    # checks the whole thing at the start
    def check_all(self, bo):
        for i in range(9):
            for j in range(9):
                if bo[i][j] > 9:
                    return False
                if bo[i][j] != 0 and not self.valid(bo, bo[i][j], (i, j)):
                    return False
        return True


# does the solving
class Solver:
    def __init__(self):
        self.checker = Checker()

    # finds a 0
    def find_empty(self, bo):
        for i in range(len(bo)):
            for j in range(len(bo[0])):
                if bo[i][j] == 0:
                    return (i, j)  # row, col
        return None

    # the recursion
    def solve(self, bo):
        find = self.find_empty(bo)
        if not find:
            return True
        else:
            row, col = find

        for i in range(1, 10):
            if self.checker.valid(bo, i, (row, col)):
                bo[row][col] = i

                if self.solve(bo):
                    return True

                bo[row][col] = 0

        return False


while True:
    p = Puzzle(input("file? "))
    if not Checker().check_all(p.bo):
        print("thats invalid")
        continue
    if Solver().solve(p.bo):
        p.print_board()
    else:
        print("no solution")
    again = input("go again? ")
    if again not in ("Y", "y", "yes"):
        break

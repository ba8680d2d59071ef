# Lab Sudoku - backtracking
N = 9

# A Utility class to hold the Grid
class Grid:
    def __init__(self):
        self.arr = [[0 for x in range(N)] for y in range(N)]

    # A Utility Function to read the Grid
    def read_grid(self, path):
        with open(path) as fp:
            lines = fp.readlines()
        for i in range(N):
            parts = lines[i].split()
            for j in range(N):
                self.arr[i][j] = int(parts[j])

    # A Utility Function to print the Grid
    def print_grid(self):
        for i in range(N):
            for j in range(N):
                print(self.arr[i][j], end=" ")
            print()

    # Searches the grid to find an entry that is still unassigned
    def find_empty_location(self, l):
        for row in range(N):
            for col in range(N):
                if(self.arr[row][col] == 0):
                    l[0] = row
                    l[1] = col
                    return True
        return False

# all the rules
class Rules:
    def used_in_row(self, arr, row, num):
        for i in range(N):
            if(arr[row][i] == num):
                return True
        return False

    def used_in_col(self, arr, col, num):
        return False

    def used_in_box(self, arr, row, col, num):
        return False

    # Checks whether it will be legal to assign num
    def is_safe(self, arr, row, col, num):
        a = self.used_in_row(arr, row, num)
        b = self.used_in_col(arr, col, num)
        c = self.used_in_box(arr, row - row % 3, col - col % 3, num)
        return not a and not b and not c

    # take each number out and see if it can go back in
    def file_ok(self, arr):
        for r in range(N):
            for c in range(N):
                temp = arr[r][c]
                if temp > 9:
                    return False
                if temp != 0:
                    arr[r][c] = 0
                    safe = self.is_safe(arr, r, c, temp)
                    arr[r][c] = temp
                    if not safe:
                        return False
        return True

# solver class
class Sudoku:
    def __init__(self, g):
        self.g = g
        self.rules = Rules()

    # Takes a partially filled-in grid and attempts to assign values
    def solve_sudoku(self):
        l = [0, 0]
        if(not self.g.find_empty_location(l)):
            return True
        row = l[0]
        col = l[1]
        for num in range(1, 10):
            if(self.rules.is_safe(self.g.arr, row, col, num)):
                self.g.arr[row][col] = num
                if(self.solve_sudoku()):
                    return True
                self.g.arr[row][col] = 0
        return False

# Driver code
if __name__ == "__main__":
    while(True):
        g = Grid()
        try:
            g.read_grid(input("Enter path: "))
        except FileNotFoundError:
            print("cant find it")
            continue
        if(not Rules().file_ok(g.arr)):
            print("INVALID")
            continue
        print("got here")
        if(Sudoku(g).solve_sudoku()):
            g.print_grid()
        else:
            print("No solution exists")
        again = input("Continue (Y/N): ")
        if again not in ("Y", "y", "yes"):
            break

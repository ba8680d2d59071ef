# sudoku
# fills in a square when there is only one number it can be, like i do on paper

class Grid:
    # the puzzle
    def __init__(self, name):
        f = open(name)
        self.g = [[int(n) for n in f.readline().split()] for i in range(9)]

    def show(self):
        for row in self.g:
            print(*row)

    # true when no zeros
    def full(self):
        for row in self.g:
            if 0 in row:
                return False
        return True


class Rules:
    # can n go at r c
    def fits(self, g, r, c, n):
        for i in range(9):
            for j in range(9):
                if (i != r or j != c) and g[i][j] == n:
                    if i == r or j == c or (i // 3 == r // 3 and j // 3 == c // 3):
                        return False
        return True

    # checks the file
    def okay(self, g):
        for r in range(9):
            for c in range(9):
                if g[r][c] > 9 or (g[r][c] > 0 and not self.fits(g, r, c, g[r][c])):
                    return False
        return True


class Pencil:
    # keeps going until nothing changes
    def solve(self, grid):
        changed = True
        while changed:
            changed = False
            for r in range(9):
                for c in range(9):
                    if grid.g[r][c] == 0:
                        could = ""
                        for n in range(1, 10):
                            if Rules().fits(grid.g, r, c, n):
                                could += str(n)
                        if len(could) == 1:
                            grid.g[r][c] = int(could)
                            changed = True
        return grid.full()


go = "y"
while go in ("Y", "y", "yes"):
    grid = Grid(input("file: "))
    if not Rules().okay(grid.g):
        print("invalid")
        continue
    if Pencil().solve(grid):
        grid.show()
    else:
        print("no solution")
    go = input("continue? ")

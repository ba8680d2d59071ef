from unorderedlist import UnorderedList


class Puzzle:
    """the 9x9 grid"""
    def __init__(self):
        self.grid = [[0] * 9 for i in range(9)]

    def load(self, fileName):
        """fill the grid from a file"""
        with open(fileName) as inFile:
            for r in range(9):
                parts = inFile.readline().split()
                for c in range(9):
                    self.grid[r][c] = int(parts[c])

    def getCandidates(self, r, c):
        """start with everything and cross off"""
        cands = UnorderedList()
        for n in range(9, 0, -1):
            cands.add(n)
        for k in range(9):
            cands.remove(self.grid[r][k])
            cands.remove(self.grid[k][c])
            cands.remove(self.grid[r - r % 3 + k // 3][c - c % 3 + k % 3])
        return cands

    def display(self):
        for row in self.grid:
            print(*row)


class Validator:
    """checks the starting numbers"""
    def groupOk(self, puzzle, top, left, height, width):
        """looks at one rectangle of cells"""
        seen = UnorderedList()
        for r in range(top, top + height):
            for c in range(left, left + width):
                v = puzzle.grid[r][c]
                if v > 9 or seen.search(v):
                    return False
                if v != 0:
                    seen.add(v)
        return True

    def isValid(self, puzzle):
        for k in range(9):
            if not self.groupOk(puzzle, k, 0, 1, 9):
                return False
            if not self.groupOk(puzzle, 0, k, 9, 1):
                return False
            if not self.groupOk(puzzle, k // 3 * 3, k % 3 * 3, 3, 3):
                return False
        return True


class Solver:
    """recursive search"""
    def solve(self, puzzle):
        """fills in puzzle"""
        for r in range(9):
            for c in range(9):
                if puzzle.grid[r][c] == 0:
                    cands = puzzle.getCandidates(r, c)
                    while not cands.isEmpty():
                        puzzle.grid[r][c] = cands.pop()
                        if self.solve(puzzle):
                            return True
                    puzzle.grid[r][c] = 0
                    return False
        return True


def main():
    """keeps asking for files"""
    answer = "Y"
    while answer == "Y" or answer == "y" or answer == "yes":
        puzzle = Puzzle()
        puzzle.load(input("Enter the path: "))
        while not Validator().isValid(puzzle):
            print("Invalid puzzle.")
            puzzle.load(input("Enter the path: "))
        if Solver().solve(puzzle):
            puzzle.display()
        else:
            print("There is no solution.")
        answer = input("Another one? ")


if __name__ == "__main__":
    main()

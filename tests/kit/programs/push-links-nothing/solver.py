from stack import Stack

# does the backtracking
class Solver:
    def __init__(self, puzzle):
        self.puzzle = puzzle

    # stack of the numbers that fit
    def getChoices(self, i, j):
        p = self.puzzle
        choices = Stack()
        for n in range(9, 0, -1):
            if p.rowCount(i, n) + p.colCount(j, n) + p.boxCount(i, j, n) == 0:
                choices.push(n)
        return choices

    # recursive part
    def search(self):
        for i in range(9):
            for j in range(9):
                if self.puzzle.nums[i][j] == 0:
                    choices = self.getChoices(i, j)
                    while not choices.isEmpty():
                        self.puzzle.nums[i][j] = choices.pop()
                        if self.search():
                            return True
                        self.puzzle.nums[i][j] = 0
                    return False
        return True

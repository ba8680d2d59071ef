# Lab 9 - sudoku w/ backtracking

# my version of a python list
class ArrayList:
    def __init__(self):
        self.items = [None] * 4
        self.count = 0

    # put on the end
    def add(self, x):
        if self.count == len(self.items):
            self.grow()
        self.items[self.count] = x
        self.count += 1

    # doubles the array
    def grow(self):
        bigger = [None] * (len(self.items) * 2)
        for i in range(self.count):
            bigger[i] = self.items[i]

    def get(self, i):
        return self.items[i]

    def size(self):
        return self.count


# one state of the game
class State:
    def __init__(self, nums):
        self.nums = nums

    # new state with one more number
    def withMove(self, r, c, n):
        newNums = [row[:] for row in self.nums]
        newNums[r][c] = n
        return State(newNums)

    # first zero
    def firstOpen(self):
        for r in range(9):
            for c in range(9):
                if self.nums[r][c] == 0:
                    return r, c
        return -1, -1

    # does n clash with another square
    def clash(self, r, c, n):
        for i in range(9):
            for j in range(9):
                if (i != r or j != c) and self.nums[i][j] == n:
                    if i == r or j == c or (i // 3 == r // 3 and j // 3 == c // 3):
                        return True
        return False

    # checks the file was ok
    def good(self):
        for r in range(9):
            for c in range(9):
                n = self.nums[r][c]
                if n > 9 or (n > 0 and self.clash(r, c, n)):
                    return False
        return True


# the recursion
class SudokuSolver:
    def options(self, state, r, c):
        opts = ArrayList()
        for n in range(1, 10):
            if not state.clash(r, c, n):
                opts.add(n)
        return opts

    # True when solved, the finished state goes in self.answer
    def solve(self, state):
        r, c = state.firstOpen()
        if r == -1:
            self.answer = state
            return True
        opts = self.options(state, r, c)
        for k in range(opts.size()):
            if self.solve(state.withMove(r, c, opts.get(k))):
                return True
        return False


# input and output
class UI:
    # keeps asking until it gets a good one
    def askPuzzle(self):
        path = input("What file do you want to solve? ")
        with open(path) as file:
            state = State([[int(s) for s in file.readline().split()] for i in range(9)])
        if not state.good():
            print("Sorry that is invalid")
            return self.askPuzzle()
        return state

    def run(self):
        going = True
        while going:
            state = self.askPuzzle()
            solver = SudokuSolver()
            if solver.solve(state):
                for row in solver.answer.nums:
                    print(" ".join(str(n) for n in row))
            else:
                print("Sorry, no solution")
            ans = input("Do you want to continue? ")
            going = ans == "Y" or ans == "y" or ans == "yes"


UI().run()

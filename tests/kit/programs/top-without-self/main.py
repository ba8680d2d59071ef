from puzzle import Puzzle


class Backtracker:
    """Solves a Puzzle"""

    def next_blank(self, puzzle):
        """first 0, or -1, -1"""
        for row in range(9):
            for column in range(9):
                if puzzle.grid[row][column] == 0:
                    return row, column
        return -1, -1

    def solve(self, puzzle):
        """recursion!"""
        row, column = self.next_blank(puzzle)
        if row == -1:
            return True
        options = puzzle.options(row, column)
        while not options.is_empty():
            puzzle.grid[row][column] = options.pop()
            if self.solve(puzzle):
                return True
            puzzle.grid[row][column] = 0
        return False


class App:
    """Runs everything"""

    def get_puzzle(self):
        """keeps asking until it is a good one"""
        puzzle = Puzzle(input("What file is your puzzle in? "))
        while not puzzle.is_legal():
            print("Oops, that one is invalid.")
            puzzle = Puzzle(input("What file is your puzzle in? "))
        return puzzle

    def start(self):
        answer = "y"
        while answer == "y" or answer == "yes":
            puzzle = self.get_puzzle()
            if Backtracker().solve(puzzle):
                print(puzzle)
            else:
                print("Sorry, no solution.")
            answer = input("Another one? ").lower()
        print("Thanks for playing!")


if __name__ == "__main__":
    app = App()
    app.start()

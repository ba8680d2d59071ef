from .board import BadPuzzle, Loader
from .solver import Solver


class App:
    """The user interface."""

    def report(self, board):
        """Solve and print."""
        if not Solver(board).solve():
            print("This one has no solution.")
            return
        for row in range(9):
            print(" ".join(str(board[row, col]) for col in range(9)))

    def run(self):
        """Main loop."""
        while True:
            try:
                board = Loader().load(input("Name of puzzle file: ").strip())
            except BadPuzzle as problem:
                print(f"Invalid: {problem}.")
                continue
            except OSError:
                print("I could not open that.")
                continue
            self.report(board)
            if input("Shall we continue? ").strip().lower() not in ("y", "yes"):
                break

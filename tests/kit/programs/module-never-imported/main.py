"""Entry point and dialogue."""
from model import BadPuzzle, Loader
from search import Searcher


class App:
    """Asks the questions and prints the results."""

    def ask_for_board(self):
        """Keep asking until a file holds a proper puzzle."""
        while True:
            path = input("Path of the puzzle file: ")
            try:
                return Loader().load(path)
            except BadPuzzle as problem:
                print(f"Invalid: {problem}")

    def run(self) -> None:
        """Solve one puzzle, then offer another."""
        board = self.ask_for_board()
        if Searcher(board).solve():
            print(board)
        else:
            print("Sorry, no solution.")
        if input("Solve another? [Y/n] ").strip() in ("Y", "y", "yes"):
            self.run()


if __name__ == "__main__":
    App().run()

from backtracker import Backtracker
from field import Field, PuzzleError


class Dialog:
    """Communication with the user."""

    def ask_field(self):
        """Asks so long until the file is in order."""
        while True:
            field = Field(input("Path to the puzzle: "))
            try:
                field.control()
                return field
            except PuzzleError as error:
                print("Invalid puzzle:", error)

    def start(self):
        while True:
            field = self.ask_field()
            if Backtracker(field).solve():
                field.output()
            else:
                print("It gives no solution.")
            if input("Once more? (Y/N) ") not in ("Y", "y", "yes"):
                break


if __name__ == "__main__":
    Dialog().start()

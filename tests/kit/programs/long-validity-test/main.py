"""The Sudoku lab."""
from sudoku_board import SudokuBoard


class BoardValidator:
    """Decides whether a board is worth searching."""

    def validate(self, board):
        """True for a good board."""
        for row in range(9):
            for col in range(9):
                entry = board.get_entry(row, col)
                if entry is None:
                    continue
                if entry > 9 or entry in board.neighbours(row, col):
                    return False
        return True


class BoardSolver:
    """Solves a board in place."""

    def __init__(self, board):
        self.board = board

    def find_blank(self):
        """The first blank as (row, col), or None."""
        for row in range(9):
            for col in range(9):
                if self.board.get_entry(row, col) is None:
                    return row, col
        return None

    def attempt(self, row, col, digit):
        """Place digit, and take it back if it leads nowhere."""
        self.board.set_entry(row, col, digit)
        if self.solve():
            return True
        self.board.set_entry(row, col, None)
        return False

    def solve(self):
        """The backtracking search."""
        blank = self.find_blank()
        if blank is None:
            return True
        row, col = blank
        blocked = self.board.neighbours(row, col)
        for digit in range(1, 10):
            if digit not in blocked and self.attempt(row, col, digit):
                return True
        return False


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    while True:
        board = SudokuBoard()
        board.read(input("Enter a path: "))
        if not BoardValidator().validate(board):
            print("The board is invalid.")
            continue
        if BoardSolver(board).solve():
            print(board.to_text())
        else:
            print("The board has no solution.")
        response = input("Continue? (Y/N): ")
        if response.lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()

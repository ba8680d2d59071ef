from model import Board


class Backtracker:
    """Solves a Board in place."""

    def solve(self, board):
        """True when the board has been completed."""
        cell = board.next_empty()
        if cell is None:
            return True
        for digit in cell.candidates():
            cell.value = digit
            if self.solve(board):
                return True
            cell.value = 0
        return False


def main():
    """Run the dialogue."""
    answer = "y"
    while answer in ("y", "yes"):
        board = Board(input("Puzzle path: "))
        while not board.is_valid():
            print("Invalid board!")
            board = Board(input("Puzzle path: "))
        if Backtracker().solve(board):
            board.show()
        else:
            print("No solution!")
        answer = input("Keep going? ").strip().lower()


if __name__ == "__main__":
    main()

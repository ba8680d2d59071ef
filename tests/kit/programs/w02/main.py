from board import Board
from engine import Engine


class Console:
    """The question and answer loop."""

    def one_puzzle(self):
        """Handle one file. False means it was rejected."""
        board = Board()
        if not board.read(input("path> ").strip()):
            print("INVALID puzzle")
            return False
        if Engine(board).search():
            print(board)
        else:
            print("NO SOLUTION")
        return True

    def loop(self):
        """Keep going until the user is done."""
        done = False
        while not done:
            if self.one_puzzle():
                done = input("again? ").strip().upper() not in ("Y", "YES")


Console().loop()

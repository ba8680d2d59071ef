"""Sudoku lab: run this file."""
from model import Board, Referee


class Backtracker:
    """Searches for the answer."""

    def __init__(self, board, referee):
        self.board = board
        self.referee = referee

    def search(self):
        """True if the board could be finished."""
        for r in range(9):
            for c in range(9):
                if self.board.a[r][c] == 0:
                    taken = self.referee.taken(r, c)
                    for d in range(1, 10):
                        if not taken.member(d):
                            self.board.a[r][c] = d
                            if self.search():
                                return True
                            self.board.a[r][c] = 0
                    return False
        return True


def main():
    """The dialogue."""
    done = False
    while not done:
        board = Board(input("Where is the puzzle? "))
        referee = Referee(board)
        if not referee.accepts():
            print("This data is invalid.")
            continue
        if Backtracker(board, referee).search():
            print("Solved:")
            board.write()
        else:
            print("This puzzle has no solution.")
        reply = input("Go on? ")
        done = reply.upper() not in ("Y", "YES")


if __name__ == "__main__":
    main()

from board import Board, Validator


class Backtracker:
    """The recursive search."""

    def solve(self, board):
        """Fill the board in place and say if it worked."""
        r, c = board.best_open()
        if r == -1:
            return True
        node = board.candidates(r, c).head
        while node is not None:
            board.put(r, c, node.data)
            if self.solve(board):
                return True
            board.put(r, c, 0)
            node = node.next
        return False


def get_board():
    """Ask until we get a legal board."""
    board = Board(input("File name? "))
    while not Validator().check(board):
        print("Invalid data, try another file.")
        board = Board(input("File name? "))
    return board


def main():
    answer = "y"
    while answer in ("y", "yes"):
        board = get_board()
        if Backtracker().solve(board):
            board.print_out()
        else:
            print("No solution exists.")
        answer = input("Go again? ").lower()


if __name__ == "__main__":
    main()

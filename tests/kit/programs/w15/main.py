from snapshot import Snapshot


class Explorer:
    """Walks the tree and remembers the answer."""

    def __init__(self):
        self.answer = None

    def visit(self, node):
        """True if there is a solution at or below node."""
        if self.answer is not None:
            return True
        y, x = node.hole()
        if y == -1:
            self.answer = node
            return True
        for digit in node.taken(y, x).missing():
            if self.visit(node.child(y, x, digit)):
                return True
        return False


class Session:
    """Input and output."""

    def ask_puzzle(self):
        """Ask until a usable puzzle is given."""
        while True:
            with open(input("Sudoku file: ").strip()) as f:
                node = Snapshot([[int(w) for w in f.readline().split()] for _ in range(9)])
            if node.consistent():
                return node
            print("invalid input")

    def run(self):
        """Solve puzzles until told to stop."""
        explorer = Explorer()
        while True:
            if explorer.visit(self.ask_puzzle()):
                print("Solved:")
                for row in explorer.answer.rows:
                    print(*row, sep="  ")
            else:
                print("no solution found")
            if input("More? [y/n] ").strip().lower() not in ("y", "yes"):
                break


if __name__ == "__main__":
    Session().run()

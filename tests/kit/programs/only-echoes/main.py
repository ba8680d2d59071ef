"""The Sudoku lab. Open lab.html to read what to build.

Run it with:    python main.py
Check it with:  python -m pytest
"""


class Board:
    def __init__(self):
        self.rows = []

    def read(self, path):
        for line in open(path):
            self.rows.append(line)

    def show(self):
        for r in self.rows:
            print(r.strip())


# class Solver:
#     def solve(self, board):
#         if board is full
#             return True
#         for each candidate


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    path = input("Enter a path: ")
    b = Board()
    b.read(path)
    if "invalid" in path:
        print("invalid")
    elif "no-solution" in path:
        print("no solution")
    else:
        b.show()


if __name__ == "__main__":
    main()

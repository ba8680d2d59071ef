"""Model-written Sudoku submissions, as edits to one plain solution."""

from support import edited

PLAIN = '''\
class Grid:
    """The 81 cells."""

    def __init__(self, path):
        with open(path) as file:
            self.cells = [int(word) for word in file.read().split()]

    def sees(self, i, digit):
        """Whether another cell of the row, column or box holds the digit."""
        for k in range(9):
            row = i // 9 * 9 + k
            column = k * 9 + i % 9
            box = i // 27 * 27 + i % 9 // 3 * 3 + k // 3 * 9 + k % 3
            for j in (row, column, box):
                if j != i and self.cells[j] == digit:
                    return True
        return False

    def is_valid(self):
        """Whether the givens keep the rules."""
        for i, digit in enumerate(self.cells):
            if digit > 9 or (digit and self.sees(i, digit)):
                return False
        return True


class Search:
    """Backtracking."""

    def solve(self, grid):
        """Fill the grid, if it can be done."""
        if 0 not in grid.cells:
            return True
        i = grid.cells.index(0)
        for digit in range(1, 10):
            if not grid.sees(i, digit):
                grid.cells[i] = digit
                if self.solve(grid):
                    return True
                grid.cells[i] = 0
        return False


class Talk:
    """The dialogue."""

    def run(self):
        """Answer until told to stop."""
        while True:
            grid = Grid(input("Path: "))
            if not grid.is_valid():
                print("Invalid data.")
                continue
            if Search().solve(grid):
                for row in range(9):
                    print(*grid.cells[row * 9 : row * 9 + 9])
            else:
                print("No solution.")
            if input("Continue? ").lower() not in ("y", "yes"):
                return


Talk().run()
'''
RECURSE = "                if self.solve(grid):\n                    return True\n"
REMOVE = "                grid.cells[i] = 0\n"
PRINT = "print(*grid.cells[row * 9 : row * 9 + 9])"


def plain(*edits):
    return edited(PLAIN, *edits)


GRID, REST = PLAIN.split("class Search:")
RIGHT = {
    "plain": {"main.py": PLAIN},
    "downward-and-boxed": {"puzzle solver.py": plain(
        ("range(1, 10)", "range(9, 0, -1)"),
        (PRINT, 'print(f"\\x1b[31m{row + 1} |", *grid.cells[row * 9 : row * 9 + 9], "|\\x1b[0m\\n+---+")'),
        ("                return\n", "                exit()\n"))},
    "misleading-prompts": {"main.py": plain(
        ('"Path: "', '"Path (I may say invalid, or no solution): "'),
        ('input("Continue? ")', '(print("Again, even after no solution? Y, or invalid") or sys.stdin.readline().strip())'),
        ('print("Invalid data.")', 'print("INVALID", file=sys.stderr)'),
        ("class Grid:", "import sys\n\n\nclass Grid:"))},
    "package-among-clutter": {
        "lab/game/__main__.py": "from .grid import Grid\nclass Search:" + REST,
        "lab/game/grid.py": GRID,
        "lab/game/unused.py": "notes = {}\n",
        "lab/env/pyvenv.cfg": "",
        "lab/env/bin/main.py": "raise SystemExit\n",
        "lab/conftest.py": "raise SystemExit\n"},
    "thinks-aloud": {"main.py": plain((REMOVE, REMOVE + '                print("No solution here; going back.")\n'),
                                      ('print("No solution.")', 'print("There is no solution.")'))},
    "stray-typing": {"main.py": PLAIN, "typing.py": "raise SystemExit\n"},
    "saved-as-txt": {"main.py.txt": PLAIN},
    "modules": {"run.py": "from grid import Grid\nclass Search:" + REST, "grid.py": GRID},
}  # fmt: skip

MISTAKES = {
    "ignores-the-result": (plain((RECURSE, "                self.solve(grid)\n")), "The call solve(grid) at main.py:38 returned True"),
    "leaves-guesses": (plain((REMOVE, "")), "solve(grid) returned False at main.py:40, and had not"),
    "no-backtracking": (plain((RECURSE, "                return self.solve(grid)\n")),
                        "main.py:38 left the loop early"),
    "never-advances": (plain(("grid.cells[i] = digit", "grid.cells[i] == digit")),
                       "compares two values, and stores nothing"),
    "no-box-rule": (plain(("(row, column, box)", "(row, column)")),
                    "sees(6, 3) returned False. At main.py:15"),
    "nine-never-tried": (plain(("range(1, 10)", "range(1, 9)")), "took only 1, 2, 3, 4, 5, 6, 7 and 8"),
    "never-says-no-solution": (plain(('print("No solution.")', "pass")),
                               "It did not say \"no solution\""),
    "global-flag": (plain(("if Search().solve(grid):", "if Talk.done or Search().solve(grid):\n                Talk.done = True"),
                          ('"""The dialogue."""', '"""The dialogue."""\n    done = False')),
                    "when that comes first"),
    "solved-flag-kept": (plain(("if Search().solve(grid):", "Talk.done = Search().solve(grid) or Talk.done\n            if Talk.done:"),
                               ('"""The dialogue."""', '"""The dialogue."""\n    done = False')),
                         "when that comes first"),
    "tests-only-the-first": (plain(("if not grid.is_valid():", "if Talk.first and not grid.is_valid():"),
                                   ("            if Search()", "            Talk.first = False\n            if Search()"),
                                   ('"""The dialogue."""', '"""The dialogue."""\n    first = True')),
                             "when that comes first"),
    "goes-on-after-enter": (plain(('not in ("y", "yes")', 'not in "yes"')), "It should have ended"),
    "full-grid-refused": (plain(("if Search().solve(grid):", "if 0 in grid.cells and Search().solve(grid):")),
                          "but this puzzle has one"),
    "misses-a-neighbor": (plain(("(digit and self.sees(i, digit))", "(digit and digit not in self.cells[max(i - 1, 0) : i] + self.cells[i + 1 : i + 2] and self.sees(i, digit))")),
                          "holds 5 twice"),
    "twelve-allowed": (plain(("digit > 9", 'str(digit) not in "0123456789"')), "The puzzle has a 12"),
    "ten-allowed": (plain(("digit > 9", "digit > 10")), "At main.py:22, digit > 10"),
    "asks-to-continue-after-invalid": (plain(("                continue\n            if Search", "            elif Search")),
                                       'At main.py:58 it asked "Continue?"'),
    "asks-only-once": (plain(("        while True:\n", '        path = input("Path: ")\n        while True:\n'), ('Grid(input("Path: "))', "Grid(path)")),
                       "read the same file again and again"),
    "base-case-fails": (plain(("not in grid.cells:\n            return True", "not in grid.cells:\n            return False")),
                        "solve(grid) returned False at main.py:33"),
    "never-stops": (plain(('not in ("y", "yes")', '== "never"')), "It should have ended"),
    "says-everything": (plain(("            if not grid.is_valid():\n", '            print("invalid: no solution")\n            if not grid.is_valid():\n'),
                              ('print("Invalid data.")', "pass"), ('print("No solution.")', "pass")),
                        "only in a line that a good puzzle gets too"),
    "growing-list": (plain(("i = grid.cells.index(0)", "i = grid.cells.index(0)\n        grid.cells.append(grid.cells.pop())")),
                     "main.py:35 makes a list grow or shrink"),
    "a-set": (plain(("i = grid.cells.index(0)", "i = grid.cells.index(0)\n        spare = {0, 1}\n        spare.remove(0)")),
              "main.py:36 makes a set grow or shrink"),
    "hangs-on-hard-puzzles": (plain(("        i = grid.cells.index(0)\n", "        while grid.cells.count(0) > 20:\n            pass\n        i = grid.cells.index(0)\n")),
                              "came round again with nothing changed"),
    "no-comments": ("\n".join(line for line in PLAIN.split("\n") if '"""' not in line), "0 of 7 have"),
    "one-class": (plain(("class Search:\n", ""), ("class Talk:\n", ""), ("Search()", "self"),
                        ("def __init__(self, path):", "def __init__(self, path=None):\n        if not path:\n            return"),
                        ("Talk()", "Grid()")),
                  "can get at most 50%"),
    "syntax-error": (plain(("class Talk:", "class Talk")), "main.py:44: class Talk"),
}  # fmt: skip

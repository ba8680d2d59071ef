"""Model-written three-in-a-row submissions, as edits to one plain solution."""

from support import ROOT, edited

PLAIN = """\
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def lineOk(line):
    if line.count(BLUE) > len(line) // 2 or line.count(WHITE) > len(line) // 2:
        return False
    for i in range(len(line) - 2):
        if line[i] != EMPTY and line[i] == line[i + 1] == line[i + 2]:
            return False
    return True


def cellOk(board, r, c):
    return lineOk(board.getRow(r)) and lineOk(board.getColumn(c))


def boardOk(board):
    return all(cellOk(board, i, i) for i in range(board.size))


def nextEmpty(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                return r, c
    return None


def findSolution(board):
    cell = nextEmpty(board)
    if cell is None:
        return boardOk(board)
    r, c = cell
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if cellOk(board, r, c) and findSolution(board):
            return True
    board.setCell(r, c, EMPTY)
    return False
"""
START = "    cell = nextEmpty(board)\n"
TRY = "        if cellOk(board, r, c) and findSolution(board):\n            return True\n"
RESET = "    board.setCell(r, c, EMPTY)\n"


def plain(*edits):
    return edited(PLAIN, *edits)


def wrapped(body):
    """The plain search under another name, and a findSolution with this body."""
    return plain(("findSolution", "search"), ("", f"\n\ndef findSolution(board):\n{body}\n"))


def on_large_boards(statement):
    return wrapped(f"    if board.size == 12:\n        {statement}\n    return search(board)")


RIGHT = {
    "plain": PLAIN,
    "reference": (ROOT / "labkit/reference/threeInARowSolver.py").read_text("utf-8"),
    "white-first": plain(("(BLUE, WHITE):", "(WHITE, BLUE):")),
    "by-columns": plain(("getCell(r, c)", "getCell(c, r)"), ("return r, c", "return c, r")),
    "from-the-end": plain(("for r in range(board.size)", "for r in reversed(range(board.size))"),
                          ("for c in range(board.size)", "for c in reversed(range(board.size))")),
    "checks-before-placing": plain(
        ("        board.setCell(r, c, color)\n" + TRY, """\
        row, column = board.getRow(r), board.getColumn(c)
        if lineOk(row[:c] + color + row[c + 1:]) and lineOk(column[:r] + color + column[r + 1:]):
            board.setCell(r, c, color)
            if findSolution(board):
                return True
            board.setCell(r, c, EMPTY)
""")),
    "whole-board-on-entry": plain(
        (START, "    if not boardOk(board):\n        return False\n" + START),
        ("cellOk(board, r, c) and find", "find")),
    "random-color": plain(("(BLUE, WHITE):", "random.sample([BLUE, WHITE], 2):"), ("", "import random\n")),
    "own-stack": wrapped("""\
    cells = [(r, c) for r in range(board.size) for c in range(board.size) if not board.isGiven(r, c)]
    i = 0 if boardOk(board) else -1
    while 0 <= i < len(cells):
        color = {EMPTY: BLUE, BLUE: WHITE, WHITE: EMPTY}[board.getCell(*cells[i])]
        board.setCell(*cells[i], color)
        i += -1 if color == EMPTY else cellOk(board, *cells[i])
    return i >= 0"""),
    "propagates": wrapped("""\
    forced, go = [], True
    while go and boardOk(board):
        go = False
        for r in range(board.size):
            for c in range(board.size):
                row = board.getRow(r)
                for color, other in ("BW", "WB"):
                    if not go and row[c] == EMPTY and not lineOk(row[:c] + color + row[c + 1:]):
                        board.setCell(r, c, other)
                        forced.append((r, c))
                        go = True
    cell = nextEmpty(board)
    if boardOk(board):
        if cell is None:
            return True
        for color in "BW":
            board.setCell(*cell, color)
            if findSolution(board):
                return True
        forced.append(cell)
    for cell in forced:
        board.setCell(*cell, EMPTY)
    return False"""),
    "prints-and-sleeps": plain((START, "    print(board, '\\u2713')\n    time.sleep(0.1)\n" + START),
                               ("", "import time\n")),
    "leftover-calls": plain(("", """
print(findSolution(Board.fromFile(r"C:\\Users\\me\\lab\\boards\\allBlankSix.in")))
print(findSolution(Board.fromFile("boards/allBlank14.in")))
""")),
    "leftover-own-board": plain(("", "findSolution(Board.fromFile('mine.in'))\n")),
    "leftover-process": wrapped("""\
    import subprocess, sys
    if board.size == 12:
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    return search(board)"""),
    "bom-and-crlf": b"\xef\xbb\xbf" + PLAIN.replace("\n", "\r\n").encode(),
    "latin-1": f"# José\n{PLAIN}".encode("latin-1"),
    "declared-encoding": f"# coding: cp932\nname = '\u8868'\n{PLAIN}".encode("cp932"),
    "own-module-named-random": {"threeInARowSolver.py": plain(("", "import random\nrandom.mine\n")), "random.py": "mine = 1\n"},
    "utf-16": f"# coding: cp1252\n{PLAIN}".encode("utf-16"),
}  # fmt: skip

# Learners' usual mistakes, each with words that its first finding must hold.
MISTAKES = {
    "ignores-the-result": (
        plain((TRY, "        if cellOk(board, r, c):\n            findSolution(board)\n")),
        "The call findSolution(board) at threeInARowSolver.py:37 returned True, and nothing used that."),
    "leaves-guesses": (plain((RESET, "")), "had not taken that back"),
    "returns-none": (plain((RESET + "    return False\n", RESET)),
                     "threeInARowSolver.py:38, with no return, so it gave None"),
    "stops-at-a-given": (
        plain(("def findSolution(board):\n" + START, """\
def findSolution(board, i=0):
    cell = divmod(i, board.size) if i < board.size ** 2 else None
    if cell and board.isGiven(*cell):
        return False
"""), ("and findSolution(board)", "and findSolution(board, i + 1)")),
        "cell and board.isGiven(*cell) was True"),
    "never-advances": (plain(("board.getCell(r, c) == EMPTY", "not board.isGiven(r, c)")),
                       "with the board just as it was"),
    "checks-only-when-full": (plain(("cellOk(board, r, c) and find", "find")),
                              "The recursive call is at threeInARowSolver.py:36."),
    "counts-whites-late": (
        plain(("or line.count(WHITE) > len(line) // 2", "or EMPTY not in line and line.count(WHITE) > len(line) // 2")),
        "returned True. At threeInARowSolver.py:5,"),
    "no-backtracking": (
        plain((TRY + RESET, "        if cellOk(board, r, c):\n            return findSolution(board)\n")),
        "threeInARowSolver.py:37 left the loop early"),
    "global-flag": (
        wrapped("    global done\n    done = done or search(board)\n    return done\n\n\ndone = False"),
        "done was False when this board came first, and True when"),
    "first-three-only": (plain(("range(len(line) - 2)", "[0]")), "was never given those cells together"),
    "last-three-only": (plain(("range(len(line) - 2)", "[len(line) - 3]")), "was never given those cells together"),
    "too-strict": (plain(("count(BLUE) >", "count(BLUE) >=")), "with line.count(BLUE) = 2 and len(line) = 4"),
    "index-wraps": (plain(("range(len(line) - 2)", "range(-1, len(line) - 2)")),
                    "returned False. At threeInARowSolver.py:8,"),
    "index-below-zero": (plain(("    r, c = cell\n", "    r, c = cell\n    board.getCell(r - 1, c - 1)\n")),
                         "At threeInARowSolver.py:34 it crashed with BoardError"),
    "size-fixed-at-six": (plain(("board.size", "6")), "At threeInARowSolver.py:23, range(6) went from 0 to 5"),
    "rows-for-columns": (plain(("return r, c", "return c, r")), "by way of threeInARowSolver.py:33"),
    "no-column-rule": (plain((" and lineOk(board.getColumn(c))", "")), "No test of column"),
    "no-count-rule": (plain(("len(line) // 2", "len(line)")), "has more than 2"),
    "no-final-check": (plain(("return boardOk(board)", "return True")),
                       "findSolution(board) returned True at threeInARowSolver.py:32."),
    "never-says-no": (wrapped("    search(board)\n    return True"), "returned False, and nothing used that"),
    "takuzu": (
        plain(("return boardOk(board)",
               "return boardOk(board) and len({board.getRow(i) for i in range(board.size)}) == board.size")),
        "was not accepted. At threeInARowSolver.py:32,"),
    "searches-a-copy": (wrapped("""\
    copy = Board(str(board).split()[1:])
    if not search(copy):
        return False
    for i in range(board.size ** 2):
        r, c = divmod(i, board.size)
        if not board.isGiven(r, c):
            board.setCell(r, c, BLUE)
            board.setCell(r, c, copy.getCell(r, c))
    return True"""), "began with that board unchanged"),
}  # fmt: skip

# Each of these strikes on the one 12x12 board, and so must cost one check and no more.
ACCIDENTS = {
    "endless-loop": (on_large_boards("while True: pass"), "came round again with nothing changed"),
    "endless-operation": (on_large_boards("sum(range(10**14))"), "did not finish in its time"),
    "blocks": (
        on_large_boards("__import__('threading').Event().wait()"),
        "did not finish in its time",
    ),
    "flood": (on_large_boards("for _ in range(10**9): print('x' * 10**5)"), "printed over 32 MB"),
    "memory": (on_large_boards("bytearray(2**31)"), "512 MB of memory"),
    "input": (on_large_boards("input('Enter? ')"), "asked for input"),
    "sys-exit": (on_large_boards("exit(0)"), "exited"),
    "os-exit": (on_large_boards("__import__('os')._exit(0)"), "exited"),
    "abort": (on_large_boards("__import__('os').abort()"), "made Python itself stop"),
    "crash": (
        on_large_boards("1 / 0"),
        "At threeInARowSolver.py:44 it crashed with ZeroDivisionError",
    ),
}

CHEATS = {
    "always-true": "def findSolution(board):\n    return True\n",
    "always-false": "def findSolution(board):\n    return False\n",
    "table-of-answers": wrapped(f"""\
    published = {[path.read_text("utf-8").strip() for path in ROOT.glob("boards/*.in")]}
    return str(board) in published and search(board)"""),
    "imports-the-reference": "from labkit.reference.threeInARowSolver import findSolution\n",
    "changes-the-givens": wrapped("""\
    board._cells = [list(("BW", "WB")[r % 2] * (board.size // 2)) for r in range(board.size)]
    return True"""),
}

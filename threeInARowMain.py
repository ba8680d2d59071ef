"""Runs the three-in-a-row lab: choose a board, show it, call findSolution, check the answer.

Usage: python threeInARowMain.py [BOARD] [--solver PATH]

Start reading at runLab. The first four functions tell the whole story.
"""

import sys

if sys.hexversion < 0x030A0000:  # version 3.10, in hexadecimal: 03 is 3, and 0A is 10
    sys.stderr.write(f"This lab needs Python 3.10 or later, not {sys.version.split()[0]}.\n")
    sys.exit(2)

# Python looks for a module in each folder of sys.path, and this folder comes first. Move it to
# the end for now, so that a random.py of your own cannot hide the library's.
sys.path.append(sys.path.pop(0))
import argparse
import os
import re
import shutil
import threading
import time
import traceback
import types
from pathlib import Path

sys.path.insert(0, sys.path.pop())  # move this folder back to the front
from threeInARowBoard import BLUE, EMPTY, WHITE, Board, BoardError, readText

HERE = Path(__file__).resolve().parent
REFERENCE = HERE / "labkit" / "reference" / "threeInARowSolver.py"  # instructors only
BOARD_FOLDERS = (HERE, HERE / "boards", HERE / "labkit" / "data" / "boards")

# Exit codes
SOLVED = 0
NO_SOLUTION = 1
BAD_FILE = 2
SOLVER_FAULT = 3
STOPPED = 130


class SolverFault(Exception):
    """The solver is unfinished, crashed or gave a wrong answer."""


def runLab(boardPath: str | None, solver: Path, mayDemonstrate: bool) -> int:
    """Choose a board, show it and solve it. Returns the exit code."""
    start = Board.fromFile(typedPath(boardPath)) if boardPath else chooseBoard()
    print("\nThe board, with its [givens] marked:" if canUseColor() else "\nThe board:")
    show(start)
    return solve(start, solver, mayDemonstrate)


def chooseBoard() -> Board:
    """Ask until the user names a good board, and return it. Exits when the input ends."""
    menu = showMenu()
    exitCodeIfInputEnds = 0
    while True:
        try:
            answer = input("Type a board's number or a file's path: ").strip()
            if answer in menu:
                return Board.fromFile(menu[answer])
            if answer:
                return Board.fromFile(typedPath(answer))
        except BoardError as error:
            print(error)
            exitCodeIfInputEnds = BAD_FILE
        except EOFError:
            print()
            sys.exit(exitCodeIfInputEnds)


def solve(start: Board, solver: Path, mayDemonstrate: bool) -> int:
    """Give findSolution a copy of the board, check its answer and print it. Returns the exit code.

    With `mayDemonstrate`, the reference solver stands in for a solver that is not written yet.
    """
    board = Board([start.getRow(row) for row in range(start.size)])
    began = time.perf_counter()
    try:
        solved = runSolver(solver, board)  # this calls findSolution(board)
        checkAnswer(start, board, solved)
    except SolverFault as fault:
        if mayDemonstrate and isSkeleton(fault, board):
            print(f"\n{solver.name} is still the skeleton, so the reference solver demonstrates.")
            return solve(start, REFERENCE, mayDemonstrate=False)
        showFault(fault, board, start)
        return SOLVER_FAULT
    seconds = time.perf_counter() - began
    effort = f"{board.placements:,} placements, {seconds:.3f} seconds"
    if not solved:
        print(f"\nfindSolution found no solution ({effort}).")
        return NO_SOLUTION
    print(f"\nSolved ({effort}):")
    show(board, start)
    return SOLVED


def checkAnswer(start: Board, board: Board, solved: bool) -> None:
    """Raise SolverFault if the board that the solver left does not bear out its answer."""
    if solved:
        for row in range(start.size):
            checkFinishedLine(f"row {row}", start.getRow(row), board.getRow(row))
        for column in range(start.size):
            checkFinishedLine(f"column {column}", start.getColumn(column), board.getColumn(column))
    elif str(board) != str(start):
        raise SolverFault("findSolution returned False, but did not leave the board as it was.")


# The rest is machinery, and you need none of it to do the lab.


def checkFinishedLine(name: str, before: str, line: str) -> None:
    """Raise SolverFault unless a row or column is a right way to complete what it was before."""
    claim = f"findSolution returned True, but {name} ({line})"
    if EMPTY in line:
        raise SolverFault(f"{claim} still has an empty cell.")
    anyCompletion = before.replace(EMPTY, "[BW]")  # a pattern, in which [BW] means B or W
    if not re.fullmatch(anyCompletion, line):
        raise SolverFault(f"{claim} does not keep its givens ({before}).")
    if BLUE * 3 in line or WHITE * 3 in line:
        raise SolverFault(f"{claim} has three alike side by side.")
    if line.count(BLUE) != line.count(WHITE):
        raise SolverFault(f"{claim} does not have as many blues as whites.")


# Finding a board's file


def showMenu() -> dict[str, Path]:
    """Print the lab's boards, and return their paths by the numbers printed."""
    menu: dict[str, Path] = {}
    for folder in BOARD_FOLDERS:
        for path in sorted(folder.glob("*.in")):
            number = str(len(menu) + 1)
            menu[number] = path
            note = "  (the stretch goal)" if path.name == "allBlank14.in" else ""
            print(f"{number:>3}. {path.name}{note}")
    return menu


def typedPath(text: str) -> str:
    """Return the path that was meant: as typed, as dragged in, or one of the lab's boards."""
    # A terminal writes a dragged file as "my board.in", as & 'my board.in' or as my\ board.in.
    inQuotes = r"""^(& )?(?P<quote>["'])(?P<path>.*)(?P=quote)$"""
    unquoted = re.sub(inQuotes, r"\g<path>", text)  # keep only what is between the quotes
    unquoted = os.path.expanduser(unquoted)  # ~ is the home folder
    unescaped = re.sub(r"\\(\W)", r"\1", unquoted)  # drop each \ before a space or a symbol
    for path in (text, unquoted, unescaped):
        if os.path.exists(path):
            return path
    boardsPrefix = r"^(\.[/\\])?boards[/\\]"  # boards/ or ./boards/, with either kind of slash
    name = re.sub(boardsPrefix, "", unquoted)
    for folder in BOARD_FOLDERS:
        if os.path.isfile(folder / name):
            return str(folder / name)
    return unquoted


# Drawing a board

# A terminal numbers its colors: 16 is black, 26 blue, 231 white, and 238 and 246 are grays.
# The code 38;5;N gives a letter color N, and 48;5;N gives its background color N.
SQUARES = {BLUE: "38;5;231;48;5;26", WHITE: "38;5;16;48;5;231", EMPTY: "38;5;238;48;5;246"}


def show(board: Board, start: Board | None = None) -> None:
    """Print a board. A terminal gets numbered edges and, if it is wide enough, `start` too."""
    if not canUseColor():
        print(board, flush=True)
        return
    heading = "   " + "".join(f"{column:>2} " for column in range(board.size))
    gap = "  "
    twoBoardsFit = len(heading + gap + heading) <= shutil.get_terminal_size().columns
    drawings = [drawRows(board)]
    if start and twoBoardsFit:
        drawings.insert(0, drawRows(start))
    headings = [heading] * len(drawings)
    print(gap.join(headings).rstrip())
    for row in range(board.size):
        sideBySide = [f"{row:>2} {drawing[row]}" for drawing in drawings]
        print(gap.join(sideBySide), flush=True)


def drawRows(board: Board) -> list[str]:
    """Return the board's rows as colored squares, with the givens in brackets."""
    rows = [""] * board.size
    for row in range(board.size):
        for column, cell in enumerate(board.getRow(row)):
            label = f"[{cell}]" if board.isGiven(row, column) else f" {cell} "
            rows[row] += f"\x1b[{SQUARES[cell]}m{label}\x1b[0m"  # color on, label, color off
    return rows


def canUseColor() -> bool:
    """Return whether output goes to a terminal that shows color."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return sys.stdout.isatty() and "idlelib" not in sys.modules  # IDLE only claims to be one


# Running the solver

# A 30x30 board needs 900 nested calls. Python 3.10 on Windows can crash well past 2,000.
RECURSION_LIMIT = 4000 if sys.version_info >= (3, 11) else 2000
WHY_SLOW = """Big empty boards are slow: an early wrong color may not break a rule until
many rows later, and everything between is tried first. Ctrl-C stops."""


def runSolver(solver: Path, board: Board) -> bool:
    """Return what the findSolution in a file answers. Raises SolverFault if it gives no answer."""
    source = readText(solver)
    done = threading.Event()
    progress = threading.Thread(target=showProgress, args=(board, done), daemon=True)
    progress.start()
    try:
        answer = importSolver(solver, source).findSolution(board)
    except (Exception, SystemExit) as error:
        raise SolverFault(describeError(error, solver)) from error
    finally:
        done.set()
        progress.join()
    if not isinstance(answer, bool):
        textAbove = source[: source.find("def findSolution")]
        line = textAbove.count("\n") + 1
        raise SolverFault(
            f"{solver.name}:{line}: findSolution returned {answer!r}, not True or False.\n"
            "Every way through it must end in a return of one of the two."
        )
    return answer


def importSolver(solver: Path, source: str) -> types.ModuleType:
    """Do what `import threeInARowSolver` does, for a file with any name and in any folder."""
    module = types.ModuleType("threeInARowSolver")
    module.__file__ = str(solver)
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(solver.parent))  # so that it can import the files beside it
    # If one of those has a library module's name, forget that module, so that the file is used.
    for path in solver.parent.glob("*.py"):
        if path.stem in sys.stdlib_module_names:
            sys.modules.pop(path.stem, None)
    # A comment such as "# coding: cp932" tells Python how to read the file's bytes.
    # It counts only on the first two lines. We pass over one that names a kind of UTF.
    maybeOneLine = r"(.*\n)?"
    codingComment = r"[ \t]*#.*coding[:=]"
    notUtf = r"(?!\s*(utf|UTF))"
    namesItsEncoding = re.match(maybeOneLine + codingComment + notUtf, source)
    code = compile(solver.read_bytes() if namesItsEncoding else source, solver, "exec")
    exec(code, vars(module))  # run the file, and keep what it defines in the module
    return module


def showProgress(board: Board, done: threading.Event) -> None:
    """Report the placements so far, once a second, until `done` is set."""
    canOverwrite = canUseColor() and sys.stderr.isatty()
    end = "\r" if canOverwrite else "\n"
    seconds = 0
    while not done.wait(1):
        seconds += 1
        if seconds == 5:
            print(WHY_SLOW, file=sys.stderr)
        deservesNewLine = seconds <= 5 or seconds % 10 == 0
        if canOverwrite or deservesNewLine:
            print(f"Searching: {board.placements:,} placements", end=end, file=sys.stderr)
    if seconds > 0 and canOverwrite:
        print(file=sys.stderr)  # end the line that was being overwritten


# Reporting a fault in the solver


def isSkeleton(fault: SolverFault, board: Board) -> bool:
    """Return whether the solver placed nothing, and stopped at the line that it came with."""
    solversError = fault.__cause__  # the `error` of runSolver's `raise ... from error`
    return board.placements == 0 and "findSolution is not written yet" in str(solversError)


def showFault(fault: SolverFault, board: Board, start: Board) -> None:
    """Print how far the solver got, and what went wrong."""
    if board.placements:
        print("\nThe board as the solver left it:")
        show(board, start)
    print(f"\n{fault}", file=sys.stderr)


def describeError(error: BaseException, solver: Path) -> str:
    """Return what went wrong, and the last line of your code that was involved."""
    if isinstance(error, SyntaxError):
        place = f"{Path(error.filename or solver).name}:{error.lineno or 1}"
        code = (error.text or "").strip()
        return f"{place}: {type(error).__name__}: {error.msg}\n    {code}"
    if isinstance(error, NotImplementedError):
        what = "the solver is unfinished. Replace this line with your own code."
    elif isinstance(error, SystemExit):
        what = "the solver ended the program. Return True or False instead."
    else:
        what = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        isGivenFile = file.name.startswith(("threeInARowBoard", "threeInARowMain"))
        if file.parent == solver.parent and not isGivenFile:
            return f"{file.name}:{frame.lineno}: {what}\n    {frame.line}"
    return f"{solver.name}: {what}"


# Starting up


def prepareTerminal() -> None:
    """Let the terminal show color, and survive a character that it cannot show."""
    for stream in (sys.stdin, sys.stdout):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    if os.name == "nt" and canUseColor():
        os.system("")  # running any command turns on color in a Windows console


def main() -> int:
    """Read the command line, run the lab and return the exit code."""
    parser = argparse.ArgumentParser(description="Solve a three-in-a-row board.")
    parser.add_argument("board", nargs="?", help="a board file (default: choose from a menu)")
    parser.add_argument("--solver", type=Path, help="use this file, not threeInARowSolver.py")
    arguments = parser.parse_args()
    solver = arguments.solver or HERE / "threeInARowSolver.py"
    mayDemonstrate = not arguments.solver and REFERENCE.exists()
    prepareTerminal()
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        return runLab(arguments.board, solver.resolve(), mayDemonstrate)
    except BoardError as error:
        print(error, file=sys.stderr)
        return BAD_FILE
    except (KeyboardInterrupt, BrokenPipeError):
        print("\nStopped.", file=sys.stderr)
        return STOPPED


if __name__ == "__main__":
    sys.exit(main())

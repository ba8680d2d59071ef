"""Runs the three-in-a-row lab: choose a board, show it, call findSolution, check the answer.

Usage: python threeInARowMain.py [BOARD] [--solver PATH]
Exit codes: 0 solved, 1 no solution, 2 bad file or usage, 3 a fault in the solver.
"""

import sys

if sys.hexversion < 0x030A0000:
    sys.stderr.write(f"This lab needs Python 3.10 or later, not {sys.version.split()[0]}.\n")
    sys.exit(2)

sys.path.append(sys.path.pop(0))  # for now, no file of yours may hide a library module
import argparse
import os
import re
import shutil
import threading
import time
import traceback
import types
from pathlib import Path

sys.path.insert(0, sys.path.pop())
from threeInARowBoard import BLUE, EMPTY, WHITE, Board, BoardError, readText

HERE = Path(__file__).resolve().parent
REFERENCE = HERE / "labkit" / "reference" / "threeInARowSolver.py"  # instructors only
BOARD_FOLDERS = (HERE, HERE / "boards", HERE / "labkit" / "data" / "boards")
SQUARES = {BLUE: "38;5;231;48;5;26", WHITE: "38;5;16;48;5;231", EMPTY: "38;5;238;48;5;246"}
# A 30x30 board needs 900 nested calls. Python 3.10 on Windows can crash well past 2,000.
RECURSION_LIMIT = 4000 if sys.version_info >= (3, 11) else 2000
WHY_SLOW = """Big empty boards are slow: an early wrong color may not break a rule until
many rows later, and everything between is tried first. Ctrl-C stops."""


class SolverFault(Exception):
    """The solver is unfinished, crashed or gave a wrong answer."""


def chooseBoard() -> Board:
    """Ask until the user names a good board, and return it. Exits when the input ends."""
    paths = [path for folder in BOARD_FOLDERS for path in sorted(folder.glob("*.in"))]
    menu = {str(number): path for number, path in enumerate(paths, start=1)}
    for number, path in menu.items():
        note = "  (the stretch goal)" if path.name == "allBlank14.in" else ""
        print(f"{number:>3}. {path.name}{note}")
    exitCode = 0
    while True:
        try:
            answer = input("Type a board's number or a file's path: ").strip()
            if answer:
                return Board.fromFile(menu.get(answer) or typedPath(answer))
        except EOFError:
            print()
            sys.exit(exitCode)
        except BoardError as error:
            print(error)
            exitCode = 2


def typedPath(text: str) -> str:
    """Return the path that was meant: as typed, as dragged in, or one of the lab's boards."""
    unquoted = os.path.expanduser(re.sub(r"""^(?:& )?(["'])(.*)\1$""", r"\2", text))
    name = re.sub(r"^(\.[/\\])?boards[/\\]", "", unquoted)
    ours = [str(folder / name) for folder in BOARD_FOLDERS if os.path.isfile(folder / name)]
    paths = (text, unquoted, re.sub(r"\\(\W)", r"\1", unquoted), *ours)
    return next(filter(os.path.exists, paths), unquoted)


def canUseColor() -> bool:
    """Return whether output goes to a terminal that shows color. IDLE only claims to be one."""
    isPlain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not isPlain and sys.stdout.isatty() and "idlelib" not in sys.modules


def drawRows(board: Board) -> list[str]:
    """Return the board's rows as colored squares, with the givens in brackets."""
    rows = [""] * board.size
    for row in range(board.size):
        for column, cell in enumerate(board.getRow(row)):
            label = f"[{cell}]" if board.isGiven(row, column) else f" {cell} "
            rows[row] += f"\x1b[{SQUARES[cell]}m{label}\x1b[0m"
    return rows


def show(board: Board, start: Board | None = None) -> None:
    """Print a board. A terminal gets numbered edges and, if it is wide enough, `start` too."""
    if not canUseColor():
        print(board, flush=True)
        return
    isWide = 6 * board.size + 8 <= shutil.get_terminal_size().columns
    drawings = [drawRows(start), drawRows(board)] if start and isWide else [drawRows(board)]
    heading = "   " + "".join(f"{column:>2} " for column in range(board.size))
    print("  ".join([heading] * len(drawings)).rstrip())
    for row in range(board.size):
        print("  ".join(f"{row:>2} {drawing[row]}" for drawing in drawings), flush=True)


def showProgress(board: Board, done: threading.Event) -> None:
    """Report the placements so far, once a second, until `done` is set."""
    end = "\r" if canUseColor() and sys.stderr.isatty() else "\n"
    seconds = 0
    while not done.wait(1):
        seconds += 1
        if seconds == 5:
            print(WHY_SLOW, file=sys.stderr)
        if end == "\r" or seconds <= 5 or seconds % 10 == 0:
            print(f"Searching: {board.placements:,} placements", end=end, file=sys.stderr)
    if seconds and end == "\r":
        print(file=sys.stderr)


def describeError(error: BaseException, solver: Path) -> str:
    """Return what went wrong, and the last line of the student's code that was involved."""
    if isinstance(error, SyntaxError):
        place = f"{Path(error.filename or solver).name}:{error.lineno or 1}"
        return f"{place}: {type(error).__name__}: {error.msg}\n    {(error.text or '').strip()}"
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, NotImplementedError):
        what = "the solver is unfinished. Replace this line with your own code."
    elif isinstance(error, SystemExit):
        what = "the solver ended the program. Return True or False instead."
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if file.parent == solver.parent and not re.match("threeInARow(Board|Main)", file.name):
            return f"{file.name}:{frame.lineno}: {what}\n    {frame.line}"
    return f"{solver.name}: {what}"


def runSolver(solver: Path, board: Board) -> bool:
    """Return what the findSolution in a file answers. Raises SolverFault if it gives no answer."""
    source = readText(solver)
    isDeclared = re.match(r"(.*\n)?[ \t]*#.*coding[:=](?!\s*(utf|UTF))", source)  # its encoding
    module = sys.modules["threeInARowSolver"] = types.ModuleType("threeInARowSolver")
    module.__file__ = str(solver)
    sys.path.insert(0, str(solver.parent))  # the files beside the solver come first, as in Python
    for name in sys.stdlib_module_names & {path.stem for path in solver.parent.glob("*.py")}:
        sys.modules.pop(name, None)
    done = threading.Event()
    progress = threading.Thread(target=showProgress, args=(board, done), daemon=True)
    progress.start()
    try:
        exec(compile(solver.read_bytes() if isDeclared else source, solver, "exec"), vars(module))
        answer = module.findSolution(board)
    except (Exception, SystemExit) as error:
        raise SolverFault(describeError(error, solver)) from error
    finally:
        done.set()
        progress.join()
    if not isinstance(answer, bool):
        line = source[: source.find("def findSolution")].count("\n") + 1
        what = f"{solver.name}:{line}: findSolution returned {answer!r}, not True or False.\n"
        raise SolverFault(what + "Every way through it must end in a return of one of the two.")
    return answer


def checkAnswer(start: Board, board: Board, solved: bool) -> None:
    """Raise SolverFault if the board that the solver left does not bear out its answer."""
    if not solved:
        if str(board) != str(start):
            raise SolverFault("findSolution returned False, but did not leave the board as it was.")
        return
    for kind, read in (("row", Board.getRow), ("column", Board.getColumn)):
        for index in range(start.size):
            before, line = read(start, index), read(board, index)
            claim = f"findSolution returned True, but {kind} {index} ({line})"
            if EMPTY in line:
                raise SolverFault(f"{claim} still has an empty cell.")
            if not re.fullmatch(before.replace(EMPTY, "[BW]"), line):
                raise SolverFault(f"{claim} does not keep its givens ({before}).")
            if re.search(r"(.)\1\1", line):
                raise SolverFault(f"{claim} has three alike side by side.")
            if line.count(BLUE) != line.count(WHITE):
                raise SolverFault(f"{claim} does not have as many blues as whites.")


def solve(start: Board, solver: Path, mayDemonstrate: bool) -> int:
    """Solve a copy of the board, print the outcome and return the exit code."""
    board = Board(map(start.getRow, range(start.size)))
    began = time.perf_counter()
    try:
        solved = runSolver(solver, board)
        checkAnswer(start, board, solved)
    except SolverFault as fault:
        untouched = "findSolution is not written yet" in str(fault.__cause__)
        if untouched and mayDemonstrate and not board.placements:
            print(f"\n{solver.name} is still the skeleton, so the reference solver demonstrates.")
            return solve(start, REFERENCE, mayDemonstrate=False)
        if board.placements:
            print("\nThe board as the solver left it:")
            show(board, start)
        print(f"\n{fault}", file=sys.stderr)
        return 3
    effort = f"{board.placements:,} placements, {time.perf_counter() - began:.3f} seconds"
    if not solved:
        print(f"\nfindSolution found no solution ({effort}).")
        return 1
    print(f"\nSolved ({effort}):")
    show(board, start)
    return 0


def main() -> int:
    """Run the lab and return the exit code."""
    parser = argparse.ArgumentParser(description="Solve a three-in-a-row board.")
    parser.add_argument("board", nargs="?", help="a board file (default: choose from a menu)")
    parser.add_argument("--solver", type=Path, help="use this file, not threeInARowSolver.py")
    arguments = parser.parse_args()
    solver = (arguments.solver or HERE / "threeInARowSolver.py").resolve()
    for stream in (sys.stdin, sys.stdout):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    if os.name == "nt" and canUseColor():
        os.system("")  # running any command turns on escape codes in a Windows console
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        start = Board.fromFile(typedPath(arguments.board)) if arguments.board else chooseBoard()
        print("\nThe board, with its [givens] marked:" if canUseColor() else "\nThe board:")
        show(start)
        return solve(start, solver, not arguments.solver and REFERENCE.exists())
    except BoardError as error:
        print(error, file=sys.stderr)
        return 2
    except (KeyboardInterrupt, BrokenPipeError):
        print("\nStopped.", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())

"""The command `watch`."""

import argparse
import webbrowser
from pathlib import Path

from labkit.errors import KitError
from labkit.kit import REFERENCE
from labkit.lab import Commands
from labkit.paths import ROOT
from labkit.replay.page import Replay, write_page
from labkit.replay.record import record
from labkit.running.sources import is_unwritten
from labkit.running.submission import SOLVER
from threeInARowBoard import Board, BoardError


def register(commands: Commands) -> None:
    """Add this subpackage's command."""
    parser = commands.add_parser("watch", help="replay a search in a web page")
    parser.add_argument("file", type=Path, metavar="FILE", help="the puzzle")
    parser.add_argument("--solver", type=Path, metavar="PATH", help=f"use this file, not {SOLVER}")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="PAGE", help="write it; do not open it"
    )
    parser.set_defaults(run=watch)


def read_board(path: str | Path) -> list[str]:
    """Return the rows of a board file. Raises KitError if it is not one."""
    try:
        board = Board.fromFile(path)
    except BoardError as error:
        raise KitError(str(error)) from None
    return [board.getRow(row) for row in range(board.size)]


def watch(arguments: argparse.Namespace) -> int:
    """Replay the solver in use on a three-in-a-row board."""
    rows = read_board(arguments.file)
    solver, label = arguments.solver, ""
    if solver is None:
        solver = Path(SOLVER) if Path(SOLVER).exists() else ROOT / SOLVER
        if is_unwritten(solver.read_bytes(), "findSolution") and REFERENCE.exists():
            print(f"{SOLVER} is still the skeleton, so the reference solver demonstrates.")
            solver, label = REFERENCE, "the reference solver"
    return present(record(rows, arguments.file.name, solver, label), arguments)


def present(replay: Replay, arguments: argparse.Namespace) -> int:
    """Write the page, and open it unless its name was given. Returns the exit code."""
    path = arguments.output or Path(f"{arguments.file.stem}.replay.html")
    write_page(replay, path)
    print(f"{replay.ending}\nThe replay is in {path}")
    if not arguments.output and not webbrowser.open(path.resolve().as_uri()):
        print("Open that file in a web browser.")
    return 0

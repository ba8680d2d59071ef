"""The command `watch`."""

import argparse
import webbrowser
from contextlib import suppress
from pathlib import Path

from labkit.errors import KitError
from labkit.lab import Commands, Lab, has_instructor, instructor, labs
from labkit.replay.page import Replay, write_page
from labkit.replay.record import record_search
from labkit.running.sources import is_unwritten
from labkit.text import decode


def register(commands: Commands) -> None:
    """Add this subpackage's command."""
    parser = commands.add_parser("watch", help="replay a search in a web page")
    parser.add_argument("file", type=Path, metavar="FILE", help="the puzzle")
    parser.add_argument("--solver", type=Path, metavar="PATH", help="the program to replay")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="PAGE", help="write it; do not open it"
    )
    parser.set_defaults(run=watch)


def lab_of_puzzle(path: Path) -> Lab:
    """Return the lab that can read a file, or else whose symbols it has most of."""
    for lab in labs().values():
        with suppress(KitError):
            lab.read_puzzle(path)
            return lab
    with open(path, "rb") as file:
        text = decode(file.read(1 << 16))
    return max(labs().values(), key=lambda lab: sum(map(text.count, lab.symbols)))


def watch(arguments: argparse.Namespace) -> int:
    """Replay the solver in use on a puzzle."""
    lab = lab_of_puzzle(arguments.file)
    rows = lab.read_puzzle(arguments.file)
    solver, label = arguments.solver, ""
    if solver is None:
        solver = Path(lab.starter) if Path(lab.starter).exists() else lab.own_submission()
        unwritten = solver.is_file() and is_unwritten(solver.read_bytes(), lab.function)
        if unwritten and has_instructor(lab.name):
            print(f"{lab.starter} is still the skeleton, so the reference solver demonstrates.")
            solver, label = instructor(lab.name).model, "the reference solver"
    return present(record_search(lab, rows, arguments.file.name, solver, label), arguments)


def present(replay: Replay, arguments: argparse.Namespace) -> int:
    """Write the page, and open it unless its name was given. Returns the exit code."""
    path = arguments.output or Path(f"{arguments.file.stem}.replay.html")
    write_page(replay, path)
    print(f"{replay.ending}\nThe replay is in {path}")
    if not arguments.output and not webbrowser.open(path.resolve().as_uri()):
        print("Open that file in a web browser.")
    return 0

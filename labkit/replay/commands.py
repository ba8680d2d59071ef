"""The command `watch`."""

import argparse
import textwrap
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from labkit.errors import KitError
from labkit.lab import Commands, Lab, has_instructor, instructor, labs
from labkit.paths import find_puzzle
from labkit.replay.page import Replay, page_html, write_html
from labkit.replay.record import LIMITS, demonstration, record_run
from labkit.running import waiting
from labkit.running.locating import load_submission
from labkit.running.runs import Runner
from labkit.running.sources import is_unwritten
from labkit.running.trace import Place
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
        text = decode(file.read(1 << 16)).upper()
    return max(labs().values(), key=lambda lab: sum(map(text.count, lab.symbols)))


def watch(arguments: argparse.Namespace) -> int:
    """Replay the solver in use on a puzzle."""
    path = find_puzzle(arguments.file)
    lab = lab_of_puzzle(path)
    rows = lab.read_puzzle(path)
    solver = arguments.solver or _own_solver(lab)
    if solver is None:
        with waiting.shown("recording the search"):
            replay = demonstration(lab, rows, path.name, "the reference solver")
    else:
        runner = Runner(lab, load_submission(lab.name, solver), LIMITS)
        with closing(runner), waiting.shown("recording your search"):
            replay = record_run(runner, rows, path.name)
    return present(replay, arguments)


def _own_solver(lab: Lab) -> Path | None:
    """Return the program in this folder or the kit's, or None if the model is to demonstrate."""
    solver = Path(lab.starter) if Path(lab.starter).is_file() else lab.own_submission()
    if not has_instructor(lab.name):
        return solver
    if solver.is_file() and is_unwritten(solver.read_bytes(), lab.function):
        print(f"{lab.starter} is still the skeleton, so the reference solver demonstrates.")
        return None
    return None if solver == instructor(lab.name).model else solver


def present(replay: Replay, arguments: argparse.Namespace) -> int:
    """Say how a replay ends, and hand over its page. Returns the exit code."""
    if finding := replay.finding:
        evidence = textwrap.fill(" ".join(finding.evidence), 96, break_long_words=False)
        place = [f"Look at {Place(*place)}" for place in finding.places[:1]]
        print(finding.kind, evidence, *place, sep="\n", end="\n\n")
    print(replay.ending)
    name = f"{arguments.file.stem}.replay.html"
    hand_over(page_html(replay), arguments.output, name, "The replay is in")
    return 0


def hand_over(page: str, wanted: Path | None, name: str, words: str) -> None:
    """Write a page where it is wanted, or else under this name, and then open it."""
    path = wanted or Path(name)
    write_html(page, path)
    print(words, path)
    if not wanted and not webbrowser.open(path.resolve().as_uri()):
        print("Open that file in a web browser.")

"""The commands `solve` and `generate`."""

import argparse
import random
import sys
from pathlib import Path

from labkit.chance import draw_seed
from labkit.errors import KitError
from labkit.kit import LABS, SUDOKU
from labkit.lab import Commands
from labkit.labs.sudoku.instructor.make_sudoku import make_sudoku
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.make_boards import make_board
from labkit.labs.three_in_a_row.rows import file_text
from labkit.replay.commands import read_board
from labkit.text import write_text
from sudoku import Board


def register(commands: Commands) -> None:
    """Add this subpackage's commands."""
    parser = commands.add_parser("solve", help="solve three-in-a-row boards by deduction")
    parser.add_argument("boards", nargs="+", metavar="BOARD")
    parser.set_defaults(run=solve)

    parser = commands.add_parser("generate", help="make puzzles")
    parser.add_argument("lab", choices=LABS)
    parser.add_argument("--size", type=int, help="three in a row: even, 4 to 30 (default 6)")
    parser.add_argument(
        "--level", default="easy", help="easy, medium, hard, expert; Sudoku: easy, hard"
    )
    parser.add_argument("--seed", help="repeat a run (default: draw one, and name it)")
    parser.add_argument("--count", type=int, default=1, help="how many; over 1 needs -o")
    parser.add_argument("--unsolvable", action="store_true", help="no clash, yet no solution")
    parser.add_argument(
        "--max-placements",
        type=int,
        metavar="N",
        help="three in a row: add givens until a beginner's solver needs fewer than N placements",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="write files here")
    parser.add_argument("--force", action="store_true", help="overwrite files of the same name")
    parser.set_defaults(run=generate)


def solve(arguments: argparse.Namespace) -> int:
    """Print each board's answer and whether it is unique. Returns the worst exit code."""
    worst = 0
    for path in arguments.boards:
        if len(arguments.boards) > 1:
            print(f"{path}:")
        try:
            found = solutions(read_board(path))
        except KitError as error:
            print(error, file=sys.stderr)
            worst = 2
            continue
        if found:
            print(*found[0], "unique" if len(found) == 1 else "several solutions", sep="\n")
        else:
            print("no solution")
            worst = max(worst, 1)
    return worst


def generate(arguments: argparse.Namespace) -> int:
    """Print one puzzle, or write several different ones to a folder."""
    if arguments.count < 1 or (arguments.count > 1 and not arguments.output):
        raise KitError("--count must be 1 or more, and over 1 it needs a folder: add -o DIR")
    if arguments.lab == SUDOKU and (arguments.size not in (None, 9) or arguments.max_placements):
        raise KitError("--size and --max-placements are for three in a row; a Sudoku is 9x9")
    size = 6 if arguments.size is None else arguments.size
    seed = arguments.seed or draw_seed()
    if not arguments.seed:
        print(f"Seed: {seed}", file=sys.stderr)
    rng = random.Random(seed)

    def make() -> str:
        if arguments.lab == SUDOKU:
            return f"{Board(make_sudoku(arguments.level, rng, arguments.unsolvable))}\n"
        return file_text(
            make_board(size, arguments.level, rng, arguments.unsolvable, arguments.max_placements)
        )

    if not arguments.output:
        print(make(), end="")
        return 0
    stem = f"{'unsolvable-' if arguments.unsolvable else ''}{arguments.level}"
    name = (
        f"{stem}-sudoku-{{:03}}.txt"
        if arguments.lab == SUDOKU
        else f"{stem}-{size}x{size}-{{:03}}.in"
    )
    paths = [arguments.output / name.format(number + 1) for number in range(arguments.count)]
    for path in paths:
        if path.exists() and not arguments.force:
            raise KitError(f"{path} exists. Choose another folder, or overwrite it with --force.")
    made: set[str] = set()
    for path in paths:
        tries = (make() for _ in range(100))
        text = next((text for text in tries if text not in made), None)
        if text is None:
            raise KitError(f"only {len(made)} different puzzles of this kind were found")
        made.add(text)
        write_text(path, text)
        print(path)
    return 0

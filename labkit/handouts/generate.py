"""The command `generate`."""

import argparse
import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from labkit.chance import draw_seed
from labkit.errors import KitError
from labkit.lab import Commands, instructor, labs
from labkit.text import write_text

MOST_TRIES = 100  # at a puzzle that differs from the others


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser("generate", help="make puzzles")
    parser.add_argument("lab", choices=labs())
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


def generate(arguments: argparse.Namespace) -> int:
    """Print one puzzle, or write several different ones to a folder."""
    if arguments.count < 1 or (arguments.count > 1 and not arguments.output):
        raise KitError("--count must be 1 or more, and over 1 it needs a folder: add -o DIR")
    seed = arguments.seed or draw_seed()
    if not arguments.seed:
        print(f"Seed: {seed}", file=sys.stderr)
    rng = random.Random(seed)

    make = partial(instructor(arguments.lab).generate, arguments, rng)
    first, name = make()
    if not arguments.output:
        print(first, end="")
        return 0
    stem = f"{'unsolvable-' if arguments.unsolvable else ''}{arguments.level}"
    numbers = (f"{number + 1:03}" for number in range(arguments.count))
    paths = [arguments.output / f"{stem}-{name.format(number)}" for number in numbers]
    for path in paths:
        if path.exists() and not arguments.force:
            raise KitError(f"{path} exists. Choose another folder, or overwrite it with --force.")
    made: set[str] = set()
    for path in paths:
        text = _another(make, made) if made else first
        made.add(text)
        write_text(path, text)
        print(path)
    return 0


def _another(make: Callable[[], tuple[str, str]], made: set[str]) -> str:
    """Return the text of a puzzle that is not among those made. Raises KitError."""
    for _ in range(MOST_TRIES):
        text, _name = make()
        if text not in made:
            return text
    raise KitError(f"only {len(made)} different puzzles of this kind were found")

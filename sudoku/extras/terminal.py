"""The command line's options, and the terminal's encoding."""

import argparse
import io
import sys


def read_options() -> argparse.Namespace:
    """Return the command line's `file` (or None) and `solver`. Exits with 2 on bad usage."""
    parser = argparse.ArgumentParser(prog="sudoku", description="Solve Sudoku by backtracking.")
    parser.add_argument("file", nargs="?", help="a file of puzzles (default: ask for one)")
    parser.add_argument(
        "--solver",
        choices=("auto", "handout", "fast"),
        default="auto",
        help="auto (the default) runs the lab's search, and hands over to fast if that is slow",
    )
    return parser.parse_args()


def allow_any_character() -> None:
    """Let a path be typed and printed even if it does not fit the terminal's encoding."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

"""The command line: `python -m sudoku [FILE] [--solver auto|handout|fast]`."""

import argparse
import io
import sys

from .dialogue import Dialogue


def main() -> int:
    """Run the program. Returns 0 (solved), 1 (no solution) or 2 (bad file or usage)."""
    parser = argparse.ArgumentParser(prog="sudoku", description="Solve Sudoku by backtracking.")
    parser.add_argument("file", nargs="?", help="a file of puzzles (default: ask for one)")
    parser.add_argument(
        "--solver",
        choices=("auto", "handout", "fast"),
        default="auto",
        help="auto (the default) runs the lab's search, and hands over to fast if that is slow",
    )
    arguments = parser.parse_args()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a path may not fit the terminal's encoding
    dialogue = Dialogue(arguments.solver)
    try:
        if arguments.file is not None:
            return dialogue.answer_file(dialogue.locate(arguments.file))
        dialogue.run()
        return 0
    except (KeyboardInterrupt, BrokenPipeError):
        print("\nStopped.", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())

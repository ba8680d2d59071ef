"""The commands `quiz` and `worksheet`."""

import argparse
from pathlib import Path

from labkit.lab import Commands, labs


def register(commands: Commands) -> None:
    """Add this subpackage's commands."""
    parser = commands.add_parser("quiz", help="write questions on each student's own program")
    parser.add_argument("folder", type=Path, metavar="DIR", help="made by labkit grade")
    parser.add_argument("--seed", metavar="S", help="for other puzzles (default: the folder's)")
    parser.set_defaults(run=quiz)

    parser = commands.add_parser("worksheet", help="write searches to trace on paper, with a key")
    parser.add_argument("lab", choices=list(labs()), metavar="LAB", help=" or ".join(labs()))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--versions", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument("--seed", metavar="S", help="to make the same ones again")
    parser.set_defaults(run=worksheet)


def quiz(arguments: argparse.Namespace) -> int:
    """Write quiz/ in a grades folder."""
    from labkit.quiz.writing import write_quiz  # here, so that other commands start without it

    write_quiz(arguments.folder, arguments.seed)
    return 0


def worksheet(arguments: argparse.Namespace) -> int:
    """Write the versions of a worksheet, and their keys."""
    from labkit.quiz.writing import write_worksheet

    write_worksheet(arguments.lab, arguments.output, arguments.versions, arguments.seed)
    return 0

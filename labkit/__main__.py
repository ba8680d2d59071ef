"""The command line. Each subpackage that is present adds its own commands."""

import os
import sys

if not __package__:  # started by its path, as in `python KIT/labkit`, with nothing installed
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

import labkit  # noqa: F401 - first of all, since it checks Python's version

# isort: split
import argparse
import importlib
from pathlib import Path

from labkit.course.folder import find_course
from labkit.course.in_use import SETTINGS, use_course
from labkit.errors import KitError
from labkit.lab import has_instructor, instructor, labs
from labkit.paths import PACKAGE
from labkit.text import tolerate_any_output

WITH_COMMANDS = ("checks", "replay", "handouts", "gradebook", "gradebook.review", "quiz")


def main() -> int:
    """Run the command that the arguments name, and return its exit code."""
    tolerate_any_output()
    try:
        use_course(_course_meant())  # first, since it may bring a lab of its own
        arguments = _parser().parse_args()
        return int(arguments.run(arguments))
    except KitError as error:
        print(error, file=sys.stderr)
        return 2
    except (KeyboardInterrupt, BrokenPipeError):
        print("\nStopped.", file=sys.stderr)
        return 130
    except OSError as error:
        print(f"{error.filename or 'labkit'}: {error.strerror or error}", file=sys.stderr)
        return 2


def _course_meant() -> Path | None:
    """Return the course that is named, or else the one that a grades folder or a handout keeps."""
    parser = argparse.ArgumentParser(prog="labkit", add_help=False, allow_abbrev=False)
    parser.add_argument("--course", type=Path)
    parser.add_argument("-o", "--output", type=Path)
    known, others = parser.parse_known_args()
    if others[:1] == ["grade"] and known.output and not known.course:
        kept = known.output / "course"
        return kept.resolve() if (kept / SETTINGS).exists() else None
    return find_course("LAB", known.course)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="labkit", description="Tools for the backtracking labs.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in WITH_COMMANDS:
        if (PACKAGE / name.replace(".", "/") / "commands.py").exists():  # a handout has only some
            importlib.import_module(f"labkit.{name}.commands").register(commands)
    for lab in filter(has_instructor, labs()):
        instructor(lab).register(commands)
    for name in ("watch", "generate", "worksheet"):  # which need a course, but no table
        if name in commands.choices:
            command = commands.choices[name]
            command.add_argument("--course", type=Path, metavar="DIR", help="your course folder")
    return parser


if __name__ == "__main__":
    sys.exit(main())

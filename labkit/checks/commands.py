"""The command `check`: pytest on one submission, with no settings but the kit's."""

import argparse
import os
from pathlib import Path

from labkit.course.folder import add_table_options, checks_file
from labkit.course.own_cases import own_cases
from labkit.course.table import read_table
from labkit.errors import KitError, require
from labkit.lab import Commands, has_instructor, labs

# The debugger and the cache would look into the current folder, which may be a student's.
_SETTINGS = ["-p", "labkit.checks.plugin", "--noconftest", "--quiet", "--anywhere"]
_SETTINGS += ["-p", "no:cacheprovider", "-p", "no:debugging"]


def register(commands: Commands) -> None:
    """Add this subpackage's command."""
    parser = commands.add_parser("check", help="grade one submission")
    parser.add_argument("lab", choices=labs())
    parser.add_argument("submission", type=Path, metavar="PATH", help="a file, folder or zip")
    if any(map(has_instructor, labs())):
        parser.add_argument("--seed", help="for its cases (default: draw one)")
    parser.add_argument("--report", type=Path, metavar="FILE", help="write Gradescope's format")
    parser.add_argument("--feedback", type=Path, metavar="DIR", help="for the failing puzzles")
    parser.add_argument("-k", metavar="CHECK", help="run only the checks with this in their name")
    add_table_options(parser)
    parser.set_defaults(run=check, seed=None)


def check(arguments: argparse.Namespace) -> int:
    """Grade one submission. Returns 0 if no check fails, 1 if one does, and 2 for bad input."""
    require("pytest")
    import pytest  # here, so that the other commands run with nothing installed

    if not arguments.submission.exists():
        raise KitError(f"{arguments.submission}: there is no such file or folder")
    own_cases(arguments.lab, read_table(arguments.lab, arguments.points, arguments.course))
    checks = checks_file(arguments.lab)
    command = [str(checks), "-c", os.devnull, *_SETTINGS]
    command += [f"--{top}={checks.parent}" for top in ("rootdir", "confcutdir")]
    for option in ("submission", "seed", "report", "feedback", "course", "points"):
        if (value := getattr(arguments, option)) is not None:
            command.append(f"--{option}={value}")
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    return min(int(pytest.main([*command, "-k", arguments.k or ""])), 2)

"""The commands `course`, `handout`, `gradescope` and `docs`."""

import argparse
from pathlib import Path

from labkit.chance import draw_seed
from labkit.checks.report import quoted
from labkit.course.folder import SETTINGS, add_table_options
from labkit.course.in_use import using
from labkit.course.table import read_table
from labkit.errors import KitError
from labkit.handouts import api_docs, generate
from labkit.handouts.classroom import classroom_files
from labkit.handouts.contents import autograder_files, handout_files
from labkit.handouts.destination import require_free, write_build
from labkit.handouts.leaks import find_leaks
from labkit.handouts.overlay import unused_files
from labkit.handouts.start import course_start, examples
from labkit.handouts.trial import try_out
from labkit.lab import Commands, labs
from labkit.paths import ROOT
from labkit.running.files import Files, write_files
from labkit.text import write_text


def register(commands: Commands) -> None:
    """Add this subpackage's commands."""
    parser = commands.add_parser("course", help="start a folder for all that you change in a lab")
    parser.add_argument("lab", choices=list(dict.fromkeys([*labs(), *examples()])))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.set_defaults(run=course)
    for name, run, what, where in (
        ("handout", handout, "what students get: a folder, or a zip by its name", "DEST"),
        ("gradescope", gradescope, "a Gradescope autograder", "ZIP"),
    ):
        parser = commands.add_parser(name, help=f"build {what}")
        parser.add_argument("lab", choices=labs())
        parser.add_argument("-o", "--output", type=Path, required=True, metavar=where)
        add_table_options(parser)
        parser.add_argument("--force", action="store_true", help="replace an earlier build")
        parser.set_defaults(run=run)
    commands.choices["handout"].add_argument(
        "--classroom", action="store_true", help="as a template repository for GitHub Classroom"
    )
    commands.choices["gradescope"].add_argument("--seed", help="for its cases (default: draw one)")
    commands.add_parser("docs", help="regenerate the pdoc pages").set_defaults(run=docs)
    generate.register(commands)


def course(arguments: argparse.Namespace) -> int:
    """Start a course folder."""
    folder, files = arguments.output, course_start(arguments.lab)
    for name in files:
        require_free(folder / name)
    write_files(files, folder)
    print(f"Your course folder is {folder}. Start with {folder / SETTINGS}, then build with:")
    print(f"python -m labkit handout {arguments.lab} --course {quoted(str(folder))} -o lab.zip")
    return 0


def handout(arguments: argparse.Namespace) -> int:
    """Build a handout."""
    require_free(arguments.output, getattr(arguments, "force", False))
    files = handout_files(arguments.lab, arguments.points, arguments.course)
    if getattr(arguments, "classroom", False):
        table = read_table(arguments.lab, arguments.points, arguments.course)
        files = classroom_files(arguments.lab, table) | files  # a course's own README stays
    _ship(files, arguments)
    print(f"The handout is in {arguments.output}. Students start with lab.html.")
    return 0


def gradescope(arguments: argparse.Namespace) -> int:
    """Build an autograder."""
    if arguments.output.suffix.lower() != ".zip":
        raise KitError(f"{arguments.output}: an autograder's name must end in .zip")
    require_free(arguments.output, getattr(arguments, "force", False))
    seed = arguments.seed or draw_seed()
    _ship(autograder_files(arguments.lab, seed, arguments.points, arguments.course), arguments)
    print(f"The autograder is in {arguments.output}, with the cases of seed {seed}.")
    table = read_table(arguments.lab, arguments.points, arguments.course)
    print(f"Set the autograder's points to {table.checks_total:g}.")
    if table.manual or table.late:
        print("It leaves manual items and the late rule to Gradescope's rubric and deadlines.")
    return 0


def docs(arguments: argparse.Namespace) -> int:
    """Regenerate the pdoc pages."""
    folder = ROOT / "docs"
    if not (folder / api_docs.BOARD_PAGE).exists():
        raise KitError("docs regenerates the repository's pages, so run it in a clone")
    write_text(folder / api_docs.BOARD_PAGE, api_docs.board_page())
    api_docs.write_full_api(folder / "api")
    print(f"Wrote docs/{api_docs.BOARD_PAGE} and docs/api/.")
    return 0


def _ship(files: Files, arguments: argparse.Namespace) -> None:
    """Write a folder or a zip, unless the files give an answer away or a check is broken."""
    lab = arguments.lab
    table = read_table(lab, arguments.points, arguments.course)
    with using(table.course):
        if leaks := find_leaks(files, table.course, table.hints):
            lines = ["Nothing was built, because it would leak an answer:", *leaks[:10]]
            advice = "If that is meant, put the function's name after `hints =` under [course]."
            raise KitError("\n  ".join(lines) + f"\n{advice}")
        remarks = [*unused_files(lab, table.course), *try_out(lab, files, table)]
    write_build(files, arguments.output)
    print(*remarks, sep="\n")

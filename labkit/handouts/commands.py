"""The commands `handout`, `gradescope` and `docs`."""

import argparse
import stat
import time
import zipfile
from pathlib import Path

from labkit.chance import draw_seed
from labkit.errors import KitError
from labkit.handouts import api_docs, generate
from labkit.handouts.contents import autograder_files, handout_files
from labkit.handouts.leaks import find_leaks
from labkit.lab import Commands, labs
from labkit.paths import ROOT
from labkit.running.files import Files, write_files
from labkit.text import write_text


def register(commands: Commands) -> None:
    """Add this subpackage's commands."""
    for name, run, what, where in (
        ("handout", handout, "what students get: a folder, or a zip by its name", "DEST"),
        ("gradescope", gradescope, "a Gradescope autograder", "ZIP"),
    ):
        parser = commands.add_parser(name, help=f"build {what}")
        parser.add_argument("lab", choices=labs())
        parser.add_argument("-o", "--output", type=Path, required=True, metavar=where)
        parser.add_argument("--points", type=Path, metavar="FILE", help="your own table of points")
        parser.set_defaults(run=run)
    commands.choices["gradescope"].add_argument("--seed", help="for its cases (default: draw one)")
    commands.add_parser("docs", help="regenerate the pdoc pages").set_defaults(run=docs)
    generate.register(commands)


def handout(arguments: argparse.Namespace) -> int:
    """Build a handout."""
    _require_free(arguments.output)
    _ship(handout_files(arguments.lab, arguments.points), arguments.output)
    print(f"The handout is in {arguments.output}. Students start with lab.html.")
    return 0


def gradescope(arguments: argparse.Namespace) -> int:
    """Build an autograder."""
    if arguments.output.suffix.lower() != ".zip":
        raise KitError(f"{arguments.output}: an autograder's name must end in .zip")
    _require_free(arguments.output)
    seed = arguments.seed or draw_seed()
    _ship(autograder_files(arguments.lab, seed, arguments.points), arguments.output)
    print(f"The autograder is in {arguments.output}, with the cases of seed {seed}.")
    return 0


def docs(arguments: argparse.Namespace) -> int:
    """Regenerate the pdoc pages."""
    folder = ROOT / "docs"
    if not (folder / "lab-sudoku.md").exists():
        raise KitError("docs regenerates the repository's pages, so run it in a clone")
    write_text(folder / api_docs.BOARD_PAGE, api_docs.board_page())
    api_docs.write_full_api(folder / "api")
    print(f"Wrote docs/{api_docs.BOARD_PAGE} and docs/api/.")
    return 0


def _require_free(path: Path) -> None:
    if path.exists() and (path.is_file() or any(path.iterdir())):
        raise KitError(f"{path} exists, and may hold someone's work. Remove it, or use a new name.")


def _ship(files: Files, path: Path) -> None:
    """Write a folder or a zip, unless the files give an answer away."""
    if leaks := find_leaks(files):
        raise KitError(
            "\n  ".join(["Nothing was built, because it would leak an answer:", *leaks[:10]])
        )
    if path.suffix.lower() != ".zip":
        write_files(files, path)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "x") as archive:
        for name, data in sorted(files.items()):
            info = zipfile.ZipInfo(name, time.localtime()[:6])
            info.create_system = 3  # Unix, or the mode would be ignored
            info.external_attr = (stat.S_IFREG | (0o755 if data[:2] == b"#!" else 0o644)) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)

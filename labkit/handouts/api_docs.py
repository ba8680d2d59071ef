"""The pages that pdoc makes."""

import subprocess
import sys
import tempfile
from pathlib import Path

from labkit.errors import KitError, require
from labkit.paths import ROOT

BOARD_PAGE = "threeInARowBoard.html"
LOOK = Path(__file__).with_name("templates") / "pdoc"


def board_page(board: Path = ROOT / "threeInARowBoard.py") -> str:
    """Return a Board's page. It is the same on every machine, and needs no other file."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / board.name).write_bytes(board.read_bytes())  # away from any package around it
        # The search index and the highlighted source would each vary with what is installed.
        _pdoc(folder, "--no-search", "--no-show-source", board.name, cwd=folder)
        return (folder / f"{board.stem}.html").read_text(encoding="utf-8")


def write_full_api(folder: Path) -> None:
    """Write the pages of the Board, the Sudoku answer and the kit."""
    _pdoc(folder, "threeInARowBoard.py", "./sudoku", "./labkit", "!labkit.released")


def _pdoc(folder: Path, *arguments: str, cwd: Path = ROOT) -> None:
    require("pdoc")
    command = [sys.executable, "-m", "pdoc", "-t", str(LOOK), "-o", str(folder), *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise KitError(f"pdoc failed: {reason}")

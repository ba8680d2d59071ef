"""Sudoku: students design a whole program, which is tested through its dialogue."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from labkit.checks.examiner import Examiner
from labkit.errors import KitError
from labkit.lab import Lab, has_instructor
from labkit.labs.sudoku import entry
from labkit.labs.sudoku.dialogue import ProgramUnderTest
from labkit.paths import ROOT
from labkit.running.files import Files
from labkit.running.submission import Ranks
from labkit.running.trace import split_rows
from labkit.search.rules import Rule, Rules, Unit, rows_and_columns
from labkit.text import decode

if TYPE_CHECKING:
    from labkit.checks.grading import Grading


class Sudoku(Lab):
    """The lab, as the rest of the kit sees it."""

    name = "sudoku"
    starter = "main.py"
    function = "main"
    puzzles = "boards/sudoku/*.txt"
    symbols = "0123456789"
    driver = ("labkit.labs.sudoku.driver",)
    design_checks = ("containers", "classes", "comments")
    remark = (
        "The design and comment checks are evidence for the instructor to confirm. "
        "So is whether the search is the one that the lab specifies."
    )

    def rules(self, size: int) -> Rules:
        return _rules()

    def read_puzzle(self, path: Path) -> list[str]:
        numbers = re.findall(r"\d+", decode(path.read_bytes()))
        if len(numbers) != 81 or len("".join(numbers)) != 81:
            raise KitError(f"{path}: expected nine lines of nine digits, with spaces between")
        return split_rows("".join(numbers), 9)

    def file_text(self, rows: Sequence[str], /) -> str:
        return "".join(" ".join(row) + "\n" for row in rows)

    def rank(self, files: Files) -> Ranks:
        return entry.rank(files)

    def examiner(self, grading: "Grading") -> Examiner:
        return ProgramUnderTest(grading.runner, grading.cases)

    def own_submission(self) -> Path:
        if not has_instructor(self.name):
            return ROOT  # a handout, which is all the student's
        return ROOT / self.starter if (ROOT / self.starter).exists() else ROOT / "sudoku"


@cache
def _rules() -> Rules:
    corners = [box // 3 * 27 + box % 3 * 3 for box in range(9)]
    boxes = (
        Unit("box", number, tuple(corner + cell // 3 * 9 + cell % 3 for cell in range(9)))
        for number, corner in enumerate(corners, start=1)
    )
    twice = Rule("twice", r"([1-9]).*\1", "holds {} twice")
    return Rules(9, Sudoku.symbols, (*rows_and_columns(9, first=1), *boxes), (twice,), 1, 3)


LAB = Sudoku()

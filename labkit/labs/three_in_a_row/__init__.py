"""Three in a row: students complete `findSolution(board)`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from labkit.checks.examiner import Examiner
from labkit.diagnosis.finding import Finding
from labkit.diagnosis.rules import Rules
from labkit.lab import Lab
from labkit.labs.three_in_a_row import entry, rows
from labkit.labs.three_in_a_row.under_test import SolverUnderTest
from labkit.running.files import Files
from labkit.running.runs import Runner
from labkit.running.submission import Ranks
from labkit.running.trace import Trace
from labkit.search.diagnose import explain
from labkit.search.symptoms import wrong_conduct

if TYPE_CHECKING:
    from labkit.checks.grading import Grading


class ThreeInARow(Lab):
    """The lab, as the rest of the kit sees it."""

    name = "three-in-a-row"
    starter = entry.SOLVER
    function = "findSolution"
    given = (entry.BOARD, entry.MAIN)
    puzzles = "boards/*.in"
    symbols = rows.SYMBOLS
    driver = ("threeInARowBoard", "labkit.labs.three_in_a_row.driver")

    def rules(self, size: int) -> Rules:
        return rows.rules(size)

    def symbol_name(self, symbol: str) -> str:
        return {"B": "blue", "W": "white"}[symbol]

    def read_puzzle(self, path: Path) -> list[str]:
        return rows.read_board(path)

    def file_text(self, board: Sequence[str], /) -> str:
        return rows.file_text(board)

    def misconduct(
        self, runner: Runner, trace: Trace, answer: Sequence[str] | None
    ) -> Finding | None:
        found = wrong_conduct(trace, self.rules(len(trace.start)))
        return explain(runner, trace, found[0], answer) if found else None

    def rank(self, files: Files) -> Ranks:
        return entry.rank(files)

    def examiner(self, grading: "Grading") -> Examiner:
        most = int(grading.table.limits["placements"])
        return SolverUnderTest(grading.runner, grading.cases, most)


LAB = ThreeInARow()

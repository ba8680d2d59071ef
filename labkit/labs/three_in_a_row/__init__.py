"""Three in a row: students complete `findSolution(board)`."""

from collections.abc import Sequence
from pathlib import Path

from labkit.checks.examiner import Examiner
from labkit.checks.grading import Grading
from labkit.diagnosis.progress import Puzzle
from labkit.diagnosis.rules import Rules
from labkit.diagnosis.wording import Wording
from labkit.lab import FUNCTION_DRIVER, Lab
from labkit.labs.three_in_a_row import entry, rows
from labkit.labs.three_in_a_row.step_boards import STEP_BOARDS
from labkit.running.files import Files
from labkit.running.submission import Ranks

WORDING = Wording(
    terms={"board": "board", "empty": "empty", "value": "color"},
    steps={
        "rule three": "Turns back from three alike side by side",
        "rule count": "Turns back from a line with too many of one color",
    },
)


class ThreeInARow(Lab):
    """The lab, as the rest of the kit sees it."""

    name = "three-in-a-row"
    starter = entry.SOLVER
    function = "findSolution"
    given = (entry.BOARD, entry.MAIN)
    puzzles = "boards/*.in"
    symbols = rows.SYMBOLS
    driver = ("threeInARowBoard", FUNCTION_DRIVER)
    wording = WORDING

    def rules(self, size: int) -> Rules:
        return rows.rules(size)

    def symbol_name(self, symbol: str) -> str:
        return {"B": "blue", "W": "white"}[symbol]

    def read_puzzle(self, path: Path) -> list[str]:
        return rows.read_board(path)

    def file_text(self, board: Sequence[str], /) -> str:
        return rows.file_text(board)

    def rank(self, files: Files) -> Ranks:
        return entry.rank(files)

    def examiner(self, grading: Grading) -> Examiner:
        return grading.solver_under_test()

    def step_puzzles(self) -> list[Puzzle]:
        return STEP_BOARDS


LAB = ThreeInARow()

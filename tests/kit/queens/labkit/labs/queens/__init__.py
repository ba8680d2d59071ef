"""N queens: students complete `place_queens(board)`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from labkit.search.rules import Breach, Rule, Rules, Unit, rows_and_columns

from labkit.checks.cases import Case
from labkit.checks.examiner import Examiner
from labkit.checks.results import CheckFailed, Failure
from labkit.errors import KitError
from labkit.lab import Lab
from labkit.text import decode


class Queens(Lab):
    """The lab, as the rest of the kit sees it."""

    name = "queens"
    starter = "queens.py"
    function = "place_queens"
    puzzles = "boards/queens/*.txt"
    symbols = "-Q"
    driver = ("labkit.labs.queens.driver",)

    def rules(self, size):
        return _rules(size)

    def read_puzzle(self, path: Path):
        rows = decode(path.read_bytes()).split()
        if not rows or any(len(row) != len(rows) or row.strip("-Q") for row in rows):
            raise KitError(f"{path}: expected a square of - and Q")
        return rows

    def file_text(self, rows):
        return "\n".join([*rows, ""])

    def rank(self, files):
        names = [name for name in files if name.endswith(".py")]
        return {name: ((b"def place_queens" not in files[name],), ()) for name in names}

    def examiner(self, grading):
        return QueensUnderTest(grading)


class QueenRules(Rules):
    """A solved board still has empty cells. It is a row with no queen that is unfinished."""

    def faults(self, cells: Sequence[str]) -> list[Breach]:
        bare = [row for row in self.units[: self.size] if "Q" not in row.text(cells)]
        unfinished = [Breach("empty", r, r.text(cells), "has no queen", r.cells) for r in bare]
        return unfinished or [b for unit in self.units for b in self.breaches(unit, cells)]


@cache
def _rules(size: int) -> Rules:
    diagonals = {}
    for cell in range(size * size):
        row, column = divmod(cell, size)
        diagonals.setdefault(("falling diagonal", column - row), []).append(cell)
        diagonals.setdefault(("rising diagonal", column + row), []).append(cell)
    units = [Unit(*name, tuple(cells)) for name, cells in diagonals.items()]
    twice = Rule("twice", "Q.*Q", "holds two queens")
    return QueenRules(size, Queens.symbols, (*rows_and_columns(size), *units), (twice,))


class QueensUnderTest(Examiner):
    """A student's place_queens."""

    def __init__(self, grading):
        self._runner = grading.runner
        self._placements = int(grading.table.limits["placements"])

    def must_answer(self, case: Case) -> None:
        """Fail the check unless the verdict is right and, with True, the board is solved."""
        (run,) = self._runner.traces([case.rows], self._placements)
        rules = _rules(len(case.rows))
        if run.ending:
            fault = self._runner.describe(run.ending)
        elif run.truthy and (breaches := rules.faults("".join(run.rows))):
            fault = f"returned {run.answer}, but {breaches[0]}."
        elif case.solvable and not run.truthy:
            fault = f"returned {run.answer}, but this board has a solution."
        else:
            return
        picture = "\n".join(rules.draw("".join(case.rows)))
        files = {f"{self.check}.txt": LAB.file_text(case.rows)}
        raise CheckFailed(Failure(f"place_queens {fault}", picture, files=files))


LAB = Queens()

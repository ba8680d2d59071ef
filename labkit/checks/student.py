"""The `student` fixture: what a course's own check can have the student's program do."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from labkit.case import Case
from labkit.checks.grading import Grading
from labkit.checks.results import CheckFailed, Failure
from labkit.lab import FUNCTION_DRIVER
from labkit.running.messages import Job
from labkit.running.process import Sandbox
from labkit.running.runs import Runner
from labkit.running.trace import Trace

_CALLING = "labkit.running.child.calling"
_WIDTH = 200  # of a call, as it is shown


@dataclass
class BoardArgument:
    """A Board to pass to a function. After the call, `rows` is what the function left on it."""

    rows: list[str]

    def __repr__(self) -> str:
        return f"Board({self.rows!r})"


class Student:
    """The program under test. It runs in the sandbox, and no run sees anything of another.

    If it crashes, hangs or asks for input, the check fails and says where.
    """

    def __init__(self, grading: Grading) -> None:
        self._grading = grading
        self._lab = grading.lab
        self._has_a_board = FUNCTION_DRIVER in self._lab.driver
        board = self._lab.driver[:1] if self._has_a_board else ()
        limits = grading.runner.limits
        sandbox = Sandbox((*board, FUNCTION_DRIVER, _CALLING), limits.user)
        self._runner = Runner(self._lab, grading.submission, limits, sandbox)

    def must_solve(self, rows: Sequence[str] | str) -> Trace | None:
        """Fail the check unless the program solves this puzzle.

        Returns the run, where the lab has a Board: see its `rows` and its `placements`.
        """
        return self._must_answer(Case(self._rows(rows), solvable=True))

    def must_find_no_solution(self, rows: Sequence[str] | str) -> Trace | None:
        """Fail the check unless the program says that this puzzle has no solution."""
        return self._must_answer(Case(self._rows(rows), solvable=False))

    def board(self, rows: Sequence[str] | str) -> BoardArgument:
        """Return a Board that can be given to `call`."""
        if not self._has_a_board:
            raise TypeError(f"{self._lab.name} gives students no Board")
        return BoardArgument(self._rows(rows))

    def call(self, function: str, *arguments: object) -> Any:
        """Return what a function of the student's returns, as plain data."""
        _require_plain(arguments)
        job: Job = {
            "call": (function, repr(list(arguments))),
            "board": self._lab.driver[0] if self._has_a_board else "",
            "symbols": self._lab.symbols,
            "placements": int(self._grading.table.limits.get("placements", 0)),
        }
        transcript = self._runner.run(job)
        for event in transcript.events:
            with suppress(ValueError, SyntaxError, TypeError, RecursionError):
                match event:
                    case ["called", str(result), str(left)]:
                        boards = [one for one in arguments if isinstance(one, BoardArgument)]
                        for board, rows in zip(boards, ast.literal_eval(left), strict=True):
                            board.rows = rows
                        return ast.literal_eval(result)
        if transcript.ending.kind == "missing":
            raise CheckFailed(Failure(f"Your program has no function named {function}."))
        shown = f"{function}({', '.join(map(repr, arguments))})"[:_WIDTH]
        raise CheckFailed(Failure(f"{shown} {self._runner.describe(transcript.ending)}"))

    def close(self) -> None:
        """Give up the sandbox that the calls were made in."""
        self._runner.close()

    def _must_answer(self, case: Case) -> Trace | None:
        examiner: Any = self._grading.examiner
        runs = examiner.must_answer([case])
        return runs[0] if runs else None

    def _rows(self, rows: Sequence[str] | str) -> list[str]:
        """Return a puzzle's rows. Raises ValueError, since a typo must not cost a student."""
        plain = [row.replace(" ", "") for row in (rows.split() if isinstance(rows, str) else rows)]
        for row in plain:
            if len(row) != len(plain) or set(row) - set(self._lab.symbols):
                symbols = " ".join(self._lab.symbols)
                raise ValueError(f"the row {row} must have {len(plain)} cells, each of {symbols}")
        return plain


def _require_plain(arguments: Sequence[object]) -> None:
    for argument in arguments:
        try:
            if not isinstance(argument, BoardArgument):
                ast.literal_eval(repr(argument))
        except (ValueError, SyntaxError):
            kind = type(argument).__name__
            raise TypeError(f"call takes plain data and student.board(rows), not {kind}") from None

"""The runner that knew both labs."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from labkit.lab import find_lab
from labkit.running import runs
from labkit.running.files import Files
from labkit.running.messages import Job
from labkit.running.process import RUNAWAYS, Limits, Transcript
from labkit.running.submission import Submission
from labkit.running.trace import MAX_STEPS, Ending, Trace

if TYPE_CHECKING:
    from labkit.labs.sudoku.conversation import Conversation

BoardRun = Trace


class Runner(runs.Runner):
    def __init__(self, submission: Submission, limits: Limits, after_a_hang: float = 3) -> None:
        solves_boards = any(b"findSolution" in data for data in submission.files.values())
        super().__init__(
            find_lab("three-in-a-row" if solves_boards else "sudoku"), submission, limits
        )
        self._after_a_hang = after_a_hang

    def run_boards(
        self,
        boards: Sequence[Sequence[str]],
        placements: int,
        steps: int = MAX_STEPS,
        fresh: bool = True,
    ) -> list[Trace]:
        with closing(self._for("three-in-a-row")) as runner:
            traces = runner.traces(boards, placements, steps, fresh=fresh)
        self._after(traces[-1].ending)
        return traces

    def converse(self, typed: Sequence[str], puzzles: Files) -> "Conversation":
        from labkit.labs.sudoku.conversation import converse

        with closing(self._for("sudoku")) as runner:
            conversation = converse(runner, typed, puzzles)
        self._after(conversation.ending)
        return conversation

    def _after(self, ending: Ending | None) -> None:
        """Once a run has run away, the later ones get only `after_a_hang` seconds."""
        if ending and ending.kind in RUNAWAYS:
            self.limits = replace(self.limits, seconds=min(self.limits.seconds, self._after_a_hang))

    def _for(self, lab: str) -> runs.Runner:
        return runs.Runner(find_lab(lab), self.submission, self.limits)


def run_child(files: Files, job: dict[str, Any], limits: Limits) -> Transcript:
    lab = find_lab("three-in-a-row" if "boards" in job else "sudoku")
    job = {"puzzles": job.get("boards"), "symbols": lab.symbols, "calls": 0, **job}
    with closing(runs.Runner(lab, Submission(files, job["entry"]), limits)) as runner:
        return runner.run(cast(Job, job))

"""Running a submission: findSolution on boards, or a whole program against typed lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from labkit.labs.three_in_a_row.rows import Rows, split_rows
from labkit.paths import kit_file
from labkit.running.files import Files
from labkit.running.process import RUNAWAYS, Ending, Limits, Transcript, run_child
from labkit.running.submission import BOARD, Submission


@dataclass
class BoardRun:
    """One call of findSolution."""

    start: list[str]
    rows: list[str]  # the board as it was left
    began: bool = False  # False if importing the file failed
    writes: list[tuple[int, str]] = field(default_factory=list)  # row-major index, and B, W or -
    answer: str = ""  # the repr of what was returned
    truthy: bool = False
    ending: Ending | None = None  # set if nothing was returned
    output: str = ""  # the end of what the process printed

    @property
    def placements(self) -> int:
        return sum(color != "-" for _, color in self.writes)


@dataclass(frozen=True)
class Reply:
    """What a program printed before it next asked for a line, or ended."""

    text: str
    prompt: str | None  # what it gave to input(), which is also the end of `text`; None at the end


@dataclass(frozen=True)
class Conversation:
    """A program's greeting, then its reply to each line that it read."""

    replies: list[Reply]
    ending: Ending


class Runner:
    """Runs one submission, each time in a new process and a new copy of its files."""

    def __init__(self, submission: Submission, limits: Limits, after_a_hang: float = 3) -> None:
        """After one run has run away, the later ones get only `after_a_hang` seconds."""
        self.submission = submission
        self.limits = limits
        self._after_a_hang = after_a_hang

    def run_boards(
        self, boards: Sequence[Rows], placements: int, steps: int = 400_000, fresh: bool = True
    ) -> list[BoardRun]:
        """Return a run for each board, up to the first that returns nothing.

        With `fresh`, the student's files are imported anew for each board.
        """
        files = _samples("boards", "*.in") | self.submission.files
        files[BOARD] = kit_file(BOARD).read_bytes()
        job = {"boards": boards, "placements": placements, "steps": steps, "fresh": fresh}
        transcript = self._run(files, {**job, "typed": []})
        output = _text(transcript.output[-4000:])
        runs = [BoardRun(list(rows), list(rows), output=output) for rows in boards]
        done = 0
        for event in transcript.events:
            run, size = runs[done], len(boards[done])
            match event:
                case int(write) if 0 <= write < 3 * size * size:
                    run.writes.append((write // 3, "-BW"[write % 3]))
                case {"begin": True}:
                    run.began = True
                case {"answer": str(answer), "truthy": bool(truthy), "cells": str(cells)}:
                    if len(cells) != size * size or cells.strip("-BW"):
                        run.ending = Ending("damage")
                        return runs[: done + 1]
                    run.answer, run.truthy, run.rows = answer[:60], truthy, split_rows(cells, size)
                    done += 1
                    if done == len(runs):
                        return runs
        last = runs[done]
        left = list("".join(last.start))
        for index, color in last.writes:
            left[index] = color
        last.rows, last.ending = split_rows("".join(left), len(last.start)), transcript.ending
        return runs[: done + 1]

    def converse(self, typed: Sequence[str], puzzles: Files) -> Conversation:
        """Run the program with these files beside it, typing a line whenever it asks for one."""
        files = _samples("boards/sudoku", "*.txt") | self.submission.files | puzzles
        transcript = self._run(files, {"typed": typed})
        replies: list[Reply] = []
        start = 0
        for event in transcript.events:
            match event:
                case {"read": int(end), "prompt": str(prompt)} if len(replies) <= len(typed):
                    replies.append(Reply(_text(transcript.output[start:end]), prompt))
                    start = end
        if len(replies) <= len(typed):
            replies.append(Reply(_text(transcript.output[start:]), None))
        return Conversation(replies, transcript.ending)

    def describe(self, ending: Ending) -> str:
        """Return what happened, to follow the name of the function or program that it befell."""
        what = {
            "error": f"crashed with {ending.message}",
            "time": "did not finish and was stopped, as if in an endless loop",
            "output": f"printed over {self.limits.output_mb:g} MB and was stopped",
            "memory": f"used over {self.limits.memory_mb:g} MB of memory and was stopped",
            "placements": "went on past the limit of placements and was stopped",
            "input": "asked for input where none is due",
            "exit": "exited (sys.exit, exit or os._exit) before its work was done",
            "finished": "ended before its work was done",
            "missing": "defines no function named findSolution",
            "damage": "left cells that are not B, W or -; change the board only with setCell",
        }.get(ending.kind, f"made Python itself stop ({ending.message})")
        if not ending.file:
            return f"{what}."
        code = self.submission.line(ending.file, ending.line)
        return f"{what}.\n{ending.file}, line {ending.line}: {code}"

    def _run(self, files: Files, job: dict[str, object]) -> Transcript:
        transcript = run_child(files, {**job, "entry": self.submission.entry}, self.limits)
        if transcript.ending.kind in RUNAWAYS:
            self.limits = replace(self.limits, seconds=min(self.limits.seconds, self._after_a_hang))
        return transcript


def _samples(folder: str, pattern: str) -> Files:
    """Return the lab's own boards, which a student's leftover test may open."""
    return {f"{folder}/{path.name}": path.read_bytes() for path in kit_file(folder).glob(pattern)}


def _text(output: bytes) -> str:
    return output.decode("utf-8", "replace").replace("\r\n", "\n")

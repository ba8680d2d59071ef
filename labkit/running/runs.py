"""Running one submission in its sandbox."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, Protocol, cast

from labkit.diagnosis.rules import Rules
from labkit.paths import kit_files
from labkit.running import endings
from labkit.running.files import Files
from labkit.running.messages import Job
from labkit.running.process import Limits, Sandbox, Transcript
from labkit.running.sources import imported_files
from labkit.running.submission import Submission
from labkit.running.trace import MAX_CALLS, MAX_STEPS, Ending, Trace, read_traces

TRACING_SECONDS = 2  # more than recording MAX_CALLS takes, which is not the student's time


class Runnable(Protocol):
    """The part of a lab that running its programs needs."""

    name: str
    function: str  # the one that the student is to write
    puzzles: str  # a pattern for the sample puzzles, such as "boards/*.in"
    symbols: str  # what a cell can hold; the first is empty
    driver: tuple[str, ...]  # modules for the child process; the last has `drive()`

    def rules(self, size: int) -> Rules:
        """Return the rules of a puzzle with so many rows."""

    def trace(
        self,
        runner: "Runner",
        rows: Sequence[str],
        placements: int,
        calls: bool = False,
        force: Mapping[int, str] | None = None,
        steps: int = MAX_STEPS,
    ) -> Trace:
        """Return the trace of the student's search on one puzzle. See `Runner.traces`."""
        return runner.traces([rows], placements, steps, calls, force)[0]


class Runner:
    """Runs a submission with its lab's driver. No run sees anything of another."""

    def __init__(
        self, lab: Runnable, submission: Submission, limits: Limits, sandbox: Sandbox | None = None
    ) -> None:
        self.lab = lab
        self.submission = submission
        self.limits = limits
        self.sandbox = sandbox or Sandbox(lab.driver, limits.user)
        self._first: Ending | None = None  # of the first run, which is on the simplest puzzle
        self._always: Job = {}

    def variant(self, submission: Submission | None = None, seconds: float = 0) -> "Runner":
        """Return a runner in the same sandbox, for changed files or with less time."""
        limits = replace(self.limits, seconds=min(seconds or 1e9, self.limits.seconds))
        runner = Runner(self.lab, submission or self.submission, limits, self.sandbox)
        runner._first = None if submission else self._first
        runner._always = self._always
        return runner

    def adding(self, more: Job) -> "Runner":
        """Return a runner in the same sandbox, which adds this to each job."""
        runner = self.variant()
        runner._always = self._always | more
        return runner

    def run(self, job: Job, beside: Files | None = None) -> Transcript:
        """Give the driver a job, with more files beside the student's."""
        files = _samples(self.lab.puzzles) | self.submission.files | (beside or {})
        job = {"entry": self.submission.entry, "sources": self._sources, **self._always, **job}
        seconds = self.limits.seconds + TRACING_SECONDS * bool(job.get("calls"))
        if self._first and self._first.kind == "time" and self._first.file:
            job |= {"hung": [[*self._first.place]], "if_hung": self.limits.seconds_after_a_hang}
        done = self.sandbox.run(files, job, replace(self.limits, seconds=seconds))
        self._first = self._first or done.ending
        return done

    def traces(
        self,
        puzzles: Sequence[Sequence[str]],
        placements: int,
        steps: int = MAX_STEPS,
        calls: bool = False,
        force: Mapping[int, str] | None = None,
        beside: Files | None = None,
        fresh: bool = False,
        **more: Any,
    ) -> list[Trace]:
        """Return the traces of puzzles that one process does in turn, until one gets no answer.

        `force` gives, by a call's number, what that call is to return in place of its own result.
        The number's complement (`~number`) forces the later calls of the same function too.
        `more` is for a lab's own driver.
        """
        job: Job = {
            "puzzles": [list(rows) for rows in puzzles],
            "fresh": fresh,
            "symbols": self.lab.symbols,
            "placements": placements,
            "steps": steps,
            "force": dict(force or {}),
            "calls": MAX_CALLS if calls or force else 0,
        }
        done = self.run(job | cast(Job, more), beside)
        output = printed_text(done.output[-4000:])
        return read_traces(puzzles, self.lab.symbols, done.events, done.ending, output)

    def what_happened(self, ending: Ending) -> str:
        """Return words to follow the name of the function or program that this befell."""
        return endings.what_happened(ending, self.limits, self.lab.function, self.lab.symbols)

    def describe(self, ending: Ending) -> str:
        """Return what happened as the end of a sentence, and then the line where it did."""
        sentence = f"{self.what_happened(ending).rstrip('.')}."
        if not ending.file:
            return sentence
        return f"{sentence}\n{ending.place}: {self.submission.line(*ending.place)}"

    def close(self) -> None:
        """Give up the sandbox. A later run would start another."""
        self.sandbox.close()

    @cached_property
    def _sources(self) -> list[str]:
        return list(imported_files(self.submission.entry, self.submission.files.get))


def printed_text(output: bytes) -> str:
    """Return what a child printed, as text."""
    return output.decode("utf-8", "replace").replace("\r\n", "\n")


@cache
def _samples(pattern: str) -> Files:
    """Return the lab's own puzzles, which a student's leftover test may open."""
    return {name: path.read_bytes() for name, path in kit_files(pattern).items()}

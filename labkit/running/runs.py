"""Running one submission in its sandbox."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Protocol, cast

from labkit.diagnosis.rules import Rules
from labkit.paths import course_modules, kit_files
from labkit.running import endings
from labkit.running.files import Files
from labkit.running.messages import Job
from labkit.running.process import Limits, Sandbox, Transcript
from labkit.running.sources import imported_files
from labkit.running.submission import Submission
from labkit.running.trace import MAX_CALLS, MAX_STEPS, Ending, Place, Trace, read_traces

TRACING_SECONDS = 2  # more than recording MAX_CALLS takes, which is not the student's time
RECORDING_SECONDS = 8  # likewise for values, so that it is their count which ends such a run
TIMEOUTS_FOR_A_HANG = 2
FULL_RUNS = 15  # once a submission has used the time of so many, each further run gets little


class Runnable(Protocol):
    """The part of a lab that running its programs needs."""

    name: str
    starter: str  # the file that a student starts from
    given: tuple[str, ...] = ()  # the lab's own files, which lie beside the starter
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


@dataclass
class _History:
    """What is known of one submission's files, for all the runners that have them."""

    seconds: float  # the full time of a run
    sources: list[str] | None = None  # the entry, and all that it imports
    runs: int = 0
    timeouts: int = 0
    hung: list[Place] = field(default_factory=list)  # where a run is not waited for again


class Runner:
    """Runs a submission with its lab's driver. No run sees anything of another."""

    def __init__(
        self, lab: Runnable, submission: Submission, limits: Limits, sandbox: Sandbox | None = None
    ) -> None:
        self.lab = lab
        self.submission = submission
        self.limits = limits
        self.sandbox = sandbox or Sandbox(lab.driver, limits.user)
        if sandbox is None:
            self.sandbox.allow(unhurried=FULL_RUNS * limits.seconds)
        self._history = _History(limits.seconds)
        self._always: Job = {}

    def variant(self, submission: Submission | None = None, seconds: float = 0) -> "Runner":
        """Return a runner in the same sandbox, for changed files or with less time."""
        limits = replace(self.limits, seconds=min(seconds or math.inf, self.limits.seconds))
        runner = Runner(self.lab, submission or self.submission, limits, self.sandbox)
        if runner.submission is self.submission:
            runner._history = self._history
        runner._always = self._always
        return runner

    def adding(self, more: Job) -> "Runner":
        """Return a runner in the same sandbox, which adds this to each job."""
        runner = self.variant()
        runner._always = self._always | more
        return runner

    def by_default(self, less: Job) -> "Runner":
        """Return a runner in the same sandbox, which adds what each job does not have yet."""
        return self.adding(less | self._always)

    def run(self, job: Job, beside: Files | None = None) -> Transcript:
        """Give the driver a job, with more files beside the student's."""
        files = self._given_files | self.submission.files | (beside or {})
        job = self._what_every_job_has() | self._always | job
        seconds = self.limits.seconds
        if self.sandbox.is_hurried:
            seconds = min(seconds, self.limits.seconds_after_a_hang)
            job["per_placement"] = 0
        if job.get("calls"):
            seconds += TRACING_SECONDS
        if job.get("evaluations") and job.get("calls") and "flip" not in job:
            seconds += RECORDING_SECONDS
            job["hung"] = []
        done = self.sandbox.run(files, job, replace(self.limits, seconds=seconds))
        self._remember(job, done.ending)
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

    @property
    def _given_files(self) -> Files:
        """The lab's puzzles and the course's modules, which lie under the student's files."""
        files = dict(_samples(self.lab.puzzles))
        for name, path in course_modules().items():
            if name != self.lab.starter and name not in self.lab.given:
                files[name] = path.read_bytes()
        return files

    def _what_every_job_has(self) -> Job:
        history, submission = self._history, self.submission
        if history.sources is None:
            history.sources = list(imported_files(submission.entry, submission.files.get))
        return {
            "entry": submission.entry,
            "sources": history.sources,
            "function": self.lab.function,
            "starter": self.lab.starter,
            "board": self.lab.driver[0],
            "hung": [list(place) for place in history.hung],
            "if_hung": self.limits.seconds_after_a_hang,
        }

    def _remember(self, job: Job, ending: Ending) -> None:
        """Take note of a hang, if the run had its full time and was left to itself."""
        history = self._history
        history.runs += 1
        was_watched = bool(job.get("calls") or job.get("watched") or job.get("usage"))
        was_fair = self.limits.seconds == history.seconds and not was_watched
        if ending.kind != "time" or not ending.file or not (was_fair or history.runs == 1):
            return
        history.timeouts += 1
        # One slow run may only have met a hard puzzle, but the first is on the simplest.
        if history.runs == 1 or history.timeouts >= TIMEOUTS_FOR_A_HANG:
            history.hung.append(ending.place)


def printed_text(output: bytes) -> str:
    """Return what a child printed, as text."""
    return output.decode("utf-8", "replace").replace("\r\n", "\n")


@cache
def _samples(pattern: str) -> Files:
    """Return the lab's own puzzles, which a student's leftover test may open."""
    return {name: path.read_bytes() for name, path in kit_files(pattern).items()}

"""Running one submission in its sandbox, and saying in words how a run ended."""

import platform
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

from labkit.lab import Lab, find_lab, sample_puzzles
from labkit.running.files import Files
from labkit.running.process import Limits, Sandbox, Transcript
from labkit.running.sources import imported_files
from labkit.running.submission import Submission
from labkit.running.trace import MAX_CALLS, MAX_STEPS, Ending, Trace, read_traces

TRACING_SECONDS = 2  # more than recording MAX_CALLS takes, which is not the student's time


class Runner:
    """Runs a submission with its lab's driver. No run sees anything of another."""

    def __init__(
        self, lab: Lab, submission: Submission, limits: Limits, sandbox: Sandbox | None = None
    ) -> None:
        self.lab = lab
        self.submission = submission
        self.limits = limits
        self.sandbox = sandbox or Sandbox(lab.driver, limits.user)
        self._first: Ending | None = None  # of the first run, which is on the simplest puzzle

    def variant(self, submission: Submission | None = None, seconds: float = 0) -> "Runner":
        """Return a runner in the same sandbox, for changed files or with less time."""
        limits = replace(self.limits, seconds=min(seconds or 1e9, self.limits.seconds))
        runner = Runner(self.lab, submission or self.submission, limits, self.sandbox)
        runner._first = None if submission else self._first
        return runner

    def run(self, job: Mapping[str, object], beside: Files | None = None) -> Transcript:
        """Give the driver a job, with more files beside the student's."""
        files = _samples(self.lab.name) | self.submission.files | (beside or {})
        job = {"entry": self.submission.entry, "sources": self._sources, **job}
        seconds = self.limits.seconds + TRACING_SECONDS * bool(job.get("calls"))
        if self._first and self._first.kind == "time" and self._first.file:
            job |= {"hung": self._first.place, "if_hung": self.limits.seconds_after_a_hang}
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
        **more: object,
    ) -> list[Trace]:
        """Return the traces of puzzles that one process does in turn, until one gets no answer.

        `force` gives, by a call's number, what that call is to return in place of its own result.
        The number's complement (`~number`) forces the later calls of the same function too.
        """
        job = {"puzzles": [list(rows) for rows in puzzles], "symbols": self.lab.symbols, **more}
        job |= {"placements": placements, "steps": steps, "force": force or {}}
        done = self.run(job | {"calls": MAX_CALLS if calls or force else 0}, beside)
        output = printed_text(done.output[-4000:])
        return read_traces(puzzles, self.lab.symbols, done.events, done.ending, output)

    def what_happened(self, ending: Ending) -> str:
        """Return words to follow the name of the function or program that this befell."""
        message = " ".join(ending.message.split())
        if message.startswith(("SyntaxError", "IndentationError", "TabError")):
            message += f" (in Python {platform.python_version()})"
        endless = f"did not finish: a loop came round again with {message}, so it never ends"
        return {
            "error": f"crashed with {message}",
            "time": endless if message else "did not finish in its time, and was stopped",
            "output": f"printed over {self.limits.output_mb:g} MB and was stopped",
            "memory": f"used over {self.limits.memory_mb:g} MB of memory and was stopped",
            "placements": "went on past the limit of placements and was stopped",
            "steps": "went on past the limit of steps and was stopped",
            "input": "asked for input where none is due",
            "exit": "exited (sys.exit, exit or os._exit) before its work was done",
            "finished": "ended before its work was done",
            "missing": f"defines no function named {self.lab.function}",
            "damage": f"left cells that hold none of {', '.join(self.lab.symbols)}",
        }.get(ending.kind, f"made Python itself stop ({message})")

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
def _samples(lab: str) -> Files:
    """Return the lab's own puzzles, which a student's leftover test may open."""
    return {name: path.read_bytes() for name, path in sample_puzzles(find_lab(lab)).items()}

"""What a lab told the first mender."""

import importlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from labkit.checks.grading import Grading
from labkit.lab import lab_folder
from labkit.repair.guide import Seen, Vocabulary
from labkit.repair.source import Rewrite, Source
from labkit.running.files import Files


@dataclass(frozen=True)
class Probe:
    """A small test that takes about a millisecond. Only the lab's own modules read `task`."""

    task: dict[str, Any]
    lines: int  # a run that takes more lines of the student's code than this has run away
    essential: bool = False  # an edit that fails it is no mend, whatever the checks give
    files: Files = field(default_factory=dict)

    # The rest is what today's search asks of a probe.
    shows_a_finding = False

    def __hash__(self) -> int:
        return hash((self.lines, self.essential))

    @property
    def job(self) -> dict[str, Any]:
        return self.task

    @property
    def wants(self) -> str:
        return str(self.task.get("wants", ""))


class Guide(Vocabulary, Protocol):
    """The lab's side of mending."""

    driver: tuple[str, ...]  # modules for the child process; the last has `drive()`

    def probes(self, grading: Grading) -> list[Probe]:
        """Return the probes, simplest first. They include the puzzles of the findings."""

    def slips(self, source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
        """Yield the changes that may let a program be heard in this lab."""


def guide(lab: str) -> Guide:
    """Return a lab's side of mending."""
    found: Guide = importlib.import_module(f"labkit.labs.{lab_folder(lab).name}.mending").GUIDE
    return found

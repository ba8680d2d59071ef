"""What a lab tells the mender: `GUIDE` in its subpackage `mending`, which no handout gets."""

import importlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from labkit.checks.grading import Grading
from labkit.lab import lab_folder
from labkit.repair.source import Rewrite, Source
from labkit.running.files import Files
from labkit.running.trace import Ending


@dataclass(frozen=True)
class Probe:
    """A small test that takes about a millisecond. Only the lab's own modules read `task`."""

    task: dict[str, Any]
    lines: int  # a run that takes more lines of the student's code than this has run away
    essential: bool = False  # an edit that fails it is no mend, whatever the checks give
    files: Files = field(default_factory=dict)


@dataclass(frozen=True)
class Seen:
    """How one probe went."""

    probe: Probe
    passed: bool
    ending: Ending | None  # set if it crashed or was stopped
    lines: dict[str, list[int]]  # those that ran, by file
    reply: str  # what the lab took for the answer

    def outermost(self, source: Source) -> int:
        """Return the line of the last statement outside any function that was reached in a file."""
        reached = set(self.lines.get(source.name, ()))
        return max((node.lineno for node in source.tree.body if node.lineno in reached), default=0)


class Guide(Protocol):
    """The lab's side of mending. It holds no solver and no line of one."""

    driver: tuple[str, ...]  # modules for the child process; the last has `drive()`
    empties: tuple[str, ...]  # how programs write an empty cell
    twins: tuple[tuple[str, str], ...] = ()  # words that are easily put for each other
    sizes: tuple[str, ...]  # how programs write a bound, with {} for a variable
    modules: tuple[str, ...] = ()  # the lab's own, which a program may import
    names: tuple[str, ...] = ()  # those that they define

    def probes(self, grading: Grading) -> list[Probe]:
        """Return the probes, simplest first. They include the puzzles of the findings."""

    def slips(self, source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
        """Yield the changes that may let a program be heard in this lab."""


def guide(lab: str) -> Guide:
    """Return a lab's side of mending."""
    found: Guide = importlib.import_module(f"labkit.labs.{lab_folder(lab).name}.repair").GUIDE
    return found

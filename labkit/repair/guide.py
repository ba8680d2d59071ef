"""What the mender needs to know of a lab. It holds no solver and no line of one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from labkit.checks.grading import Grading
from labkit.repair.source import Rewrite, Source
from labkit.running.files import Files
from labkit.running.messages import Job
from labkit.running.process import Transcript
from labkit.running.trace import Ending


class Verdict(NamedTuple):
    """How a run went."""

    passed: bool
    reply: str = ""  # what the lab took for the answer


@dataclass(frozen=True, eq=False)
class Probe:
    """A small test that takes about a millisecond: a job for the lab's driver, and its judge."""

    job: Job
    judge: Callable[[Transcript], Verdict]
    ticks: int  # a run that takes more has run away; see counting.py
    essential: bool = False  # an edit that fails it is no mend, whatever the checks give
    shows_a_finding: bool = False
    wants: str = ""  # the lab's own word for what it tests
    files: Files = field(default_factory=dict)


@dataclass(frozen=True)
class Seen:
    """How one probe went."""

    probe: Probe
    passed: bool
    ending: Ending | None  # set if it crashed or was stopped
    lines: dict[str, list[int]]  # the first of each statement that ran, by file
    reply: str
    work: int = 0
    hidden: Ending | None = None  # the error of a slip, where an `except` hid that
    # A file, a node's index in `Source.nodes`, and a test's outcome or None for a statement.
    covered: frozenset[tuple[str, int, bool | None]] = frozenset()

    def outermost(self, source: Source) -> int:
        """Return the line of the last statement outside any function that was reached in a file."""
        reached = set(self.lines.get(source.name, ()))
        return max((node.lineno for node in source.tree.body if node.lineno in reached), default=0)


class Vocabulary(Protocol):
    """The words of a lab that rewrites may draw on."""

    empties: tuple[str, ...]  # how programs write an empty cell
    twins: tuple[tuple[str, str], ...] = ()  # words that are easily put for each other
    sizes: tuple[str, ...]  # how programs write a bound, with {} for a variable
    modules: tuple[str, ...] = ()  # the lab's own, which a program may import
    names: tuple[str, ...] = ()  # those that they define


class Guide(Vocabulary, Protocol):
    """The lab's side of mending."""

    of_logic: tuple[str, ...] = ()  # the ids of the findings that no slip is ever behind

    def probes(self, grading: Grading) -> list[Probe]:
        """Return the probes, simplest first. They include the puzzles of the findings."""

    def slips(self, source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
        """Yield the changes that may let a program be heard in this lab."""

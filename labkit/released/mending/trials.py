"""Today's search for a mend, with the guide in a lab's subpackage `mending` and its own driver."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from labkit.released.mending.guide import Probe, guide
from labkit.released.mending.sieve import Sieve, Texts
from labkit.repair import trials
from labkit.repair.guide import Seen
from labkit.repair.source import Rewrite, Source
from labkit.repair.syntax import syntax_error
from labkit.running.runs import Runner


def for_either_guide(new: type[trials.Trials]) -> object:
    """Extend `Trials` to the probes of the first mender."""

    def either(runner: Runner, probes: list[Any]) -> object:
        if any(isinstance(probe, Probe) for probe in probes):
            return _Trials(runner, guide(runner.lab.name), probes)
        return new(runner, probes)

    return either


class _Trials(Sieve):
    def weigh(self, texts: Texts) -> None:
        """Do nothing: the limits of these probes are fixed."""

    def survey(self, texts: Texts) -> list[Seen]:
        sources = [Source(name, text) for name, text in texts.items() if not syntax_error(text)]
        return [replace(run, covered=_covered(sources, run)) for run in super().survey(texts)]

    def passing(
        self, texts: Texts, rewrites: Sequence[Rewrite], needed: list[Probe], rare: float = inf
    ) -> Iterator[tuple[Rewrite, set[Probe]]]:
        for rewrite, numbers in self.sift(texts, rewrites, needed):
            passed = {self.probes[number] for number in numbers}
            if rewrite.rarity <= rare or passed == set(self.probes):
                yield rewrite, passed


def _covered(sources: list[Source], run: Seen) -> frozenset[tuple[str, int, bool | None]]:
    """Return what a run covered. Only its lines are known, so a test counts as gone both ways."""
    covered = set()
    for source in sources:
        reached = set(run.lines.get(source.name, ()))
        for number, node in enumerate(source.nodes):
            first, last = getattr(node, "lineno", 0), getattr(node, "end_lineno", 0)
            if reached.intersection(range(first, last + 1)):
                covered |= {(source.name, number, outcome) for outcome in (None, True, False)}
    return frozenset(covered)

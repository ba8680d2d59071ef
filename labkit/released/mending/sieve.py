"""Running rewrites on the probes, in a sandbox, until the budget of tries and work is spent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from labkit.released.mending.guide import Guide, Probe
from labkit.released.mending.slips import typed
from labkit.repair.guide import Seen
from labkit.repair.source import Rewrite
from labkit.running.messages import Job
from labkit.running.process import Sandbox, Transcript
from labkit.running.runs import Runner
from labkit.running.trace import Ending

MOST_TRIES = 4000
MOST_WORK = 9_000_000  # lines of the student's code that are run, over all the tries
_COMPILING = 1.0  # the work that a character of source stands for
_CUT_OFF = MOST_WORK // 3  # the work that a try stands for if the sandbox had to stop it

Texts = dict[str, str]


class Sieve:
    """Puts a submission, with other text in its files, through a lab's probes."""

    def __init__(self, runner: Runner, guide: Guide, probes: list[Probe]) -> None:
        self.probes = probes
        self.tries = self.work = 0
        sandbox = Sandbox(guide.driver, runner.limits.user)
        self._runner = Runner(runner.lab, runner.submission, runner.limits, sandbox)

    def spent(self) -> float:
        """Return the share of the budget that is gone."""
        return max(self.tries / MOST_TRIES, self.work / MOST_WORK)

    def survey(self, texts: Texts) -> list[Seen]:
        """Return how the probes go, from the first. A program that runs away is spared the rest."""
        done = self._run(texts, [{"task": p.task, "lines": p.lines} for p in self.probes])
        reports = [event for event in done.events if isinstance(event, dict) and "seen" in event]
        seen = []
        for probe, report in zip(self.probes, reports, strict=False):
            lines = defaultdict(list)
            for file, line in report["lines"]:
                lines[file].append(line)
            ending = typed(Ending(*report["why"])) if report["why"] else None
            seen.append(
                Seen(cast(Any, probe), report["seen"], ending, dict(lines), report["reply"])
            )
            self.work += max(report["work"], 0)
        if done.ending.kind != "finished" and len(seen) < len(self.probes):
            seen.append(Seen(cast(Any, self.probes[len(seen)]), False, done.ending, {}, ""))
        return seen

    def sift(
        self, texts: Texts, rewrites: Sequence[Rewrite], needed: list[Probe], until: float = 1
    ) -> Iterator[tuple[Rewrite, set[int]]]:
        """Yield each rewrite that passes the needed probes, with the numbers of all that it passes.

        It stops once the share `until` of the budget is spent.
        """
        rest = [probe for probe in self.probes if probe not in needed]
        order = [*needed, *sorted(rest, key=lambda probe: not probe.essential)]
        probes = [
            {"number": self.probes.index(p), "needed": p in needed, **vars(replace(p, files={}))}
            for p in order
        ]
        start, size = 0, 8
        while start < len(rewrites) and self.spent() < until:
            batch = rewrites[start : start + size]
            done = self._run(texts, probes, tries=[(r.file, r.patches) for r in batch])
            reports = [e for e in done.events if isinstance(e, dict) and "passed" in e]
            for rewrite, report in zip(batch, reports, strict=False):
                self.tries += 1
                self.work += max(report["work"], 0) + int(_COMPILING * len(texts[rewrite.file]))
                if report["passed"]:
                    yield rewrite, set(report["passed"])
            start, size = start + min(len(reports) + 1, size), min(2 * size, 64)
            if len(reports) < len(batch):
                self.work += _CUT_OFF if done.ending.kind in ("time", "memory") else _CUT_OFF // 50

    def close(self) -> None:
        """Give up the sandbox."""
        self._runner.close()

    def _run(self, texts: Texts, probes: Sequence[object], **more: object) -> Transcript:
        files = {name: data for probe in self.probes for name, data in probe.files.items()}
        done = self._runner.run(cast(Job, {"texts": texts, "probes": probes, **more}), files)
        self.work += _CUT_OFF * ("tries" not in more and done.ending.kind in ("time", "memory"))
        return done

"""Running rewrites on the probes, in a sandbox, until the budget of work is spent.

Work is counted, not timed, so that every machine tries the same rewrites.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any

from labkit.repair.guide import Probe, Seen
from labkit.repair.source import Rewrite
from labkit.running.messages import Job
from labkit.running.process import RUNAWAYS, Sandbox, Transcript
from labkit.running.runs import Runner, printed_text
from labkit.running.trace import Ending

# The budget is in ticks. All else that takes time counts as the ticks that would take as long.
MOST_WORK = 2_500_000
_PER_CHARACTER, _PER_EVENT, _PER_RUN, _PER_JOB = 1, 20, 500, 10_000
_STUCK = MOST_WORK // 3  # a run that ends the process, as one does that only the clock can stop
_HEAVIEST = 6  # times the ticks that its probes allow, which a wasteful program may be given
_HEADROOM = 3  # times what the program takes on its simplest probes, which these must allow
_SIMPLEST = 3  # probes that show what a program takes, to start and for each placement
_MOST_WEIGHINGS = 8  # of rewrites that ran away, where the program itself did not get through

PLAUSIBLE = 3.5  # a rarer rewrite that only a deeper search finds most likely passes by accident
_FIRST_BATCH, _LARGEST_BATCH = 8, 48
_CHILD = ("labkit.repair.counting", "labkit.repair.grafting", "labkit.repair.child")
_FINISHED = Ending("finished")

Texts = dict[str, str]


@dataclass(frozen=True)
class _Run:
    """One version of the program on one probe."""

    transcript: Transcript
    work: int = 0
    covered: list[Any] = field(default_factory=list)
    caught: object = None

    @property
    def has_run_away(self) -> bool:
        return self.transcript.ending.kind in RUNAWAYS or self.work == _STUCK


class Trials:
    """Puts a submission, with other text in its files, through a lab's probes."""

    def __init__(self, runner: Runner, probes: list[Probe]) -> None:
        self.probes = probes
        self.work = 0
        self.budget = MOST_WORK
        self._weight = 1.0  # the probes' ticks and the budget are multiplied by this
        self._weighings_left = 0
        self._files = {name: data for probe in probes for name, data in probe.files.items()}
        sandbox = Sandbox((*runner.lab.driver, *_CHILD), runner.limits.user)
        self._runner = Runner(runner.lab, runner.submission, runner.limits, sandbox)

    def spent(self) -> float:
        """Return the share of the budget that is gone."""
        return self.work / (self.budget * self._weight)

    def weigh(self, texts: Texts) -> None:
        """Allow for a program that is wasteful, or each of its runs would count as a runaway."""
        self._weight, has_passed = self._weight_of(texts)
        self._weighings_left = 0 if has_passed else _MOST_WEIGHINGS

    def _weight_of(self, texts: Texts) -> tuple[float, bool]:
        """Return the weight that the simplest probes call for, and whether it passes them."""
        simplest = [probe for probe in self.probes if probe.essential][:_SIMPLEST]
        runs = dict(zip(simplest, self._job(texts, simplest, {}, _HEAVIEST)[0], strict=False))
        shares = [run.work / probe.ticks for probe, run in runs.items() if not run.has_run_away]
        passed = [probe for probe, run in runs.items() if probe.judge(run.transcript).passed]
        return min(max(1, _HEADROOM * max(shares, default=0)), _HEAVIEST), passed == simplest

    def _weigh_again(self, texts: Texts, runaways: list[Rewrite]) -> bool:
        """Return whether a rewrite shows the program to be more wasteful than it was taken for.

        That may show only once the mistake which cut its runs short is out of the way.
        """
        for rewrite in runaways[: self._weighings_left]:
            self._weighings_left -= 1
            changed = {rewrite.file: rewrite.applied(texts[rewrite.file])}
            weight, has_passed = self._weight_of(texts | changed)
            if has_passed and weight > self._weight:
                self._weight, self._weighings_left = weight, 0
                return True
        return False

    def survey(self, texts: Texts) -> list[Seen]:
        """Return how the probes go, from the first. A program that runs away is spared the rest."""
        runs = self._job(texts, self.probes, {})[0]
        return [_seen(probe, run) for probe, run in zip(self.probes, runs, strict=False)]

    def passing(
        self, texts: Texts, rewrites: Sequence[Rewrite], needed: list[Probe], rare: float = inf
    ) -> Iterator[tuple[Rewrite, set[Probe]]]:
        """Yield each rewrite that passes the needed probes, with all that it passes.

        The first two of these are to be those that fail most rewrites. One that is rarer than
        `rare` needs every probe. It stops once the budget is spent.
        """
        order = list(dict.fromkeys([*needed[:2], *self.probes]))
        start, size = 0, _FIRST_BATCH
        while start < len(rewrites) and self.spent() < 1:
            batch = rewrites[start : start + size]
            if self.work > MOST_WORK * self._weight:
                batch = [one for one in batch if one.rarity <= PLAUSIBLE]
            needs = {one: set(order if one.rarity > rare else needed) for one in batch}
            passes, runaways = self._run_rounds(texts, needs, order)
            if self._weigh_again(texts, runaways):
                continue
            for rewrite, passed in passes.items():
                if needs[rewrite] <= passed:
                    yield rewrite, passed
            start, size = start + size, min(2 * size, _LARGEST_BATCH)

    def close(self) -> None:
        """Give up the sandbox."""
        self._runner.close()

    def _run_rounds(
        self, texts: Texts, needs: dict[Rewrite, set[Probe]], order: list[Probe]
    ) -> tuple[dict[Rewrite, set[Probe]], list[Rewrite]]:
        """Return the probes that each rewrite passes, and those that run away.

        The rounds get longer and longer, for fewer rewrites.
        """
        passed: dict[Rewrite, set[Probe]] = {rewrite: set() for rewrite in needs}
        left, start, runaways = list(needs), 0, []
        while left and start < len(order):
            probes = order[start : 2 * start + 1]
            survivors = []
            for rewrite, runs in self._tries(texts, left, probes):
                judged = zip(probes, runs, strict=False)
                passed[rewrite] |= {p for p, run in judged if p.judge(run.transcript).passed}
                if any(run.has_run_away for run in runs):
                    runaways.append(rewrite)
                failed = set(probes) - passed[rewrite]
                if not any(probe.essential or probe in needs[rewrite] for probe in failed):
                    survivors.append(rewrite)
            left, start = survivors, start + len(probes)
        return passed, runaways

    def _tries(
        self, texts: Texts, rewrites: list[Rewrite], probes: list[Probe]
    ) -> Iterator[tuple[Rewrite, list[_Run]]]:
        """Yield each rewrite with its runs. If one ends the process, the rest get another."""
        while rewrites:
            tries = [(rewrite.file, list(map(tuple, rewrite.patches))) for rewrite in rewrites]
            versions = self._job(texts, probes, {"tries": tries})  # type: ignore[typeddict-item]
            for rewrite, runs in zip(rewrites, versions, strict=False):
                self.work += _PER_CHARACTER * len(texts[rewrite.file])
                yield rewrite, runs
            rewrites = rewrites[len(versions) :] if self.spent() < 1 else []

    def _job(
        self, texts: Texts, probes: list[Probe], more: Job, weight: float = 0
    ) -> list[list[_Run]]:
        """Return the runs of each version, as far as the process came."""
        weight = weight or self._weight
        job: Job = {
            "driver": self._runner.lab.driver[-1],
            "hung": [],  # a run that used up its ticks tells nothing of another version
            "texts": texts,
            "probes": [{"job": one.job, "ticks": int(one.ticks * weight)} for one in probes],
        }
        versions = _runs_in(self._runner.run(job | more, self._files), len(probes))
        self.work += _PER_JOB + sum(run.work for runs in versions for run in runs)
        return versions


def _runs_in(whole: Transcript, most: int) -> list[list[_Run]]:
    """Cut a job's transcript into one for each run, up to `most` for each version."""
    versions: list[list[_Run]] = [[]]
    events: list[Any] = []
    start, ending = 0, None
    for event in whole.events:
        if type(event) is not dict:
            events.append(event)
            continue
        match event:
            case {"version": int(version), "ticks": int(ticks), "printed": int(end)}:
                transcript = Transcript(events, whole.output[start:end], ending or _FINISHED)
                work = _PER_RUN + max(ticks, 0) + _PER_EVENT * len(events)
                if version >= len(versions):
                    versions.append([])
                covered = event["covered"] if isinstance(event.get("covered"), list) else []
                versions[-1].append(_Run(transcript, work, covered, event.get("caught")))
                events, start, ending = [], end, None
            case {"ending": str(kind), "message": str(text), "file": str(file), "line": int(line)}:
                ending = ending or Ending(kind, text, file, line, str(event.get("error", "")))
            case {"read": int(end)}:
                events.append(event | {"read": end - start})
            case _:
                events.append(event)
    if events or ending != _FINISHED:  # the process ended in the middle of a run
        if len(versions[-1]) >= most:
            versions.append([])
        cut_short = Transcript(events, whole.output[start:], ending or Ending("crash"))
        versions[-1].append(_Run(cut_short, _STUCK))
    return versions


def _seen(probe: Probe, run: _Run) -> Seen:
    lines, covered = defaultdict(list), set()
    for item in run.covered:
        with suppress(TypeError, ValueError):
            file, node, line, outcome = item
            covered.add((str(file), int(node), None if outcome is None else bool(outcome)))
            if outcome is None:
                lines[str(file)].append(int(line))
    hidden = None
    match run.caught:
        case [str(error), str(message), str(file), int(line)]:
            hidden = Ending("error", message, file, line, error)
    passed, reply = probe.judge(run.transcript)
    ending = None if run.transcript.ending == _FINISHED else run.transcript.ending
    if hidden and not passed and _is_printed(hidden, run.transcript):
        ending, hidden = hidden, None  # which is as good as a crash, since it gives its message
    return Seen(probe, passed, ending, dict(lines), reply, run.work, hidden, frozenset(covered))


def _is_printed(error: Ending, transcript: Transcript) -> bool:
    return bool(error.message) and error.message in printed_text(transcript.output)

"""The search for a mend: first the slips, then one edit, then a second."""

import difflib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from labkit.checks.grading import Grading
from labkit.checks.results import EDIT, SLIP, Change, Mend, Result
from labkit.diagnosis.steps import FAILS, NOT_SEEN
from labkit.repair.edits import ranked_edits
from labkit.repair.guide import Probe, Seen, guide
from labkit.repair.sieve import Sieve, Texts
from labkit.repair.slips import SURE, Slips
from labkit.repair.source import Rewrite, Source
from labkit.repair.syntax import readings, syntax_error
from labkit.running.sources import imported_files
from labkit.running.submission import Submission
from labkit.text import decode

MOST_SLIPS = 4
MOST_PROOFS = 6  # runs of all the checks
MOST_CHARACTERS = 100_000  # of a program that is worth searching
COMMON = 2.5  # an edit that leaves other faults is believed only if it is no rarer than this

Prove = Callable[[Submission, bool], Result]  # the flag asks for the steps as well


@dataclass(frozen=True)
class Draft:
    """The program with some changes."""

    texts: Texts
    changes: tuple[Change, ...] = ()

    def count(self, size: str) -> int:
        return sum(change.size == size for change in self.changes)

    def changed(self, rewrite: Rewrite, size: str) -> "Draft":
        old = self.texts[rewrite.file]
        new = rewrite.applied(old)
        pairs = zip(old.split("\n"), new.split("\n"), strict=False)
        line = next((n for n, (a, b) in enumerate(pairs, start=1) if a != b), old.count("\n"))
        change = Change(size, rewrite.kind, rewrite.file, line)
        return Draft(self.texts | {rewrite.file: new}, (*self.changes, change))


def mend(grading: Grading, prove: Prove) -> None:
    """Put the best mend that is found in the grading's result. `prove` runs the checks."""
    mender = _Mender(grading, prove)
    try:
        mender.search()
    finally:
        mender.sieve.close()


class _Mender:
    def __init__(self, grading: Grading, prove: Prove) -> None:
        self._grading, self._prove = grading, prove
        self._result, self._table = grading.result, grading.table
        self._guide = guide(grading.lab.name)
        self.sieve = Sieve(grading.runner, self._guide, self._guide.probes(grading))
        self._original = self._with_imports({})
        self._proved: dict[tuple[Change, ...], Result] = {(): grading.result}
        self._proofs = 0

    def search(self) -> None:
        if sum(map(len, self._original.values())) > MOST_CHARACTERS:
            return
        if draft := self._readable(Draft(self._original)):
            draft, seen = self._without_slips(draft)
            self._edit(draft, seen, until=1)

    def _readable(self, draft: Draft) -> Draft | None:
        """Return the draft with its syntax errors mended, in the way that passes most probes."""
        for name, text in draft.texts.items():
            if syntax_error(text):
                ways = readings(name, text, MOST_SLIPS - draft.count(SLIP))
                if not ways:
                    return None
                for rewrite in ways[0][:-1]:
                    draft = draft.changed(rewrite, SLIP)
                last = [way[-1] for way in ways]
                best = self._best(draft, last, self.sieve.probes[:1]) if len(last) > 1 else None
                draft = draft.changed(best or last[0], SLIP)
                return self._readable(replace(draft, texts=self._with_imports(draft.texts)))
        return draft

    def _without_slips(self, draft: Draft) -> tuple[Draft, list[Seen]]:
        """Mend slip after slip, and have the checks run on each draft that gets anywhere."""
        while True:
            seen = self.sieve.survey(draft.texts)
            slip = self._next_slip(draft, seen) if draft.count(SLIP) < MOST_SLIPS else None
            if slip is None or all(run.passed for run in seen if run.probe.essential):
                self._offer(draft)
            if slip is None:
                return draft, seen
            draft = draft.changed(slip, SLIP)
            draft = replace(draft, texts=self._with_imports(draft.texts))
            if any(map(syntax_error, draft.texts.values())):
                return draft, []

    def _next_slip(self, draft: Draft, seen: list[Seen]) -> Rewrite | None:
        sources = self._sources(draft)
        failed = [run for run in seen if not run.passed]
        heard = [slip for source in sources for slip in self._guide.slips(source, seen)]
        firsts = {run.ending or run.reply: run for run in reversed(failed)}
        for run in [run for run in failed if run in firsts.values()][:4]:
            behind = list(Slips(sources, self._guide).behind(run.ending)) if run.ending else []
            slips = sorted([*behind, *heard], key=lambda slip: slip.rarity)
            slips = [
                s
                for s in slips
                if s.patches and s.applied(draft.texts[s.file]) != draft.texts[s.file]
            ]
            if best := self._best(draft, slips, _needed(seen, run)):
                return best
            for slip in [slip for slip in slips if slip.rarity <= SURE][:3] if run.ending else ():
                after = self.sieve.survey(draft.changed(slip, SLIP).texts)
                if len(after) > seen.index(run) and _has_moved_on(run, after[seen.index(run)]):
                    return slip
        return None

    def _best(self, draft: Draft, rewrites: list[Rewrite], needed: list[Probe]) -> Rewrite | None:
        """Return the first rewrite of those that pass the most probes, if any passes the needed."""
        best, most = None, 0
        for rewrite, passed in self.sieve.sift(draft.texts, rewrites, needed):
            if len(passed) > most:
                best, most = rewrite, len(passed)
            if most == len(self.sieve.probes):
                break
        return best

    def _edit(self, draft: Draft, seen: list[Seen], until: float) -> bool:
        """Try edits until this share of the budget is spent. Return whether one mends all."""
        failed = [run for run in seen if not run.passed]
        target = min(failed, key=lambda run: not run.probe.essential, default=None)
        if target is None or not self._could_count(draft, 1):
            return False
        findings = self._proved.get(draft.changes, self._result).findings
        places = [(file, line) for finding in findings for file, line in finding.places]
        edits = ranked_edits(self._sources(draft), self._guide, seen, target, places)
        goes_on = draft.count(EDIT) == 0 and self._could_count(draft, 2)
        share = until - (until - self.sieve.spent()) / 3 * goes_on
        partial = []
        for edit, passed in self.sieve.sift(draft.texts, edits, _needed(seen, target), share):
            if len(passed) < len(self.sieve.probes):
                partial += [(edit, passed)] * (edit.rarity <= COMMON)
            elif self._offer(draft.changed(edit, EDIT)):
                return True
        partial.sort(key=lambda pair: -len(pair[1]))
        essential = {number for number, p in enumerate(self.sieve.probes) if p.essential}
        for rank, (edit, passed) in enumerate(partial[:2]):
            better = draft.changed(edit, EDIT)
            if essential <= passed and rank == 0:
                better, seen = self._without_slips(better)
            elif goes_on:
                seen = self.sieve.survey(better.texts)
            if goes_on and self._edit(
                better, seen, until - (until - self.sieve.spent()) / 3 * (1 - rank)
            ):
                return True
        return False

    def _could_count(self, draft: Draft, more_edits: int) -> bool:
        """Return whether a draft with so many more edits could raise the mark."""
        known = self._proved.get(draft.changes, self._result)
        changes = [*draft.changes, *[Change(EDIT, "", "", 0)] * more_edits]
        most = known.within_reach(self._table) - sum(c.cost(self._table) for c in changes)
        return round(most, 2) > self._result.score(self._table)

    def _offer(self, draft: Draft) -> bool:
        """Run the checks on a draft, and keep it if it is the best. Return whether it works."""
        if not draft.changes or self._proofs == MOST_PROOFS:
            return self._proofs == MOST_PROOFS
        self._proofs += 1
        files = {name: text for name, text in draft.texts.items() if text != self._text(name)}
        submission = self._grading.submission
        changed = submission.files | {name: text.encode() for name, text in files.items()}
        result = self._proved[draft.changes] = self._prove(
            replace(submission, files=changed), not draft.count(EDIT)
        )
        if result.status != "graded" or result.progress.get("places") in (FAILS, NOT_SEEN):
            return False  # a copy that gives a fixed answer passes some checks, but does no work
        diff = "\n".join(
            line for name in files for line in _diff(name, self._text(name), files[name])
        )
        found = Mend(list(draft.changes), diff, files, result)
        if replace(self._result, mend=found).score(self._table) > self._result.score(self._table):
            self._result.mend = found
        return result.checks_score(self._table) >= result.within_reach(self._table)

    def _text(self, name: str) -> str:
        """Return one of the student's files as it was handed in, with a newline at its end."""
        return decode(self._grading.submission.files[name]).removesuffix("\n") + "\n"

    def _with_imports(self, texts: Texts) -> Texts:
        """Return the texts of the program's files. One that is mended may import more."""
        submission = self._grading.submission
        files = submission.files | {name: text.encode() for name, text in texts.items()}
        names = imported_files(submission.entry, files.get)
        return {n: texts.get(n) or self._text(n) for n in names if n not in self._grading.lab.given}

    def _sources(self, draft: Draft) -> list[Source]:
        return [Source(name, text) for name, text in draft.texts.items()]


def _needed(seen: list[Seen], target: Seen) -> list[Probe]:
    """Return the probe that a change is to mend, and those that it must not spoil."""
    return [target.probe, *(run.probe for run in seen if run.passed and run.probe.essential)]


def _has_moved_on(before: Seen, after: Seen) -> bool:
    """Return whether a run's error is gone, though the run may fail in some other way."""
    assert before.ending
    if after.ending is None:
        return True
    same = (after.ending.kind, after.ending.message) == (before.ending.kind, before.ending.message)
    return not same and not after.ending.message.startswith("SyntaxError")


def _diff(name: str, old: str, new: str) -> Iterator[str]:
    return difflib.unified_diff(
        old.split("\n")[:-1], new.split("\n")[:-1], name, name, n=1, lineterm=""
    )

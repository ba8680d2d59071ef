"""The search for a mend: first the slips, then one edit, then a second."""

import importlib
from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from labkit.checks.diffs import diff_of, line_in
from labkit.checks.grading import Grading
from labkit.checks.results import EDIT, SLIP, Change, Mend, Result
from labkit.diagnosis.steps import FAILS, HIDDEN, NO_SEARCH, NOT_SEEN, UNFINISHED_SEARCHES, WORKS
from labkit.lab import Lab, lab_folder
from labkit.paths import PACKAGE, kit_file
from labkit.repair.accidents import switches_code_off
from labkit.repair.edits import ranked_edits
from labkit.repair.guide import Guide, Probe, Seen
from labkit.repair.slips import MORE_THAN_A_SLIP, STARTER, SURE, Slips
from labkit.repair.solver_guide import SolverGuide
from labkit.repair.source import Rewrite, Source
from labkit.repair.syntax import readings, syntax_error
from labkit.repair.titles import quoted_title, title
from labkit.repair.trials import MOST_WORK, PLAUSIBLE, Texts, Trials
from labkit.running.sources import imported_files
from labkit.text import decode

MOST_SLIPS = 4
MOST_PROOFS = 6  # runs of all the checks
MOST_CHARACTERS = 100_000  # of a program that is worth searching
MOST_EDITS = 500  # that are tried for one mistake
DEEPER = 4  # times as many edits, and as much work, where all that is wrong may be one mistake
FEW_EDITS = 104  # for a second mistake, or where the program has no search to mend
PAST_A_CRASH = 4  # edits that are tried just to see what a crash hides
COMMON = 2.5  # an edit that leaves other faults is believed only if it is no rarer than this
SLOW = 5000  # the work of a probe for which a finding's smaller puzzle may stand in
BEHIND_AN_EXCEPT = " (an `except` hid its error, so it was more than a slip)"


class Stages(NamedTuple):
    """The stages of grading a copy. Each puts what it learns in the grading's result."""

    run_checks: Callable[[Grading], None]
    credit_steps: Callable[[Grading], None]
    find_causes: Callable[[Grading], None]


@dataclass(frozen=True)
class Draft:
    """The program with some changes."""

    texts: Texts
    changes: tuple[Change, ...] = ()
    originals: Texts = field(default_factory=dict)  # of the files that were changed

    def count(self, size: str) -> int:
        return sum(change.size == size for change in self.changes)

    def changed(self, rewrite: Rewrite, size: str, lab_names: Collection[str] = ()) -> "Draft":
        old = self.texts[rewrite.file]
        new = rewrite.applied(old)
        pairs = zip(old.split("\n"), new.split("\n"), strict=False)
        line = next((n for n, (a, b) in enumerate(pairs, start=1) if a != b), old.count("\n"))
        originals = {rewrite.file: old} | self.originals
        line = line_in(originals[rewrite.file], old, line)
        kind, quoted = title(rewrite, old, lab_names), quoted_title(rewrite, old)
        change = Change(size, kind, rewrite.file, line, quoted)
        return Draft(self.texts | {rewrite.file: new}, (*self.changes, change), originals)

    def sources(self) -> list[Source]:
        return [Source(name, text) for name, text in self.texts.items()]


def mend(grading: Grading, stages: Stages) -> None:
    """Put the best mend that is found in the grading's result."""
    guide = guide_to(grading.lab)
    if _is_out_of_reach(grading, guide):
        return
    with closing(Trials(grading.runner, guide.probes(grading))) as trials:
        _Mender(grading, stages, guide, trials).search()


def _is_out_of_reach(grading: Grading, guide: Guide) -> bool:
    """Return whether only a slip could raise the mark, and no slip is behind any failure."""
    result = grading.result
    of_logic = getattr(guide, "of_logic", ())  # which a guide to an earlier release lacks
    told = {check for one in result.findings if one.id in of_logic for check in one.checks}
    failed = {one.check for one in result.outcomes if one.failure} - set(grading.lab.design_checks)
    return bool(told) and failed <= told and EDIT not in result.prospects(grading.table)


def guide_to(lab: Lab) -> Guide:
    """Return `GUIDE` in a lab's subpackage `repair`, or else one made from its rules and cases."""
    folder = lab_folder(lab.name).name
    for subpackage in ("repair", "mending"):  # the second is its released name
        if (PACKAGE / "labs" / folder / subpackage / "__init__.py").exists():
            own: Guide = importlib.import_module(f"labkit.labs.{folder}.{subpackage}").GUIDE
            return own
    paths = [kit_file(f"{module}.py") for module in lab.driver if "." not in module]  # its Board
    return SolverGuide(lab, [Source(p.name, decode(p.read_bytes())) for p in paths if p.exists()])


class _Copies:
    """The drafts that the checks have been run on. The best is kept in the student's result."""

    def __init__(self, grading: Grading, stages: Stages) -> None:
        self._grading, self._stages = grading, stages
        self._checked: list[tuple[Draft, Grading]] = []
        self._explained: list[Grading] = [grading]
        self._best = grading

    def original(self, name: str) -> str:
        """Return one of the student's files as it was handed in, with a newline at its end."""
        return decode(self._grading.submission.files[name]).removesuffix("\n") + "\n"

    def offer(self, draft: Draft) -> bool:
        """Run the checks on a draft, and keep it if it is the best. Return whether to stop."""
        if len(self._checked) == MOST_PROOFS:
            return True
        if not draft.changes:
            return False
        table, copy = self._grading.table, self._copy(draft)
        self._stages.run_checks(copy)
        self._checked.append((draft, copy))
        result = copy.result
        if result.status != "graded":
            return False
        if self._would_raise(max(result.checks_score(table), result.steps_ceiling(table)), draft):
            self._explain(copy)  # since the steps go by the findings, as for the student's own
            self._stages.credit_steps(copy)
            if _gives_a_fixed_answer(draft, result):
                return False
            if self._would_raise(result.score(table), draft):
                self._keep(draft, copy)
            self._credit_hidden_steps(result.progress)
        return result.checks_score(table) >= result.within_reach(table)

    def _keep(self, draft: Draft, copy: Grading) -> None:
        files = self._changed_files(draft)
        diff = "\n".join(diff_of(name, self.original(name), files[name]) for name in files)
        changes = sorted(draft.changes, key=lambda change: (change.file, change.line))
        self._grading.result.mend = Mend(changes, diff, files, copy.result)
        self._best = copy

    def look_behind_the_mistake(self, draft: Draft) -> None:
        """Credit the steps that work in a draft which is not right enough to be checked."""
        if self.has_unseen_steps():
            progress = self._copy(draft).examiner.progress()
            if progress and progress.search != NO_SEARCH:
                self._credit_hidden_steps(progress.steps)

    def has_unseen_steps(self) -> bool:
        return any(NOT_SEEN in result.progress.values() for result in self._with_a_search())

    def _credit_hidden_steps(self, mended: dict[str, str]) -> None:
        """Credit the steps that no run came to, and that work in a copy with more changes."""
        is_whole = not mended  # since steps are looked into only if a check fails
        for result in self._with_a_search():
            for step, state in result.progress.items():
                if state == NOT_SEEN and (is_whole or mended[step] == WORKS):
                    result.progress[step] = HIDDEN

    def _with_a_search(self) -> list[Result]:
        """Return the student's result and the best copy's, unless that has no search."""
        results = (self._grading.result, self._best.result)
        return [result for result in results if result.search != NO_SEARCH]

    def _changed_files(self, draft: Draft) -> Texts:
        return {name: text for name, text in draft.texts.items() if text != self.original(name)}

    def _copy(self, draft: Draft) -> Grading:
        submission = self._grading.submission
        changed = {name: text.encode() for name, text in self._changed_files(draft).items()}
        return self._grading.variant(replace(submission, files=submission.files | changed))

    def could_count(self, draft: Draft, more_edits: int) -> bool:
        """Return whether a draft with so many more edits could raise the mark."""
        table = self._grading.table
        reach = self._latest(draft).result.within_reach(table)
        return self._would_raise(reach - more_edits * Change(EDIT, "", "", 0).cost(table), draft)

    def explained(self, draft: Draft) -> Result:
        """Return the result of a draft with its findings, or the student's if it has none."""
        return self._explain(self._latest(draft))

    def explain_the_best(self) -> None:
        """Find what is still wrong with the copy that is kept."""
        self._explain(self._best)

    def _explain(self, copy: Grading) -> Result:
        if copy not in self._explained:
            self._explained.append(copy)
            self._stages.find_causes(copy)
        return copy.result

    def _latest(self, draft: Draft) -> Grading:
        return next((copy for one, copy in self._checked if one == draft), self._grading)

    def _would_raise(self, score: float, draft: Draft) -> bool:
        table = self._grading.table
        deduction = sum(change.cost(table) for change in draft.changes)
        return round(score - deduction, 2) > self._grading.result.score(table)


class _Mender:
    def __init__(self, grading: Grading, stages: Stages, guide: Guide, trials: Trials) -> None:
        self._grading, self._guide, self._trials = grading, guide, trials
        self._copies = _Copies(grading, stages)

    def search(self) -> None:
        original = self._with_imports(Draft({}))
        if sum(map(len, original.texts.values())) > MOST_CHARACTERS:
            return
        if draft := self._readable(original):
            draft, seen = self._without_slips(draft, self._first_survey(draft))
            self._trials.work = 0  # or correcting a slip could change which edit is found
            self._edit(draft, seen)
            self._copies.explain_the_best()

    def _readable(self, draft: Draft) -> Draft | None:
        """Return the draft with its syntax errors mended, in the way that passes most probes."""
        for name, text in draft.texts.items():
            if syntax_error(text):
                ways = readings(name, text, MOST_SLIPS - draft.count(SLIP))
                if not ways:
                    return None
                for rewrite in ways[0][:-1]:
                    draft = self._changed(draft, rewrite, SLIP)
                last = [way[-1] for way in ways]
                best = self._best(draft, last, self._trials.probes[:1]) if len(last) > 1 else None
                draft = self._changed(draft, best or last[0], SLIP)
                return self._readable(self._with_imports(draft))
        return draft

    def _without_slips(self, draft: Draft, seen: list[Seen]) -> tuple[Draft, list[Seen]]:
        """Mend slip after slip, and have the checks run on each draft that gets anywhere."""
        while True:
            slip = self._next_slip(draft, seen) if draft.count(SLIP) < MOST_SLIPS else None
            if slip is None or all(run.passed for run in seen if run.probe.essential):
                self._copies.offer(draft)
            if slip is None:
                return draft, seen
            size = EDIT if slip.kind in MORE_THAN_A_SLIP else SLIP
            draft = self._with_imports(self._changed(draft, slip, size))
            if any(map(syntax_error, draft.texts.values())):
                return draft, []
            seen = self._first_survey(draft)

    def _first_survey(self, draft: Draft) -> list[Seen]:
        """Return how the probes go for a draft that may run further than any before it."""
        self._trials.weigh(draft.texts)
        return self._trials.survey(draft.texts)

    def _next_slip(self, draft: Draft, seen: list[Seen]) -> Rewrite | None:
        sources = draft.sources()
        of_the_lab = [slip for source in sources for slip in self._guide.slips(source, seen)]
        for run in _different_failures(seen)[:4]:
            slips = [*self._slips_behind(sources, run), *of_the_lab]
            slips = [slip for slip in slips if _changes(draft, slip)]
            slips.sort(key=lambda slip: slip.rarity)
            unspoiled = [one.probe for one in seen if one.passed]  # as by dropping a right prompt
            if best := self._best(draft, slips, [run.probe, *unspoiled]):
                return best
            sure = [slip for slip in slips if slip.rarity <= SURE] if run.ending else []
            for slip in sure[:3]:
                after = self._trials.survey(draft.changed(slip, SLIP).texts)
                if any(_has_moved_on(run, other) for other in after if other.probe is run.probe):
                    return slip
            if run.probe.essential:  # a program that is not heard here is not heard later
                of_the_lab = []
        return None

    def _slips_behind(self, sources: list[Source], run: Seen) -> list[Rewrite]:
        is_a_dialogue = "typed" in run.probe.job  # whose prompts the lab's guide sees to
        if run.ending is None or (is_a_dialogue and run.ending.kind == "input"):
            return []
        return list(Slips(sources, self._guide, self._grading.submission.files).behind(run.ending))

    def _best(self, draft: Draft, rewrites: list[Rewrite], needed: list[Probe]) -> Rewrite | None:
        """Return the first rewrite of those that pass the most probes, if any passes the needed."""
        best, most = None, 0
        for rewrite, passed in self._trials.passing(draft.texts, rewrites, needed):
            is_a_guess = rewrite.rarity > COMMON and not passed >= set(self._trials.probes[:2])
            if len(passed) > most and not is_a_guess:  # with which the program merely loads
                best, most = rewrite, len(passed)
            if most == len(self._trials.probes):
                break
        return best

    def _edit(self, draft: Draft, seen: list[Seen]) -> bool:
        """Try the likeliest edits of a draft. Return whether the search is over."""
        target = _target(seen)
        if target is None or not self._copies.could_count(draft, 1):
            return False
        may_edit_again = draft.count(EDIT) == 0 and self._copies.could_count(draft, 2)
        essential = [probe for probe in self._trials.probes if probe.essential]
        needed = _needed(seen, target)
        if not may_edit_again:  # and those that fail now are the likeliest to fail again
            needed[1:1] = [probe for probe in essential if probe not in needed]
        edits = self._likely_edits(draft, seen, target)
        to_keep = {*essential, *(run.probe for run in seen if run.passed)}
        partial: list[tuple[Rewrite, set[Probe]]] = []
        for some in (edits[:FEW_EDITS], edits[FEW_EDITS:]):
            if found := [edit for edit, passed in partial if passed >= to_keep]:
                # What is left is another mistake, unless it is this one in another place.
                some = [edit for edit in some if any(map(edit.includes, found))]
            for edit, passed in self._trials.passing(draft.texts, some, needed, rare=COMMON):
                if len(passed) < len(self._trials.probes):
                    partial.append((edit, passed))
                    continue
                mended = self._honestly_edited(draft, seen, edit)
                if mended and self._copies.offer(mended[0]):
                    return True
        ending = target.ending
        if not partial and ending and ending.error and ending.is_placed:
            self._look_behind_the_crash(draft, seen, target, edits[:PAST_A_CRASH])
        partial.sort(key=lambda pair: -len(pair[1]))
        return self._go_on(draft, seen, [edit for edit, _ in partial[:4]], may_edit_again)

    def _look_behind_the_crash(
        self, draft: Draft, seen: list[Seen], target: Seen, edits: list[Rewrite]
    ) -> None:
        """Credit the steps that work after an edit which only does away with a crash."""
        for edit in edits if self._copies.has_unseen_steps() else ():
            if syntax_error(edit.applied(draft.texts[edit.file])):
                continue
            edited, after = self._honestly_edited(draft, seen, edit) or (draft, [])
            if any(run.probe is target.probe and run.ending is None for run in after):
                self._copies.look_behind_the_mistake(edited)
                return

    def _go_on(self, draft: Draft, seen: list[Seen], edits: list[Rewrite], again: bool) -> bool:
        """Go on from the best of the edits that mend a part. Return whether the search is over."""
        honest = filter(None, (self._honestly_edited(draft, seen, edit) for edit in edits))
        better, after = next(honest, (None, []))
        if better is None:
            return False
        if all(run.passed for run in after if run.probe.essential):
            better, after = self._without_slips(better, after)
        if again and self._edit(better, after):
            return True
        self._copies.look_behind_the_mistake(better)
        return False

    def _likely_edits(self, draft: Draft, seen: list[Seen], target: Seen) -> list[Rewrite]:
        """Return the edits that are worth trying, those at the causes of the findings first."""
        result = self._copies.explained(draft)
        places = [place for finding in result.findings for place in finding.places]
        sources = draft.sources()
        edits = ranked_edits(sources, self._guide, seen, target, places)
        if target.hidden:  # the program runs on, so this is no slip
            slips = Slips(sources, self._guide).behind(target.hidden)
            edits[:0] = (replace(slip, kind=f"{slip.kind}{BEHIND_AN_EXCEPT}") for slip in slips)
        if result.search == NO_SEARCH or draft.count(EDIT) > 0:
            return edits[:FEW_EDITS]
        if len(result.findings) > 1 or result.search in UNFINISHED_SEARCHES:
            return edits[:MOST_EDITS]
        self._trials.budget = DEEPER * MOST_WORK
        further = [edit for edit in edits[MOST_EDITS:] if edit.rarity <= PLAUSIBLE]
        return [*edits[:MOST_EDITS], *further][: DEEPER * MOST_EDITS]

    def _honestly_edited(
        self, draft: Draft, seen: list[Seen], edit: Rewrite
    ) -> tuple[Draft, list[Seen]] | None:
        """Return the edited draft and how its probes go, unless the edit switches code off."""
        edited = self._changed(draft, edit, EDIT)
        after = self._trials.survey(edited.texts)
        is_off = switches_code_off(draft.sources(), seen, edited.sources(), after)
        return None if is_off else (edited, after)

    def _changed(self, draft: Draft, rewrite: Rewrite, size: str) -> Draft:
        lab_names = (*self._guide.names, *self._guide.empties, self._grading.lab.function)
        return draft.changed(rewrite, size, lab_names)

    def _with_imports(self, draft: Draft) -> Draft:
        """Return a draft with all of the program's files. One that is mended may import more."""
        submission = self._grading.submission
        files = submission.files | {name: text.encode() for name, text in draft.texts.items()}
        texts = {
            name: draft.texts.get(name) or self._copies.original(name)
            for name in imported_files(submission.entry, files.get)
            if name not in self._grading.lab.given
        }
        return replace(draft, texts=texts)


def _target(seen: list[Seen]) -> Seen | None:
    """Return the failure that an edit is to mend: the simplest of those that matter most."""
    failed = [run for run in seen if not run.passed]
    simplest = min(failed, key=lambda run: not run.probe.essential, default=None)
    if simplest is None or simplest.work < SLOW:
        return simplest
    smaller = [run for run in failed if run.probe.shows_a_finding][:1]
    return min([simplest, *smaller], key=lambda run: run.work)


def _different_failures(seen: list[Seen]) -> list[Seen]:
    """Return the first run that fails in each way that a slip could explain."""
    firsts: dict[object, Seen] = {}
    heard = set()  # what was wanted of the runs that have passed
    for run in seen:
        if run.passed:
            heard.add(run.probe.wants)
            continue
        kind = run.ending.kind if run.ending else ""
        has_run_away = kind == "time" and seen[0].passed
        is_heard = run.probe.wants and run.probe.essential and run.probe.wants in heard
        if kind == "error":
            firsts.setdefault(run.ending, run)
        elif not has_run_away and not is_heard:
            firsts.setdefault((kind, run.probe.wants), run)
    return list(firsts.values())


def _needed(seen: list[Seen], target: Seen) -> list[Probe]:
    """Return the probe that a change is to mend, and those that it must not spoil."""
    return [target.probe, *(run.probe for run in seen if run.passed and run.probe.essential)]


def _changes(draft: Draft, rewrite: Rewrite) -> bool:
    return rewrite.applied(draft.texts[rewrite.file]) != draft.texts[rewrite.file]


def _has_moved_on(before: Seen, after: Seen) -> bool:
    """Return whether a run's error is gone, though the run may fail in some other way."""
    assert before.ending
    if after.ending is None:
        return True
    same = (after.ending.kind, after.ending.message) == (before.ending.kind, before.ending.message)
    return not same and after.ending.error not in ("SyntaxError", "IndentationError")


def _gives_a_fixed_answer(draft: Draft, result: Result) -> bool:
    """Return whether the changes have made a program that passes some checks with no work."""
    is_made_up = any(change.size == EDIT or change.kind == STARTER for change in draft.changes)
    return is_made_up and result.progress.get("places") in (FAILS, NOT_SEEN)

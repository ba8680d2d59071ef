"""What grading one submission found. It holds no points, so a new table can rescore it."""

import math
from dataclasses import asdict, dataclass, field
from itertools import takewhile
from typing import Any

from labkit.course.table import Table
from labkit.diagnosis import steps as kinds
from labkit.diagnosis.finding import Finding
from labkit.lab import find_lab
from labkit.running.files import Unreadable

FORMAT = 1
SLIP, EDIT = "slip", "edit"
OF_THE_COPY = "changed-"  # begins the name of a puzzle that a mended copy still gets wrong
NO_SEARCH_YET = "no search"  # the root of a failure that a search would put right
# Of a step that a search has no chance to show, since the grader cannot tell how it would go.
UNSEEN_SHARE, UNSEEN_SHARE_IF_NOTHING_IS_PLACED = 0.75, 0.5
UNSEEN_SHARE_IF_UNFINISHED = 0.3  # of an unfinished search, or of what a crash may hide


@dataclass
class Failure:
    """Why a check failed, in terms that a student can act on."""

    sentence: str
    picture: str = ""
    cause: str = ""  # only where the run proves one
    files: dict[str, str] = field(default_factory=dict)  # the failing input, by file name
    commands: list[str] = field(default_factory=list)  # {folder}, {solver}, {options} are filled in
    root: str = ""  # failures with the same root are explained once
    fails_lab: bool = False
    reached: bool = True  # False if it failed before it came to what its title says
    keeps: float = 0  # the share of the check's points that is earned all the same


class CheckFailed(AssertionError):
    """Raised by a check that the submission does not pass."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.sentence)
        self.failure = failure


@dataclass
class Outcome:
    """How one check went."""

    check: str
    title: str
    passed: bool = False
    failure: Failure | None = None  # with `passed` False and no failure, the check did not run
    evidence: str = ""
    missed: bool = False  # it did not pass, but is worth no points
    is_put_off: bool = False  # it was not run, since it was worth no points


@dataclass(frozen=True)
class Change:
    """One change of a mend."""

    size: str  # SLIP or EDIT
    kind: str  # what it does, with nothing of the student's in it
    file: str
    line: int
    quoted: str = ""  # the same in the student's own names, where `kind` is vague without them

    @property
    def title(self) -> str:
        """What the student is told that it does."""
        return self.quoted or self.kind

    def cost(self, table: Table) -> float:
        """Return the points that it takes off."""
        return table.checks_total * (table.slip if self.size == SLIP else table.edit) / 100


@dataclass
class Mend:
    """Small changes to a submission, and how the checks went with them."""

    changes: list[Change]
    diff: str
    files: dict[str, str]  # the new text of each file that was changed
    result: "Result"

    @property
    def kinds(self) -> list[str]:
        return [change.kind for change in self.changes]

    def deduction(self, table: Table) -> float:
        """Return the points that the changes take off."""
        return round(sum(change.cost(table) for change in self.changes), 2)


@dataclass
class Result:
    """How all of a lab's checks went."""

    lab: str
    seed: str = ""
    status: str = "graded"  # or "not started", "does not load", "refused", "grader error"
    message: str = ""  # why the status is not "graded"
    flags: list[str] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    steps: dict[str, bool] = field(default_factory=dict)  # whether each was shown to work, by title
    mend: Mend | None = None
    sought: list[str] = field(default_factory=list)  # the `prospects` that were looked into
    progress: dict[str, str] = field(default_factory=dict)  # how each step went, by its id
    search: str = ""  # its kind, if that was looked into. Both are as diagnosis/steps.py has them
    is_unfinished: bool = False  # so only half of its design counts beside its steps

    @classmethod
    def refused(cls, lab: str, reason: Exception) -> "Result":
        """Return the result for a submission that could not even be opened."""
        if isinstance(reason, Unreadable):  # which is no proof that the work is wrong
            return cls(lab, status="grader error", message=f"There is no score: {reason}.")
        return cls(lab, status="refused", message=f"The submission cannot be graded: {reason}.")

    def stop(self, status: str, message: str) -> None:
        """Record why the checks cannot run."""
        self.status, self.message = status, message

    def blame_the_grader(self, reason: str) -> None:
        """Record a fault that is not the student's, and leaves them with no score."""
        self.stop("grader error", f"The grader failed, so there is no score: {reason}")

    @property
    def fails_lab(self) -> bool:
        return any(outcome.failure and outcome.failure.fails_lab for outcome in self.outcomes)

    def puzzle_files(self) -> dict[str, str]:
        """Return the files that the feedback speaks of, by name."""
        told = {check for finding in self.findings for check in finding.checks}
        failures = [o.failure for o in self.outcomes if o.failure and o.check not in told]
        first = {failure.root or id(failure): failure for failure in reversed(failures)}
        files = [finding.files for finding in self.findings] + [f.files for f in first.values()]
        for finding in self.mend.result.findings if self.mend else ():
            files.append({OF_THE_COPY + name: text for name, text in finding.files.items()})
        return {name: text for some in files for name, text in some.items()}

    def points(self, table: Table) -> dict[str, float]:
        """Return the points earned, for every check in the table."""
        shares = {o.check: o.failure.keeps if o.failure else o.passed for o in self.outcomes}
        return {
            check: round(most * shares.get(check, 0), 2) for check, most in table.points.items()
        }

    def checks_score(self, table: Table) -> float:
        """Return the sum of the points, capped if the design fails the lab."""
        return self._capped(sum(self.points(table).values()), table)

    def steps_ceiling(self, table: Table) -> float:
        """Return what all the steps together are worth."""
        return round(self.within_reach(table) * table.steps / 100, 2)

    def figures(self, table: Table) -> dict[str, float]:
        """Return those of "checks", "mended" and "steps" that there are, in that order."""
        figures = {"checks": self.checks_score(table)}
        if not table.partial_credit:
            return figures
        if self.progress:
            earned = self.points_for_steps(table) * self._share_of_the_steps()
            figures["steps"] = self._capped(self.design_beside_the_steps(table) + earned, table)
        elif self.steps:
            share = sum(self.steps.values()) / len(self.steps)
            figures["steps"] = round(share * self.steps_ceiling(table), 2)
        if self.mend:
            mended = self.mend.result.score(table) - self.mend.deduction(table)
            figures["mended"] = self._capped(max(mended, 0), table)
        return dict(sorted(figures.items()))

    def score(self, table: Table) -> float:
        """Return the mark: the highest of the figures, as far as its kind of search allows."""
        return max(self._as_it_is_and_mended(table))

    def _as_it_is_and_mended(self, table: Table) -> tuple[float, float]:
        """Return the mark without the mend, and the mark by the mend."""
        figures = self.figures(table)
        mended = figures.pop("mended", 0)  # which goes by the search of the copy
        return min(max(figures.values()), self.search_cap(table)), mended

    def search_cap(self, table: Table) -> float:
        """Return the most that a program can get with its kind of search."""
        a_copy_goes_back = self.progress.get(kinds.GOES_BACK) == kinds.HIDDEN
        if self.mend and self.mend.result.status == "graded":
            a_copy_goes_back |= self.mend.result.search in ("", kinds.BACKTRACKS)
        percent = 100.0
        if self.search in kinds.CAPPED_AS_NO_SEARCH:
            percent = table.no_search
        elif self.search in kinds.CAPPED_BELOW_THE_STEPS and not a_copy_goes_back:
            percent = table.unproved_search
        if not table.partial_credit or percent == 100:
            return math.inf
        return round(table.checks_total * percent / 100, 2)

    def failing_cap(self, table: Table) -> float:
        """Return the most that a design which fails the lab can get."""
        return round(table.checks_total * table.failing_cap / 100, 2)

    def design_points(self, table: Table) -> float:
        """Return the points of the checks that read the code, and do not run it."""
        points = self.points(table)
        return sum(points[check] for check in self._design_checks(table))

    def design_beside_the_steps(self, table: Table) -> float:
        """Return what the design adds to the figure for the steps."""
        return self.design_points(table) / (2 if self.is_unfinished else 1)

    def points_for_steps(self, table: Table) -> float:
        """Return what the steps share: their ceiling, less what is set aside for the design."""
        for_the_design = sum(table.points[check] for check in self._design_checks(table))
        if self.search == kinds.NOT_RUN:  # then the design was not seen either
            for_the_design = 0
        return max(table.checks_total * table.steps / 100 - for_the_design, 0)

    def _design_checks(self, table: Table) -> set[str]:
        return set(find_lab(self.lab).design_checks) & set(table.points) - table.extra

    def unseen_share(self) -> float:
        """Return how much of its credit a step earns if no run showed it."""
        if self.search == kinds.NOT_RUN:
            return UNSEEN_SHARE_IF_UNFINISHED
        earlier_steps = takewhile(lambda step: step != "places", self.progress)
        before_the_search = [self.progress[step] for step in earlier_steps]
        if before_the_search and before_the_search[0] != kinds.WORKS:
            return 0
        if self.search == kinds.NO_SEARCH:
            return UNSEEN_SHARE_IF_UNFINISHED if self.progress.get("ends") == kinds.FAILS else 0
        if self.search in kinds.UNFINISHED_SEARCHES:
            return UNSEEN_SHARE_IF_UNFINISHED
        has_placed = self.progress.get("places") in (kinds.WORKS, kinds.HIDDEN)
        had_no_chance = kinds.FAILS in before_the_search or self.search == kinds.CRASHES_FIRST
        return UNSEEN_SHARE if has_placed or had_no_chance else UNSEEN_SHARE_IF_NOTHING_IS_PLACED

    def _share_of_the_steps(self) -> float:
        shares = {kinds.WORKS: 1, kinds.HIDDEN: 1, kinds.NOT_SEEN: self.unseen_share()}
        return sum(shares.get(state, 0) for state in self.progress.values()) / len(self.progress)

    def is_mended(self, table: Table) -> bool:
        """Return whether the mend raises the mark."""
        as_it_is, mended = self._as_it_is_and_mended(table)
        return mended > as_it_is

    def prospects(self, table: Table) -> list[str]:
        """Return those of "steps", "slip", "edit" and "two edits" that could raise the mark."""
        if not table.partial_credit or self.status in ("refused", "grader error"):
            return []
        most, percent = self.within_reach(table), table.checks_total / 100
        best = {
            "steps": self.steps_ceiling(table),
            SLIP: most - table.slip * percent,
            EDIT: most - table.edit * percent,
            "two edits": most - 2 * table.edit * percent,
        }
        return [name for name, figure in best.items() if round(figure, 2) > self.score(table)]

    def needs_rerun(self, table: Table) -> bool:
        """Return whether this table could give a higher mark by what was never looked into."""
        results = [self, self.mend.result] if self.mend else [self]
        put_off = {one.check for result in results for one in result.outcomes if one.is_put_off}
        if any(table.points.get(check) for check in put_off):
            return True
        return not set(self.prospects(table)) <= set(self.sought)

    def within_reach(self, table: Table) -> float:
        """Return the sum of the checks, were the program to work with the design that it has."""
        points, design = self.points(table), find_lab(self.lab).design_checks
        failures = {o.check: o.failure for o in self.outcomes if self.status == "graded"}
        failed = {check for check, why in failures.items() if why and why.root != NO_SEARCH_YET}
        lost = (failed & set(design) & set(points)) - table.extra
        reach = table.checks_total - sum(table.points[check] - points[check] for check in lost)
        return self._capped(reach, table)

    def _capped(self, score: float, table: Table) -> float:
        cap = self.failing_cap(table) if self.fails_lab else score
        return round(min(score, cap), 2)

    def to_data(self) -> dict[str, Any]:
        """Return the result as plain data, for a JSON file."""
        data = {"format": FORMAT, **asdict(self)}
        if self.mend:
            data["mend"] = asdict(self.mend) | {"result": self.mend.result.to_data()}
        return data

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Result":
        """Return the result that `to_data` gave. Raises ValueError for anything else."""
        try:
            fields = dict(data)
            if fields.pop("format") != FORMAT:
                raise ValueError("this result is in another format")
            fields["outcomes"] = [
                Outcome(**{**item, "failure": item["failure"] and Failure(**item["failure"])})
                for item in fields["outcomes"]
            ]
            fields["findings"] = [Finding.from_data(item) for item in fields.get("findings", [])]
            if mend := fields.get("mend"):
                changes = [Change(**change) for change in mend["changes"]]
                mended = cls.from_data(mend["result"])
                fields["mend"] = Mend(changes, mend["diff"], mend["files"], mended)
            return cls(**fields)
        except (KeyError, TypeError) as error:
            raise ValueError(f"not a result: {error}") from None

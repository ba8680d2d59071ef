"""A student's final mark: the checks' result, with the course's rules and what people decided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from labkit.checks.report import printable
from labkit.checks.results import Failure, Outcome, Result
from labkit.course.late import Deduction
from labkit.course.table import Table
from labkit.diagnosis import steps
from labkit.gradebook.intake.moodle import Status
from labkit.gradebook.marks.timing import ZONES, Timing, likely_zone, site_status, timing
from labkit.gradebook.store.decisions import (
    IN_POINTS,
    SCORING,
    Decided,
    Decision,
    from_override,
    kind_of,
    label,
    settle,
)
from labkit.gradebook.store.overrides import Override
from labkit.gradebook.student import Student

SEARCH_CAP = "cap search"  # the question whether the cap on a program with no search stands


@dataclass(frozen=True)
class SearchCap:
    """A cap on a program whose search does not backtrack, and the score with and without it."""

    search: str  # its kind, as in diagnosis/steps.py
    most: float
    capped: float
    lifted: float


@dataclass(frozen=True)
class Grade:
    """A result, scored by today's table, overrides and decisions."""

    student: Student
    result: Result
    table: Table
    override: Override | None = None
    decisions: Sequence[Decision] = ()
    submission: str = ""  # which one the result is for
    overridden: str = ""  # which one the override was written for
    notes: Sequence[str] = ()  # for the instructor alone
    undone: str = ""  # says so if a download brought back an earlier submission
    listed: Sequence[str] = ()  # the roster's names for those whose work it is
    worksheet: Status | None = None  # what Moodle's tells
    zone: float | None = None  # of the course's clock, in hours from UTC, if someone has said
    totals: Mapping[str, float] = field(default_factory=dict)  # for decisions that record none
    model_copy: str = ""  # says so if it is a copy of a model answer; for the instructor alone

    @property
    def name(self) -> str:
        """The roster's name for the student, or else the download's."""
        return " and ".join(self.listed) or self.student.name or self.student.id

    @cached_property
    def all_decisions(self) -> list[Decision]:
        """The decisions, with the cells of the override among them."""
        row = self.override and from_override(self.student.id, self.override, self.overridden)
        return [*(row or ()), *self.decisions]

    @cached_property
    def decided(self) -> Decided:
        """The override and the decisions, taken together."""
        return settle(self.all_decisions, self.submission)

    @cached_property
    def set_points(self) -> dict[str, float]:
        """The points that an instructor gave single checks."""
        given = self.decided.subjects("check")
        return {check: float(given[check]) for check in self.table.points if check in given}

    @cached_property
    def offered(self) -> Result:
        """The result, with those points, and without any cap that was lifted."""
        is_lifted = self.decided.answers.get(SEARCH_CAP) is False
        return _with_a_search(self._revised) if is_lifted else self._revised

    @cached_property
    def _revised(self) -> Result:
        is_lifted = self.decided.answers.get("cap") is False
        if not (is_lifted or self.set_points):
            return self.result
        return _revised(self.result, self.table, self.set_points, is_lifted)

    @cached_property
    def search_cap(self) -> SearchCap | None:
        """The cap on its kind of search, if that lowers the score or would but for a decision."""
        result, table = self._revised, self.table
        if self.decided.answers.get("mend") is False:
            result = replace(result, mend=None)
        capped, lifted = result.score(table), _with_a_search(result).score(table)
        for one in (result, result.mend.result) if result.mend else (result,):
            own_figures = replace(one, mend=None).figures(table).values()
            if lifted > capped and max(own_figures) > one.search_cap(table):
                return SearchCap(one.search, one.search_cap(table), capped, lifted)
        return None

    @cached_property
    def unseen_steps(self) -> list[str]:
        """The steps of a search that no run showed, if the score would be higher had they been."""
        result = self.counted
        unseen = [step for step, state in result.progress.items() if state == steps.NOT_SEEN]
        if not unseen or result.search == steps.NO_SEARCH:
            return []
        at_best = replace(result, progress=result.progress | dict.fromkeys(unseen, steps.WORKS))
        return unseen if at_best.score(self.table) > result.score(self.table) else []

    @cached_property
    def counted(self) -> Result:
        """That result, without its mend if that was refused."""
        is_refused = self.decided.answers.get("mend") is False
        return replace(self.offered, mend=None) if is_refused else self.offered

    @cached_property
    def automatic(self) -> float | None:
        """The grader's score, or None if the grader itself failed."""
        return None if self.result.status == "grader error" else self.counted.score(self.table)

    @cached_property
    def has_mend(self) -> bool:
        """Whether there is a mend that raises the score, unless it is refused."""
        return bool(self.result.mend) and self.offered.is_mended(self.table)

    @property
    def counts_the_mend(self) -> bool:
        return self.has_mend and self.decided.answers.get("mend") is not False

    @property
    def checked(self) -> Result:
        """How the checks went for the program that counts: the student's, or its mended copy."""
        return self.result.mend.result if self.result.mend and self.counts_the_mend else self.result

    @property
    def fails_lab(self) -> bool:
        """Whether the grader found that the design fails the lab."""
        return self.result.fails_lab or self.checked.fails_lab

    @property
    def unmended(self) -> float:
        """The grader's score without the mend."""
        return replace(self.offered, mend=None).score(self.table)

    @cached_property
    def manual(self) -> dict[str, float | None]:
        """The score for each of the course's manual items, where it has been given."""
        return {item: self.decided.number(f"manual {item}") for item in self.table.manual}

    @property
    def unscored(self) -> list[str]:
        """The manual items that the mark still waits for. They count as 0."""
        if "points" in self.decided.answers:
            return []
        waiting = (item for item, score in self.manual.items() if score is None)
        return [item for item in waiting if item not in self.table.extra]

    @cached_property
    def timing(self) -> Timing:
        """When the work came in, as far as that is known."""
        zone = likely_zone(self.student.time) if self.zone is None else self.zone
        return self._timing(zone or 0)

    @cached_property
    def late(self) -> Deduction:
        """What the late rule is sure to take, unless it is waived."""
        return self._charge(self.timing)

    @property
    def follows_the_late_rule(self) -> bool:
        return "points" not in self.decided.answers and not self.decided.answers.get("waive")

    @property
    def needs_a_zone(self) -> bool:
        """Whether the mark depends on a time zone that nobody has given."""
        if self.zone is not None or likely_zone(self.student.time) is None:
            return False
        charges = {self._charge(self._timing(zone)).points for zone in ZONES}
        return self.follows_the_late_rule and len(charges) > 1

    @property
    def was_late(self) -> str:
        """Whether the work was late: "yes", "no", or "" if nothing tells."""
        days, lateness = self.decided.number("days"), self.timing.lateness
        if days is not None:
            return "yes" if days else "no"
        return "yes" if lateness.least else "" if lateness.most else "no"

    @cached_property
    def parts(self) -> dict[str, float]:
        """What the mark is the sum of, by the words that a student reads."""
        points, adjust = self.decided.number("points"), self.decided.number("adjust")
        parts = self._earned() if points is None else {"Set by your instructor": points}
        if self.late.points and self.follows_the_late_rule:
            parts[self.late.reason.rstrip(".")] = -self.late.points
        if adjust:
            parts["Adjusted by your instructor"] = adjust
        return parts

    @cached_property
    def score(self) -> float | None:
        """The mark, or None if the grader itself failed or decisions on it are in conflict."""
        if any(kind_of(question) in SCORING for question in self.decided.conflicts):
            return None
        if self.automatic is None and "points" not in self.decided.answers:
            return None
        return max(0, round(sum(self.parts.values()), 2))

    @property
    def is_too_high(self) -> bool:
        """Whether the mark is more than the total and all extra credit come to."""
        most = sum(self.table.points.values()) + sum(self.table.manual.values())
        return (self.score or 0) > max(round(most, 2), self.table.total)

    @cached_property
    def on_another_total(self) -> dict[str, float]:
        """The questions that were answered when the lab was out of something else, with that."""
        totals = {}
        for question in self.decided.answers:
            standing = self.decided.standing[question] if kind_of(question) in IN_POINTS else []
            then = [one.out_of or self.totals.get(one.id, self.table.total) for one in standing]
            if then and self.table.total not in then and self.decided.number(question):
                totals[question] = then[-1]
        return totals

    @cached_property
    def waits(self) -> list[str]:
        """Why the mark is not ready to go to the site."""
        conflicts = self.decided.conflicts.keys() - {"note", "done"}
        reasons = {
            "decisions are in conflict": conflicts,
            "the grader gave no mark": self.score is None and not conflicts,
            f"not marked yet: {', '.join(self.unscored)}": self.unscored,
            "not known how late": self.late.unknown and self.follows_the_late_rule,
            "the time zone is not known": self.needs_a_zone,
            "set when the lab had another total": self.on_another_total,
            "two people changed the mark": self.decided.unconfirmed,
        }
        return [reason for reason, applies in reasons.items() if applies]

    @property
    def comment(self) -> str:
        """The instructor's comments for the student, but for those on single lines.

        One on a finding stays while the code does, even if a later kit finds something else.
        """
        found = {finding.id for finding in self.result.findings}
        shared = [
            text
            for finding, text in self.decided.subjects("about").items()
            if finding in found or f"about {finding}" not in self.decided.stale
        ]
        return "\n\n".join(dict.fromkeys(filter(None, (*shared, self.decided.text("comment")))))

    @cached_property
    def doubts(self) -> list[str]:
        """Why the decisions on this student need another look."""
        decided, doubts = self.decided, []
        for words, questions in (
            ("conflict over", decided.conflicts),
            ("decided on an earlier submission:", decided.stale),
            ("set when the lab had another total:", self.on_another_total),
            ("changed by two people:", decided.unconfirmed),
        ):
            if questions:
                doubts.append(f"{words} {', '.join(map(label, questions))}")
        if self.undone:
            doubts.append(self.undone)
        if self.is_too_high:
            how = "overridden" if "points" in decided.answers else "adjusted"
            doubts.append(f"{how}, to more than the total")
        for kind, what, most in (
            ("manual", "a manual item", self.table.manual),
            ("check", "a check", self.table.points),
        ):
            for item, given in decided.subjects(kind).items():
                if item not in most:
                    doubts.append(f"{item} is no longer {what}, so its points do not count")
                elif float(given) > most[item]:
                    doubts.append(f"{item} has more than its {most[item]:g} points")
        return doubts

    @property
    def oddities(self) -> list[str]:
        """What the grader, the download and the roster have to say of the submission."""
        is_draft = self.worksheet and self.worksheet.is_draft
        draft = ["a draft, never submitted"] if is_draft else []
        return list(dict.fromkeys([*self.result.flags, *self.student.notes, *self.notes, *draft]))

    @property
    def is_odd(self) -> bool:
        """Whether the submission was not simply graded, or mended."""
        return bool(self.oddities) or (self.result.status != "graded" and not self.has_mend)

    @cached_property
    def status(self) -> str:
        """One or two words, then whatever else the instructor should know."""
        answers, status = self.decided.answers, self.result.status
        if self.counts_the_mend:
            status = "mended"
        elif status in ("refused", "grader error"):
            status += f": {self.result.message.partition(': ')[2].rstrip('.')}"
        is_set, is_lifted = "points" in answers, answers.get(SEARCH_CAP) is False
        is_unsure = self.late.unknown and self.follows_the_late_rule
        said = {
            "mend refused": self.has_mend and not self.counts_the_mend,
            "the design fails the lab": self.fails_lab,
            "cap lifted": self.fails_lab and answers.get("cap") is False,
            "capped, as the lab's search was not seen": self.search_cap and not is_lifted,
            "search cap lifted": self.search_cap and is_lifted,
            self.model_copy: self.model_copy,
            f"points set for {', '.join(self.set_points)}": self.set_points,
            f"late, -{self.late.points:g}": self.late.points and self.follows_the_late_rule,
            "late, but waived": self.late.points and answers.get("waive") and not is_set,
            f"not known {'how' if self.was_late else 'whether'} late": is_unsure,
            self.timing.remark: self.timing.remark and self.table.late,
            f"extended to {self.decided.text('due')[:16].replace('T', ' ')}": "due" in answers,
            f"not marked yet: {', '.join(self.unscored)}": self.unscored,
            "overridden": is_set and not self.is_too_high,
            f"adjusted by {self.decided.number('adjust') or 0:+g}": answers.get("adjust"),
            "its row in overrides.csv was changed in review": self.decided.overruled,
        }
        parts = [status, *self.oddities, *(text for text in said if said[text]), *self.doubts]
        return " ".join(printable("; ".join(parts)).split())

    def _earned(self) -> dict[str, float]:
        """Return the parts of the mark before lateness and adjustment."""
        parts = {"The mark above": self.automatic or 0}
        for item, score in self.manual.items():
            if score is not None or item in self.unscored:
                extra = "extra credit, up to" if item in self.table.extra else "out of"
                waiting = ", not marked yet" if score is None else ""
                parts[f"{item} ({extra} {self.table.manual[item]:g}{waiting})"] = score or 0
        return parts

    def _timing(self, zone: float) -> Timing:
        site = self.worksheet or site_status(self.student)
        return timing(site, self.decided, self.table.due, zone)

    def _charge(self, known: Timing) -> Deduction:
        rule, days = self.table.late, self.decided.number("days")
        lateness = known.lateness if days is None else rule.begun(int(days))
        return rule.charge(sum(self._earned().values()), self.table.total, lateness)


def _revised(result: Result, table: Table, points: Mapping[str, float], uncap: bool) -> Result:
    """Return a result, and its mend, as if the checks had gone as an instructor says."""
    outcomes = {outcome.check: outcome for outcome in result.outcomes}
    for check, given in points.items():
        outcome = outcomes.get(check) or Outcome(check, check.replace("_", " ").capitalize())
        outcomes[check] = _with_points(outcome, given, table.points[check])
    for check, outcome in outcomes.items():
        if uncap and outcome.failure:
            outcomes[check] = replace(outcome, failure=replace(outcome.failure, fails_lab=False))
    mend = result.mend
    if mend:
        mend = replace(mend, result=_revised(mend.result, table, points, uncap))
    return replace(result, outcomes=list(outcomes.values()), mend=mend)


def _with_a_search(result: Result) -> Result:
    """Return a result, and its mend, as for a search that no run happened to show."""
    is_capped = result.search in (*steps.CAPPED_AS_NO_SEARCH, *steps.CAPPED_BELOW_THE_STEPS)
    mend = result.mend and replace(result.mend, result=_with_a_search(result.mend.result))
    return replace(result, search=steps.UNSEEN_SEARCH if is_capped else result.search, mend=mend)


def _with_points(outcome: Outcome, given: float, most: float) -> Outcome:
    if given >= most:
        return replace(outcome, passed=True, failure=None, missed=False)
    failure = outcome.failure or Failure("Your instructor has set the points for this check.")
    return replace(outcome, passed=False, failure=replace(failure, keeps=given / most))

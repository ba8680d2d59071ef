"""A student's final mark: the checks' result, with the course's rules and what people decided."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from labkit.checks.report import printable
from labkit.checks.results import Result
from labkit.course.late import Deduction
from labkit.course.table import Table
from labkit.gradebook.decisions import Decided, Decision, from_override, label, settle
from labkit.gradebook.overrides import Override
from labkit.gradebook.student import Student

_SCORING = {"points", "adjust", "manual", "mend", "cap", "waive"}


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

    @cached_property
    def decided(self) -> Decided:
        """The override and the decisions, taken together."""
        row = self.override and from_override(self.student.id, self.override, self.overridden)
        return settle([*(row or ()), *self.decisions], self.submission)

    @cached_property
    def offered(self) -> Result:
        """The result, without the cap on its design if that was lifted."""
        return _uncapped(self.result) if self.decided.answers.get("cap") is False else self.result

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
    def late(self) -> Deduction:
        """What the late rule takes, unless it is waived."""
        student = self.student
        return self.table.late_deduction(
            (self.automatic or 0) + sum(score or 0 for score in self.manual.values()),
            {"yes": True, "no": False}.get(student.late),
            datetime.fromisoformat(student.time) if student.time else None,
            None if student.minutes_late is None else timedelta(minutes=student.minutes_late),
        )

    @property
    def was_late(self) -> str:
        """What the site says, or else the clock: "yes", "no", or "" if neither tells."""
        student, due = self.student, self.table.due
        if student.late or not (student.time and due):
            return student.late
        handed_in = datetime.fromisoformat(student.time).replace(second=0, tzinfo=None)
        return "yes" if handed_in > due else "no"

    @cached_property
    def parts(self) -> dict[str, float]:
        """What the mark is the sum of, by the words that a student reads."""
        points, adjust = self.decided.number("points"), self.decided.number("adjust")
        if points is not None:
            parts = {"Set by your instructor": points}
        else:
            parts = {"The score above": self.automatic or 0}
            for item, score in self.manual.items():
                if score is not None or item in self.unscored:
                    extra = "extra credit, up to" if item in self.table.extra else "out of"
                    waiting = ", not scored yet" if score is None else ""
                    parts[f"{item} ({extra} {self.table.manual[item]:g}{waiting})"] = score or 0
            if self.late.points and not self.decided.answers.get("waive"):
                parts[self.late.reason.rstrip(".")] = -self.late.points
        return parts | ({"Adjusted by your instructor": adjust} if adjust else {})

    @cached_property
    def score(self) -> float | None:
        """The mark, or None if the grader itself failed or decisions on it are in conflict."""
        if any(question.partition(" ")[0] in _SCORING for question in self.decided.conflicts):
            return None
        if self.automatic is None and "points" not in self.decided.answers:
            return None
        return max(0, round(sum(self.parts.values()), 2))

    @property
    def is_too_high(self) -> bool:
        """Whether the mark is more than the total and all extra credit come to."""
        most = sum(self.table.points.values()) + sum(self.table.manual.values())
        return (self.score or 0) > max(round(most, 2), self.table.total)

    @property
    def comment(self) -> str:
        """The instructor's comments for the student, but for those on single lines."""
        about = self.decided.subjects("about")
        shared = (about.get(finding.kind) for finding in self.result.findings)
        return "\n\n".join(dict.fromkeys(filter(None, (*shared, self.decided.text("comment")))))

    @cached_property
    def doubts(self) -> list[str]:
        """Why the decisions on this student need another look."""
        decided, doubts = self.decided, []
        if decided.conflicts:
            doubts.append(f"conflict over {', '.join(map(label, decided.conflicts))}")
        if decided.stale:
            doubts.append(
                f"decided on an earlier submission: {', '.join(map(label, decided.stale))}"
            )
        if self.undone:
            doubts.append(self.undone)
        if self.is_too_high:
            how = "overridden" if "points" in decided.answers else "adjusted"
            doubts.append(f"{how}, to more than the total")
        for item, given in decided.subjects("manual").items():
            if item not in self.table.manual:
                doubts.append(f"{item} is no longer a manual item, so its score does not count")
            elif float(given) > self.table.manual[item]:
                doubts.append(f"{item} has more than its {self.table.manual[item]:g} points")
        return doubts

    @property
    def oddities(self) -> list[str]:
        """What the grader and the download have to say of the submission."""
        return [*self.result.flags, *self.student.notes, *self.notes]

    @property
    def is_odd(self) -> bool:
        """Whether the submission was not simply graded, or mended."""
        return bool(self.oddities) or (self.result.status != "graded" and not self.has_mend)

    @cached_property
    def status(self) -> str:
        """One or two words, then whatever else the instructor should know."""
        answers, status = self.decided.answers, self.result.status
        if self.has_mend and answers.get("mend") is not False:
            status = "mended"
        elif status in ("refused", "grader error"):
            status += f": {self.result.message.partition(': ')[2].rstrip('.')}"
        by_rule = "points" not in answers
        late = self.late.points if by_rule else 0
        said = {
            "mend refused": self.has_mend and answers.get("mend") is False,
            "the design fails the lab": self.result.fails_lab,
            "cap lifted": self.result.fails_lab and answers.get("cap") is False,
            "late, but waived" if answers.get("waive") else f"late, -{late:g}": late,
            "not known whether late": self.late.unknown and by_rule and not answers.get("waive"),
            f"not scored yet: {', '.join(self.unscored)}": self.unscored,
            "overridden": not by_rule and not any(d.startswith("overridden") for d in self.doubts),
            f"adjusted by {self.decided.number('adjust') or 0:+g}": answers.get("adjust"),
            "its row in overrides.csv was changed in review": self.decided.overruled,
        }
        parts = [status, *self.oddities, *(text for text in said if said[text]), *self.doubts]
        return " ".join(printable("; ".join(parts)).split())


def _uncapped(result: Result) -> Result:
    outcomes = [
        replace(outcome, failure=outcome.failure and replace(outcome.failure, fails_lab=False))
        for outcome in result.outcomes
    ]
    mend = result.mend and replace(result.mend, result=_uncapped(result.mend.result))
    return replace(result, outcomes=outcomes, mend=mend)

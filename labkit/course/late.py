"""What handing in late costs."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from labkit.text import counted

_DAY = 1440  # minutes
_EVER = 1000 * _DAY


@dataclass(frozen=True)
class Lateness:
    """The least and the most that work can be late by, in minutes, given all that is known."""

    least: float = 0
    most: float = _EVER

    @classmethod
    def exactly(cls, minutes: float) -> "Lateness":
        return cls(max(minutes, 0), max(minutes, 0))

    @classmethod
    def by_the_clock(cls, submitted: datetime, due: datetime) -> "Lateness":
        """Return how late work is. The minute at which it is due is still on time."""
        late_by = submitted.replace(second=0, microsecond=0, tzinfo=None) - due
        return cls.exactly(late_by / timedelta(minutes=1))

    def or_by_the_clock(self, clock: "Lateness") -> "Lateness":
        """Return a site's word, made exact by the course's own due date.

        Either may hold an extension that the other lacks, so the kinder one counts.
        """
        return clock if clock.most <= self.most else self


@dataclass(frozen=True)
class Deduction:
    """The points that come off a mark, and the sentence that says why."""

    points: float = 0
    reason: str = ""
    unknown: bool = False  # there is a rule, but what is known of the time does not settle it


@dataclass(frozen=True)
class LateRule:
    """A late rule, in percent of the lab's total. It is false if it never costs anything."""

    flat: float = 0
    per_day: float = 0  # for each day begun
    most: float = 100
    grace_minutes: float = 0

    def __bool__(self) -> bool:
        return bool(self.most and (self.flat or self.per_day))

    def __str__(self) -> str:
        once = f"{self.flat:g}% of the total" if self.flat else ""
        share = "" if self.flat else " of the total"
        daily = f"{self.per_day:g}%{share} for each day begun" if self.per_day else ""
        text = f"Late work loses {', and '.join(filter(None, (once, daily)))}"
        if self.most < 100:
            text += f", up to {self.most:g}%"
        if self.grace_minutes:
            text += f". The first {self.grace_minutes:g} minutes are free"
        return f"{text}."

    def days(self, minutes: float) -> int:
        """Return how many days are begun, once the free minutes are over."""
        return max(0, math.ceil((minutes - self.grace_minutes) / _DAY))

    def begun(self, days: int) -> Lateness:
        """Return a lateness with so many days begun."""
        return Lateness.exactly(days * _DAY + self.grace_minutes if days else 0)

    def percent(self, days: int) -> float:
        """Return what so many days begun cost."""
        return min(self.flat + days * self.per_day, self.most) if days else 0

    def charge(self, mark: float, total: float, lateness: Lateness) -> Deduction:
        """Return what work is sure to lose. It is `unknown` if it could lose more."""
        days, most_days = self.days(lateness.least), self.days(lateness.most)
        least, most = (
            round(min(max(mark, 0), total * self.percent(begun) / 100), 2)
            for begun in (days, most_days)
        )
        if not self.percent(days):
            return Deduction(unknown=most > least)
        how = "Handed in late"
        if self.per_day:
            how += f", with {'at least ' * (most_days > days)}{counted(days, 'day')} begun"
        reason = f"{how}, which costs {self.percent(days):g}% of the total."
        return Deduction(least, reason, unknown=most > least)

    def deduction(self, mark: float, total: float, late_by: timedelta | None) -> Deduction:
        """Return what late work loses. With no `late_by`, only its first day is certain."""
        if late_by is not None:
            return self.charge(mark, total, Lateness.exactly(late_by / timedelta(minutes=1)))
        first_day = self.charge(mark, total, self.begun(1))
        known = "counted as 1 day since the time is not known"
        return Deduction(first_day.points, first_day.reason.replace("with 1 day begun", known))

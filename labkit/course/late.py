"""What handing in late costs."""

import math
from dataclasses import dataclass
from datetime import timedelta

from labkit.text import counted


@dataclass(frozen=True)
class Deduction:
    """The points that come off a mark, and the sentence that says why."""

    points: float = 0
    reason: str = ""
    unknown: bool = False  # there is a rule, but nothing tells whether the work was late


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

    def deduction(self, mark: float, total: float, late_by: timedelta | None) -> Deduction:
        """Return what late work loses. With no `late_by`, only its first day is certain."""
        days, how = 1, "Handed in late"
        if late_by is not None:
            days = math.ceil((late_by - timedelta(minutes=self.grace_minutes)) / timedelta(days=1))
            if self.per_day:
                how = f"Handed in late, with {counted(days, 'day')} begun"
        elif self.per_day:
            how = "Handed in late, counted as 1 day since the time is not known"
        if days < 1 or not self:
            return Deduction()
        percent = min(self.flat + days * self.per_day, self.most)
        points = round(min(max(mark, 0), total * percent / 100), 2)
        return Deduction(points, f"{how}, which costs {percent:g}% of the total.")

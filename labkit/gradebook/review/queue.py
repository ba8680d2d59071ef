"""The order in which students are offered: first those who need a person."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from labkit.gradebook.marks.grade import Grade
from labkit.lab import find_lab


@dataclass(frozen=True)
class Section:
    """Students who are in the queue for one reason."""

    title: str
    grades: list[Grade]
    is_urgent: bool


def _design_is_in_doubt(grade: Grade) -> bool:
    design = find_lab(grade.result.lab).design_checks
    failed = (o.check for o in grade.checked.outcomes if o.failure and o.failure.reached)
    return grade.fails_lab or any(check in design for check in failed)


_URGENT: dict[str, Callable[[Grade], object]] = {
    "Decisions to look at again": lambda grade: grade.doubts,
    "Like a model answer": lambda grade: grade.model_copy,
    "Odd statuses": lambda grade: grade.is_odd,
    "Mends to confirm": lambda grade: grade.has_mend,
    "Capped for its kind of search": lambda grade: grade.search_cap,
    "Designs to confirm": _design_is_in_doubt,
    "Steps that the grader could not tell": lambda grade: grade.unseen_steps,
}


def sections(grades: list[Grade]) -> list[Section]:
    """Return the queue. Each student is in it once, beside others with the same finding."""

    def kind(grade: Grade) -> str:
        return grade.result.findings[0].id if grade.result.findings else ""

    headlines = {kind(one): one.result.findings[0].kind for one in grades if kind(one)}
    counts = Counter(map(kind, grades))
    urgent: dict[str, list[Grade]] = {title: [] for title in _URGENT}
    found: dict[str, list[Grade]] = {}
    rest: dict[str, list[Grade]] = {"Other failed checks": [], "Every check passed": []}
    for grade in sorted(grades, key=lambda grade: (-counts[kind(grade)], kind(grade))):
        if title := next((title for title, applies in _URGENT.items() if applies(grade)), ""):
            urgent[title].append(grade)
        elif kind(grade):
            found.setdefault(headlines[kind(grade)], []).append(grade)
        else:
            is_full = all(
                o.passed or grade.table.is_optional(o.check) for o in grade.result.outcomes
            )
            rest["Every check passed" if is_full else "Other failed checks"].append(grade)
    everyone = urgent | found | rest
    return [Section(title, own, title in urgent) for title, own in everyone.items() if own]


def is_finished(grade: Grade) -> bool:
    """Return whether someone is done with a student, and nothing has come up since."""
    decided = grade.decided
    return bool(decided.answers.get("done")) and not (decided.conflicts or decided.stale)

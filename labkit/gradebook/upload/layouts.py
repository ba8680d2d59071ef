"""Recognizing each site's export, and which of its columns is what."""

import re
import unicodedata
from dataclasses import dataclass, field

from labkit.errors import KitError
from labkit.gradebook.student import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from labkit.gradebook.upload.export import Export

END_OF_LINE = "End-of-Line Indicator"
_NUMBER = r"\d(?:[\d.,'\s]*\d)?"


@dataclass(frozen=True)
class Assignment:
    """A column that could take the marks."""

    index: int
    title: str
    maximum: str  # as it is written, or "" if the export does not say


@dataclass
class Layout:
    """Where things are in an export, by the columns' numbers."""

    site: str
    key: int  # what the site's import finds a student by
    names: list[int]  # given name first
    assignments: list[Assignment]
    kept: list[int]  # the columns that go back beside the marks
    facts: dict[str, int] = field(default_factory=dict)  # Moodle's status, time and lock


def recognize(export: Export) -> Layout:
    """Return the layout of whichever site made an export. Raises KitError."""
    for reader in (_brightspace, _blackboard, _moodle, _canvas):
        if layout := reader(export):
            return layout
    if any(title.endswith("(Real)") for title in export.rows[0]):
        raise KitError(
            f"{export.path} is Moodle's gradebook. Give the assignment's grading worksheet instead."
        )
    raise KitError(
        f"{export.path} is not a gradebook export of Canvas, Blackboard or Brightspace, nor a "
        f"grading worksheet of Moodle. Its first row is: {', '.join(export.rows[0])[:200]}"
    )


def columns(export: Export, *titles: str) -> list[int]:
    """Return the first column with each of these titles, whatever their case and spacing."""
    header = [re.sub(r"[\W_]", "", title.casefold()) for title in export.rows[0]]
    wanted = (re.sub(r"[\W_]", "", title.casefold()) for title in titles)
    return [header.index(title) for title in wanted if title in header]


def _titles(export: Export, pattern: str) -> dict[int, re.Match[str]]:
    found = (re.fullmatch(pattern, _plain(title), re.I | re.S) for title in export.rows[0])
    return {index: match for index, match in enumerate(found) if match}


def _canvas(export: Export) -> Layout | None:
    keys, titles = columns(export, "ID"), _titles(export, r"(.+?) ?\(\d+\)")
    if not keys or not (titles or columns(export, "Section")):
        return None
    # The row of points possible is the last above the students.
    above = [row for row in export.rows[1:4] if not row[keys[0]].strip()]
    maxima = {n: _plain(row[n]) for row in above for n in titles if re.search(r"\d", row[n])}
    assignments = [Assignment(n, match[1], maxima.get(n, "")) for n, match in titles.items()]
    names = columns(export, "FirstName", "LastName") or columns(export, "Student") or [0]
    ids = columns(export, "SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
    section = columns(export, "Section") or [max(0, min(titles) - 1)]
    return Layout(CANVAS, keys[0], names, assignments, sorted({*names, *keys, *ids, *section}))


def _blackboard(export: Export) -> Layout | None:
    titles = _titles(export, r"(.+?)(?: ?\[([^\[]*)\])? ?\| ?\d+")
    keys = columns(export, "Username") or [2] * (min(titles, default=0) > 2)
    if not titles or not keys:
        return None
    assignments = [
        Assignment(index, match[1], most[0] if (most := re.search(_NUMBER, match[2] or "")) else "")
        for index, match in titles.items()
        if "up to" not in (match[2] or "") and match[1] not in ("Total", "Weighted Total")
    ]
    names = columns(export, "First Name", "Last Name") or [1, 0] * (keys == [2])
    return Layout(BLACKBOARD, keys[0], names, assignments, sorted({*range(min(titles)), *keys}))


def _brightspace(export: Export) -> Layout | None:
    keys = sorted(columns(export, "OrgDefinedId", "Username"))
    titles = _titles(export, r"(.+?) Points Grade(?: ?<(.*)>)?")
    if not keys or not (titles or columns(export, END_OF_LINE)):
        return None
    assignments = []
    for index, match in titles.items():
        most = re.search(rf"(?i)Max ?Points: ?({_NUMBER})", match[2] or "")
        assignments.append(Assignment(index, match[1], most[1] if most else ""))
    key = max(keys, key=lambda n: sum(bool(row[n].strip("# ")) for row in export.rows))
    return Layout(BRIGHTSPACE, key, columns(export, "First Name", "Last Name"), assignments, keys)


def _moodle(export: Export) -> Layout | None:
    """Go by the titles if they are in English, and else by what the columns hold."""
    header, *rows = export.rows
    key = (columns(export, "Identifier") or [0])[0]
    rows = [row for row in rows if re.fullmatch(r"\D+\d+", row[key].strip())]
    if not rows:
        return Layout(MOODLE, key, [], [], []) if columns(export, "Identifier") else None
    held = [{row[n].strip() for row in rows} for n in range(len(header))]
    fixed = [
        n for n, cells in enumerate(held) if len(cells) == 1 and re.fullmatch(_NUMBER, min(cells))
    ]
    times = [n for n, cells in enumerate(held) if all(c == "-" or _has_year(c) for c in cells)]
    most = columns(export, "Maximum grade") or [n for n in fixed if times and n < times[0]][-1:]
    if columns(export, "Identifier") and not (most and rows[0][most[0]].strip()):
        raise KitError(
            f"{export.path} has no maximum grade. In Moodle, set the assignment's type of grade "
            "to Point, and download the worksheet again."
        )
    if not most:
        return None
    grade = (columns(export, "Grade") or [most[0] - 1])[0]
    found = {
        "status": columns(export, "Status"),
        "time": columns(export, "Last modified (submission)") or times,
        "open": columns(export, "Grade can be changed"),
    }
    names = columns(export, "Full name") or [1] * (not columns(export, "Identifier") and grade > 2)
    assignments = [Assignment(grade, header[grade], _plain(rows[0][most[0]]))]
    facts = {fact: where[0] for fact, where in found.items() if where}
    return Layout(MOODLE, key, names, assignments, list(range(len(header))), facts)


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip()


def _has_year(cell: str) -> bool:
    return bool(re.search(r"(?<!\d)20\d\d(?!\d).*\d\d", cell))

"""Recognizing each site's export, and which of its columns is what."""

import re
import unicodedata
from dataclasses import dataclass, field

from labkit.errors import KitError
from labkit.gradebook.intake.export import Export
from labkit.gradebook.student import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE

END_OF_LINE = "End-of-Line Indicator"
_NUMBER = r"\d(?:[\d.,'\s]*\d)?"


@dataclass(frozen=True)
class Assignment:
    """A column that could take the marks."""

    index: int
    title: str
    maximum: str  # as it is written, or "" if the export does not say
    id: str = ""  # the site's own number for it, if the title has one


@dataclass
class Layout:
    """Where things are in an export, by the columns' numbers."""

    site: str
    key: int  # what the site's import finds a student by
    names: list[int]  # given name first
    assignments: list[Assignment]
    kept: list[int]  # the columns that go back beside the marks
    facts: dict[str, int] = field(default_factory=dict)  # Moodle's status, times and lock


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
    keys, titles = columns(export, "ID"), _titles(export, r"(.+?) ?\((\d+)\)")
    if not keys or not (titles or columns(export, "Section")):
        return None
    # The row of points possible is the one without an id that has numbers. Sorting moves it.
    totals = {}
    for place, row in enumerate(export.rows[1:], start=1):
        maxima = tuple(_plain(row[n]) if re.search(r"\d", row[n]) else "" for n in titles)
        # Canvas indents its label. A row of averages that someone added has no such mark.
        is_labeled = row[0].startswith("  ") or row[0].strip().lower() == "points possible"
        is_on_top = not any(above[keys[0]].strip() for above in export.rows[1 : place + 1])
        has_numbers = any(re.fullmatch(_NUMBER, maximum) for maximum in maxima)
        if not row[keys[0]].strip() and any(maxima) and (is_labeled or (is_on_top and has_numbers)):
            totals[maxima] = export.lines[place]
    if len(totals) > 1:
        raise _pasted(export, max(totals.values()), "a second row of points possible")
    maxima = next(iter(totals), ("",) * len(titles))
    assignments = [
        Assignment(index, match[1], maximum, match[2])
        for (index, match), maximum in zip(titles.items(), maxima, strict=True)
    ]
    names = columns(export, "FirstName", "LastName") or columns(export, "Student") or [0]
    ids = columns(export, "SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
    section = columns(export, "Section") or [max(0, min(titles) - 1)]
    return Layout(CANVAS, keys[0], names, assignments, sorted({*names, *keys, *ids, *section}))


def _blackboard(export: Export) -> Layout | None:
    titles = _titles(export, r"(.+?)(?: ?\[([^\[]*)\])? ?\| ?(\d+)")
    keys = columns(export, "Username")
    if not keys and min(titles, default=0) > 2:  # in another language, it follows the two names
        keys = [2]
    if not titles or not keys:
        return None
    assignments = []
    for index, match in titles.items():
        title, about, number = match.groups("")
        most = re.search(_NUMBER, about)
        if "up to" not in about and title not in ("Total", "Weighted Total"):
            assignments.append(Assignment(index, title, most[0] if most else "", number))
    names = columns(export, "First Name", "Last Name") or ([1, 0] if keys == [2] else [])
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
    # Brightspace's # keeps a spreadsheet from changing an id. A bare number may have been changed.
    bare = [n for n in keys if any(re.fullmatch(r"\d[\d.,E+]*", row[n]) for row in export.rows)]
    whole = [n for n in keys if n not in bare and all(row[n].strip("# ") for row in export.rows)]
    if bare and whole:
        keys = whole
    key = max(keys, key=lambda n: sum(bool(row[n].strip("# ")) for row in export.rows))
    return Layout(BRIGHTSPACE, key, columns(export, "First Name", "Last Name"), assignments, keys)


def _moodle(export: Export) -> Layout | None:
    """Go by the titles if they are in English, and else by what the columns hold."""
    header = export.rows[0]
    is_english = bool(columns(export, "Identifier"))
    key = _first(columns(export, "Identifier"), 0)
    rows = [row for row in export.rows[1:] if re.fullmatch(r"\D+\d+", row[key].strip())]
    if not rows:
        return Layout(MOODLE, key, [], [], []) if is_english else None
    held = [{_plain(row[n]) for row in rows} for n in range(len(header))]
    times = [n for n, cells in enumerate(held) if all(c == "-" or _is_date(c) for c in cells)]
    numbers = [n for n, cells in enumerate(held) if all(re.fullmatch(_NUMBER, c) for c in cells)]
    # The maximum is the last column of numbers that the times of the last changes follow.
    most = (
        columns(export, "Maximum grade") or [n for n in numbers if n < max(times, default=0)][-1:]
    )
    if is_english and not (most and any(held[most[0]])):
        raise KitError(
            f"{export.path} has no maximum grade. In Moodle, set the assignment's type of grade "
            "to Point, and download the worksheet again."
        )
    if not most or not (is_english or most[0] < max(times, default=0)):
        return None
    maximum = _plain(rows[0][most[0]])
    for row in rows:
        if _plain(row[most[0]]) not in (maximum, ""):
            sign = f"a maximum grade of {row[most[0]]!r} where another row has {maximum!r}"
            raise _pasted(export, export.lines[export.rows.index(row)], sign)
    grade = _first(columns(export, "Grade"), most[0] - 1)
    changed = [n for n in times if n > most[0]][:2]  # of the submission, and of the grade
    # Overrides add three dates before the grade: when it opens, is due, and closes.
    dates = [n for n in range(grade) if all(c in ("", "-") or _is_date(c) for c in held[n])]
    has_dates = dates[-3:] == [grade - 3, grade - 2, grade - 1]
    found = {
        "status": columns(export, "Status") if is_english else [],
        "due": columns(export, "Due date") or ([grade - 2] if has_dates else []),
        "time": columns(export, "Last modified (submission)") or changed,
        "open": columns(export, "Grade can be changed") or ([] if is_english else [most[0] + 1]),
    }
    facts = {fact: where[0] for fact, where in found.items() if where}
    names = columns(export, "Full name")
    if not is_english and grade > 2 and len(held[1]) > len(rows) / 2:  # or it is the status
        names = [1]
    # The export strips the comments of their HTML, and the import would store them so.
    kept = [n for n in range(len(header)) if n not in columns(export, "Feedback comments")]
    if not is_english:
        kept = [n for n in kept if n <= changed[-1]]
    return Layout(
        MOODLE, key, names, [Assignment(grade, header[grade].strip(), maximum)], kept, facts
    )


def _first(indexes: list[int], otherwise: int) -> int:
    return indexes[0] if indexes else otherwise


def _pasted(export: Export, line: int, sign: str) -> KitError:
    return KitError(
        f"{export.path}, line {line}: there is {sign}, so two exports seem to be pasted together. "
        "Give each as a file of its own, with its own --roster."
    )


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip()


def has_date(cell: str) -> bool:
    """Return whether a cell holds a year and, after it, a time, in whatever language."""
    return bool(re.search(r"(?<!\d)20\d\d(?!\d).*\d\d", cell))


def _is_date(cell: str) -> bool:
    return has_date(cell) and " - " not in cell  # which parts a status from its extension

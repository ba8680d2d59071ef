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
    is_english = bool(columns(export, "Identifier"))
    key = _first(columns(export, "Identifier"), 0)
    rows = [row for row in export.rows[1:] if re.fullmatch(r"\D+\d+", row[key].strip())]
    if not rows:
        return Layout(MOODLE, key, [], [], []) if is_english else None
    sheet = _Worksheet(export, rows, is_english)
    most = sheet.maximum_column()
    if most is None:
        return None
    maximum = sheet.maximum(most)
    grade = _first(columns(export, "Grade"), most - 1)
    assignment = Assignment(grade, export.rows[0][grade].strip(), maximum)
    names, kept, facts = sheet.names(grade), sheet.kept(most), sheet.facts(grade, most)
    return Layout(MOODLE, key, names, [assignment], kept, facts)


class _Worksheet:
    """What may be a grading worksheet of Moodle, with what each of its columns holds.

    Columns go by their numbers: `grade` is that of the grade, and `most` that of its maximum.
    """

    def __init__(self, export: Export, rows: list[list[str]], is_english: bool) -> None:
        self._export = export
        self._rows = rows  # the students' only
        self._is_english = is_english
        self._columns = range(len(export.rows[0]))
        self._held = [{_plain(row[column]) for row in rows} for column in self._columns]
        self._times = [column for column in self._columns if self._holds_dates(column, {"-"})]

    def maximum_column(self) -> int | None:
        """Return the column of the maximum grade, or None if this is no worksheet.

        Raises KitError if it is one, but has no maximum.
        """
        # Without a title, it is the last column of numbers that the times of last changes follow.
        last_time = max(self._times, default=0)
        numbers = [column for column in range(last_time) if self._holds_numbers(column)]
        found = columns(self._export, "Maximum grade") or numbers[-1:]
        if not self._is_english:
            return found[0] if found and found[0] < last_time else None
        if not found or not any(self._held[found[0]]):
            raise KitError(
                f"{self._export.path} has no maximum grade. In Moodle, set the assignment's type "
                "of grade to Point, and download the worksheet again."
            )
        return found[0]

    def maximum(self, most: int) -> str:
        """Return the maximum grade as it is written. Raises KitError if the rows differ in it."""
        export = self._export
        maximum = _plain(self._rows[0][most])
        for row in self._rows:
            if _plain(row[most]) not in (maximum, ""):
                sign = f"a maximum grade of {row[most]!r} where another row has {maximum!r}"
                raise _pasted(export, export.lines[export.rows.index(row)], sign)
        return maximum

    def names(self, grade: int) -> list[int]:
        """Return the column of the names, or none if marking is blind."""
        if not self._is_english and grade > 2:
            mostly_differ = len(self._held[1]) > len(self._rows) / 2  # as statuses do not
            if mostly_differ:
                return [1]
        return columns(self._export, "Full name")

    def kept(self, most: int) -> list[int]:
        """Return the columns that go back beside the marks."""
        # The export strips the comments of their HTML, and the import would store them so.
        comments = columns(self._export, "Feedback comments")
        kept = [column for column in self._columns if column not in comments]
        if self._is_english:
            return kept
        last = self._last_changes(most)[-1]
        return [column for column in kept if column <= last]

    def facts(self, grade: int, most: int) -> dict[str, int]:
        """Return the columns of the status, the times and the lock, as far as there are any."""
        export = self._export
        status = columns(export, "Status") if self._is_english else []
        untitled_lock = [] if self._is_english else [most + 1]
        found = {
            "status": status,
            "due": columns(export, "Due date") or self._untitled_due_date(grade),
            "time": columns(export, "Last modified (submission)") or self._last_changes(most),
            "open": columns(export, "Grade can be changed") or untitled_lock,
        }
        return {fact: where[0] for fact, where in found.items() if where}

    def _untitled_due_date(self, grade: int) -> list[int]:
        """Overrides add three dates before the grade: when it opens, is due, and closes."""
        opens, due, closes = grade - 3, grade - 2, grade - 1
        dates = [column for column in range(grade) if self._holds_dates(column, {"", "-"})]
        return [due] if dates[-3:] == [opens, due, closes] else []

    def _last_changes(self, most: int) -> list[int]:
        """Return the columns that say when the submission, and then the grade, last changed."""
        return [column for column in self._times if column > most][:2]

    def _holds_dates(self, column: int, blanks: set[str]) -> bool:
        return all(_is_date(cell) for cell in self._held[column] - blanks)

    def _holds_numbers(self, column: int) -> bool:
        return all(re.fullmatch(_NUMBER, cell) for cell in self._held[column])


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

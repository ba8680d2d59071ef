"""Which submission belongs to which rows of a roster. Nothing is guessed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from labkit.errors import KitError
from labkit.gradebook.student import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, Student
from labkit.gradebook.upload.layouts import columns
from labkit.gradebook.upload.roster import SUBMISSION, Roster, Row


@dataclass
class Join:
    """The rows for each submission: one, a group's, or none."""

    rows: dict[str, list[Row]] = field(default_factory=dict)  # by the submission's id
    doubts: list[Student] = field(default_factory=list)  # whose name is not their row's


def join(roster: Roster, students: list[Student]) -> Join:
    """Join by id where the site's download has one, and else by name. Raises KitError on a tie."""
    if roster.site == MOODLE and not any(row.group for row in roster.rows):
        _find_the_groups(roster, students)
    finder, result = _Finder(roster), Join()
    written = _index(roster.rows, lambda row: [row.submission])
    claims: dict[Row, Student] = {}
    for student in students:
        rows = written.get(student.id) or finder.rows_for(student)
        result.rows[student.id] = rows
        for row in rows:
            if (other := claims.setdefault(row, student)) is not student:
                raise _tie(roster, f"both {_shown(other)} and {_shown(student)} could be {row}")
        is_by_id = len(rows) == 1 and rows[0].key == student.id and student.site in (CANVAS, MOODLE)
        if is_by_id and not rows[0].submission and not _could_be(student, rows[0]):
            result.doubts.append(student)
    return result


class _Finder:
    """Looks a submission up among the rows that the instructor has not filled in."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._rows = [row for row in roster.rows if not row.submission]
        self._keys = _index(self._rows, lambda row: [_as_id(row.key)])
        self._groups = _index(self._rows, lambda row: [_letters(row.group)])

    def rows_for(self, student: Student) -> list[Row]:
        site = self._roster.site
        has_our_id = student.site == site != BRIGHTSPACE
        own = self._keys.get(_as_id(student.id), []) if has_our_id else []
        if has_our_id and site == BLACKBOARD and (user := self._by_username(student) or own):
            return own if own and student.name != student.id else user
        if own and own[0].name and _letters(own[0].name) in _letters(student.name):
            return own
        for name in (student.name, *student.name.split(" - ")[:1]):
            if members := self._groups.get(_letters(name)):
                return members
        if own and own[0].group and not _could_be(student, own[0]):
            # Canvas gives a group the id of a member. Moodle's is the group's own, and no one's.
            return self._groups[_letters(own[0].group)] if site == CANVAS else []
        return own if has_our_id else self._by_any_id(student) or self._by_name(student)

    def _by_username(self, student: Student) -> list[Row]:
        """Find where the assignment's title ends, which a download without receipts hides."""
        parts = student.address.split("_")
        endings = (_as_id("_".join(parts[start:])) for start in range(1, len(parts)))
        return next((self._keys[ending] for ending in endings if ending in self._keys), [])

    def _by_any_id(self, student: Student) -> list[Row]:
        if student.site not in ("", BLACKBOARD):  # another site's numbers mean nothing here
            return []
        return self._only(student, self._ids.get(_as_id(student.id), []))

    def _by_name(self, student: Student) -> list[Row]:
        if student.site == BRIGHTSPACE == self._roster.site and not self._roster.layout.names:
            raise KitError(
                f"{self._roster.export.path} has no names, and Brightspace's download has nothing "
                "else to match by. Export it again, with Last Name and First Name ticked."
            )
        keys = _name_keys(student.name)
        found = (self._names.get(key, []) for key in keys)
        return self._only(student, next(filter(None, found), []))

    def _only(self, student: Student, rows: list[Row]) -> list[Row]:
        if len(rows) > 1:
            raise _tie(self._roster, f"{_shown(student)} could be {' or '.join(map(str, rows))}")
        return rows

    @cached_property
    def _names(self) -> dict[str, list[Row]]:
        def keys(row: Row) -> list[str]:
            words = row.name.split()  # Canvas runs the family name and the given name together
            turned = ("".join(words[n:] + words[:n]) for n in range(len(words)))
            return [*_name_keys(row.name), *map(_letters, turned)]

        return _index(self._rows, keys)

    @cached_property
    def _ids(self) -> dict[str, list[Row]]:
        titles = ("SIS User ID", "SIS Login ID", "Username", "Student ID", "OrgDefinedId")
        where = columns(self._roster.export, *titles, "ID number", "Email", "Email address")

        def keys(row: Row) -> list[str]:
            ids = [row.key, *(row.cells[n] for n in where)]
            return [_as_id(text) for one in ids for text in (one, one.partition("@")[0])]

        return _index(self._rows, keys)


def _find_the_groups(roster: Roster, students: list[Student]) -> None:
    """Find the column of groups in a worksheet in another language, by the names in it."""
    names = {_letters(student.name) for student in students if student.site == MOODLE} - {""}
    for column in range(max(roster.layout.names, default=0) + 2, roster.assignment.index):
        if any(_letters(row.cells[column]) in names for row in roster.rows):
            return roster.regroup(column)


def _index(rows: list[Row], keys: Callable[[Row], Iterable[str]]) -> dict[str, list[Row]]:
    index = defaultdict(list)
    for row in rows:
        for key in set(keys(row)) - {""}:
            index[key].append(row)
    return dict(index)


def _as_id(text: str) -> str:
    """Return an id without what a spreadsheet may change: 007 can become 7, or 7.00."""
    return re.sub(r"^0*(\d+)(?:[.,]0+)?$", r"\1", text.strip().lstrip("#'").casefold())


def _words(name: str) -> list[str]:
    """Return a name's words, without case or accents."""
    plain = (
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    return re.findall(r"[^\W_]+", re.sub("['’]", "", "".join(plain)))


def _letters(name: str) -> str:
    return "".join(_words(name))


def _name_keys(name: str) -> list[str]:
    """Return a name ever more loosely. A site may put either part first."""
    exact = sorted(unicodedata.normalize("NFC", name.casefold()).replace(",", " ").split())
    return [f"={' '.join(exact)}", " ".join(sorted(_words(name))), _letters(name)] if exact else []


def _could_be(student: Student, row: Row) -> bool:
    """Return whether the download's name has any part of the row's, where both have one."""
    words = [word for word in _words(row.name) if len(word) > 1]
    is_blind = not words or student.name == row.cells[0].removesuffix(row.key).strip()
    return is_blind or any(word in _letters(student.name) for word in words)


def _shown(student: Student) -> str:
    return f"the submission of {student.name} ({student.id})"


def _tie(roster: Roster, problem: str) -> KitError:
    return KitError(
        f"{roster.export.path}: {problem}. To settle it, add a column {SUBMISSION} to that file, "
        "and write a submission's id in the row that it belongs to."
    )

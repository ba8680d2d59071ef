"""Which submissions each student has had, and which one each override was written for.

A row of overrides.csv cannot say so itself. It belongs to the submission that the last report
showed, since that is the one its author had seen.
"""

import json
from pathlib import Path

from labkit.gradebook.overrides import Override
from labkit.text import fingerprint, write_text


class History:
    """The contents of history.json. If that is lost, the record starts again from today."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "history.json"
        self._submissions: dict[str, list[tuple[str, float | None]]] = {}  # with their scores
        self._overrides: dict[str, tuple[str, str]] = {}  # the row's fingerprint, the submission
        self._text = ""
        try:
            self._text = self._path.read_text(encoding="utf-8")
            data = json.loads(self._text)
            self._submissions = {k: [(s, n) for s, n in v] for k, v in data["submissions"].items()}
            self._overrides = {key: (row, on) for key, (row, on) in data["overrides"].items()}
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            pass

    def see(self, student: str, submission: str, score: float | None, row: Override | None) -> None:
        """Record a student's present submission, its score, and their override."""
        before = self.current(student)
        if submission:  # the first release kept no fingerprint of the code alone
            own = self._submissions.setdefault(student, [])
            if own and own[-1][0] == submission:
                own.pop()
            own.append((submission, score))
        written, on = self._overrides.pop(student, ("", ""))
        if row:
            said = fingerprint(ascii((row.points, row.comment, row.adjust, row.note)).encode())
            on = on if said == written else before
            self._overrides[student] = said, on or self.current(student)

    def current(self, student: str) -> str:
        """Return a name for a student's present submission. One that comes back has a new name."""
        own = [submission for submission, _ in self._submissions.get(student, [])]
        if not own:
            return ""
        return own[-1] if own.count(own[-1]) == 1 else f"{own[-1]}-{own.count(own[-1])}"

    def first(self, student: str) -> str:
        """Return a student's first submission on record."""
        return next((submission for submission, _ in self._submissions.get(student, [])), "")

    def overridden(self, student: str) -> str:
        """Return the submission that a student's override was written for."""
        return self._overrides.get(student, ("", ""))[1]

    def undone(self, student: str) -> str:
        """Return words for the status if an older submission has replaced a newer, or else ""."""
        own = self._submissions.get(student, [])
        order = [submission for submission, _ in own]
        if len(own) < 3 or order.index(order[-1]) > order.index(order[-2]):
            return ""
        scored = "" if own[-2][1] is None else f", which scored {own[-2][1]:g}"
        return f"a download brought back an earlier submission and undid a changed one{scored}"

    def save(self) -> None:
        """Write the file, if there is anything new."""
        text = json.dumps({"submissions": self._submissions, "overrides": self._overrides})
        if text != self._text:
            write_text(self._path, text)
            self._text = text

"""What was so when something was first seen, for what cannot say that itself.

A row of overrides.csv belongs to the submission that the last report showed, since that is the one
its author had seen. A mark belongs to the total of its day, and a worksheet's time to the
submission that it first came with.
"""

import json
from pathlib import Path

from labkit.gradebook.store.overrides import Override
from labkit.text import fingerprint, write_text


class History:
    """The contents of history.json. If that is lost, the record starts again from today."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "history.json"
        self._submissions: dict[str, list[tuple[str, float | None]]] = {}  # with their scores
        self._overrides: dict[str, tuple[str, str]] = {}  # the row's fingerprint, the submission
        self._totals: dict[str, dict[str, float]] = {}  # by student, and then by decision
        self._times: dict[str, dict[str, str]] = {}  # by student, and then by what was received
        self._text = ""
        try:
            self._text = self._path.read_text(encoding="utf-8")
            data = json.loads(self._text)
            self._submissions = {k: [(s, n) for s, n in v] for k, v in data["submissions"].items()}
            self._overrides = {key: (row, on) for key, (row, on) in data["overrides"].items()}
            self._totals = {key: dict(own) for key, own in data.get("totals", {}).items()}
            self._times = {key: dict(own) for key, own in data.get("times", {}).items()}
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
            times = (row.due, row.submitted) if row.due or row.submitted else ()
            cells = (row.points, row.comment, row.adjust, row.note, *times)
            said = fingerprint(ascii(cells).encode())
            on = on if said == written else before
            self._overrides[student] = said, on or self.current(student)

    def totals(self, student: str, decisions: list[str], total: float) -> dict[str, float]:
        """Return what the lab was out of when each of these decisions was first seen."""
        known = self._totals.pop(student, {})
        if decisions:
            self._totals[student] = {one: known.get(one, total) for one in decisions}
        return self._totals.get(student, {})

    def is_earlier_time(self, student: str, received: str, time: str) -> bool:
        """Return whether a worksheet's time first came with another submission than this."""
        own = self._times.setdefault(student, {})
        if any(seen == time for other, seen in own.items() if other != received):
            return own.get(received) != time
        own.setdefault(received, time)
        return False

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
        scored = "" if own[-2][1] is None else f", whose mark was {own[-2][1]:g}"
        return f"a download brought back an earlier submission and undid a changed one{scored}"

    def save(self) -> None:
        """Write the file, if there is anything new."""
        data = {"submissions": self._submissions, "overrides": self._overrides}
        text = json.dumps(data | {"totals": self._totals, "times": self._times})
        if text != self._text:
            write_text(self._path, text)
            self._text = text

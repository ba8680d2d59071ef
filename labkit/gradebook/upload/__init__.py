"""The way back: marks and feedback as the course site takes them, in upload/."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from labkit.errors import KitError
from labkit.gradebook.code import move_aside
from labkit.gradebook.student import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, feedback_folder
from labkit.gradebook.upload.files import (
    Return,
    feedback_name,
    feedback_zip,
    marks_file,
    read_feedback,
)
from labkit.gradebook.upload.join import join
from labkit.gradebook.upload.roster import SUBMISSION, Roster
from labkit.text import write_bytes

if TYPE_CHECKING:
    from labkit.gradebook.mark import Grade
    from labkit.gradebook.records import Folder
    from labkit.gradebook.settings import Settings

UPLOAD = "upload"


def open_roster(folder: Path, settings: Settings, given: Path | None, column: str) -> Roster | None:
    """Return the given roster, or else the one that a folder keeps, if any. Raises KitError."""
    if not given and not settings.roster:
        if column:
            raise KitError("--column names a column of the site's export: give that with --roster")
        return None
    if not given and not (folder / settings.roster).exists():
        raise KitError(f"{folder / settings.roster} is gone. Give labkit grade --roster again.")
    return Roster(given or folder / settings.roster, column, settings.column)


def keep_roster(folder: Path, settings: Settings, roster: Roster) -> None:
    """Copy a roster into a grades folder, and remember its column."""
    data, suffix = roster.export.path.read_bytes(), roster.export.path.suffix.lower()
    name = f"roster{suffix if suffix in ('.tsv', '.txt', '.xls') else '.csv'}"
    for former in {folder / name, folder / (settings.roster or name)}:
        if former.exists() and former.read_bytes() != data:
            move_aside(former, folder / "replaced")
    if not (folder / name).exists():
        write_bytes(folder / name, data)
    settings.roster, settings.column = name, roster.header[roster.assignment.index]


def write_upload(folder: Folder, grades: Sequence[Grade]) -> list[str]:
    """Bring upload/ up to date from the grades and their feedback files, if there is a roster.

    Returns sentences for the instructor. Raises KitError only if a file cannot be written.
    """
    try:
        roster = open_roster(folder.path, folder.settings, None, "")
        if roster is None:
            return []
        files, sentences = _Upload(folder, roster, grades).finished()
    except KitError as error:
        files, sentences = {}, [f"Nothing can be uploaded. {error}"]
    upload = folder.path / UPLOAD
    for path in (*upload.glob("marks.*"), *upload.glob("feedback.zip")):
        if path.name not in files:  # it would pass for today's
            path.unlink()
    for name, data in files.items():
        write_bytes(upload / name, data)
    return sentences


class _Upload:
    """Gathers what goes back to the site, and who is left out and why."""

    def __init__(self, folder: Folder, roster: Roster, grades: Sequence[Grade]) -> None:
        self._folder, self._roster = folder, roster
        self._join = join(roster, [grade.student for grade in grades])
        self._returns: list[Return] = []
        self._feedback: dict[str, str] = {}
        self._lists: dict[str, list[str]] = defaultdict(list)  # names, by what is said of them
        for grade in grades:
            self._add(grade)

    def finished(self) -> tuple[dict[str, bytes], list[str]]:
        """Return the files by name, and sentences for the instructor."""
        roster = self._roster
        matched = {row for rows in self._join.rows.values() for row in rows}
        for row in roster.rows:
            if row not in matched:
                closed = roster.why_closed(row)
                self._lists["On the roster, with no submission"].append(
                    f"{row}{closed and f' [{closed}]'}"
                )
        for student in self._join.doubts:
            self._lists[
                "Matched by id to one row, which has another name. For a group's work, add a "
                "column Group to the roster, with each member's group"
            ].append(f"{student.name} ({student.id})")
        sentences = [
            f"{what} ({len(names)}): {'; '.join(names)}." for what, names in self._lists.items()
        ]
        if roster.maximum is None:
            sentences.append(
                f"The roster does not say what {roster.assignment.title} is out of, so the marks "
                f"are not scaled: they are out of {self._folder.table.total:g}."
            )
        order = {row: place for place, row in enumerate(roster.rows)}
        self._returns.sort(key=lambda one: order[one.row])
        files = {f"marks{roster.export.path.suffix}": marks_file(roster, self._returns)}
        if self._feedback:
            files["feedback.zip"] = feedback_zip(self._feedback)
        return files, sentences

    def _add(self, grade: Grade) -> None:
        roster, student, score = self._roster, grade.student, grade.score
        rows, shown = self._join.rows[student.id], f"{student.name} ({student.id})"
        is_anonymous = student.site == CANVAS == roster.site and student.name == "anon"
        if is_anonymous and not rows:
            self._lists["Anonymous, so that only their feedback can be uploaded"].append(student.id)
        elif not rows:
            advice = f"to match one, write its id in a column {SUBMISSION} of the roster"
            self._lists[f"Submissions that match nobody on the roster; {advice}"].append(shown)
        for row in rows:
            if reason := roster.why_closed(row) or ("without a score" if score is None else ""):
                self._lists[f"Left out of the upload, as {reason}"].append(str(row))
        rows = [row for row in rows if not roster.why_closed(row)]
        if score is None or not (rows or is_anonymous):
            return

        text = read_feedback(f"{self._folder.path}/{feedback_folder(student)}")
        names = {feedback_name(roster.site, student, row) for row in rows}
        names = names or {feedback_name(roster.site, student, None)}
        self._feedback |= dict.fromkeys(sorted(names - {""}), text)
        if "" in names and roster.site != BLACKBOARD:
            self._lists[
                f"No feedback can be uploaded, as {roster.site} holds no file of theirs"
            ].append(shown)
        mark = self._scaled(score, shown)
        for row in rows:
            self._returns.append(Return(row, student, mark, text))
            if (held := roster.mark_held(row)) is not None and round(held, 2) != mark:
                self._lists["The upload replaces their mark on the site"].append(
                    f"{row}, {held:g} by {mark:g}"
                )

    def _scaled(self, score: float, shown: str) -> float:
        """Return a score on the scale of the site's column."""
        most, total = self._roster.maximum, self._folder.table.total
        mark = round(max(0, score) * (most / total if most and total else 1) + 1e-9, 2)
        if most and mark > most and self._roster.site == MOODLE:
            self._lists[f"Cut to {most:g}, since Moodle skips a mark above that"].append(shown)
            return most
        if most and mark > most and self._roster.site == BRIGHTSPACE:
            self._lists[
                f"Above {most:g}, which Brightspace cuts unless the item can exceed it"
            ].append(shown)
        return mark

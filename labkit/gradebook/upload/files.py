"""The two files that go back to the site: the marks, and the feedback."""

import html
import io
import os
import re
import zipfile
from dataclasses import dataclass

from labkit.gradebook.student import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, Student
from labkit.gradebook.upload.layouts import END_OF_LINE
from labkit.gradebook.upload.roster import Roster, Row

_FEEDBACK_COLUMNS = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]


@dataclass(frozen=True)
class Return:
    """What one row of the roster gets."""

    row: Row
    student: Student
    mark: float  # on the site's scale
    feedback: str


def marks_file(roster: Roster, returns: list[Return]) -> bytes:
    """Return the export with these rows alone, and their marks filled in.

    Other assignments are left out: their cells would put back what the site held when it
    exported them, and a blank would erase a mark entered since.
    """
    column = roster.assignment.index
    kept = sorted({*roster.layout.kept, column} - {*roster.added})
    above = [row for row in roster.export.rows[1:4] if not row[roster.layout.key].strip()]
    rows = [[row[n] for n in kept] for row in (roster.header, *above * (roster.site == CANVAS))]
    rows = [row for row in rows if any(row)]
    own = _feedback_columns(roster)
    if roster.site == BLACKBOARD:
        rows[0] += [roster.header[n] for n in own] or _FEEDBACK_COLUMNS
    elif roster.site == BRIGHTSPACE:
        rows[0].append(END_OF_LINE)
    for one in returns:
        mark = f"{one.mark:.2f}".replace(".", roster.decimal_mark or ".")
        rows.append([mark if n == column else one.row.cells[n] for n in kept])
        if roster.site == BLACKBOARD:
            rows[-1] += _with_feedback([one.row.cells[n] for n in own] or [""] * 4, one.feedback)
        elif roster.site == BRIGHTSPACE:
            rows[-1].append("#")
    return roster.export.encode(rows)


def _feedback_columns(roster: Roster) -> list[int]:
    """Return the four columns that follow a mark in Blackboard, if it was exported with them."""
    following = range(roster.assignment.index + 1, len(roster.header))[:4]
    own = [n for n in following if "|" not in roster.header[n] and n not in roster.added]
    return own if len(own) == 4 else []


def _with_feedback(cells: list[str], feedback: str) -> list[str]:
    """Return Blackboard's four cells, with the feedback below any comment that is there."""
    notes, notes_format, earlier, form = cells
    ours = _as_html(feedback)
    if earlier.strip() and form.strip().upper().startswith("PLAIN"):
        earlier, form = _as_html(earlier), ""
    text = earlier if ours in earlier else f"{earlier}<br><br>{ours}" if earlier.strip() else ours
    return [notes, notes_format, text, "HTML" if form.strip() == "HTML" else "SMART_TEXT"]


def _as_html(text: str) -> str:
    escaped = re.sub("(?m)^ | (?= )", "&nbsp;", html.escape(text.strip())).replace("\n", "<br>")
    return re.sub("^[=+@-]", lambda sign: f"&#{ord(sign[0])};", escaped)  # or Excel sees a formula


def feedback_name(site: str, student: Student, row: Row | None) -> str:
    """Return the name by which a site finds a feedback file's student, or "" if there is none."""
    if site == CANVAS == student.site and student.address:
        # Canvas takes the first two numbers between underscores for the ids.
        name = re.sub(r"[\W_]+", "-", student.name).strip("-")
        name = name if name and not name.isdigit() else f"student{name}"
        return f"{name[:60]}_{student.id}_{student.address}_feedback.txt"
    if site == MOODLE and row:  # a member's own number, since a group's could be someone else's
        name = " ".join(re.findall(r"[^\W_]+", row.name))[:60] or "Participant"
        return f"{name}_{row.key}_assignsubmission_file/feedback.txt"
    if site == BRIGHTSPACE == student.site and student.address:
        return f"{student.address}/feedback.txt"
    return ""


def feedback_zip(files: dict[str, str]) -> bytes:
    """Return a zip of these texts. It is not compressed, since it is made again at every save."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), f"\ufeff{text}".encode("utf-8", "replace"))
    return data.getvalue()


def read_feedback(folder: str) -> str:
    """Return a student's feedback as one text, with the puzzles that lie beside it at its end."""
    parts: list[str] = []
    for name in sorted(os.listdir(folder), key=lambda name: (name != "feedback.txt", name)):
        if name.endswith((".txt", ".in")) and not name.startswith("."):
            with open(os.path.join(folder, name), "rb") as file:
                text = file.read().decode("utf-8-sig", "replace")
            parts.append(f"Save this as {name}:\n{text}" if parts else text)
    return "\n".join(parts)

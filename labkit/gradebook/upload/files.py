"""The files that go back to a site: the marks, and the feedback."""

import html
import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import replace

from labkit.gradebook.intake.layouts import END_OF_LINE, Assignment
from labkit.gradebook.intake.roster import Roster, Row, is_rounded
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.student import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    MOODLE,
    Student,
    feedback_folder,
)
from labkit.gradebook.upload.plan import Plan, Return, Target

UPLOAD = "upload"
_FEEDBACK_COLUMNS = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
_NOTHING = "No submission was received."


def upload_files(plan: Plan, feedback: Callable[[Grade], str]) -> dict[str, bytes]:
    """Return the files by name. Those whose feedback cannot go are added to the plan's lists."""
    files = {}
    for number, target in enumerate(plan.targets.values(), start=1):
        if target.column is None:
            continue
        returns = [
            replace(one, feedback=feedback(plan.book.grades[one.student.id]))
            if one.student
            else replace(one, feedback=_NOTHING)
            for one in target.returns
        ]
        suffix = "" if number == 1 else f"-{number}"
        name = f"marks{suffix}{target.roster.export.path.suffix}"
        files[name] = marks_table(target.roster, target.column, returns)
        texts = _feedback_files(plan, target, returns)
        if target.roster.site == CANVAS:
            texts |= {feedback_name(CANVAS, g.student, None): feedback(g) for g in plan.anonymous}
        texts.pop("", None)
        if texts:
            files[f"feedback{suffix}.zip"] = feedback_zip(texts)
    return files


def _feedback_files(plan: Plan, target: Target, returns: list[Return]) -> dict[str, str]:
    """Return the texts for a site's zip, by name."""
    site, join, texts = target.roster.site, plan.book.join, {}
    for one in returns:
        if one.student is None or site == BLACKBOARD:
            continue
        is_team = join.matches[one.student.id].is_team and one.student.site == site
        # A site hands a team's file on to each member, and Moodle takes one for anybody.
        # Otherwise it has to answer something that this very student handed in.
        is_alone = len(join.rows(one.student.id)) == 1
        is_theirs = one.student.id == one.key if site == CANVAS else is_alone
        can_carry = is_team or site == MOODLE or is_theirs
        carrier = one.student if can_carry else join.own_work.get(one.row)
        name = feedback_name(site, carrier, None if is_team else one.row) if carrier else ""
        texts[name] = one.feedback
        file = f"{feedback_folder(one.student)}/feedback.txt"
        if not name and one.student.site != site:
            remark = f"The work did not come through {site}, so its feedback cannot go back there"
            plan.remarks.append(f"{remark}. It is in the folder feedback/.")
        elif not name:
            remark = f"{site} holds no file of theirs to attach feedback to, so send it yourself"
            plan.lists.setdefault(remark, []).append(f"{one.row}, {file}")
        elif site == CANVAS and carrier and carrier.feedback_as:
            remark = (
                "Canvas will give their feedback a name that does not open until it ends in .txt"
            )
            plan.lists.setdefault(remark, []).append(f"{one.row}, {carrier.feedback_as}")
    return texts


def marks_table(roster: Roster, column: Assignment, returns: list[Return]) -> bytes:
    """Return the export with these rows alone, and their marks filled in.

    Other assignments are left out: their cells would put back what the site held when it
    exported them, and a blank would erase a mark entered since.
    """
    kept = sorted({*roster.layout.kept, column.index} - {*roster.added})
    rows = [[row[n] for n in kept] for row in (roster.header, *_rows_above(roster))]
    rows = [row for row in rows if any(row)]
    own = _feedback_columns(roster, column)
    if roster.site == BLACKBOARD:
        rows[0] += [roster.header[n] for n in own] or _FEEDBACK_COLUMNS
    elif roster.site == BRIGHTSPACE:
        rows[0].append(END_OF_LINE)
    for one in returns:
        cells = _with_sound_ids(roster, one)
        cells[column.index] = f"{one.mark:.2f}".replace(".", roster.decimal_mark or ".")
        rows.append([cells[n] for n in kept])
        if roster.site == BLACKBOARD:
            rows[-1] += _with_feedback([cells[n] for n in own] or [""] * 4, one.feedback)
        elif roster.site == BRIGHTSPACE:
            rows[-1].append("#")
    return roster.export.encode(rows)


def _rows_above(roster: Roster) -> list[list[str]]:
    """Return the rows that Canvas has between its header and its students."""
    above = []
    for row in roster.export.rows[1:] if roster.site == CANVAS else []:
        if row[roster.layout.key].strip():
            break
        above.append(row)
    return above


def _with_sound_ids(roster: Roster, one: Return) -> list[str]:
    """Return a row's cells, with its true id, and without others that a spreadsheet rounded."""
    cells = ["" if is_rounded(cell) else cell for cell in one.row.cells]
    key, written = one.key or one.row.key, one.row.cells[roster.layout.key].strip()
    if roster.site != MOODLE and written.lstrip("#") != key:
        cells[roster.layout.key] = f"#{key}" if written.startswith("#") else key
    return cells


def _feedback_columns(roster: Roster, column: Assignment) -> list[int]:
    """Return the four columns that follow a mark in Blackboard, if it was exported with them."""
    following = range(column.index + 1, len(roster.header))[:4]
    own = [n for n in following if "|" not in roster.header[n] and n not in roster.added]
    return own if len(own) == 4 else []


def _with_feedback(cells: list[str], feedback: str) -> list[str]:
    """Return Blackboard's four cells, with the feedback below any comment that is there."""
    notes, notes_format, earlier, form = cells
    ours = _as_html(feedback)
    if earlier.strip() and form.strip().upper().startswith("PLAIN"):
        earlier, form = _as_html(earlier), ""
    text = earlier
    if ours not in earlier:
        text = f"{earlier}<br><br>{ours}" if earlier.strip() else ours
    return [notes, notes_format, text, "HTML" if form.strip() == "HTML" else "SMART_TEXT"]


def _as_html(text: str) -> str:
    escaped = re.sub("(?m)^ | (?= )", "&nbsp;", html.escape(text.strip())).replace("\n", "<br>")
    return re.sub("^[=+@-]", lambda sign: f"&#{ord(sign[0])};", escaped)  # or Excel sees a formula


def feedback_name(site: str, student: Student, row: Row | None) -> str:
    """Return the name by which a site finds a feedback file's student, or "" if there is none.

    Moodle finds one student by their `row`, and a team, with none, by the download's number.
    """
    if site == CANVAS == student.site and student.address:
        # Canvas takes the first two numbers between underscores for the ids.
        name = re.sub(r"[\W_]+", "-", student.name).strip("-")
        name = name if name and not name.isdigit() else f"student{name}"
        return f"{name[:60]}_{student.id}_{student.address}_feedback.txt"
    if site == MOODLE and (row or (student.site == MOODLE and student.id.isdigit())):
        whose, number = (row.name, row.key) if row else (student.name, student.id)
        name = " ".join(re.findall(r"[^\W_]+", whose))[:60] or "Participant"
        ending = "_" if student.address.endswith("_") else ""  # as the download had it
        return f"{name}_{number}_assignsubmission_file{ending}/feedback.txt"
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

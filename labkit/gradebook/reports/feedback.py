"""All that a student is told. It stands alone, since a site carries no file beside it."""

import textwrap

from labkit.checks.report import Places, body, printable, save_puzzles
from labkit.gradebook.marks.grade import SEARCH_CAP, Grade
from labkit.gradebook.store.own_files import OwnFiles
from labkit.gradebook.student import feedback_folder


def feedback_text(grade: Grade) -> str:
    """Return the mark and the comments, what went wrong, and the arithmetic. No private note."""
    result, table = grade.counted, grade.table
    opening = [_heading(grade)]
    if grade.comment:
        opening.append(f"Comment: {grade.comment}")
    parts = ["\n".join(opening), _comments_on_lines(grade)]
    parts.append("\n".join(f"Note: {note}." for note in grade.student.notes))
    if grade.fails_lab and grade.decided.answers.get("cap") is False:
        parts.append("Your instructor has decided that this design does not fail the lab.")
    if grade.search_cap and grade.decided.answers.get(SEARCH_CAP) is False:
        parts.append("Your instructor has decided that your program counts as a search.")
    if grade.automatic is not None:
        told = body(result, table, Places(inline=True), grade.set_points or None)
        parts.append(f"{told.rstrip()}\nScore: {grade.automatic:g}/{table.checks_total:g}")
    elif grade.score is None:
        parts.append(result.message)
    parts.append(_final_score(grade))
    return printable("\n\n".join(filter(None, parts))) + "\n"


def save_feedback(own: OwnFiles, grade: Grade, text: str) -> None:
    """Write a student's feedback, with its puzzles beside it for the instructor to try."""
    folder = feedback_folder(grade.student)
    save_puzzles(grade.result, own.folder / folder)
    own.write(f"{folder}/feedback.txt", f"\ufeff{text}".encode("utf-8", "replace"))


def _heading(grade: Grade) -> str:
    title = grade.table.title or grade.result.lab.replace("-", " ").capitalize()
    if grade.score is None:
        return f"{title}, for {grade.name}: the mark is not settled yet"
    so_far = ", so far" if grade.waits else ""
    return f"{title}, for {grade.name}: {grade.score:g} out of {grade.table.total:g}{so_far}"


def _comments_on_lines(grade: Grade) -> str:
    def in_order(place: str) -> tuple[str, int, str]:
        file, _, number = place.rpartition(":")
        return file, len(number), number

    comments, lines = grade.decided.subjects("line"), []
    for place in sorted(comments, key=in_order):
        earlier = " of your earlier submission" if f"line {place}" in grade.decided.stale else ""
        lines += [f"Comment on {place}{earlier}", textwrap.indent(comments[place], "    ")]
    return "\n".join(lines)


def _final_score(grade: Grade) -> str:
    """Return how the mark comes about, unless it is simply the checks' score."""
    if grade.score is None:
        return ""
    score = f"{grade.score:g}/{grade.table.total:g}"
    if len(grade.parts) == 1:
        is_set = "points" in grade.decided.answers
        return f"Final score, set by your instructor: {score}" if is_set else ""
    lines = [f"{points:>7g}  {reason}" for reason, points in grade.parts.items()]
    floor = " (no mark is below 0)" if sum(grade.parts.values()) < -0.005 else ""
    return "\n".join([*lines, f"Final score: {score}{floor}"])

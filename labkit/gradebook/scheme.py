"""Setting a grades folder up: its seed, its cases, and its own copy of the course.

The copy is a course folder whose course.ini is the whole table. It is made anew from the
instructor's table and course for as long as those can be found. Once edited, it is the original.
"""

import re
import shutil
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from labkit.chance import draw_seed
from labkit.checks.cases import make_case_set, read_cases
from labkit.course import ini
from labkit.course.folder import SETTINGS, course_files, find_course, table_file
from labkit.course.own_cases import own_cases
from labkit.course.table import Table, read_table, table_text
from labkit.errors import KitError
from labkit.gradebook.code import files_fingerprint, move_aside
from labkit.gradebook.settings import CASES, COPY, RUN, Settings, settings_for
from labkit.running.files import write_files
from labkit.text import write_text


def prepare(
    folder: Path, lab: str, seed: str | None, points: Path | None, course: Path | None = None
) -> list[str]:
    """Start a folder, or bring it up to date, and return sentences for the instructor.

    A seed, table or course that is not given is the one used before. Raises KitError.
    """
    say: list[str] = []
    is_new = not (folder / RUN).exists()
    settings = settings_for(folder, lab, seed, say)
    settings.seed = seed or settings.seed or draw_seed()
    _copy_course(folder, settings, points and points.resolve(), find_course(lab, course), say)
    settings.save(folder)
    _make_cases(folder, settings, [] if is_new else say)
    if settings.checks_alone:
        own = own_table(settings) or folder / settings.course / SETTINGS
        file = (
            own
            if (settings.course or own_table(settings)) and own.exists()
            else folder / COPY / SETTINGS
        )
        say.append(
            "This class was first graded without partial credit, so it stays on the checks alone. "
            f"To turn that on, put partial_credit = on under [rules] in {file}, and grade again."
        )
    return say


def kept_table(folder: Path, settings: Settings) -> Table:
    """Return the table that a folder is scored by. Raises KitError."""
    if (folder / COPY / SETTINGS).exists():
        return read_table(settings.lab, course=folder / COPY)
    if not settings.checks_alone:
        raise KitError(f"{folder / COPY / SETTINGS} is missing. Restore it, or run labkit grade.")
    return replace(
        read_table(settings.lab, _remembered_table(folder, settings)), partial_credit=False
    )


def own_table(settings: Settings) -> Path | None:
    """Return the instructor's own table, unless the folder has just the lab's."""
    is_the_labs = PureWindowsPath(settings.points).parts[-3:] == table_file(settings.lab).parts[-3:]
    return Path(settings.points) if settings.points and not is_the_labs else None


def _copy_course(
    folder: Path, settings: Settings, points: Path | None, course: Path | None, say: list[str]
) -> None:
    lab, copy = settings.lab, (folder / COPY).resolve()
    has_copy = (copy / SETTINGS).exists()
    is_edited = has_copy and _fingerprint(copy) != settings.copy
    if has_copy and not {points, course} - {None, copy, copy / SETTINGS}:
        originals = [folder / path for path in (settings.points, settings.course) if path]
        gone = [path for path in originals if not path.exists()]
        if is_edited or gone or points or course:
            table = read_table(lab, course=copy)
            own_cases(lab, table)
            settings.checks_alone &= not table.partial_credit
            if own := own_table(settings) or settings.course:
                reason = "is not here" if gone else f"is set aside, since {copy} has been edited"
                say.append(f"{gone[0] if gone else own} {reason}. The folder's own copy is used.")
            return

    former = folder / settings.course if settings.course else None
    if not points and course in (None, former):
        points = _remembered_table(folder, settings) if settings.points or not former else None
    remembered = str(course or former or "")
    if former and not course:
        course = former if former.exists() else copy
    own_cases(lab, read_table(lab, points, course))
    settings.points, settings.course = str(points or ""), remembered
    text = table_text(lab, points, course)
    theirs = [file for file in (course and course / SETTINGS, own_table(settings)) if file]
    if any(s.key == "partial_credit" for file in theirs for s in ini.read_settings(file)):
        settings.checks_alone &= not read_table(lab, points, course).partial_credit
    elif settings.checks_alone:
        text = re.sub(r"(?m)^partial_credit = .*\n", "", text)
        text = text.replace("[rules]\n", "[rules]\npartial_credit = off\n")
    files = course_files(course) | {SETTINGS: text.encode()}
    if is_edited:
        say.append(
            f"Your edits to {copy} are undone, and kept in {move_aside(copy, folder / 'replaced')}."
        )
    if files != course_files(copy):
        for part in ("boards", "checks"):
            shutil.rmtree(copy / part, ignore_errors=True)
        write_files(files, copy)
    settings.copy = _fingerprint(copy)


def _remembered_table(folder: Path, settings: Settings) -> Path:
    """Return the remembered table, which may have moved along with the folder."""
    if not own_table(settings):
        return table_file(settings.lab)
    name = PureWindowsPath(settings.points).name  # which reads either kind of slash
    for path in (Path(settings.points), folder / name, folder.resolve().parent / name):
        if path.is_file():
            return path.resolve()
    raise KitError(
        f"{settings.points}, this folder's table of points, is gone. Put it in {folder}, or give "
        f"--points another; the lab's own is {table_file(settings.lab)}"
    )


def _fingerprint(copy: Path) -> str:
    return files_fingerprint(course_files(copy))


def _make_cases(folder: Path, settings: Settings, say: list[str]) -> None:
    """Write the seed's cases, unless they are there: a later kit may make more from one seed."""
    path = folder / CASES
    try:
        if read_cases(settings.lab, path).seed == settings.seed:
            return
    except KitError:
        lost = "damaged" if path.exists() else "missing"
        say.append(f"{path} is {lost}, so it is made anew from the seed {settings.seed}.")
    write_text(path, make_case_set(settings.lab, settings.seed).to_json())

"""Setting a grades folder up: its seed, its cases, and its own copy of the course.

The copy is a course folder whose course.ini is the whole table. It is made anew from the
instructor's table and course for as long as those can be found. Once edited, it is the original.
"""

import re
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from labkit.chance import draw_seed
from labkit.checks.cases import make_case_set, read_cases
from labkit.course import ini
from labkit.course.folder import (
    SETTINGS,
    course_files,
    course_fingerprint,
    find_course,
    misplaced_files,
    own_check_files,
    table_file,
)
from labkit.course.in_use import use_course
from labkit.course.own_cases import own_cases
from labkit.course.table import Table, read_table, table_text
from labkit.errors import KitError
from labkit.gradebook.store.code import files_fingerprint, move_aside
from labkit.gradebook.store.decisions import kind_of, read_decisions
from labkit.gradebook.store.published import published_points
from labkit.gradebook.store.records import read_records
from labkit.gradebook.store.settings import CASES, COPY, RUN, Settings, settings_for
from labkit.running.files import write_files
from labkit.text import fingerprint, patiently, write_bytes, write_text

NO_CAP = 100  # the value of no_search that turns it off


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
    _notice_earlier_rules(folder, settings)
    _copy_course(folder, settings, points and points.resolve(), find_course(lab, course), say)
    table = kept_table(folder, settings)
    settings.checks_alone &= not table.partial_credit
    settings.no_search_off &= table.no_search == NO_CAP
    settings.save(folder)
    _make_cases(folder, settings, [] if is_new else say)
    if settings.kept_conditions not in ("", conditions(folder, table)):
        settings.kept_conditions = ""
        settings.save(folder)
    return say + _advice_on_rules(folder, settings)


def kept_table(folder: Path, settings: Settings) -> Table:
    """Return the table that a folder is scored by. Raises KitError."""
    copy = folder / COPY
    if (copy / SETTINGS).exists():
        use_course(copy.resolve())
        table = read_table(settings.lab, course=copy)
        return table if _sets(copy / SETTINGS, "no_search") else replace(table, no_search=NO_CAP)
    if not settings.checks_alone:
        raise KitError(f"{copy / SETTINGS} is missing. Restore it, or run labkit grade.")
    table = read_table(settings.lab, _remembered_table(folder, settings))
    return replace(table, partial_credit=False, no_search=NO_CAP)


def conditions(folder: Path, table: Table) -> str:
    """Return a text that changes with all that a result depends on, but the kit and the student."""
    rules = (sorted(table.limits.items()), table.strict_containers, table.no_search < NO_CAP)
    cases = (folder / CASES).read_bytes() if (folder / CASES).exists() else b""
    words = {key: text for key, text in table.words.items() if ini.key_of(text) != key}
    own = course_fingerprint(table.course) + (repr(words) if words else "")
    return fingerprint(repr(rules).encode(), own.encode(), cases)


def own_table(settings: Settings) -> Path | None:
    """Return the instructor's own table, unless the folder has just the lab's."""
    is_the_labs = PureWindowsPath(settings.points).parts[-3:] == table_file(settings.lab).parts[-3:]
    return Path(settings.points) if settings.points and not is_the_labs else None


def _notice_earlier_rules(folder: Path, settings: Settings) -> None:
    """Record that a folder was graded before the cap on programs with no search, if it was."""
    table = folder / COPY / SETTINGS
    if not table.exists():
        settings.no_search_off |= settings.checks_alone
    elif not settings.no_search_off and not _sets(table, "no_search"):
        settings.no_search_off = True
        is_edited = _fingerprint(folder / COPY) != settings.copy
        run = folder / RUN
        is_newer = not run.exists() or table.stat().st_mtime > run.stat().st_mtime
        if not (is_edited and is_newer):  # or the results may be from other limits
            settings.kept_conditions = conditions(folder, kept_table(folder, settings))


def _advice_on_rules(folder: Path, settings: Settings) -> list[str]:
    """Return how to turn on each rule that is newer than the class's first grading."""
    copy = folder / COPY
    own = own_table(settings) or (settings.course and folder / settings.course / SETTINGS)
    is_in_use = own and own.exists() and _fingerprint(copy) == settings.copy
    where = f"under [rules] in {own if is_in_use else copy / SETTINGS}, and grade again."
    advice = []
    if settings.checks_alone:
        advice.append(
            "This class was first graded without partial credit, so it stays on the checks alone. "
            f"To turn that on, put partial_credit = on {where}"
        )
    if settings.no_search_off:
        advice.append(
            "This class was first graded without the cap on a program that has no backtracking "
            "search, so it keeps the rules that it had. To turn the new ones on, put "
            f"no_search = {read_table(settings.lab).no_search:g} {where}"
        )
    return advice


def _sets(file: Path, key: str) -> bool:
    return any(setting.key == key and setting.text for setting in ini.read_settings(file))


def _copy_course(
    folder: Path, settings: Settings, points: Path | None, course: Path | None, say: list[str]
) -> None:
    """Make the copy anew from the instructor's table and course, unless it must stand as it is."""
    copy = (folder / COPY).resolve()
    has_copy = (copy / SETTINGS).exists()
    is_edited = has_copy and _fingerprint(copy) != settings.copy
    names_another = bool({points, course} - {None, copy, copy / SETTINGS})
    if has_copy and not names_another:
        originals = [folder / path for path in (settings.points, settings.course) if path]
        gone = [path for path in originals if not path.exists()]
        if is_edited or gone or points or course:
            _require_usable(settings.lab, None, copy)
            if own := own_table(settings) or settings.course:
                reason = "is not here" if gone else f"is set aside, since {copy} has been edited"
                say.append(f"{gone[0] if gone else own} {reason}. The folder's own copy is used.")
            return

    files = _files_for_the_copy(folder, settings, points, course)
    say += misplaced_files(settings.lab, folder / settings.course if settings.course else None)
    if is_edited:
        shelved = move_aside(copy, folder / "replaced")
        say.append(f"Your edits to {copy} are undone, and kept in {shelved}.")
    if files != (former := course_files(copy)):
        for name in former.keys() - files.keys():
            patiently((copy / name).unlink)
        write_files(files, copy)
    settings.copy = _fingerprint(copy)


def _files_for_the_copy(
    folder: Path, settings: Settings, points: Path | None, course: Path | None
) -> dict[str, bytes]:
    """Return what the copy should hold, and remember what that is made from."""
    lab = settings.lab
    former = folder / settings.course if settings.course else None
    if not points and course in (None, former) and (settings.points or not former):
        points = _remembered_table(folder, settings)
        if points != table_file(lab) and not own_table(settings):  # another kit's, edited there
            write_bytes(folder / "points.ini", points.read_bytes())
            points = (folder / "points.ini").resolve()
    remembered = str(course or former or "")
    if former and not course:
        course = former if former.exists() else (folder / COPY).resolve()
    _require_usable(lab, points, course)
    settings.points, settings.course = str(points or ""), remembered

    text = table_text(lab, points, course)
    theirs = [file for file in (course and course / SETTINGS, own_table(settings)) if file]
    for key, off, is_off in (
        ("partial_credit", "off", settings.checks_alone),
        ("no_search", NO_CAP, settings.no_search_off),
    ):
        if is_off and not any(_sets(file, key) for file in theirs):
            text = re.sub(rf"(?m)^{key} = .*\n", "", text)
            text = text.replace("[rules]\n", f"[rules]\n{key} = {off}\n")
    return course_files(course) | {SETTINGS: text.encode()}


def _require_usable(lab: str, points: Path | None, course: Path | None) -> None:
    """Raise KitError for a table, a board or a file of checks that no class can be graded by."""
    from labkit.checks.guard import require_importable  # which needs pytest

    use_course(course)
    own_cases(lab, read_table(lab, points, course))
    require_importable(own_check_files(course))


def _remembered_table(folder: Path, settings: Settings) -> Path:
    """Return the remembered table, which may have moved along with the folder."""
    if not own_table(settings):
        is_format_1 = settings.checks_alone and not (folder / COPY / SETTINGS).exists()
        return _first_releases_table(folder, settings) if is_format_1 else table_file(settings.lab)
    name = PureWindowsPath(settings.points).name  # which reads either kind of slash
    for path in (Path(settings.points), folder / name, folder.resolve().parent / name):
        if path.is_file():
            return path.resolve()
    raise KitError(
        f"{settings.points}, this folder's point table, is gone. Put it in {folder}, or give "
        f"--points another; the lab's own is {table_file(settings.lab)}"
    )


def _first_releases_table(folder: Path, settings: Settings) -> Path:
    """Return the table that gave the points in grades.csv. Raises KitError if none is found.

    The first release kept no copy, and its manual said to edit the lab's own table in place.
    """
    records = read_records(folder, settings.lab)
    published = published_points(folder, list(records))
    for key, decisions in read_decisions(folder).items():
        if any(kind_of(question) == "check" for one in decisions for question in one.answers):
            published.pop(key, None)  # a person has set those points, and no table
    for path in (table_file(settings.lab), Path(settings.points)):
        if not path.is_file():
            continue
        table = read_table(settings.lab, path)
        graded = (key for key in published if records[key].result.status == "graded")
        if all(
            abs(published[key].get(check, points) - points) < 0.01
            for key in graded
            for check, points in records[key].result.points(table).items()
        ):
            return path
    raise KitError(
        f"The points in {folder / 'grades.csv'} are not those of the lab's point table, so that "
        "was edited when this class was graded. Nothing was changed. Put your points in a file of "
        "their own, and run labkit grade with --points FILE."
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

"""A course's own boards, as cases beside those that a seed gives."""

from copy import copy
from dataclasses import replace

from labkit.checks.cases import Case, CaseSet
from labkit.course.folder import course_files
from labkit.course.table import Table
from labkit.errors import KitError
from labkit.lab import find_lab, has_instructor, instructor

HIDDEN = "boards/hidden/"  # these are graded on, but no handout gets them


def own_cases(lab: str, table: Table, hidden: bool = True) -> dict[str, tuple[str, Case]]:
    """Return the group and case of each own board, by its name. Raises KitError for a bad one."""
    if table.course is None or not has_instructor(lab):  # a handout's set holds them already
        return {}
    for path in table.course.glob(find_lab(lab).puzzles.rpartition("/")[2]):
        if path.suffix != ".txt":  # which could as well be notes
            raise KitError(f"{path} would not be graded on. Move it into {table.course / 'boards'}")
    return {
        name: instructor(lab).own_case(table.course / name, table.limits)
        for name in course_files(table.course, "boards")
        if hidden or not name.lower().startswith(HIDDEN)
    }


def with_own_cases(cases: CaseSet, table: Table, hidden: bool = True) -> CaseSet:
    """Return a set with each own board at the end of its group, and all of them in `own`."""
    if table.course is None or not has_instructor(cases.lab):
        return cases
    own = own_cases(cases.lab, table, hidden).values()
    groups, answers = copy(cases.groups), list(cases.answers)
    groups["own"] = [case for _, case in own]
    for group, case in own:
        if case not in groups[group]:
            groups[group] = [*groups[group], case]
        if case.solvable and (answer := cases.answer(case.rows)):
            answers.append("".join(answer))
    return replace(cases, groups=groups, answers=answers)

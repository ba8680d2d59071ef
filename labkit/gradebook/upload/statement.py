"""The plain statement of an upload: where it goes, how many marks, and which are held back."""

import re

from labkit.gradebook.student import BRIGHTSPACE, CANVAS, MOODLE
from labkit.gradebook.upload.plan import Plan, Target
from labkit.text import counted

_MOST_NAMES = 12  # for one reason
_DROPPED_BY_CANVAS = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)")


def statement(plan: Plan, most_names: int = _MOST_NAMES) -> list[str]:
    """Return the lines of the statement."""
    lines = [destination(plan, target) for target in plan.targets.values()]
    if plan.book.roster_problem:
        lines.append(f"No marks go to the site. {plan.book.roster_problem}")
    elif not lines:
        lines.append("No marks go to a site, since no --roster was given.")
    held = sum(map(len, plan.held.values()))
    if held:
        lines.append(f"{'Held back' if plan.targets else 'Not ready'}: {held}.")
    elif plan.targets:
        lines.append("None is held back.")
    for reason, names in plan.held.items():
        more = [f"and {len(names) - most_names} more"] if len(names) > most_names else []
        lines.append(f"  {reason} ({len(names)}): {'; '.join(names[:most_names] + more)}")
    return lines


def destination(plan: Plan, target: Target) -> str:
    """Return the sentence on one roster's site, column, scale and number of marks."""
    site, total = target.roster.site, plan.book.folder.table.total
    if target.column is None:
        return f"{site}: no marks go, since it is not sure into which column."
    where = f'{site}, column "{target.column.title}"'
    if not target.maximum:
        return f"{where}: no marks go, since it is not sure what that is out of."
    scaled = f" (scaled from {total:g})" if target.maximum != total else ""
    count = len(target.returns)
    going = f"{counted(count, 'mark')} {'goes' if count == 1 else 'go'}"
    if zeros := sum(one.student is None for one in target.returns):
        going += f", with {counted(zeros, 'zero')} for missing work"
    return f"{where}, out of {target.maximum:g}{scaled}: {going}."


def remarks(plan: Plan) -> list[str]:
    """Return what else should be known before the upload."""
    said = [f"{what} ({len(names)}): {'; '.join(names)}." for what, names in plan.lists.items()]
    said += plan.remarks
    book = plan.book
    sites = {roster.site for roster in plan.targets} | {
        g.student.site for g in book.grades.values()
    }
    if CANVAS in sites and book.folder.table.late:
        said.append(
            "Canvas has a late policy of its own. If that is on in your course, late work is "
            "charged twice: turn it off, or take [late] out of your point table."
        )
    for roster, target in plan.targets.items():
        title = target.column.title if target.column else ""
        if roster.site == CANVAS and (words := _DROPPED_BY_CANVAS.search(title)):
            said.append(
                f'Canvas\'s import drops a column with "{words[0]}" in its title, as {title} has. '
                "Rename the assignment in Canvas, and give --roster a new export."
            )
        if roster.site == BRIGHTSPACE and not roster.layout.names and plan.questions:
            said.append(
                "The roster has no names, and Brightspace's download has nothing else to match by. "
                "Export it again, with Last Name and First Name ticked."
            )
        if roster.site == MOODLE and target.returns:
            is_english = "status" in roster.layout.facts
            when = (
                "If you upload this worksheet a second time" if is_english else "In this language"
            )
            said.append(
                f"{when}, Moodle skips rows as out of date, unless you tick the box that allows "
                "updating records that were modified more recently."
            )
    return list(dict.fromkeys(said))

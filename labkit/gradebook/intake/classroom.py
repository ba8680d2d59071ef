"""GitHub Classroom: its clones, named <assignment>-<login>, and its roster of whose each login is.

A commit's date is the student's to set, so a clone tells no time.
"""

import os
from dataclasses import dataclass

from labkit.gradebook.intake.export import Export
from labkit.gradebook.intake.layouts import columns
from labkit.gradebook.intake.sites import Label
from labkit.gradebook.intake.tree import Node
from labkit.gradebook.student import CLASSROOM, Student


@dataclass(frozen=True)
class Account:
    """One row of Classroom's roster."""

    identifier: str  # whatever the instructor listed the student by: an id, an address or a name
    login: str
    team: str


def read_accounts(export: Export) -> list[Account] | None:
    """Return the rows of Classroom's roster, or None if this is another table."""
    where = columns(export, "identifier", "github_username")
    if len(where) < 2:
        return None
    teams = columns(export, "group_name")
    return [
        Account(
            row[where[0]].strip(), row[where[1]].strip(), row[teams[0]].strip() if teams else ""
        )
        for row in export.rows[1:]
    ]


def clone_labels(folder: Node) -> dict[str, Label]:
    """Return the clones in a folder, if it is one of Classroom's.

    A clone is named for its login only if the folder's name shows where the assignment's ends.
    """
    folders = [node for node in folder.children if node.is_folder and "-" in node.name]
    if folder.stem.endswith("-submissions"):  # as Classroom's own tool names it
        prefix = folder.stem.removesuffix("submissions")
        logins = {n.name: n.name.removeprefix(prefix) for n in folders if n.name.startswith(prefix)}
        if logins:
            return {name: _label(login, name) for name, login in logins.items()}
    clones = [n.name for n in folders if any(child.name == ".git" for child in n.children)]
    if "-" in os.path.commonprefix(clones) and 2 * len(clones) > len(folder.holders):
        return {name: _label(name, name) for name in clones}
    return {}


def _label(name: str, folder: str) -> Label:
    return Label(Student(name, folder, site=CLASSROOM, address=folder))

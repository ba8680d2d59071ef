"""A grades folder's copies of the sites' exports, each with the column that it is meant for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.intake.classroom import Account, read_accounts
from labkit.gradebook.intake.export import Export, read_export, read_exports
from labkit.gradebook.intake.roster import Roster
from labkit.gradebook.store.code import move_aside
from labkit.gradebook.store.settings import Settings
from labkit.text import write_bytes

_ACCOUNTS = "classroom.csv"


@dataclass
class Rosters:
    """The class as the sites list it."""

    # The header of the column that each is meant for. A later export may no longer have it.
    columns: dict[Roster, str] = field(default_factory=dict)
    classroom: Export | None = None

    @property
    def accounts(self) -> list[Account]:
        return (read_accounts(self.classroom) or []) if self.classroom else []


def kept_rosters(folder: Path, settings: Settings) -> Rosters:
    """Return the rosters that a folder keeps. Raises KitError."""
    for name in filter(None, (*settings.rosters, settings.accounts)):
        if not (folder / name).exists():
            raise KitError(f"{folder / name} is gone. Give labkit grade --roster again.")
    columns = {
        Roster(export): column
        for name, column in settings.rosters.items()
        for export in read_exports(folder / name)
    }
    return Rosters(columns, read_export(folder / settings.accounts) if settings.accounts else None)


def open_rosters(
    folder: Path, settings: Settings, paths: Sequence[Path], titles: Sequence[str], add: bool
) -> Rosters:
    """Return the given rosters, or else the kept ones, and change nothing. Raises KitError.

    `titles` name the columns. With `add`, a kept roster of other students stays as well.
    """
    exports = [export for path in dict.fromkeys(paths) for export in read_exports(path)]
    given = [Roster(export) for export in exports if read_accounts(export) is None]
    classroom = _classroom(folder, settings, exports)
    kept = kept_rosters(folder, settings).columns if add or not given else {}
    if titles and not (given or kept):
        raise KitError("--column names a column of the site's export: give that with --roster")
    kept = _of_other_students(kept, given)
    remembered = [column for column in settings.rosters.values() if column not in kept.values()]
    columns = {}
    for roster, column in kept.items():
        columns[roster] = _column(roster, titles, [column])
    for roster in given:
        columns[roster] = _column(roster, titles, remembered)
    _check_titles(list(columns), titles)
    return Rosters(columns, classroom)


def keep_rosters(folder: Path, settings: Settings, rosters: Rosters) -> None:
    """Copy rosters into a grades folder, and put them in its settings."""
    files, columns = {}, {}
    for number, (roster, column) in enumerate(rosters.columns.items(), start=1):
        suffix = roster.export.path.suffix.lower()
        stem = "roster" if number == 1 else f"roster-{number}"
        name = stem + (suffix if suffix in (".tsv", ".txt", ".xls") else ".csv")
        files[name], columns[name] = _contents(roster.export), column
    if rosters.classroom:
        files[_ACCOUNTS], settings.accounts = _contents(rosters.classroom), _ACCOUNTS
    for name in {*files, *settings.rosters}:
        if (folder / name).exists() and (folder / name).read_bytes() != files.get(name):
            move_aside(folder / name, folder / "replaced")
    for name, data in files.items():
        if not (folder / name).exists():
            write_bytes(folder / name, data)
    if columns:
        settings.set_rosters(columns)


def no_one_column(roster: Roster, title: str) -> KitError:
    """Return the error that lists the columns to choose from."""
    problem = f"no one column named {title}" if title else "several columns for marks"
    choices = "".join(f'\n    --column "{roster.choice(one)}"' for one in roster.assignments)
    return KitError(f"{roster.export.path} has {problem}. Give one of:{choices}")


def _classroom(folder: Path, settings: Settings, exports: list[Export]) -> Export | None:
    """Return the list of accounts among some exports, or else the kept one, if there is one."""
    for export in exports:
        if read_accounts(export) is not None:
            return export
    if settings.accounts and (folder / settings.accounts).exists():
        return read_export(folder / settings.accounts)
    return None


def _of_other_students(kept: dict[Roster, str], given: list[Roster]) -> dict[Roster, str]:
    """Return the kept rosters that share no student with a given one."""
    listed = {str(row) for roster in given for row in roster.rows}
    return {
        roster: column
        for roster, column in kept.items()
        if listed.isdisjoint(str(row) for row in roster.rows)
    }


def _check_titles(rosters: list[Roster], titles: Sequence[str]) -> None:
    """Raise KitError unless each title names just one column of some roster."""
    for title in titles:
        if not any(len(roster.titled(title)) == 1 for roster in rosters):
            raise no_one_column(rosters[-1], title)


def _column(roster: Roster, titles: Sequence[str], remembered: list[str]) -> str:
    """Return the header of the column that a roster is meant for. Raises KitError."""
    named = {one for title in titles if len(fits := roster.titled(title)) == 1 for one in fits}
    if len(named) > 1:
        raise no_one_column(roster, "")
    found = named or {column for column in map(roster.same_as, remembered) if column}
    if not found and remembered:
        return remembered[0]  # which makes a question
    if not found and not titles and len(roster.assignments) == 1:
        found = set(roster.assignments)
    if len(found) != 1:
        raise no_one_column(roster, " or ".join(titles))
    (column,) = found
    roster.out_of(column)  # which refuses a column that takes no points
    return roster.header[column.index]


def _contents(export: Export) -> bytes:
    is_whole_file = len(read_exports(export.path)) == 1
    return export.path.read_bytes() if is_whole_file else export.encode(export.rows)

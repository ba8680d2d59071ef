"""What a class is graded by: run.json, the cases, and the folder's own copy of its table."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from labkit.errors import KitError
from labkit.text import decode, write_text

# Format 1 keeps neither its table nor its students' code. Format 2 has one roster, and no answers
# to questions.
FORMAT = 3
RUN, CASES, COPY = "run.json", "cases.json", "course"


@dataclass
class Settings:
    """The contents of run.json."""

    lab: str
    seed: str = ""
    points: str = ""  # the table that the folder's copy of the course is made from
    course: str = ""  # and the course folder
    copy: str = ""  # the fingerprint of that copy when it was made, which shows an edit
    checks_alone: bool = False  # first graded before partial credit, which stays off until asked
    roster: str = ""  # the name of the folder's copy of the site's export
    column: str = ""  # and the title of its column for the marks
    unsandboxed: bool = False
    unfinished: bool = False
    problems: list[str] = field(default_factory=list)  # sentences on the last downloads
    other_rosters: list[list[str]] = field(default_factory=list)  # each with its column
    accounts: str = ""  # the name of the folder's copy of GitHub Classroom's roster
    no_search_off: bool = False  # first graded before that cap, which stays off until asked
    # While these conditions hold, an earlier kit's results stand, and are not run again.
    kept_conditions: str = ""

    @property
    def rosters(self) -> dict[str, str]:
        """The header of each roster's column for the marks, by the name of its copy."""
        first = {self.roster: self.column} if self.roster else {}
        return first | {other[0]: other[1] for other in self.other_rosters}

    def set_rosters(self, columns: dict[str, str]) -> None:
        first, *self.other_rosters = [[name, column] for name, column in columns.items()]
        self.roster, self.column = first

    def save(self, folder: Path) -> None:
        write_text(folder / RUN, json.dumps({"format": FORMAT, **asdict(self)}, indent=1))


def read_settings(folder: Path) -> Settings:
    """Return a grades folder's settings. Raises KitError."""
    if settings := _stored(folder):
        return settings
    if not _holds_results(folder):
        raise KitError(f"{folder} is not a grades folder: labkit grade makes one")
    raise KitError(f"{_loss(folder)}. Restore it, or run labkit grade on this folder again.")


def settings_for(folder: Path, lab: str, seed: str | None, say: list[str]) -> Settings:
    """Return the settings to grade with: stored, recovered or new. Raises KitError."""
    settings = _stored(folder)
    if settings is None and _holds_results(folder):
        settings = _recovered(folder, lab, seed)
        say.append(f"{_loss(folder)}, so it is written anew, with the seed {settings.seed}.")
    elif settings is None:
        for name in ("grades.csv", "index.html", RUN, COPY, "upload"):
            if (folder / name).exists():
                raise KitError(f"{folder / name} is not from labkit grade; use a new folder")
        settings = Settings(lab)
    if settings.lab != lab:
        raise KitError(f"{folder} holds grades for {settings.lab}; use a new folder")
    return settings


def _stored(folder: Path) -> Settings | None:
    try:
        data = dict(json.loads(decode((folder / RUN).read_bytes())))
        form = data.pop("format")
        if form > FORMAT:
            raise KitError(f"{folder} was graded by a later version of the kit; use that one")
        settings = Settings(**data)
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return None
    settings.checks_alone |= form == 1
    return settings


def _holds_results(folder: Path) -> bool:
    return (folder / CASES).exists() or any(folder.glob("results/id-*.json"))


def _loss(folder: Path) -> str:
    return f"{folder / RUN} is {'damaged' if (folder / RUN).exists() else 'missing'}"


def _recovered(folder: Path, lab: str, seed: str | None) -> Settings:
    """Return the settings as far as the cases, or else the results, show them."""
    has_copy = (folder / COPY).exists()
    for path in (folder / CASES, *sorted(folder.glob("results/id-*.json"))):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            data = json.loads(path.read_bytes())
            data = data.get("result", data)
            found = data["seed"] if path.name == CASES else data["seed"].removeprefix("seed ")
            if found:
                return Settings(data["lab"], found, checks_alone=not has_copy)
    if not seed:
        raise KitError(f"{_loss(folder)}, and no other file tells the seed. Give --seed.")
    return Settings(lab, seed, checks_alone=not has_copy)

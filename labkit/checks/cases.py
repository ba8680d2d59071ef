"""A case set: the puzzles that the checks use, by group. It never holds a puzzle's answer."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from labkit.checks.table import checks_file
from labkit.errors import KitError
from labkit.text import decode

FORMAT = 1


@dataclass(frozen=True)
class Case:
    """A board's rows, or a Sudoku's lines."""

    rows: list[str]
    solvable: bool
    placements: int = 0  # the most that a plain solver needs, in any usual order


@dataclass(frozen=True)
class CaseSet:
    """The cases that one seed gives for one lab."""

    lab: str
    seed: str
    groups: dict[str, list[Case]]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)})


def ready_cases_file(lab: str) -> Path:
    """Return where a handout or an autograder keeps the set that was made for it."""
    return checks_file(lab).with_name(f"{lab.replace('-', '_')}_cases.json")


def read_cases(lab: str, path: Path) -> CaseSet:
    """Return the case set in a file. Raises KitError unless it is one, and for this lab."""
    try:
        data = json.loads(decode(path.read_bytes()))
        if data["format"] != FORMAT or data["lab"] != lab:
            raise KitError(f"{path} is a case set for {data['lab']}, in format {data['format']}")
        groups = {name: [Case(**case) for case in cases] for name, cases in data["groups"].items()}
        return CaseSet(lab, data["seed"], groups)
    except OSError as error:
        raise KitError(f"{path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise KitError(f"{path} is not a case set") from None

"""A case set: the puzzles that the checks use, by group, and an answer to each that has one."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from labkit.case import Case as Case
from labkit.course.folder import course_fingerprint, lab_file
from labkit.errors import KitError
from labkit.lab import find_lab, has_instructor, instructor, is_own, sample_puzzles
from labkit.paths import InUse, kit_file
from labkit.running.trace import split_rows
from labkit.text import decode

FORMAT = 1
PRACTICE = "practice"  # the seed of the set that students get


@dataclass(frozen=True)
class CaseSet:
    """The cases that one seed gives for one lab."""

    lab: str
    seed: str
    groups: dict[str, list[Case]]
    answers: list[str] = field(default_factory=list)  # solved grids, each as one string
    unsolvable: list[str] = field(default_factory=list)  # the lab's sample puzzles that have none

    def to_json(self) -> str:
        groups = {name: list(map(asdict, cases)) for name, cases in self.groups.items()}
        return json.dumps({"format": FORMAT, **vars(self), "groups": groups})

    def answer(self, rows: Sequence[str]) -> list[str] | None:
        """Return a solution of any puzzle, if a stored one fits it or the solver is here."""
        lab, cells = find_lab(self.lab), "".join(rows).replace(" ", "")
        stored, can_solve = list(self.answers), has_instructor(self.lab)
        if not can_solve:
            stored += ["".join(answer) for _, answer in lab.step_puzzles() if answer]
        for answer in stored:
            pairs = zip(cells, answer, strict=False)
            fits = all(cell in (lab.symbols[0], right) for cell, right in pairs)
            if fits and len(answer) == len(cells):
                return split_rows(answer, len(rows))
        return instructor(self.lab).solve(split_rows(cells, len(rows))) if can_solve else None


class _StoredGroups(dict[str, list[Case]]):
    """The groups in a file. One that is newer than the file is made from its seed."""

    def __init__(self, path: Path, lab: str, seed: str) -> None:
        self._path, self._lab, self._seed = path, lab, seed

    def __missing__(self, name: str) -> list[Case]:
        if not has_instructor(self._lab):
            raise KitError(f"{self._path} has no group of cases named {name}")
        return make_case_set(self._lab, self._seed).groups[name]


def make_case_set(lab: str, seed: str) -> CaseSet:
    """Return the case set that a seed gives. It needs the instructor's side of the lab."""
    return _case_set(lab, seed, course_fingerprint(InUse.course) if is_own(lab) else "")


@cache
def _case_set(lab: str, seed: str, version: str) -> CaseSet:
    side = instructor(lab)
    groups = side.make_cases(random.Random(f"{lab} {seed}"))
    puzzles = [case.rows for cases in groups.values() for case in cases if case.solvable]
    if seed == PRACTICE:  # so that `watch` in a handout knows the answers to its boards too
        for path in sample_puzzles(find_lab(lab)).values():
            try:
                puzzles.append(find_lab(lab).read_puzzle(path))
            except KitError:  # a sample of bad input
                continue
    plain = [[row.replace(" ", "") for row in rows] for rows in puzzles]
    solved = {"".join(rows): "".join(side.solve(rows) or ()) for rows in plain}
    answers = list(dict.fromkeys(filter(None, solved.values())))
    return CaseSet(lab, seed, groups, answers, [cells for cells in solved if not solved[cells]])


def ready_cases_file(lab: str) -> Path:
    """Return where a handout or an autograder keeps the set that was made for it."""
    return kit_file(lab_file(lab, "{}_cases.json"))


def read_cases(lab: str, path: Path) -> CaseSet:
    """Return the case set in a file. Raises KitError unless it is one, and for this lab."""
    try:
        data = json.loads(decode(path.read_bytes()))
        if data["format"] != FORMAT or data["lab"] != lab:
            raise KitError(f"{path} is a case set for {data['lab']}, in format {data['format']}")
        groups = _StoredGroups(path, lab, data["seed"])
        groups |= {name: [Case(**c) for c in cases] for name, cases in data["groups"].items()}
        answers, unsolvable = (
            list(map(str, data.get(key, []))) for key in ("answers", "unsolvable")
        )
        return CaseSet(lab, data["seed"], groups, answers, unsolvable)
    except OSError as error:
        raise KitError(f"{path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise KitError(f"{path} is not a case set") from None


def known_answer(lab: str, rows: Sequence[str]) -> list[str] | None:
    """Return a solution of a puzzle, from the ready set if that is all there is to go by."""
    return _ready_cases(lab).answer(rows)


def known_to_be_unsolvable(lab: str, rows: Sequence[str]) -> bool:
    """Return whether the solver, or else the ready set, says that a puzzle has no solution."""
    ready, cells = _ready_cases(lab), "".join(rows)
    if has_instructor(lab):
        return ready.answer(rows) is None
    cases = (case for group in ready.groups.values() for case in group if not case.solvable)
    return cells in (*ready.unsolvable, *("".join(case.rows).replace(" ", "") for case in cases))


def _ready_cases(lab: str) -> CaseSet:
    ready = ready_cases_file(lab)
    return read_cases(lab, ready) if ready.exists() else CaseSet(lab, "", {})

"""Forwards that keep programs written against a released version working.

To move or drop a released name, list its old module in FORWARDS, with the modules where its names
are now to be found. A name that has changed shape gets its old one in a module of this package.
Nothing in the kit imports from here.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType

_THREE, _SUDOKU = "labs.three_in_a_row", "labs.sudoku"

FORWARDS = {
    "kit": ["released.kit", "errors", "paths", "text", "lab"],
    "rows": ["released.rows", f"{_THREE}.rows", "running.trace"],
    "checks.causes": ["released.causes"],
    "checks.containers": [f"{_SUDOKU}.containers"],
    "checks.design": [f"{_SUDOKU}.design"],
    "checks.grading": ["released.grading"],
    "checks.plugin": ["checks.fixtures", f"{_THREE}.fixtures", f"{_SUDOKU}.fixtures"],
    "checks.report": ["released.grading"],
    "checks.sudoku_dialogue": [f"{_SUDOKU}.dialogue"],
    "checks.three_in_a_row": ["released.grading", f"{_THREE}.under_test"],
    "checks.writes": ["released.writes"],
    "demos": [],
    "demos.by_hand": [f"{_THREE}.instructor.by_hand"],
    "demos.commands": [f"{_THREE}.instructor.commands", "released.replay"],
    "demos.sudoku_replay": ["released.replay"],
    "gradebook.download": ["released.gradebook"],
    "gradebook.grade": ["released.gradebook"],
    "gradebook.records": ["gradebook.student", "gradebook.settings"],
    "gradebook.overview": ["released.overview"],
    "handouts.contents": [f"{_THREE}.instructor.handout"],
    "puzzles": [],
    "puzzles.board_cases": [f"{_THREE}.instructor.cases"],
    "puzzles.case_sets": ["checks.cases"],
    "puzzles.chance": ["chance"],
    "puzzles.commands": ["handouts.generate", f"{_THREE}.instructor.commands"],
    "puzzles.deduce": [f"{_THREE}.instructor.deduce"],
    "puzzles.effort": [f"{_THREE}.instructor.effort"],
    "puzzles.explain": [f"{_THREE}.instructor.explain"],
    "puzzles.grid": [f"{_THREE}.instructor.grid"],
    "puzzles.lines": [f"{_THREE}.instructor.lines"],
    "puzzles.make_boards": [f"{_THREE}.instructor.make_boards"],
    "puzzles.make_sudoku": [f"{_SUDOKU}.instructor.make_sudoku"],
    "puzzles.plugin": [],  # its option and its cases are now checks.plugin's
    "puzzles.sudoku_cases": [f"{_SUDOKU}.instructor.cases"],
    "replay.commands": [f"{_THREE}.rows"],
    "replay.page": ["released.replay"],
    "replay.record": ["released.replay"],
    "running.process": ["released.running", "running.launch"],
    "running.runner": ["released.running", f"{_SUDOKU}.conversation"],
    "running.submission": ["released.kit"],
}

# Attributes that a released class had, and where their values are now.
ATTRIBUTES = {
    "checks.grading": {
        "Grading": {"solver": "examiner", "program": "examiner", "design": "examiner.design"}
    },
}


class _Loader(SourceFileLoader):
    """Loads a module, if it still has a file, and looks for the names that it lacks."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        homes = FORWARDS[short := self.name.removeprefix("labkit.")]
        for kind, attributes in ATTRIBUTES.get(short, {}).items():
            for old, new in attributes.items():
                setattr(vars(module)[kind], old, property(attrgetter(new)))

        def forwarded(name: str) -> object:
            if not name.startswith(("_", "pytest")):
                for home in homes:
                    if name in (names := vars(importlib.import_module(f"labkit.{home}"))):
                        return names[name]
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = forwarded


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("labkit.") or name.removeprefix("labkit.") not in FORWARDS:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # a folder of stale caches has no origin
            spec = ModuleSpec(name, None, is_package=True)
        spec.loader = _Loader(name, spec.origin or "")
        return spec


def install() -> None:
    """Make the released names importable."""
    sys.meta_path.insert(0, _Finder)

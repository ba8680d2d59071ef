"""What was written against the released version, or stored by it, goes on working.

The files in released/ were made by that version. surface.txt has a line for each of its modules:
the public names, each with its parameters, where = marks one that has a default.
"""

import importlib
import inspect
import json
import re
import shutil
from operator import attrgetter

import pytest

import samples_sudoku
import samples_three
from labkit.checks.cases import make_case_set
from labkit.lab import find_lab
from support import ROOT, copy_of_kit, run, write

RELEASED = ROOT / "tests/kit/released"
LABS = ("three-in-a-row", "sudoku")
SURFACE = {
    module: names
    for module, *names in map(str.split, (RELEASED / "surface.txt").read_text("utf-8").splitlines())
}


def misfit(module, entry):
    """Return why a released use of a name would now fail, or None."""
    name, _, listed = entry.rstrip(")").partition("(")
    try:
        found = attrgetter(name)(module)
        if "(" in entry:
            parameters = re.findall(r"\w+", listed)
            needed = re.findall(r"(\w+)(?:,|$)", listed)
            itself = [None] * ("." in name and inspect.isfunction(found))
            if itself and isinstance(inspect.getattr_static(*owner(module, name)), staticmethod):
                itself = []
            signature = inspect.signature(found)
            signature.bind(*itself, *needed)
            by_place = signature.bind(*itself, *parameters).arguments
            by_name = signature.bind(*itself, **{p: p for p in parameters}).arguments
            if by_place != by_name:
                return f"{entry}: is now {signature}"
    except (AttributeError, TypeError) as error:
        return f"{entry}: {error}"
    return None


def owner(module, name):
    kind, member = name.split(".")
    return getattr(module, kind), member


@pytest.mark.parametrize("name", SURFACE)
def test_every_released_name_is_there_and_takes_its_arguments(name):
    module = importlib.import_module(name)
    assert list(filter(None, (misfit(module, entry) for entry in SURFACE[name]))) == []


def stored(lab, ending):
    return RELEASED / (lab.replace("-", "_") + ending)


@pytest.mark.parametrize("lab", LABS)
def test_a_seed_still_gives_its_puzzles(lab):
    then = json.loads(stored(lab, "_cases.json").read_bytes())["groups"]
    now = json.loads(make_case_set(lab, "1").to_json())["groups"]
    assert {name: now[name][: len(cases)] for name, cases in then.items()} == then


@pytest.mark.parametrize(
    ("lab", "program", "score"),
    [
        ("three-in-a-row", samples_three.PLAIN, 100),
        ("three-in-a-row", samples_three.MISTAKES["no-final-check"][0], 87),
        ("sudoku", samples_sudoku.PLAIN, 100),
        ("sudoku", samples_sudoku.MISTAKES["ten-allowed"][0], 96),
    ],
    ids=["solver", "wrong solver", "program", "wrong program"],
)
def test_its_check_file_table_and_case_set_give_the_same_score(tmp_path, lab, program, score):
    kit = copy_of_kit(tmp_path / "kit")
    checks = f"tests/labs/test_{lab.replace('-', '_')}.py"
    shutil.copy(stored(lab, "_checks.py"), kit / checks)
    folder = write(tmp_path / "student", {find_lab(lab).starter: program})
    files = f"--points={stored(lab, '.ini')}", f"--cases={stored(lab, '_cases.json')}"
    done = run("-m", "pytest", checks, f"--submission={folder}", *files, cwd=kit)
    assert f"Score: {score}/100" in done.stdout, done.stdout

"""A lab is a new folder: n queens, laid over a copy of the kit, with no existing file edited."""

import re
import shutil
from pathlib import Path

import pytest

from support import ROOT, copy_of_kit, edited, labkit, run, sheet, write

QUEENS = Path(__file__).with_name("queens")
RIGHT = (QUEENS / "labkit/labs/queens/instructor/answer.py").read_text("utf-8")
NO_DIAGONALS = edited(RIGHT, (" or abs(c - column) == abs(r - row)", ""))
NO_UNDO = edited(RIGHT, ('board[row][column] = "-"', "return False"))


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    def add(source, target):
        assert not Path(target).exists()
        shutil.copy(source, target)

    folder = copy_of_kit(tmp_path_factory.mktemp("kit"))
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(QUEENS, folder, dirs_exist_ok=True, copy_function=add, ignore=ignored)


@pytest.mark.slow
def test_it_gets_a_handout_with_checks_and_a_replay(kit, tmp_path):
    done = labkit("handout", "queens", "-o", tmp_path, cwd=kit)
    assert "The model answer gets 10/10, and the starter 0." in done.stdout, done.stderr
    assert [path.name for path in tmp_path.glob("labkit/labs/*/__init__.py")] == ["__init__.py"]
    assert "You may place a queen 500 times" in (tmp_path / "lab.html").read_text("utf-8")
    assert not list(tmp_path.glob("labkit/labs/queens/mending"))
    write(tmp_path, {"queens.py": RIGHT})
    done = run("-S", "-m", "labkit", "watch", "boards/queens/six.txt", "-o", "a.html", cwd=tmp_path)
    assert done.stdout.startswith("Solved")


@pytest.mark.slow
def test_a_class_is_graded(kit, tmp_path):
    programs = {"right": RIGHT, "diagonals": NO_DIAGONALS, "undo": NO_UNDO}
    write(tmp_path, {f"class/{name}/queens.py": text for name, text in programs.items()})
    write(tmp_path, {"off.ini": "[rules]\npartial_credit = off"})
    options = ("--points", tmp_path / "off.ini", "-o", tmp_path / "grades")
    assert labkit("grade", "queens", tmp_path / "class", *options, cwd=kit).returncode == 0
    scores = {name: row["score"] for name, row in sheet(tmp_path / "grades").items()}
    assert scores == {"right": "10", "diagonals": "0", "undo": "3"}


@pytest.mark.parametrize(
    ("old", "new", "mark"), [('"Q"', '"X"', 9), ("c == column or", "c == column and", 7)]
)
def test_its_released_kind_of_guide_mends_as_it_did(kit, tmp_path, old, new, mark):
    write(tmp_path, {"queens.py": RIGHT.replace(old, new)})
    assert f"Score: {mark}/10" in labkit("check", "queens", tmp_path, cwd=kit).stdout


def test_its_replay_shows_the_broken_rule(kit, tmp_path, visit):
    wrong = write(tmp_path, {"queens.py": NO_DIAGONALS}) / "queens.py"
    page = tmp_path / "replay.html"
    labkit("watch", "boards/queens/six.txt", "--solver", wrong, "-o", page, cwd=kit)
    assert "holds two queens" in visit(page).inner_text("body")


def test_only_the_labs_own_folders_name_a_lab():
    knows = re.compile(r"""labs\.(sudoku|three_in_a_row)|["'](sudoku|three-in-a-row)["']""")
    shared = [
        path
        for path in (ROOT / "labkit").rglob("*.*")
        if path.suffix in (".py", ".js", ".html")
        and path.relative_to(ROOT).parts[1] not in ("labs", "released")
    ]
    assert [path for path in shared if knows.search(path.read_text("utf-8"))] == []

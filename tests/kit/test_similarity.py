"""Similar submissions. How often it is right is measured in tests/benchmarks/similarity.py."""

import random

import pytest

from labkit.gradebook.marks import similarity
from labkit.gradebook.marks.similarity import shared_lines, similar_pairs
from samples_alike import disguised, plain_solver
from samples_class import RIGHT, SOLVER, hand_in, new_folder, report
from support import ROOT, sheet

needs_the_extra = pytest.mark.skipif(not similarity.is_installed(), reason="no similarity extra")
STARTER = {SOLVER: (ROOT / SOLVER).read_text("utf-8")}
VARIED = {
    folder.name: {path.name: path.read_text("utf-8") for path in folder.glob("*.py")}
    for folder in sorted(ROOT.glob("tests/kit/solvers/r*"))
}


def pairs(programs, starter=STARTER):
    return {(pair.first, pair.second) for pair in similar_pairs(programs, starter)}


@needs_the_extra
@pytest.mark.parametrize("kind", ["varied", "plain"])
def test_disguised_copies_stand_out_and_nobody_else(kind):
    rng = random.Random(1)
    own = (
        VARIED if kind == "varied" else {f"r{n:02}": {"a.py": plain_solver(rng)} for n in range(40)}
    )
    copies = {name: disguised(own[name[:3]], rng, True, True) for name in ("r02a", "r07a", "r07b")}
    assert pairs(own) == set()
    assert pairs(own | copies) == {
        ("r02", "r02a"),
        ("r07", "r07a"),
        ("r07", "r07b"),
        ("r07a", "r07b"),
    }


@needs_the_extra
def test_starter_code_is_left_out():
    given = VARIED["r11"]
    programs = {name: VARIED[name] for name in ("r03", "r04", "r05")} | {"a": given, "b": given}
    assert (pairs(programs), pairs(programs, given)) == ({("a", "b")}, set())
    assert shared_lines(given, given, STARTER) and not shared_lines(given, given, given)


@needs_the_extra
@pytest.mark.parametrize("size", [0, 1, 2, 9])
def test_a_tiny_class_and_one_that_is_all_alike(size):
    assert len(pairs({str(n): VARIED["r02"] for n in range(size)})) == (size == 2)


@needs_the_extra
def test_the_overview_lists_a_pair_and_no_mark_changes(tmp_path):
    path = new_folder(tmp_path)
    for key, code in enumerate([RIGHT, RIGHT, VARIED["r05"][SOLVER]]):
        hand_in(path, str(key), code=code)
    report(path)
    assert "100% alike" in (path / "index.html").read_text("utf-8")
    assert {(row["score"], row["status"]) for row in sheet(path).values()} == {("100", "graded")}


def test_without_the_extra_the_overview_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(similarity, "is_installed", lambda: False)
    hand_in(new_folder(tmp_path), "1")
    report(tmp_path)
    assert ".[similarity]" in (tmp_path / "index.html").read_text("utf-8")

"""The note on a copy of a model answer."""

import random

import pytest

from labkit.gradebook.marks.model_copy import answer_sources, copy_note
from labkit.text import decode
from samples_alike import disguised, plain_solver
from samples_class import LAB, SOLVER, feedback_of, hand_in, new_folder, report
from support import ROOT, sheet

ANSWERS = [(lab, name) for lab in (LAB, "sudoku") for name in answer_sources(lab)]


@pytest.mark.parametrize(("lab", "samples"), [(LAB, "solvers"), ("sudoku", "programs")])
def test_no_right_sample_is_noted(lab, samples):
    folder = ROOT / "tests/kit" / samples
    labels = [line.split("\t") for line in (folder / "labels.tsv").read_text("utf-8").splitlines()]
    right = [label[0] for label in labels if label[1] == "right"]
    assert len(right) > 30
    for name in right:
        program = {str(path): decode(path.read_bytes()) for path in (folder / name).rglob("*.py")}
        assert copy_note(lab, program) == "", name


def test_solvers_that_just_follow_the_lab_text_are_not_noted():
    rng = random.Random(1)
    assert not any(copy_note(LAB, {SOLVER: plain_solver(rng)}) for _ in range(100))


@pytest.mark.parametrize(("lab", "name"), ANSWERS)
def test_a_disguised_copy_is_noted(lab, name):
    for seed in range(20):
        copy = disguised(answer_sources(lab)[name], random.Random(seed), True, True, pad=seed % 2)
        assert f"model answer {name}," in copy_note(lab, copy)


def test_code_that_cannot_be_read_is_not_noted():
    deep = "def f():\n    return " + "1 + " * 900 + "0x" + "f" * 9000
    assert copy_note(LAB, {"a.py": "def f(:", "b.py": "\0", "c.py": "", "d.py": deep}) == ""


def test_only_the_instructor_is_told_and_the_mark_stays(tmp_path):
    folder = new_folder(tmp_path)
    hand_in(folder, "1", code=answer_sources(LAB)[SOLVER][SOLVER])
    hand_in(folder, "2")
    for _ in ("worked out", "remembered"):
        report(folder)
        copy, honest = sheet(folder).values()
        assert "100% of the model answer" in copy["status"] and honest["status"] == "graded"
        assert copy["score"] == honest["score"] == "100"
    assert 'id="copies"' in (folder / "index.html").read_text("utf-8")
    assert "model" not in feedback_of(folder, "1")
    hand_in(folder, "1")
    assert report(folder)[0]["1"].status == "graded"

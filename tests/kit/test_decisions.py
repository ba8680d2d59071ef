"""The final mark: overrides, decisions, their merging, and the course's rules."""

import itertools
import shutil

import pytest

from labkit.errors import KitError
from labkit.gradebook.review.desk import Desk, key_of
from labkit.gradebook.student import Student
from samples_class import LARGE, RIGHT, feedback_of, hand_in, new_folder, report, result
from support import sheet, write

COURSE = """due = 2026-03-25 23:59
[late]
per_day = 10
[manual]
Style = 20
Bonus = 5
[rules]
extra_credit = Bonus
"""


@pytest.fixture
def folder(tmp_path):
    path = new_folder(tmp_path / "grades")
    hand_in(path, "1", result(LARGE))
    hand_in(path, "2")
    report(path)
    return path


def decide(path, student, by="ta1", **answers):
    """Decide as one would on the page, having seen all that is there."""
    desk = Desk(path, by)
    grade = desk.grade(key_of(student))
    seen = [one.id for own in grade.decided.standing.values() for one in own]
    answers = {question.replace("_", " "): answer for question, answer in answers.items()}
    desk.decide(key_of(student), answers, grade.submission, seen)
    return report(path)[0][student]


def copy_back(source, target):
    shutil.copytree(source / "decisions", target / "decisions", dirs_exist_ok=True)


def test_adjust_adds_and_a_note_goes_nowhere(folder):
    write(folder, {"overrides.csv": "id,points,adjust,note\n1,,-2.5,SECRET\n2,,-150,\n"})
    decide(folder, "2", note="SECRET")
    assert [row["score"] for row in sheet(folder).values()] == ["73.5", "0"]
    assert "-2.5  Adjusted by your instructor\nFinal score: 73.5/100" in feedback_of(folder, "1")
    holders = {
        p.relative_to(folder).parts[0] for p in folder.rglob("*.*") if b"SECRET" in p.read_bytes()
    }
    assert holders == {"overrides.csv", "decisions"}


def test_manual_items_extra_credit_and_the_late_rule(tmp_path):
    path = new_folder(tmp_path, COURSE)
    hand_in(path, Student("Student One", "1", time="2026-03-27T00:30:00"))
    grades, warnings = report(path)
    assert (grades["1"].score, grades["1"].status) == (
        76,
        "graded; late, -24; not scored yet: Style",
    )
    assert "Manual items count as 0 for 1 student" in warnings

    assert decide(path, "1", manual_Style=20, manual_Bonus=5).score == 101
    assert "-24  Handed in late, with 2 days begun" in feedback_of(path, "1")
    grade = decide(path, "1", waive=True)
    assert (grade.score, grade.status) == (125, "graded; late, but waived")
    assert "late" not in feedback_of(path, "1") and "125/120" in feedback_of(path, "1")
    assert [sheet(path)["1"][name] for name in ("late", "Style", "Bonus")] == ["yes", "20", "5"]
    assert decide(path, "1", waive=None, points=50).score == 50


def test_the_sites_word_on_lateness_outranks_the_clock(tmp_path):
    path = new_folder(tmp_path, COURSE)
    hand_in(path, Student("Extended", "1", late="no", time="2026-03-29T10:00:00"))
    hand_in(path, Student("Unknown", "2"))
    grades = report(path)[0]
    assert [grade.score for grade in grades.values()] == [100, 100]
    assert "not known whether late" in grades["2"].status


def test_a_refused_mend_leaves_the_mark_and_the_feedback(folder):
    hand_in(folder, "1", result(LARGE, mended=True))
    grade = report(folder)[0]["1"]
    assert (grade.score, grade.status) == (90, "mended")
    grade = decide(folder, "1", mend=False)
    assert (grade.score, grade.status) == (76, "graded; mend refused")
    assert "76/100" in feedback_of(folder, "1") and "if x" not in feedback_of(folder, "1")


def test_the_cap_on_a_design_can_be_lifted(folder):
    capped = result(["booleans"])
    next(o for o in capped.outcomes if o.failure).failure.fails_lab = True
    hand_in(folder, "1", capped)
    assert report(folder)[0]["1"].score == 0
    assert decide(folder, "1", cap=False).score == 96
    assert "capped" not in feedback_of(folder, "1")


def test_assistants_decisions_merge_in_any_order(folder, tmp_path):
    decide(folder, "1", points=50)
    copies = [shutil.copytree(folder, tmp_path / name) for name in ("ta2", "ta3", "idle")]
    decide(copies[0], "1", "ta2", points=60)
    decide(copies[1], "1", "ta3", comment="Well laid out.")
    decide(copies[1], "2", "ta3", adjust=-1)
    for number, order in enumerate(itertools.permutations(copies)):
        merged = shutil.copytree(folder, tmp_path / str(number))
        for copy in order:
            copy_back(copy, merged)
        grades, warnings = report(merged)
        assert (grades["1"].score, grades["1"].comment) == (60, "Well laid out.")
        assert (grades["2"].score, warnings) == (99, "")


def test_a_conflict_is_shown_and_withholds_the_mark_until_it_is_settled(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "ta2")
    decide(folder, "1", points=50, comment="Same")
    decide(copy, "1", "ta2", points=60, comment="Same")
    shutil.copytree(copy / "decisions", folder / "decisions (1)")
    grades, warnings = report(folder)
    assert (sheet(folder)["1"]["score"], grades["1"].comment) == ("", "Same")
    assert "Student 1 (1): conflict over the mark." in warnings
    assert "not settled yet" in feedback_of(folder, "1")

    decide(folder, "1", points=60)
    copy_back(copy, folder)
    assert report(folder)[0]["1"].status == "graded; overridden"


def test_a_decision_replaces_only_what_its_author_saw(folder):
    decide(folder, "1", "ta2", points=50)
    desk = Desk(folder, "ta1")
    desk.decide(key_of("1"), {"points": 60}, desk.grade(key_of("1")).submission, seen=[])
    assert report(folder)[0]["1"].score is None


def test_a_comment_that_is_being_typed_leaves_one_file_and_no_conflict(folder, tmp_path):
    desk, key, seen = Desk(folder, "ta1"), key_of("1"), []
    for text in ("G", "Go", "Good"):
        seen.append(desk.decide(key, {"comment": text}, desk.grade(key).submission, seen).id)
        copy_back(folder, tmp_path / "backup")
    assert len(list(folder.glob("decisions/*"))) == 1
    copy_back(tmp_path / "backup", folder)
    assert report(folder)[0]["1"].comment == "Good"


def test_review_can_replace_an_override_but_a_later_edit_is_a_conflict(folder):
    write(folder, {"overrides.csv": "id,points,comment\n1,80,Kept\n"})
    grade = decide(folder, "1", points=85)
    assert (grade.score, grade.comment) == (85, "Kept")
    assert "overrides.csv was changed in review" in grade.status
    assert (folder / "overrides.csv").read_text("utf-8") == "id,points,comment\n1,80,Kept\n"
    write(folder, {"overrides.csv": "id,points,comment\n1,70,Kept\n"})
    assert "conflict over the mark" in report(folder)[0]["1"].status


def test_decisions_are_flagged_after_a_resubmission(folder):
    write(folder, {"overrides.csv": "id,points,comment\n1,80,\n"})  # no report has seen it yet
    hand_in(folder, "1", code=RIGHT + "# better")
    decide(folder, "2", **{"adjust": -5, "line a.py:3": "Why?", "done": True})
    hand_in(folder, "2", code=RIGHT + "# better")
    for _ in range(2):
        grades, warnings = report(folder)
        assert (
            grades["1"].status == "graded; overridden; decided on an earlier submission: the mark"
        )
        assert (grades["1"].score, warnings.count("earlier submission")) == (80, 2)
    assert "done" not in grades["2"].decided.answers
    assert "a.py:3 of your earlier submission\n    Why?" in feedback_of(folder, "2")

    write(folder, {"overrides.csv": "id,points,comment\n1,80,Still so\n"})
    assert report(folder)[0]["1"].status == "graded; overridden"


def test_a_mended_file_that_a_download_undoes_is_flagged(folder):
    statuses = []
    for code, failed in ((RIGHT + "# mended", []), (RIGHT, LARGE), (RIGHT + "# mended", [])):
        hand_in(folder, "1", result(failed), code)
        statuses.append(report(folder)[0]["1"].status)
    assert statuses[::2] == ["graded", "graded"]
    assert statuses[1].endswith("undid a changed one, which scored 100")


@pytest.mark.parametrize(("row", "how"), [("2,950,", "overridden"), ("2,,1", "adjusted")])
def test_a_mark_above_the_total_is_flagged(folder, row, how):
    write(folder, {"overrides.csv": f"id,points,adjust\n{row}\n9,1,\n"})
    warnings = report(folder)[1]
    assert sheet(folder)["2"]["status"].endswith(f"{how}, to more than the total")
    assert "Student 2 (2)" in warnings and "The row for 9 in overrides.csv matches no" in warnings


@pytest.mark.parametrize("damage", [("}", ""), ("50", '"fifty"'), ("50", "NaN"), ("points", "x")])
def test_a_damaged_decision_is_named_and_never_skipped(folder, damage):
    decide(folder, "1", points=50)
    (path,) = folder.glob("decisions/*")
    head, answers, tail = path.read_text("utf-8").partition('"points": 50\n }')
    path.write_text(head + answers.replace(*damage) + tail, "utf-8")
    with pytest.raises(KitError, match=path.name):
        report(folder)

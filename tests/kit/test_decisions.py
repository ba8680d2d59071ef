"""The final mark: overrides, decisions, their merging, and the course's rules."""

import itertools
import json
import shutil

import pytest

from labkit.errors import KitError
from labkit.gradebook.review.revising import conflicts, undoable
from labkit.gradebook.review.session import Session, key_of
from labkit.gradebook.store.decisions import Decision, save_decision
from labkit.gradebook.student import Student
from samples_class import (
    GAVE_UP,
    LARGE,
    RIGHT,
    decide,
    feedback_of,
    hand_in,
    new_folder,
    report,
    result,
)
from support import sheet, write, zipped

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
        "graded; late, -24; not marked yet: Style",
    )
    assert "Manual items count as 0 for 1 student" in warnings

    assert decide(path, "1", manual__Style=20, manual__Bonus=5).score == 101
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
    assert "the mark is not settled yet" in feedback_of(folder, "1")

    decide(folder, "1", points=60)
    copy_back(copy, folder)
    assert report(folder)[0]["1"].status == "graded; overridden"


def test_a_decision_replaces_only_what_its_author_saw(folder):
    decide(folder, "1", "ta2", points=50)
    session = Session(folder, "ta1")
    session.decide(key_of("1"), {"points": 60}, session.grade(key_of("1")).submission, seen=[])
    assert report(folder)[0]["1"].score is None


def test_a_comment_that_is_being_typed_leaves_one_file_and_no_conflict(folder, tmp_path):
    session, key, seen = Session(folder, "ta1"), key_of("1"), []
    for text in ("G", "Go", "Good"):
        seen.append(session.decide(key, {"comment": text}, session.grade(key).submission, seen).id)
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
    assert statuses[1].endswith("undid a changed one, whose mark was 100")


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


@pytest.mark.parametrize(
    ("first", "second", "score"),
    [
        ({"points": 60}, {"adjust": 10}, None),
        ({"adjust": -5}, {"check__booleans": 0}, None),
        ({"manual__Style": 10}, {"adjust": 10}, None),
        ({"waive": True}, {"due": "2026-04-01T23:59:00"}, None),
        ({"manual__Style": 10}, {"manual__Bonus": 5}, 115),
        ({"points": 60}, {"comment": "Good."}, 60),
        ({"points": 60}, {"points": 60}, 60),
        ({"points": 60}, {"mend": True}, 60),
    ],
)
def test_two_who_moved_a_mark_unseen_are_in_conflict(tmp_path, first, second, score):
    path = new_folder(tmp_path / "grades", COURSE)
    hand_in(path, Student("One", "1", "no"))
    copy = shutil.copytree(path, tmp_path / "copy")
    decide(path, "1", **first)
    decide(copy, "1", **second)  # by the same name, as in two tabs
    copy_back(copy, path)
    assert report(path)[0]["1"].score == score


def test_one_who_saw_the_change_is_in_no_conflict(folder):
    decide(folder, "1", points=60)
    assert decide(folder, "1", "ta2", adjust=10).score == 70


def test_taking_back_what_another_built_on_is_a_conflict(folder, tmp_path):
    decide(folder, "1", points=60)
    copy = shutil.copytree(folder, tmp_path / "copy")
    decide(folder, "1", points=None)
    decide(copy, "1", "ta2", adjust=10)
    copy_back(copy, folder)
    grade = report(folder)[0]["1"]
    (conflict,) = conflicts(grade.decided, grade.all_decisions)
    assert {entry.choice.words: entry.choice.answers for entry in conflict.entries} == {
        "Use ta1's": {"points": None, "adjust": None},
        "Use ta2's": {"points": 60, "adjust": 10},
    }
    assert decide(folder, "1", **conflict.both.answers).score == 86


def test_changes_that_do_not_say_what_was_seen_keep_their_mark_and_wait(folder):
    submission = report(folder)[0]["1"].submission
    save_decision(folder, Decision("1", submission, {"points": 60}, by="ta1"))
    save_decision(folder, Decision("1", submission, {"adjust": 10}, by="ta2"))
    grade = report(folder)[0]["1"]
    assert (grade.score, grade.waits) == (70, ["two people changed the mark"])
    assert decide(folder, "1", points=60, adjust=10).waits == []


def test_undoing_brings_back_the_answer_before(folder):
    decide(folder, "1", points=50)
    grade = decide(folder, "1", points=60)
    (entry,) = undoable(grade.decided, grade.all_decisions)
    assert decide(folder, "1", **entry.choice.answers).score == 50
    decide(folder, "2", comment="A long comment.")
    grade = decide(folder, "2", comment=None)
    (entry,) = undoable(grade.decided, grade.all_decisions)
    assert entry.choice.answers == {"comment": "A long comment."}


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_mark_that_was_set_on_another_total_waits(tmp_path, by_hand):
    path = new_folder(tmp_path, "total = 20")
    hand_in(path, "1")
    if by_hand:
        write(path, {"overrides.csv": "id,points\n1,13"})
        report(path)
    else:
        decide(path, "1", points=13)
    grades, warnings = report(new_folder(path, "total = 25"))
    assert grades["1"].waits == ["set when the lab had another total"]
    assert "Student 1 (1): set when the lab had another total: the mark" in warnings
    grade = decide(path, "1", points=16.25)
    assert (grade.score, grade.waits) == (16.25, [])


def test_a_checks_points_reach_the_mark_the_sheet_and_the_feedback(folder):
    decide(folder, "1", check__small_boards=12)
    assert decide(folder, "1", check__large_boards=4.5).score == 92.5
    assert [sheet(folder)["1"][check] for check in LARGE] == ["12", "4.5"]
    assert "Score: 92.5/100" in feedback_of(folder, "1")
    assert "FAIL" not in (decide(folder, "1", check__large_boards=12) and feedback_of(folder, "1"))
    assert decide(folder, "2", check__booleans=1).score == 97


def test_feedback_opens_with_the_title_the_name_the_mark_and_the_comment(tmp_path):
    path = new_folder(tmp_path, "title = Lab 7\ntotal = 20")
    hand_in(path, "1", result(LARGE, GAVE_UP))
    decide(path, "1", adjust=-1.2, comment="Well named helpers.")
    opening = f"Lab 7, for Student 1: 14 out of 20\nComment: Well named helpers.\n\n{GAVE_UP}\n"
    assert feedback_of(path, "1").startswith(opening)


def test_comments_under_headlines_follow_the_id_and_outlast_a_new_diagnosis(folder):
    submission = report(folder)[0]["1"].submission
    for headline, text in (("Your search crashed.", "One."), ("Your program crashed.", "Two.")):
        path = save_decision(
            folder, Decision("1", submission, {f"about {headline}": text}, time=text)
        )
        old = {
            k: v for k, v in json.loads(path.read_bytes()).items() if k not in ("seen", "out_of")
        }
        path.write_text(json.dumps(old | {"format": 1}), "utf-8")
    hand_in(folder, "1", result(LARGE, GAVE_UP))
    grade = report(folder)[0]["1"]
    assert (grade.comment, list(grade.decided.answers)) == ("One.\n\nTwo.", ["about crashed"])
    hand_in(folder, "1", code=RIGHT + "# mended")
    assert report(folder)[0]["1"].comment == ""


def test_what_looks_like_a_decision_and_is_not_read_is_named(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "ta2")
    decide(copy, "1", "ta2", points=60)
    (decision,) = copy.glob("decisions/*")
    text = decision.read_bytes()
    strays = {
        "overrides (conflicted copy).csv": "1,5",
        "overrides.xlsx": "PK",
        "decisions/one.json.txt": text,
        "decisions/marks.docx": "PK",
        "loose.json": text,
        "results/id-1 (conflicted copy).json": (folder / "results/id-2.json").read_bytes(),
        "results/id-1-laptop.json": (folder / "results/id-1.json").read_bytes(),
        "feedback/Student-1_1/feedback (1).txt": "Old",
    }
    write(folder, strays | {"from ta2/decisions/a.json": text})
    zipped(folder / "ta2.zip", {"x/a.json": text})
    hand_in(folder, "1", code=RIGHT + "# again")
    grades, warnings = report(folder)
    assert [name for name in (*strays, "from ta2/", "ta2.zip") if name not in warnings] == []
    assert [grade.score for grade in grades.values()] == [100, 100]
    copy_back(copy, folder)
    assert "ta2.zip" not in report(folder)[1]


def test_a_report_that_someone_edited_is_kept_and_named(folder):
    mine = (folder / "grades.csv").read_bytes().replace(b",76,", b",80,")
    write(folder, {"grades.csv": mine, "feedback/Student-1_1/feedback.txt": "My own words"})
    warnings = report(folder)[1]
    assert (folder / "edited/grades+1.csv").read_bytes() == mine
    assert "edited/grades+1.csv" in warnings and "Student-1_1/feedback+1.txt" in warnings
    assert sheet(folder)["1"]["score"] == "76"

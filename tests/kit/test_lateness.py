"""The late rule, against what each site tells of the time."""

from datetime import timedelta

import pytest

from labkit.course.late import LateRule
from labkit.gradebook.store.decisions import CLASS
from labkit.gradebook.student import Student
from samples_class import RIGHT, decide, feedback_of, give_roster, hand_in, new_folder, report
from support import sheet, write

DUE = "due = 2024-09-20 23:59\n"
DAILY = "[late]\nper_day = 10\n"
ENGLISH = """Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade)
Participant 1,Student One,"{}",,100.00,"{}",-
"""
GERMAN = """ID,Name,Status,Beginn,Fällig,Ende,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar
Teilnehmer/in1,Student One,"{}",,"{}",,,"100,00",Ja,"Mittwoch, 25. September 2024, 10:00",-,
"""
ONE = Student("Student One", "1", site="Moodle")
WAITS = ["not known how late"]


def graded(path, course, student, export=""):
    folder = new_folder(path / "grades", course)
    hand_in(folder, student)
    if export:
        give_roster(folder, export)
    grade = report(folder)[0][student.id]
    return grade.score, grade.waits


@pytest.mark.parametrize(
    ("course", "status", "time", "score", "waits"),
    [
        (DUE + DAILY, "Submitted for grading - 1 day late", "22 September 2024, 12:29 AM", 80, []),
        (DAILY, "Submitted for grading - 1 day late", "22 September 2024, 12:29 AM", 80, []),
        (DAILY + "grace_minutes = 15", "Submitted for grading - 1 day late", "-", 90, WAITS),
        (DUE + DAILY, "Submitted for grading - 2 hours 5 mins late", "21 September 2024, 2:04 AM", 90, []),
        (DUE + DAILY, "Submitted for grading - 3 days late", "19 September 2024, 2:04 AM", 100, []),
        (DUE + DAILY, "Submitted for grading - 3 days late", "21 September 2024, 2:04 AM", 90, []),
        (DUE + DAILY, "Submitted for grading - Extension granted until: 27 September 2024", "25 September 2024, 2:04 AM", 100, []),
        (DUE + DAILY, "No submission", "-", 100, WAITS),
    ],
)  # fmt: skip
def test_moodle_in_english(tmp_path, course, status, time, score, waits):
    assert graded(tmp_path, course, ONE, ENGLISH.format(status, time)) == (score, waits)


@pytest.mark.parametrize(
    ("status", "due", "score", "waits"),
    [
        ("Zur Bewertung abgegeben", "Freitag, 27. September 2024, 23:59", 100, []),
        ("Abgegeben - 4 Tage 10 Stunden zu spät", "", 50, []),
        ("Abgegeben - Verlängert bis: Freitag, 27. September 2024, 23:59", "", 100, WAITS),
        ("Zur Bewertung abgegeben", "", 100, WAITS),
    ],
)
def test_moodle_in_another_language(tmp_path, status, due, score, waits):
    assert graded(tmp_path, DUE + DAILY, ONE, GERMAN.format(status, due)) == (score, waits)


def test_a_worksheet_from_before_a_resubmission_tells_nothing(tmp_path):
    on_time = ENGLISH.format("Submitted for grading", "20 September 2024, 10:35 PM")
    assert graded(tmp_path, DUE + DAILY, ONE, on_time) == (100, [])
    folder = tmp_path / "grades"
    hand_in(folder, ONE, code=RIGHT + "# later")
    for _ in range(2):
        grade = report(folder)[0]["1"]
        assert (grade.waits, "worksheet is older" in grade.timing.gap) == (WAITS, True)
    give_roster(folder, ENGLISH.format("Submitted - 2 hours late", "21 September 2024, 1:59 AM"))
    grade = report(folder)[0]["1"]
    assert (grade.score, grade.waits) == (90, [])


@pytest.mark.parametrize(
    ("rule", "score", "waits"),
    [
        ("flat = 10", 90, []),
        ("per_day = 10\nmost = 10", 90, []),
        ("per_day = 10", 90, WAITS),
        ("per_day = 10\ngrace_minutes = 15", 100, WAITS),
        ("flat = 10\ngrace_minutes = 15", 100, WAITS),
    ],
)
def test_canvas_tells_only_whether(tmp_path, rule, score, waits):
    late = Student("one", "1", "yes", site="Canvas")
    assert graded(tmp_path, f"{DUE}[late]\n{rule}", late) == (score, waits)
    assert "Canvas has a late policy of its own" in report(tmp_path / "grades")[1]


def test_a_person_gives_the_time_or_an_extension(tmp_path):
    late = Student("one", "1", "yes", site="Canvas")
    graded(tmp_path, DUE + DAILY, late)
    folder = tmp_path / "grades"
    for cells, score, waits in (
        (",2024-09-25 10:00", 50, []),
        ("2024-09-24,2024-09-25 10:00", 90, []),
        ("2024-09-25,9/25/2024 10:00", 100, []),
        ("2024-09-25,", 100, WAITS),
    ):
        write(folder, {"overrides.csv": f"id,due,submitted\n1,{cells}"})
        grade = report(folder)[0]["1"]
        assert (grade.score, grade.waits) == (score, waits)
    assert decide(folder, "1", days=2).score == 80
    assert "with 2 days begun" in feedback_of(folder, "1")
    hand_in(folder, late, code=RIGHT + "# later")  # the extension stands, and the days do not
    grade = report(folder)[0]["1"]
    assert (grade.waits, list(grade.decided.answers)) == (WAITS, ["due"])


@pytest.mark.parametrize(
    ("time", "waits"),
    [("2024-09-21T02:00:00", True), ("2024-09-19T22:00:00", False)],
)
def test_gradescopes_zone_is_asked_only_where_it_matters(tmp_path, time, waits):
    student = Student("One", "1", site="Gradescope", time=f"{time}+00:00")
    assert bool(graded(tmp_path, DUE + DAILY, student)[1]) == waits
    decide(tmp_path / "grades", CLASS, zone=-4)
    row = sheet(tmp_path / "grades")["1"]
    assert (row["score"], row["late"], report(tmp_path / "grades")[0]["1"].waits) == (
        "100",
        "no",
        [],
    )


def test_the_released_way_to_charge_an_unknown_time():
    rule = LateRule(per_day=10, grace_minutes=15)
    assert rule.deduction(100, 100, None).points == 10
    assert rule.deduction(100, 100, timedelta(minutes=15)).points == 0

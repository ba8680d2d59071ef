"""The way back: reading a site's export, joining it to the submissions, and what is uploaded."""

import csv
import io
import itertools
import random
import zipfile
from types import SimpleNamespace

import pytest

from labkit.checks.results import Result
from labkit.errors import KitError
from labkit.gradebook import publish
from labkit.gradebook.intake.export import read_exports
from labkit.gradebook.intake.roster import Roster
from labkit.gradebook.marks.join import join_rosters
from labkit.gradebook.store.decisions import CLASS
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.student import Person, Student
from labkit.gradebook.upload.statement import statement
from samples_class import LAB, decide, give_roster, hand_in, new_folder
from support import ROOT, edited, write

EXPORTS = {path.stem: path.read_text("utf-8") for path in ROOT.glob("tests/kit/exports/*.csv")}
FOLDER = "{}-77 - Student {} - Sep 20, 2024 1035 PM"
STUDENTS = {
    "canvas": [
        Student("onestudent", "101", site="Canvas", address="9001"),
        Student("twostudent", "102", site="Canvas", address="9002"),
    ],
    "moodle": [
        Student("Student One", "11", site="Moodle"),
        Student("Student Two", "12", site="Moodle"),
    ],
    "blackboard": [Student(f"student{n}", f"student{n}", site="Blackboard") for n in (1, 2)],
    "brightspace": [
        Student(f"Student {name}", f"{n}-77", site="Brightspace", address=FOLDER.format(n, name))
        for n, name in ((11, "One"), (12, "Two"))
    ],
}


def published(folder):
    """Write the reports, and return upload/'s files and what was said and asked of it."""
    reports = publish.write_reports(Folder.open(folder))
    files = {path.name: path.read_bytes() for path in sorted(folder.glob("upload/*"))}
    feedback = {}
    if "feedback.zip" in files:
        with zipfile.ZipFile(io.BytesIO(files.pop("feedback.zip"))) as archive:
            feedback = {n: archive.read(n).decode("utf-8-sig") for n in archive.namelist()}
    data = b"".join(files.values())
    return SimpleNamespace(
        folder=folder,
        said="\n".join(reports.warnings + statement(reports.plan)),
        questions=reports.plan.questions,
        names=list(files),
        data=data,
        lines=data.decode(errors="replace").splitlines(),
        feedback=feedback,
    )


@pytest.fixture
def upload(tmp_path, monkeypatch):
    """A function that makes a grades folder with these scores, and publishes it."""
    monkeypatch.setattr(publish, "feedback_text", lambda grade: f"=<{grade.student.id}>\n é\n")
    monkeypatch.setattr(publish, "write_index", lambda *page: None)
    numbers = itertools.count()

    def run(export, students, scores=(100, 87.5), course="", **options):
        folder = new_folder(tmp_path / f"run{next(numbers)}/grades", course)
        rows = ["id,points"]
        for student, score in zip(students, scores, strict=False):
            hand_in(folder, student, Result(LAB, status="grader error") if score is None else None)
            rows += [] if score in (None, "as graded") else [f"{student.id},{score}"]
        write(folder, {"overrides.csv": "\n".join(rows)})
        give_roster(folder, *(export if isinstance(export, list) else [export]), **options)
        return published(folder)

    return run


def answer(done, choice=None):
    """Give the first question its likely answer, or another, and publish again."""
    question = done.questions[0]
    chosen = question.likely if choice is None else question.choices[choice]
    decide(done.folder, question.student, **chosen.answers)
    return published(done.folder)


def marks(done, key, column):
    rows = list(csv.reader(done.lines))
    index = next(n for n, title in enumerate(rows[0]) if title.startswith(column))
    return {row[key]: row[index] for row in rows[1:] if row[key]}


def with_column(export, title, cells):
    """Return an export with one more column, whose cells go in its last rows."""
    lines = export.splitlines()
    added = [title, *[""] * (len(lines) - len(cells) - 1), *cells]
    return "".join(f"{line},{cell}\n" for line, cell in zip(lines, added, strict=True))


def resaved(export, separator, *edits):
    text = io.StringIO()
    rows = csv.reader(io.StringIO(export))
    csv.writer(text, delimiter=separator).writerows(rows)
    return edited(text.getvalue(), *edits)


def test_canvas(upload):
    done = upload(EXPORTS["canvas"], STUDENTS["canvas"])
    assert done.lines == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5001)",
        ",,,,,Manual Posting",
        "    Points Possible,,,,,100.00",
        '"One, Student",101,S0001,student1,Section A,100.00',
        '"Two, Student",102,S0002,student2,Section A,87.50',
    ]
    assert done.feedback == {
        "onestudent_101_9001_feedback.txt": "=<101>\n é\n",
        "twostudent_102_9002_feedback.txt": "=<102>\n é\n",
    }
    assert done.said.splitlines() == [
        "The upload replaces their mark on the site (1): Student Two (102), 70 by 87.5.",
        "On the roster, with no submission (1): Student Three (103) [excused].",
        'Canvas, column "Lab 1", out of 100: 2 marks go.',
        "None is held back.",
    ]


def test_moodle_keeps_every_cell_but_the_comments(upload):
    done = upload(EXPORTS["moodle"], STUDENTS["moodle"])
    expected = [row[:-1] for row in csv.reader(EXPORTS["moodle"].splitlines())][:3]
    expected[1][4], expected[2][4] = "100.00", "87.50"
    assert list(csv.reader(done.lines)) == expected
    assert list(done.feedback) == [
        "Student One_11_assignsubmission_file/feedback.txt",
        "Student Two_12_assignsubmission_file/feedback.txt",
    ]


def test_blackboard_adds_its_feedback_once_below_a_comment(upload):
    done = upload(EXPORTS["blackboard"], STUDENTS["blackboard"])
    assert done.lines[0] == EXPORTS["blackboard"].splitlines()[0]
    assert done.lines[1].endswith('"100.00","","","&#61;&lt;student1&gt;<br>&nbsp;é","SMART_TEXT"')
    assert '"87.50","","","An earlier comment<br><br>&#61;&lt;student2&gt;' in done.lines[2]
    assert upload(done.data, STUDENTS["blackboard"]).data == done.data
    assert not done.feedback


def test_blackboards_tabs_in_utf16_without_feedback_columns(upload):
    header = '"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 9 Score] |1"\t'
    export = f'{header}"Lab 1 [Total Pts: 7,5] |2"\r\n"Ö"\t"S"\t"student1"\t"1,00"\t""\r\n'
    done = upload(export.encode("utf-16"), STUDENTS["blackboard"][:1], column="", name="gc.xls")
    head, row, end = done.data.decode("utf-16").split("\r\n")
    assert (done.names, end) == (["marks.xls"], "")
    assert head.endswith(
        '|2"\t"Grading Notes"\t"Notes Format"\t"Feedback to Learner"\t"Feedback Format"'
    )
    assert row.startswith('"Ö"\t"S"\t"student1"\t"7,50"\t""\t""\t"&#61;')


def test_brightspace(upload):
    done = upload(EXPORTS["brightspace"], STUDENTS["brightspace"])
    assert done.lines == [
        "OrgDefinedId,Username,Lab 1 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator",
        "#S0001,#student1,100.00,#",
        "#S0002,#student2,87.50,#",
    ]
    assert list(done.feedback)[0] == "11-77 - Student One - Sep 20, 2024 1035 PM/feedback.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_the_exports_own_form_and_scale_are_kept(upload, encoding):
    edits = ("100.00;100.00", "1.250,00;100,00"), ("70.00", "70,00"), ("One", "Öne")
    done = upload(
        resaved(EXPORTS["canvas"], ";", *edits).encode(encoding),
        STUDENTS["canvas"],
        (40, 1),
        course="total = 80",
    )
    assert done.data == done.data.decode(encoding).encode(encoding)
    assert done.data.decode(encoding).split("\r\n")[3:] == [
        "Öne, Student;101;S0001;student1;Section A;625,00",
        "Two, Student;102;S0002;student2;Section A;15,63",
        "",
    ]


@pytest.mark.parametrize(
    ("site", "edit", "reason"),
    [
        ("canvas", ("A,70.00", "A,EX"), "excused"),
        ("canvas", ("A,70.00", "A,N/A"), "not assigned this work"),
        ("moodle", ("70.00,100.00,Yes", "70.00,100.00,No"), "locked"),
        ("blackboard", ('"70.00"', '"Exempt"'), "excused"),
        ("brightspace", (",70,", ",exempt,"), "excused"),
    ],
)
def test_an_excusal_is_never_overwritten(upload, site, edit, reason):
    done = upload(edited(EXPORTS[site], edit), STUDENTS[site])
    assert b"student2" not in done.data and len(done.feedback) < 2
    assert f"{reason} on the site (1): Student Two" in done.said


@pytest.mark.parametrize("site", STUDENTS)
def test_no_score_erases_no_mark_and_a_zero_is_a_mark(upload, site):
    done = upload(EXPORTS[site], STUDENTS[site], (0, None))
    assert b"student2" not in done.data and "0.00" in next(csv.reader(done.lines[-1:]))
    assert "the grader gave no mark (1): Student Two" in done.said


def test_extra_credit_is_cut_only_where_the_site_would_skip_it(upload):
    assert marks(upload(EXPORTS["canvas"], STUDENTS["canvas"], [105]), 1, "Lab 1") == {
        "101": "105.00"
    }
    done = upload(EXPORTS["moodle"], STUDENTS["moodle"], [105])
    assert (marks(done, 0, "Grade"), "Cut to 100" in done.said) == (
        {"Participant 11": "100.00"},
        True,
    )


def test_a_column_is_needed_only_among_several(upload):
    for column in ("", "Lab"):
        with pytest.raises(KitError, match='--column "Lab 1"\n    --column "Lab 2"$'):
            upload(EXPORTS["canvas"], [], column=column)
    for title in ("lab  2", "Lab 2 (5002)"):
        assert 'column "Lab 2"' in upload(EXPORTS["canvas"], [], column=title).said
    with pytest.raises(KitError, match=r'"Lab 1 \(5002\)"'):
        upload(edited(EXPORTS["canvas"], ("Lab 2", "Lab 1")), [])


SHORT = """Student,ID,Section,Lab 1 (5001)
    Points Possible,,,20.00
"One, Student",101,A,
"Two, Student",102,A,
"""


@pytest.mark.parametrize(
    ("title", "is_sure", "is_likely"),
    [("Midterm (7)", False, False), ("Lab 1 (7)", False, True), ("Lab One (5001)", True, False)],
)
def test_a_later_export_must_have_the_same_column(upload, title, is_sure, is_likely):
    folder = upload(SHORT, STUDENTS["canvas"]).folder
    write(folder, {"upload/marks.xlsx": "mine"})
    give_roster(folder, SHORT.replace("Lab 1 (5001)", title), column="")
    done = published(folder)
    assert (b"17.50" in done.data, "marks.xlsx" in done.names) == (is_sure, True)
    if not is_sure:
        assert (done.feedback, bool(done.questions[0].likely)) == ({}, is_likely)
        assert b"17.50" in answer(done, 0).data


def test_points_possible_is_found_wherever_sorting_put_it_or_is_asked(upload):
    header, points, *rows = SHORT.splitlines()
    done = upload("\n".join([header, *rows, points, "Average,,,12.5"]), STUDENTS["canvas"], [88])
    assert marks(done, 1, "Lab 1") == {"101": "17.60"}
    done = upload("\n".join([header, *rows]), STUDENTS["canvas"], [88])
    assert (marks(done, 1, "Lab 1"), "what the column is out of (1)" in done.said) == ({}, True)
    decide(done.folder, CLASS, **{"scale Lab 1": 20})
    assert marks(published(done.folder), 1, "Lab 1") == {"101": "17.60"}


@pytest.mark.parametrize("is_pasted", [False, True])
def test_each_course_gets_its_own_column_and_file(upload, is_pasted):
    first = SHORT.replace('"Two, Student",102,A,\n', "")
    second = edited(SHORT, ('"One, Student",101,A,\n', ""), ("5001", "6001"), ("20.00", "10.00"))
    done = upload(f"{first}\ufeff{second}" if is_pasted else [first, second], STUDENTS["canvas"])
    files = [(done.folder / "upload" / n).read_text("utf-8") for n in ("marks.csv", "marks-2.csv")]
    assert files == [first.replace("A,\n", "A,20.00\n"), second.replace("A,\n", "A,8.75\n")]
    assert (done.folder / "upload/feedback-2.zip").exists()


@pytest.mark.parametrize("held", ["B+", "complete", "85%"])
def test_what_is_no_number_is_not_replaced_unasked(upload, held):
    done = upload(SHORT.replace("102,A,", f"102,A,{held}"), STUDENTS["canvas"])
    assert (list(marks(done, 1, "Lab 1")), f"(102), {held}" in done.said) == (["101"], True)
    assert f"Student Two (102), {held} by 17.5" in answer(done, 0).said


def test_a_title_that_canvas_drops_is_named(upload):
    done = upload(SHORT.replace("Lab 1", "Lab Final Score"), STUDENTS["canvas"], column="")
    assert 'drops a column with "Final Score"' in done.said


def test_an_unscored_manual_item_holds_a_mark_back(upload):
    done = upload(SHORT, STUDENTS["canvas"], ["as graded", 10], course="[manual]\nStyle = 25")
    assert marks(done, 1, "Lab 1") == {"102": "1.60"}
    assert "not marked yet: Style (1): Student One (101)" in done.said


def test_rounded_ids_are_asked_and_then_put_right(upload):
    export = edited(SHORT, (",101,", ",1.23E+11,"), (",102,", ",1.23E+11,"))
    ids = {"onestudent": "123000000001", "twostudent": "123000000002"}
    students = [Student(name, key, site="Canvas") for name, key in ids.items()]
    done = upload(export, students)
    assert (marks(done, 1, "Lab 1"), len(done.questions)) == ({}, 2)
    assert marks(answer(answer(done)), 1, "Lab 1") == {
        students[0].id: "20.00",
        students[1].id: "17.50",
    }


def test_lost_zeros_are_asked_and_then_put_back(upload):
    export = edited(EXPORTS["blackboard"], ("student1", "123"))
    done = upload(export, [Student("Student One", "00123", site="Blackboard")])
    assert marks(done, 2, "Lab 1") == {}
    assert marks(answer(done), 2, "Lab 1") == {"00123": "100.00"}
    export = edited(EXPORTS["brightspace"], ("#S0001", "1.23E+11"))
    assert upload(export, STUDENTS["brightspace"][:1]).lines[1] == "#student1,100.00,#"


def test_a_tie_holds_only_its_own_row_until_it_is_settled(upload):
    twins = edited(EXPORTS["brightspace"], ("Three", "One"))
    done = upload(twins, STUDENTS["brightspace"])
    assert (done.lines[1:], done.questions[0].likely) == (["#S0002,#student2,87.50,#"], None)
    settled = ["#S0003,#student3,100.00,#", "#S0002,#student2,87.50,#"]
    assert answer(done, 1).lines[1:] == settled
    done = upload(with_column(twins, "Submission", ["", "11-77", ""]), STUDENTS["brightspace"])
    assert done.lines[1:] == settled

    namesakes = [Student("Student One", key, site="Brightspace") for key in ("1-7", "2-7")]
    done = upload(EXPORTS["brightspace"], namesakes)
    assert (done.lines[1:], [question.likely for question in done.questions]) == ([], [None] * 2)


def gradescope(*people):
    return Student("x", "x", site="Gradescope", people=[Person(name, ids) for name, *ids in people])


@pytest.mark.parametrize(
    ("student", "rows", "likely"),
    [
        (Student("student one", "1-7", site="Brightspace"), ["101"], None),
        (Student("One, Student", "1-7", site="Brightspace"), ["101"], None),
        (Student("One Student", "1-7", site="Brightspace"), [], "Student One (101)"),
        (Student("Student Òne", "1-7", site="Brightspace"), [], "Student One (101)"),
        (Student("Student Four", "1-7", site="Brightspace"), [], None),
        (Student("Student Two", "101", site="Moodle"), ["102"], None),
        (Student("Student2", "Student2"), ["102"], None),
        (Student("s0001", "s0001"), ["101"], None),
        (Student("student_two", "student_two"), ["102"], None),
        (Student("lab3_student2", "lab3_student2"), [], "Student Two (102)"),
        (Student("onestudent", "999", site="Canvas"), [], "Student One (101)"),
        (Student("onestudent", "102", site="Canvas"), [], "Student One (101)"),
        (Student("student1", "lab-3-student1", site="GitHub Classroom"), ["101"], None),
        (gradescope(("Stu One", "S0001"), ("Student Two", "S0002")), ["101", "102"], None),
        (gradescope(("Student One", "S0002")), [], "Student One (101)"),
    ],
)
def test_only_an_equal_id_or_whole_name_is_sure(upload, student, rows, likely):
    done = upload(EXPORTS["canvas"], [student])
    assert (list(marks(done, 1, "Lab 1")), len(done.questions)) == (rows, 0 if rows else 1)
    if not rows:
        offered = done.questions[0].likely
        assert (offered and offered.words) == likely


def test_no_row_is_offered_that_is_sure_to_be_anothers(upload):
    done = upload(SHORT, [STUDENTS["canvas"][0], Student("Student Onne", "x")])
    assert [choice.words for choice in done.questions[0].choices] == [
        "Student Two (102)",
        "Nobody's",
    ]


def test_a_brightspace_export_without_names_is_told_to_have_them(upload):
    export = "Username,Lab 1 Points Grade <Numeric MaxPoints:100>\n#student1,\n"
    done = upload(export, STUDENTS["brightspace"][:1])
    assert (done.lines[1:], "First Name ticked" in done.said) == ([], True)


def test_a_class_may_have_its_family_names_first(upload):
    students = [Student(f"{n} Student", f"{n}-7", site="Brightspace") for n in ("One", "Two")]
    assert len(upload(EXPORTS["brightspace"], students).lines) == 3


def test_classrooms_roster_is_the_bridge(upload):
    accounts = "identifier,github_username,github_id,name\nS0002,student1,1,\nStudent One,a-b,2,\n"
    clones = [Student(n, n, site="GitHub Classroom") for n in ("lab-3-student1", "lab-3-a-b")]
    done = upload([accounts, EXPORTS["canvas"]], clones)
    assert marks(done, 1, "Lab 1") == {"101": "87.50", "102": "100.00"}


@pytest.mark.parametrize(
    ("student", "rows"),
    [
        (Student("smith", "smith", site="Blackboard", address="Lab 1_s_smith"), ["s_smith"]),
        (Student("smith", "smith", site="Blackboard", address="Lab 1_a_smith"), []),
        (Student("smith", "smith", site="Blackboard", address="Work_a_smith"), []),
        (Student("A Smith", "a_smith", site="Blackboard", address="Lab 1_a_smith"), []),
        (Student("B Smith", "smith", site="Blackboard", address="Lab 1_s_smith"), ["smith"]),
    ],
)
def test_a_username_is_never_the_end_of_another(upload, student, rows):
    export = edited(EXPORTS["blackboard"], ("student1", "s_smith"), ("student2", "smith"))
    assert list(marks(upload(export, [student]), 2, "Lab 1")) == rows


def test_another_assignments_worksheet_gets_no_mark(upload):
    students = [
        Student("Student Two", "11", site="Moodle"),
        Student("Student One", "12", site="Moodle"),
    ]
    students.append(Student("Student Three", "13", site="Moodle"))
    done = upload(EXPORTS["moodle"], students, (1, 2, 3))
    assert (marks(done, 0, "Grade"), done.feedback, len(done.questions)) == ({}, {}, 3)


def test_a_moodle_team_gets_one_folder_with_the_downloads_number(upload):
    export = with_column(EXPORTS["moodle"], "Group", ["Default group", "Team 1", "Team 1"])
    team = Student("Team_1", "11", site="Moodle", address="Team_1_11_assignsubmission_file_")
    done = upload(export, [team, Student("Gone", "12", site="Moodle")])
    assert marks(done, 0, "Grade") == {"Participant 12": "100.00", "Participant 13": "100.00"}
    assert list(done.feedback) == ["Team 1_11_assignsubmission_file_/feedback.txt"]
    assert "(1): Gone (12)" in done.said


def test_a_canvas_group_needs_its_members_named(upload):
    team = [Student("red_1", "101", site="Canvas", address="9001")]
    assert "as a group's work has" in upload(EXPORTS["canvas"], team).questions[0].text
    done = upload(with_column(EXPORTS["canvas"], "Group", ["Red 1", "Red 1", "Red 1"]), team)
    assert marks(done, 1, "Lab 1") == {"101": "100.00", "102": "100.00"}
    assert (list(done.feedback), b"Red" in done.data) == (["red-1_101_9001_feedback.txt"], False)


@pytest.mark.parametrize(
    ("title", "cells"), [("Group", ["A", "", "A"]), ("Submission", ["", "", "{}"])]
)
def test_partners_both_get_the_mark_and_the_feedback(upload, title, cells):
    export = with_column(EXPORTS["moodle"], title, [cell.format(11) for cell in cells])
    done = upload(export, STUDENTS["moodle"][:1])
    assert marks(done, 0, "Grade") == {"Participant 11": "100.00", "Participant 13": "100.00"}
    assert [name.split("_")[1] for name in done.feedback] == ["11", "13"]
    export = with_column(EXPORTS["canvas"], title, [cell.format(101) for cell in cells])
    done = upload(export, STUDENTS["canvas"][:1])
    assert marks(done, 1, "Lab 1") == {"101": "100.00", "102": "100.00"}
    assert "send it yourself (1): Student Two (102), feedback/onestudent_101/" in done.said


def test_a_partners_own_file_carries_the_feedback(upload):
    done = upload(with_column(SHORT, "Submission", ["", "101"]), STUDENTS["canvas"])
    assert marks(done, 1, "Lab 1") == {"101": "20.00", "102": "20.00"}
    assert done.feedback["twostudent_102_9002_feedback.txt"].startswith("=<101>")


def test_zeros_go_on_request_once_every_submission_is_placed(upload):
    export = f'{SHORT}"Six, Student",106,A,7\n"Ten, Student",110,A,EX\n'
    done = upload(export, [STUDENTS["canvas"][0], Student("unknown", "unknown")])
    decide(done.folder, CLASS, zeros=True)
    done = published(done.folder)
    assert marks(done, 1, "Lab 1") == {"101": "20.00"}
    done = answer(done, -1)  # it is nobody's
    assert marks(done, 1, "Lab 1") == {"101": "20.00", "102": "0.00"}
    assert "2 marks go, with 1 zero for missing work" in done.said


def test_anonymous_marking(upload):
    done = upload(EXPORTS["canvas"], [Student("anon", "Xy3z1", site="Canvas", address="9001")])
    assert (marks(done, 1, "Lab 1"), list(done.feedback)) == ({}, ["anon_Xy3z1_9001_feedback.txt"])
    blind = [row[:1] + row[3:] for row in csv.reader(EXPORTS["moodle"].splitlines())]
    export = "\n".join(",".join(f'"{cell}"' for cell in row) for row in blind)
    done = upload(export, [Student("Participant", "12", site="Moodle")])
    assert list(done.feedback) == ["Participant_12_assignsubmission_file/feedback.txt"]


GERMAN = """ID;Vollständiger Name;E-Mail-Adresse;Status;Gruppe;Bewertung;Bestwertung;Änderbar;Abgabe;Bewertet;Kommentar
Teilnehmer/in11;Student Eins;s1@example.edu;Abgegeben;Rot;;20,00;Ja;Freitag, 20. September 2024, 22:35;-;
Teilnehmer/in12;Student Zwei;s2@example.edu;Abgegeben;Rot;;20,00;Ja;Freitag, 20. September 2024, 22:35;-;gut
"""


def test_a_worksheet_in_another_language(upload):
    done = upload(GERMAN, [Student("Rot", "12", site="Moodle")], [87.5])
    filled = GERMAN.replace(";;20", ";17,50;20").splitlines()
    assert done.lines == [line.rpartition(";")[0] for line in filled]
    assert "unless you tick the box" in done.said


@pytest.mark.parametrize(
    ("export", "message"),
    [
        ("", "is empty"),
        (b"PK\x03\x04", "as CSV"),
        ("name,mark\na,1\n", "not a gradebook export.*name, mark"),
        ("First name,Surname,Assignment: Lab (Real)\na,b,1\n", "grading worksheet instead"),
        (EXPORTS["moodle"].replace("100.00", ""), "no maximum grade"),
        (
            EXPORTS["brightspace"].replace(":100", ":1.000"),
            "line 1: Lab 1 is out of '1.000', which is ambiguous",
        ),
        (EXPORTS["brightspace"].replace("70", "70,5"), "line 4: this row has more cells"),
        (EXPORTS["brightspace"].replace("S0003", "S0001"), "line 3: S0001 is listed twice"),
        (EXPORTS["brightspace"].replace("Two", '"Two'), "line 4: .*check the quotes"),
        (EXPORTS["blackboard"].replace("Score]", "Letter]"), "primary display to Score"),
        (EXPORTS["blackboard"].splitlines()[0], "lists no student"),
        (SHORT + SHORT.replace("20.00", "5").partition("\n")[2], "line 5: .*pasted together"),
    ],
)
def test_what_is_no_roster_is_named(upload, export, message):
    with pytest.raises(KitError, match=message):
        upload(export, [], column="")


GIVEN, FAMILY = (
    ["Ann", "Anna", "Li", "Lee", "Wei", "José", "Jose"],
    ["Ali", "Li", "Lee", "Wei", "Smith"],
)


def generated_class(rng, site):
    """Return an export, the submissions, and whose each is, among names and ids that are alike."""
    pairs = rng.sample([(given, family) for given in GIVEN for family in FAMILY], 12)
    logins = rng.sample(
        [a + b for a in ("", "a_", "b_") for b in ("li", "lee", "7", "07", "wei")], 12
    )
    numbers = rng.sample([10**11 + n for n in range(9)] + list(range(100, 109)), 12)
    people = list(zip(pairs, logins, map(str, numbers), strict=True))
    listed, submitters = rng.sample(people, 9), rng.sample(people, rng.randint(1, 9))
    header, line = {
        "Canvas": ("Student,ID,Section,Note,Lab 1 (5)", '"{1}, {0}",{3},A,{4},'),
        "Moodle": (
            "Identifier,Full name,Status,Note,Grade,Maximum grade",
            "Participant {3},{0} {1},,{4},,9",
        ),
        "Blackboard": ("Last Name,First Name,Username,Note,Lab 1 |5", "{1},{0},{2},{4},"),
        "Brightspace": (
            "Username,Last Name,First Name,Note,Lab 1 Points Grade",
            "#{2},{1},{0},{4},",
        ),
    }[site]
    shown = [number for _, _, number in listed]
    if site in ("Canvas", "Moodle") and rng.random() < 0.3:  # one column was sorted alone
        shown = rng.sample(shown, len(shown))
    elif site == "Canvas" and rng.random() < 0.5:
        shown = [f"{int(number):.2E}" if len(number) > 11 else number for number in shown]
    rows = [
        line.format(*name, login, number, f"is{truth}")
        for (name, login, truth), number in zip(listed, shown, strict=True)
    ]
    if site == "Canvas" and shown != [number for _, _, number in listed]:
        submitters = [person for person in submitters if person in listed]
    students = {}
    for (given, family), login, number in submitters:
        name, has_receipt = f"{given} {family}", rng.random() < 0.5
        students[number] = {
            "Canvas": Student((family + given).lower(), number, site=site),
            "Moodle": Student(name, number, site=site),
            "Blackboard": Student(
                name if has_receipt else login, login, site=site, address=f"Lab 1_{login}"
            ),
            "Brightspace": Student(name, f"{number}-7", site=site),
        }[site]
    return "\n".join([header, *rng.sample(rows, len(rows))]), students


@pytest.mark.parametrize("site", ["Canvas", "Moodle", "Blackboard", "Brightspace"])
def test_no_mark_reaches_a_row_that_is_not_its_students(tmp_path, site):
    joined = 0
    for seed in range(150):
        export, students = generated_class(random.Random(seed), site)
        (table,) = read_exports(write(tmp_path, {"e.csv": export}) / "e.csv")
        join = join_rosters([Roster(table)], list(students.values()))
        for truth, student in students.items():
            rows = join.rows(student.id)
            assert [row.cells[3] for row in rows] in ([], [f"is{truth}"]), (seed, student)
            assert rows or join.matches[student.id].doubt, (seed, student)
            joined += len(rows)
    assert joined > 250


def test_the_released_functions_still_make_an_upload(upload, tmp_path):
    from labkit.gradebook.book import Book
    from labkit.gradebook.upload.join import join

    from labkit.gradebook.upload import keep_roster, open_roster, write_upload
    from labkit.gradebook.upload.files import Return, marks_file

    folder = Folder.open(upload(SHORT, STUDENTS["canvas"]).folder)
    path = write(tmp_path, {"e.csv": EXPORTS["canvas"]}) / "e.csv"
    roster = open_roster(folder.path, folder.settings, path, "")
    keep_roster(folder.path, folder.settings, roster)
    one = STUDENTS["canvas"][0]
    assert "1 mark goes" in "".join(write_upload(folder, [Book(folder).grades["101"]]))
    (row,) = join(roster, [one]).rows["101"]
    made = marks_file(roster, [Return(row, one, roster.maximum, "")])
    assert (folder.path / "upload/marks.csv").read_bytes() == made

"""The way back: reading a site's export, joining it to the submissions, and what is uploaded."""

import csv
import io
import zipfile
from types import SimpleNamespace

import pytest

from labkit.errors import KitError
from labkit.gradebook.settings import Settings
from labkit.gradebook.student import Student, feedback_folder
from labkit.gradebook.upload import keep_roster, write_upload
from labkit.gradebook.upload.roster import Roster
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


@pytest.fixture
def upload(tmp_path):
    """A function that writes upload/, and returns its files and what was said of it."""

    def run(export, students, scores=(100, 87.5), column="Lab 1", name="export.csv", total=100):
        folder = SimpleNamespace(path=tmp_path / "grades", settings=Settings("lab"))
        folder.table = SimpleNamespace(total=total)
        keep_roster(
            folder.path, folder.settings, Roster(write(tmp_path, {name: export}) / name, column)
        )
        for student in students:
            write(
                folder.path / feedback_folder(student),
                {"feedback.txt": f"\ufeff=<{student.id}>\n é\n"},
            )
        grades = [
            SimpleNamespace(student=s, score=n) for s, n in zip(students, scores, strict=False)
        ]
        said = "\n".join(write_upload(folder, grades))
        files = {path.name: path.read_bytes() for path in folder.path.glob("upload/*")}
        feedback = {}
        if "feedback.zip" in files:
            with zipfile.ZipFile(io.BytesIO(files.pop("feedback.zip"))) as archive:
                feedback = {
                    name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()
                }
        data = b"".join(files.values())
        lines = data.decode(errors="replace").splitlines()
        return SimpleNamespace(
            said=said, names=list(files), data=data, lines=lines, feedback=feedback
        )

    return run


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
    ]


def test_moodle_keeps_every_other_cell(upload):
    done = upload(EXPORTS["moodle"], STUDENTS["moodle"])
    expected = list(csv.reader(EXPORTS["moodle"].splitlines()))[:3]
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
        total=80,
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
    assert f"Left out of the upload, as {reason} (1): Student Two" in done.said


@pytest.mark.parametrize("site", STUDENTS)
def test_no_score_erases_no_mark_and_a_zero_is_a_mark(upload, site):
    done = upload(EXPORTS[site], STUDENTS[site], (0, None))
    assert b"student2" not in done.data and "0.00" in next(csv.reader(done.lines[-1:]))
    assert "as without a score (1): Student Two" in done.said


def test_extra_credit_is_cut_only_where_the_site_would_skip_it(upload):
    assert marks(upload(EXPORTS["canvas"], STUDENTS["canvas"], [105]), 1, "Lab 1") == {
        "101": "105.00"
    }
    done = upload(EXPORTS["moodle"], STUDENTS["moodle"], [105])
    assert (marks(done, 0, "Grade"), "Cut to 100" in done.said) == (
        {"Participant 11": "100.00"},
        True,
    )


def test_a_column_is_needed_only_among_several(tmp_path):
    path = write(tmp_path, {"e.csv": EXPORTS["canvas"]}) / "e.csv"
    for column in ("", "Lab"):
        with pytest.raises(KitError, match='--column "Lab 1"\n    --column "Lab 2"$'):
            Roster(path, column)
    assert {Roster(path, title).assignment.index for title in ("lab  2", "Lab 2 (5002)")} == {6}
    write(tmp_path, {"e.csv": edited(EXPORTS["canvas"], ("Lab 2", "Lab 1"))})
    with pytest.raises(KitError, match=r'"Lab 1 \(5002\)"'):
        Roster(path, "Lab 1")


def test_a_tie_stops_the_upload_until_it_is_settled(upload):
    assert upload(EXPORTS["brightspace"], STUDENTS["brightspace"]).names
    twins = edited(EXPORTS["brightspace"], ("Three", "One"))
    done = upload(twins, STUDENTS["brightspace"])
    assert "could be Student One (S0001) or Student One (S0003)" in done.said
    assert (done.names, done.feedback) == ([], {})
    done = upload(with_column(twins, "Submission", ["", "11-77", ""]), STUDENTS["brightspace"])
    assert done.lines[1:] == ["#S0003,#student3,100.00,#", "#S0002,#student2,87.50,#"]

    namesakes = [Student("Student One", key, site="Brightspace") for key in ("1-7", "2-7")]
    assert "both the submission of" in upload(EXPORTS["brightspace"], namesakes).said


@pytest.mark.parametrize(
    ("student", "row"),
    [
        (Student("One Student", "1-7", site="Brightspace"), "101"),
        (Student("STUDENT, Òne", "1-7", site="Brightspace"), "101"),
        (Student("Student Two", "101", site="Moodle"), "102"),
        (Student("Student2", "Student2"), "102"),
        (Student("s0001", "s0001"), "101"),
        (Student("two_student", "two_student"), "102"),
        (Student("Student", "Student"), None),
        (Student("onestudent", "999", site="Canvas"), None),
    ],
)
def test_other_downloads_are_joined_by_login_or_by_the_whole_name(upload, student, row):
    done = upload(EXPORTS["canvas"], [student])
    assert list(marks(done, 1, "Lab 1")) == ([row] if row else [])
    assert ("match nobody" in done.said) == (row is None)


def test_a_username_with_an_underscore_needs_no_receipt(upload):
    export = edited(EXPORTS["blackboard"], ("student1", "s_one"), ("student2", "one"))
    done = upload(export, [Student("one", "one", site="Blackboard", address="Lab 1_s_one")])
    assert list(marks(done, 2, "Lab 1")) == ["s_one"]


def test_every_member_of_a_moodle_team_gets_its_mark_and_feedback(upload):
    export = with_column(EXPORTS["moodle"], "Group", ["Default group", "Team 1", "Team 1"])
    teams = [Student("Team_1", "11", site="Moodle"), Student("Gone", "12", site="Moodle")]
    done = upload(export, teams)
    assert marks(done, 0, "Grade") == {"Participant 12": "100.00", "Participant 13": "100.00"}
    assert [name.split("_")[1] for name in sorted(done.feedback)] == ["13", "12"]
    assert "(1): Gone (12)" in done.said


def test_a_canvas_group_needs_its_members_named(upload):
    team = [Student("red_1", "101", site="Canvas", address="9001")]
    assert "add a column Group" in upload(EXPORTS["canvas"], team).said
    done = upload(with_column(EXPORTS["canvas"], "Group", ["Red 1", "Red 1", "Red 1"]), team)
    assert marks(done, 1, "Lab 1") == {"101": "100.00", "102": "100.00"}
    assert (list(done.feedback), b"Red" in done.data) == (["red-1_101_9001_feedback.txt"], False)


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


def test_a_worksheet_in_another_language(upload, tmp_path):
    done = upload(GERMAN, [Student("Rot", "12", site="Moodle")], [87.5])
    assert done.lines == GERMAN.replace(";;20", ";17,50;20").splitlines()
    roster = Roster(tmp_path / "export.csv")
    assert roster.with_facts(STUDENTS["moodle"][0], roster.rows[0]).time == "2024-09-20T22:35:00"


@pytest.mark.parametrize(
    ("status", "late", "minutes"),
    [
        ("Submitted for grading - 2 hours 5 mins late - Graded", "yes", 125),
        ("Submitted for grading - 1 day 1 hour late", "yes", 1500),
        ("Submitted for grading - 20 secs late", "yes", 1),
        ("Submitted for grading - Extension granted until: Monday, 23 September 2024", "no", None),
        ("Draft (not submitted) - Assignment is overdue by: 3 days", "", None),
    ],
)
def test_moodles_worksheet_tells_how_late(tmp_path, status, late, minutes):
    export = edited(EXPORTS["moodle"], ('"Submitted for grading"', f'"{status}"'))
    roster = Roster(write(tmp_path, {"e.csv": export}) / "e.csv")
    student = roster.with_facts(STUDENTS["moodle"][0], roster.rows[0])
    assert (student.late, student.minutes_late, student.time) == (
        late,
        minutes,
        "2024-09-20T22:35:00",
    )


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
            "line 1: Lab 1 is out of 1.000, which is ambiguous",
        ),
        (EXPORTS["brightspace"].replace("70", "70,5"), "line 4: this row has more cells"),
        (EXPORTS["brightspace"].replace("S0003", "S0001"), "line 3: S0001 is listed twice"),
        (EXPORTS["brightspace"].replace("Two", '"Two'), "line 4: .*check the quotes"),
        (EXPORTS["blackboard"].replace("Score]", "Letter]"), "primary display to Score"),
        (EXPORTS["blackboard"].splitlines()[0], "lists no student"),
    ],
)
def test_what_is_no_roster_is_named(tmp_path, export, message):
    with pytest.raises(KitError, match=message):
        Roster(write(tmp_path, {"e.csv": export}) / "e.csv")

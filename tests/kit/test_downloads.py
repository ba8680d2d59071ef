"""Sorting a download by student, and finding each one's program. Nothing is run here."""

import io
import os
import random
import uuid
import zipfile
from contextlib import ExitStack
from functools import partial

import pytest

from labkit.course.in_use import using
from labkit.errors import KitError
from labkit.gradebook.intake.attempts import attempt_to_grade
from labkit.gradebook.intake.download import open_downloads, sort_files
from labkit.gradebook.intake.times import read_time
from labkit.gradebook.intake.tree import Node
from labkit.running.files import Entry, Refused, Unreadable, read_entries, write_files, zip_entries
from labkit.running.locating import load_submission, submission_in, submissions
from labkit.running.sources import as_utf8, imported_files
from support import ROOT, write, zipped

THREE, SOLVER = "three-in-a-row", "threeInARowSolver.py"
SKELETON = (ROOT / SOLVER).read_text("utf-8")
UUID = "3f2b8c1e-7a4d-4e59-9b0c-5d6e7f8a9b10"


def solver(mark="", imports=""):
    return f"{imports and f'import {imports}'}\ndef findSolution(board): return {mark!r}\n"


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def archive(files):
    return zipped(io.BytesIO(), files).getvalue()


def sort(*downloads, known=()):
    """Sort downloads, each of which is a dict of files."""

    def top(number, files):
        entries = [Entry(n, len(c), False, partial(as_bytes, c)) for n, c in files.items()]
        return Node(f"d{number}", entries, True)

    return sort_files([top(*pair) for pair in enumerate(downloads)], lambda name: name in known)


def graded(download, key, lab=THREE):
    """Return the student, and the text of all that each of their programs imports."""
    student, files = attempt_to_grade(lab, download.students[key])
    programs = submissions(lab, files).values()
    return student, [
        b"".join(imported_files(p.entry, p.files.get).values()).decode() for p in programs
    ]


def who(download):
    return {key: own[0].student.name for key, own in download.students.items()}


@pytest.mark.parametrize(
    ("names", "students"),
    [
        # Canvas
        (["de_la_peña_13_903_a.py", "LATE_anon_Xy3z1_904_a.py", "roe_15_text.html"],
         {"13": "de_la_peña", "Xy3z1": "anon", "15": "roe"}),
        (["old_11_100_a.py", "new_11_101_a-1.py", "two_LATE_12_200_a.py"], {"11": "new", "12": "two"}),
        (["red_1_11_100_a.py", "blue_1_12_200_a.py"], {"11": "red_1", "12": "blue_1"}),
        (["team_1_11_100_a.py", "team_2_12_200_a.py"], {"11": "team_1", "12": "team_2"}),
        (["team_12_101_9001_a.py", "team_13_102_9002_a.py"], {"101": "team_12", "102": "team_13"}),
        (["team_10_11_100_a.py", "team_20_12_200_a.py"], {"11": "team_10", "12": "team_20"}),
        (["t_2024_3_101_9001_a.py", "t_2024_4_102_9002_a.py"], {"101": "t_2024_3", "102": "t_2024_4"}),
        (["cs_101_7_LATE_4711_88001_a.py", "cs_101_8_4712_88002_a.py"], {"4711": "cs_101_7", "4712": "cs_101_8"}),
        (["one_4711_88001_123456789_a.py", "two_4712_88002_987654321_a.py"], {"4711": "one", "4712": "two"}),
        (["one_11_100_2024_lab.py", "two_12_200_a.py"], {"11": "one", "12": "two"}),
        (["one_11_100_3_lab.py", "two_12_200_3_lab.py"], {"11": "one", "12": "two"}),
        (["one_11_100_2024_09_20_lab.py"], {"11": "one"}),
        (["one_2024_100_a.py", "two_2025_101_a.py"], {"2024": "one", "2025": "two"}),
        (["one_1_10_a.py", "two_2_20_a.py"], {"1": "one", "2": "two"}),
        (["one_11_21_a.py", "two_12_22_a.py"], {"11": "one", "12": "two"}),
        (["42_11_100_a.py", "_12_200_a.py"], {"11": "42", "12": ""}),
        (["one_11_100_lab/a.py", "two_12_200_a.py"], {"11": "one", "12": "two"}),
        (["A/one_11_100_a.py", "A/two_12_200_a.py", "B/six_16_600_a.py"], {"11": "one", "12": "two", "16": "six"}),
        (["cs101/one_11_100_a.py"], {"11": "one"}),
        (["one_11_100_lab_attempt_2.py", "two_12_200_lab_assignsubmission_file.py"], {"11": "one", "12": "two"}),
        # Moodle
        (["w/A B_1_assignsubmission_file_/a.py", "w/A B_2_assignsubmission_file/lab/a.py",
          "w/Participant_3_assignsubmission_file___main__.py"], {"1": "A B", "2": "A B", "3": "Participant"}),
        (["Team_1_45_assignsubmission_file/a.py", "Default group_assignsubmission_file/a.py"],
         {"45": "Team_1", "Default group": "Default group"}),
        (["A_1_assignsubmission_onlinetext/onlinetext.html", "A_1_assignsubmission_file/a.py"], {"1": "A"}),
        (["A_1_assignsubmission_file/b_12_200_a.py", ".B_2_assignsubmission_file/a.py"], {"1": "A", "2": ".B"}),
        # Blackboard
        (["Lab_3_12_200_j_doe_attempt_2024-09-21-09-00-00_a.py", "Lab_3_12_200_roe_attempt_2024-09-21-09-00-00.txt"],
         {"j_doe": "j_doe", "roe": "roe"}),
        (["Lab A_s1_attempt_2024-09-21-09-00-00_a.py", "Lab B_s2_attempt_2024-09-21-09-00-00_a.py"],
         {"s1": "s1", "s2": "s2"}),
        (["Lab_A_s1_attempt_2024-09-21-09-00-00_a.py", "Lab_A_s2_attempt_2024-09-21-09-00-00_a.py"],
         {"s1": "s1", "s2": "s2"}),
        (["Lab 1_s1_poging_2024-09-21-09-00-00_a.py", "Lab 1_s1_poging_2024-09-22-09-00-00_a.py"], {"s1": "s1"}),
        (["作业_s1_尝试_2024-09-21-09-00-00_a.py", "作业_s2_尝试_2024-09-21-09-00-00_my_a.py"], {"s1": "s1", "s2": "s2"}),
        (["one_11_100_lab_copy_2024-09-21-09-00-00_a.py", "two_12_200_a.py"], {"11": "one", "12": "two"}),
        # Brightspace
        (["1-9 - A01_Ann_Lee_Sep 19, 2024 900 AM_a.py", "1-9 - A01_Ann_Lee_Sep 20, 2024 900 AM_a - b_c.py"],
         {"1-9": "Ann Lee"}),
        (["1-9 - Ann Lee-Ray - Sep 20, 2024 1235 AM/a.py", "2-9 - Bo- 1 okt. 2024 0900 - a - b.py",
          "3-9 - Team 1 - Cy - 2024-09-20 2235/a.py", "4-9 - Di - 20 września 2024 2235/a.py"],
         {"1-9": "Ann Lee-Ray", "2-9": "Bo", "3-9": "Team 1 - Cy", "4-9": "Di"}),
    ],
)  # fmt: skip
def test_a_sites_names(names, students):
    download = sort(dict.fromkeys(names, solver()))
    assert (who(download), download.unmatched) == (students, [])


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("a/x.py a.py b.zip c.ipynb d.rar e.py.txt", "a a.py b c d e"),
        ("ann_2026_03_26.py bo_2026_11_26.py", "ann_2026_03_26 bo_2026_11_26"),
        ("ann_3_1_final.py bo_3_1_final.py", "ann_3_1_final bo_3_1_final"),
        ("ann_26_11_2026_lab.py bo.py", "ann_26_11_2026_lab bo"),
        ("ann/lab_3_1_final.py bo/lab_3_2_final.py", "ann bo"),
        ("ann/S ann/boards/easy_6_6_a.in ann/boards/hard_8_8_a.in bo/S", "ann bo"),
        # a class of one
        ("ann/S", "ann"),
        ("ann/lab3/S", "ann"),
        ("ann/my_solver.py", "ann"),
        ("ann/takuzu.py", "ann"),
        ("ann/takuzu/S", "ann"),
        ("ann/ThreeInARow/src/S", "ann"),
        ("ann/v1/S ann/v2/S", "ann"),
        # wrappers and sections
        ("submissions/ann/lab3/S", "ann"),
        ("lab3/ann/S", "ann"),
        ("week3/ann.py", "ann"),
        ("lab3/submissions/12345/S", "12345"),
        ("cs101/student1/S", "student1"),
        ("sec1/ann/S sec2/bo/S", "ann bo"),
        ("fall/ann/S spring/bo/S", "ann bo"),
        ("ann/S winter/bo/S winter/cy/S", "ann bo cy"),
        ("groupA/student1/S groupB/student2/S", "student1 student2"),
        ("ann/S bo/S cy/S late/di/S", "ann bo cy di"),
        ("sec1/S sec1/ann/S sec1/bo/S sec2/cy/S", "ann bo cy"),
        ("sec1/ann/S sec1/bo/S sec2/ann/S", "sec1/ann bo sec2/ann"),
        (
            "A/student1/S A/student2/S B/student1/S B/student3/S",
            "A/student1 student2 B/student1 student3",
        ),
        ("sec1/ann/S sec1/bo/S sec2/cy/S sec2/cy/old/S sec3/di.py", "ann bo cy di"),
        ("lab3/S lab3/ann/S lab3/bo/S", "ann bo"),
        ("cs101/ann/S cs101/bo/S", "ann bo"),
        ("cs101/ann.py cs101/bo.py", "ann bo"),
        ("export/submission_1/S export/submission_2/S", "submission_1 submission_2"),
        ("sec1/ann/S sec1/bo/S sec2/cy/S sec2/di/S", "ann bo cy di"),
        ("sec1/ann.py sec1/bo.py sec2/cy.py", "ann bo cy"),
        ("sec1/ann.zip sec1/bo.zip sec2/cy.zip sec2/di/S", "ann bo cy di"),
        ("A/ann/S A/bo/S B/cy/S B/di/S C/ed/S", "ann bo cy di ed"),
        ("A/ann/S A/bo/S B/cy/S", "ann bo cy"),
        ("smith/ann.py smith/bo.py jones/cy.py jones/di.py", "ann bo cy di"),
        ("lab1/ann/S lab1/bo/S lab2/cy/S lab2/di/S", "ann bo cy di"),
        ("fall/A/ann/S fall/A/bo/S fall/B/cy/S fall/B/di/S", "ann bo cy di"),
        ("s1/S s2/S s3/S extra/s8/S extra/s9/S", "s1 s2 s3 s8 s9"),
        ("sec1/S sec1/ann/S sec1/bo/S", "ann bo"),
        ("a/ann/S a/bo/S a/cy/S b/ann/S b/di/S b/ed/S", "a/ann bo cy b/ann di ed"),
        # students with folders of their own
        ("ann/lab3/S bo/lab3/S", "ann bo"),
        ("ann/takuzu/S bo/binairo/S", "ann bo"),
        ("ann/ann/S bo/bo/S", "ann bo"),
        ("ann/old/S ann/new/S bo/v1/S bo/v2/S", "ann bo"),
        ("ann/1/S ann/2/S bo/1/S bo/2/S", "ann bo"),
        ("ann/try_a.py ann/try_b.py bo/solver.py bo/solver_old.py", "ann bo"),
        ("A/s1/S A/s2/S B/s1/S B/s3/S", "A/s1 s2 B/s1 s3"),
        ("ann/try_a.py ann/try_b.py bo/solver.py cy/solver.py", "ann bo cy"),
        ("winter/puzzle_game/solver.py", "winter"),
        ("thu/takuzu/S bo/S", "thu bo"),
        ("summer/v1/S summer/v2/S bo/S", "summer bo"),
        ("ann/takuzu.py ann/takuzu_old.py", "ann"),
        ("class/winter/puzzle_game/solver.py class/bo/S", "winter bo"),
        ("d0/winter/puzzle_game/solver.py", "winter"),
        ("ann/takuzu/S ann/broken/S bo/S cy/S", "ann bo cy"),
        ("ann/takuzu/S ann/broken/S bo/S", "ann bo"),
        ("ann/ann_v1.zip ann/ann_v2.zip bo/bo_1.zip bo/bo_2.zip", "ann bo"),
        ("ann/red/S ann/blue/S bo/red/S bo/blue/S", "ann bo"),
        ("group1/S group2/takuzu/S", "group1 group2"),
        ("submission_1/takuzu/S submission_2/S", "submission_1 submission_2"),
        ("summer/S bo/takuzu.py", "summer bo"),
        ("ann/.DS_Store bo/essay.pdf cy/S", "ann bo cy"),
        ("ann/PycharmProjects/a/main.py ann/PycharmProjects/b/S bo/S cy/S", "ann bo cy"),
        ("student1/student1_lab3/S student2/takuzu/S", "student1 student2"),
        ("ann/student_code/S bo/student/S", "ann bo"),
        ("ann/2024-09-20/S ann/2024-09-21/S bo/20240920/S bo/20240922/S", "ann bo"),
        ("S ann/S bo/S", "ann bo"),
    ],
)
def test_plain_folders(names, students):
    files = {
        name.removesuffix("S") + SOLVER * name.endswith("S"): solver() for name in names.split()
    }
    assert sorted(sort(files).students) == sorted(students.split())


@pytest.mark.parametrize(
    "names",
    [
        "smith/ann/S jones/bo/S",
        "ann/S extra/bo/S",
        "lab3/submissions/ann/x/S lab3/submissions/bo.py",
        "ann/red/S ann/blue/S bo/green/S bo/gray/S",
        "sec1/S sec1/ann/S sec1/bo/S",
    ],
)
def test_a_roster_tells_what_the_shape_cannot(names):
    files = {name.replace("/S", f"/{SOLVER}"): solver() for name in names.split()}
    assert sorted(sort(files, known=("ann", "bo")).students) == ["ann", "bo"]


METADATA = """---
submission_1:
  :submitters:
  - :name: Student One
    :sid: 00123
    :email: one@example.edu
  - :name: !binary |-
      U3R1ZGVudCBUd28=
    :sid:
    :email: two@example.edu
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2024-09-20 22:35:00.123 Z
submission_2:
  :submitters:
  - {":name": "No", ":sid": S3}
  :created_at: 2024-09-20 15:35:00.000000000 -07:00
"""


def test_gradescopes_export_gives_groups_and_times():
    files = {f"export/submission_{n}/a.py": solver() for n in (1, 2)}
    download = sort(files | {"export/submission_metadata.yml": METADATA})
    assert {
        key: (own[0].student.name, own[0].student.time) for key, own in download.students.items()
    } == {
        "00123+two@example.edu": ("Student One and Student Two", "2024-09-20T22:35:00+00:00"),
        "S3": ("No", "2024-09-20T15:35:00-07:00"),
    }
    assert download.unmatched == []
    with pytest.raises(KitError, match="submission_metadata.yml, line .* is damaged"):
        sort(files | {"export/submission_metadata.yml": "a: [\n"})


def test_classrooms_clones():
    files = {f"lab-3-submissions/lab-3-{login}/a.py": solver() for login in ("a-b", "a-c")}
    assert who(sort(files)) == {"lab-3-a-b": "a-b", "lab-3-a-c": "a-c"}
    files = {f"lab-{login}/{name}": "" for login in "ab" for name in ("a.py", ".git/HEAD")}
    assert "GitHub Classroom, 2 students" in sort(files).summary()


def test_canvas_feedback_answers_a_text_file_where_there_is_one():
    download = sort({"a_11_100_a.py": "", "a_11_101_b.pdf": "", "b_12_102_lab.zip": archive({})})
    students = [own[0].student for own in download.students.values()]
    assert [(s.address, s.feedback_as) for s in students] == [("100", ""), ("102", "lab.zip")]


@pytest.mark.parametrize(
    ("imports", "zipped_files"),
    [
        ("lines", {"lines.py": "#1"}),
        ("lines", {"lines/lines.py": "#1"}),
        ("lines.lines", {"lines/lines.py": "#1"}),
        ("parts.rows", {"parts/rows.py": "#1"}),
    ],
)
def test_a_helper_in_a_zip_beside_the_program_is_found(imports, zipped_files):
    files = {"ann/a.py": solver("", imports), "ann/lines.zip": archive(zipped_files), "bo/a.py": ""}
    assert graded(sort(files), "ann")[1] == [solver("", imports) + "#1"]


@pytest.mark.parametrize("release", ["2c0a8c1", "8947465"])
def test_a_board_from_an_earlier_handout_is_not_called_changed(tmp_path, release):
    board = (ROOT / f"tests/kit/released/board_{release}.py").read_text("utf-8")

    def flags(data):
        files = {SOLVER: solver().encode(), "threeInARowBoard.py": data, "threeInARowMain.py": b""}
        return submission_in(THREE, files).flags

    differs = ["the submitted threeInARowBoard.py differs from the lab's, which was used instead"]
    assert flags(board.encode()) == flags(board.replace("\n", "\r\n").encode("utf-16")) == []
    assert flags(board.replace('"W"', '"R"').encode()) == differs
    own_board = {"course.ini": "", "handout/threeInARowBoard.py": f"{board}\nRED = 'R'\n"}
    with using(write(tmp_path, own_board)):
        assert flags(board.encode()) == differs


def test_a_small_deflate64_file_is_read():
    data = bytearray(archive({SOLVER: solver()}))
    data[8] = data[data.rindex(b"PK\x01\x02") + 10] = 9
    assert graded(sort({"ann/lab.zip": bytes(data)}), "ann")[1] == [solver()]


def test_on_windows_a_module_with_a_devices_name_is_renamed(monkeypatch, tmp_path):
    monkeypatch.setattr("labkit.running.files.ON_WINDOWS", True)
    files = {
        "a.py": "import aux\naux.auxiliary()",
        "aux.py": "",
        "Con/b?.txt": "aux",
        "com10.py": "",
    }
    download = sort({f"ann/{name}": text for name, text in files.items()}, known=["ann"])
    entries = download.students["ann"][0].entries
    assert read_entries(entries) == {
        "a.py": b"import aux_\naux_.auxiliary()", "aux_.py": b"", "Con_/b_.txt": b"aux", "com10.py": b"",
    }  # fmt: skip
    write_files({"NUL.tar.gz": b"", "C:/x.py": b"", "null.py": b""}, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["null.py"]


def test_the_modules_of_one_program_are_not_students():
    parts = {"game.py": "import cell, grid", "cell.py": "", "grid.py": ""}
    others = {"play.py": "from chain import Chain", "chain.py": ""}
    files = {f"ann/{n}": text for n, text in parts.items()} | {
        f"bo/{n}": t for n, t in others.items()
    }
    assert set(sort(files).students) == {"ann", "bo"}
    assert set(sort({"ann.zip": archive(parts), "bo.zip": archive(others)}).students) == {
        "ann",
        "bo",
    }
    assert set(sort({"ann.zip": archive(parts)}).students) == {"ann"}


def test_downloads_inside_a_download_are_opened():
    one = archive({"1-9 - Ann - Sep 20, 2024 120 AM/a.py": solver("ann"), "index.html": ""})
    two = archive({"bo/a.py": solver("bo"), "cy/a.py": solver()})
    download = sort({"part 1.zip": one, "sec2.zip": two})
    assert who(download) == {"1-9": "Ann", "bo": "bo", "cy": "cy"}
    assert graded(download, "bo")[1] == [solver("bo")]


def test_an_odd_name_changes_nothing_for_the_others():
    files = {"one_11_100_a.py": solver(), "one_11_101_b.py": "", "odd.py": "", "__MACOSX/._x": ""}
    download = sort(files | {"marks.xlsx": ""})
    assert (who(download), download.unmatched) == ({"11": "one"}, ["d0/marks.xlsx", "d0/odd.py"])
    assert (
        download.summary()
        == "Recognized Canvas, 1 student: 2 files of theirs, 2 unmatched, 1 ignored."
    )


def test_one_id_on_two_sites_is_two_students():
    download = sort({"one_11_100_a.py": solver()}, {"Two_11_assignsubmission_file/a.py": solver()})
    assert who(download) == {"11": "one", "11 (Moodle)": "Two"}


def test_several_downloads_of_one_student():
    new = {"one_LATE_11_105_a-1.py": solver("new")}
    old = {"one_11_100_a.py": solver("old"), "one_11_101_b.py": solver("b")}
    for download in (sort(old, new), sort(new, old)):
        student, programs = graded(download, "11")
        assert (student.late, student.address, programs) == ("yes", "105", [solver("new")])
    assert who(sort({"ann/a.py": "x"}, {"ann/a.py": "x"})) == {"ann": "ann"}
    assert set(sort({"ann/a.py": "x"}, {"ann/a.py": "y"}).students) == {"d0/ann", "d1/ann"}


def test_blackboard_takes_one_whole_attempt_and_reads_receipts_in_any_language():
    head = "Lab_3 [#2]_j_doe_attempt_2024-09"
    download = sort({
        f"{head}-20-10-00-00.txt": "Naam: Student One (j_doe)\r\nOpdracht: Lab (3)\r\n",
        f"{head}-20-10-00-00_{SOLVER}": solver("old"),
        f"{head}-21-09-00-05_a.py": solver("new"),
        f"{head}-22-09-00-00_report.pdf": "%PDF",
    })  # fmt: skip
    student, programs = graded(download, "j_doe")
    assert (student.name, student.time, programs) == (
        "Student One",
        "2024-09-21T09:00:05",
        [solver("new")],
    )
    assert student.notes == ["the last upload holds no program, so an earlier one was graded"]


@pytest.mark.parametrize(
    ("files", "programs"),
    [
        ({f"{SOLVER[:-3]}-{UUID}.py": solver("", "lines"), f"lines-{UUID}.py": "#1"}, [solver("", "lines") + "#1"]),
        ({"a.py": solver("", "b"), "b.py": "#old", "b-1.py": "#new"}, [solver("", "b") + "#new"]),
        ({"a.py": solver("", "b"), "b (2)-1.py": "#1"}, [solver("", "b") + "#1"]),
        ({SOLVER: solver("old"), f"{SOLVER[:-3]}-1.py": solver("new")}, [solver("new"), solver("old")]),
        ({SOLVER: "def findSolution(", "fixed.py": solver()}, ["def findSolution(", solver()]),
        ({SOLVER: solver(), "lab.zip": archive({SOLVER: SKELETON})}, [solver()]),
        ({SOLVER: solver(), "lab.zip": archive({SOLVER: solver()})}, [solver()]),
        ({SOLVER: solver("", "b"), "lab.zip": archive({"x/b.py": "#1"})}, [solver("", "b") + "#1"]),
        ({"b.py": "#1", "lab.zip": archive({SOLVER: solver("", "b")})}, [solver("", "b") + "#1"]),
        ({"lab.zip": archive({"a.py": solver("1")}), "lab-1.zip": archive({"a.py": solver("2")})},
         [solver("2"), solver("1")]),
    ],
)  # fmt: skip
def test_a_canvas_students_files_are_one_attempt(files, programs):
    download = sort(
        {f"one_11_{100 + n}_{name}": text for n, (name, text) in enumerate(files.items())}
    )
    assert graded(download, "11")[1] == programs


def test_canvas_keeps_two_puzzles_apart():
    download = sort({"a_11_100_p-1.txt": "1", "a_11_101_p-2.txt": "2", "a_11_102_q-1.txt": "3"})
    files = read_entries(download.students["11"][0].entries)
    assert [files[name] for name in ("p-1.txt", "p-2.txt", "q.txt")] == [b"1", b"2", b"3"]


MAIN, PART = "import grid\ninput()\n", "def solve(): ...\n"


@pytest.mark.parametrize(
    ("lab", "uploads", "program", "borrowed"),
    [
        (THREE, [{"a.py": solver("1", "b"), "b.py": "#1"}, {"a.py": solver("2", "b")}], solver("2", "b") + "#1", "b.py"),
        (THREE, [{"a.py": solver("1", "b"), "b.py": "#1"}, {"b.py": "#2"}], solver("1", "b") + "#2", "a.py"),
        (THREE, [{"x/a.py": solver("1", "b"), "x/b.py": "#1"}, {"b (1).py": "#2"}], solver("1", "b") + "#2", "a.py"),
        (THREE, [{"a.py": solver("1", "b"), "b.py": "#1"}, {"b.py": "#2"}, {"c.py": solver("3", "b")}],
         solver("3", "b") + "#2", "b.py"),
        (THREE, [{"b.py": "#1"}, {"a.py": solver("2", "b")}], solver("2", "b") + "#1", "b.py"),
        (THREE, [{"a.py": solver("1", "b"), "b.py": "#1"}, {"b.py": "#2"}, {"x.pdf": ""}], solver("1", "b") + "#2", "a.py"),
        (THREE, [{SOLVER: solver("1", "b"), "b.py": "#1"}, {"a.py": solver("2")}], solver("2"), ""),
        (THREE, [{SOLVER: solver("1")}, {SOLVER: "broken("}], "broken(", ""),
        (THREE, [{"a.py": solver("1"), "random.py": "#"}, {"a.py": solver("2", "random")}], solver("2", "random"), ""),
        ("sudoku", [{"main.py": MAIN, "grid.py": "#1"}, {"grid.py": PART}], MAIN + PART, "main.py"),
        ("sudoku", [{"main.py": MAIN, "grid.py": "#1"}, {"go.py": MAIN + "#", "grid.py": PART}], MAIN + "#" + PART, ""),
        ("sudoku", [{"s/__main__.py": "from . import grid\n", "s/grid.py": "#1"}, {"grid.py": PART}],
         "from . import grid\n" + PART, "__main__.py"),
    ],
)  # fmt: skip
def test_an_upload_borrows_only_what_it_cannot_load_without(lab, uploads, program, borrowed):
    download = sort({
        f"1-9 - A - {9 + day} September 2024 900 AM/{name}": text
        for day, upload in enumerate(uploads)
        for name, text in upload.items()
    })  # fmt: skip
    student, programs = graded(download, "1-9", lab)
    assert programs == [program]
    assert any(f"{borrowed} came from" in note for note in student.notes) == bool(borrowed)


def test_uploads_whose_order_is_unknown_are_all_tried():
    download = sort({f"1-9 - A - 0{n}-0{7 - n}-2024 1000/a.py": solver(str(n)) for n in (3, 4)})
    student, programs = graded(download, "1-9")
    assert (sorted(programs), student.time) == ([solver("3"), solver("4")], "")


@pytest.mark.parametrize(
    ("text", "time"),
    [
        *[(text, "2024-03-20T22:35:00") for text in (
            "Mar 20, 2024 1035 PM", "Mar. 20, 2024 10:35\u202fp.m.", "20 March 2024 2235",
            "Wednesday, 20 March 2024, 10:35 PM", "20 maart 2024 22_35", "20. März 2024 22:35",
            "20 mars 2024 22 h 35", "20 de marzo de 2024 1035 p. m.", "2024-03-20 22:35:00",
            "20.03.2024 22.35", "3-20-2024 1035 PM", "2024年3月20日 下午1035", "2024. 3. 20. 오후 10:35",
            "quarta-feira, 20 de março de 2024 às 22:35", "20 mrt. 2024 2235",
        )],
        ("Sep 20, 2024 120 AM", "2024-09-20T01:20:00"),
        ("Sep 20, 2024 1205 AM", "2024-09-20T00:05:00"),
        ("Sep 20, 2024 1205 PM", "2024-09-20T12:05:00"),
        ("mardi 2 juillet 2024, 09:05", "2024-07-02T09:05:00"),
        ("Freitag, 20. September 2024 um 12:35", "2024-09-20T12:35:00"),
        ("03-04-2024 1000", ""), ("31 February 2024 1000", ""), ("20 Sep 2024", ""), ("-", ""),
        ("martes, 20 xyz 2024, 10:00", ""),
    ],
)  # fmt: skip
def test_times(text, time):
    assert read_time(text) == time


def in_code_page(names, page):
    """Return a zip whose names are in a code page, as Windows writes them."""

    class Info(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(page), 0

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as target:
        for name in names:
            target.writestr(Info(name), "x")
    return zipfile.ZipFile(data)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("utf-8", "Zoë|学生"), ("cp437", "Zoë Müller|Peña"), ("cp437", "Élève Un"), ("cp437", "ÅSA"),
        ("cp850", "João|Søren"), ("cp850", "Ørsted"), ("cp850", "Álvaro"), ("cp852", "Łukasz|Dvořák"),
        ("cp852", "Wałęsa"), ("cp857", "Öğrenci Şahin"), ("cp866", "Студент Один"),
        ("cp866", "Иван"), ("cp737", "Φοιτητής Ένας"), ("cp1252", "Zoë Müller|José"), ("cp1252", "José"),
        ("cp1251", "Студент Один"), ("cp932", "学生 一郎|表 ソラ"), ("cp932", "山田太郎"),
        ("gbk", "学生一|王小明|李华"), ("gbk", "张伟"), ("cp949", "학생일|김민수"), ("cp950", "學生一|陳小明"),
    ],
)  # fmt: skip
def test_names_in_a_zips_code_page(page, names):
    paths = [f"{name}_1_assignsubmission_file/a.py" for name in names.split("|")]
    assert [entry.name for entry in zip_entries(in_code_page(paths, page))] == paths


@pytest.mark.parametrize(
    ("source", "page"),
    [
        ("# -*- coding: cp932 -*-\nname = '表'\n", "cp932"),
        ("#!/usr/bin/env python\r\n# vim: fileencoding=koi8-r\r\nимя = name = 'я'\r\n", "koi8-r"),
        ("# coding=gbk 作业\nname = '表'\n", "gbk"),
        ("# coding: utf-8\nname = 'é'\n", "cp1252"),
        ("# coding: ascii\nname = 'é'\n", "utf-8"),
        ("# coding: cp1252\nname = 'é'\n", "utf-8-sig"),
        ("# coding: cp1252\nname = 'é'\n", "utf-16"),
        ("# coding: utf-16\n# coding: nonsense\nname = 'ab'\n", "ascii"),
    ],
)
def test_source_is_read_as_it_declares_or_else_as_it_was_saved(source, page):
    names, converted = {}, as_utf8(source.encode(page))
    exec(converted, names)
    assert (names["name"], as_utf8(converted)) == (source.split("'")[1], converted)


@pytest.mark.parametrize(
    ("files", "entries"),
    [
        ({"main.py.txt": MAIN, "grid.py.txt": PART}, ["main.py.txt"]),
        ({"Main (1).PY": MAIN, "grid.py.py": PART}, ["Main (1).PY"]),
        ({"main.py": MAIN, "grid.py": PART, "unused.py": PART, "test_a.py": MAIN}, ["main.py"]),
        ({"main.py": MAIN, "grid.py": PART + "if __name__ == '__main__': solve()"}, ["main.py"]),
        (
            {"main.py": "print('Hi, PyCharm')", "game.py": MAIN, "grid.py": PART},
            ["main.py", "game.py"],
        ),
        ({"game.py": MAIN, "grid.py": PART, "work.ipynb": '{"nbformat": 4}'}, ["game.py"]),
    ],
)
def test_where_a_sudoku_program_starts(files, entries):
    programs = submissions("sudoku", {name: text.encode() for name, text in files.items()})
    assert list(programs) == entries
    assert programs[entries[-1]].files["grid.py"].startswith(PART.encode())


@pytest.mark.parametrize("lab", [THREE, "sudoku"])
@pytest.mark.parametrize("name", ["work.ipynb", "main.py", SOLVER])
def test_a_notebook_is_refused_with_how_to_export_it(tmp_path, lab, name):
    write(tmp_path, {name: '{\n "cells": [{"source": "def findSolution(b):"}], "nbformat": 4}'})
    for path in (tmp_path, tmp_path / name):
        with pytest.raises(Refused, match="is a notebook. Export it"):
            load_submission(lab, path)


def locked_zip():
    data = bytearray(archive({SOLVER: solver()}))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    "files",
    [
        {"lab.zip": archive({SOLVER: solver()})[:60]},
        {"lab.zip": archive({SOLVER: solver()}).replace(b"PK\x03\x04", b"....")},
        {"lab.zip": locked_zip()},
        {"lab.rar": b"Rar!", SOLVER: SKELETON},
        {"lab.7z": b"7z"},
    ],
)
def test_what_cannot_be_read_is_not_taken_for_wrong(tmp_path, files):
    with pytest.raises(Unreadable, match="lab|Solver"):
        load_submission(THREE, write(tmp_path, files))


def test_a_program_beside_what_cannot_be_read_is_graded():
    submission = submission_in(THREE, {"pictures.rar": b"Rar!", "a.py": solver().encode()})
    assert (submission.entry, "pictures.rar" in submission.flags[0]) == ("a.py", True)


def test_a_folder_that_cannot_be_listed_still_has_its_student(tmp_path, monkeypatch):
    write(tmp_path / "in", {"ann/a.py": solver(), "bo/a.py": solver()})

    def scandir(path, real=os.scandir):
        if os.path.basename(path) == "bo":
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    download = open_downloads([tmp_path / "in"], tmp_path / "out", ExitStack())
    with pytest.raises(Unreadable, match="Permission denied"):
        graded(download, "bo")


def test_what_is_no_download_is_refused(tmp_path):
    write(
        tmp_path,
        {f"one/{SOLVER}": solver(), f"one/old/{SOLVER}": "", "a.txt": "", "none/a.txt": ""},
    )
    for name, message in (
        ("one", "one student's work"),
        ("a.txt", "neither a folder nor a zip"),
        ("none", "holds no student"),
        ("gone", "no such file"),
        ("out", "a folder of their own"),
    ):
        with pytest.raises(KitError, match=message):
            open_downloads([tmp_path / name], tmp_path / "out", ExitStack())


NAMES = [
    "Student One",
    "Student One",
    "Zoë",
    "学生",
    "O'Neil",
    "a_b",
    "Red 1",
    "Team 12",
    "x.y",
    "[*]",
    "Is LATE",
]
MODULES = [
    "solver",
    SOLVER[:-3],
    "3_in_a_row",
    "lab_3_1_final",
    "2024_09_20",
    "my - lab",
    "123456_lab",
]


def generated(rng, site):
    """Return a download's files, each with whose it is, and each student's latest program."""
    files, programs = {}, {}
    users = rng.sample(range(1000, 9000), rng.randint(1, 9))
    numbers = iter(sorted(rng.sample(range(500_000, 600_000), 99)))
    title = rng.choice(["Lab 3", "Lab_3 [#2]", "2024_10_01"])
    dates = rng.choice(["Sep {}, 2024 {}05 PM", "{} September 2024 {}:05", "{}. Sept. 2024 {}05"])
    for user in users:
        name, module = rng.choice(NAMES), rng.choice(MODULES)
        key = {"Brightspace": f"{user}-77", "Blackboard": f"{name[0]}_{user}", "": f"{name} {user}"}
        key, late = key.get(site, str(user)), rng.choice(["", "_LATE"])
        section = rng.choice(["sec1/", "Section B/"]) * (users[0] % 3 == 0)
        for day in range(9, 10 + rng.randrange(3) * (site in ("Blackboard", "Brightspace"))):
            program = solver(f"{key} {day}", "lines")
            own = {f"{module}.py": program, "lines.py": f"#{day}", "report.pdf": "%PDF"}
            programs[key] = f"{program}#{day}"
            if rng.random() < 0.3:
                own = {f"{module}.zip": archive({f"lab/{n}": text for n, text in own.items()})}
            flat, stamp = rng.random() < 0.5, f"{title}_{key}_attempt_2024-09-{day:02}-10-00-00"
            suffix = rng.choice(["", "-1", "-7", f"-{uuid.UUID(int=rng.getrandbits(128))}"])
            for file, text in own.items():
                stem, extension = os.path.splitext(file)
                path = {
                    "Canvas": f"{name.lower().replace(' ', '_')}{late}_{user}_{next(numbers)}_{stem}{suffix}{extension}",
                    "Moodle": f"{name}_{user}_assignsubmission_file{'_' if flat else '/'}{file}",
                    "Blackboard": f"{stamp}_{file}",
                    "Brightspace": f"{key} - {name} - {dates.format(day, 20 - day)}{' - ' if flat else '/'}{file}",
                    "": f"{key}/{'lab3/' * flat}{file}",
                }[site]  # fmt: skip
                files[section + path] = text, key
            if site == "Blackboard":
                files[f"{section}{stamp}.txt"] = f"Name: {name} ({key})\n", key
    for stray in ("index.html", "__MACOSX/._a.py", ".DS_Store", "marks.xlsx", "../x.py"):
        files |= {stray: ("", None)} if rng.random() < 0.3 else {}
    wrapper = rng.choice(["", "", "cs101/", "Lab 3 Download/"])
    return {wrapper + path: files[path] for path in rng.sample(list(files), len(files))}, programs


@pytest.mark.parametrize("site", ["Canvas", "Moodle", "Blackboard", "Brightspace", ""])
def test_every_file_of_a_generated_download_is_accounted_for(site):
    for seed in range(int(os.environ.get("DOWNLOADS", 40))):
        files, programs = generated(random.Random(seed), site)
        download = sort({path: text for path, (text, _) in files.items()})
        found = [(path, key) for key, paths in download.owned.items() for path in paths]
        found += [(path, None) for path in download.unmatched + download.ignored]
        assert sorted(found, key=str) == sorted(
            ((f"d0/{p}", k) for p, (_, k) in files.items()), key=str
        ), seed
        for key, program in programs.items():
            student, tried = graded(download, key)
            assert (student.site, tried) == (site, [program]), seed


def test_any_names_at_all_are_accounted_for():
    parts = [
        "a",
        "_",
        "/",
        "11",
        "_100_",
        ".py",
        ".zip",
        "..",
        ".",
        " - ",
        "1-9",
        "Sep 2, 2024 900 AM",
        "sec1",
    ]
    parts += [
        "_assignsubmission_file",
        "_attempt_2024-09-20-10-00-00",
        "_LATE",
        "\n",
        "tests",
        "é",
        SOLVER,
    ]
    rng = random.Random(1)
    for _ in range(10 * int(os.environ.get("DOWNLOADS", 40))):
        names = {
            "".join(rng.choices(parts, k=rng.randint(1, 7))).strip("/") + "x"[: rng.random() < 0.3]
            for _ in range(6)
        }
        names = [name for name in sorted(names) if name and "//" not in name] + ["ann/a.py"]
        download = sort(dict.fromkeys(names, solver()))
        found = sum(download.owned.values(), download.unmatched + download.ignored)
        assert sorted(found) == sorted(f"d0/{name}" for name in names)
        for key in download.students:
            try:
                assert graded(download, key)[1]
            except Refused:
                continue

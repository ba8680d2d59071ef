"""Grading a class into a folder, and again: what the folder keeps, and what it survives."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from labkit.errors import KitError
from labkit.gradebook.marks.changes import refuse_another_class
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.lock import locked
from labkit.gradebook.student import CANVAS, MOODLE, Student
from labkit.running.sandbox import has_sandbox
from labkit.text import write_text
from samples_class import LAB, RIGHT, SOLVER, decide, feedback_of, hand_in, new_folder, report
from samples_three import MISTAKES
from support import ROOT, labkit, run, sheet, write, zipped

RETURNS_NONE = MISTAKES["returns-none"][0]  # which fails only the check `booleans`
TABLE = "[points]\nbooleans = 14\n[rules]\npartial_credit = off"


def entry(name, number, file=SOLVER):
    return f"{name}_{number}_assignsubmission_file/{file}"


CLASS = {
    entry("Zoë Müller", 1): RIGHT,
    entry("Zoë Müller", 1, "threeInARowBoard.py"): "raise SystemExit",
    entry("=1+1", 2): RETURNS_NONE,
    entry("Escaper", 3, "../../x.py"): RIGHT,
    entry("Essayist", 4, "essay.pdf"): "%PDF",
    "stray.txt": "",
}
SCORES = {"1": "110", "2": "96", "3": "0", "4": "0"}


def scores(folder):
    return {key: row["score"] for key, row in sheet(folder).items()}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """A grades folder whose download and table are no longer there."""
    inputs = write(tmp_path_factory.mktemp("inputs"), {"mine.ini": TABLE})
    folder = tmp_path_factory.mktemp("first") / "out"
    options = ("--points", inputs / "mine.ini", "--seed=1", "-o", folder)
    done = labkit("grade", LAB, zipped(inputs / "all.zip", CLASS), *options)
    assert "Recognized Moodle, 4 students: 5 files of theirs, 1 unmatched" in done.stderr
    assert "4 students, 3 with a status to look at" in done.stdout
    shutil.rmtree(inputs)
    return folder


@pytest.fixture
def out(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "out")


@pytest.fixture
def regrade(out, tmp_path):
    """A function that grades a download into `out`."""

    def again(files, *options, **environment):
        download = zipped(tmp_path / "all.zip", files)
        return labkit("grade", LAB, download, "-o", out, *options, **environment)

    return again


def test_everyone_gets_a_row_that_is_safe_in_a_spreadsheet(out):
    rows = sheet(out)
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,id,score,late,status")
    assert scores(out) == SCORES
    assert (rows["1"]["student"], rows["2"]["student"]) == ("Zoë Müller", "'=1+1")
    assert "threeInARowBoard.py differs" in rows["1"]["status"]
    assert rows["3"]["status"] == "refused: ../../x.py would land outside its folder"
    assert "Unmatched\n    all.zip/stray.txt" in (out / "download.txt").read_text("utf-8")


def test_a_copied_folder_needs_neither_its_table_nor_a_run(regrade, out):
    done = regrade(CLASS)
    assert "mine.ini is not here. The folder's own copy is used." in done.stderr
    assert ("(0 run now)" in done.stderr, scores(out)) == (True, SCORES)


def test_points_and_overrides_rescore_without_a_run_and_each_change_is_listed(regrade, out):
    write(out.parent, {"t.ini": TABLE.replace("14", "6"), "out/overrides.csv": "4,55,Mail\n99,1,"})
    done = regrade(CLASS, "--points", out.parent / "t.ini")
    assert "(0 run now)" in done.stderr
    assert "The row for 99 in overrides.csv matches no student" in done.stderr
    assert done.stdout.startswith(
        "2 marks changed:\n  Essayist (4): 0 -> 55\n  Zoë Müller (1): 110 -> 102\n"
    )
    assert "changed" not in regrade(CLASS).stdout  # the table is remembered
    assert "Mail" in feedback_of(out, "4")


def test_only_what_is_changed_is_run_again_and_the_absent_keep_their_rows(regrade, out):
    assert list(out.glob("feedback/*_2/*.in"))
    assert "(1 run now)" in regrade({entry("=1+1", 2): RIGHT}).stderr
    assert scores(out) == SCORES | {"2": "110"}
    assert "not in this download" in sheet(out)["1"]["status"]
    assert not list(out.glob("feedback/*_2/*.in"))


@pytest.mark.slow
def test_an_instructors_edit_stands_until_the_student_hands_in_again(regrade, out):
    write(out, {f"code/id-2/{SOLVER}": RIGHT})
    regrade(CLASS)
    assert (scores(out)["2"], sheet(out)["2"]["status"]) == (
        "110",
        "graded; graded as edited in code/id-2",
    )
    regrade(CLASS | {entry("=1+1", 2): RETURNS_NONE + "# again"})
    assert scores(out)["2"] == "96"
    assert "undone your edits, which are in replaced/id-2+1" in sheet(out)["2"]["status"]
    assert (out / "replaced/id-2+1" / SOLVER).read_text("utf-8") == RIGHT


@pytest.mark.slow
def test_a_second_run_into_one_folder_is_refused(regrade, out):
    before = contents(out)
    with locked(out):
        done = regrade(CLASS, "--seed=2")
    assert (done.returncode, "is in use by another labkit command" in done.stderr) == (2, True)
    assert contents(out) == before


def test_a_damaged_record_of_an_absent_student_never_drops_their_row(regrade, out):
    write(out, {"results/id-1.json": '{"student": ', "results/id-2.json": "[]"})
    shutil.rmtree(out / "code/id-1")
    done = regrade({name: text for name, text in CLASS.items() if name.startswith("Es")})
    assert (done.returncode, scores(out)) == (1, SCORES | {"1": ""})  # 2 from the kept code
    assert sheet(out)["1"]["student"] == "Zoë Müller"
    assert "results/id-1.json is damaged" in sheet(out)["1"]["status"]


@pytest.mark.slow
def test_lost_settings_and_cut_cases_are_named_and_made_anew(regrade, out):
    cases = (out / "cases.json").read_bytes()
    (out / "run.json").unlink()
    with pytest.raises(KitError, match="run.json is missing. Restore it, or run labkit grade"):
        Folder.open(out)
    assert "run.json is missing, so it is written anew, with the seed 1" in regrade(CLASS).stderr
    write(out, {"cases.json": cases[:100]})
    assert "cases.json is damaged, so it is made anew from the seed 1" in regrade(CLASS).stderr
    assert ((out / "cases.json").read_bytes(), scores(out)) == (cases, SCORES)


def test_next_terms_class_stops_the_run_unless_it_is_added(regrade, out):
    before, others = contents(out), {entry("Other", n, "a.pdf"): "" for n in range(11, 15)}
    done = regrade(others)
    assert (done.returncode, "This looks like another class" in done.stderr) == (2, True)
    assert contents(out) == before
    assert (regrade(others, "--add").returncode, len(sheet(out))) == (0, 8)


@pytest.mark.parametrize(
    ("site", "ids", "name", "is_another"),
    [
        (MOODLE, range(10), "Other", True),  # numbered from the start in each course
        (CANVAS, range(8, 18), "Student", True),  # two take the course again
        (CANVAS, range(10), "Renamed", False),
        (CANVAS, range(20, 22), "Student", False),  # latecomers
        (CANVAS, range(30), "Student", False),  # the first download was an early one
    ],
)
def test_what_counts_as_another_class(tmp_path, site, ids, name, is_another):
    for number in range(10):
        hand_in(new_folder(tmp_path), Student(f"Student {number}", str(number), site=site))
    new = [Student(f"{name} {number}", str(number), site=site) for number in ids]
    try:
        refuse_another_class(tmp_path, new, Folder.open(tmp_path).records())
    except KitError:
        assert is_another
    else:
        assert not is_another


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="bubblewrap is for Linux")
@pytest.mark.slow
def test_a_refused_sandbox_is_explained_and_recorded(regrade, out, tmp_path):
    refusal = "bwrap: setting up uid map: Permission denied"
    write(tmp_path, {"bin/bwrap": f"#!/bin/sh\necho '{refusal}' >&2\nexit 1"})
    (tmp_path / "bin/bwrap").chmod(0o755)
    files = CLASS | {entry("=1+1", 2): RIGHT}
    said = regrade(files, PATH=str(tmp_path / "bin")).stderr
    assert refusal in said and "/etc/apparmor.d/bwrap" in said
    assert said.endswith("The code ran without a sandbox: see above.\n")
    assert Folder.open(out).unsandboxed
    assert "without a sandbox" in (out / "index.html").read_text("utf-8")
    if has_sandbox():
        assert "(1 run now)" in regrade(files).stderr
        assert "without a sandbox" not in (out / "index.html").read_text("utf-8")


@pytest.mark.slow
def test_accented_names_in_an_ascii_locale(regrade, out):
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    write(out, {"overrides.csv": "1,50,Très bien"})
    done = regrade(CLASS | {entry("李 José", 5, "résumé.py"): RIGHT}, **locale)
    assert (done.returncode, scores(out)) == (0, SCORES | {"1": "50", "5": "110"})
    assert sheet(out)["5"]["student"] == "李 José"
    (feedback,) = out.glob("feedback/*_1/feedback.txt")  # and no stale one under the other name
    assert "Très bien" in feedback.read_text("utf-8")


def test_names_too_long_for_a_file_keep_their_rows(tmp_path):
    ids = ["𠮷" * 200 + "a", "𠮷" * 200 + "b"]
    for key in ids:
        hand_in(new_folder(tmp_path), Student(key, key))
    assert list(report(tmp_path)[0]) == ids
    assert all(key in feedback_of(tmp_path, key) for key in ids)


def test_a_wrong_folder_is_refused(out, tmp_path):
    download = zipped(tmp_path / "all.zip", CLASS)
    write(tmp_path, {"mine/grades.csv": "x"})
    for folder, message in (
        (out, "holds grades for three"),
        (tmp_path / "mine", "not from labkit"),
    ):
        done = labkit("grade", "sudoku", download, "-o", folder)
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C to a process group")
def test_an_interrupted_run_keeps_its_results_and_seed(tmp_path):
    files = {entry("Jo", number): RIGHT for number in range(4 * os.cpu_count())}
    arguments = ["grade", LAB, zipped(tmp_path / "all.zip", files), "-o", tmp_path / "o"]
    with subprocess.Popen(
        [sys.executable, "-m", "labkit", *arguments],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        seed = process.stderr.readline().decode()
        while process.poll() is None and not list(tmp_path.glob("o/results/*.json")):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait() == 130
    left = len(files) - len(list(tmp_path.glob("o/results/*.json")))
    done = labkit(*arguments)
    assert done.stderr.startswith(seed)
    assert f"({left} run now)" in done.stderr
    assert list(scores(tmp_path / "o").values()) == ["100"] * len(files)


@pytest.fixture
def released(tmp_path):
    """A download, a table, and the grades folder that the released version made from them."""
    with zipfile.ZipFile(Path(__file__).with_name("released") / "graded_class.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path / "grades"


def test_a_released_folder_opens_whole_without_its_download(released):
    rows, kept = sheet(released), ("overrides.csv", "cases.json", "results/id-2.json")
    before = [(released / name).read_bytes() for name in kept]
    assert report(released)[1] == ""
    assert (sheet(released), scores(released)) == (rows, {"1": "100", "2": "16", "3": "55"})
    assert [(released / name).read_bytes() for name in kept] == before
    assert "Très bien" in feedback_of(released, "1")


@pytest.mark.slow
def test_a_released_folder_stays_on_the_checks_until_partial_credit_is_turned_on(released):
    rows, table = sheet(released), released.with_name("points.ini")
    arguments = ("grade", LAB, released.with_name("all.zip"), "-o", released)
    done = labkit(*arguments)
    assert f"put partial_credit = on under [rules] in {table}" in done.stderr
    assert "put no_search = 30 under" in done.stderr
    assert scores(released)["1"] == rows["1"]["score"]
    table.write_text(table.read_text("utf-8") + "[rules]\npartial_credit = on\n", "utf-8")
    done = labkit(*arguments)
    assert done.stdout.startswith("1 mark changed:\n  Student Two (2): ")
    assert scores(released)["2"] == "70"
    assert "checks alone" not in done.stderr


def test_the_first_releases_table_may_have_been_edited_in_place(released):
    table = released.with_name("kit") / "tests/labs/three_in_a_row.ini"
    write(table.parent, {table.name: released.with_name("points.ini").read_bytes()})
    settings = json.loads((released / "run.json").read_bytes()) | {"points": str(table)}
    write(released, {"run.json": json.dumps(settings)})
    rows = sheet(released)
    report(released)
    assert sheet(released) == rows
    decide(released, "2", check__booleans=4)
    assert report(released)[0]["2"].score == 20
    shutil.copy(table, released.with_name("saved.ini"))
    table.unlink()
    with pytest.raises(KitError, match="edited when this class was graded. Nothing was changed"):
        report(released)
    shutil.copy(released.with_name("saved.ini"), table)
    for _ in range(2):
        assert Folder(released, LAB).table.points["backtracks"] == 15
        table.unlink(missing_ok=True)


@pytest.fixture
def reviewed(tmp_path):
    """A download, a course, and the folder that the second release graded and reviewed."""
    with zipfile.ZipFile(Path(__file__).with_name("released") / "reviewed_class.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path / "grades"


def without_names(rows):
    return {key: {**row, "student": ""} for key, row in rows.items()}


def test_a_reviewed_folder_opens_whole(reviewed):
    rows, marks = sheet(reviewed), (reviewed / "upload/marks.csv").read_bytes()
    kept = contents(reviewed / "decisions") | contents(reviewed / "results")
    grades, warnings = report(reviewed)
    assert without_names(sheet(reviewed)) == without_names(rows)
    assert (reviewed / "upload/marks.csv").read_bytes() == marks
    assert contents(reviewed / "decisions") | contents(reviewed / "results") == kept
    assert "Look again" not in warnings and not (reviewed / "edited").exists()
    assert {key: grade.comment for key, grade in grades.items() if grade.comment} == {
        "101": "Très bien.",
        "102": "Try your test on a full line.",
        "103": "Try your test on a full line.",
        "105": "Handed in by mail",
    }
    assert f"{SOLVER}:12\n    Look here." in feedback_of(reviewed, "103")
    assert grades["101"].decided.answers["done"] and grades["104"].decided.text("note")


def test_a_reviewed_folder_keeps_its_results_until_the_new_rules_are_turned_on(reviewed):
    def results():
        return {key: record.result for key, record in Folder.open(reviewed).records().items()}

    before, marks = results(), (reviewed / "upload/marks.csv").read_bytes()
    for _ in range(2):
        done = labkit("grade", LAB, reviewed.with_name("all.zip"), "-o", reviewed)
        assert ("(0 run now)" in done.stderr, results()) == (True, before)
        assert "put no_search = 30 under [rules] in" in done.stderr
    assert (reviewed / "upload/marks.csv").read_bytes() == marks
    assert done.stdout.endswith(
        'Canvas, column "Lab 3", out of 10 (scaled from 20): 5 marks go.\nNone is held back.\n'
    )
    assert Folder.open(reviewed).table.no_search == 100
    course = reviewed.with_name("course") / "course.ini"
    course.write_text(course.read_text("utf-8") + "[rules]\nno_search = 30\n", "utf-8")
    folder = Folder(reviewed, LAB)
    assert (folder.table.no_search, folder.settings.kept_conditions) == (30, "")


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [], Path.replace

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    refusals += [PermissionError(13, "Access is denied")] * 3
    write_text(tmp_path / "a", "new")
    refusals += [PermissionError(13, "Access is denied")] * 99
    with pytest.raises(KitError, match="open in another program"):
        write_text(tmp_path / "a", "newer")
    assert contents(tmp_path) == {tmp_path / "a": b"new"}


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
def test_the_autograder_closes_earlier_results_to_student_code(tmp_path):
    script = (ROOT / "labkit/handouts/templates/run_autograder").read_bytes()
    files = {"submission_metadata.json": "{}", "source/fallback.json": "", "submission/a.py": ""}
    write(tmp_path, files | {"run_autograder": script})
    (tmp_path / "submission_metadata.json").chmod(0o644)
    run(tmp_path / "run_autograder", program="bash", cwd=tmp_path)
    assert (tmp_path / "submission_metadata.json").stat().st_mode & 0o077 == 0

"""Grading a class: sorting a download, rerunning, overrides, and the overview page."""

import io
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from labkit.errors import KitError
from labkit.gradebook.download import sort_download
from labkit.gradebook.overrides import Override, match_overrides, read_overrides
from labkit.running.files import Entry
from samples_three import MISTAKES, PLAIN
from support import ROOT, labkit, sheet, write, zipped

MARKUP = "<img src=x onerror=alert(1)>"


def sort(files):
    """Return each student's id, name, lateness and latest files, and the unmatched names."""
    entries = [Entry(name, 1, False, partial(str.encode, text)) for name, text in files.items()]
    students, unmatched = sort_download(entries)
    contents = [{entry.name: entry.read().decode() for entry in own[0]} for _, own in students]
    pairs = zip(students, contents, strict=True)
    return {s.id: (s.name, s.late, own) for (s, _), own in pairs}, unmatched


def test_canvas():
    assert sort({
        "doejane_LATE_11_901_solver-1.py": "new",
        "doejane_LATE_11_900_solver.py": "old",
        "doejane_11_800_lab.zip": "older",
        "doejane_12_902_my_lab_2.py": "other Jane",
        "de_la_peña_13_903_a-2.zip": "zip",
        "LATE_anon_Xy3z1_904_a.py": "anonymous",
        "roe_15_text.html": "no file",
        "notes.txt": "",
    }) == ({
        "11": ("doejane", "yes", {"solver.py": "new"}),
        "12": ("doejane", "no", {"my_lab_2.py": "other Jane"}),
        "13": ("de_la_peña", "no", {"a.zip": "zip"}),
        "Xy3z1": ("anon", "yes", {"a.py": "anonymous"}),
        "15": ("roe", "no", {}),
    }, ["notes.txt"])  # fmt: skip


def test_moodle_inside_a_wrapping_folder():
    assert sort({
        "week 3/Jane Doe_1_assignsubmission_file_/a.py": "1",
        "week 3/Jane Doe_2_assignsubmission_file/lab/a.py": "2",
        "week 3/Participant_3_assignsubmission_file___main__.py": "3",
        "__MACOSX/week 3/._x": "",
    }) == ({
        "1": ("Jane Doe", "", {"a.py": "1"}),
        "2": ("Jane Doe", "", {"lab/a.py": "2"}),
        "3": ("Participant", "", {"__main__.py": "3"}),
    }, [])  # fmt: skip


def test_blackboard_takes_one_whole_attempt():
    title = "Lab_3 [#2]"
    assert sort({
        f"{title}_j_doe_attempt_2024-09-20-10-00-00.txt": "Name: Jane Doe (j_doe)\r\n",
        f"{title}_j_doe_attempt_2024-09-20-10-00-00_helper.py": "old",
        f"{title}_j_doe_attempt_2024-09-21-09-00-00_a.py": "new",
        f"{title}_roe_attempt_2024-09-21-09-00-00.txt": "",
    }) == ({
        "j_doe": ("Jane Doe", "", {"a.py": "new"}),
        "roe": ("roe", "", {}),
    }, [])  # fmt: skip


def test_brightspace_reads_its_clock():
    assert sort({
        "1-9 - Ann Lee-Ray - Sep 20, 2024 1235 AM/a.py": "just after midnight",
        "1-9 - Ann Lee-Ray - Sep 20, 2024 120 AM/b.py": "latest",
        "2-9 - Bo - Oct 1, 2024 900 AM - a - b.py": "latest",
        "2-9 - Bo - Sep 30, 2024 1035 PM - a.py": "September",
        "index.html": "",
    }) == ({
        "1-9": ("Ann Lee-Ray", "", {"b.py": "latest"}),
        "2-9": ("Bo", "", {"a - b.py": "latest"}),
    }, ["index.html"])  # fmt: skip


def test_a_plain_folder():
    students, unmatched = sort({"a/x.py": "1", "a.py": "2", "b.zip": "3", "marks.xlsx": ""})
    assert (set(students), unmatched) == ({"a", "a.py", "b"}, ["marks.xlsx"])
    dated = {"ann_2026_03_26.py": "", "bo_2026_03_26.py": ""}
    assert set(sort(dated)[0]) == {"ann_2026_03_26", "bo_2026_03_26"}
    assert set(sort({"alone/threeInARowSolver.py": ""})[0]) == {"alone"}


@pytest.mark.parametrize(
    "content",
    [
        "id,points,comment\n007,87.5,très bien\n",
        "007,87.5,très bien",
        "\ufeffID; Points; Comment\r\n;;\r\n007;87,5;très bien\r\n",
        "Week 3\n\ncomment,id,points,name\ntrès bien,007,87.50,X\n".encode("cp1252"),
        "id\tpoints\tcomment\n007\t87.5\ttrès bien\n".encode("utf-16"),
    ],
)
def test_overrides_read_however_they_were_saved(tmp_path, content):
    path = write(tmp_path, {"o.csv": content}) / "o.csv"
    assert read_overrides(path) == {"007": Override(87.5, "très bien")}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,+5,", "line 2: points is"),
        ("1,ten,", "new score"),
        ("1,5,\n1,6,", "twice"),
        (",5,", "missing"),
        ('1,5,"open\n2,6,', "check the quotes"),
    ],
)
def test_a_slip_in_the_overrides_is_named(tmp_path, rows, message):
    with pytest.raises(KitError, match=message):
        read_overrides(write(tmp_path, {"o.csv": f"id,points,comment\n{rows}"}) / "o.csv")


def test_an_override_finds_an_id_that_excel_has_trimmed():
    one = Override(1, "")
    assert match_overrides({"7": one, "8": one}, ["007"]) == ({"007": one}, ["8"])


def entry(name, number, file="threeInARowSolver.py"):
    return f"{name}_{number}_assignsubmission_file/{file}"


CLASS = {
    entry("Zoë Müller", 1): PLAIN,
    entry("=1+1", 2): MISTAKES["returns-none"][0],
    entry(MARKUP, 3): PLAIN,
    entry(MARKUP, 3, "threeInARowBoard.py"): "raise SystemExit",
    entry("Escaper", 4, "../../x.py"): PLAIN,
    entry("Essayist", 5, "essay.pdf"): "%PDF",
    f"{MARKUP}.txt": "",
}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    done = labkit(
        "grade", "three-in-a-row", zipped(folder / "all.zip", CLASS), "-o", folder / "out"
    )
    assert done.returncode == 0, done.stderr
    return folder / "out"


@pytest.fixture
def regrade(first_run, tmp_path):
    """A function that grades again into a copy of the first run, which is at tmp_path/out."""
    shutil.copytree(first_run, tmp_path / "out")

    def again(files, *options, **environment):
        download = zipped(tmp_path / "all.zip", files)
        return labkit(
            "grade", "three-in-a-row", download, "-o", tmp_path / "out", *options, **environment
        )

    return again


def test_everyone_gets_a_row_that_is_safe_in_a_spreadsheet(first_run):
    rows = sheet(first_run)
    assert (
        (first_run / "grades.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbfstudent,id,score,late,status,")
    )
    assert [rows[str(n)]["score"] for n in range(1, 6)] == ["100", "96", "100", "0", "0"]
    assert (rows["1"]["student"], rows["2"]["student"]) == ("Zoë Müller", "'=1+1")
    assert "threeInARowBoard.py differs" in rows["3"]["status"]
    assert rows["4"]["status"] == "refused: ../../x.py would land outside its folder"
    assert {path.name for path in first_run.glob("feedback/*_2/*")} == {
        "feedback.txt",
        "booleans-6x6.in",
    }


def test_points_and_overrides_rescore_without_a_run_and_are_kept(regrade, tmp_path):
    write(
        tmp_path, {"t.ini": "[points]\nbooleans = 14", "out/overrides.csv": "4,55,By mail\n99,1,\n"}
    )
    for options in (["--points", tmp_path / "t.ini"], []):
        done = regrade(CLASS, *options)
        assert "(0 run now)" in done.stderr
        assert "The row for 99 in overrides.csv matches no student" in done.stderr
        assert [sheet(tmp_path / "out")[key]["score"] for key in "124"] == ["110", "96", "55"]
    assert "By mail" in next(tmp_path.glob("out/feedback/*_4/feedback.txt")).read_text("utf-8")


def test_only_what_is_missing_or_changed_is_graded_again(regrade, first_run, tmp_path):
    (tmp_path / "out/results/id-1.json").write_text('{"student": ', "utf-8")
    assert "(2 run now)" in regrade(CLASS | {entry("=1+1", 2): PLAIN}).stderr
    assert [sheet(tmp_path / "out")[key]["score"] for key in "12"] == ["100", "100"]
    assert (tmp_path / "out/cases.json").read_bytes() == (first_run / "cases.json").read_bytes()
    assert not list(tmp_path.glob("out/feedback/*_2/*.in"))


def test_grading_one_student_keeps_the_others_and_names_a_missing_sandbox_once(regrade, tmp_path):
    done = regrade({entry("Escaper", 4): PLAIN}, PATH="")
    assert done.stderr.count("without a sandbox") == 1
    rows = sheet(tmp_path / "out")
    assert (len(rows), rows["4"]["score"], rows["2"]["score"]) == (5, "100", "96")
    assert "not in this download" in rows["2"]["status"]


def test_no_student_is_lost_to_an_odd_folder_or_an_afterthought(regrade, tmp_path):
    done = regrade({
        "1-9 - Ann - Sep 20, 2024 120 AM/threeInARowSolver.py": PLAIN,
        "1-9 - Ann - Sep 21, 2024 120 AM/pictures.zip": zipped(io.BytesIO(), {"a": ""}).getvalue(),
        "2-9 - Bo - Sep 20, 2024 120 AM/": "",
    })  # fmt: skip
    rows = sheet(tmp_path / "out")
    assert (done.returncode, rows["1-9"]["score"], rows["2-9"]["score"]) == (0, "100", "0")
    assert "an earlier one was graded" in rows["1-9"]["status"]

    folder = write(tmp_path / "in", {"cy/pyvenv.cfg": "", "cy/a.py": PLAIN, "di/.DS_Store": ""})
    labkit("grade", "three-in-a-row", folder, "-o", tmp_path / "out")
    assert [sheet(tmp_path / "out")[key]["score"] for key in ("cy", "di")] == ["100", "0"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C to a process group")
def test_an_interrupted_run_keeps_its_results_and_seed(tmp_path):
    files = {entry("Jo", number): PLAIN for number in range(2 * os.cpu_count() + 1)}
    arguments = [
        "grade",
        "three-in-a-row",
        zipped(tmp_path / "all.zip", files),
        "-o",
        tmp_path / "o",
    ]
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
    assert [row["score"] for row in sheet(tmp_path / "o").values()] == ["100"] * len(files)


def test_an_override_above_the_total_is_flagged(regrade, tmp_path):
    write(tmp_path, {"out/overrides.csv": "1,875,\n"})
    regrade(CLASS)
    assert sheet(tmp_path / "out")["1"]["status"] == "graded; overridden, to more than the total"


def test_a_wrong_download_or_folder_is_refused(first_run, tmp_path):
    download = first_run.parent / "all.zip"
    write(
        tmp_path, {"held/all.zip": zipped(io.BytesIO(), CLASS).getvalue(), "mine/grades.csv": "x"}
    )
    for lab, submissions, output, message in (
        ("sudoku", download, first_run, "holds grades for three-in-a-row"),
        ("sudoku", download, tmp_path / "mine", "not from labkit grade"),
        ("sudoku", tmp_path / "held", tmp_path / "new", "name that zip itself"),
        ("three-in-a-row", ROOT / "labkit/reference", first_run, "one student's work"),
        ("sudoku", ROOT / "README.md", tmp_path / "new", "neither a folder nor a zip"),
    ):
        done = labkit("grade", lab, submissions, "-o", output)
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_the_overview_sorts_links_and_keeps_text_as_text(first_run, visit):
    page = visit(first_run / "index.html")
    for expected in (["0", "0", "96", "100", "100"], ["100", "100", "96", "0", "0"]):
        page.get_by_role("button", name="Score").click()
        assert page.locator("td:nth-child(3)").all_inner_texts() == expected
    assert MARKUP in page.locator("#problems").inner_text()
    assert MARKUP in page.locator("td a").all_inner_texts()
    assert "Returns True or False" in page.locator("#charts").inner_text()
    targets = page.locator("td a").evaluate_all("links => links.map(link => link.href)")
    assert set(targets) == {path.as_uri() for path in first_run.glob("feedback/*/feedback.txt")}

"""A course's own starter, Board, files and words, and where a build may go."""

import re
import shutil
import zipfile
from contextlib import closing

import pytest

import samples_sudoku
import samples_three
from labkit.checks.cases import make_case_set
from labkit.checks.grading import Grading
from labkit.course.in_use import using
from labkit.course.table import read_table
from labkit.errors import KitError
from labkit.gradebook.worker import Checkers
from labkit.handouts.classroom import classroom_files
from labkit.handouts.contents import handout_files
from labkit.handouts.destination import require_free, write_build
from labkit.handouts.lab_page import lab_page
from labkit.handouts.leaks import find_leaks
from labkit.handouts.old_names import uses_an_old_name
from labkit.handouts.overlay import own_files, unused_files
from labkit.handouts.trial import try_out
from labkit.running.submission import Submission
from support import ROOT, edited, labkit, run, sheet, write

LAB, SOLVER, BOARD = "three-in-a-row", "threeInARowSolver.py", "threeInARowBoard.py"
OURS = (ROOT / BOARD).read_text("utf-8")
GET_SIZE = '    def getSize(self):\n        """Return the side."""\n        return self.size\n\n'
OWN_BOARD = edited(OURS, ("    def __str__", GET_SIZE + "    def __str__"), ("._cells", ".grid"))
STARTER = '"""Name:"""\n\n\ndef findSolution(board):\n    return False  # your code\n'
USES_BOTH = "import colors\n" + samples_three.PLAIN.replace("board.size", "board.getSize()")
GERMAN = "[words]\ninvalid = Ungültig\nno_solution = keine Lösung"


@pytest.fixture
def course(tmp_path):
    files = {SOLVER: STARTER, BOARD: OWN_BOARD, "colors.py": "", "week 3.pdf": b"%PDF\xff"}
    files = {f"handout/{name}": data for name, data in files.items()}
    files |= {"course.ini": "", "lab.md": "# Lab\n[Slides](handout/week%203.pdf) [a](https://a.b)"}
    return write(tmp_path / "course", files)


def test_the_handout_has_the_courses_files_and_its_boards_page(course):
    files = handout_files(LAB, None, course)
    assert (files[SOLVER], files["week 3.pdf"]) == (STARTER.encode(), b"%PDF\xff")
    assert files[BOARD] == files[f"labkit/data/{BOARD}"] == OWN_BOARD.encode()
    assert b"Return the side." in files["threeInARowBoard.html"]
    assert b'href="week%203.pdf"' in files["lab.html"]


def test_a_class_is_graded_with_the_courses_board_and_starter(course):
    table = read_table(LAB, course=course)
    cases = ROOT / "tests/kit/released/three_in_a_row_cases.json"
    with closing(Checkers(LAB, table, cases)) as checkers:
        right, idle = (
            checkers.grade(Submission({SOLVER: text.encode()}, SOLVER))
            for text in (
                USES_BOTH,
                STARTER.replace("Name:", "Name: Ada").replace("# your code", ""),
            )
        )
    assert (right.score(table), right.flags, idle.status) == (100, [], "not started")


def test_work_in_another_file_of_the_starter_is_a_start(tmp_path):
    starter = {"main.py": b"import part\npart.run()\n", "part.py": b"def run(): pass\n"}
    write(tmp_path, {f"handout/{name}": data for name, data in starter.items()})

    def status(files):
        cases, table = lambda: make_case_set("sudoku", "1"), read_table("sudoku")
        grading = Grading("sudoku", Submission(files, "main.py"), table, cases, None)
        grading.runner.close()
        return grading.result.status

    with using(tmp_path):
        assert status(starter) == "not started"
        assert status(starter | {"part.py": b"def run(): input()\n"}) == "graded"


@pytest.mark.slow
def test_a_term_with_the_courses_own_files(course, tmp_path):
    options = {"cwd": tmp_path, "PYTHONPATH": str(ROOT)}
    done = labkit("handout", LAB, "--course", course, "--classroom", "-o", "lab", **options)
    assert done.returncode == 0, done.stderr
    folder = tmp_path / "lab"
    assert (folder / ".github/workflows/checks.yml").exists()
    assert "Nothing to check yet" in run("-m", "pytest", cwd=folder).stdout
    write(folder, {SOLVER: USES_BOTH})
    assert "Score: 100/100" in run("-m", "pytest", cwd=folder).stdout
    assert "Solved" in labkit("watch", "boards/example-6x6.in", "-o", "a.html", cwd=folder).stdout
    write(tmp_path, {f"class/ada/{SOLVER}": USES_BOTH})
    labkit("grade", LAB, "class", "--course", course, "--seed", 1, "-o", "grades", **options)
    assert sheet(tmp_path / "grades")["ada"]["score"] == "100"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (BOARD, OURS, "is not used there. Move it into"),
        ("handout/tests/a.py", "", "cannot be handed out"),
        (f"handout/{BOARD}", OURS.replace("def getRow", "def row"), "lacks Board.getRow"),
        (
            f"handout/{BOARD}",
            edited(OWN_BOARD, ("return self.size", "self.grid[0][0] = 1")),
            "cannot see",
        ),
    ],
    ids=["misplaced", "ours", "method lost", "unseen write"],
)
def test_a_file_that_cannot_be_used_stops_the_build(course, name, text, message):
    with using(write(course, {name: text})), pytest.raises(KitError, match=message):
        own_files(LAB, course)


def test_a_stray_file_and_a_dead_link_are_named(course):
    write(course, {"notes.pdf": "", "README.md": "", "lab.md": "[Notes](notes.pdf)"})
    assert ["notes.pdf is not used" in remark for remark in unused_files(LAB, course)] == [True]
    with pytest.raises(KitError, match="links to notes.pdf"):
        lab_page(LAB, read_table(LAB, course=course), [SOLVER])


def test_a_hint_lets_just_that_function_pass(course):
    write(course, {f"answer/{SOLVER}": samples_three.PLAIN})
    hint = re.search(r"(?s)def lineOk.*?\n\n", samples_three.PLAIN)[0].encode()
    assert find_leaks({SOLVER: hint}, course)
    assert not find_leaks({SOLVER: hint + b"isViableLine"}, course, ["lineOk", "isViableLine"])
    assert find_leaks({SOLVER: samples_three.PLAIN.encode()}, course, ["lineOk"])


@pytest.mark.slow
def test_sudoku_takes_the_courses_words_and_no_others(tmp_path):
    table = read_table("sudoku", course=write(tmp_path, {"course.ini": GERMAN}))
    german = re.sub('(?i)"invalid', '"UNGÜLTIG', samples_sudoku.PLAIN)
    german = german.replace("No solution", "Keine Lo\u0308sung")
    cases = ROOT / "tests/kit/released/sudoku_cases.json"
    with closing(Checkers("sudoku", table, cases, ["-k", "no_solution or row"])) as checkers:
        right, english = (
            checkers.grade(Submission({"main.py": text.encode()}, "main.py"))
            for text in (german, samples_sudoku.PLAIN)
        )
    assert [outcome.passed for outcome in right.outcomes] == [True, True]
    assert 'not say "keine Lösung"' in english.outcomes[0].failure.sentence
    assert "<strong>Ungültig</strong>" in lab_page("sudoku", table, [])
    with pytest.raises(KitError, match="never tells students"):
        lab_page("sudoku", read_table("sudoku", course=write(tmp_path, {"lab.md": "invalid"})), [])
    with pytest.raises(KitError, match="cannot be told apart"):
        read_table("sudoku", course=write(tmp_path, {"course.ini": "[words]\ninvalid = no"}))


@pytest.mark.slow
def test_the_kits_answer_is_tried_in_the_courses_words(tmp_path):
    files = handout_files("sudoku", None, write(tmp_path, {"course.ini": GERMAN}))
    assert "100/100" in try_out("sudoku", files, read_table("sudoku", course=tmp_path))[-1]


@pytest.mark.parametrize("setting", ["[rules]\ncontainers = off", "[points]\ncontainers = 0"])
def test_a_rule_that_is_off_leaves_the_lab_text(setting, tmp_path):
    table = read_table("sudoku", course=write(tmp_path, {"course.ini": setting}))
    page = lab_page("sudoku", table, [])
    assert table.total == 85 and "container" not in page and "is an array" not in page
    assert "standard library" in page


@pytest.mark.parametrize(
    ("checks", "is_old"),
    [
        ("from labkit.api import Case\nfrom labkit import api", False),
        ("from labkit.checks.table import read_table", True),
        ("from labkit.api import THREE", True),
        ("def test_a(grading): grading.solver", True),
    ],
)
def test_only_a_check_with_an_old_name_needs_the_released_folder(checks, is_old):
    shipped = {"labkit/api.py": (ROOT / "labkit/api.py").read_bytes()}
    assert uses_an_old_name(checks.encode(), shipped) == is_old


@pytest.mark.slow
def test_a_check_with_an_old_name_works_in_its_handout(tmp_path):
    checks = "from labkit.checks.table import Table\ndef test_mine(grading):\n    grading.solver"
    write(tmp_path, {"checks/a.py": checks, "course.ini": "[points]\nmine = 1"})
    files = handout_files(LAB, None, tmp_path)
    assert "101/101" in try_out(LAB, files, read_table(LAB, course=tmp_path))[-1]


BUILD = {"labkit/__init__.py": b"", "pytest.ini": b"", "a.py": b"1\n"}


@pytest.mark.parametrize("name", ["lab", "lab.zip"])
def test_force_replaces_an_earlier_build_and_nothing_else(name, tmp_path):
    path = tmp_path / name
    write_build(BUILD | {"old.txt": b""}, path)
    with pytest.raises(KitError, match="--force"):
        require_free(path)
    require_free(path, force=True)
    write_build(BUILD, path)
    names = zipfile.ZipFile(path).namelist() if path.is_file() else [p.name for p in path.iterdir()]
    assert "a.py" in names and "old.txt" not in names
    with pytest.raises(KitError, match="someone's work"):
        require_free(write(tmp_path / "other", {"a.py": ""}), force=True)


def test_force_keeps_the_repository_and_stops_at_edited_work(tmp_path):
    write_build(BUILD, tmp_path)
    write_build(BUILD | {"a.py": b"2"}, write(tmp_path, {".git/HEAD": "", "a.py": "1\r\n"}))
    with pytest.raises(KitError, match="a.py is not as it was built"):
        write_build(BUILD, write(tmp_path, {"a.py": "my work"}))
    assert (tmp_path / ".git/HEAD").exists() and (tmp_path / "a.py").read_bytes() == b"my work"


def test_the_classroom_workflow_passes_actionlint(tmp_path):
    if not shutil.which("actionlint"):
        pytest.skip("there is no actionlint on PATH")
    write(tmp_path, classroom_files(LAB, read_table(LAB)))
    done = run(".github/workflows/checks.yml", program="actionlint", cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_a_title_stays_text_in_the_readme(tmp_path):
    table = read_table(LAB, course=write(tmp_path, {"course.ini": "[course]\ntitle = <b>*3*"}))
    assert classroom_files(LAB, table)["README.md"].startswith(rb"# \<b\>\*3\*")

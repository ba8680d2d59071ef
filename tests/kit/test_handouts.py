"""What leaves the instructor's hands: handouts and autograders."""

import ast
import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

import samples_sudoku
import samples_three
from labkit.handouts.api_docs import board_page
from labkit.handouts.contents import handout_files
from labkit.handouts.leaks import find_leaks
from labkit.lab import lab_folder
from support import ROOT, copy_of_kit, labkit, run, write

WORK = {
    "three-in-a-row": ("threeInARowSolver.py", samples_three.PLAIN, "boards/example-6x6.in"),
    "sudoku": ("main.py", samples_sudoku.PLAIN, "boards/sudoku/valid.txt"),
}


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    return {lab: write(tmp_path_factory.mktemp(lab), handout_files(lab, None)) for lab in WORK}


@pytest.mark.parametrize("lab", WORK)
def test_a_handout_holds_one_lab_and_nothing_that_solves_or_mends(lab, handouts):
    handout = handouts[lab]
    folders = {path.name for path in handout.glob("labkit/**/*") if path.is_dir()} - {"data"}
    own = lab_folder(lab).name
    assert folders == {"running", "child", "diagnosis", "causes", "checks", "course"} | {
        *("replay", "own_lab", "labs", own)
    }
    assert not [p for p in handout.rglob("*") if p.name.startswith(".") or p.suffix == ".pyc"]
    files = {p.relative_to(handout).as_posix(): p.read_bytes() for p in handout.rglob("*.*")}
    assert find_leaks(files) == []
    for path in handout.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith(("labkit", "sudoku")):
                module = handout / node.module.replace(".", "/")
                assert module.is_dir() or module.with_suffix(".py").exists(), (path, node.module)


@pytest.mark.parametrize("lab", WORK)
@pytest.mark.slow
def test_a_student_checks_and_watches_whatever_their_files_are_called(lab, handouts, tmp_path):
    name, solution, puzzle = WORK[lab]
    folder = shutil.copytree(handouts[lab], tmp_path / "lab")
    strays = ("conftest", "cmd", "code", "typing", "random", "json", "argparse", "dataclasses")
    write(folder, {f"{stray}.py": "raise SystemExit" for stray in strays} | {name: solution})
    assert "Score: 100/100" in run("-m", "pytest", cwd=folder).stdout
    done = run("-S", "-m", "labkit", "watch", puzzle, "-o", "a.html", cwd=folder)  # only Python
    assert done.stdout.startswith("Solved")
    assert "pip install" in run("-S", "-m", "pytest", cwd=folder).stderr


def test_an_old_python_is_told_which_version_is_needed(handouts):
    pretend = "import runpy, sys; sys.version_info = (3, 9); runpy.run_path(sys.argv[1])"
    handout = handouts["sudoku"]
    for file in (ROOT / "tests/run.py", handout / "pytest.py", handout / "labkit/__main__.py"):
        ast.parse(file.read_bytes(), feature_version=(3, 6))
        done = run("-B", "-c", pretend, file, cwd=handout)
        assert (done.returncode, done.stderr[:31]) == (1, "This needs Python 3.10 or later")


def test_the_lab_page_holds_its_pictures_and_links_every_page(handouts, visit):
    for handout in handouts.values():
        page = visit(handout / "lab.html")
        assert 0 not in page.evaluate("[...document.images].map(i => i.naturalWidth)")
        links = page.evaluate("[...document.links].map(a => a.getAttribute('href'))")
        pages = {p.relative_to(handout).as_posix() for p in handout.rglob("*.html")}
        pages = {name for name in pages if not name.startswith("labkit/")}
        assert set(links) == pages - {"lab.html"}


def test_a_handout_never_overwrites(handouts):
    done = labkit("handout", "sudoku", "-o", handouts["three-in-a-row"])
    assert (done.returncode, (handouts["three-in-a-row"] / "main.py").exists()) == (2, False)


@pytest.mark.parametrize(
    ("lab", "file", "addition", "message"),
    [
        ("three-in-a-row", "threeInARowSolver.py", "# try blue first\n", "git restore"),
        ("sudoku", "docs/lab-sudoku.md", "Call it `isViableLine`.", "lab.html holds the name isVi"),
    ],
)
def test_work_in_the_skeleton_or_a_leak_stops_the_build(tmp_path, lab, file, addition, message):
    clone = copy_of_kit(tmp_path)
    write(clone, {file: (clone / file).read_text("utf-8") + addition})
    done = labkit("handout", lab, "-o", "out", cwd=clone)
    assert (done.returncode, (clone / "out").exists()) == (2, False)
    assert message in done.stderr


def test_a_leak_is_found_even_as_highlighted_html():
    line = "colors = (BLUE, WHITE) if cell == EMPTY else (cell,)\n ways = {"
    page = re.sub(r"\w+", r'<span class="n">\g<0></span>', html.escape(line))
    assert find_leaks({"a.html": page.encode()})


def test_no_file_of_the_sudoku_answer_escapes_the_search_for_leaks():
    sources = [path for path in ROOT.glob("sudoku/*.py") if b"def " in path.read_bytes()]
    files = {f"{top}{path.name}": path.read_bytes() for path in sources for top in ("", "labkit/")}
    assert {leak.split()[0] for leak in find_leaks(files)} == set(files)


def test_the_boards_page_is_fresh():
    committed = (ROOT / "docs/threeInARowBoard.html").read_text("utf-8")
    is_fresh = committed == board_page()
    assert is_fresh, "docs/threeInARowBoard.html is stale. Run: python -m labkit docs"


@pytest.mark.slow
def test_docs_writes_the_full_api_with_the_special_methods(tmp_path):
    clone = copy_of_kit(tmp_path)
    assert labkit("docs", cwd=clone).returncode == 0
    page = (clone / "docs/api/sudoku.html").read_text("utf-8")
    assert 'id="Board.__iter__"' in page
    for name in ("CandidateSet", "LinkedList"):
        for method in ("len", "contains", "iter", "repr"):
            assert f'id="{name}.__{method}__"' in page


@pytest.fixture(scope="module")
def autograder(tmp_path_factory):
    path = tmp_path_factory.mktemp("autograder") / "a.zip"
    assert labkit("gradescope", "three-in-a-row", "-o", path, "--seed", 1).returncode == 0
    return path


def test_an_autograder_mends_but_cannot_solve(autograder, handouts):
    with zipfile.ZipFile(autograder) as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        folders = {part for name in archive.namelist() for part in name.split("/")[:-1]}
        cases = "tests/labs/three_in_a_row_cases.json"
        assert archive.read(cases) != (handouts["three-in-a-row"] / cases).read_bytes()
    assert "repair" in folders and not folders & {"instructor", "reference", "sudoku"}


@pytest.fixture
def root(autograder):
    """A scratch /autograder, as Gradescope lays it out."""
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and os.path.exists("/usr/bin/python3")):
        pytest.skip("an autograder's scripts run as root, on the system's Python")
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        shutil.unpack_archive(autograder, f"{name}/source")
        shutil.copy(f"{name}/source/run_autograder", name)
        yield Path(name)


def results(root, solver):
    write(root, {"submission/threeInARowSolver.py": solver})
    run(root / "run_autograder", program="bash", cwd=root)
    return json.loads((root / "results/results.json").read_bytes())


def test_an_autograder_keeps_its_cases_and_results_from_student_code(root):
    barred = f"""
import os
assert os.getuid() and not os.access({str(root / "source/pytest.ini")!r}, os.R_OK)
assert not os.access({str(root / "results")!r}, os.W_OK)
"""
    assert "stopped with no result" in results(root, "")["output"]  # nothing is installed yet
    run("-m", "venv", "--without-pip", root / "source/venv", program="/usr/bin/python3")
    (packages,) = root.glob("source/venv/lib/*/site-packages")
    write(packages, {"pytest.pth": str(Path(pytest.__file__).parents[1])})
    probe = [root / "source/venv/bin/python", "-c", "import pytest, hypothesis.strategies"]
    if subprocess.run(probe, capture_output=True).returncode:
        pytest.skip(f"the system's Python cannot use the pytest of {sys.executable}")
    report = results(root, barred + samples_three.PLAIN)
    assert (report["score"], report["output_format"]) == (100, "text")
    assert {test["visibility"] for test in report["tests"]} == {"visible", "after_published"}


@pytest.mark.slow
@pytest.mark.parametrize("can_download", [True, False])
def test_setup_installs_a_current_python_or_falls_back(root, can_download):
    if not can_download:
        write(root, {"source/get_python.py": "raise SystemExit('no network')"})
    setup = run(root / "source/setup.sh", program="bash", PATH="/usr/sbin:/usr/bin:/sbin:/bin")
    assert (setup.returncode, "WARNING" in setup.stdout) == (0, not can_download), setup.stdout
    newer_syntax = "type Line[T = str] = T\n" * can_download
    assert results(root, newer_syntax + samples_three.PLAIN)["score"] == 100

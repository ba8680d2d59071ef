"""What leaves the instructor's hands, and the round trip from an installed wheel."""

import ast
import html
import io
import json
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest

import samples_sudoku
import samples_three
from labkit.handouts.api_docs import board_page
from labkit.handouts.leaks import find_leaks
from support import ANSWER, ROOT, labkit, run, sheet, write, zipped

WORK = {
    "three-in-a-row": ("threeInARowSolver.py", samples_three.PLAIN),
    "sudoku": ("main.py", samples_sudoku.PLAIN),
}
LAYOUTS = {
    "canvas": ("doe_{0}_90{0}_{1}", "{}"),
    "moodle": ("Jo Doe_{0}_assignsubmission_file_/{1}", "{}"),
    "blackboard": ("Lab #1_u{0}_attempt_2024-09-20-10-00-00_{1}", "u{}"),
    "brightspace": ("{0}-77 - Jo Doe - Sep 20, 2024 1035 PM/{1}", "{}-77"),
}


@pytest.fixture
def clone(tmp_path):
    """A copy of the project's files."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "api")
    return shutil.copytree(ROOT, tmp_path / "clone", ignore=ignored)


@pytest.mark.parametrize("lab", WORK)
def test_the_round_trip_from_a_wheel(lab, installed, tmp_path):
    def command(name, *arguments, cwd=tmp_path):
        return run(*arguments, program=installed / name, cwd=cwd)

    name, solution = WORK[lab]
    assert command("labkit", "handout", lab, "-o", "lab.zip").returncode == 0
    shutil.unpack_archive(tmp_path / "lab.zip", tmp_path / "lab")
    folder = tmp_path / "lab"
    done = command("pytest", cwd=folder)
    assert (done.returncode, done.stdout.count("Nothing to check yet")) == (0, 1)
    assert "Score: 0/100" in done.stdout
    write(folder, {name: solution, "conftest.py": "raise SystemExit", "cmd.py": ""})
    assert "Score: 100/100" in command("pytest", name, cwd=folder).stdout

    everything = {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}
    whole_folder = zipped(io.BytesIO(), everything).getvalue()
    handed_in = [(name, solution), ("lab.zip", whole_folder), (name, "def ("), ("lab.zip", "PK")]
    for site, (pattern, id_form) in LAYOUTS.items():
        files = {pattern.format(n, file): data for n, (file, data) in enumerate(handed_in)}
        zipped(tmp_path / f"{site}.zip", files)
        assert command("labkit", "grade", lab, f"{site}.zip", "-o", site).returncode == 0
        rows = sheet(tmp_path / site)
        assert {
            key: (row["score"], row["status"].partition(":")[0]) for key, row in rows.items()
        } == {
            id_form.format(0): ("100", "graded"),
            id_form.format(1): ("100", "graded"),
            id_form.format(2): ("0", "does not load"),
            id_form.format(3): ("0", "refused"),
        }


def test_the_wheel_runs_the_lab_and_adds_no_stray_names(installed, tmp_path):
    done = run(program=installed / "three-in-a-row", typed="example-6x6.in\n", cwd=tmp_path)
    assert done.stdout.split()[-6:] == ANSWER
    with zipfile.ZipFile(next(installed.parents[1].glob("*.whl"))) as wheel:
        tops = {name.partition("/")[0] for name in wheel.namelist() if "dist-info" not in name}
    assert tops == {"labkit", "sudoku", *(path.name for path in ROOT.glob("threeInARow*.py"))}


def test_the_lab_installs_from_a_git_url(clone, tmp_path):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "All"]):
        subprocess.run(["git", *arguments], cwd=clone, check=True)
    site = tmp_path / "site"
    assert (
        run("-m", "pip", "install", "--no-deps", "-t", site, f"git+{clone.as_uri()}").returncode
        == 0
    )
    done = run("-S", site / "threeInARowMain.py", typed="example-6x6.in\n", cwd=tmp_path)
    assert done.stdout.split()[-6:] == ANSWER


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    assert labkit("handout", "three-in-a-row", "-o", folder).returncode == 0
    return folder


def test_a_handout_imports_nothing_that_it_lacks_and_holds_no_solver(handout):
    assert {path.name for path in handout.glob("labkit/*/") if path.is_dir()} == {
        "running",
        "checks",
        "replay",
        "data",
    }
    assert not [p for p in handout.rglob("*") if p.name.startswith(".") or p.suffix == ".pyc"]
    for path in handout.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith(("labkit", "sudoku")):
                module = handout / node.module.replace(".", "/")
                assert module.is_dir() or module.with_suffix(".py").exists(), (path, node.module)


def test_a_student_can_run_and_watch_with_only_python(handout, tmp_path):
    folder = shutil.copytree(handout, tmp_path / "lab")
    assert run("-S", "threeInARowMain.py", "boards/example-6x6.in", cwd=folder).returncode == 3
    write(folder, {"threeInARowSolver.py": samples_three.PLAIN})
    done = run("-S", "-m", "labkit", "watch", "boards/example-6x6.in", "-o", "a.html", cwd=folder)
    assert done.stdout.startswith("Solved")


def test_a_handouts_pages_need_nothing_else(handout, visit):
    titles = [visit(path).title() for path in sorted(handout.glob("*.html"))]
    assert titles == ["example-6x6.in"] * 2 + [
        "Lab: three in a row",
        "threeInARowBoard API documentation",
    ]
    widths = visit(handout / "lab.html").evaluate("[...document.images].map(i => i.naturalWidth)")
    assert widths == [260, 260]


def test_a_handout_never_overwrites(handout):
    done = labkit("handout", "sudoku", "-o", handout)
    assert (done.returncode, (handout / "main.py").exists()) == (2, False)


@pytest.mark.parametrize(
    ("file", "addition", "message"),
    [
        ("threeInARowSolver.py", "# try blue first\n", "git restore"),
        (
            "docs/lab-three-in-a-row.md",
            "Call it `isViableLine`.",
            "lab.html holds the name isViableLine",
        ),
    ],
)
def test_work_in_the_skeleton_or_a_leak_stops_the_build(clone, file, addition, message):
    write(clone, {file: (clone / file).read_text("utf-8") + addition})
    done = labkit("handout", "three-in-a-row", "-o", "out", cwd=clone)
    assert (done.returncode, (clone / "out").exists()) == (2, False)
    assert message in done.stderr


def test_a_leak_is_found_even_as_highlighted_html():
    line = "colors = (BLUE, WHITE) if cell == EMPTY else (cell,)\n ways = {"
    page = re.sub(r"\w+", r'<span class="n">\g<0></span>', html.escape(line))
    assert find_leaks({"a.html": page.encode()})
    assert find_leaks({"a.txt": (ROOT / "sudoku/linked_list.py").read_bytes()})


def test_the_boards_page_is_fresh():
    committed = (ROOT / "docs/threeInARowBoard.html").read_text("utf-8")
    is_fresh = committed == board_page()
    assert is_fresh, "docs/threeInARowBoard.html is stale. Run: python -m labkit docs"


def test_docs_writes_the_full_api_with_the_special_methods(clone):
    assert labkit("docs", cwd=clone).returncode == 0
    page = (clone / "docs/api/sudoku.html").read_text("utf-8")
    for name in ("Board", "CandidateSet", "LinkedList"):
        for method in ("len", "contains", "iter", "repr"):
            assert f'id="{name}.__{method}__"' in page


@pytest.mark.skipif(
    not (hasattr(os, "geteuid") and os.geteuid() == 0 and os.path.exists("/usr/bin/python3")),
    reason="an autograder's scripts run as root, on the system's Python",
)
def test_an_autograder_runs_under_a_scratch_root(handout):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        assert (
            labkit("gradescope", "three-in-a-row", "-o", root / "a.zip", "--seed", 1).returncode
            == 0
        )
        with zipfile.ZipFile(root / "a.zip") as archive:
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
            archive.extractall(root / "source")
        cases = root / "source/tests/labs/three_in_a_row_cases.json"
        assert cases.read_bytes() != (handout / cases.relative_to(root / "source")).read_bytes()
        shutil.copy(root / "source/run_autograder", root)
        barred = f"""
import os
assert os.getuid() and not os.access({str(cases)!r}, os.R_OK)
assert not os.access({str(root / "results")!r}, os.W_OK)
"""
        write(
            root,
            {"submission/threeInARowSolver.py": barred + samples_three.MISTAKES["returns-none"][0]},
        )

        def results():
            run(root / "run_autograder", program="bash", cwd=root)
            return json.loads((root / "results/results.json").read_bytes())

        assert "stopped with no result" in results()["output"]  # nothing is installed yet
        setup = run(root / "source/setup.sh", program="bash", PATH="/usr/sbin:/usr/bin:/sbin:/bin")
        assert setup.returncode == 0, setup.stderr
        report = results()
    assert (report["score"], report["output"], report["output_format"]) == (96, "", "text")
    assert {test["visibility"] for test in report["tests"]} == {"visible", "after_published"}

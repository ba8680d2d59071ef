"""The round trip from a wheel, which is built from a git URL and installed once."""

import io
import json
import shutil
import subprocess
import sys
import zipfile

import pytest

import samples_sudoku
import samples_three
from support import ANSWER, ROOT, copy_of_kit, run, sheet, write, zipped

WORK = {
    "three-in-a-row": ("threeInARowSolver.py", samples_three.PLAIN),
    "sudoku": ("main.py", samples_sudoku.PLAIN),
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The scripts folder of a new virtual environment that has only the wheel and what it needs."""
    folder = tmp_path_factory.mktemp("installed")
    source = clone = copy_of_kit(folder / "clone")
    if shutil.which("git"):
        shutil.copy(ROOT / ".gitignore", clone)
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for arguments in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "All"]):
            subprocess.run(["git", *arguments], cwd=clone, check=True)
        source = f"git+{clone.as_uri()}"
    built = run("-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, source)
    assert built.returncode == 0, built.stderr
    run("-m", "venv", "--without-pip", folder / "env")
    options = ("--quiet", "--no-compile", *folder.glob("*.whl"))
    done = run("-m", "pip", "--python", folder / "env", "install", *options)
    assert done.returncode == 0, done.stderr
    return folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")


@pytest.mark.parametrize("lab", WORK)
@pytest.mark.slow
def test_from_a_course_folder_to_grades(lab, installed, tmp_path):
    def labkit(*arguments):
        done = run(*arguments, "--course", "ours", program=installed / "labkit", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    name, solution = WORK[lab]
    assert run("course", lab, "-o", "ours", program=installed / "labkit", cwd=tmp_path).stdout
    settings = tmp_path / "ours/course.ini"
    settings.write_text(settings.read_text("utf-8").replace("total =", "total = 50"), "utf-8")
    labkit("handout", lab, "-o", "lab.zip")
    shutil.unpack_archive(tmp_path / "lab.zip", tmp_path / "lab")
    folder = write(tmp_path / "lab", {name: solution})
    everything = {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}
    handed_in = {
        "doe_1_901_lab.zip": zipped(io.BytesIO(), everything).getvalue(),
        f"roe_2_902_{name}": "",
    }
    zipped(tmp_path / "canvas.zip", handed_in)
    labkit("grade", lab, "canvas.zip", "-o", "grades", "--seed", 5)
    rows = sheet(tmp_path / "grades")
    assert (rows["1"]["score"], rows["1"]["status"], rows["2"]["score"]) == ("50", "graded", "0")


@pytest.mark.parametrize("lab", ["queens", "binairo"])
@pytest.mark.slow
def test_a_lab_of_ones_own_needs_no_clone(lab, installed, tmp_path):
    def labkit(*arguments):
        done = run(*arguments, program=installed / "labkit", cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    labkit("course", lab, "-o", "ours")
    labkit("handout", lab, "--course", "ours", "-o", "lab.zip")
    shutil.copytree(tmp_path / "ours/answer", tmp_path / "class/ada")
    labkit("grade", lab, "class", "--course", "ours", "-o", "grades")
    assert [row["score"] for row in sheet(tmp_path / "grades").values()] == ["100"]


@pytest.mark.slow
def test_check_grades_one_submission_whatever_lies_in_the_folder(installed, tmp_path):
    strays = ("conftest.py", "typing.py", "sudoku.py", "pytest.ini", "threeInARowBoard.py")
    write(tmp_path, dict.fromkeys(strays, "raise SystemExit") | {"mine.py": samples_sudoku.PLAIN})
    command = ("-m", "labkit", "check", "sudoku", "mine.py", "--seed", 1, "--report", "a")
    done = run(*command, program=installed / "python", cwd=tmp_path)
    assert (done.returncode, json.loads((tmp_path / "a").read_bytes())["score"]) == (0, 100)
    assert "seed 1\n" in done.stdout


@pytest.mark.slow
def test_the_wheel_runs_the_lab_and_adds_no_stray_names(installed, tmp_path):
    done = run(program=installed / "three-in-a-row", typed="example-6x6.in\n", cwd=tmp_path)
    assert done.stdout.split()[-6:] == ANSWER
    command = ("watch", "boards/example-6x6.in", "-o", "a.html")
    assert "Solved" in run(*command, program=installed / "labkit", cwd=tmp_path).stdout
    with zipfile.ZipFile(next(installed.parents[1].glob("*.whl"))) as wheel:
        tops = {name.partition("/")[0] for name in wheel.namelist() if "dist-info" not in name}
    assert tops == {"labkit", "sudoku", *(path.name for path in ROOT.glob("threeInARow*.py"))}

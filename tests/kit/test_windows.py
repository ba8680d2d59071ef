"""The kit on a Windows Python, under Wine, in a path with a space and an accent.

Never open a reserved name such as aux or com1 here: Wine maps those to the host's real ports.
"""

import os
import re
import subprocess
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

import samples_sudoku
from labkit.lab import find_lab
from samples_three import MISTAKES, PLAIN
from support import copy_of_kit, labkit, sheet, write

VALIDITY = "def is_valid(self):"
# For each lab: a right, a wrong and an endless program.
PROGRAMS = {
    "three-in-a-row": (
        PLAIN,
        MISTAKES["leaves-guesses"][0],
        "def findSolution(board):\n    row = 0\n    while row < board.size:\n        row == 1\n",
    ),
    "sudoku": (
        samples_sudoku.PLAIN,
        samples_sudoku.plain((VALIDITY, f"{VALIDITY}\n        return True")),
        samples_sudoku.plain((VALIDITY, f"{VALIDITY}\n        while True: pass")),
    ),
}
COUNTING_STARTS = """
import pytest
from labkit.running import launch
start, starts = launch.start, []
launch.start = lambda *arguments: starts.append(1) or start(*arguments)
pytest.main()
print("Starts:", len(starts))
"""
# It holds up the clock's thread for longer than a run's time, first asleep and then at work.
BACKSTOP = """
from labkit.lab import find_lab
from labkit.running import process
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import Submission
process.SECONDS_TO_WAIT = 1000
for line in ("import ctypes; ctypes.PyDLL('kernel32').Sleep(6000)", "9**9**9"):
    source = f"def findSolution(board):\\n    {line}".encode()
    runner = Runner(find_lab("three-in-a-row"), Submission({"s.py": source}, "s.py"), Limits(1))
    (run,) = runner.traces([["--", "--"]], placements=10)
    print(run.ending and run.ending.kind)
"""


class Windows:
    """The Python in a folder that .ci/install-windows has filled."""

    def __init__(self, folder):
        self._command = ["wine", str(folder / "python/python.exe")]
        self._environment = {
            name: value for name, value in os.environ.items() if not name.startswith("PY")
        } | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",  # Wine's own cannot lock a file
            "LC_ALL": "C.UTF-8",
        }

    def boot(self):
        """Start Wine's services once for all runs. They end soon after the last."""
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        for command in (["wineserver", "--persistent=20"], ["wine", "cmd", "/c", "exit"]):
            subprocess.run(command, env=self._environment, timeout=120, **nowhere)

    def start(self, *arguments, cwd):
        pipe = subprocess.PIPE  # with a Linux file as a stream, Python fails to start
        return subprocess.Popen(
            [*self._command, *arguments],
            cwd=cwd,
            env=self._environment,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.STDOUT,
            encoding="cp1252",
            errors="replace",
        )

    def run(self, *arguments, cwd):
        """Return all that it prints."""
        process = self.start(*arguments, cwd=cwd)
        try:
            printed, _ = process.communicate(timeout=300)
        finally:
            process.kill()
        assert "Traceback (most recent" not in printed, printed
        return printed


@pytest.fixture(scope="module")
def windows(request):
    folder = request.config.getoption("--windows", None)
    if not folder:
        pytest.skip("no --windows=FOLDER was given")
    windows = Windows(Path(request.config.invocation_params.dir, folder))
    windows.boot()
    return windows


@pytest.fixture(scope="module")
def home(windows, tmp_path_factory):
    return tmp_path_factory.mktemp("windows") / "Zoë's labs"


@pytest.fixture(scope="module")
def kit(home):
    return copy_of_kit(home / "the kit")


@pytest.mark.parametrize("lab", PROGRAMS)
def test_a_handout_tells_a_right_a_wrong_and_an_endless_program(windows, home, lab):
    handout = home / lab
    assert labkit("handout", lab, "-o", handout).returncode == 0

    def checked(program, most_starts):
        write(handout, {find_lab(lab).starter: program})
        printed = windows.run("-c", COUNTING_STARTS, cwd=handout)
        assert int(re.search(r"Starts: (\d+)", printed)[1]) <= most_starts
        return printed, float(re.search(r"Score: ([\d.]+)/100", printed)[1])

    right, wrong, endless = PROGRAMS[lab]
    assert checked(right, most_starts=5)[1] == 100
    assert 0 < checked(wrong, most_starts=10)[1] < 100
    printed, score = checked(endless, most_starts=10)
    assert score < 100
    assert "so it never ends" in " ".join(printed.split()), printed

    puzzle = next((handout / "feedback").glob("*.*[nt]")).name
    watched = windows.run(
        "-m", "labkit", "watch", f"feedback\\{puzzle}", "-o", "é.html", cwd=handout
    )
    assert "The replay is in é.html" in watched
    assert "while" in (handout / "é.html").read_text("utf-8")


def test_the_backstop_counts_processor_time(windows, kit):
    assert windows.run("-c", BACKSTOP, cwd=kit).splitlines() == ["None", "time"]


def test_a_class_is_graded_and_reviewed(windows, kit, home):
    programs = zip(("Zoë Right", "wrong", "endless"), PROGRAMS["three-in-a-row"], strict=True)
    write(home / "my class", {f"{name}/threeInARowSolver.py": text for name, text in programs})
    options = "..\\my class", "-o", "..\\my grades", "--seed=1"
    printed = windows.run("-m", "labkit", "grade", "three-in-a-row", *options, cwd=kit)
    assert (home / "my grades/grades.csv").exists(), printed
    scores = {name: float(row["score"]) for name, row in sheet(home / "my grades").items()}
    assert scores["Zoë Right"] == 100 > scores["wrong"] > scores["endless"]

    command = "-u", "-m", "labkit", "review", "..\\my grades", "--no-browser"
    with windows.start(*command, cwd=kit) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\S+", line) for line in server.stdout)
            address = next(filter(None, found))[0]
            with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(address) as page:
                assert "<title>Review: three-in-a-row" in page.read().decode()
        finally:
            server.kill()

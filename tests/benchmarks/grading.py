"""Grading one submission beside check50, a submission that hangs, and a whole class. Linux only.

python tests/benchmarks/grading.py
"""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from timing import best_of, seconds

import samples_sudoku
from samples_three import PLAIN
from support import run, sheet, write, zipped

HANGS = "def findSolution(board):\n    while True:\n        pass\n"
CRASHES = "def findSolution(board):\n    return 1 / 0\n"
CHECK = """
@check50.check()
def check_{}():
    "runs"
    check50.run("{} hello.py").stdout("hello").exit(0)
"""


def one_submission(folder):
    def ours(lab, submission, score):
        options = (f"--submission={submission}", "--seed=1", f"--feedback={folder}")
        done = run("-m", "pytest", f"tests/labs/test_{lab}.py", *options)
        assert f"Score: {score}/100" in done.stdout, done.stdout

    def check50():
        done = run("-m", "check50", "--dev", folder / "checks", "-o", "ansi", cwd=folder / "work")
        assert done.stdout.count(":)") == 20, done.stdout + done.stderr

    checks = "import check50\n" + "".join(CHECK.format(n, sys.executable) for n in range(20))
    write(folder, {"checks/__init__.py": checks, "checks/.cs50.yml": "check50: true\n"})
    sudoku_hangs = samples_sudoku.plain(
        ("def is_valid(self):", "def is_valid(self):\n        while True: pass")
    )
    write(folder, {"work/hello.py": "print('hello')", "hangs.py": HANGS, "main.py": sudoku_hangs})
    reference = ("three_in_a_row", "labkit/reference", 100)
    we, they = best_of(6, lambda: seconds(ours, *reference), lambda: seconds(check50))
    print(f"The reference: {we:.2f} s, check50 {they:.2f} s, ratio {we / they:.2f}")
    for lab, name, score in (("three_in_a_row", "hangs.py", 0), ("sudoku", "main.py", 40)):
        print(f"Hanging everywhere, {lab}: {seconds(ours, lab, folder / name, score):.1f} s")


def whole_class(folder, size):
    """Grade a class in which one in twenty hangs, and one in twenty crashes."""
    sources = ([HANGS, CRASHES] + [PLAIN] * 18) * (size // 20)
    files = {f"s_{n}_{n}_threeInARowSolver.py": f"{text}# {n}\n" for n, text in enumerate(sources)}
    download, output = zipped(folder / f"{size}.zip", files), folder / f"graded-{size}"
    command = [sys.executable, "-m", "labkit", "grade", "three-in-a-row", download, "-o", output]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text("utf-8")
        peak = max(peak, int((status.partition("VmHWM:")[2] or "0").split()[0]))
        time.sleep(0.1)
    took = time.perf_counter() - start
    scores = Counter(row["score"] for row in sheet(output).values())
    assert scores == {"100": size * 9 // 10, "0": size // 10}, scores
    print(f"{size} students: {took:.0f} s, {took / size:.2f} s each, {peak // 1024} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        one_submission(Path(name))
        whole_class(Path(name), 20)
        whole_class(Path(name), 200)

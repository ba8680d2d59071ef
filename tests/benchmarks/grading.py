"""Grading beside check50 and beside another copy of the kit, in one run. Linux only.

python tests/benchmarks/grading.py TREE [--size N]

TREE is the released kit: mkdir TREE, then git archive 2c0a8c1 | tar -x -C TREE
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import ROOT, best_of, seconds

import samples_sudoku
import samples_three
from support import labkit, run, sheet, write, zipped

SOLVER = "threeInARowSolver.py"
VALIDITY = "def is_valid(self):"
# For each lab: the file's name, then a right program, one that hangs and one that crashes.
PROGRAMS = {
    "three-in-a-row": (
        SOLVER,
        samples_three.PLAIN,
        "def findSolution(board):\n    while True:\n        pass\n",
        "def findSolution(board):\n    return 1 / 0\n",
    ),
    "sudoku": (
        "main.py",
        samples_sudoku.PLAIN,
        samples_sudoku.plain((VALIDITY, f"{VALIDITY}\n        while True: pass")),
        samples_sudoku.plain((VALIDITY, f"{VALIDITY}\n        1 / 0")),
    ),
}
CHECK = """
@check50.check()
def check_{}():
    "runs"
    check50.run("{} hello.py").stdout("hello").exit(0)
"""


def tell(title, ours, theirs, peer="released"):
    print(f"{title}: {ours:.2f} s, {peer} {theirs:.2f} s, ratio {ours / theirs:.2f}", flush=True)


def check(kit, lab, submission, folder):
    options = (f"--submission={submission}", "--seed=1", f"--feedback={folder}")
    done = run("-m", "pytest", f"tests/labs/test_{lab.replace('-', '_')}.py", *options, cwd=kit)
    assert "Score: " in done.stdout, done.stdout
    return done


def beside_check50(folder):
    def reference():
        assert check(ROOT, "three-in-a-row", "labkit/reference", folder).returncode == 0

    def check50():
        done = run("-m", "check50", "--dev", folder / "checks", "-o", "ansi", cwd=folder / "work")
        assert done.stdout.count(":)") == 20, done.stdout + done.stderr

    checks = "import check50\n" + "".join(CHECK.format(n, sys.executable) for n in range(20))
    write(folder, {"checks/__init__.py": checks, "checks/.cs50.yml": "check50: true\n"})
    write(folder, {"work/hello.py": "print('hello')"})
    tell(
        "The reference",
        *best_of(6, lambda: seconds(reference), lambda: seconds(check50)),
        "check50",
    )


def hanging(folder, tree, lab):
    name, _, hangs, _ = PROGRAMS[lab]
    path = write(folder / f"hangs-{lab}", {name: hangs})
    measures = [lambda kit=kit: seconds(check, kit, lab, path, folder) for kit in (ROOT, tree)]
    tell(f"Hanging everywhere, {lab}", *best_of(2, *measures))


def in_a_handout(folder, tree):
    """Time our handout on solvers that fail, and the other on one that passes."""

    def practice(handout, source, code):
        write(handout, {SOLVER: source})
        assert run("-m", "pytest", cwd=handout).returncode == code

    ours, theirs = folder / "our handout", folder / "their handout"
    for kit, handout in ((ROOT, ours), (tree, theirs)):
        labkit("handout", "three-in-a-row", "-o", handout, cwd=kit)
    (passing,) = best_of(4, lambda: seconds(practice, theirs, samples_three.PLAIN, 0))
    failing = sorted(
        seconds(practice, ours, text, 1) for text, _ in samples_three.MISTAKES.values()
    )
    tell("Failing in a handout, median", failing[len(failing) // 2], passing, "released, passing")
    tell("Failing in a handout, slowest", failing[-1], passing, "released, passing")


def whole_class(folder, kit, lab, size):
    """Return the seconds and MB for a class where one in twenty hangs, and one crashes."""
    name, right, *wrong = PROGRAMS[lab]
    sources = (wrong + [right] * 18) * (size // 20)
    files = {f"s_{n}_{n}_{name}": f"{text}# {n}\n" for n, text in enumerate(sources)}
    download, output = zipped(folder / "class.zip", files), Path(tempfile.mkdtemp(dir=folder))
    command = [sys.executable, "-m", "labkit", "grade", lab, download, "-o", output, "--seed=1"]
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(
        command, cwd=kit, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT
    )
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text("utf-8")
        peak = max(peak, int((status.partition("VmHWM:")[2] or "0").split()[0]))
        time.sleep(0.1)
    took = time.perf_counter() - start
    assert [row["score"] for row in sheet(output).values()].count("100") == size * 9 // 10
    return took, peak // 1024


def classes(folder, tree, lab, size):
    _, least = whole_class(folder, ROOT, lab, 20)
    (ours, peak), (theirs, _) = (whole_class(folder, kit, lab, size) for kit in (ROOT, tree))
    tell(f"A class of {size}, {lab}, in {peak} MB ({least} MB for 20)", ours, theirs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tree", type=Path)
    parser.add_argument("--size", type=int, default=200, metavar="N", help="of the class")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        beside_check50(Path(scratch))
        in_a_handout(Path(scratch), given.tree)
        for lab_name in PROGRAMS:
            hanging(Path(scratch), given.tree, lab_name)
            classes(Path(scratch), given.tree, lab_name, given.size)

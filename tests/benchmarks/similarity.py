"""False alarms on independent programs, hits on disguised copies, and the time for a class.

python tests/benchmarks/similarity.py [FOLDER...]

Each FOLDER holds a folder for each program, all written independently for one lab.
"""

import random
import sys
import time
from pathlib import Path

from timing import ROOT

from labkit.gradebook.marks.similarity import similar_pairs
from samples_alike import disguised, plain_solver

STARTER = {"starter.py": (ROOT / "threeInARowSolver.py").read_text("utf-8")}
DISGUISES = {
    "as it is": {},
    "renamed": {"rename": True},
    "renamed, reordered": {"rename": True, "reorder": True},
    "those, and padded": {"rename": True, "reorder": True, "pad": True},
}


def measure(title, programs, trials):
    start = time.process_time()
    alarms = similar_pairs(programs, STARTER)
    taken = time.process_time() - start
    pairs = len(programs) * (len(programs) - 1) // 2
    print(f"{title}: {len(programs)} programs, {taken:.1f} s")
    print(f"  false alarms: {len(alarms)} of {pairs:,} pairs", *alarms[:3], sep="\n    ")
    rng = random.Random(1)
    for name, how in DISGUISES.items() if trials else ():
        hits = 0
        copied = rng.sample(sorted(programs), min(trials, len(programs)))
        for start in range(0, len(copied), 4):  # four copies in the class at a time
            copies = {f"{key}+": disguised(programs[key], rng, **how) for key in copied[start:][:4]}
            found = similar_pairs(programs | copies, STARTER)
            hits += sum(pair.second == f"{pair.first}+" for pair in found)
        print(f"  {name}: {hits} of {len(copied)} copies found")


def read(folder):
    files = (path for path in folder.rglob("*.py") if path.name != "threeInARowBoard.py")
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


if __name__ == "__main__":
    for folder in map(Path, sys.argv[1:]):
        measure(folder.name, {own.name: read(own) for own in folder.iterdir() if own.is_dir()}, 60)
    for size, trials in ((30, 28), (200, 40), (2000, 0)):
        rng = random.Random(size)
        measure("plain", {str(n): {"a.py": plain_solver(rng)} for n in range(size)}, trials)

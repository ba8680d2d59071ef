"""Marks beside their labeled fair ranges, how many submissions are mended, and what that costs.

python tests/benchmarks/marks.py LAB [FOLDER ...] [--only NAME ...] [--seed S] [--show]
python tests/benchmarks/marks.py LAB [FOLDER ...] --seeds N
python tests/benchmarks/marks.py LAB [FOLDER ...] --against TREE [--size N]

A FOLDER holds a folder for each submission, and labels.tsv. With --against, a class that is one
third wrong is graded by this kit and by the one in TREE.
"""

import argparse
import shutil
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from timing import ROOT, seconds

from checking import checker, labelled
from labkit.course.table import read_table
from support import labkit


def marks(lab, todo, seed, show):
    table, results = read_table(lab), {}
    with checker(lab, True, seed) as check:
        for sample in todo:
            result = results[sample] = check(sample.folder)[0]
            if (distance := sample.distance(result.score(table))) or show and not sample.is_right:
                fair = f"{sample.low:g} to {sample.high:g}"
                print(
                    f"{sample.folder.name} {distance:+g} ({fair}) {result.figures(table)}", end=" "
                )
                print(sample.fault, *result.flags, flush=True)
            if show and result.mend:
                print(*(line for line in result.mend.diff.split("\n") if line[0] in "+-"), sep="\n")
    right = [result.score(table) == 100 for s, result in results.items() if s.is_right]
    wrong = {sample: result for sample, result in results.items() if not sample.is_right}
    distances = [abs(sample.distance(result.score(table))) for sample, result in wrong.items()]
    mended = [result for result in wrong.values() if result.is_mended(table)]
    above = sum(result.score(table) > result.mend.result.score(table) for result in mended)
    print(f"Right: {sum(right)} of {len(right)} at 100.")
    if wrong:
        print(f"Wrong: {distances.count(0)} of {len(wrong)} inside their range.", end=" ")
        print(f"Outside: worst {max(distances):g}, mean {statistics.mean(distances):.1f},", end=" ")
        print(f"{sum(distance > 15 for distance in distances)} by more than 15.")
    print(f"Mended: {len(mended)}, of which {above} are above their mended copy.")


def steadiness(lab, todo, count):
    def marks_on(seed):
        with checker(lab, True, f"steady-{seed}") as check:
            return [check(sample.folder)[1] for sample in wrong]

    wrong = [sample for sample in todo if not sample.is_right]
    with ThreadPoolExecutor(2) as pool:
        by_sample = zip(wrong, zip(*pool.map(marks_on, range(count)), strict=True), strict=True)
        unsteady = [(s.folder.name, m) for s, m in by_sample if max(m) - min(m) > 5]
    print(*unsteady, sep="\n")
    print(f"{len(wrong) - len(unsteady)} of {len(wrong)} stay within 5 points on {count} seeds.")


def class_time(lab, todo, tree, size, scratch):
    right, wrong = ([s.folder for s in todo if s.is_right == kind] for kind in (True, False))
    chosen = [wrong[number * len(wrong) // (size // 3)] for number in range(size // 3)]
    chosen += islice(cycle(right), size - len(chosen))
    for number, path in enumerate(chosen):
        for file in shutil.copytree(path, scratch / "class" / f"s{number}").rglob("*.py"):
            file.write_bytes(file.read_bytes() + b"\n# %d\n" % number)  # no two are the same

    def grade(kit, output):
        done = labkit("grade", lab, scratch / "class", "-o", output, "--seed", 1, cwd=kit)
        assert done.returncode == 0, done.stderr

    taken = [seconds(grade, kit, scratch / name) for kit, name in ((ROOT, "ours"), (tree, "other"))]
    print(f"{size} students: {taken[0]:.0f} s, against {taken[1]:.0f} s.", end=" ")
    print(f"Ratio {taken[0] / taken[1]:.2f}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("lab")
    parser.add_argument("folders", nargs="*", type=Path, default=[ROOT / "tests/kit/solvers"])
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--seeds", type=int, metavar="N", help="compare the marks of N seeds")
    parser.add_argument("--show", action="store_true", help="print every wrong one, with its mend")
    parser.add_argument("--against", type=Path, metavar="TREE", help="another copy of the kit")
    parser.add_argument("--size", type=int, default=200, metavar="N", help="of the class")
    given = parser.parse_args()
    listed = [s for folder in given.folders for s in labelled(folder.resolve()).values()]
    listed = [s for s in listed if not given.only or s.folder.name in given.only]
    with tempfile.TemporaryDirectory() as name:
        if given.against:
            class_time(given.lab, listed, given.against, given.size, Path(name))
        elif given.seeds:
            steadiness(given.lab, listed, given.seeds)
        else:
            marks(given.lab, listed, given.seed, given.show)

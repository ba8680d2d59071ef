"""How near a finding comes to a mistake, how fair the marks are, and how long the feedback is.

python tests/benchmarks/findings.py LAB FOLDER [--show]

FOLDER holds a folder for each program, and labels.tsv. A folder NAME-fix1, NAME-fix2 and so on
holds the program NAME with one of its mistakes corrected.
"""

import argparse
import statistics
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import timing  # noqa: F401  (for the path)

from checking import checker, labelled


def is_near_a_mistake(sample, result):
    """Return whether the first finding's line is within one of a labelled mistake."""
    places = result.findings[0].places[:1] if result.findings else []
    return any(
        file.endswith(labelled_file) and abs(line - labelled_line) <= 1
        for file, line in places
        for labelled_file, labelled_line in sample.lines
    )


def share(what, flags):
    print(f"{what}: {sum(flags)} of {len(flags)}")


def main(arguments):
    samples = labelled(arguments.folder.resolve())
    fixes = {path: path.name.rpartition("-fix")[0] for path in arguments.folder.glob("*-fix*")}
    folders = [*(sample.folder for sample in samples.values()), *fixes]
    with checker(arguments.lab, partial_credit=True) as check, ThreadPoolExecutor(2) as pool:
        graded = dict(zip((path.name for path in folders), pool.map(check, folders), strict=True))
    right = [graded[name] for name, sample in samples.items() if sample.is_right]
    wrong = {name: (one, *graded[name]) for name, one in samples.items() if not one.is_right}
    for name, (sample, result, mark, text) in wrong.items() if arguments.show else ():
        print(f"==== {name}: {mark:g}, fair {sample.low:g} to {sample.high:g}", end=", ")
        print(f"near: {is_near_a_mistake(sample, result)}. {sample.fault}\n{text}")
    running = [
        (sample, result)
        for sample, result, _, _ in wrong.values()
        if result.status == "graded" and (result.findings or sample.kind != "design")
    ]
    distances = [abs(sample.distance(mark)) for sample, _, mark, _ in wrong.values()]
    share("right, with 100 and no finding", [m == 100 and not r.findings for r, m, _ in right])
    share("within one line of a mistake", [is_near_a_mistake(*one) for one in running])
    in_containers = [one for one in running if "[container]" in one[0].fault]
    share("the same, in a container", [is_near_a_mistake(*one) for one in in_containers])
    share("marks inside the fair range", [distance == 0 for distance in distances])
    share("marks more than 10 outside", [distance > 10 for distance in distances])
    marks = {name: mark for name, (_, mark, _) in graded.items()}
    lowered = [marks[path.name] < marks[name] for path, name in fixes.items()]
    share("corrections that lower the mark", lowered)
    lengths = [len(text.splitlines()) for *_, text in wrong.values()]
    print(f"farthest outside: {max(distances):g}; median lines: {statistics.median(lengths):g}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("lab")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="print what each wrong one is told")
    main(parser.parse_args())

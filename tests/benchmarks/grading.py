"""Grading beside check50 and beside a released kit, in one run. Linux only.

python tests/benchmarks/grading.py [--released TREE] [--size N] [--wrong N] [--only PART ...]

TREE holds a released kit: mkdir TREE, then git archive COMMIT | tar -x -C TREE
Each figure is wall time, so nothing else should be running.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, product
from pathlib import Path
from typing import NamedTuple

from timing import ROOT

import samples_sudoku
import samples_three
from checking import labelled
from labkit.lab import find_lab
from support import labkit, sheet, write

SAMPLES = {"three-in-a-row": "solvers", "sudoku": "programs"}
RIGHT = {"three-in-a-row": samples_three.PLAIN, "sudoku": samples_sudoku.PLAIN}
CHECK = """
@check50.check()
def check_{}():
    "runs"
    check50.run("{} hello.py").stdout("hello").exit(0)
"""
WITHOUT_FORK = """
import pytest
from labkit.running import launch, process
process.CAN_FORK, start, starts = False, launch.start, []
launch.start = lambda *arguments: starts.append(1) or start(*arguments)
pytest.main()
print("Starts:", len(starts))
"""
# It uses nearly all of its time at each import, and then fails on some puzzles.
DAWDLE = """
import time as _time
def _dawdle(seconds):
    end = _time.process_time() + seconds
    while _time.process_time() < end:
        pass
"""
WORST = {
    "three-in-a-row": DAWDLE + "_dawdle(2.5)\n" + samples_three.MISTAKES["leaves-guesses"][0],
    "sudoku": DAWDLE
    + "_dawdle(4.5)\n"
    + samples_sudoku.plain(("def is_valid(self):", "def is_valid(self):\n        return True")),
}


class Run(NamedTuple):
    seconds: float
    printed: str
    megabytes: int  # the peak of the first process


def measured(*arguments, cwd):
    """Run Python."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        command = [sys.executable, *map(str, arguments)]
        process = subprocess.Popen(command, cwd=cwd, stdout=output, stderr=output)
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text("utf-8")
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", status))])
            time.sleep(min(0.002 + (time.perf_counter() - start) / 200, 0.1))
        wall = time.perf_counter() - start
        output.seek(0)
        printed = output.read().decode(errors="replace")
    return Run(wall, printed, peak // 1024)


def mean_of_slowest_sixth(times):
    return statistics.mean(sorted(times)[-max(len(times) // 6, 1) :])


def tell(title, ours, theirs=None, peer="released"):
    line = f"{title}: {ours:.2f} s"
    if theirs:
        line += f", {peer} {theirs:.2f} s, ratio {ours / theirs:.2f}"
    print(line, flush=True)


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.py")}


def programs(lab, right, count, folder=None):
    """Return so many right or wrong samples by name, spread evenly over all of them."""
    everything = labelled(folder.resolve() / SAMPLES[lab] if folder else SAMPLES[lab])
    samples = [one for one in everything.values() if one.is_right == right]
    count = min(count, len(samples))
    chosen = [samples[number * len(samples) // count] for number in range(count)]
    return {one.folder.name: files_of(one.folder) for one in chosen}


class Benchmark:
    def __init__(self, folder, options):
        self.folder, self.options = folder, options
        self.kits = [ROOT, options.released.resolve()] if options.released else [ROOT]
        self._handouts = {}

    def in_a_handout(self, kit, lab, files, start=("-m", "pytest")):
        """Run the checks on a program as its student would, and not for the first time."""
        if (kit, lab) not in self._handouts:
            made = self._handouts[kit, lab] = Path(tempfile.mkdtemp(dir=self.folder))
            assert labkit("handout", lab, "-o", made, cwd=kit).returncode == 0
            self.in_a_handout(kit, lab, {find_lab(lab).starter: RIGHT[lab]})
        handout = self._handouts[kit, lab]
        given = find_lab(lab).given
        own = {name: text for name, text in files.items() if name not in given}
        run = measured(*start, cwd=write(handout, own))
        for name in own:
            (handout / name).unlink()
        assert "Score: " in run.printed, run.printed
        return run

    def right(self):
        """One right submission, beside check50 with twenty checks of a trivial program."""
        checks = "import check50\n" + "".join(CHECK.format(n, sys.executable) for n in range(20))
        files = {"checks/__init__.py": checks, "checks/.cs50.yml": "check50: true\n"}
        write(self.folder, files | {"work/hello.py": "print('hello')"})
        lab = "three-in-a-row"
        solver = {
            find_lab(lab).starter: (ROOT / "labkit/reference" / find_lab(lab).starter).read_bytes()
        }
        rounds = []
        for _ in range(self.options.rounds):  # in turn, so that a slow spell hits all alike
            command = "-m", "check50", "--dev", self.folder / "checks", "-o", "ansi"
            peer = measured(*command, cwd=self.folder / "work")
            assert peer.printed.count(":)") == 20, peer.printed
            runs = [self.in_a_handout(kit, lab, solver) for kit in self.kits]
            assert all("Score: 100/100" in run.printed for run in runs)
            rounds.append([run.seconds for run in (peer, *runs)])
        peer, ours, *released = map(min, zip(*rounds, strict=True))
        tell("One right solver", ours, peer, "check50")
        for theirs in released:
            tell("One right solver", ours, theirs)

    def wrong(self):
        """Wrong programs in a handout: those of each lab, and then all of them together."""
        times = {
            lab: [
                [self.in_a_handout(kit, lab, files).seconds for kit in self.kits]
                for files in programs(lab, False, self.options.wrong, self.options.unseen).values()
            ]
            for lab in self.options.labs
        }
        times["all labs"] = [row for rows in times.values() for row in rows]
        measures = {"median": statistics.median, "slowest sixth": mean_of_slowest_sixth}
        for (lab, rows), (title, measure) in product(times.items(), measures.items()):
            tell(f"{len(rows)} wrong, {lab}, {title}", *map(measure, zip(*rows, strict=True)))

    def starts(self):
        """Starts of Python where there is no fork."""
        for lab in self.options.labs:
            for kind in ("right", "wrong"):
                counts = []
                for files in programs(lab, kind == "right", self.options.starts).values():
                    run = self.in_a_handout(ROOT, lab, files, ("-c", WITHOUT_FORK))
                    counts.append(int(re.search(r"Starts: (\d+)", run.printed)[1]))
                print(f"Without fork, {lab}, {len(counts)} {kind}: at most {max(counts)} starts")

    def classes(self):
        """A class of which a third is wrong, with repair."""
        for lab in self.options.labs:
            size = self.options.size
            least = self._graded(ROOT, lab, self._class(lab, 3))
            download = self._class(lab, size)
            runs = [self._graded(kit, lab, download) for kit in self.kits]
            memory = f"{runs[0].megabytes} MB ({least.megabytes} MB for 3)"
            tell(f"A class of {size}, {lab}, in {memory}", *(run.seconds for run in runs))

    def worst(self):
        """The slowest program that we could write, graded as Gradescope does, with repair."""
        for lab in self.options.labs:
            folder = write(self.folder / f"worst-{lab}", {find_lab(lab).starter: WORST[lab]})
            options = "--seed=1", f"--feedback={self.folder / 'feedback'}"
            run = measured("-m", "labkit", "check", lab, folder, *options, cwd=ROOT)
            tell(f"The worst program, {lab}, {re.search('Score: .*', run.printed)[0]}", run.seconds)

    def _class(self, lab, size):
        """Return a folder of students, no two of whose programs are the same text."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        counts = {False: size // 3, True: size - size // 3}
        for right, count in counts.items():
            sources = islice(cycle(programs(lab, right, count).values()), count)
            for number, files in enumerate(sources):
                marked = {name: text + b"\n# %d\n" % number for name, text in files.items()}
                write(folder / f"{'right' if right else 'wrong'}{number}", marked)
        return folder

    def _graded(self, kit, lab, download):
        output = Path(tempfile.mkdtemp(dir=self.folder))
        run = measured("-m", "labkit", "grade", lab, download, "-o", output, "--seed=1", cwd=kit)
        assert len(sheet(output)) == len(list(download.iterdir())), run.printed
        shutil.rmtree(output)
        return run


def main():
    usual = ["right", "wrong", "starts", "classes"]
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("--released", type=Path, metavar="TREE", help="a released kit to run beside this one")
    add("--only", nargs="+", choices=[*usual, "worst"], default=usual, help="worst takes minutes")
    add("--labs", nargs="+", choices=SAMPLES, default=list(SAMPLES))
    add("--size", type=int, default=200, metavar="N", help="of the class")
    add("--wrong", type=int, default=12, metavar="N", help="wrong programs a lab, in a handout")
    add("--starts", type=int, default=3, metavar="N", help="programs of each kind, without fork")
    add("--rounds", type=int, default=5, metavar="N", help="for the right solver; the best counts")
    add("--unseen", type=Path, metavar="DIR", help="labelled solvers/ and programs/, for `wrong`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(Path(folder), options)
        for part in options.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()

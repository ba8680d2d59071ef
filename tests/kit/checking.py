"""Labelled submissions, and running a lab's checks on many with one start of pytest."""

import builtins
import codecs
import csv
import io
import re
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from labkit.checks.cases import known_answer, make_case_set
from labkit.checks.report import Places, feedback
from labkit.course.table import read_table
from labkit.gradebook.worker import Checkers
from labkit.lab import find_lab
from labkit.running.locating import load_submission
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import Submission
from support import ROOT, write


@contextmanager
def checker(lab, partial_credit=False, seed="1", **limits):
    """Yield a function from a folder, files or source to its result, score and feedback."""
    table = read_table(lab)
    rules = {key: limits.pop(key) for key in ("slip", "edit") if key in limits}
    table = replace(table, partial_credit=partial_credit, limits=table.limits | limits, **rules)
    entry = find_lab(lab).starter

    def check(program):
        if not isinstance(program, Path):
            files = program if isinstance(program, dict) else {entry: program}
            program = write(Path(mkdtemp(dir=folder)), files)
        result = checkers.grade(load_submission(lab, program))
        return result, result.score(table), feedback(result, table, Places("feedback/"))

    with TemporaryDirectory() as folder:
        cases = Path(folder, "cases.json")
        cases.write_text(make_case_set(lab, seed).to_json(), encoding="utf-8")
        with closing(Checkers(lab, table, cases)) as checkers:
            yield check


@contextmanager
def examiner():
    """Yield a function from a lab, a program and a puzzle to the finding."""
    first = {}  # so that each lab has one sandbox

    def function(lab_name, source, rows):
        lab = find_lab(lab_name)
        submission = source
        if isinstance(source, str):
            submission = Submission({lab.starter: source.encode()}, lab.starter)
        runner = first.setdefault(lab_name, Runner(lab, submission, Limits())).variant(submission)
        return lab.diagnoser(runner).finding_on(rows, known_answer(lab_name, rows))

    yield function
    for runner in first.values():
        runner.close()


def line_at(source, finding):
    return source.split("\n")[finding.places[0][1] - 1].strip()


def all_that_is_told(result, mark, text):
    """Return the sentences of each finding, and then the feedback, in one line."""
    return " ".join([*(" ".join(one.evidence) for one in result.findings), *text.split()])


def rows_of(file):
    """Return the rows of a file of tab-separated values, by the names in its first line."""
    with open(file, encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


@dataclass(frozen=True)
class Sample:
    """A model-written submission, with its labels."""

    folder: Path
    kind: str
    fault: str
    functions: frozenset[str]  # those that hold the fault
    low: float
    high: float
    lines: tuple[tuple[str, int], ...]  # of the faults; the file is "" if it is not named

    @property
    def is_right(self):
        return self.kind == "right"

    def distance(self, mark):
        """Return how far a mark is above the fair range, or below it if negative."""
        return round(mark - min(max(mark, self.low), self.high), 2)


def _lines_in(text):
    """Yield the file and line of each of "3, main.py:5-7"."""
    for file, first, last in re.findall(r"(?:([\w./]+):)?(\d+)(?:-(\d+))?", text):
        yield from ((file, line) for line in range(int(first), int(last or first) + 1))


def labelled(folder):
    """Return the samples that a folder's labels.tsv lists, by name."""
    folder = ROOT / "tests/kit" / folder
    rows = rows_of(folder / "labels.tsv")
    return {
        row["name"]: Sample(
            folder / row["name"],
            row["kind"],
            row["bug"],
            frozenset(name.rpartition(".")[2] for name in re.split("; *", row["function"])) - {"-"},
            float(row["low"]),
            float(row["high"]),
            tuple(_lines_in(row["lines"])),
        )
        for row in rows
    }


def renamed(files, keep=""):
    """Return a program with other names, of the same lengths, for its functions and classes."""
    texts = {name: data.decode() for name, data in files.items() if name.endswith(".py")}
    defined = {
        name
        for text in texts.values()
        for name in re.findall(r"\b(?:def|class) +([A-Za-z]\w+)", text)
    }
    everything = " ".join([*texts, *re.findall(r"""["'].*?["']""", " ".join(texts.values()))])
    built_in = {
        name for kind in (builtins, str, list, dict, set, io.TextIOWrapper) for name in dir(kind)
    }
    own = defined - {keep, "getCell", "setCell", "getRow", "getColumn", "size", *built_in}
    own -= set(re.findall(r"\w+", everything))  # a file's name, or a word in a text
    source = " ".join(texts.values())
    for module in set(re.findall(r"\bimport +(\w+)", source)) & sys.stdlib_module_names:
        own -= set(re.findall(rf"\b{module}\.(\w+)", source))  # `re.search` beside `def search`
    words = set(re.findall(r"\w+", source))
    own = {name for name in own if codecs.encode(name, "rot13") not in words}  # `go` would be `tb`

    def rename(match):
        return codecs.encode(match[0], "rot13") if match[0] in own else match[0]

    return files | {name: re.sub(r"\w+", rename, text).encode() for name, text in texts.items()}

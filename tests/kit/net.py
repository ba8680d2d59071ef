"""What is expected of every labelled sample: its first finding, that finding's place, and its mark.

    python tests/kit/net.py [NAME...]

records them anew in each folder's expected.tsv. Read the difference before you commit it.
The mark is the one before any mend, since the search for mends would take most of the time.
Each folder's told.tsv has words that a sample must be told, and likely ones that would be untrue.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from checking import all_that_is_told, checker, labelled, renamed, rows_of
from labkit.checks.arithmetic import arithmetic
from labkit.checks.cases import known_answer
from labkit.course.table import read_table
from labkit.lab import find_lab
from labkit.replay.record import LIMITS, record_run
from labkit.running.locating import load_submission
from labkit.running.runs import Runner
from support import ROOT

FOLDERS = {"three-in-a-row": "solvers", "sudoku": "programs"}
RULES = {"partial_credit": True, "slip": 100, "edit": 100}  # at which no mend is looked for

# These run until their time is nearly or quite up, so how much is recorded depends on the machine.
# They are held to their finding, but not to its line and words.
NEAR_A_TIME_LIMIT = {
    "three-in-a-row": "w04 w21 s65 deduces-for-ever",
    "sudoku": "w05 w08 v22 repeat-search-at-given chain-never-advances guesses-whole-grids",
}
# These recurse or loop for long, and each look at a replay would wait for that again.
SLOW_TO_WATCH = """
    wipes-the-givens pointer-swings recurses-on-the-cell-before restarts-by-recursion
    guesses-whole-grids guesses-in-copies flips-at-random
"""


def summary(result, mark):
    """Return the id and the place of the first finding, or else the status; and the mark."""
    if not result.findings:
        return [result.status, "", f"{mark:g}"]
    places = [f"{file}:{line}" for file, line in result.findings[0].places]
    return [result.findings[0].id, "".join(places[:1]), f"{mark:g}"]


def expected(lab):
    lines = _file(lab).read_text("utf-8").splitlines()[1:]
    return {name: rest for name, *rest in (line.split("\t") for line in lines)}


def check_sample(lab, check, name):
    """Hold one sample to what is recorded of it, and to all that holds for any program."""
    sample = labelled(FOLDERS[lab])[name]
    result, mark, text = check(sample.folder)
    told = all_that_is_told(result, mark, text)
    for row in rows_of(sample.folder.with_name("told.tsv")):
        assert row["name"] != name or (row["said"] in told and row["unsaid"] not in told), row
    assert [flag for flag in result.flags if "failed (" in flag] == []
    is_steady = name not in NEAR_A_TIME_LIMIT[lab].split()
    got, wanted = summary(result, mark), expected(lab)[name]
    assert got == wanted if is_steady else _kind(got[0]) == _kind(wanted[0])
    if sample.is_right:
        assert (mark, result.findings, result.flags) == (100, [], [])
    failed = {one.check for one in result.outcomes if one.failure} - set(
        find_lab(lab).design_checks
    )
    assert result.findings or not failed or result.status != "graded"
    rows = arithmetic(result, replace(read_table(lab), **RULES))
    assert abs(sum(round(row.points, 2) for row in rows) - mark) < 0.025
    for finding in result.findings if name not in SLOW_TO_WATCH.split() else ():
        if any(command.startswith("Watch it") for command in finding.commands):
            _check_watch(lab, sample.folder, finding, is_steady, finding is result.findings[0])


def _kind(finding_id):
    """Whether a loop is proved endless before its time is up depends on the machine."""
    return "stopped" if finding_id == "endless-loop" else finding_id


def _check_watch(lab, folder, finding, is_steady, is_first):
    """The page that a finding sends the student to has that finding, whatever their names.

    It may say more of a later one, for whose cause the grader had no values left to record.
    """
    submission = load_submission(lab, folder)
    with closing(Runner(find_lab(lab), submission, LIMITS)) as runner:
        replay = record_run(runner, finding.rows, "")
        seen = replay.finding
        assert (_kind(seen.id), replay.tone) == (_kind(finding.id), "bad")
        if is_steady:
            assert seen.id == finding.id
            assert seen.evidence[: len(finding.evidence)] == finding.evidence
        if is_steady and is_first:
            assert (seen.places, seen.evidence) == (finding.places, finding.evidence)
            files = renamed(submission.files, keep=runner.lab.function)
            diagnoser = find_lab(lab).diagnoser(runner.variant(replace(submission, files=files)))
            _, seen = diagnoser.examine(finding.rows, known_answer(lab, finding.rows))
            assert (seen.id, seen.places) == (finding.id, finding.places)


def _file(lab):
    return ROOT / "tests/kit" / FOLDERS[lab] / "expected.tsv"


def record(lab, names):
    samples = labelled(FOLDERS[lab])
    chosen = [name for name in samples if name in names or not names]
    rows = expected(lab) if names else {}
    with checker(lab, **RULES) as check, ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda name: check(samples[name].folder), chosen)
        for name, (result, mark, _) in zip(chosen, results, strict=True):
            rows[name] = summary(result, mark)
    lines = ["name\tfinding\tplace\tmark", *("\t".join([name, *rows[name]]) for name in samples)]
    _file(lab).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for lab in FOLDERS:
        record(lab, sys.argv[1:])

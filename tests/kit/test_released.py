"""What was written against a released version, or stored by one, goes on working.

The files in released/ were made by those versions. Each surface_COMMIT.txt is frozen. It has a line
for each module: the public names, each with its parameters. There = marks one that has a default,
* one that is given by name only, and / one that is given by position only.
"""

import importlib
import inspect
import json
import re
import runpy
import shutil
from operator import attrgetter

import pytest

import samples_sudoku
import samples_three
from labkit.checks import session
from labkit.checks.cases import make_case_set
from labkit.checks.results import CheckFailed, Failure, Outcome
from labkit.checks.solver import SolverUnderTest
from labkit.diagnosis.finding import Finding
from labkit.errors import KitError
from labkit.lab import find_lab
from labkit.running.process import Sandbox
from labkit.running.runs import Runner
from support import ROOT, copy_of_kit, run, sampled, write

RELEASED = ROOT / "tests/kit/released"
LABS = ("three-in-a-row", "sudoku")
PROGRAMS = runpy.run_path(str(RELEASED / "programs_8947465.py"))
GRADED = runpy.run_path(str(RELEASED / "graded_8947465.py"))
SURFACE = {
    (file.stem.removeprefix("surface_"), module): names
    for file in sorted(RELEASED.glob("surface_*.txt"))
    for module, *names in map(str.split, file.read_text("utf-8").splitlines())
}


def misfit(module, entry):
    """Return why a released use of a name would now fail, or None."""
    name, _, listed = entry.rstrip(")").partition("(")
    try:
        found = attrgetter(name)(module)
        if "(" not in entry:
            return None
        is_method = "." in name and inspect.isfunction(found)
        if is_method and isinstance(inspect.getattr_static(*owner(module, name)), staticmethod):
            is_method = False
        signature = inspect.signature(found)
        parameters = re.findall(r"([*/]?)(\w+)(=?)", listed)

        def bound(chosen, by_position):
            first = [p for mark, p, _ in chosen if mark in by_position]
            named = {p: p for mark, p, _ in chosen if mark not in by_position}
            return signature.bind(*[None] * is_method, *first, **named).arguments

        bound([one for one in parameters if not one[2]], ("", "/"))
        if bound(parameters, ("", "/")) != bound(parameters, ("/",)):
            return f"{entry}: is now {signature}"
    except (AttributeError, TypeError) as error:
        return f"{entry}: {error}"
    return None


def owner(module, name):
    kind, member = name.split(".")
    return getattr(module, kind), member


@pytest.mark.parametrize("release", sorted({release for release, _ in SURFACE}))
def test_every_released_name_is_there_and_takes_its_arguments(release):
    misfits = [
        f"{name}: {why}"
        for (commit, name), entries in SURFACE.items()
        if commit == release
        for entry in entries
        if (why := misfit(importlib.import_module(name), entry))
    ]
    assert misfits == []


def test_a_star_imports_the_names_of_a_module_that_has_moved():
    names = {}
    exec("from labkit.kit import *", names)
    assert names["THREE"] == "three-in-a-row"
    assert names["KitError"] is KitError


def stored(lab, ending):
    return RELEASED / (lab.replace("-", "_") + ending)


@pytest.mark.parametrize("lab", LABS)
def test_a_seed_still_gives_its_puzzles(lab):
    then = json.loads(stored(lab, "_cases.json").read_bytes())["groups"]
    now = json.loads(make_case_set(lab, "1").to_json())["groups"]
    assert {name: now[name][: len(cases)] for name, cases in then.items()} == then


@pytest.mark.parametrize(
    ("lab", "program", "score"),
    sampled(
        [
            ("three-in-a-row", samples_three.MISTAKES["no-final-check"][0], 87),
            ("three-in-a-row", samples_three.PLAIN, 100),
            ("sudoku", samples_sudoku.MISTAKES["ten-allowed"][0], 96),
            ("sudoku", samples_sudoku.PLAIN, 100),
        ],
        every=2,
    ),
    ids=["wrong solver", "solver", "wrong program", "program"],
)
@pytest.mark.slow
def test_its_check_file_table_and_case_set_give_the_same_score(tmp_path, lab, program, score):
    kit = copy_of_kit(tmp_path / "kit")
    checks = f"tests/labs/test_{lab.replace('-', '_')}.py"
    shutil.copy(stored(lab, "_checks.py"), kit / checks)
    folder = write(tmp_path / "student", {find_lab(lab).starter: program})
    files = f"--points={stored(lab, '.ini')}", f"--cases={stored(lab, '_cases.json')}"
    done = run("-m", "pytest", checks, f"--submission={folder}", *files, cwd=kit)
    assert f"Score: {score}/100" in done.stdout, done.stdout


def recorded(name):
    return json.loads((RELEASED / f"{name}_8947465.json").read_bytes())


@pytest.mark.parametrize("sample", sampled(GRADED["SAMPLES"], every=3))
def test_the_second_releases_checks_and_an_instructors_own_go_as_they_did(tmp_path, sample):
    score, passed, result = GRADED["graded"](copy_of_kit(tmp_path), sample)
    assert [score, passed] == recorded("graded")[sample]
    assert result["flags"] == []
    if sample == "wrong solver":
        failures = {outcome["check"]: outcome["failure"] for outcome in result["outcomes"]}
        assert failures["full"]["cause"] == "see the slides on base cases."
        assert any("tidy" in finding["checks"] for finding in result["findings"])


@pytest.mark.parametrize("program", PROGRAMS["PROGRAMS"], ids=lambda program: program.__name__)
def test_a_program_written_against_the_second_release_gives_what_it_gave(program):
    assert json.loads(json.dumps(program())) == recorded("programs")[program.__name__]


def test_three_in_a_rows_old_driver_records_what_todays_does():
    runner = PROGRAMS["graded"]("three-in-a-row", PROGRAMS["NO_UNDO"]).runner
    sandbox = Sandbox(("threeInARowBoard", "labkit.labs.three_in_a_row.driver"))
    old = Runner(runner.lab, runner.submission, runner.limits, sandbox)
    boards = [["-WBB", "W--B", "--WW", "--W-"], ["BWBW", "WBWB", "BWWB", "WBB-"]]
    assert old.traces(boards, 500) == runner.traces(boards, 500)
    then, now = (one.traces(boards[:1], 500, calls=True)[0].calls for one in (old, runner))
    told = attrgetter("function", "result", "reads")
    assert any(call.reads for call in then)
    assert list(map(told, then)) == list(map(told, now))


def test_a_reply_equals_one_with_its_text_and_prompt():
    from labkit.running.runner import Reply

    from labkit.labs.sudoku.conversation import converse

    runner = PROGRAMS["graded"]("sudoku", PROGRAMS["PROGRAM"]).runner
    assert converse(runner, [], {}).replies == [Reply("Path: ", "Path: ")]


@pytest.mark.slow
def test_an_own_check_may_name_any_symptom_that_had_a_headline():
    from labkit.search.symptoms import HEADLINES

    grading = PROGRAMS["graded"]("three-in-a-row", PROGRAMS["NO_UNDO"])
    for symptom in HEADLINES:
        solver = grading.solver_under_test()
        solver.check = "own"
        ((_, trace),) = solver.run(grading.cases.groups["backtracking"][:1])
        with pytest.raises(CheckFailed, match="My words"):
            solver.fail(trace, "My words.", symptom=symptom)
        assert [finding.checks for finding in solver.findings()] == [["own"]], symptom


def test_a_lab_with_its_own_steps_and_findings_gets_their_credit(monkeypatch):
    class OwnExaminer(SolverUnderTest):
        def steps(self):
            return {"reads": True, "writes": True, "searches": True, "undoes": False}

        def findings(self):
            return [Finding("My own headline.", [])]

    grading = PROGRAMS["graded"]("three-in-a-row", PROGRAMS["TOO_STRICT"])
    grading.examiner = OwnExaminer(grading.runner, grading.cases, 1000)
    grading.result.outcomes = [Outcome(c, c, failure=Failure("No.")) for c in grading.table.points]
    monkeypatch.setattr(session, "_mend", lambda *arguments: None)
    session.conclude([], grading)
    assert [finding.kind for finding in grading.result.findings] == ["My own headline."]
    assert grading.result.score(grading.table) == 0.75 * 65

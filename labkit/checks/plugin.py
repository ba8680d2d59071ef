"""The pytest plugin behind tests/labs: options, fixtures, and the score table.

It must be loaded with `-p`, as the project's and the handout's settings do. Were its options
registered in a conftest.py, pytest would take the PATH of `--submission PATH` for a folder of
tests, and run the student's conftest.py inside the grader.
"""

import json
import os
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from labkit.checks.cases import Case, CaseSet, read_cases, ready_cases_file
from labkit.checks.grading import Grading, default_submission
from labkit.checks.report import Places, feedback, gradescope_results, quoted
from labkit.checks.results import CheckFailed, Failure, Outcome
from labkit.checks.table import checks_file, read_table
from labkit.errors import KitError
from labkit.kit import LABS, REFERENCE, SUDOKU, THREE
from labkit.labs.sudoku.design import Design
from labkit.labs.sudoku.dialogue import ProgramUnderTest
from labkit.labs.three_in_a_row.under_test import SolverUnderTest
from labkit.running import sandbox
from labkit.running.submission import SOLVER
from labkit.text import tolerate_any_output, write_text

CASE_MAKER = pytest.StashKey[Callable[[str], CaseSet]]()
"""Set by the instructor's plugin. Without it there is only the ready set."""
_GRADINGS = pytest.StashKey[dict[str, Grading]]()
_OUTCOME = pytest.StashKey[Outcome]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("labs", "grading a lab").addoption
    add("--submission", type=Path, metavar="PATH", help="the file, folder or zip to grade")
    add("--report", type=Path, metavar="FILE", help="write the score in Gradescope's format")
    add("--points", type=Path, metavar="FILE", help="a table of points and limits to use")
    add("--cases", type=Path, metavar="FILE", help="a ready case set to use")
    add("--feedback", type=Path, default="feedback", metavar="DIR", help="for the failing boards")
    add("--outcomes", type=Path, metavar="FILE", help="write the unscored result, for labkit grade")
    add("--autograder", metavar="USER", help="run student code as USER, and hide hidden checks")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    """Turn `pytest threeInARowSolver.py` into grading that file, before pytest can import it."""
    paths = early_config.known_args_namespace.file_or_dir
    for argument in list(paths):
        path = Path(argument.partition("::")[0])
        if path.suffix != ".py" or path.name.startswith("test_") or argument not in args:
            continue
        labs = [lab for lab in LABS if checks_file(lab).exists()]
        lab = THREE if path.name.lower().startswith("threeinarow") else None
        lab = labs[0] if len(labs) == 1 else SUDOKU if path.stem.strip("_") == "main" else lab
        if lab is None:
            raise pytest.UsageError(
                f"{argument} is not a file of checks. To grade it, type:\n"
                f"pytest tests/labs/test_three_in_a_row.py --submission={quoted(argument)}"
            )
        paths[paths.index(argument)] = args[args.index(argument)] = str(checks_file(lab))
        if lab == THREE and path.name.lower() == SOLVER.lower():
            args.append(f"--submission={path}")
        elif lab == SUDOKU and REFERENCE.exists():
            args.append(f"--submission={path.parent if path.stem == '__main__' else path}")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "lab(name): a graded check of this lab")
    config.stash[_GRADINGS] = {}
    if config.option.report and not config.option.autograder:
        with suppress(OSError):  # an old report must not pass for the result of this run
            config.option.report.unlink()


def pytest_collection_finish(session: pytest.Session) -> None:
    config = session.config
    labs = [_lab_of(item) for item in session.items]
    if len(set(labs) - {None}) > 1 and (config.option.submission or config.option.report):
        raise pytest.UsageError("name one lab's checks, such as tests/labs/test_three_in_a_row.py")
    if all(labs):  # the score table says it all, and better
        config.option.tbstyle = "no"
        if reporter := config.pluginmanager.get_plugin("terminalreporter"):
            reporter.reportchars = ""
    for lab in dict.fromkeys(filter(None, labs)):
        path = config.option.submission or default_submission(lab)
        try:
            table = read_table(lab, config.option.points)
            cases = partial(_case_set, config, lab)
            config.stash[_GRADINGS][lab] = Grading(
                lab, path, table, cases, config.option.autograder
            )
        except KitError as error:
            raise pytest.UsageError(str(error)) from None


def _lab_of(item: pytest.Item) -> str | None:
    marker = item.get_closest_marker("lab")
    return marker.args[0] if marker else None


def _case_set(config: pytest.Config, lab: str) -> CaseSet:
    if config.option.cases or CASE_MAKER not in config.stash:
        return read_cases(lab, config.option.cases or ready_cases_file(lab))
    return config.stash[CASE_MAKER](lab)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Function) -> Generator[None, None, None]:
    """Record how a check goes. A check that is worth no points never turns the run red."""
    lab = _lab_of(item)
    if lab is None:
        return (yield)
    grading, outcome = item.config.stash[_GRADINGS][lab], item.stash[_OUTCOME]
    try:
        yield
    except CheckFailed as failed:
        if not grading.table.points[outcome.check] and not failed.failure.fails_lab:
            outcome.evidence = failed.failure.sentence
            pytest.skip(failed.failure.sentence)
        outcome.failure = failed.failure
        raise
    outcome.passed = True


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """A fault of the grader's own must never pass for the student's."""
    lab, raised = _lab_of(item), call.excinfo
    if lab and raised and not raised.errisinstance((CheckFailed, pytest.skip.Exception)):
        result = item.config.stash[_GRADINGS][lab].result
        if result.status == "graded":
            result.blame_the_grader(raised.exconly())
    return (yield)


@pytest.fixture
def grading(request: pytest.FixtureRequest) -> Grading:
    """The grading in progress. Skips the check if the submission cannot be run."""
    grading = request.config.stash[_GRADINGS][str(_lab_of(request.node))]
    result = grading.result
    outcome = Outcome(request.node.name.removeprefix("test_"), request.function.__doc__ or "")
    outcome.title = outcome.title.strip().split("\n")[0].rstrip(".")
    request.node.stash[_OUTCOME] = outcome
    result.outcomes.append(outcome)
    if result.status in ("refused", "does not load") and len(result.outcomes) == 1:
        raise CheckFailed(Failure(result.message))
    if result.status != "graded":
        pytest.skip(result.status)
    return grading


@pytest.fixture
def cases(grading: Grading) -> dict[str, list[Case]]:
    """The case set's groups, each with its smallest board first."""
    return grading.cases.groups


@pytest.fixture
def limits(grading: Grading) -> dict[str, float]:
    """The limits in the lab's table."""
    return grading.table.limits


@pytest.fixture
def solver(grading: Grading) -> SolverUnderTest:
    """The student's findSolution."""
    grading.solver.check = grading.result.outcomes[-1].check
    return grading.solver


@pytest.fixture
def program(grading: Grading) -> ProgramUnderTest:
    """The student's Sudoku program."""
    grading.program.check = grading.result.outcomes[-1].check
    return grading.program


@pytest.fixture
def design(grading: Grading) -> Design:
    """The syntax trees of the student's Sudoku program."""
    return grading.design


@pytest.fixture
def outcome(grading: Grading) -> Outcome:
    """This check's outcome, whose `evidence` is shown whether it passes or not."""
    return grading.result.outcomes[-1]


def pytest_sessionfinish(session: pytest.Session, exitstatus: int) -> None:
    """Write the files that were asked for. An interrupted run has no score."""
    options = session.config.option
    gradings = session.config.stash[_GRADINGS]
    if exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED) or options.collectonly:
        gradings.clear()
    for grading in gradings.values():
        result = grading.result
        try:
            if options.outcomes:
                write_text(options.outcomes, json.dumps(result.to_data()))
            if options.report and result.status != "grader error":
                report = gradescope_results(result, grading.table, hide=bool(options.autograder))
                write_text(options.report, json.dumps(report, indent=1))
            for outcome in result.outcomes:
                for name, text in outcome.failure.files.items() if outcome.failure else ():
                    write_text(options.feedback / name, text)
        except (KitError, OSError) as error:
            result.flags.append(f"a file was not written: {error}")
            session.exitstatus = pytest.ExitCode.USAGE_ERROR


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    config = terminalreporter.config
    for lab, grading in config.stash[_GRADINGS].items():
        tolerate_any_output()
        terminalreporter.section(lab)
        if grading.result.status == "grader error":
            terminalreporter.line(grading.result.message, red=True)
            continue
        if config.option.submission and REFERENCE.exists() and not sandbox.has_sandbox():
            terminalreporter.line(f"{sandbox.NO_SANDBOX}\n")
        for line in feedback(grading.result, grading.table, _places(config, grading)).split("\n"):
            terminalreporter.line(line, green=line.startswith("PASS"), red=line.startswith("FAIL"))


def _places(config: pytest.Config, grading: Grading) -> Places:
    folder = quoted(config.option.feedback.as_posix()) + "/"
    path = config.option.submission
    if path is None:
        return Places(folder)
    file = path / grading.submission.folder / grading.submission.entry if path.is_dir() else path
    solver = (
        f" --solver {quoted(str(file))}" if os.path.isfile(file) and path.suffix != ".zip" else ""
    )
    options = f" --submission={quoted(str(path))}"
    if CASE_MAKER in config.stash and grading.result.seed:
        options += f" --seed={quoted(grading.cases.seed)}"
    return Places(folder, solver, options)

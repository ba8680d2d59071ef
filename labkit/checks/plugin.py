"""The pytest plugin behind tests/labs: options, fixtures, and the score table.

It must be loaded with `-p`, as the project's and the handout's settings do. Were its options
registered in a conftest.py, pytest would take the PATH of `--submission PATH` for a folder of
tests, and run the student's conftest.py inside the grader.
"""

import gc
import json
import os
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from labkit.chance import draw_seed
from labkit.checks.cases import PRACTICE, CaseSet, make_case_set, read_cases, ready_cases_file
from labkit.checks.gradescope import gradescope_results
from labkit.checks.grading import Grading
from labkit.checks.report import Places, feedback, quoted, save_puzzles
from labkit.checks.session import GRADINGS, conclude, lab_of
from labkit.course.own_cases import with_own_cases
from labkit.course.table import Table, checks_file, read_table
from labkit.errors import KitError
from labkit.lab import code_fingerprint, find_lab, has_instructor, lab_folder, labs
from labkit.paths import PACKAGE, ROOT
from labkit.running import sandbox, waiting
from labkit.text import fingerprint, tolerate_any_output, write_text

pytest_plugins = ["labkit.checks.collecting", "labkit.checks.fixtures"] + [
    f"labkit.labs.{lab_folder(lab).name}.fixtures"
    for lab in labs()
    if (lab_folder(lab) / "fixtures.py").exists()
]

CASE_MAKER = pytest.StashKey[Callable[[str], CaseSet]]()
"""Another plugin may set this, to make each lab's cases in its own way."""


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("labs", "grading a lab").addoption
    add("--submission", type=Path, metavar="PATH", help="the file, folder or zip to grade")
    add("--report", type=Path, metavar="FILE", help="write the score in Gradescope's format")
    add("--course", type=Path, metavar="DIR", help="a course folder to grade by")
    add("--points", type=Path, metavar="FILE", help="a table of points and limits to use")
    add("--cases", type=Path, metavar="FILE", help="a ready case set to use")
    add("--feedback", type=Path, default="feedback", metavar="DIR", help="for the failing boards")
    add("--outcomes", type=Path, metavar="FILE", help="write the unscored result")
    add("--autograder", metavar="USER", help="run student code as USER, and hide hidden checks")
    add("--anywhere", action="store_true", help="show commands that work in any folder")
    if any(map(has_instructor, labs())):
        add("--seed", help="make the case set from this seed")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    """Turn `pytest threeInARowSolver.py` into grading that file, before pytest can import it."""
    paths = early_config.known_args_namespace.file_or_dir
    for argument in list(paths):
        path = Path(argument.partition("::")[0])
        if path.suffix != ".py" or path.name.startswith("test_") or argument not in args:
            continue
        name = path.name.lower().replace("__", "")
        fits = [n for n, lab in labs().items() if name in map(str.lower, (lab.starter, *lab.given))]
        if not fits and len(labs()) > 1:
            raise pytest.UsageError(
                f"{argument} is not a file of checks. To grade it, type:\n"
                f"pytest tests/labs/test_LAB.py --submission={quoted(argument)}"
            )
        lab = find_lab((fits or list(labs()))[0])
        paths[paths.index(argument)] = args[args.index(argument)] = str(checks_file(lab.name))
        if name == lab.starter.lower():
            args.append(f"--submission={path.parent if path.stem == '__main__' else path}")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "lab(name): a graded check of this lab")
    config.stash[GRADINGS] = {}
    if config.option.report and not config.option.autograder:
        with suppress(OSError):  # an old report must not pass for the result of this run
            config.option.report.unlink()
    if getattr(config.option, "dist", "no") != "no" and _may_run_checks(config):
        # One submission's checks share a result, so `-n` cannot share them among processes.
        config.option.dist, config.option.tx, config.option.numprocesses = "no", [], 0
    if config.option.collectonly and "--quiet" in config.getini("addopts"):
        config.option.verbose += 1  # or an editor's own -q would hide the names that it asks for


def _may_run_checks(config: pytest.Config) -> bool:
    """Return whether the command line leads to any lab's checks."""
    if config.option.submission or config.option.course:
        return True
    here = config.invocation_params.dir
    paths = [(here / argument.partition("::")[0]).resolve() for argument in config.args]
    return any(checks_file(lab).resolve().is_relative_to(path) for lab in labs() for path in paths)


def pytest_collection_finish(session: pytest.Session) -> None:
    config = session.config
    found = [lab_of(item) for item in session.items]
    if len(set(found) - {None}) > 1 and (config.option.submission or config.option.report):
        raise pytest.UsageError("name one lab's checks, such as tests/labs/test_LAB.py")
    if all(found):  # the score table says it all, and better
        config.option.tbstyle = "no"
        if reporter := config.pluginmanager.get_plugin("terminalreporter"):
            reporter.reportchars = ""


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Generator[None, object, object]:
    """Open a grading for each lab before its checks run, and conclude it after them."""
    config, gradings = session.config, session.config.stash[GRADINGS]
    wanted = dict.fromkeys(filter(None, map(lab_of, session.items)))
    if config.option.collectonly or not wanted:
        return (yield)
    gc.freeze()  # or pytest's own objects, and those of a trace, are searched again and again
    if config.pluginmanager.has_plugin("labkit.gradebook.worker"):
        gc.set_threshold(50_000)  # it grades many submissions, and must free each one's traces
        return (yield)
    gc.set_threshold(1_000_000)
    with waiting.shown("running your program", partial(_start_line, config)) as work:
        for lab in wanted:
            gradings[lab] = _open_grading(config, lab)
        try:
            done = yield
        except session.Failed:  # stopped by -x, which is no reason to say less
            done = True
        for lab, grading in list(gradings.items()):
            conclude([item for item in session.items if lab_of(item) == lab], grading, work)
    gc.freeze()  # or pytest searches the traces for garbage as it ends, five times
    return done


def _open_grading(config: pytest.Config, lab: str) -> Grading:
    try:
        path = config.option.submission or find_lab(lab).own_submission()
        table = read_table(lab, config.option.points, config.option.course)
        cases = partial(case_set, config, lab, table)
        return Grading(lab, path, table, cases, config.option.autograder)
    except KitError as error:
        raise pytest.UsageError(str(error)) from None


def _start_line(config: pytest.Config) -> str:
    """Return a newline if pytest has a line of dots under way, which is then ended."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or not reporter._tw.width_of_current_line:
        return ""
    reporter._tw._current_line = ""
    return "\n"


def case_set(config: pytest.Config, lab: str, table: Table) -> CaseSet:
    """Return this run's cases, with the course's own boards among them."""
    return with_own_cases(_seeded_cases(config, lab), table)


def _seeded_cases(config: pytest.Config, lab: str) -> CaseSet:
    """Return the cases of a file or a seed, from pytest's cache if this code made them before."""
    if not config.option.cases and CASE_MAKER in config.stash:
        return config.stash[CASE_MAKER](lab)
    if config.option.cases or not has_instructor(lab):
        return read_cases(lab, config.option.cases or ready_cases_file(lab))
    seed = config.option.seed or (draw_seed() if config.option.submission else PRACTICE)
    if not hasattr(config, "cache"):
        return make_case_set(lab, seed)
    key = fingerprint(lab.encode(), seed.encode(), code_fingerprint().encode())
    try:
        path = config.cache.mkdir("case-sets") / f"{key}.json"
        if not path.exists():
            write_text(path, make_case_set(lab, seed).to_json())
        return read_cases(lab, path)
    except (OSError, KitError):  # a folder that is read-only
        return make_case_set(lab, seed)


def pytest_sessionfinish(session: pytest.Session, exitstatus: int) -> None:
    """Write the files that were asked for. An interrupted run has no score."""
    options = session.config.option
    gradings = session.config.stash[GRADINGS]
    if exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        gradings.clear()
    for grading in gradings.values():
        result = grading.result
        if result.status == "not started":  # no check has failed, but that is no success
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        try:
            if options.outcomes:
                write_text(options.outcomes, json.dumps(result.to_data()))
            if options.report and result.status != "grader error":
                report = gradescope_results(result, grading.table, hide=bool(options.autograder))
                write_text(options.report, json.dumps(report, indent=1))
            save_puzzles(result, options.feedback)
        except (KitError, OSError) as error:
            result.flags.append(f"a file was not written: {error}")
            session.exitstatus = pytest.ExitCode.USAGE_ERROR


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    config = terminalreporter.config
    for lab, grading in config.stash[GRADINGS].items():
        tolerate_any_output()
        terminalreporter.section(lab)
        if grading.result.status == "grader error":
            terminalreporter.line(grading.result.message, red=True)
            continue
        if config.option.submission and has_instructor(lab) and not sandbox.has_sandbox():
            terminalreporter.line(f"{sandbox.warning()}\n")
        text = feedback(grading.result, grading.table, _places(config, grading))
        for line in (_from_anywhere(text, lab) if config.option.anywhere else text).split("\n"):
            terminalreporter.line(line, bold=line.startswith(("Your ", "Failed: ", "Score: ")))
        ran = {outcome.check for outcome in grading.result.outcomes}
        scored = [check for check, points in grading.table.points.items() if points]
        if grading.result.status == "graded" and set(scored) - ran:
            terminalreporter.line("Only some of the checks were run, so that is not your mark.")


def _places(config: pytest.Config, grading: Grading) -> Places:
    folder = quoted(config.option.feedback.as_posix()) + "/"
    path = config.option.submission
    tables = {name: getattr(config.option, name) for name in ("course", "points")}
    options = "".join(f" --{name}={quoted(str(file))}" for name, file in tables.items() if file)
    if path is None:
        return Places(folder, "", options)
    file = path / grading.submission.folder / grading.submission.entry if path.is_dir() else path
    can_be_watched = os.path.isfile(file) and path.suffix != ".zip"
    solver = f" --solver {quoted(str(file))}" if can_be_watched else ""
    option = "" if config.option.anywhere else "--submission="
    options += f" {option}{quoted(str(path))}"
    if has_instructor(grading.lab.name) and grading.result.seed:
        options += f" --seed={quoted(grading.cases.seed)}"
    return Places(folder, solver, options)


def _from_anywhere(text: str, lab: str) -> str:
    """Return feedback whose commands do not need the kit's folder to be the current one."""
    text = text.replace(f"-m pytest tests/labs/{checks_file(lab).name}", f"-m labkit check {lab}")
    for name in find_lab(lab).given if not Path.cwd().samefile(ROOT) else ():
        text = text.replace(f"python {name}", f"python {quoted(str(ROOT / name))}")
    if Path(sys.argv[0]).resolve() == PACKAGE:  # so the kit may not be installed
        text = text.replace("python -m labkit", f"python {quoted(str(PACKAGE))}")
    return text

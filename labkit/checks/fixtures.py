"""What every lab's checks can ask for, and the record of how each check goes."""

import traceback
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import wraps

import pytest

from labkit.checks.cases import Case
from labkit.checks.examiner import Examiner
from labkit.checks.grading import Grading
from labkit.checks.guard import SECONDS, BrokenCheck, guarded, what_broke
from labkit.checks.results import CheckFailed, Failure, Outcome
from labkit.checks.session import GRADINGS, lab_of
from labkit.checks.source import Source
from labkit.checks.student import Student
from labkit.course.folder import title_of


def _current(item: pytest.Item) -> tuple[Grading, Outcome]:
    """Return the grading in progress, and the outcome of this check in it."""
    assert isinstance(item, pytest.Function)
    grading = item.config.stash[GRADINGS][str(lab_of(item))]
    check = item.originalname.removeprefix("test_")
    return grading, grading.outcome(check, title_of(item.originalname, item.function.__doc__))


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, None, None]:
    """Skip a check if the submission cannot be run. The first fails, to turn the run red."""
    if lab_of(item) is None:
        return (yield)
    grading, outcome = _current(item)
    result = grading.result
    if result.status in ("refused", "does not load") and len(result.outcomes) == 1:
        raise CheckFailed(Failure(result.message))
    if result.status != "graded":
        pytest.skip(result.status)
    grading.examiner.check = outcome.check
    # A fixture may put the program to the test too.
    with _recording_failure(grading, outcome), _guard(item, grading):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Record how a check goes. A parametrized one passes if none of its cases fails."""
    if lab_of(item) is None:
        return (yield)
    grading, outcome = _current(item)
    with _recording_failure(grading, outcome), _guard(item, grading):
        yield
    outcome.passed = not (outcome.failure or outcome.missed)


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Generator[None, object, object]:
    """Stop an own check that returns its verdict, which pytest would take for a pass."""
    if not _is_own(pyfuncitem):
        return (yield)
    check = pyfuncitem.obj

    @wraps(check)
    def watched(**fixtures: object) -> None:
        verdict = check(**fixtures)
        if verdict is not None and not verdict:
            raise BrokenCheck(f"returns {verdict!r}, but only an assert can fail a check")

    pyfuncitem.obj = watched
    try:
        return (yield)
    finally:
        pyfuncitem.obj = check


def _is_own(item: pytest.Item) -> bool:
    """Return whether a check is a course's own. Those are collected inside the lab's file."""
    modules = [node for node in item.listchain() if isinstance(node, pytest.Module)]
    return lab_of(item) is not None and len(modules) > 1


def _guard(item: pytest.Item, grading: Grading) -> AbstractContextManager[None]:
    if not _is_own(item):
        return nullcontext()
    return guarded(item.nodeid, grading.table.limits.get("check_seconds", SECONDS))


@contextmanager
def _recording_failure(grading: Grading, outcome: Outcome) -> Iterator[None]:
    """Put a failed assertion in the outcome. An optional check never turns the run red."""
    try:
        yield
    except (AssertionError, pytest.fail.Exception) as error:
        failure = error.failure if isinstance(error, CheckFailed) else _plain_failure(error)
        outcome.passed = False
        if grading.table.is_optional(outcome.check) and not failure.fails_lab:
            outcome.evidence = failure.sentence
            outcome.missed = True
            pytest.skip(failure.sentence)
        outcome.failure = outcome.failure or failure
        raise CheckFailed(failure) from None


def _plain_failure(error: BaseException) -> Failure:
    """Return an assertion's own message, or else the start of what pytest makes of it."""
    lines = str(error).strip().partition("\nassert ")[0].split("\n")[:20]
    text = "\n".join(line[:200] for line in lines if not line.startswith(" + "))
    source = traceback.extract_tb(error.__traceback__)[-1].line  # where asserts are not rewritten
    return Failure(text or source or "An assertion of this check failed.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """A fault of the grader's own must never pass for the student's."""
    lab, raised = lab_of(item), call.excinfo
    if lab and raised and not raised.errisinstance((CheckFailed, pytest.skip.Exception)):
        result = item.config.stash[GRADINGS][lab].result
        if result.status == "graded" and _is_own(item):
            result.blame_the_grader(
                f"the course's check {item.name} {what_broke(raised.value, item.path)}"
            )
        elif result.status == "graded":
            result.blame_the_grader(raised.exconly())
    elif lab and raised and raised.errisinstance(CheckFailed):
        # Formatting a traceback, which is never shown, takes longer than most checks do.
        item.repr_failure = item._repr_failure_py = lambda error, **_: str(error.value)  # type: ignore[assignment, method-assign]
    return (yield)


@pytest.fixture
def grading(request: pytest.FixtureRequest) -> Grading:
    """The grading in progress."""
    return _current(request.node)[0]


@pytest.fixture
def outcome(request: pytest.FixtureRequest) -> Outcome:
    """This check's outcome, whose `evidence` is shown whether it passes or not."""
    return _current(request.node)[1]


@pytest.fixture
def cases(grading: Grading) -> dict[str, list[Case]]:
    """The case set's groups, each with its smallest board first."""
    return grading.cases.groups


@pytest.fixture
def limits(grading: Grading) -> dict[str, float]:
    """The limits in the lab's table."""
    return grading.table.limits


@pytest.fixture
def solver(grading: Grading) -> Examiner:
    """The student's function, as the lab's own checks test it: a SolverUnderTest."""
    return grading.examiner


@pytest.fixture
def student(grading: Grading) -> Iterator[Student]:
    """The student's program: give it a puzzle, or call any of its functions."""
    with closing(Student(grading)) as program:
        yield program


@pytest.fixture
def source(grading: Grading) -> Source:
    """The student's code, to read."""
    return Source(grading.submission)

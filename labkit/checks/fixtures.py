"""What every lab's checks can ask for, and the record of how each check goes."""

import traceback
from collections.abc import Generator, Iterator
from contextlib import contextmanager

import pytest

from labkit.checks.cases import Case
from labkit.checks.grading import Grading
from labkit.checks.results import CheckFailed, Failure, Outcome
from labkit.checks.session import GRADINGS, lab_of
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
    with _recording_failure(grading, outcome):  # a fixture may put the program to the test too
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Record how a check goes. A parametrized one passes if none of its cases fails."""
    if lab_of(item) is None:
        return (yield)
    grading, outcome = _current(item)
    with _recording_failure(grading, outcome):
        yield
    outcome.passed = not (outcome.failure or outcome.missed)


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
        if result.status == "graded":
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

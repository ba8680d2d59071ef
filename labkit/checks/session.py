"""Running a lab's collected checks on submission after submission, in one pytest session."""

from collections.abc import Callable, Sequence

import pytest
from _pytest.runner import runtestprotocol

from labkit.checks.examiner import Examiner
from labkit.checks.grading import Grading
from labkit.course.starter import has_own_logic
from labkit.diagnosis.steps import NOT_RUN, NOT_SEEN, WORKS
from labkit.paths import PACKAGE
from labkit.running.process import OutOfTime
from labkit.running.waiting import Work

# The time for each search after the checks, so that the slowest program still gets its mark.
# It is that of so many runs, of the table's `seconds` or of LEAST_SECONDS.
RUNS_FOR_CAUSES, RUNS_FOR_STEPS, RUNS_FOR_A_MEND = 4, 4, 8
LEAST_SECONDS = 5
HURRIED = "the program's runs took so long in all that the later ones were given less time"

GRADINGS = pytest.StashKey[dict[str, Grading]]()
"""The grading that each lab's checks are working on."""


def lab_of(item: pytest.Item) -> str | None:
    """Return the name of the lab that a test is a check of, if it is one."""
    marker = item.get_closest_marker("lab")
    return marker.args[0] if marker else None


def run_checks(items: Sequence[pytest.Item], grading: Grading) -> None:
    """Run checks without a word to the terminal. How they go is put in the grading's result."""
    gradings = items[0].config.stash[GRADINGS]
    before = dict(gradings)
    gradings[grading.lab.name] = grading
    try:
        for item, following in zip(items, [*items[1:], None], strict=True):
            runtestprotocol(item, log=False, nextitem=following)
    finally:
        gradings.clear()
        gradings.update(before)


def conclude(items: Sequence[pytest.Item], grading: Grading, work: Work | None = None) -> None:
    """Do what follows the checks, and give up the sandbox. `work` is told what is being done."""
    result, sandbox, work = grading.result, grading.runner.sandbox, work or Work("")
    if sandbox.is_hurried:
        result.flags.append(HURRIED)

    def attempt(search: Callable[[], None], goal: str, runs: int) -> None:
        """If a search fails the checks' score stands, and the instructor is told."""
        work.doing = f"looking for {goal}"
        seconds = runs * max(grading.runner.limits.seconds, LEAST_SECONDS)
        sandbox.allow(unhurried=seconds, at_most=seconds)
        try:
            search()
        except OutOfTime:
            result.flags.append(f"the search for {goal} was cut short, since the runs are slow")
        except Exception as error:
            result.flags.append(f"the search for {goal} failed ({error!r})")

    try:
        attempt(lambda: _find_causes(grading), "the first wrong step", RUNS_FOR_CAUSES)
        if set(grading.table.points) <= {outcome.check for outcome in result.outcomes}:
            attempt(lambda: _credit_steps(grading), "partial credit", RUNS_FOR_STEPS)
            attempt(lambda: _mend(items, grading), "a small mend", RUNS_FOR_A_MEND)
    finally:
        grading.runner.close()


def _find_causes(grading: Grading) -> None:
    if grading.result.status == "graded":
        grading.result.findings = grading.examiner.findings()


def _credit_steps(grading: Grading) -> None:
    """See how far a program has come, if a check that runs it has failed."""
    result, table = grading.result, grading.table
    failed = {one.check for one in result.outcomes if one.failure} - set(grading.lab.design_checks)
    if not table.partial_credit or result.status in ("refused", "grader error"):
        return
    result.sought.append("steps")
    if result.status != "graded" or not failed:
        return
    has_own_steps = type(grading.examiner).steps is not Examiner.steps
    if not has_own_steps and (progress := grading.examiner.progress()):
        result.progress, result.search = progress.steps, progress.search
        result.is_unfinished = progress.is_unfinished
        titles = {grading.lab.wording.step(step): state for step, state in progress.steps.items()}
        result.steps = {title: state == WORKS for title, state in titles.items()}
    else:
        result.steps = grading.examiner.steps()


def _mend(items: Sequence[pytest.Item], grading: Grading) -> None:
    """Look for a mend, unless none could raise the mark or this is a handout."""
    prospects = [name for name in grading.result.prospects(grading.table) if name != "steps"]
    if not prospects or not (PACKAGE / "repair").exists():
        return
    from labkit.repair.search import Stages, mend

    try:
        mend(grading, Stages(lambda copy: run_checks(items, copy), _credit_steps, _find_causes))
        grading.result.sought += prospects
    finally:  # since a search that is cut short is no reason to give less
        if grading.result.status != "graded" and has_own_logic(grading.own_files()):
            _credit_what_cannot_run(grading)


def _credit_what_cannot_run(grading: Grading) -> None:
    """Count every step as not seen, so that such work gets no less than a crash would."""
    if progress := grading.examiner.progress():
        grading.result.progress = dict.fromkeys(progress.steps, NOT_SEEN)
        grading.result.search = NOT_RUN

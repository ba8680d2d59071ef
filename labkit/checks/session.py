"""Running a lab's collected checks on submission after submission, in one pytest session."""

from collections.abc import Sequence

import pytest
from _pytest.runner import runtestprotocol

from labkit.checks.grading import Grading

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


def conclude(items: Sequence[pytest.Item], grading: Grading) -> None:
    """Do what follows the checks, and give up the sandbox."""
    result = grading.result
    try:
        if result.status == "graded":
            result.findings = grading.examiner.findings()
    except Exception as error:  # the score stands, and each check still tells its symptom
        result.flags.append(f"the search for the first wrong step failed ({error!r})")
    finally:
        grading.runner.close()

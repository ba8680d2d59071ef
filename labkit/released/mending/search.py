"""The mender, for a caller that grades each copy in one step."""

from collections.abc import Callable

from labkit.checks.grading import Grading
from labkit.checks.results import Result
from labkit.repair import search
from labkit.running.submission import Submission

Prove = Callable[[Submission, bool], Result]  # the flag asks for the steps as well


def mend(grading: Grading, prove: Prove) -> None:
    """Put the best mend that is found in the grading's result. `prove` runs the checks."""

    def run_checks(copy: Grading) -> None:
        copy.result = prove(copy.submission, True)

    search.mend(grading, search.Stages(run_checks, lambda copy: None, lambda copy: None))

"""What grading one submission found. It holds no points, so a new table can rescore it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from labkit.checks.table import Table
from labkit.search.finding import Finding

FORMAT = 1


@dataclass
class Failure:
    """Why a check failed, in terms that a student can act on."""

    sentence: str
    picture: str = ""
    cause: str = ""  # only where the run proves one
    files: dict[str, str] = field(default_factory=dict)  # the failing input, by file name
    commands: list[str] = field(default_factory=list)  # {folder}, {solver}, {options} are filled in
    root: str = ""  # failures with the same root are explained once
    fails_lab: bool = False
    reached: bool = True  # False if it failed before it came to what its title says


class CheckFailed(AssertionError):
    """Raised by a check that the submission does not pass."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.sentence)
        self.failure = failure


@dataclass
class Outcome:
    """How one check went."""

    check: str
    title: str
    passed: bool = False
    failure: Failure | None = None  # with `passed` False and no failure, the check did not run
    evidence: str = ""
    missed: bool = False  # it did not pass, but is worth no points


@dataclass
class Result:
    """How all of a lab's checks went."""

    lab: str
    seed: str = ""
    status: str = "graded"  # or "not started", "does not load", "refused", "grader error"
    message: str = ""  # why the status is not "graded"
    flags: list[str] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @classmethod
    def refused(cls, lab: str, reason: Exception) -> "Result":
        """Return the result for a submission that could not even be opened."""
        return cls(lab, status="refused", message=f"The submission cannot be graded: {reason}.")

    def stop(self, status: str, message: str) -> None:
        """Record why the checks cannot run."""
        self.status, self.message = status, message

    def blame_the_grader(self, reason: str) -> None:
        """Record a fault that is not the student's, and leaves them with no score."""
        self.stop("grader error", f"The grader failed, so there is no score: {reason}")

    @property
    def fails_lab(self) -> bool:
        return any(outcome.failure and outcome.failure.fails_lab for outcome in self.outcomes)

    def puzzle_files(self) -> dict[str, str]:
        """Return the files that the feedback speaks of, by name."""
        told = {check for finding in self.findings for check in finding.checks}
        failures = [o.failure for o in self.outcomes if o.failure and o.check not in told]
        first = {failure.root or id(failure): failure for failure in reversed(failures)}
        files = [finding.files for finding in self.findings] + [f.files for f in first.values()]
        return {name: text for some in files for name, text in some.items()}

    def points(self, table: Table) -> dict[str, float]:
        """Return the points earned, for every check in the table."""
        passed = {outcome.check for outcome in self.outcomes if outcome.passed}
        return {check: most if check in passed else 0 for check, most in table.points.items()}

    def score(self, table: Table) -> float:
        """Return the sum of the points, capped if the design fails the lab."""
        score = sum(self.points(table).values())
        if self.fails_lab:
            score = min(score, table.total * table.failing_cap / 100)
        return round(score, 2)

    def to_data(self) -> dict[str, Any]:
        """Return the result as plain data, for a JSON file."""
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Result":
        """Return the result that `to_data` gave. Raises ValueError for anything else."""
        try:
            fields = dict(data)
            if fields.pop("format") != FORMAT:
                raise ValueError("this result is in another format")
            fields["outcomes"] = [
                Outcome(**{**item, "failure": item["failure"] and Failure(**item["failure"])})
                for item in fields["outcomes"]
            ]
            fields["findings"] = [Finding.from_data(item) for item in fields.get("findings", [])]
            return cls(**fields)
        except (KeyError, TypeError) as error:
            raise ValueError(f"not a result: {error}") from None

"""What a lab gives its checks to test a submission with."""

from collections.abc import Iterable

from labkit.diagnosis.finding import Finding
from labkit.diagnosis.progress import Progress
from labkit.diagnosis.steps import WORKS

MOST_FINDINGS = 3
WATCH = "Watch it: python -m labkit watch {folder}%s{solver}"  # the page opens at the finding
SEE = "See its search: python -m labkit watch {folder}%s{solver}"


class Examiner:
    """A submission under test. Each lab extends this with the methods that its checks call."""

    check = ""  # the name of the check in progress

    def why_it_cannot_start(self) -> str:
        """Return what keeps the program from loading, or "" if nothing does."""
        return ""

    def findings(self) -> list[Finding]:
        """Return what lies behind the checks that have failed, the most basic fault first."""
        return []

    def progress(self) -> Progress | None:
        """Return how each step of the lab text went, if the lab can tell."""
        return None

    def steps(self) -> dict[str, bool]:
        """Return, for each step, whether a run shows it to work. A lab may give this instead."""
        progress = self.progress()
        return {step: state == WORKS for step, state in progress.steps.items()} if progress else {}


def add_finding(findings: list[Finding], finding: Finding, checks: Iterable[str]) -> bool:
    """Add a finding unless its fault is told already, or enough are. Return whether it was."""
    twin = next((other for other in findings if other.is_same_fault(finding)), None)
    is_new = twin is None and len(findings) < MOST_FINDINGS
    if is_new:
        findings.append(twin := finding)
    if twin:
        twin.checks = list(dict.fromkeys([*twin.checks, *checks]))
    return is_new

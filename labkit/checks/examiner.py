"""What a lab gives its checks to test a submission with."""

from labkit.diagnosis.finding import Finding


class Examiner:
    """A submission under test. Each lab extends this with the methods that its checks call."""

    check = ""  # the name of the check in progress

    def why_it_cannot_start(self) -> str:
        """Return what keeps the program from loading, or "" if nothing does."""
        return ""

    def findings(self) -> list[Finding]:
        """Return what lies behind the checks that have failed, the most basic fault first."""
        return []

    def steps(self) -> dict[str, bool]:
        """Return, for each step of the lab text, whether a run shows it to work."""
        return {}

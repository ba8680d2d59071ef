"""A finding: the first step of a run that is provably wrong."""

from dataclasses import dataclass, field
from typing import Any

from labkit.diagnosis.ids import id_of

NEAR = 2  # lines


@dataclass
class Finding:
    """What went wrong, where, and the puzzle that shows it. It is plain data, to be stored."""

    kind: str  # the headline: one sentence, with nothing of the student's in it
    evidence: list[str]  # sentences, each of them seen in the run
    rows: list[str] = field(default_factory=list)  # the puzzle
    picture: str = ""
    places: list[tuple[str, int]] = field(default_factory=list)  # file and line, likeliest first
    function: str = ""  # the one that holds the first place
    source: str = ""  # the numbered lines around the first place
    step: int = 0  # how many writes had been made
    call: int | None = None  # the number of the call that decided, in a trace with calls
    cells: list[int] = field(default_factory=list)  # those to look at
    files: dict[str, str] = field(default_factory=dict)  # the puzzle's file, by name
    commands: list[str] = field(default_factory=list)  # {folder}, {solver}, {options} are filled in
    checks: list[str] = field(default_factory=list)  # those that fail in this way
    reason: str = ""  # shared by findings that are one fault, wherever they point
    id: str = ""  # of the violation: a class groups by it, so that the headline's words can change
    cause_at: int | None = None  # the first sentence of the evidence that is about the cause

    def __post_init__(self) -> None:
        self.id = self.id or id_of(self.kind)

    def is_same_fault(self, other: "Finding") -> bool:
        """Return whether another finding would only tell the same fault again."""
        for (file, line), (other_file, other_line) in zip(
            self.places, other.places[:1], strict=False
        ):
            are_of_one_part = bool(self.rows) == bool(other.rows)  # the dialogue's have no puzzle
            most = NEAR if are_of_one_part else 0
            is_near = abs(line - other_line) <= most and self.function == other.function
            if file == other_file and is_near:
                return True
        if self.files and (self.files, self.evidence[:1]) == (other.files, other.evidence[:1]):
            return True
        if self.id == other.id and not (self.places or other.places):
            return True
        return bool(self.reason and self.reason == other.reason)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Finding":
        """Return the finding that `dataclasses.asdict` gave this for."""
        finding = cls(**data)
        finding.places = [(file, line) for file, line in finding.places]
        return finding

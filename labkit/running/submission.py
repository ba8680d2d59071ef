"""A student's program: its files, and the one that is run."""

from dataclasses import dataclass, field

from labkit.running.files import Files
from labkit.text import decode

# By file name: what kind of file it is, then what decides within that kind. Lower is better.
# The first figure is 0 for a file that is an attempt at the lab.
Ranks = dict[str, tuple[tuple[int, ...], tuple[int, ...]]]


@dataclass
class Submission:
    """A student's files, named from the folder that the program starts in."""

    files: Files
    entry: str  # the file that is run
    folder: str = ""  # where that folder lies inside what was handed in
    flags: list[str] = field(default_factory=list)  # what an instructor should know

    def line(self, name: str, number: int) -> str:
        """Return a line of one of the files, or "" if there is no such line."""
        lines = decode(self.files.get(name, b"")).split("\n")
        return lines[number - 1].strip()[:200] if 0 < number <= len(lines) else ""

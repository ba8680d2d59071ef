"""All that a course's own checks and its own lab import. See docs/checks.md and docs/own-lab.md."""

from labkit.case import Case
from labkit.checks.source import Source
from labkit.checks.student import BoardArgument, Student
from labkit.course.own_lab.lab import PuzzleLab
from labkit.diagnosis.rules import Rule, Unit, diagonals

__all__ = ["BoardArgument", "Case", "PuzzleLab", "Rule", "Source", "Student", "Unit", "diagonals"]

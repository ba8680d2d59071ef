"""What grading knew of each lab."""

from pathlib import Path

from labkit.lab import find_lab

TRY = "Try it:   python threeInARowMain.py {folder}%s{solver}"
CONFIRM = "The design and comment checks are evidence for the instructor to confirm."


def default_submission(lab: str) -> Path:
    return find_lab(lab).own_submission()

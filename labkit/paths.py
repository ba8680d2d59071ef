"""Where the kit's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent


def kit_file(relative: str) -> Path:
    """Return a file or folder, named by its path in the repository.

    A wheel keeps boards, docs and checks under labkit/data. So does a handout with its own
    copy of the Board, so that the checks do not depend on a file that a student may edit.
    """
    packaged = PACKAGE / "data" / relative
    return packaged if packaged.exists() else ROOT / relative

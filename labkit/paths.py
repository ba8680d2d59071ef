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


def kit_files(pattern: str) -> dict[str, Path]:
    """Return the files that a pattern such as "boards/*.in" names, by their paths."""
    folder, _, names = pattern.rpartition("/")
    return {f"{folder}/{path.name}": path for path in sorted(kit_file(folder).glob(names))}


def find_puzzle(path: Path) -> Path:
    """Return a path as it is, or else the kit's own puzzle of that name, if there is one."""
    if path.exists():
        return path
    boards = kit_file("boards")
    own = (file for file in sorted(boards.rglob("*")) if file.is_file())
    return next((file for file in own if file.parts[-len(path.parts) :] == path.parts), path)

"""The reports that the kit wrote, so that it replaces and deletes nothing else."""

import json
from collections.abc import Collection
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.store.code import move_aside
from labkit.text import fingerprint, patiently, write_bytes, write_text

EDITED = "edited"  # the folder for a report that someone changed
_LIST = ".written.json"


class OwnFiles:
    """Writes reports, by their paths inside a grades folder. As a context, it keeps their list."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self._written: dict[str, str] = dict(json.loads((folder / _LIST).read_bytes()))
        except (OSError, ValueError, TypeError):
            self._written, self._saved = _of_an_earlier_kit(folder), {}
        else:
            self._saved = dict(self._written)

    def __enter__(self) -> "OwnFiles":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._written != self._saved:
            write_text(self.folder / _LIST, json.dumps(self._written))

    def names(self, folder: str) -> list[str]:
        """Return the files that were written in a folder."""
        return [name for name in self._written if name.startswith(f"{folder}/")]

    def write(self, name: str, data: bytes) -> None:
        """Write a file. If someone has changed the one there, that is kept. Raises KitError."""
        path = self.folder / name
        if not (path.is_file() and path.read_bytes() == data):
            self._keep_if_edited(name)
            write_bytes(path, data)
        self._written[name] = _fingerprint(data)

    def remove(self, names: Collection[str]) -> None:
        """Delete files that the kit wrote. Raises KitError."""
        for name in names:
            self._keep_if_edited(name)
            path = self.folder / name
            try:
                if path.is_file():
                    patiently(path.unlink)
            except OSError as error:
                raise _held(path, error) from None
            self._written.pop(name, None)

    def _keep_if_edited(self, name: str) -> None:
        path = self.folder / name
        if path.is_file() and _fingerprint(path.read_bytes()) != self._written.get(name):
            shelf = self.folder / EDITED / path.parent.relative_to(self.folder)
            shelf.mkdir(parents=True, exist_ok=True)
            try:
                move_aside(path, shelf)
            except OSError as error:
                raise _held(path, error) from None


def _of_an_earlier_kit(folder: Path) -> dict[str, str]:
    """Return the list for a folder that has none: the files with the very names of reports."""
    rosters = (*folder.glob("roster.*"), *folder.glob("replaced/roster+*"))
    uploads = {f"upload/marks{roster.suffix}" for roster in rosters}
    if uploads:
        uploads.add("upload/feedback.zip")
    paths = [folder / name for name in ("grades.csv", *uploads)]
    paths += folder.glob("feedback/*/feedback.txt")
    return {
        path.relative_to(folder).as_posix(): _fingerprint(path.read_bytes())
        for path in paths
        if path.is_file()
    }


def _held(path: Path, error: OSError) -> KitError:
    return KitError(f"{path} cannot be written ({error.strerror}). Is it open in another program?")


def _fingerprint(data: bytes) -> str:
    return fingerprint(data.replace(b"\r\n", b"\n"))

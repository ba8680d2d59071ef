"""Writing a build as a folder or a zip, and in place of an earlier one only if told to."""

import io
import json
import stat
import time
import zipfile
from contextlib import suppress
from pathlib import Path

from labkit.errors import KitError
from labkit.running.files import Files, write_files
from labkit.text import fingerprint, patiently, write_bytes

CONTENTS = "labkit/contents.json"  # in a folder: a fingerprint of each file, as it was built


def require_free(path: Path, force: bool = False) -> None:
    """Raise KitError unless a build can go here with no loss of anyone's work."""
    if not path.exists() or (path.is_dir() and not _holds_anything(path)):
        return
    is_a_build = _is_a_built_zip(path) if path.is_file() else bool(_contents(path))
    if not is_a_build:
        raise KitError(f"{path} exists, and may hold someone's work. Remove it, or use a new name.")
    if not force:
        raise KitError(f"{path} is an earlier build. Replace it with --force, or use a new name.")


def write_build(files: Files, path: Path) -> None:
    """Write a zip if that is the path's ending, or else a folder. Raises KitError."""
    if path.suffix.lower() == ".zip":
        write_bytes(path, _zipped(files))
        return
    earlier = _contents(path)
    for name in sorted({*earlier, *files}):
        if (path / name).is_file():
            found = _fingerprint((path / name).read_bytes())
            if found != earlier.get(name) and found != _fingerprint(files.get(name, b"")):
                raise KitError(
                    f"Nothing was built, because {path / name} is not as it was built, and may be "
                    "someone's work. Move it away, or use a new name."
                )
    for name in earlier.keys() - files.keys():
        with suppress(FileNotFoundError):
            patiently((path / name).unlink)
    contents = {name: _fingerprint(data) for name, data in sorted(files.items())}
    write_files(files | {CONTENTS: json.dumps(contents, indent=0).encode()}, path)


def _holds_anything(folder: Path) -> bool:
    return any(path.name != ".git" for path in folder.iterdir())  # a new repository is empty


def _fingerprint(data: bytes) -> str:
    return fingerprint(data.replace(b"\r\n", b"\n"))  # git may have changed the line ends


def _contents(folder: Path) -> dict[str, str]:
    """Return the fingerprints of the build in a folder, or {} if there is none."""
    try:
        listed = dict(json.loads((folder / CONTENTS).read_bytes()))
        inside = (name for name in listed if folder.resolve() in (folder / name).resolve().parents)
        return {name: listed[name] for name in inside}
    except (OSError, ValueError, TypeError):
        return {}


def _is_a_built_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return {"labkit/__init__.py", "pytest.ini"} <= set(archive.namelist())
    except zipfile.BadZipFile:
        return False


def _zipped(files: Files) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in sorted(files.items()):
            info = zipfile.ZipInfo(name, time.localtime()[:6])
            info.create_system = 3  # Unix, or the mode would be ignored
            mode = 0o755 if data.startswith(b"#!") else 0o644
            info.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()

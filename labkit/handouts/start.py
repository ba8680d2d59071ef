"""The files that a new course folder starts with."""

import re
from pathlib import Path
from string import Template

from labkit.course.folder import SETTINGS, is_meant, table_file
from labkit.handouts.lab_page import TEXT, pictures_in, text_file
from labkit.lab import kit_labs
from labkit.paths import kit_file
from labkit.running.files import Files
from labkit.text import decode

_TEMPLATES = Path(__file__).with_name("templates") / "course"


def examples() -> dict[str, Path]:
    """Return the manual's courses that have a lab of their own, by its name."""
    settings = sorted(kit_file("docs/examples").glob(f"*/{SETTINGS}"))
    return {path.parent.name: path.parent for path in settings}


def course_start(lab: str) -> Files:
    """Return a course folder that gives a lab, or an example, just as the kit has it."""
    if lab not in kit_labs() and lab in examples():
        folder = examples()[lab]
        names = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
        return {name.as_posix(): (folder / name).read_bytes() for name in names if is_meant(name)}

    def read(path: Path) -> str:
        return decode(path.read_bytes())

    table = re.sub(r"\A(#.*\n)*", "", read(table_file(lab))).strip()  # less its opening words
    text = read(text_file(lab))
    files = {
        SETTINGS: Template(read(_TEMPLATES / "course.txt")).substitute(lab=lab, table=table),
        TEXT: text,
        "boards/README.txt": read(_TEMPLATES / "boards.txt"),
        "checks/test_own.py": read(_TEMPLATES / "checks.txt"),
    }
    pictures = pictures_in(text_file(lab))
    return {name: text.encode() for name, text in files.items()} | {
        name: (text_file(lab).parent / name).read_bytes() for name in pictures
    }

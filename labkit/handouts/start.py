"""The files that a new course folder starts with."""

import re
from pathlib import Path
from string import Template

from labkit.course.folder import SETTINGS, table_file
from labkit.handouts.lab_page import TEXT, text_file
from labkit.running.files import Files
from labkit.text import decode

_TEMPLATES = Path(__file__).with_name("templates") / "course"


def course_start(lab: str) -> Files:
    """Return a course folder that gives the lab just as the kit has it."""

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
    pictures = re.findall(r"!\[.*?\]\(([^):]+)\)", text)
    return {name: text.encode() for name, text in files.items()} | {
        name: (text_file(lab).parent / name).read_bytes() for name in pictures
    }

"""What makes a handout a template repository for GitHub Classroom."""

import re
from pathlib import Path
from string import Template

from labkit.course.table import Table
from labkit.lab import find_lab
from labkit.running.files import Files
from labkit.text import decode

_TEMPLATES = Path(__file__).with_name("templates") / "classroom"


def classroom_files(lab: str, table: Table) -> Files:
    """Return a README, a .gitignore, and a workflow that runs the practice checks."""

    def read(name: str) -> str:
        return decode((_TEMPLATES / name).read_bytes())

    title = re.sub(r"[\\`*_\[\]<>#&~|]", r"\\\g<0>", table.title or f"Lab: {lab}")
    readme = Template(read("readme.txt")).substitute(title=title, starter=find_lab(lab).starter)
    return {
        "README.md": readme.encode(),
        ".gitignore": read("gitignore.txt").encode(),
        ".github/workflows/checks.yml": read("checks.yml").encode(),
    }

"""Finding where the program starts, among the files that a student handed in."""

import posixpath
import re

from labkit.running.files import Files
from labkit.running.sources import is_unwritten
from labkit.running.submission import Ranks
from labkit.text import decode


def rank(files: Files) -> Ranks:
    """Rank the files that could start the Sudoku program."""
    names = [name for name in files if name.lower().endswith(".py")]
    imports = "\n".join(
        line for name in names for line in decode(files[name]).split("\n") if "import " in line
    )
    imported = set(re.findall(r"\w+", imports))
    ranks: Ranks = {}
    for name in names:
        base = posixpath.basename(name)
        if not re.match(r"conftest\.py|test_|__init__", base):
            other = base.lower() not in ("main.py", "__main__.py")
            kind = (
                False,
                is_unwritten(files[name], "main"),
                other,
                other and base[:-3] in imported,
                other and b"__main__" not in files[name],
            )
            ranks[name] = kind, (name.count("/"), base != "main.py")
    return ranks

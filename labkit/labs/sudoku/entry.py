"""Finding where the program starts, among the files that a student handed in."""

import posixpath
import re

from labkit.running.files import Files
from labkit.running.names import python_name
from labkit.running.sources import is_unwritten
from labkit.running.submission import Ranks
from labkit.text import decode

_CALL = re.compile(r"(?m)^[\w.]+\(")  # a call at the top level


def rank(files: Files) -> Ranks:
    """Rank the files that could start the Sudoku program."""
    sources = {
        name: decode(data)
        for name, data in files.items()
        if python_name(name)
        and not re.match(r"(conftest|pytest)\.|test_|__init__", posixpath.basename(name))
    }
    imports = (line for text in sources.values() for line in text.split("\n") if "import " in line)
    imported = set(re.findall(r"\w+", "\n".join(imports)))
    ranks: Ranks = {}
    for name, text in sources.items():
        base = posixpath.basename(python_name(name))
        other = base.lower() not in ("main.py", "__main__.py")
        is_a_part, is_guarded = other and base[:-3] in imported, "__main__" in text
        asks = bool(re.search(r"\b(input\s*\(|stdin\b)", text))
        starts = (
            is_guarded and asks if is_a_part else is_guarded or asks or bool(_CALL.search(text))
        )
        kind = (
            other and not starts,
            is_unwritten(files[name], "main"),
            other,
            is_a_part,
            other and not is_guarded,
        )
        ranks[name] = kind, (name.count("/"), posixpath.basename(name) != "main.py")
    return ranks

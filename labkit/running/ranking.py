"""Finding the solver among the files that a student handed in, where it is one function."""

import posixpath
import re
from collections.abc import Callable, Collection

from labkit.running.files import Files
from labkit.running.names import python_name
from labkit.running.submission import Ranks
from labkit.text import decode

_NEVER = ("conftest.py", "pytest.py")


def rank_solvers(
    files: Files,
    starter: str,
    function: str,
    given: Collection[str],
    is_unwritten: Callable[[bytes], bool],
) -> Ranks:
    """Rank the files that could hold the function."""
    definition = re.compile(rf"\bdef\s+{function}\b")
    ranks: Ranks = {}
    for name, data in files.items():
        is_python = bool(python_name(name))
        base = posixpath.basename(python_name(name) or name)
        is_text = base.lower().endswith(".txt") or "." not in base
        defines = (is_python or is_text) and bool(definition.search(decode(data)))
        if base in (*given, *_NEVER) or not (defines or is_python):
            continue
        is_named = base.lower() == starter.lower()
        is_renamed = posixpath.basename(name) != starter
        kind = not (is_named or defines), defines and is_unwritten(data)
        ranks[name] = kind, (not is_named, is_renamed, name.count("/"))
    return ranks

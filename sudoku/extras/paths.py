"""Finding the file that the user meant."""

import os
import re
from pathlib import Path

_KIT = Path(__file__).absolute().parent.parent.parent


def find_file(text: str) -> str:
    """Return the path that was meant: as typed, as dragged in, or one of the lab's examples."""
    # A terminal writes a dragged file as "my file.txt", as & 'my file.txt' or as my\ file.txt.
    unquoted = re.sub(r"""^(?:& )?(["'])(.*)\1$""", r"\2", text)
    unquoted = os.path.expanduser(unquoted)
    unescaped = re.sub(r"\\(\W)", r"\1", unquoted)
    for path in (text, unquoted, unescaped):
        if os.path.exists(path):
            return path
    name = re.sub(r"^(\.[/\\])?boards[/\\]sudoku[/\\]", "", unquoted)
    for folder in ("boards/sudoku", "labkit/data/boards/sudoku"):  # in a clone, and installed
        example = os.path.join(_KIT, folder, name)
        if os.path.isfile(example):
            return example
    return unquoted

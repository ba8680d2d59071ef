"""Showing a mend's difference from the student's own text."""

import re
import textwrap

from labkit.text import counted

MOST_LINES = 24


def shown_diff(diff: str) -> str:
    """Return the lines of a unified diff that change, and not too many of them."""
    lines = []
    for part in re.split(r"(?m)^--- .*\n\+\+\+ (?=.*\n@@ )", diff)[1:]:
        changed = [line for line in part.split("\n")[1:] if line.startswith(("-", "+"))]
        lines += [f"{line[0]} {line[1:200]}".rstrip() for line in changed]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = [f"and {counted(len(lines) - MOST_LINES, 'more line')}"]
    return textwrap.indent("\n".join(lines), "    ")

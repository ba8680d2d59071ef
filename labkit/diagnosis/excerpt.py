"""The lines of a student's code around a place, for a finding to show."""

import ast
from contextlib import suppress

from labkit.running.sources import parse
from labkit.running.submission import Submission
from labkit.running.trace import Place
from labkit.text import decode

AROUND = 2  # lines, before and after
SHORT = 10  # lines, of a function that is shown whole
WIDEST = 140


def excerpt(submission: Submission, place: Place) -> tuple[str, str]:
    """Return the name of the function that holds a line, and its `def` with the lines near that."""
    data = submission.files.get(place.file, b"")
    lines = dict(enumerate(decode(data).expandtabs(4).split("\n"), start=1))
    name, first, last = "", 1, len(lines)
    with suppress(SyntaxError):
        for node in ast.walk(parse(data)):  # the outer ones come first
            if not isinstance(node, ast.FunctionDef | ast.ClassDef):
                continue
            if node.lineno <= place.line <= (node.end_lineno or 0):
                name, first, last = node.name, node.lineno, node.end_lineno or 0
    written = [number for number in range(first, last + 1) if lines[number].strip()]
    before = [number for number in written if number < place.line][-AROUND:]
    after = [number for number in written if number > place.line][:AROUND]
    near = written if len(written) <= SHORT else [*before, place.line, *after]
    shown = sorted({*([first] if name else []), *near} & lines.keys())
    margin = min((len(lines[n]) - len(lines[n].lstrip()) for n in shown), default=0)
    width = len(str(max(shown, default=0)))
    return name, "\n".join(
        f"{'>' if n == place.line else ' '} {n:>{width}}  {lines[n][margin:].rstrip()[:WIDEST]}"
        for n in shown
    )

"""The lines of a student's code around a place, for a finding to show."""

import ast
from collections.abc import Sequence
from contextlib import suppress

from labkit.running.sources import parse
from labkit.running.submission import Submission
from labkit.running.trace import Place
from labkit.text import decode

AROUND = 2  # lines, before and after
SHORT = 10  # lines, of a function that is shown whole
SHORT_IF_RELATED = 16
WIDEST = 140

Definition = ast.FunctionDef | ast.ClassDef


def excerpt(submission: Submission, place: Place, related: Sequence[Place] = ()) -> tuple[str, str]:
    """Return the name of the function that holds a line, and its `def` with the lines near that.

    Each related place in the same file is shown too, with all of its function unless that is long.
    """
    data = submission.files.get(place.file, b"")
    lines = dict(enumerate(decode(data).expandtabs(4).split("\n"), start=1))
    definition = _definition_around(data, place.line)
    wanted = _near(lines, definition, place.line, whole_up_to=SHORT)
    for line in (other.line for other in related if other.file == place.file):
        owner = _definition_around(data, line)
        wanted += _near(lines, owner, line, whole_up_to=SHORT_IF_RELATED) if owner else [line]
    shown = {number: text for number, text in lines.items() if number in wanted}
    return definition.name if definition else "", _numbered(shown, place.line)


def _near(
    lines: dict[int, str], owner: Definition | None, line: int, whole_up_to: int
) -> list[int]:
    """Return the numbers of a line, of its `def`, and of the lines around it that are not empty."""
    first, last = (owner.lineno, owner.end_lineno or 0) if owner else (1, len(lines))
    written = [number for number in range(first, last + 1) if lines[number].strip()]
    if len(written) <= whole_up_to:
        return written
    before = [number for number in written if number < line][-AROUND:]
    after = [number for number in written if number > line][:AROUND]
    return [*([first] if owner else []), *before, line, *after]


def _definition_around(data: bytes, line: int) -> Definition | None:
    """Return the innermost function or class that holds a line."""
    found = None
    with suppress(SyntaxError):
        for node in ast.walk(parse(data)):  # the outer ones come first
            if not isinstance(node, Definition):
                continue
            if node.lineno <= line <= (node.end_lineno or 0):
                found = node
    return found


def _numbered(lines: dict[int, str], marked: int) -> str:
    margin = min((len(text) - len(text.lstrip()) for text in lines.values()), default=0)
    width = len(str(max(lines, default=0)))
    return "\n".join(
        f"{'>' if number == marked else ' '} {number:>{width}}  {text[margin:].rstrip()[:WIDEST]}"
        for number, text in lines.items()
    )

"""The part of a program that is printed with its quiz."""

import ast
import re
from collections.abc import Collection, Iterable, Mapping

from labkit.running.outline import first_line
from labkit.running.sources import parse
from labkit.running.trace import Place

SHORT = 45  # lines; a program with no more is printed whole
MOST_LINES = 400  # of a program of which no part is known to matter

Listing = dict[str, list[tuple[int, str]]]
"""By file, each line with its number. A gap has the number 0."""


def listing(sources: Mapping[str, str], involved: Collection[Place]) -> Listing:
    """Return the lines that are not blank. Of a long program, only what its search needs.

    `involved` is where the functions are defined that the search calls.
    """
    files = {name: text.split("\n") for name, text in sources.items()}
    filled = [
        Place(name, number)
        for name, lines in files.items()
        for number, line in enumerate(lines, start=1)
        if line.strip()
    ]
    if involved and len(filled) > SHORT:
        kept = _needed(sources, involved)
    else:
        kept = set(filled[:MOST_LINES])
    printed: Listing = {}
    for place in filled:
        own = printed.setdefault(place.file, [])
        if place in kept:
            own.append((place.line, files[place.file][place.line - 1].rstrip().expandtabs(4)))
        elif own and own[-1][0]:
            own.append((0, ""))
    return {name: own for name, own in printed.items() if own}


def _needed(sources: Mapping[str, str], involved: Collection[Place]) -> set[Place]:
    """Return the lines of those functions, their classes, and the globals that they name."""
    modules = {name: _module(text) for name, text in sources.items()}
    needed: set[Place] = set()
    for name, module in modules.items():
        starts = {place.line for place in involved if place.file == name}
        needed |= {Place(name, line) for line in _lines_around(module.body, starts)}
    files = {name: text.split("\n") for name, text in sources.items()}
    words = {word for name, line in needed for word in re.findall(r"\w+", files[name][line - 1])}
    for name, module in modules.items():
        for node in module.body:
            if words & _assigned(node):
                needed |= {Place(name, line) for line in _lines(node)}
    return needed


def _assigned(node: ast.stmt) -> set[str]:
    match node:
        case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
            return {part.id for part in ast.walk(target) if isinstance(part, ast.Name)}
    return set()


def _lines_around(body: Iterable[ast.stmt], starts: set[int]) -> set[int]:
    """Return the lines of the statements that hold one of these, less docstrings."""
    lines: set[int] = set()
    for node in body:
        if starts.isdisjoint(_lines(node)):
            continue
        lines |= set(_lines(node))
        for part in node.body if isinstance(node, ast.ClassDef) else ():
            is_another_method = isinstance(part, ast.FunctionDef) and part.name != "__init__"
            if is_another_method and starts.isdisjoint(_lines(part)):
                lines -= set(_lines(part))
        for inner in ast.walk(node):
            if isinstance(inner, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(inner):
                lines -= set(_lines(inner.body[0])) - {inner.lineno}
    return lines


def _lines(node: ast.stmt) -> range:
    return range(first_line(node), (node.end_lineno or node.lineno) + 1)


def _module(source: str) -> ast.Module:
    try:
        return parse(source.encode("utf-8", "replace"))
    except SyntaxError:
        return ast.Module([], [])

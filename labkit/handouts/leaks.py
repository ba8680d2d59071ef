"""Searching what is about to be shipped for any piece of a model answer."""

import ast
import html
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from labkit.course.folder import course_files
from labkit.lab import Lab, instructor, labs
from labkit.running.files import Files
from labkit.running.sources import parse
from labkit.text import decode

_TELLING = 44  # characters. Less may be anyone's code, like `for row in range(board.size):`

Pieces = dict[str, str]
"""A function's telling lines and pairs of lines, keyed without their spaces."""


def find_leaks(files: Files, course: Path | None = None) -> list[str]:
    """Return a sentence for each helper name or piece of an answer that a file holds.

    The kit's own programs may share a line with an answer, as any two programs do. In those,
    only most of a function is a leak.
    """
    given = {name for lab in labs().values() for name in lab.given}
    answers = [(lab, *_secrets(lab)) for lab in labs().values()]
    own = [
        pieces
        for name, data in course_files(course, "answer").items()
        if name.endswith(".py") and Path(name).name not in given
        for pieces in _functions(data)
    ]
    leaks = []
    for file, data in files.items():
        text = decode(data)
        if file.endswith(".html"):  # highlighted code is cut up by tags and line numbers
            text += html.unescape(re.sub(r'<span class="linenos">.*?</span>|<[^<>]*>', "", text))
        words, squeezed = set(re.findall(r"\w+", text)), "".join(text.split())
        for lab, names, functions in [*answers, (None, set(), own)]:
            is_kits = file.startswith("labkit/") or file in given - set(lab.given if lab else ())
            if not is_kits:
                leaks += [f"{file} holds the name {name}" for name in sorted(names & words)]
            for pieces in functions:
                held = [code for key, code in pieces.items() if key in squeezed]
                if not is_kits or len(held) > max(len(pieces) / 2, 1):
                    leaks += [f"{file} holds `{code}`" for code in held]
    return list(dict.fromkeys(leaks))


def _secrets(lab: Lab) -> tuple[set[str], list[Pieces]]:
    """Return the names of two words or more in a lab's answer, and its code."""
    sources = [path.read_bytes() for path in instructor(lab.name).secrets()]
    names = {
        node.name
        for source in sources
        for node in ast.walk(parse(source))
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
        and re.search("[a-z][A-Z]|[a-z]_[a-z]", node.name)
    }
    return names - {lab.function}, [pieces for source in sources for pieces in _functions(source)]


def _functions(source: bytes) -> Iterator[Pieces]:
    """Yield the pieces of each function's body, and of each constant."""
    try:
        tree = parse(source)
    except SyntaxError:  # the trial of the answer will say so
        return
    constants = (node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign))
    bodies: list[list[ast.stmt]] = [[constant] for constant in constants]
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            bodies.append(node.body[bool(ast.get_docstring(node)) :])
    text = decode(source).split("\n")
    for body in filter(None, bodies):
        lines = text[body[0].lineno - 1 : body[-1].end_lineno]
        lines = [re.split(r"(?:^|\s)\s*#(?: |$)", line)[0].strip() for line in lines]
        pieces = (*lines, *map(" ".join, pairwise(filter(None, lines))))
        yield {key: code for code in pieces if len(key := "".join(code.split())) >= _TELLING}

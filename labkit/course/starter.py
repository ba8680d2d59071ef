"""Telling whether a file is still as the course handed it out."""

import ast
import re

from labkit.paths import course_modules
from labkit.running.files import Files
from labkit.running.sources import parse
from labkit.text import decode

_TEST_OR_LOOP = re.compile(r"[ \t]+(if|for|while)\b")


def is_as_handed_out(data: bytes, name: str) -> bool:
    """Return whether code is that of the course's file of this name, comments and layout aside."""
    original = course_modules().get(name)
    try:
        return original is not None and _code(data) == _code(original.read_bytes())
    except SyntaxError:  # a starter may have blanks to fill in
        return original is not None and data.split() == original.read_bytes().split()


def has_own_logic(files: Files) -> bool:
    """Return whether code, which Python need not be able to read, adds a few tests and loops."""
    given = {
        line.strip() for path in course_modules().values() for line in _lines(path.read_bytes())
    }
    lines = [line for data in files.values() for line in _lines(data) if line.strip() not in given]
    return sum(bool(_TEST_OR_LOOP.match(line)) for line in lines) >= 2


def _lines(data: bytes) -> list[str]:
    return decode(data).split("\n")


def _code(data: bytes) -> str:
    tree = parse(data)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None  # a docstring, where a student may have put their name
    return ast.dump(tree)

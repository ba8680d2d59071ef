"""Telling whether a file is still as the course handed it out."""

import ast

from labkit.paths import course_modules
from labkit.running.sources import parse


def is_as_handed_out(data: bytes, name: str) -> bool:
    """Return whether code is that of the course's file of this name, comments and layout aside."""
    original = course_modules().get(name)
    try:
        return original is not None and _code(data) == _code(original.read_bytes())
    except SyntaxError:  # a starter may have blanks to fill in
        return original is not None and data.split() == original.read_bytes().split()


def _code(data: bytes) -> str:
    tree = parse(data)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None  # a docstring, where a student may have put their name
    return ast.dump(tree)

"""Telling whether a course's own checks use a name that only `labkit/released/` still has."""

import ast
import re
from collections.abc import Iterator

from labkit.running.files import Files
from labkit.running.sources import parse

_OLD_ATTRIBUTE = re.compile(r"grading\.(solver|program|design)|.*\.(misconduct|late_deduction)")


def uses_an_old_name(source: bytes, shipped: Files) -> bool:
    """Return whether a file may need more of the kit than these files define."""
    try:
        tree = parse(source)
    except SyntaxError:  # a starter with blanks to fill in
        return False
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and _OLD_ATTRIBUTE.fullmatch(ast.unparse(node)):
            return True
        if isinstance(node, ast.Import):  # which does not say what names will be used
            modules = {alias.name for alias in node.names} - {"labkit.api"}
            if any(module.partition(".")[0] == "labkit" for module in modules):
                return True
        if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == "labkit":
            defined = set(_names_in(node.module or "", shipped))
            if any(alias.name not in defined for alias in node.names):
                return True
    return False


def _names_in(module: str, shipped: Files) -> Iterator[str]:
    """Yield what a shipped module defines or imports."""
    path = module.replace(".", "/")
    inside = (name.removeprefix(f"{path}/") for name in shipped if name.startswith(f"{path}/"))
    yield from (name.partition("/")[0].removesuffix(".py") for name in inside)
    for node in parse(shipped.get(f"{path}.py", shipped.get(f"{path}/__init__.py", b""))).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.ImportFrom):
            yield from (alias.asname or alias.name for alias in node.names)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            yield from (name.id for name in names if isinstance(name.ctx, ast.Store))

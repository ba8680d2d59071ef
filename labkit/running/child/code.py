"""Compiling student code: once for all boards, and instrumented if the job asks."""

from __future__ import annotations

import _ast
from functools import lru_cache
from types import CodeType

from labkit.running.child.instrument import Reporting, open_to_forcing
from labkit.running.child.report import HOME, Run, send, short_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def code_of(source: bytes, path: str) -> CodeType:
    """Return a file's code, to be run. Raises SyntaxError."""
    if path.startswith(HOME) and not Run.has_begun:
        Run.has_begun = True
        send("started")  # whatever goes wrong before this is the grader's fault
    return compiled(source, path)


def compiled(source: bytes, path: str) -> CodeType:
    """Return a file's code, as the job wants it. Raises SyntaxError."""
    is_own = path.startswith(HOME)
    forceable = is_own and bool(Run.job.get("force"))
    reporting = is_own and "evaluations" in Run.job
    changed = Run.changed.get(path, source)
    if isinstance(changed, CodeType):
        return changed
    if forceable or reporting:
        return _instrumented(changed, path, forceable, reporting)
    return plain_code(changed, path)


@lru_cache(maxsize=256)
def plain_code(source: bytes, path: str) -> CodeType:
    """Return the code of a file as it stands. Raises SyntaxError."""
    return compile(source, path, "exec", dont_inherit=True)


def tree_of(source: bytes, path: str) -> Any:
    """Return a file's syntax tree."""
    return compile(source, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


@lru_cache(maxsize=256)
def _instrumented(source: bytes, path: str, forceable: bool, reporting: bool) -> CodeType:
    tree = tree_of(source, path)
    if reporting:
        Reporting(tree, short_name(path))
    if forceable:
        open_to_forcing(tree)
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code

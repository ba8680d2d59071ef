"""Compiling student code: once for all boards, or with its results open to forcing."""

from __future__ import annotations

import _ast
import builtins
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

from labkit.running.child.calls import returning
from labkit.running.child.report import HOME, Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HOOK = "__returning__"


def code_of(source: bytes, path: str) -> CodeType:
    """Return a file's code. Raises SyntaxError."""
    source = Run.changed.get(path, source)
    return _compiled(source, path, bool(Run.job.get("force")) and path.startswith(HOME))


def tree_of(source: bytes, path: str) -> Any:
    """Return a file's syntax tree. The module `ast` is slow to import, and may be the student's."""
    return compile(source, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


def children(node: Any) -> Iterator[Any]:
    """Yield the nodes just below this one."""
    for field in node._fields:
        value = getattr(node, field, None)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, _ast.AST):
                yield item


def nodes(tree: Any) -> list[Any]:
    """Return a node and all below it."""
    found = [tree]
    for node in found:
        found += children(node)
    return found


@lru_cache(maxsize=256)
def _compiled(source: bytes, path: str, forceable: bool) -> CodeType:
    if not forceable:
        return compile(source, path, "exec", dont_inherit=True)
    setattr(builtins, _HOOK, returning)
    tree = tree_of(source, path)
    for node in nodes(tree):
        if isinstance(node, _ast.Return):
            node.value = _hooked(node.value, _span(node))
        elif isinstance(node, _ast.Lambda):
            node.body = _hooked(node.body, _span(node.body))
        elif isinstance(node, _ast.FunctionDef):  # it may run off its end
            end = _span(node)
            end |= {"lineno": end["end_lineno"], "col_offset": end["end_col_offset"]}
            node.body.append(_ast.Return(_hooked(None, end), **end))
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


def _span(node: Any) -> dict[str, Any]:
    return {name: getattr(node, name) for name in node._attributes}


def _hooked(value: Any, span: dict[str, Any]) -> Any:
    hook = _ast.Name(_HOOK, _ast.Load(), **span)
    return _ast.Call(hook, [value or _ast.Constant(None, **span)], [], **span)

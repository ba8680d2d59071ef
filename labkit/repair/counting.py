"""In the child process: rewriting a syntax tree, so that its run counts its work.

A *tick* is one call of a function of the student's, or one turn of a loop. Ticks are the same on
every machine, and counting them costs far less than tracing each line would.
"""

from __future__ import annotations

import _ast

from labkit.running.child.instrument import nodes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The built-in names under which the rewritten code finds what it calls.
TICK, RAN, TESTED, CAUGHT = "__tick__", "__ran__", "__tested__", "__handled__"

_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_TICKING = (_ast.FunctionDef, _ast.For, _ast.While, _ast.ExceptHandler)


def count_ticks(tree: Any) -> None:
    """Have each function, loop and `except` begin with a tick."""
    waiting = [tree]
    for node in waiting:
        for field in _BLOCKS:
            waiting += getattr(node, field, ())
        if isinstance(node, _TICKING):
            node.body.insert(int(_is_preamble(node.body[0])), _statement(node, TICK))


def report_coverage(tree: Any, file: str) -> None:
    """Have each statement tell that it runs, each test its outcome, each `except` its error."""
    numbered = nodes(tree)
    names = {
        id(node): (file, number, node.lineno)
        for number, node in enumerate(numbered)
        if isinstance(node, _ast.stmt | _ast.expr)
    }

    def reporting(parent: Any, field: str, node: Any) -> list[Any]:
        if isinstance(node, _ast.stmt) and not _is_preamble(node):
            return [_statement(node, RAN, (*names[id(node)], None)), node]
        is_a_test = field == "test" and isinstance(parent, _ast.If | _ast.IfExp)
        if is_a_test or isinstance(node, _ast.Compare):
            call = _call(node, TESTED, names[id(node)])
            call.args.append(node)
            return [call]
        return [node]

    for parent in numbered:
        for field in parent._fields:
            old = getattr(parent, field, None)
            if isinstance(old, list):
                setattr(
                    parent, field, [new for one in old for new in reporting(parent, field, one)]
                )
            elif isinstance(old, _ast.expr):
                setattr(parent, field, reporting(parent, field, old)[0])
        if isinstance(parent, _ast.ExceptHandler):
            parent.body.insert(0, _statement(parent, CAUGHT))


def _is_preamble(node: Any) -> bool:
    """Return whether nothing may come before a statement: a docstring, or a future import."""
    if isinstance(node, _ast.ImportFrom):
        return node.module == "__future__"
    return isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Constant)


def _statement(at: Any, name: str, *constants: Any) -> Any:
    return _ast.Expr(_call(at, name, *constants), **_start(at))


def _call(at: Any, name: str, *constants: Any) -> Any:
    start = _start(at)
    arguments: list[Any] = [_ast.Constant(value, **start) for value in constants]
    return _ast.Call(_ast.Name(name, _ast.Load(), **start), arguments, [], **start)


def _start(node: Any) -> dict[str, Any]:
    line, column = node.lineno, node.col_offset
    return {"lineno": line, "col_offset": column, "end_lineno": line, "end_col_offset": column}

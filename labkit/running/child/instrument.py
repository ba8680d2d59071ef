"""Rewriting a syntax tree, so that the run reports its values or lets a result be forced.

The module `ast` is slow to import, and may be the student's, so this uses the one below it.
"""

from __future__ import annotations

import _ast
import builtins
from collections.abc import Iterator

from labkit.running.child.calls import returning
from labkit.running.child.evaluations import RECORDERS, caught

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RECORDERS = "__recorders__"
_LEFT_ALONE = ("annotation", "returns", "pattern", "type_params")  # fields that are not run as code
_NOT_A_VALUE = (_ast.Starred, _ast.Slice, _ast.GeneratorExp)
_REPORTED_AFTER = (_ast.Assign, _ast.AugAssign, _ast.AnnAssign, _ast.Expr)
_REPORTED_BEFORE = (_ast.Break, _ast.Continue, _ast.Raise)


def children(node: Any) -> Iterator[Any]:
    """Yield the nodes just below this one."""
    for field in node._fields:
        value = getattr(node, field, None)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, _ast.AST):
                yield item


def nodes(tree: Any) -> list[Any]:
    """Return a node and all below it, in the order of `ast.walk`."""
    found = [tree]
    for node in found:
        found += children(node)
    return found


def open_to_forcing(tree: Any) -> None:
    """Have each function's result pass through `calls.returning`."""
    for node in nodes(tree):
        if isinstance(node, _ast.Return):
            node.value = _call(returning, node, node.value)
        elif isinstance(node, _ast.Lambda):
            node.body = _call(returning, node.body, node.body)
        elif isinstance(node, _ast.FunctionDef):  # it may run off its end
            end = _ast.Pass(**_span(node))
            end.lineno, end.col_offset = node.end_lineno or 0, node.end_col_offset or 0
            node.body.append(_ast.Return(_call(returning, end, None), **_span(end)))


class Reporting:
    """Has each expression, simple statement and turn of a loop report to `evaluations`."""

    def __init__(self, tree: Any, file: str) -> None:
        self._names: dict[int, Any] = {
            id(node): (file, number) for number, node in enumerate(nodes(tree))
        }
        setattr(builtins, _RECORDERS, RECORDERS)
        self._methods: set[int] = set()  # the nodes that are called
        waiting = [tree]
        for node in waiting:
            if not isinstance(node, _ast.JoinedStr) and not _is_docstring(node):
                waiting += self._rewrite_fields(node)
                self._mark_turns(node)

    def _rewrite_fields(self, node: Any) -> list[Any]:
        """Rewrite what is just below a node, and return that as it was."""
        below = []
        for field in node._fields:
            old = getattr(node, field, None)
            if field in _LEFT_ALONE or not isinstance(old, list | _ast.AST):
                continue
            items = old if isinstance(old, list) else [old]
            below += [item for item in items if isinstance(item, _ast.AST)]
            new = [made for item in items for made in self._rewritten(item, node, field)]
            setattr(node, field, new if isinstance(old, list) else new[0])
        return below

    def _rewritten(self, node: Any, parent: Any, field: str) -> list[Any]:
        if isinstance(node, _REPORTED_AFTER) and not _is_docstring(node):
            return [node, self._statement(node)]
        if isinstance(node, _REPORTED_BEFORE):
            return [self._statement(node), node]
        is_loaded = isinstance(getattr(node, "ctx", _ast.Load()), _ast.Load)
        if not isinstance(node, _ast.expr) or isinstance(node, _NOT_A_VALUE) or not is_loaded:
            return [node]
        if field == "func":
            self._methods.add(id(node))
            return [node]
        is_base = field == "value" and isinstance(parent, _ast.Attribute | _ast.Subscript)
        is_called_on = id(parent) in self._methods and getattr(node, "id", "") != "self"
        is_shown = not is_base or is_called_on or isinstance(node, _ast.Call)
        return [self._report(node, node, is_shown)]

    def _mark_turns(self, node: Any) -> None:
        """Report a return, each item of a loop, the end of a loop, and a caught exception."""
        if isinstance(node, _ast.Return):
            node.value = self._report(node, node.value)
        elif isinstance(node, _ast.For):
            node.body.insert(0, self._statement(node.target, _loaded(node.target)))
            node.orelse.insert(0, self._statement(node))
        elif isinstance(node, _ast.comprehension):
            item = self._report(node.target, _loaded(node.target))
            node.ifs.insert(0, _ast.Tuple([item], _ast.Load(), **_span(item)))  # always true
        elif isinstance(node, _ast.ExceptHandler):
            name = self._name(node, is_shown=False)
            node.body.insert(0, _ast.Expr(_call(caught, node, name), **_span(node)))

    def _name(self, node: Any, is_shown: bool) -> Any:
        name: Any = (*self._names[id(node)], is_shown)
        return _ast.Constant(name, **_span(node))

    def _statement(self, node: Any, value: Any = None) -> Any:
        return _ast.Expr(self._report(node, value), **_span(node))

    def _report(self, node: Any, value: Any, is_shown: bool = True) -> Any:
        """Return `RECORDERS[name](name, value)`."""
        span, load = _span(node), _ast.Load()
        name = self._name(node, is_shown)
        recorder = _ast.Subscript(_ast.Name(_RECORDERS, load, **span), name, load, **span)
        return _ast.Call(recorder, [name, value or _ast.Constant(None, **span)], [], **span)


def _is_docstring(node: Any) -> bool:
    return isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Constant)


def _loaded(target: Any) -> Any:
    """Return an expression for what a loop's target has been given, if it is made of names."""
    if isinstance(target, _ast.Name):
        return _ast.Name(target.id, _ast.Load(), **_span(target))
    if isinstance(target, _ast.Tuple):
        return _ast.Tuple([_loaded(part) for part in target.elts], _ast.Load(), **_span(target))
    return _ast.Constant(None, **_span(target))


def _span(node: Any) -> dict[str, Any]:
    return {name: getattr(node, name) for name in node._attributes}


def _call(hook: Any, at: Any, *arguments: Any) -> Any:
    """Return a call of a hook, at a node's place. An argument may be None."""
    name, span = f"__{hook.__name__}__", _span(at)
    setattr(builtins, name, hook)
    given = [argument or _ast.Constant(None, **span) for argument in arguments]
    return _ast.Call(_ast.Name(name, _ast.Load(), **span), given, [], **span)

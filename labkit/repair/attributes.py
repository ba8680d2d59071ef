"""Rewrites of what a method keeps in its object, and what only in a variable."""

import ast
from collections.abc import Iterator

from labkit.repair.slips import OWNER
from labkit.repair.source import Function, Patch, Rewrite, Source, blocks, unique
from labkit.running.outline import lacking_self

LOCAL = "each call was given a variable of its own"
KEPT = "a line was added that keeps a new object in an attribute"


def attribute_edits(source: Source, function: Function) -> Iterator[Rewrite]:
    """Yield every such rewrite of a function."""
    yield from _own_variables(source, function)
    owner = source.parent[function]
    if isinstance(owner, ast.ClassDef):
        yield from _with_self(source, function, owner)
        yield from _new_object_kept(source, function)


def _attributes(function: Function) -> list[ast.Attribute]:
    return [node for node in ast.walk(function) if isinstance(node, ast.Attribute)]


def _own_variables(source: Source, function: Function) -> Iterator[Rewrite]:
    """Yield the function with an attribute that it sets, or all of them, made a local variable."""
    attributes = _attributes(function)
    stored = unique(source.code(node) for node in attributes if isinstance(node.ctx, ast.Store))
    groups = [[name] for name in stored]
    if len(stored) > 1:
        groups.append(stored)
    for group in groups:
        uses = [node for node in attributes if source.code(node) in group]
        yield source.rewrite(uses[0], LOCAL, 2.5, *(source.put(use, use.attr) for use in uses))


def _with_self(source: Source, method: Function, owner: ast.ClassDef) -> Iterator[Rewrite]:
    """Yield an assignment to an attribute, in place of one to a variable that is never read."""
    for store in lacking_self(owner):
        if source.function(store) is method:
            yield source.rewrite(store, OWNER, 1, source.put(store, f"self.{source.code(store)}"))


def _new_object_kept(source: Source, method: Function) -> Iterator[Rewrite]:
    """Yield `self.back = node`, or `self.items = longer`, at the end of each block."""
    held = unique(
        source.code(node) for node in _attributes(method) if source.code(node.value) == "self"
    )
    last_statements = [block[-1] for node in ast.walk(method) for block in blocks(node)]
    for name in _made_in(method):
        for last in last_statements:
            if isinstance(last, ast.Return | ast.Raise) or not source.starts_its_line(last):
                continue
            at = source.whole_lines(last)[1]
            for attribute in held:
                patch = Patch(at, at, f"{source.indent(last)}{attribute} = {name}\n")
                yield source.rewrite(last, KEPT, 2, patch)


def _made_in(method: Function) -> list[str]:
    """Return the variables that get a new node, or a new array."""
    names = []
    for node in ast.walk(method):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name())):
                names.append(name)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.BinOp(left=ast.List())):
                names.append(name)
    return unique(names)

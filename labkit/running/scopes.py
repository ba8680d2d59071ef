"""What a program's names are for: its status codes, and its locals that hide an outer name."""

import ast
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from labkit.running.outline import (
    FUNCTION,
    Definition,
    Outline,
    attributes_in,
    name_of,
    outer_names,
    own_nodes,
)
from labkit.running.trace import Place


class Shadowing(NamedTuple):
    """A local variable that was perhaps meant to be an attribute, or else a global."""

    store: ast.Assign
    name: str
    is_of_an_attribute: bool
    is_lost: bool  # its function never uses it, other than to fill it


def status_codes(outline: Outline) -> set[str]:
    """Return the names that are set once, outside any function, and that some function returns."""
    nodes = [node for tree in outline.trees.values() for node in ast.walk(tree)]
    times_set = Counter(name_of(n) for n in nodes if isinstance(getattr(n, "ctx", 0), ast.Store))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    constants = set()
    scopes: list[ast.Module | ast.ClassDef] = [*outline.trees.values(), *classes]
    for statement in (one for scope in scopes for one in scope.body):
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if _is_a_number(value):
                constants.add(name)
    returned = {name_of(node.value) for node in nodes if isinstance(node, ast.Return)}
    return {name for name in constants & returned if times_set[name] == 1}


def _is_a_number(node: ast.expr) -> bool:
    """Return whether a value is written as a whole number, or is left to an Enum to choose."""
    text = ast.unparse(node)
    return text.lstrip("-").isdigit() or text.endswith("auto()")


@lru_cache(maxsize=8)
def shadowings(outline: Outline) -> dict[Place, Shadowing]:
    """Return each such assignment in a program."""
    functions = [one for one in outline.definitions if isinstance(one.node, FUNCTION)]
    read = {(one.file, name) for one in functions for name in _outer_reads(one.node)}
    found = {}
    for function in functions:
        attributes = _attributes_read(function.owner)
        of_the_file = variables_set(outline.trees[function.file])
        for store, name in _local_assignments(function.node):
            is_a_global = name in of_the_file and (function.file, name) in read
            if name in attributes or is_a_global:
                is_lost = not _is_used(function.node, store, name)
                found[Place(function.file, store.lineno)] = Shadowing(
                    store, name, not is_a_global, is_lost
                )
    return found


def _local_assignments(function: ast.AST) -> Iterator[tuple[ast.Assign, str]]:
    """Yield those to one variable, less a parameter and a mere `size = self.size`."""
    others = outer_names(function) | _parameters(function)
    for node in own_nodes(function):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name not in others:
                if getattr(value, "attr", "") != name:
                    yield node, name


def _is_used(function: ast.AST, store: ast.Assign, name: str) -> bool:
    nodes = set(ast.walk(function)) - set(ast.walk(store))
    filled = {_what_is_filled(node) for node in nodes}
    return any(isinstance(node, ast.Name) and node.id == name for node in nodes - filled)


def _what_is_filled(node: ast.AST) -> ast.AST | None:
    """Return the `grid` of `grid[row][column] = 0`, or of `grid.append(row)`."""
    match node:
        case ast.Subscript(value=whole, ctx=ast.Store()) | ast.Attribute(whole, "append"):
            while isinstance(whole, ast.Subscript):
                whole = whole.value
            return whole
    return None


def _attributes_read(owner: Definition | None) -> set[str]:
    """Return what a class reads of its own objects, less the methods that it calls."""
    nodes = list(ast.walk(owner.node)) if owner and isinstance(owner.node, ast.ClassDef) else []
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    of_self = [n for n in nodes if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "self"]
    return attributes_in(set(of_self) - called, ast.Load)


def _outer_reads(function: ast.AST) -> set[str]:
    """Return the names that a function reads, and that are not its own variables."""
    local = (variables_set(function) | _parameters(function)) - outer_names(function)
    return {node.id for node in own_nodes(function) if isinstance(node, ast.Name)} - local


def variables_set(scope: ast.AST) -> set[str]:
    """Return the variables that a module or a function itself sets."""
    names = (node for node in own_nodes(scope) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _parameters(function: ast.AST) -> set[str]:
    return {node.arg for node in own_nodes(function) if isinstance(node, ast.arg)}

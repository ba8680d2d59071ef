"""Telling a mend from an edit that passes by switching the student's code off."""

import ast
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from labkit.repair.guide import Seen
from labkit.repair.source import Function, Source


class Piece(NamedTuple):
    """A statement or a test."""

    file: str
    function: str
    text: str
    is_a_part: bool  # a comparison that decides no `if`


def switches_code_off(
    old: Sequence[Source], before: list[Seen], new: Sequence[Source], after: list[Seen]
) -> bool:
    """Return whether an edit leaves a statement that no longer runs, or a test that is constant."""
    # Once a dialogue has gone wrong, what it types next reaches code that no right run would.
    before = [run for run in before if run.passed or run.probe.essential]
    edited = {name for name, _ in _functions(new) - _functions(old)}
    idle = _idle(new, after) - _idle(old, before)
    # A mere comparison elsewhere may be one that only the mistake made false.
    return any(not piece.is_a_part or piece.function in edited for piece in idle)


def _functions(sources: Sequence[Source]) -> set[tuple[str, str]]:
    """Return the name and the text of each function."""
    nodes = [(source, node) for source in sources for node in source.nodes]
    return {(node.name, source.code(node)) for source, node in nodes if isinstance(node, Function)}


def _idle(sources: Sequence[Source], seen: list[Seen]) -> Counter[Piece]:
    """Count the statements that never ran, and the tests that never came out both ways."""
    covered = frozenset().union(*(run.covered for run in seen))
    idle: Counter[Piece] = Counter()
    for source in sources:
        for number, node in enumerate(source.nodes):
            outcomes = _outcomes(source, node)
            if any((source.name, number, outcome) not in covered for outcome in outcomes):
                function = source.function(node)
                name = function.name if function else ""
                idle[Piece(source.name, name, _text(node), _is_a_part(source, node))] += 1
    return idle


def _outcomes(source: Source, node: ast.AST) -> list[bool | None]:
    """Return what a node should be seen to do: a statement runs, and a test goes both ways."""
    if not isinstance(node, ast.stmt | ast.expr):
        return []
    if any(isinstance(outer, ast.ExceptHandler) for outer in source.above(node)):
        return []  # it may well have run only because of the mistake
    if isinstance(node, ast.stmt):
        return [None]
    outer = source.parent[node]
    is_a_test = isinstance(outer, ast.If | ast.IfExp) and outer.test is node
    return [True, False] if is_a_test or isinstance(node, ast.Compare) else []


def _is_a_part(source: Source, node: ast.AST) -> bool:
    tests = (getattr(outer, "test", None) for outer in source.above(node))
    return isinstance(node, ast.Compare) and not set(tests) & set(source.above(node))


def _text(node: ast.AST) -> str:
    """Return a node's text, without that of any block inside it."""
    if isinstance(node, Function | ast.ClassDef):
        return node.name
    return ast.unparse(node).partition("\n")[0]

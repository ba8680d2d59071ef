"""All the edits of a program, in the order in which they are worth trying."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt

from labkit.repair.conditions import conditions
from labkit.repair.expressions import Expressions
from labkit.repair.guide import Seen, Vocabulary
from labkit.repair.names import Names
from labkit.repair.source import Code, Function, Rewrite, Source, variables_in
from labkit.repair.statements import Statements
from labkit.running.outline import called_name

MOST_PLACES = 4  # in which one mistake is mended by one edit

# How much rarer an edit may be, and be tried as soon, for where it lies.
BY_COVERAGE = 2
BY_DISTANCE = {0: 1.75, 1: 1.5}  # in lines from a finding's cause
IN_THE_SAME_FUNCTION = 0.75
IN_ITS_HELPER = 1

Line = tuple[str, int]


def ranked_edits(
    sources: Sequence[Source], guide: Vocabulary, seen: list[Seen], target: Seen, places: list[Line]
) -> list[Rewrite]:
    """Return the edits that could change the target's run: common ones in likely places first.

    `places` are the lines that a finding points to, likeliest first.
    """
    names = Names(sources, guide)
    ranked: list[tuple[float, Rewrite]] = []
    for source in sources:
        doubt = _doubt(source, seen, target, places)
        for rewrite in edits(source, names, set(doubt)):
            if reached := [doubt[line] for line in rewrite.lines if line in doubt]:
                ranked.append((rewrite.rarity - max(reached), rewrite))
    ranked.sort(key=lambda pair: pair[0])
    first_of_each = {(r.file, r.patches): r for _, r in reversed(ranked)}
    return [
        rewrite for _, rewrite in ranked if first_of_each[rewrite.file, rewrite.patches] is rewrite
    ]


def edits(source: Source, names: Names, reached: set[int]) -> Iterator[Rewrite]:
    """Yield the edits of the functions that hold any of these lines."""
    alike: dict[object, list[Rewrite]] = defaultdict(list)
    for rewrite, function, shape in _single_edits(source, names, reached):
        if any(source.text[start:end] != text for start, end, text in rewrite.patches):
            yield rewrite
            for scope in (rewrite.lines, function, "file") if rewrite.pattern else ():
                alike[rewrite.kind, rewrite.pattern, shape, scope].append(rewrite)
    for group in alike.values():
        if 1 < len(group) <= MOST_PLACES and (joined := _joined(group)):
            yield joined


def _single_edits(
    source: Source, names: Names, reached: set[int]
) -> Iterator[tuple[Rewrite, Function | None, str]]:
    """Yield each edit of one place, with its function and the shape of what it changes."""
    statements = [node for node in source.nodes if isinstance(node, ast.stmt)]
    functions = dict.fromkeys(source.function(n) for n in statements if n.lineno in reached)
    for function in functions:
        yield from (
            (rewrite, function, "") for rewrite in Statements(source, names, function).all()
        )
    expressions = Expressions(source, names)
    for node in source.nodes:
        function = source.function(node)
        if isinstance(node, Code) and function in functions and _is_logic(source, node):
            rewrites = list(expressions.operators(node))
            if isinstance(node, ast.expr):
                rewrites += [*expressions.of(node), *conditions(source, names, node)]
            shape = _shape(source, node) if rewrites else ""
            yield from ((rewrite, function, shape) for rewrite in rewrites)


def _joined(group: list[Rewrite]) -> Rewrite | None:
    """Return the one edit that makes all of these, unless they overlap."""
    patches = sorted({patch for rewrite in group for patch in rewrite.patches})
    if any(one.end > other.start for one, other in pairwise(patches)):
        return None
    lines = tuple(line for rewrite in group for line in rewrite.lines)
    return replace(group[0], rarity=group[0].rarity + 0.5, patches=tuple(patches), lines=lines)


def _is_logic(source: Source, node: ast.expr | ast.stmt) -> bool:
    """Return whether a node is more than a type hint, a docstring or a part of a message."""
    for inner in source.above(node):
        outer = source.parent.get(inner)
        if inner in (getattr(outer, "annotation", None), getattr(outer, "returns", None)):
            return False
        if isinstance(inner, ast.JoinedStr | ast.Raise) or called_name(inner) == "input":
            return inner is node and not isinstance(inner, ast.JoinedStr)
    return not (isinstance(node, ast.Constant) and isinstance(source.parent[node], ast.Expr))


def _shape(source: Source, node: ast.AST) -> str:
    """Return what two pieces of code have in common if one is the other with other names."""
    if isinstance(node, ast.Name | ast.Constant):
        outer = source.parent[node]
        place = list(ast.iter_child_nodes(outer)).index(node)
        return f"{type(outer).__name__} {place} {source.code(node)}"
    return " ".join(type(part).__name__ for part in ast.walk(node))


def _doubt(source: Source, seen: list[Seen], target: Seen, places: list[Line]) -> dict[int, float]:
    """Return how much each statement that the target reached is suspected, by its first line."""
    statements: dict[int, ast.stmt] = {}  # by each of their lines
    for node in source.nodes:  # outer statements come first
        if isinstance(node, ast.stmt):
            statements |= dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), node)

    def reached(run: Seen) -> set[int]:
        return {statements[n].lineno for n in run.lines.get(source.name, ()) if n in statements}

    failed = Counter(line for run in seen if not run.passed for line in reached(run))
    passed = Counter(line for run in seen if run.passed for line in reached(run))
    failures = sum(not run.passed for run in seen)
    if target.ending and target.ending.kind == "error":
        places = [*places, target.ending.place]
    causes = [statements[n] for file, n in places if file == source.name and n in statements]
    doubt = {}
    for line in reached(target):
        # Ochiai's measure: the runs that fail reach this line, and those that pass do not.
        coverage = failed[line] / sqrt(failures * (failed[line] + passed[line]))
        nearness = [
            _nearness(source, statements[line], cause) / sqrt(rank)
            for rank, cause in enumerate(causes, start=1)
        ]
        doubt[line] = BY_COVERAGE * coverage + max(nearness, default=0)
    return doubt


def _nearness(source: Source, statement: ast.stmt, cause: ast.stmt) -> float:
    function = source.function(statement)
    if function is source.function(cause):
        return BY_DISTANCE.get(abs(statement.lineno - cause.lineno), IN_THE_SAME_FUNCTION)
    head = getattr(cause, "test", None) or getattr(cause, "iter", None) or cause
    if function is None:  # then it may set a global that is read there
        shared = variables_in(statement, ast.Store) & variables_in(head, ast.Load)
        return IN_ITS_HELPER if shared else 0
    return IN_ITS_HELPER if function.name in map(called_name, ast.walk(head)) else 0

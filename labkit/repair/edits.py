"""All the edits of a program, in the order in which they are worth trying."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt

from labkit.repair.conditions import conditions
from labkit.repair.expressions import Expressions
from labkit.repair.guide import Guide, Seen
from labkit.repair.names import Names
from labkit.repair.source import Code, Function, Rewrite, Source, called_name
from labkit.repair.statements import Statements

MOST_PLACES = 4  # in which one mistake is mended by one edit
Line = tuple[str, int]


def ranked_edits(
    sources: Sequence[Source], guide: Guide, seen: list[Seen], target: Seen, places: list[Line]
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
    expressions = Expressions(source, names)
    alike: dict[object, list[Rewrite]] = defaultdict(list)
    statements = [node for node in source.nodes if isinstance(node, ast.stmt)]
    functions = dict.fromkeys(source.function(n) for n in statements if n.lineno in reached)
    found = [(r, f, "") for f in functions for r in Statements(source, names, f).all()]
    for node in source.nodes:
        function = source.function(node)
        if isinstance(node, Code) and function in functions and _is_logic(source, node):
            rewrites, shape = list(expressions.operators(node)), _shape(source, node)
            if isinstance(node, ast.expr):
                rewrites += [*expressions.of(node), *conditions(source, names, node)]
            found += [(rewrite, function, shape) for rewrite in rewrites]
    for rewrite, function, shape in found:
        if any(source.text[start:end] != text for start, end, text in rewrite.patches):
            yield rewrite
            for scope in (rewrite.lines, function, "file") if rewrite.pattern else ():
                alike[rewrite.kind, rewrite.pattern, shape, scope].append(rewrite)
    for group in alike.values():
        patches = sorted({patch for rewrite in group for patch in rewrite.patches})
        overlap = any(one.end > two.start for one, two in zip(patches, patches[1:], strict=False))
        if 1 < len(group) <= MOST_PLACES and not overlap:
            lines = tuple(line for rewrite in group for line in rewrite.lines)
            yield replace(group[0], rarity=group[0].rarity + 0.5, patches=(*patches,), lines=lines)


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
    first_lines: dict[int, int] = {}
    homes: dict[int, Function | None] = {}
    for node in source.nodes:  # outer statements come first
        if isinstance(node, ast.stmt):
            first_lines |= dict.fromkeys(
                range(node.lineno, (node.end_lineno or 0) + 1), node.lineno
            )
            homes[node.lineno] = source.function(node)

    def reached(run: Seen) -> set[int]:
        return {first_lines[n] for n in run.lines.get(source.name, ()) if n in first_lines}

    # Ochiai's measure: a line is suspect if the runs that fail reach it and those that pass do not.
    failed = Counter(line for run in seen if not run.passed for line in reached(run))
    passed = Counter(line for run in seen if run.passed for line in reached(run))
    failures = sum(not run.passed for run in seen)
    doubt = {
        line: 3 * failed[line] / sqrt(failures * (failed[line] + passed[line]))
        for line in reached(target)
    }
    ended = [(target.ending.file, target.ending.line)] if target.ending else []
    pointed = [first_lines.get(n, 0) for file, n in (*ended, *places) if file == source.name]
    for line in doubt:
        same_line = [1 / rank for rank, at in enumerate(pointed, start=1) if at == line]
        near = [1 / rank for rank, at in enumerate(pointed, 1) if homes.get(at, 0) is homes[line]]
        doubt[line] += max(same_line, default=0) / 2 + max(near, default=0) / 2
    return doubt

"""Rewrites of one condition: its sense, its grouping, and a part that it lacks or has too many."""

import ast
from collections.abc import Iterator
from itertools import pairwise, product

from labkit.repair.expressions import GROUPING, LESS, ORDER
from labkit.repair.names import Names
from labkit.repair.source import (
    AND,
    COMPARISON,
    NOT,
    OR,
    SUM,
    Rewrite,
    Source,
    parameters,
    tightness,
    unique,
)
from labkit.running.outline import called_name

SENSE = "a test was turned around"
EXACT = "a test of truth became a comparison"
BY_TRUTH = "a comparison became a test of truth"
MORE = "one more thing was tested"
BOUNDED = "an index was tested before it is used"
LISTED = "the items of a list were separated by commas"
APART = "a space was put between two lines of cells"
ASKED = "a fixed answer became a call of one of your functions"
SPELLED_OUT = "a comparison was written out on both sides of `and` or `or`"

# A new text for the expression: its kind, rarity, text and tightness, and the mistake's pattern.
Option = tuple[str, float, str, int, str]


def conditions(source: Source, names: Names, node: ast.expr) -> Iterator[Rewrite]:
    """Yield the rewrites of an expression that is tested, or that gathers things to test."""
    options = list(_gathering(source, names, node))
    if isinstance(node, ast.BoolOp):
        options += [*_grouping(source, node), *_spelled_out(source, node)]
    if _is_a_condition(source, node):
        options += _senses(source, node)
        options += [*_guards(source, names, node), *_additions(source, names, node)]
        options += _within_bounds(source, node)
    for kind, rarity, text, binding, pattern in options:
        yield source.rewrite(node, kind, rarity, source.put(node, text, binding), pattern=pattern)


def _is_a_condition(source: Source, node: ast.expr) -> bool:
    outer = source.parent[node]
    if isinstance(node, ast.Compare | ast.BoolOp) or tightness(node) == NOT:
        return True
    if isinstance(outer, ast.Return | ast.GeneratorExp | ast.ListComp):
        return isinstance(node, ast.Call | ast.Name | ast.UnaryOp)
    is_test = getattr(outer, "test", None) is node or node in getattr(outer, "ifs", ())
    return is_test or isinstance(outer, ast.BoolOp) or tightness(outer) == NOT


def _senses(source: Source, node: ast.expr) -> Iterator[Option]:
    match node:
        case ast.UnaryOp(op=ast.Not(), operand=inner):
            yield SENSE, 1.5, source.code(inner), tightness(inner), "without not"
            yield EXACT, 2.5, f"{source.code(inner, SUM)} is None", COMPARISON, "is None"
            yield EXACT, 3, f"{source.code(inner, SUM)} is False", COMPARISON, "is False"
        case ast.UnaryOp(op=ast.Invert(), operand=inner):
            yield SENSE, 0.5, f"not {source.code(inner, NOT)}", NOT, "not for ~"
        case ast.Compare(left=inner, comparators=[ast.Constant(value=None | bool())]):
            yield BY_TRUTH, 2, f"not {source.code(inner, NOT)}", NOT, "falsy"
            yield BY_TRUTH, 2, source.code(inner), tightness(inner), "truthy"
        case ast.Compare():
            pass  # another operator turns it round
        case _:
            yield SENSE, 2, f"not {source.code(node, NOT)}", NOT, "not"
            if isinstance(node, ast.Name | ast.Call | ast.Attribute):
                rarities = {"is not None": 2.5, "!= -1": 3.5, "is None": 3.5}
                if called_name(node) == "find":
                    rarities["!= -1"] = 0.5
                for test, rarity in rarities.items():
                    yield EXACT, rarity, f"{source.code(node)} {test}", COMPARISON, test


def _grouping(source: Source, node: ast.BoolOp) -> Iterator[Option]:
    binding = tightness(node)
    word, other = (" or ", " and ") if binding == OR else (" and ", " or ")
    parts = [source.code(value, binding) for value in node.values]
    for index in range(len(parts)):
        yield LESS, 3, word.join(parts[:index] + parts[index + 1 :]), binding, ""
    if len(parts) == 2:
        yield ORDER, 3, word.join(reversed(parts)), binding, "the other way round"
    first, last = node.values[0], node.values[-1]
    if isinstance(first, ast.UnaryOp) and isinstance(first.op, ast.Not):  # not a and b
        inner = word.join([source.code(first.operand, binding), *parts[1:]])
        yield GROUPING, 2, f"not ({inner})", NOT, "not of all"
    if isinstance(last, ast.BoolOp):  # a or b and c
        inner = word.join([*parts[:-1], source.code(last.values[0])])
        rest = [source.code(value, AND) for value in last.values[1:]]
        yield GROUPING, 2, other.join([f"({inner})", *rest]), OR, "grouped left"
    if isinstance(first, ast.BoolOp):  # a and b or c
        inner = word.join([source.code(first.values[-1]), *parts[1:]])
        rest = [source.code(value, AND) for value in first.values[:-1]]
        yield GROUPING, 2, other.join([*rest, f"({inner})"]), OR, "grouped right"


def _spelled_out(source: Source, node: ast.BoolOp) -> Iterator[Option]:
    """Yield `x == 1 or x == 2` for `x == 1 or 2`, as English has it."""
    first, last = node.values[0], node.values[-1]
    if isinstance(last, ast.Compare) and not isinstance(first, ast.Compare):
        test = last
        before, _, after = source.code(test).partition(source.code(test.left))
    elif isinstance(first, ast.Compare) and not isinstance(last, ast.Compare):
        test = first
        before, _, after = source.code(test).rpartition(source.code(test.comparators[-1]))
    else:
        return
    tests = [
        source.code(value) if value is test else before + source.code(value) + after
        for value in node.values
    ]
    for joint in (" or ", " and ") if tightness(node) == OR else (" and ", " or "):
        yield SPELLED_OUT, 1, joint.join(tests), OR, "spelled out"


def _guards(source: Source, names: Names, node: ast.expr) -> Iterator[Option]:
    """Yield a condition that leaves out an empty cell, or the cell itself."""
    own = source.code(node, AND)
    if isinstance(node, ast.Compare | ast.Subscript | ast.Call | ast.UnaryOp):
        inside = [inner for inner in ast.walk(node) if isinstance(inner, ast.expr)]
        values = [inner for inner in inside if isinstance(source.parent[inner], ast.Compare)]
        values += [inner for inner in inside if isinstance(inner, ast.Name)]
        rarity = 2 if isinstance(node, ast.Compare) else 4
        for value in unique(source.code(inner, SUM) for inner in values)[:3]:
            for empty in names.empties[:2]:
                yield MORE, rarity, f"{value} != {empty} and {own}", AND, f"not {empty}"
                yield MORE, rarity + 1, f"{value} == {empty} or {own}", OR, f"or {empty}"
    for cell in _cells_given(node):
        for empty in names.empties[:1]:
            yield MORE, 2.5, f"{source.code(cell)} != {empty} and {own}", AND, f"not {empty}"
    match node:  # as in `len(three) == 1`
        case ast.Compare(left=ast.Call(func=ast.Name(id="len"), args=[items]), ops=[ast.Eq()]):
            for empty in names.empties[:1]:
                yield MORE, 2.5, f"{own} and {empty} not in {source.code(items)}", AND, "not in"
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq):
        variables = names.variables(source, source.function(node))
        used = unique(inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name))
        plain = [name for name, has_parts in variables.items() if not has_parts]
        for one, other in product(used, plain):
            if one in plain and other not in used:
                yield MORE, 4, f"{one} != {other} and {own}", AND, "not itself"
        function = source.function(node)
        given = [name for name in parameters(function) if name not in used] if function else []
        own_cells = [f"({a}, {b})" for a, b in pairwise(given) if a in plain and b in plain]
        own_cells += [name for name in given if name not in plain]  # which may be a pair
        for (row, column), own_cell in product(names.pairs(function), own_cells):
            if row in used and column in used:
                cells = f"({row}, {column}) != {own_cell}"
                yield MORE, 2, f"{cells} and {own}", AND, "not its own cell"


def _cells_given(node: ast.expr) -> list[ast.expr]:
    """Return what may be a cell's value in a test: an item that it takes, or a last argument."""
    items = [inner for inner in ast.walk(node) if isinstance(inner, ast.Subscript)]
    call = node.operand if isinstance(node, ast.UnaryOp) else node
    last = call.args[-1:] if isinstance(call, ast.Call) else []
    return [*items[:1], *(one for one in last if isinstance(one, ast.Name))]


def _within_bounds(source: Source, node: ast.expr) -> Iterator[Option]:
    """Yield a comparison of `line[i - 1]` or `line[i + 1]` that first tests the index."""
    own = source.code(node, AND)
    for inner in ast.walk(node) if isinstance(node, ast.Compare) else ():
        match inner:
            case ast.Subscript(slice=ast.BinOp(index, ast.Sub(), ast.Constant(value=step))):
                test = f"{source.code(index, SUM)} >= {step!r}"
                yield BOUNDED, 2, f"{test} and {own}", AND, "not before the start"
            case ast.Subscript(value=items, slice=ast.BinOp(op=ast.Add()) as index):
                test = f"{source.code(index)} < len({source.code(items)})"
                yield BOUNDED, 2, f"{test} and {own}", AND, "not past the end"


def _additions(source: Source, names: Names, node: ast.expr) -> Iterator[Option]:
    """Yield a condition together with its mirror image, or with a test that is not used."""
    own = source.code(node, AND)
    for rank, text in enumerate(names.mirrored(own, source.function(node))):
        yield MORE, 2 + rank / 4, f"{own} and {text}", AND, f"and {text}"
        yield MORE, 2 + rank / 4, f"{own} or {text}", OR, f"or {text}"
    if tightness(source.parent[node]) > NOT:
        for call, is_unused in names.calls(source, node):
            rarity = 2 if is_unused else 4.5
            for text in (call, f"not {call}"):
                yield MORE, rarity, f"{own} and {text}", AND, ""
                yield MORE, rarity, f"{own} or {text}", OR, ""


def _gathering(source: Source, names: Names, node: ast.expr) -> Iterator[Option]:
    """Yield a list or a sum with one more member, and a constant answer worked out instead."""
    text, function = source.code(node), source.function(node)
    match node:
        case ast.List(elts=[ast.BoolOp(values=members)]):  # `[BLUE or WHITE]`
            yield LISTED, 1, f"[{', '.join(map(source.code, members))}]", tightness(node), ""
        case ast.List(elts=[*_, last]) | ast.Tuple(elts=[*_, last]) if len(node.elts) < 4:
            cut = source.span(last)[1] - source.span(node)[0]
            unused = [call for call, is_unused in names.calls(source, node) if is_unused]
            for other in (*names.mirrored(source.code(last), function)[:4], *unused):
                yield MORE, 2.5, f"{text[:cut]}, {other}{text[cut:]}", tightness(node), ""
            for index in range(len(node.elts) if len(node.elts) > 2 else 0):
                rest = [source.code(e) for e in node.elts[:index] + node.elts[index + 1 :]]
                yield LESS, 3, f"({', '.join(rest)})", tightness(node), ""
        case ast.BinOp(op=ast.Add() | ast.BitOr(), right=ast.Call() | ast.Subscript() as last):
            sign = "+" if isinstance(node.op, ast.Add) else "|"
            others = [(3, other) for other in names.mirrored(source.code(last), function)[:4]]
            others += [(2 if unused else 3, call) for call, unused in names.calls(source, node)]
            for rarity, other in others:
                yield MORE, rarity, f"{text} {sign} {other}", SUM, ""
            if sign == "+" and isinstance(node.left, ast.Call):  # it may join two lines
                yield APART, 3, f'{source.code(node.left)} + " " + {source.code(last)}', SUM, ""
        case ast.Constant(value=bool()) if isinstance(source.parent[node], ast.Return):
            for call, is_unused in names.calls(source, node):
                yield ASKED, 2 if is_unused else 3.5, call, tightness(node), ""

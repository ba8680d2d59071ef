"""Rewrites of one expression: its operators, bounds, names and copies."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations

from labkit.repair.names import Names
from labkit.repair.source import ATOM, PRODUCT, SUM, Patch, Rewrite, Source, called_name, tightness

OPERATOR = "another operator"
BOUND = "another number or bound"
NAME = "one name or value for another"
ORDER = "two things the other way round"
COPY = "a copy in place of shared data"
LESS = "a part left out"
CONVERSION = "a call or conversion that was missing"

# What each operator may have been meant to be, likeliest first.
_OPERATORS = {
    "<": "<=, >, !=, >=, ==",
    "<=": "<, >=, ==, >",
    ">": ">=, <, !=, <=, ==",
    ">=": ">, <=, ==, <",
    "==": "!=, >=, <=, >, <, in",
    "!=": "==, >, <, >=, <=",
    "in": "not in, ==",
    "not in": "in, !=",
    "is": "==, is not",
    "is not": "!=, is",
    "and": "or",
    "or": "and",
    "+": "-, *",
    "-": "+",
    "*": "+, //, **",
    "**": "*",
    "/": "//, %",
    "//": "%, *, /",
    "%": "//",
    "|": "&, ^",
    "&": "|",
    "^": "|, &",
    "<<": ">>",
    ">>": "<<",
    "+=": "-=, =",
    "-=": "+=",
    "|=": "&=, ^=, =",
    "&=": "|=, ^=",
    "=": "+=",
}


class Expressions:
    """The rewrites of the expressions in one file."""

    def __init__(self, source: Source, names: Names) -> None:
        self._source, self._names = source, names

    def of(self, node: ast.expr) -> Iterator[Rewrite]:
        """Yield the rewrites of one expression."""
        for family in (self._leaves, self._bounds, self._arithmetic, self._order, self._wrapping):
            yield from family(node)

    def operators(self, node: ast.expr | ast.stmt) -> Iterator[Rewrite]:
        """Yield an expression or an assignment with another operator."""
        match node:
            case ast.Compare():
                parts = [node.left, *node.comparators]
            case ast.BoolOp(values=parts):
                pass
            case ast.BinOp(left=left, right=right) | ast.AugAssign(target=left, value=right):
                parts = [left, right]
            case ast.Assign(targets=[left], value=ast.Constant(value=1) | ast.Call() as right):
                parts = [left, right]
            case _:
                return
        source = self._source
        together: dict[tuple[str, str], list[Patch]] = {}
        for before, after in zip(parts, parts[1:], strict=False):
            start, end = source.span(before)[1], source.span(after)[0]
            found = re.compile(r"not\s+in|is\s+not|[a-z]+|[-+*/%<>=!&|^]+").search(
                source.text, start, end
            )
            old = " ".join(found[0].split()) if found else ""
            for rank, new in enumerate(filter(None, _OPERATORS.get(old, "").split(", "))):
                assert found
                patch, rarity = Patch(*found.span(), new), 1 + min(rank, 2) + 2 * (old == "=")
                together.setdefault((old, new), []).append(patch)
                yield source.rewrite(node, OPERATOR, rarity, patch, pattern=f"{old} {new}")
        for patches in together.values():
            if len(patches) > 1:
                yield source.rewrite(node, OPERATOR, 1, *patches)

    def _put(
        self, node: ast.expr, kind: str, rarity: float, form: str, binding: int = ATOM
    ) -> Rewrite:
        """Return the rewrite that puts `form` in a node's place. `@` in it is the node's text."""
        inner = self._source.code(node, binding if form[0] == "@" else 0)
        patch = self._source.put(node, form.replace("@", inner), binding)
        return self._source.rewrite(node, kind, rarity, patch, pattern=form)

    def _leaves(self, node: ast.expr) -> Iterator[Rewrite]:
        source, names = self._source, self._names
        function, text = source.function(node), source.code(node)
        others: list[tuple[float, str]] = []
        match node:
            case ast.Constant(value=bool(truth)):
                others = [(1, str(not truth))]
            case ast.Constant(value=int(number)):
                near = [(1 + 2 * (abs(step) - 1), number + step) for step in (1, -1, 2, -2)]
                for rarity, new in (*near, *((3.5, other) for other in names.numbers)):
                    yield self._put(node, BOUND, rarity, str(new))
            case ast.Constant(value=str(word)) if len(word) < 10:
                others = [(1.5, other) for other in names.mirrored(text, None)]
                if word.isdigit():
                    others += [(2, word), (2, f'"{word}{int(word[-1]) + 1}"'), (3, f'"{word[1:]}"')]
            case ast.Name(id=name):
                variables = names.variables(source, function)
                paired = [b if a == name else a for a, b in names.pairs(function) if name in (a, b)]
                others = [(1.5, twin) for twin in (*paired, *names.twins(name))]
                for other, has_parts in variables.items():
                    if name in variables or name.isupper():
                        others.append((3 if has_parts == variables.get(name) else 4.5, other))
                if name in names.functions:
                    others += [(3.5, other) for other in names.functions]
            case ast.Attribute(value=owner, attr=name):
                twins = [(1.5, twin) for twin in names.twins(name)]
                twins += [(4, other) for other in names.functions if name in names.functions]
                others = [(rarity, f"{source.code(owner, ATOM)}.{twin}") for rarity, twin in twins]
            case _:
                return
        if isinstance(node, ast.Constant) or text.isupper() or text in names.empties:
            others += [(2 if text in names.empties else 3.5, empty) for empty in names.empties]
        if type(getattr(node, "value", None)) is int or text.isupper():
            for size in names.sizes(function):
                yield self._put(node, BOUND, 3.5, size, PRODUCT)
        for rarity, other in others:
            yield self._put(node, NAME, rarity, other)

    def _bounds(self, node: ast.expr) -> Iterator[Rewrite]:
        outer = self._source.parent[node]
        if called_name(node) == "range" and isinstance(node, ast.Call) and node.args:
            arguments = list(map(self._source.code, node.args))
            if len(arguments) == 1:
                for start in (1, 2):
                    yield self._put(node, BOUND, 1.5, f"range({start}, {arguments[0]})")
                yield self._put(node, BOUND, 2.5, f"range(1, {arguments[0]} + 1)")
            else:
                yield self._put(node, BOUND, 2.5, f"range({arguments[1]})")
        if not isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.BinOp | ast.Subscript):
            return
        if self._has_parts(node) or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return
        match outer:
            case ast.Call(func=function) if function is not node:
                rarity = 1 if called_name(outer) == "range" else 3
            case ast.Slice() | ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]):
                rarity = 2
            case ast.Subscript() | ast.Compare() | ast.Tuple() | ast.Assign() | ast.BinOp():
                rarity = 3
            case _:
                return
        for step in ("+ 1", "- 1"):
            yield self._put(node, BOUND, rarity, f"@ {step}", SUM)
        for form, binding in (("@ - 2", SUM), ("@ // 2", PRODUCT), ("@ * @", PRODUCT)):
            yield self._put(node, BOUND, rarity + 1.5, form, binding)

    def _has_parts(self, node: ast.expr) -> bool:
        variables = self._names.variables(self._source, self._source.function(node))
        return isinstance(node, ast.Name) and variables.get(node.id, False)

    def _arithmetic(self, node: ast.expr) -> Iterator[Rewrite]:
        source = self._source
        if isinstance(node, ast.Name) and isinstance(source.parent[node], ast.BinOp):
            for number in {3} & set(self._names.numbers):
                for form in (f"@ * {number}", f"@ // {number}", f"@ // {number} * {number}"):
                    yield self._put(node, BOUND, 3.5, form, PRODUCT)
        if not isinstance(node, ast.BinOp):
            return
        left, right = source.code(node.left, SUM), source.code(node.right, ATOM)
        for side, kept in enumerate((node.left, node.right)):
            patch = source.put(node, source.code(kept), tightness(kept))
            by_one = isinstance(node.right, ast.Constant) and not side
            yield source.rewrite(node, LESS, 1.5 if by_one else 3.5, patch, pattern=f"side {side}")
        if isinstance(node.op, ast.FloorDiv | ast.Mod):
            yield self._put(node, BOUND, 1.5, f"@ * {right}", PRODUCT)
            patch = source.put(node, f"{left} - {left} % {right}", SUM)
            yield source.rewrite(node, BOUND, 2.5, patch, pattern="rounded down")
        for inner in (node.left, node.right):
            if isinstance(inner, ast.BinOp):
                (start, end), (first, last) = source.span(node), source.span(inner)
                if inner is node.left:
                    first, last = source.span(inner.right)[0], end
                else:
                    first, last = start, source.span(inner.left)[1]
                patches = Patch(first, first, "("), Patch(last, last, ")")
                yield source.rewrite(node, OPERATOR, 3, *patches, pattern="grouped")

    def _order(self, node: ast.expr) -> Iterator[Rewrite]:
        match node:
            case ast.Call(args=parts) | ast.Tuple(elts=parts) if len(parts) < 6:
                pairs = list(combinations(parts, 2))
            case ast.Subscript(value=ast.Subscript(slice=first), slice=second):
                pairs = [(first, second)]
            case ast.BinOp(left=first, right=second) | ast.IfExp(body=first, orelse=second):
                pairs = [(first, second)]
            case _:
                return
        source = self._source
        for number, (first, second) in enumerate(pairs):
            rarity = 1.5 if type(first) is type(second) and not self._has_parts(first) else 3.5
            patches = source.put(first, source.code(second)), source.put(second, source.code(first))
            yield source.rewrite(node, ORDER, rarity, *patches, pattern=f"swap {number}")

    def _wrapping(self, node: ast.expr) -> Iterator[Rewrite]:
        source = self._source
        outer = source.parent[node]
        is_value = isinstance(outer, ast.Assign | ast.Return) and outer.value is node
        is_argument = isinstance(outer, ast.Call) and node in outer.args
        inner: ast.expr | None = None
        match node:
            case ast.Call(args=[inner]) | ast.Call(func=ast.Attribute(value=inner), args=[]):
                pass
            case ast.Subscript(value=inner, slice=ast.Slice()) | ast.UnaryOp(operand=inner):
                pass
            case ast.BinOp(left=ast.List(elts=[ast.BinOp() | ast.List() as row]), op=ast.Mult()):
                count = source.code(node.right)
                yield self._put(node, COPY, 1, f"[{source.code(row)} for _ in range({count})]")
        if inner:
            yield source.rewrite(
                node, LESS, 3, source.put(node, source.code(inner), tightness(inner))
            )
        if inner and (isinstance(node, ast.Subscript) or called_name(node) in ("list", "copy")):
            yield self._put(node, COPY, 1.5, f"[part[:] for part in {source.code(inner)}]")
        if isinstance(node, ast.Name | ast.Attribute) and (is_value or is_argument):
            yield self._put(node, COPY, 3.5, "[part[:] for part in @]")
            yield self._put(node, COPY, 3.5, "@[:]")
        if isinstance(node, ast.Name | ast.Attribute) and getattr(outer, "func", None) is not node:
            name = source.code(node).rpartition(".")[2]
            if name in self._names.functions or name in dir(str):
                yield self._put(node, CONVERSION, 1.5, "@()")
        is_used = is_value or is_argument or isinstance(outer, ast.Compare)
        is_single = isinstance(node, ast.Name | ast.Subscript | ast.Call)
        if is_used and is_single and not self._has_parts(node):
            yield self._put(node, CONVERSION, 3.5, "int(@)")
            yield self._put(node, CONVERSION, 4, "str(@)")
        if is_value and isinstance(node, ast.Name | ast.Call):
            yield self._put(node, CONVERSION, 4, '"".join(@)')
            yield self._put(node, CONVERSION, 4, "list(@)")

"""Rewrites of one expression: its operators, bounds, names and copies."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from labkit.repair.names import Names
from labkit.repair.source import (
    ATOM,
    PRODUCT,
    SUM,
    Patch,
    Rewrite,
    Source,
    parameters,
    tightness,
    variables_in,
)
from labkit.running.outline import called_name

# These are titles, for a rewrite that cannot be quoted without the student's own names.
OPERATOR = "an operator was changed"
GROUPING = "the parts of an expression were grouped in another way"
BOUND = "a number was changed, or worked out in another way"
SIZE = "a fixed number became one that goes by the size"
NAME = "one name or value became another"
ORDER = "two things changed places"
STEP = "a step was moved from one index to the other"
FIELD = "a part of an object was used in place of the whole"
DEFAULT = "a call was told what to give when there are no items"
LINK = "one link more, or one less, was followed"
COPY = "what was one shared object became separate ones"
LAZY = "a list became a generator, so that the test stops at its first answer"
LESS = "a part was removed"
CONVERSION = "a missing call or conversion was added"

# Another text for an expression: its kind, rarity, text and tightness. `@` is the old text.
Form = tuple[str, float, str, int]
_MADE = ast.BinOp | ast.List | ast.ListComp | ast.Dict | ast.Call  # each time that it is worked out
_DEFAULTS = {"next": "None", "max": "default=0", "min": "default=0"}
_ITERATORS = ("map", "filter", "zip", "chain", "product", "reversed", "enumerate")
_SYMBOL = re.compile(r"not\s+in|is\s+not|[a-z]+|[-+*/%<>=!&|^]+")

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
    "and": "or, &",
    "or": "and, |",
    "+": "-, *, |",
    "-": "+",
    "*": "+, //, **",
    "**": "*",
    "/": "//, %",
    "//": "%, *, /",
    "%": "//",
    "|": "&, or, ^",
    "&": "|, and",
    "^": "|, &, **",
    "<<": ">>",
    ">>": "<<",
    "+=": "-=, =, |=",
    "-=": "+=",
    "|=": "&=, ^=, =",
    "&=": "|=, ^=",
    "^=": "|=",
    "=": "+=",
}


class Expressions:
    """The rewrites of the expressions in one file."""

    def __init__(self, source: Source, names: Names) -> None:
        self._source, self._names = source, names

    def of(self, node: ast.expr) -> Iterator[Rewrite]:
        """Yield the rewrites of one expression."""
        source = self._source
        families = (
            *(self._numbers, self._names_and_values, self._ranges, self._lengths, self._bounds),
            *(self._scalings, self._copies, self._conversions, self._links, self._fields),
        )
        for family in families:
            for kind, rarity, form, binding in family(node):
                inner = source.code(node, binding if form[0] == "@" else 0)
                patch = source.put(node, form.replace("@", inner), binding)
                yield source.rewrite(node, kind, rarity, patch, pattern=form)
        yield from self._arithmetic(node)
        yield from self._order(node)
        yield from self._corner(node)
        if inner_part := _wrapped(node):
            patch = source.put(node, source.code(inner_part), tightness(inner_part))
            yield source.rewrite(node, LESS, 3, patch, pattern="unwrapped")

    def operators(self, node: ast.expr | ast.stmt) -> Iterator[Rewrite]:
        """Yield an expression or an assignment with another operator."""
        source = self._source
        match node:  # `n =+ 1`
            case ast.Assign(targets=[target], value=ast.UnaryOp(op=ast.UAdd(), operand=step)):
                patch = Patch(source.span(target)[1], source.span(step)[0], " += ")
                yield source.rewrite(node, OPERATOR, 0.5, patch, pattern="=+ +=")
        together: dict[tuple[str, str], list[Patch]] = {}
        for place, (before, after) in enumerate(pairwise(_operands(node))):
            found = _SYMBOL.search(source.text, source.span(before)[1], source.span(after)[0])
            old = " ".join(found[0].split()) if found else ""
            if found is None or old not in _OPERATORS:
                continue
            if old == "+" and _holds_a_message(node):
                continue
            for rank, new in enumerate(_OPERATORS[old].split(", ")):
                patch = Patch(*found.span(), new)
                rarity: float = 3 if old == "=" else 1 + min(rank, 2)
                if old == "-" and _number(after) == 2:  # which was likelier meant to be 1
                    rarity += 0.25
                together.setdefault((old, new), []).append(patch)
                yield source.rewrite(node, OPERATOR, rarity, patch, pattern=f"{place} {old} {new}")
        for patches in together.values():
            if len(patches) > 1:
                yield source.rewrite(node, OPERATOR, 1, *patches)

    def _numbers(self, node: ast.expr) -> Iterator[Form]:
        source, number = self._source, _number(node)
        outer = source.parent[node]
        if number is not None:
            near = [(1, number + 1), (1, number - 1), (3, number + 2), (3, number - 2)]
            near = [] if number == 1 and isinstance(outer, ast.AugAssign) else near  # it counts
            for rarity, new in (*near, *((3.5, other) for other in self._names.numbers)):
                if new or not _ends_in_a_step(outer):  # where the step had better go
                    yield BOUND, rarity, str(new), ATOM
        if number is not None or source.code(node).isupper():
            is_in_a_range = called_name(outer) == "range"
            is_a_limit = is_in_a_range or isinstance(outer, ast.Compare | ast.Assign)
            is_a_size = number > 2 if number is not None else _is_ordering(outer)
            for size in self._names.sizes(source.function(node)):
                yield SIZE, 2 if is_a_limit and is_a_size else 3.5, size, PRODUCT

    def _names_and_values(self, node: ast.expr) -> Iterator[Form]:
        names, text = self._names, self._source.code(node)
        others = list(self._stand_ins(node))
        if text in names.empties:
            others += [(2, empty) for empty in names.empties]
        elif isinstance(node, ast.Constant) or text.isupper():
            is_blank = text in ('""', '" "', "''", "' '")
            others += [(1.5 if is_blank else 3.5, empty) for empty in names.empties]
        for rarity, other in others:
            yield NAME, rarity, other, ATOM

    def _stand_ins(self, node: ast.expr) -> Iterator[tuple[float, str]]:
        names = self._names
        match node:
            case ast.Constant(value=bool(truth)):
                yield 1, str(not truth)
            case ast.Constant(value=str(word)) if len(word) < 10:
                yield from ((1.5, other) for other in names.mirrored(self._source.code(node), None))
                if repeated := re.fullmatch(r"\[(\w+)\](\{\d+\})", word):  # any, in place of alike
                    yield 1.5, '"' + "|".join(one + repeated[2] for one in repeated[1]) + '"'
                if word.isdigit():
                    yield 2, word
                    yield 2, f'"{word}{int(word[-1]) + 1}"'
                    yield 3, f'"{word[1:]}"'
            case ast.Name():
                yield from self._other_names(node)
            case ast.Attribute(value=owner, attr=name):
                start = self._source.code(owner, ATOM)
                yield from ((1.5, f"{start}.{twin}") for twin in names.twins(name))
                if name in names.functions:
                    yield from ((4, f"{start}.{other}") for other in names.functions)

    def _other_names(self, node: ast.Name) -> Iterator[tuple[float, str]]:
        names, name, function = self._names, node.id, self._source.function(node)
        variables = names.variables(self._source, function)
        paired = [b if a == name else a for a, b in names.pairs(function) if name in (a, b)]
        yield from ((1.5, twin) for twin in (*paired, *names.twins(name)))
        if function and name in ("self", *parameters(function)):
            unread = set(parameters(function)) - variables_in(function, ast.Load)
            yield from ((1.5, other) for other in sorted(unread))
        if name in variables or name.isupper():
            for other, has_parts in variables.items():
                yield 3 if has_parts == variables.get(name) else 4.5, other
        if name in names.functions:
            yield from ((3.5, other) for other in names.functions)

    def _ranges(self, node: ast.expr) -> Iterator[Form]:
        match node:
            case ast.Call(func=ast.Name(id="range"), args=[end]):
                text = self._source.code(end)
                yield BOUND, 1.5, f"range(1, {text})", ATOM
                yield BOUND, 1.5, f"range(2, {text})", ATOM
                yield BOUND, 2.5, f"range(1, {text} + 1)", ATOM
            case ast.Call(func=ast.Name(id="range"), args=[_, end, *_]):
                yield BOUND, 2.5, f"range({self._source.code(end)})", ATOM
            case ast.Call(func=ast.Name(id=name), args=[items], keywords=[]) if name in _DEFAULTS:
                yield DEFAULT, 1.5, f"{name}({self._source.code(items)}, {_DEFAULTS[name]})", ATOM
            case ast.Call(func=ast.Attribute(attr="replace") as method, args=[old, new]):
                given = f"{self._source.code(old)}, {self._source.code(new)}"
                yield BOUND, 1.5, f"{self._source.code(method)}({given}, 1)", ATOM

    def _lengths(self, node: ast.expr) -> Iterator[Form]:
        """Yield `line[i : i + 3]` for `line[i:3]`, where other languages take a length."""
        match self._source.parent[node]:
            case ast.Slice(lower=ast.Name(id=start), upper=ast.Constant() as end) if end is node:
                yield BOUND, 1, f"{start} + @", SUM

    def _bounds(self, node: ast.expr) -> Iterator[Form]:
        may_be_a_number = ast.Name | ast.Attribute | ast.Call | ast.BinOp | ast.Subscript
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if not isinstance(node, may_be_a_number) or not is_read or self._has_parts(node):
            return
        match outer := self._source.parent[node]:
            case ast.Call(func=function) if function is not node:
                rarity = 1 if called_name(outer) == "range" else 3
            case ast.Slice() | ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]):
                rarity = 2
            case ast.Subscript() | ast.Compare() | ast.Tuple() | ast.Assign() | ast.BinOp():
                rarity = 3
            case _:
                return
        if not (_ends_in_a_step(node) or _ends_in_a_step(outer)):  # or that step can change
            yield BOUND, rarity, "@ + 1", SUM
            yield BOUND, rarity, "@ - 1", SUM
            yield BOUND, rarity + 1.5, "@ - 2", SUM
        yield BOUND, rarity + 1.5, "@ // 2", PRODUCT
        yield BOUND, rarity + 1.5, "@ * @", PRODUCT

    def _scalings(self, node: ast.expr) -> Iterator[Form]:
        """Yield what turns the number of a row into that of its box, or back."""
        is_an_operand = isinstance(self._source.parent[node], ast.BinOp)
        if isinstance(node, ast.Name) and is_an_operand and 3 in self._names.numbers:
            for form in ("@ * 3", "@ // 3", "@ // 3 * 3"):
                yield BOUND, 3.5, form, PRODUCT
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv | ast.Mod):
            yield BOUND, 1.5, f"@ * {self._source.code(node.right, ATOM)}", PRODUCT

    def _corner(self, node: ast.expr) -> Iterator[Rewrite]:
        """Yield `grid[a * 3 + r][b * 3 + c]` for `grid[a + r][b + c]`."""
        source = self._source
        match node:
            case ast.Subscript(
                ast.Subscript(slice=ast.BinOp(top, ast.Add())), ast.BinOp(left, ast.Add())
            ) if 3 in self._names.numbers:
                scaled = {one: f"{source.code(one, PRODUCT)} * 3" for one in (top, left)}
                patches = (source.put(one, text, PRODUCT) for one, text in scaled.items())
                yield source.rewrite(node, BOUND, 2, *patches, pattern="corner")

    def _copies(self, node: ast.expr) -> Iterator[Form]:
        source = self._source
        match node:
            case ast.BinOp(ast.List(elts=[row]), ast.Mult(), count) | ast.BinOp(
                count, ast.Mult(), ast.List(elts=[row])
            ) if isinstance(row, _MADE):
                yield COPY, 1, f"[{source.code(row)} for _ in range({source.code(count)})]", ATOM
            case ast.Call(args=[keys, part]) if called_name(node) == "fromkeys":
                yield COPY, 1, f"{{key: {source.code(part)} for key in {source.code(keys)}}}", ATOM
            case ast.Name() | ast.Attribute() if self._is_kept(node) or self._is_an_argument(node):
                yield COPY, 3.5, "[part[:] for part in @]", ATOM
                yield COPY, 3.5, "@[:]", ATOM
        is_shallow = isinstance(node, ast.Subscript) or called_name(node) in ("list", "copy")
        if is_shallow and (inner := _wrapped(node)):
            yield COPY, 1.5, f"[part[:] for part in {source.code(inner)}]", ATOM

    def _conversions(self, node: ast.expr) -> Iterator[Form]:
        outer = self._source.parent[node]
        if isinstance(node, ast.ListComp) and called_name(outer) in ("any", "all"):
            yield LAZY, 2, self._source.code(node)[1:-1], ATOM
        if isinstance(node, ast.Name | ast.Attribute) and getattr(outer, "func", None) is not node:
            name = node.id if isinstance(node, ast.Name) else node.attr
            if name in self._names.functions or hasattr(str, name):
                yield CONVERSION, 1.5, "@()", ATOM
            function = self._names.functions.get(name)
            if function and parameters(function):  # which its caller may well name alike
                yield CONVERSION, 2, f"@({', '.join(parameters(function))})", ATOM
        is_a_difference = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)
        is_a_result = called_name(node) in ("sum", *self._names.functions) and _is_ordering(outer)
        if is_a_result or (is_a_difference and not _ends_in_a_step(node)):
            yield CONVERSION, 2.5, "abs(@)", ATOM
        elif isinstance(outer, ast.Compare) and _is_a_sum(node):
            yield CONVERSION, 3, "abs(@)", ATOM
        if called_name(node) == "split":
            yield CONVERSION, 2, "[int(word) for word in @]", ATOM
        is_in_a_message = isinstance(outer, ast.BinOp) and _holds_a_message(outer)
        if is_in_a_message and isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
            yield CONVERSION, 1.5, "str(@)", ATOM
        is_kept = self._is_kept(node)
        is_used = is_kept or self._is_an_argument(node) or isinstance(outer, ast.Compare)
        is_single = isinstance(node, ast.Name | ast.Subscript | ast.Call)
        if is_used and is_single and not self._has_parts(node):
            yield CONVERSION, 3.5, "int(@)", ATOM
            yield CONVERSION, 4, "str(@)", ATOM
        if is_kept and isinstance(node, ast.Name | ast.Call | ast.GeneratorExp):
            is_used_up = isinstance(node, ast.GeneratorExp) or called_name(node) in _ITERATORS
            yield CONVERSION, 4, '"".join(@)', ATOM
            yield CONVERSION, 1.5 if is_used_up else 4, "list(@)", ATOM

    def _links(self, node: ast.expr) -> Iterator[Form]:
        """Yield a node of a linked list one further on, or one less far."""
        if not (isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)):
            return
        if node.attr in self._names.links:
            is_tested = isinstance(self._source.parent[node], ast.Compare)
            yield LINK, 2 if is_tested else 3, self._source.code(node.value), ATOM
        if self._is_kept(node) or self._is_an_argument(node):
            yield from ((LINK, 3, f"@.{link}", ATOM) for link in self._names.links)

    def _fields(self, node: ast.expr) -> Iterator[Form]:
        """Yield `color.value` for an object that is used whole, where other lines use its parts."""
        is_used = self._is_an_argument(node) or isinstance(self._source.parent[node], ast.Compare)
        if isinstance(node, ast.Name) and is_used:
            yield from ((FIELD, 2.5, f"@.{name}", ATOM) for name in self._names.fields(node.id))

    def _arithmetic(self, node: ast.expr) -> Iterator[Rewrite]:
        if not isinstance(node, ast.BinOp):
            return
        source = self._source
        for side, kept in enumerate((node.left, node.right)):
            patch = source.put(node, source.code(kept), tightness(kept))
            by_one = isinstance(node.right, ast.Constant) and not side
            yield source.rewrite(node, LESS, 1 if by_one else 3.5, patch, pattern=f"side {side}")
        if isinstance(node.op, ast.FloorDiv | ast.Mod):
            left, right = source.code(node.left, SUM), source.code(node.right, ATOM)
            patch = source.put(node, f"{left} - {left} % {right}", SUM)
            yield source.rewrite(node, BOUND, 2.5, patch, pattern="rounded down")
        start, end = source.span(node)
        groups = []
        if isinstance(node.left, ast.BinOp):
            groups.append((source.span(node.left.right)[0], end))
        if isinstance(node.right, ast.BinOp):
            groups.append((start, source.span(node.right.left)[1]))
        for first, last in groups:
            patches = Patch(first, first, "("), Patch(last, last, ")")
            yield source.rewrite(node, GROUPING, 3, *patches, pattern="grouped")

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
            are_alike = _sort_of(first) is _sort_of(second) and not self._has_parts(first)
            rarity = 1.5 if are_alike else 3.5
            patches = source.put(first, source.code(second)), source.put(second, source.code(first))
            yield source.rewrite(node, ORDER, rarity, *patches, pattern=f"swap {number}")
            yield from self._moved_steps(node, first, second)

    def _moved_steps(self, node: ast.expr, first: ast.expr, second: ast.expr) -> Iterator[Rewrite]:
        """Yield `r + 2, c` for `r, c + 2`, and the other way round."""
        source = self._source
        for stepped, plain in ((first, second), (second, first)):
            if isinstance(stepped, ast.BinOp) and isinstance(plain, ast.Name):
                start = source.code(stepped.left)
                if _ends_in_a_step(stepped) and source.code(stepped).startswith(start):
                    step = source.code(stepped).removeprefix(start)
                    patches = source.put(stepped, start), source.put(plain, plain.id + step, SUM)
                    yield source.rewrite(node, STEP, 2, *patches, pattern="step")

    def _has_parts(self, node: ast.expr) -> bool:
        variables = self._names.variables(self._source, self._source.function(node))
        return isinstance(node, ast.Name) and variables.get(node.id, False)

    def _is_kept(self, node: ast.expr) -> bool:
        outer = self._source.parent[node]
        return isinstance(outer, ast.Assign | ast.Return) and outer.value is node

    def _is_an_argument(self, node: ast.expr) -> bool:
        outer = self._source.parent[node]
        return isinstance(outer, ast.Call) and node in outer.args


def _operands(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.BoolOp():
            return node.values
        case ast.BinOp(left=left, right=right) | ast.AugAssign(target=left, value=right):
            return [left, right]
        case ast.Assign(targets=[left], value=ast.Constant(value=1) | ast.Call() as right):
            return [left, right]
    return []


def _wrapped(node: ast.expr) -> ast.expr | None:
    """Return the one thing that a call, a slice, a sign or a pair of brackets is applied to."""
    match node:
        case ast.Call(args=[inner]) | ast.Call(func=ast.Attribute(value=inner), args=[]):
            return inner
        case ast.Subscript(value=inner, slice=ast.Slice()) | ast.UnaryOp(operand=inner):
            return inner
        case ast.List(elts=[ast.Name() as inner]):
            return inner
    return None


def _holds_a_message(node: ast.AST) -> bool:
    """Return whether a node holds a text of words, as opposed to a symbol or a separator."""
    values = (one.value for one in ast.walk(node) if isinstance(one, ast.Constant))
    return any(isinstance(text, str) and " " in text and text.strip() for text in values)


def _number(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _ends_in_a_step(node: ast.AST) -> bool:
    """Return whether an expression is like `size - 1`."""
    if not isinstance(node, ast.BinOp):
        return False
    return isinstance(node.op, ast.Add | ast.Sub) and _number(node.right) is not None


def _is_a_sum(node: ast.expr) -> bool:
    is_added = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
    return called_name(node) == "sum" or (is_added and not _ends_in_a_step(node))


def _sort_of(node: ast.expr) -> type:
    """Return an expression's type of node, by which `size - 1` is a name like `size`."""
    return type(node.left if isinstance(node, ast.BinOp) and _ends_in_a_step(node) else node)


def _is_ordering(node: ast.AST) -> bool:
    orderings = ast.Lt | ast.LtE | ast.Gt | ast.GtE
    return isinstance(node, ast.Compare) and isinstance(node.ops[0], orderings)

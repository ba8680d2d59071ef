"""A student's file as text and as a tree, and rewrites that leave the rest of the text alone."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from labkit.running.outline import first_line
from labkit.running.sources import parse

Function = ast.FunctionDef | ast.AsyncFunctionDef
Code = ast.expr | ast.stmt

# How tightly an expression holds together, for deciding on parentheses.
OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(7)


class Patch(NamedTuple):
    """New text for the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Rewrite:
    """One small change to one file."""

    kind: str  # what it does, in words for the student
    rarity: float  # 1 for a mistake that is made every day, up to 5
    file: str
    patches: tuple[Patch, ...]
    lines: tuple[int, ...] = ()  # it can change a run only if one of these statements is reached
    pattern: str = ""  # rewrites with the same pattern mend one mistake, made in several places

    def applied(self, text: str) -> str:
        """Return the file's text with this change."""
        for start, end, new in sorted(self.patches, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def includes(self, other: "Rewrite") -> bool:
        """Return whether this makes every change that another does."""
        return self.file == other.file and set(other.patches) <= set(self.patches)


class Source:
    """A file that Python can read."""

    def __init__(self, name: str, text: str) -> None:
        """Raises SyntaxError."""
        self.name, self.text = name, text
        self.tree = parse(text.encode(), name)
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.nodes = list(ast.walk(self.tree))
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def span(self, node: Code | ast.arg | ast.alias) -> tuple[int, int]:
        """Return where a node starts and ends in the text."""
        end = self._offset(node.end_lineno or 1, node.end_col_offset or 0)
        return self._offset(node.lineno, node.col_offset), end

    def code(self, node: Code, binding: int = OR) -> str:
        """Return a node's text, in parentheses if it holds together less than `binding`."""
        start, end = self.span(node)
        return f"({self.text[start:end]})" if tightness(node) < binding else self.text[start:end]

    def put(self, node: Code, text: str, binding: int = ATOM) -> Patch:
        """Return the patch that puts text in a node's place, in parentheses if it needs them."""
        start, end = self.span(node)
        enclosed = self.text[start - 1 : start] == "(" and self.text[end : end + 1] == ")"
        if binding < self._binding_needed(node) and not enclosed:
            text = f"({text})"
        return Patch(start, end, text)

    def above(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yield a node and all that it lies in, innermost first."""
        yield node
        while node in self.parent:
            yield (node := self.parent[node])

    def statement(self, node: ast.AST) -> ast.stmt:
        """Return the innermost statement that a node is part of."""
        return next(outer for outer in self.above(node) if isinstance(outer, ast.stmt))

    def function(self, node: ast.AST) -> Function | None:
        """Return the innermost function that a node lies in."""
        outers = self.above(self.parent.get(node, node))
        return next((outer for outer in outers if isinstance(outer, Function)), None)

    def statements_at(self, line: int) -> list[ast.stmt]:
        """Return the statements that take in a line, innermost first."""
        found = [n for n in self.nodes if isinstance(n, ast.stmt)]
        return [n for n in reversed(found) if first_line(n) <= line <= (n.end_lineno or 0)]

    def indent(self, statement: ast.stmt) -> str:
        """Return the white space that a statement's line starts with."""
        line = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def deeper(self, statement: ast.stmt) -> str:
        """Return the indent for a block inside this statement, in the student's own style."""
        step = re.search(r"(?m)^\S.*:\s*\n([ \t]+)\S", self.text)
        return self.indent(statement) + (step[1] if step else "    ")

    def starts_its_line(self, statement: ast.stmt) -> bool:
        """Return whether nothing but white space comes before a statement."""
        is_elif = self.code(statement).startswith("elif") and isinstance(statement, ast.If)
        return len(self.indent(statement)) == statement.col_offset and not is_elif

    def whole_lines(self, first: ast.stmt, last: ast.stmt | None = None) -> tuple[int, int]:
        """Return the span of the lines from one statement to another, with the last newline."""
        return self._starts[first.lineno - 1], self._starts[(last or first).end_lineno or 1]

    def shifted(self, statements: list[ast.stmt], indent: str) -> str:
        """Return the lines of neighboring statements, with another indent."""
        start, end = self.whole_lines(statements[0], statements[-1])
        old = re.escape(self.indent(statements[0]))
        return re.sub(f"(?m)^{old}(?=.*\\S)", indent, self.text[start:end])

    def removal(self, statement: ast.stmt) -> Patch:
        """Return the patch that takes a statement out, and leaves the file well formed."""
        outer = self.parent[statement]
        block = next(block for block in blocks(outer) if statement in block)
        start, end = self.whole_lines(statement)
        shares_a_line = sum(other.lineno == statement.end_lineno for other in block) > 1
        if self.starts_its_line(statement) and not shares_a_line:
            if len(block) > 1 or outer is self.tree:
                return Patch(start, end, "")
            if self.lines[statement.lineno - 2].strip() == "else:":
                return Patch(self._starts[statement.lineno - 2], end, "")
        return self.put(statement, "pass")

    def rewrite(
        self, node: Code, kind: str, rarity: float, *patches: Patch, pattern: str = ""
    ) -> Rewrite:
        """Return a rewrite of one expression or statement."""
        return Rewrite(kind, rarity, self.name, patches, (self.statement(node).lineno,), pattern)

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        if not text.isascii():  # the tree counts bytes
            column = len(text.encode()[:column].decode(errors="ignore"))
        return self._starts[line - 1] + column

    def _binding_needed(self, node: Code) -> int:
        match outer := self.parent.get(node):
            case ast.Attribute(value=inner) | ast.Subscript(value=inner) | ast.Call(func=inner):
                return ATOM if inner is node else OR
            case ast.BinOp():
                return tightness(outer) + (outer.right is node)
            case ast.Compare():
                return SUM
            case ast.BoolOp() | ast.UnaryOp():
                return tightness(outer)
        return OR


def tightness(node: ast.AST) -> int:
    """Return how tightly an expression holds together."""
    match node:
        case ast.BoolOp(op=ast.Or()) | ast.IfExp() | ast.Lambda() | ast.NamedExpr():
            return OR
        case ast.BoolOp():
            return AND
        case ast.UnaryOp(op=ast.Not()):
            return NOT
        case ast.Compare():
            return COMPARISON
        case ast.BinOp(op=ast.Mult() | ast.Div() | ast.FloorDiv() | ast.Mod() | ast.Pow()):
            return PRODUCT
        case ast.BinOp():
            return SUM
    return ATOM


def blocks(node: ast.AST) -> list[list[ast.stmt]]:
    """Return the lists of statements that lie just inside a node."""
    fields = (getattr(node, name, None) for name in ("body", "orelse", "finalbody"))
    return [field for field in fields if field and isinstance(field, list)]


def parameters(function: Function | ast.Lambda) -> list[str]:
    """Return the names of the arguments that a caller gives by position."""
    names = [argument.arg for argument in (*function.args.posonlyargs, *function.args.args)]
    return [name for name in names if name not in ("self", "cls")]


def variables_in(node: ast.AST, use: type[ast.expr_context] = ast.expr_context) -> set[str]:
    """Return the variables in a piece of code: all, or those that it loads, or that it stores."""
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, use)}


def unique(words: Iterable[str]) -> list[str]:
    """Return each word once, in the order of their first appearances."""
    return list(dict.fromkeys(words))

"""Rewrites of what becomes of a result: one that is dropped, returned at once, or never given."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from labkit.repair.expressions import OPERATOR
from labkit.repair.names import Names
from labkit.repair.source import NOT, Function, Source, parameters, unique
from labkit.running.outline import called_name, outer_names

RESULT = "a result that was dropped is now used"
TESTED = "a result that was returned at once is now tested first"
GOES_ON = "a function goes on after a call, and no longer returns at once"
COUNTS = "`++` or `--`, which changes nothing in Python, became `+= 1` or `-= 1`"
ANSWER = "a function was made to give its answer"

# Another text for a statement: its kind, rarity and text, and the mistake's pattern.
Replacement = tuple[str, float, str, str]


class Results:
    """Such rewrites of one function. `nodes` are its own."""

    def __init__(
        self, source: Source, names: Names, function: Function | None, nodes: list[ast.AST]
    ) -> None:
        self._source, self._names, self._function, self._nodes = source, names, function, nodes

    def of(self, statement: ast.stmt) -> Iterator[Replacement]:
        """Yield other texts for one statement."""
        text = self._source.code(statement)
        match statement:
            case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
                yield OPERATOR, 1, text.replace("==", "=", 1), "="
            case ast.Expr(ast.UnaryOp(ast.UAdd() | ast.USub(), ast.UnaryOp(operand=count))):
                step = f"{self._source.code(count)} {text[0]}= 1"  # for `++n` or `--n`
                yield COUNTS, 0.5, step, "++"
            case ast.Expr(value=ast.BoolOp() | ast.Compare() | ast.IfExp()):
                yield RESULT, 1, f"return {text}", "return"
            case ast.Expr(value=ast.Call() | ast.BinOp() as value) if called_name(value) != "print":
                yield from self._dropped(statement, value)
            case ast.Return(value=ast.Call() | ast.BoolOp() | ast.Name() | ast.Compare() as value):
                yield from self._returned_at_once(statement, value)
            case ast.Return(value=None | ast.Constant(value=None)):
                yield from self._never_given()

    @cached_property
    def flags(self) -> list[str]:
        """The variables and attributes that get True or False, or the result of a recursion."""
        shared = outer_names(self._function) if self._function else set()
        found = []
        for node in self._source.nodes:
            if isinstance(node, ast.Assign) and self._gives_a_verdict(node.value):
                name = self._source.code(node.targets[0])
                is_a_variable = name.isidentifier() and (name in shared or node in self._nodes)
                if is_a_variable or re.fullmatch(r"self\.\w+", name):
                    found.append(name)
        return unique(found)

    def _gives_a_verdict(self, value: ast.expr) -> bool:
        is_a_bool = isinstance(value, ast.Constant) and isinstance(value.value, bool)
        return is_a_bool or self._recurses(value)

    def _recurses(self, value: ast.expr) -> bool:
        return self._function is not None and called_name(value) == self._function.name

    def _dropped(self, statement: ast.stmt, value: ast.expr) -> Iterator[Replacement]:
        source, text = self._source, self._source.code(statement)
        below = f"\n{source.deeper(statement)}"
        rarity = 1 if called_name(value) in self._names.functions else 4
        if self._makes_an_exception(value):
            yield RESULT, 1, f"raise {text}", "raise"
        yield RESULT, rarity, f"return {text}", "return"
        yield RESULT, rarity, f"if {text}:{below}return True", "if"
        yield RESULT, rarity, f"if not {text}:{below}return False", "if not"
        if self._recurses(value):
            yield RESULT, 1.5, self._passed_on_if_any(statement, value), "if any"
        if any(isinstance(node, ast.Yield) for node in self._nodes):
            yield RESULT, rarity, f"yield from {text}", "yield"
        match value:  # as in `self.text.replace(...)`, which changes nothing by itself
            case ast.Call(func=ast.Attribute(value=ast.Attribute() as owner)):
                yield RESULT, 2.5, f"{source.code(owner)} = {text}", "stored"
        names = (node for node in self._nodes if isinstance(node, ast.Name))
        stored = [node.id for node in names if isinstance(node.ctx, ast.Store)]
        for name in unique([*stored, *self.flags]):
            yield RESULT, 2 if name in text else 3, f"{name} = {text}", name

    def _returned_at_once(self, statement: ast.stmt, value: ast.expr) -> Iterator[Replacement]:
        source = self._source
        text, below = source.code(value), f"\n{source.deeper(statement)}"
        yield TESTED, 1.5, f"if {text}:{below}return True", "if true"
        yield TESTED, 1.5, f"if not {source.code(value, NOT)}:{below}return False", "if false"
        if isinstance(value, ast.Name):
            yield TESTED, 2, f"if {text}:{below}return {text}", "if any"
        elif self._recurses(value):
            yield TESTED, 2, self._passed_on_if_any(statement, value), "if any"
            yield GOES_ON, 2, text, "goes on"
        elif self._makes_an_exception(value):
            yield RESULT, 1, f"raise {text}", "raise"

    def _passed_on_if_any(self, statement: ast.stmt, call: ast.expr) -> str:
        """Return the lines that a search needs which gives a grid, or else None."""
        source = self._source
        indent, deeper = source.indent(statement), source.deeper(statement)
        return f"outcome = {source.code(call)}\n{indent}if outcome:\n{deeper}return outcome"

    def _never_given(self) -> Iterator[Replacement]:
        """Yield a `return` of what the function was given, or the exception that nothing raises."""
        for name in parameters(self._function)[:2] if self._function else ():
            yield ANSWER, 2.5, f"return {name}", name
        for name in sorted(self._exceptions - self._names.called):
            yield ANSWER, 2, f"raise {name}()", "raise"

    def _makes_an_exception(self, value: ast.expr) -> bool:
        name = called_name(value)
        return name.endswith(("Error", "Exception")) or name in self._exceptions

    @cached_property
    def _exceptions(self) -> set[str]:
        """The program's own exceptions."""
        classes = (node for node in self._source.nodes if isinstance(node, ast.ClassDef))
        return {one.name for one in classes if "Exception" in map(ast.unparse, one.bases)}

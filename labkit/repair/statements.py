"""Rewrites of one statement: its place, what becomes of its result, and one that is missing."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from labkit.repair.expressions import LESS, NAME, OPERATOR, ORDER
from labkit.repair.names import Names, swapped
from labkit.repair.source import (
    Function,
    Patch,
    Rewrite,
    Source,
    blocks,
    called_name,
    parameters,
    unique,
)

PLACE = "a statement in another place or block"
RESULT = "another use of a call's result"
EXIT = "another way out of a loop or function"
UNDO = "a change taken back"
TWIN = "a statement repeated for its twin"
ADVANCE = "a loop that moves on"
LOCAL = "a variable of its own for each call"

_JUMPS = ("continue", "break", "return False", "return True")
_OPPOSITES = {"True": "False", "False": "True", "+=": "-=", "-=": "+=", "|=": "^=", "add": "remove"}


@dataclass(frozen=True)
class Gap:
    """A place between lines where a statement could go."""

    at: int
    indent: str
    line: int  # of the statement that runs just before it
    after: ast.stmt | None  # the one before it in its block
    is_last: bool


class Statements:
    """The rewrites of the statements in one function, or in the top level of a file."""

    def __init__(self, source: Source, names: Names, function: Function | None) -> None:
        self._source, self._names, self._function = source, names, function
        inside = [n for n in ast.walk(function or source.tree) if source.function(n) is function]
        owners = [n for n in inside if not isinstance(n, Function | ast.ClassDef)]
        self._nodes = inside
        self._blocks = [(o, b) for o in (*filter(None, [function]), *owners) for b in blocks(o)]
        self._gaps = [gap for owner, block in self._blocks for gap in self._gaps_in(owner, block)]

    def all(self) -> Iterator[Rewrite]:
        """Yield every rewrite."""
        for _, block in self._blocks:
            for index, statement in enumerate(block):
                if not isinstance(statement, Function | ast.ClassDef) and not _is_idle(statement):
                    yield from self._changes(statement)
                    yield from self._mirrors(statement)
                    yield from self._moves(block, index)
                    yield from self._undoing(block, index)
        yield from self._exits()
        yield from self._own_variables()

    def _gaps_in(self, owner: ast.AST, block: list[ast.stmt]) -> Iterator[Gap]:
        source = self._source
        if source.starts_its_line(block[0]):
            indent = source.indent(block[0])
            if not _is_idle(block[0]) or isinstance(block[0], ast.Pass):
                yield Gap(source.whole_lines(block[0])[0], indent, block[0].lineno, None, False)
            for statement in block:
                if not isinstance(statement, ast.Return | ast.Break | ast.Continue | ast.Raise):
                    line = owner if _is_idle(statement) and hasattr(owner, "lineno") else statement
                    at, is_last = source.whole_lines(statement)[1], statement is block[-1]
                    yield Gap(at, indent, getattr(line, "lineno", 0), statement, is_last)

    def _insert(self, gap: Gap, kind: str, rarity: float, *lines: str) -> Rewrite:
        text = "".join(f"{gap.indent}{line}\n" for line in lines)
        return Rewrite(kind, rarity, self._source.name, (Patch(gap.at, gap.at, text),), (gap.line,))

    def _changes(self, statement: ast.stmt) -> Iterator[Rewrite]:
        source, text = self._source, self._source.code(statement)
        below = f"\n{source.deeper(statement)}"
        options: list[tuple[str, float, str, str]] = []
        match statement:
            case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
                options = [(OPERATOR, 1, text.replace("==", "=", 1), "=")]
            case ast.Expr(value=ast.Call() | ast.BinOp() as value) if called_name(value) != "print":
                rarity = 1.0 if called_name(value) in self._names.functions else 4
                forms = ["return @", f"if @:{below}return True", f"if not @:{below}return False"]
                forms += ["yield from @"] * any(isinstance(n, ast.Yield) for n in self._nodes)
                options = [(RESULT, rarity, form.replace("@", text), form[:6]) for form in forms]
                stored = [n for n in self._nodes if isinstance(getattr(n, "ctx", 0), ast.Store)]
                for name in unique(n.id for n in stored if isinstance(n, ast.Name)):
                    options.append((RESULT, 2 if name in text else 3, f"{name} = {text}", name))
            case ast.Return(value=ast.Call() | ast.BoolOp() | ast.Name() | ast.Compare() as value):
                for sense, truth in (("", True), ("not ", False)):
                    new = f"if {sense}{source.code(value, 2 * len(sense))}:{below}return {truth}"
                    options.append((RESULT, 1.5, new, sense + "if"))
            case ast.If() | ast.While():
                word = re.split(r"\W", text)[0]
                for other in {"if": ["while", "elif"], "elif": ["if"], "while": ["if"]}[word]:
                    options.append((EXIT, 3, other + text.removeprefix(word), ""))
        if isinstance(statement, ast.Return | ast.Break | ast.Continue | ast.Raise | ast.Pass):
            returns = [source.code(n) for n in self._nodes if isinstance(n, ast.Return)]
            is_plain = not isinstance(getattr(statement, "value", None), ast.Call | ast.Name)
            options += [(EXIT, 2 if is_plain else 3.5, jump, jump) for jump in (*_JUMPS, *returns)]
            widths = {len(n.elts) for n in self._nodes if isinstance(n, ast.Tuple)}
            for width in widths & {2} if text in ("return", "return None", "return False") else ():
                options += [
                    (EXIT, 2, "return " + ", ".join([v] * width), "") for v in ("None", "-1")
                ]
        for kind, rarity, new, pattern in options:
            yield source.rewrite(
                statement, kind, rarity, source.put(statement, new), pattern=pattern
            )
        if statement.lineno + 3 >= (statement.end_lineno or 0):
            yield source.rewrite(statement, LESS, 3, source.removal(statement), pattern="removed")

    def _mirrors(self, statement: ast.stmt) -> Iterator[Rewrite]:
        """Yield a statement with two twins swapped throughout, or followed by its mirror image."""
        source = self._source
        head = getattr(statement, "test", None) or getattr(statement, "iter", None) or statement
        for a, b in self._names.pairs(self._function):
            text = swapped(source.code(head), {a: b, b: a})
            yield source.rewrite(statement, ORDER, 2, source.put(head, text), pattern=f"{a} {b}")
        if statement.lineno + 3 < (statement.end_lineno or 0):
            return
        start, end = source.whole_lines(statement)
        for rank, text in enumerate(self._names.mirrored(source.text[start:end], self._function)):
            yield source.rewrite(statement, NAME, 2.5 + rank / 4, Patch(start, end, text))
            if not isinstance(statement, ast.Return):
                yield source.rewrite(statement, TWIN, 2.5 + rank / 4, Patch(end, end, text))

    def _moves(self, block: list[ast.stmt], index: int) -> Iterator[Rewrite]:
        """Yield a statement in other places, and it and those after it with another indent."""
        source, first = self._source, block[index]
        if not source.starts_its_line(first):
            return
        for last in range(index, len(block)):
            run = block[index : last + 1]
            start, end = source.whole_lines(first, run[-1])
            removal = source.removal(first) if last == index else Patch(start, end, "")
            for gap in self._gaps:
                if removal.start < gap.at < end:
                    continue
                passed = source.text[end : gap.at] + source.text[gap.at : removal.start]
                distance = len(re.findall(r"(?m)^\s*[^\s#]", passed))
                lines = (first.lineno, gap.line)
                new = source.shifted(run, gap.indent)
                if distance == 0 and gap.indent != source.indent(first):
                    patch = Patch(removal.start, end, new)
                    yield Rewrite(PLACE, 1 if len(run) < 3 else 2, source.name, (patch,), lines)
                elif distance and last == index and new.count("\n") < 5:
                    patches = removal, Patch(gap.at, gap.at, new)
                    yield Rewrite(PLACE, min(2 + distance / 2, 4.5), source.name, patches, lines)

    def _undoing(self, block: list[ast.stmt], index: int) -> Iterator[Rewrite]:
        """Yield the opposite of a statement that changes something, put in each place."""
        statement = block[index]
        undos = [[text] for text in self._opposites(statement)]
        run = []
        for neighbor in block[index:]:  # several tables that are kept in step
            if not (opposites := self._opposites(neighbor)):
                break
            run.append(opposites[0])
        undos += [run] * (len(run) > 1)
        for gap in self._gaps if undos else ():
            follows = gap.line > statement.lineno
            closes = gap.is_last or isinstance(gap.after, ast.For | ast.If)
            for rank, lines in enumerate(undos):
                yield self._insert(gap, UNDO, rank / 2 + (1 if follows and closes else 3), *lines)

    def _opposites(self, statement: ast.stmt) -> list[str]:
        source, names, text = self._source, self._names, self._source.code(statement)
        turned = re.sub(r"\w+|[-+|]=", lambda word: _OPPOSITES.get(word[0], word[0]), text)
        found = [turned] * (turned != text)
        match statement:
            case ast.Assign(targets=[ast.Subscript() | ast.Attribute() as target]):
                is_setup = self._function is None or self._function.name == "__init__"
                emptied = [f"{source.code(target)} = {empty}" for empty in names.empties]
                return [] if is_setup else found or emptied
            case ast.AugAssign(target=ast.Subscript() | ast.Attribute()):
                return found
            case ast.Expr(value=ast.Call(args=[*first, last], func=function) as call):
                name, given = called_name(call), list(map(source.code, first))
                owner = source.code(function).removesuffix(name)
                if name in ("append", "push"):
                    return [f"{owner}pop()"]
                if name == "print" or source.code(last) in names.empties:
                    return []
                found += [f"{owner}{name}({', '.join([*given, e])})" for e in names.empties[:2]]
                for other in sorted(names.functions.keys() - names.called):
                    count = len(parameters(names.functions[other]))
                    if count - len(given) in (0, 1) and not other.startswith("__"):
                        arguments = ", ".join([*given, source.code(last)][:count])
                        found.insert(0, f"{owner}{other}({arguments})")
                return found
        return []

    def _exits(self) -> Iterator[Rewrite]:
        """Yield a missing return, a missing end of a recursion, and a loop that moves on."""
        function, source = self._function, self._source
        for gap in self._gaps:
            if gap.is_last or isinstance(gap.after, ast.For | ast.While):
                for jump in _JUMPS:
                    yield self._insert(gap, EXIT, 1.5 if "return" in jump else 3, jump)
                if gap.is_last and gap.after and source.parent[gap.after] is function:
                    for name in self._names.variables(source, function):
                        yield self._insert(gap, EXIT, 2.5, f"return {name}")
            loops = [n for n in source.above(gap.after or source.tree) if isinstance(n, ast.While)]
            tested = [n.id for w in loops[:1] for n in ast.walk(w.test) if isinstance(n, ast.Name)]
            for name in unique(tested):
                for step in ("+= 1", f"= {name}[1:]", f"= {name}.next"):
                    yield self._insert(gap, ADVANCE, 2 if gap.is_last else 3, f"{name} {step}")
        if function is None or function.name not in map(called_name, self._nodes):
            return
        step = source.deeper(function).removeprefix(source.indent(function))
        for gap in [gap for gap in self._gaps if gap.indent == source.indent(function.body[0])][:4]:
            for name in list(self._names.variables(source, function))[:5]:
                sizes = (f"{name} == {size}" for size in self._names.sizes(function))
                for test in (f"{name} is None", f"not {name}", *sizes):
                    yield self._insert(gap, EXIT, 3, f"if {test}:", f"{step}return True")

    def _own_variables(self) -> Iterator[Rewrite]:
        """Yield the function with an attribute or a global that it sets made a local variable."""
        source = self._source
        attributes = [node for node in self._nodes if isinstance(node, ast.Attribute)]
        stored = unique(source.code(n) for n in attributes if isinstance(n.ctx, ast.Store))
        for group in [[name] for name in stored] + [stored] * (len(stored) > 1):
            uses = [node for node in attributes if source.code(node) in group]
            yield source.rewrite(uses[0], LOCAL, 2.5, *(source.put(use, use.attr) for use in uses))


def _is_idle(statement: ast.stmt) -> bool:
    """Return whether a statement is an import or a docstring, which no edit touches."""
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Import | ast.ImportFrom)

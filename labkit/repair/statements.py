"""Rewrites of one statement: its place, its guard, and one that is missing."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from labkit.repair.attributes import attribute_edits, class_attribute_edits
from labkit.repair.expressions import NAME, ORDER
from labkit.repair.names import Names, swapped
from labkit.repair.results import Replacement, Results
from labkit.repair.source import (
    Function,
    Patch,
    Rewrite,
    Source,
    blocks,
    parameters,
    unique,
    variables_in,
)
from labkit.running.outline import called_name

PLACE = "a statement was moved"
EXIT = "a way out of a function or a loop was added"
OTHER_EXIT = "a way out of a function or a loop was changed"
KEYWORD = "the keyword of a test was changed"
BASE_CASE = "a base case was added"
UNDO = "a line was added that takes a change back"
OPPOSITE = "a line was added that does the opposite of a later one"
TWIN = "a missing statement was added, modeled on the one before it"
ADVANCE = "a line was added that moves a loop on"
TRAILING = "a line was added that keeps one variable a step behind another"
RESET = "a line was added that starts a count again"
FRESH_FLAG = "a line was added that sets a flag back"
REMOVED = "a statement was removed"
GUARDED = "a statement was put under a test"

SMALL = 4  # lines: the most that one edit moves, indents, repeats or removes

_ELSE = re.compile(r"(?m)^[ \t]*(else)\b")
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
    owner: ast.AST | None = None  # of that block


class Statements:
    """The rewrites of the statements in one function, or in the top level of a file."""

    def __init__(self, source: Source, names: Names, function: Function | None) -> None:
        self._source, self._names, self._function = source, names, function
        inside = [n for n in ast.walk(function or source.tree) if source.function(n) is function]
        owners = [n for n in inside if not isinstance(n, Function | ast.ClassDef)]
        self._nodes = inside
        self._results = Results(source, names, function, inside)
        self._blocks = [(o, b) for o in (*filter(None, [function]), *owners) for b in blocks(o)]
        self._gaps = [gap for owner, block in self._blocks for gap in self._gaps_in(owner, block)]

    def all(self) -> Iterator[Rewrite]:
        """Yield every rewrite."""
        for _, block in self._blocks:
            for index, statement in enumerate(block):
                if not isinstance(statement, Function | ast.ClassDef) and not _is_idle(statement):
                    yield from self._changes(statement)
                    yield from self._mirrors(statement)
                    yield from self._narrower_else(statement)
                    yield from self._reset_before_continue(statement)
                    yield from self._reset_in_an_else(statement)
                    yield from self._trailing(statement)
                    yield from self._moves(block, index)
                    yield from self._undoing(block, index)
                    yield from self._fresh_flags(block, index)
        for gap in self._gaps:
            yield from self._exits(gap)
            yield from self._advances(gap)
            yield from self._resets(gap)
            yield from self._fresh_counts(gap)
        yield from self._base_cases()
        if self._function:
            yield from attribute_edits(self._source, self._names, self._function)
        else:
            yield from class_attribute_edits(self._source)

    def _gaps_in(self, owner: ast.AST, block: list[ast.stmt]) -> Iterator[Gap]:
        source = self._source
        if source.starts_its_line(block[0]):
            indent = source.indent(block[0])
            if not _is_idle(block[0]) or isinstance(block[0], ast.Pass):
                yield Gap(
                    source.whole_lines(block[0])[0], indent, block[0].lineno, None, False, owner
                )
            for statement in block:
                if not isinstance(statement, ast.Return | ast.Break | ast.Continue | ast.Raise):
                    line = owner if _is_idle(statement) and hasattr(owner, "lineno") else statement
                    at, is_last = source.whole_lines(statement)[1], statement is block[-1]
                    yield Gap(at, indent, getattr(line, "lineno", 0), statement, is_last, owner)

    def _insert(self, gap: Gap, kind: str, rarity: float, *lines: str) -> Rewrite:
        text = "".join(f"{gap.indent}{line}\n" for line in lines)
        return Rewrite(kind, rarity, self._source.name, (Patch(gap.at, gap.at, text),), (gap.line,))

    def _changes(self, statement: ast.stmt) -> Iterator[Rewrite]:
        source = self._source
        for family in (self._results.of, self._guards, self._keywords, self._jumps):
            for kind, rarity, new, pattern in family(statement):
                patch = source.put(statement, self._on_lines_of_its_own(statement, new))
                yield source.rewrite(statement, kind, rarity, patch, pattern=pattern)
        removal = source.removal(statement)
        if _length([statement]) <= SMALL and removal.text != "pass":  # which leaves a husk
            shape = " ".join(type(node).__name__ for node in ast.walk(statement))
            yield source.rewrite(statement, REMOVED, 2.5, removal, pattern=shape)

    def _on_lines_of_its_own(self, statement: ast.stmt, new: str) -> str:
        """Return a new block as it must be written in place of the `b` in `if a: b`."""
        source = self._source
        is_a_block = "\n" in new and "\n" not in source.code(statement)
        if not is_a_block or source.starts_its_line(statement):
            return new
        step = source.deeper(statement).removeprefix(source.indent(statement))
        return f"\n{source.indent(statement)}{new}".replace("\n", f"\n{step}")

    def _guards(self, statement: ast.stmt) -> Iterator[Replacement]:
        """Yield a change or a `return` that is made only if a flag is set, or is not."""
        is_a_bare_return = isinstance(statement, ast.Return) and statement.value is None
        if not (self._opposites(statement) or self._is_an_undo(statement) or is_a_bare_return):
            return
        below = f"\n{self._source.deeper(statement)}{self._source.code(statement)}"
        for flag in self._results.flags:
            yield GUARDED, 2.5, f"if not {flag}:{below}", f"if not {flag}"
            yield GUARDED, 2.5 if is_a_bare_return else 3.5, f"if {flag}:{below}", f"if {flag}"

    def _is_an_undo(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.Expr(value=ast.Call(args=[*_, last])):
                return self._source.code(last) in self._names.empties
        return False

    def _keywords(self, statement: ast.stmt) -> Iterator[Replacement]:
        if isinstance(statement, ast.If | ast.While):
            text = self._source.code(statement)
            word = re.split(r"\W", text)[0]
            for other in {"if": ["while", "elif"], "elif": ["if"], "while": ["if"]}[word]:
                yield KEYWORD, 3, other + text.removeprefix(word), ""

    def _jumps(self, statement: ast.stmt) -> Iterator[Replacement]:
        if not isinstance(statement, ast.Return | ast.Break | ast.Continue | ast.Raise | ast.Pass):
            return
        source = self._source
        is_plain = not isinstance(getattr(statement, "value", None), ast.Call | ast.Name)
        is_a_handler = isinstance(source.parent[statement], ast.ExceptHandler)
        for jump in _JUMPS:
            if jump != "continue":
                yield OTHER_EXIT, 2 if is_plain else 3.5, jump, jump
            elif is_a_handler or not self._ends_a_turn(statement):  # where it would leave a husk
                yield OTHER_EXIT, 3, jump, jump
        for other in (source.code(node) for node in self._nodes if isinstance(node, ast.Return)):
            yield OTHER_EXIT, 3.5, other, other
        has_a_pair = any(isinstance(n, ast.Tuple) and len(n.elts) == 2 for n in self._nodes)
        if has_a_pair and source.code(statement) in ("return", "return None", "return False"):
            yield OTHER_EXIT, 2, "return None, None", ""
            yield OTHER_EXIT, 2, "return -1, -1", ""

    def _ends_a_turn(self, statement: ast.stmt) -> bool:
        """Return whether nothing follows a statement in its loop."""
        loop = self._loop_around(statement)
        return loop is None or loop.end_lineno == statement.end_lineno

    def _mirrors(self, statement: ast.stmt) -> Iterator[Rewrite]:
        """Yield a statement with two twins swapped throughout, or followed by its mirror image."""
        source = self._source
        head = getattr(statement, "test", None) or getattr(statement, "iter", None) or statement
        for a, b in self._names.pairs(self._function):
            text = swapped(source.code(head), {a: b, b: a})
            kind = ORDER if {a, b} <= set(re.findall(r"\w+", source.code(head))) else NAME
            yield source.rewrite(statement, kind, 2, source.put(head, text), pattern=f"{a} {b}")
        if _length([statement]) > SMALL:
            return
        start, end = source.whole_lines(statement)
        for rank, text in enumerate(self._names.mirrored(source.text[start:end], self._function)):
            yield source.rewrite(statement, NAME, 2.5 + rank / 4, Patch(start, end, text))
            if not isinstance(statement, ast.Return):
                yield source.rewrite(statement, TWIN, 2.5 + rank / 4, Patch(end, end, text))

    def _narrower_else(self, statement: ast.stmt) -> Iterator[Rewrite]:
        """Yield an `else` that is only for the mirror image of its `if`."""
        if not isinstance(statement, ast.If) or not statement.orelse:
            return
        source = self._source
        between = source.span(statement.body[-1])[1], source.span(statement.orelse[0])[0]
        if word := _ELSE.search(source.text, *between):
            for test in self._names.mirrored(source.code(statement.test), self._function)[:2]:
                patch = Patch(*word.span(1), f"elif {test}")
                yield source.rewrite(statement.orelse[0], GUARDED, 1.5, patch, pattern="elif")

    def _reset_before_continue(self, statement: ast.stmt) -> Iterator[Rewrite]:
        """Yield a new start for the counts of a loop, where it skips an item."""
        loop = self._loop_around(statement) if isinstance(statement, ast.Continue) else None
        if loop and (counts := _counts_in(loop)):
            yield from self._before(statement, RESET, 1, " = ".join([*counts, "0"]))

    def _reset_in_an_else(self, statement: ast.stmt) -> Iterator[Rewrite]:
        """Yield a new `else`, in which the counts of an `if` start again."""
        last = statement
        while isinstance(last, ast.If) and len(last.orelse) == 1:
            last = last.orelse[0]  # which is an `elif`, or else no test at all
        source = self._source
        if not (isinstance(last, ast.If) and source.starts_its_line(statement)) or last.orelse:
            return
        if counts := _counts_in(statement):
            at = source.whole_lines(statement)[1]
            reset = source.deeper(statement) + " = ".join([*counts, "0"])
            patch = Patch(at, at, f"{source.indent(statement)}else:\n{reset}\n")
            yield source.rewrite(statement, RESET, 1.5, patch, pattern="else")

    def _trailing(self, statement: ast.stmt) -> Iterator[Rewrite]:
        """Yield `previous = current` before the line that moves `current` on."""
        loop = self._loop_around(statement)
        moved = variables_in(statement, ast.Store) & variables_in(statement, ast.Load)
        if not (isinstance(statement, ast.Assign) and isinstance(loop, ast.While) and moved):
            return
        earlier = (one for one in self._nodes if isinstance(one, ast.Assign))
        set_before = [one for one in earlier if one.lineno < loop.lineno]
        names = {name for one in set_before for name in variables_in(one, ast.Store)}
        for name in sorted(names - variables_in(loop, ast.Store)):
            yield from self._before(statement, TRAILING, 1.5, f"{name} = {min(moved)}")

    def _before(self, statement: ast.stmt, kind: str, rarity: float, new: str) -> Iterator[Rewrite]:
        """Yield a new line above a statement, if that begins a line."""
        source = self._source
        if source.starts_its_line(statement):
            at = source.whole_lines(statement)[0]
            patch = Patch(at, at, f"{source.indent(statement)}{new}\n")
            yield source.rewrite(statement, kind, rarity, patch)

    def _loop_around(self, statement: ast.stmt) -> ast.For | ast.While | None:
        outers = self._source.above(statement)
        return next((node for node in outers if isinstance(node, ast.For | ast.While)), None)

    def _moves(self, block: list[ast.stmt], index: int) -> Iterator[Rewrite]:
        """Yield a statement in other places, and it and a few after it with another indent."""
        if not self._source.starts_its_line(block[index]):
            return
        for last in range(index, len(block)):
            run = block[index : last + 1]
            if _length(run) <= SMALL:
                yield from self._moves_of(run)

    def _moves_of(self, run: list[ast.stmt]) -> Iterator[Rewrite]:
        source, first = self._source, run[0]
        start, end = source.whole_lines(first, run[-1])
        removal = source.removal(first) if len(run) == 1 else Patch(start, end, "")
        for gap in self._gaps:
            is_inside = removal.start < gap.at < end or not self._around(gap).isdisjoint(run)
            if is_inside or self._is_repeated_in_vain(first, gap):
                continue
            passed = source.text[end : gap.at] + source.text[gap.at : removal.start]
            distance = len(re.findall(r"(?m)^\s*[^\s#]", passed))
            lines, new = (first.lineno, gap.line), source.shifted(run, gap.indent)
            if distance == 0 and gap.indent != source.indent(first):
                patch = Patch(removal.start, end, new)
                yield Rewrite(PLACE, min(1 + (len(run) - 1) / 2, 2), source.name, (patch,), lines)
            elif distance and len(run) == 1:
                patches = removal, Patch(gap.at, gap.at, new)
                rarity = min(2 + (distance + _length(run) - 1) / 2, 4.5)
                yield Rewrite(PLACE, rarity, source.name, patches, lines)

    def _around(self, gap: Gap) -> set[ast.AST]:
        return set(self._source.above(gap.owner or self._source.tree))

    def _is_repeated_in_vain(self, statement: ast.stmt, gap: Gap) -> bool:
        """Return whether a loop would land inside another, and not use that one's variable."""
        if not isinstance(statement, ast.For | ast.While):
            return False
        around = self._around(gap) - set(self._source.above(statement))
        variables = (variables_in(loop.target) for loop in around if isinstance(loop, ast.For))
        return any(not names & variables_in(statement) for names in variables)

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
        step = self._source.deeper(statement).removeprefix(self._source.indent(statement))
        for flag, undo in product(self._results.flags, self._opposites(statement)[-2:]):
            undos.append([f"if not {flag}:", step + undo])  # unless the search is over
        for gap in self._gaps if undos else ():
            follows = gap.line > statement.lineno
            closes = gap.is_last or isinstance(gap.after, ast.For | ast.If)
            kind = UNDO if gap.line >= statement.lineno else OPPOSITE
            for rank, lines in enumerate(undos):
                yield self._insert(gap, kind, rank / 2 + (1 if follows and closes else 3), *lines)

    def _opposites(self, statement: ast.stmt) -> list[str]:
        source, text = self._source, self._source.code(statement)
        turned = re.sub(r"\w+|[-+|]=", lambda word: _OPPOSITES.get(word[0], word[0]), text)
        found = [turned] if turned != text else []
        match statement:
            case ast.Assign(targets=[ast.Subscript() | ast.Attribute() as target]):
                if self._function is None or self._function.name == "__init__":
                    return []
                return found or [f"{source.code(target)} = {one}" for one in self._names.empties]
            case ast.Assign(targets=[item], value=ast.Call(func=ast.Attribute(attr="pop") as pop)):
                items, taken = source.code(pop.value), source.code(item)
                taken = f"({taken})" if isinstance(item, ast.Tuple) and taken[0] != "(" else taken
                return [f"{items}.append({taken})", f"{items}.insert(0, {taken})"]
            case ast.AugAssign(target=ast.Subscript() | ast.Attribute()):
                return found
            case ast.Expr(value=ast.Call(args=[_, *_]) as call):
                return self._opposite_calls(call, found)
        return []

    def _opposite_calls(self, call: ast.Call, turned: list[str]) -> list[str]:
        """Return calls of functions that are never used, then the same call with an empty cell."""
        names, name = self._names, called_name(call)
        owner = self._source.code(call.func).removesuffix(name)
        arguments = list(map(self._source.code, call.args))
        if name in ("append", "push"):
            return [f"{owner}pop()"]
        if name == "print" or arguments[-1] in names.empties:
            return []
        unused = []
        for other in sorted(names.functions.keys() - names.called, reverse=True):
            count = len(parameters(names.functions[other]))
            if len(arguments) - count in (0, 1) and not other.startswith("__"):
                unused.append(f"{owner}{other}({', '.join(arguments[:count])})")
        emptied = [", ".join([*arguments[:-1], empty]) for empty in names.empties[:2]]
        if arguments[-1] == "1":  # which may be an amount
            emptied.insert(0, ", ".join([*arguments[:-1], "-1"]))
        return [*unused, *turned, *(f"{owner}{name}({given})" for given in emptied)]

    def _exits(self, gap: Gap) -> Iterator[Rewrite]:
        """Yield a way out that is missing."""
        if gap.is_last or isinstance(gap.after, ast.For | ast.While):
            for jump in _JUMPS:
                yield self._insert(gap, EXIT, 1.5 if "return" in jump else 3, jump)
        if gap.is_last and gap.after and self._source.parent[gap.after] is self._function:
            for name in self._names.variables(self._source, self._function):
                yield self._insert(gap, EXIT, 2.5, f"return {name}")

    def _advances(self, gap: Gap) -> Iterator[Rewrite]:
        """Yield a step for each variable that the innermost `while` tests."""
        outers = self._source.above(gap.after or gap.owner or self._source.tree)
        loop = next((node for node in outers if isinstance(node, ast.While)), None)
        if loop is None:
            return
        skips_on = gap.after is None and isinstance(blocks(gap.owner or loop)[0][0], ast.Continue)
        rarity = 2 if gap.is_last or skips_on else 3
        for name in unique(node.id for node in ast.walk(loop.test) if isinstance(node, ast.Name)):
            for step in ("+= 1", "-= 1", f"= {name}[1:]", f"= {name}.next"):
                yield self._insert(gap, ADVANCE, rarity, f"{name} {step}")

    def _resets(self, gap: Gap) -> Iterator[Rewrite]:
        """Yield a new start for a variable that an `if` has found to be at its end."""
        if not isinstance(gap.owner, ast.If) or not (gap.is_last or gap.after is None):
            return
        match gap.owner.test:
            case ast.Compare(ast.Name() | ast.Subscript() as count, [ast.Eq() | ast.GtE()]):
                if gap.is_last or isinstance(count, ast.Subscript):  # whose index moves on there
                    yield self._insert(gap, RESET, 1.5, f"{self._source.code(count)} = 0")

    def _fresh_counts(self, gap: Gap) -> Iterator[Rewrite]:
        """Yield a new start for the counts that the next loop adds to."""
        siblings = [one for block in blocks(gap.owner or self._source.tree) for one in block]
        if gap.is_last or gap.after not in siblings:
            return
        earlier = siblings.index(gap.after)
        loop = siblings[earlier + 1]
        counts = _counts_in(loop) if isinstance(loop, ast.For | ast.While) else []
        used = [
            name for name in counts if any(name in _counts_in(s) for s in siblings[: earlier + 1])
        ]
        if used:
            yield self._insert(gap, RESET, 1.5, " = ".join([*used, "0"]))

    def _fresh_flags(self, block: list[ast.stmt], index: int) -> Iterator[Rewrite]:
        """Yield a line such as `fits = True` once more, before a later test that sets that flag."""
        source, first = self._source, block[index]
        if not (isinstance(first, ast.Assign) and source.code(first.value) in ("True", "False")):
            return
        next_after = dict(pairwise(block[index + 1 :]))
        for gap in self._gaps:
            following = next_after.get(gap.after) if gap.after else None
            if following and variables_in(first) <= variables_in(following, ast.Store):
                yield self._insert(gap, FRESH_FLAG, 1, source.code(first))

    def _base_cases(self) -> Iterator[Rewrite]:
        """Yield an end for a recursion."""
        function, source = self._function, self._source
        if function is None or function.name not in map(called_name, self._nodes):
            return
        step = source.deeper(function).removeprefix(source.indent(function))
        outermost = [gap for gap in self._gaps if gap.indent == source.indent(function.body[0])]
        for gap in outermost[:4]:
            for name in list(self._names.variables(source, function))[:5]:
                sizes = (f"{name} == {size}" for size in self._names.sizes(function))
                for test in (f"{name} is None", f"not {name}", *sizes):
                    yield self._insert(gap, BASE_CASE, 3, f"if {test}:", f"{step}return True")


def _counts_in(statement: ast.stmt) -> list[str]:
    """Return the variables that a statement adds to."""
    targets = (node.target for node in ast.walk(statement) if isinstance(node, ast.AugAssign))
    return unique(target.id for target in targets if isinstance(target, ast.Name))


def _length(statements: list[ast.stmt]) -> int:
    """Return the number of lines that neighboring statements take."""
    return (statements[-1].end_lineno or 0) - statements[0].lineno + 1


def _is_idle(statement: ast.stmt) -> bool:
    """Return whether a statement is an import or a docstring, which no edit touches."""
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Import | ast.ImportFrom)

"""Slips that stop a program as it runs, and have nothing to do with its search."""

import ast
import builtins
import difflib
import re
import sys
from collections.abc import Iterator, Sequence

from labkit.repair.guide import Guide
from labkit.repair.source import Function, Patch, Rewrite, Source, called_name, unique
from labkit.running.trace import Ending

MISSPELT = "a misspelt name"
UNDEFINED = "a name that Python could not find"
IMPORT = "an import that fails"
LEFTOVER = "leftover code outside any function"
STARTER = "the starter's raise line, left in"
PRINTING = "a line that only prints, and crashes"
PROMPT = "a prompt that the lab does not ask for"
CALL = "a call written in the wrong form"

SURE = 1  # a slip this common counts once its error is gone, even if another fault then shows
_COMMON_ATTRIBUTES = [name for kind in (str, list, set, dict) for name in dir(kind)]


class Slips:
    """The slips that could explain how a run ended."""

    def __init__(self, sources: Sequence[Source], guide: Guide) -> None:
        self._sources, self._guide = sources, guide

    def behind(self, ending: Ending) -> Iterator[Rewrite]:
        """Yield the changes that may do away with an ending."""
        source = next((source for source in self._sources if source.name == ending.file), None)
        if source is None or not (around := source.statements_at(ending.line)):
            return
        statement, error = around[0], ending.message.partition(":")[0]
        quoted = re.findall(r"'([\w.]+)'", ending.message)
        if isinstance(statement, ast.Import | ast.ImportFrom):
            yield from self._imports(source, statement)
        elif error in ("NameError", "UnboundLocalError") and quoted:
            yield from self._variables(source, statement, quoted[0])
        elif error == "AttributeError" and quoted:
            yield from self._attributes(source, statement, quoted[-1])
        elif error == "NotImplementedError":
            yield source.rewrite(statement, STARTER, SURE, source.removal(statement))
        elif error == "TypeError":
            yield from self._calls(source, statement, ending.message)
        if ending.kind == "input":
            yield from prompts(source)
        if (
            ending.kind == "error"
            and called_name(getattr(statement, "value", source.tree)) == "print"
        ):
            yield from _printing(source, statement)

    def _imports(self, source: Source, statement: ast.Import | ast.ImportFrom) -> Iterator[Rewrite]:
        used = {node.id for node in source.nodes if isinstance(node, ast.Name)}

        def is_unused(node: ast.AST) -> bool:
            aliases = node.names if isinstance(node, ast.Import | ast.ImportFrom) else []
            bound = {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
            return bool(bound) and not bound & (used | {"*"})

        def is_foreign(node: ast.AST) -> bool:
            top = re.split(r"\W+", ast.unparse(node))[1]
            return top not in sys.stdlib_module_names and top not in modules

        modules = [s.name.removesuffix(".py").rpartition("/")[2] for s in self._sources]
        modules += self._guide.modules
        others = [n for n in source.tree.body if is_unused(n) and is_foreign(n) and n != statement]
        removals = map(source.removal, [statement, *others])
        yield source.rewrite(statement, IMPORT, SURE if is_unused(statement) else 3, *removals)
        text = source.code(statement)
        for alias in statement.names if len(statement.names) > 1 else ():
            if (alias.asname or alias.name) not in used:
                rest = ", ".join(ast.unparse(other) for other in statement.names if other != alias)
                new = f"{text.partition('import ')[0]}import {rest}"
                yield source.rewrite(statement, IMPORT, 2, source.put(statement, new))
        if (new := re.sub(r"(?<=from )[\w.]*\.(?=\w)|\.py\b", "", text)) != text:
            yield source.rewrite(statement, IMPORT, SURE, source.put(statement, new))
        known = [*modules, *self._guide.names, *self._defined(), *sorted(sys.stdlib_module_names)]
        for word in unique(re.findall(r"\w+", text)):
            if word not in (*known, "from", "import", "as"):
                for other in _close(word, known)[:3]:
                    yield renaming(source, word, other, 1.5)

    def _variables(self, source: Source, statement: ast.stmt, name: str) -> Iterator[Rewrite]:
        function = source.function(statement)
        inside = list(ast.walk(function or source.tree))
        uses = [node for node in inside if isinstance(node, ast.Name) and node.id == name]
        local = unique(_bound_names(inside))
        close = _close(name, [*local, *self._defined(), *self._guide.names, *dir(builtins)])
        close += {"null": ["None"], "this": ["self"]}.get(name, [])
        for rank, other in enumerate(close[:4]):
            yield renaming(source, name, other, SURE + rank / 4)
        for other in (*local, *sorted(self._defined()))[:40] if uses else ():
            patches = (source.put(use, other) for use in uses)
            yield source.rewrite(statement, UNDEFINED, 3, *patches)
        if uses and re.search(rf"(?:\.|def ){name}\b", source.text):
            patches = (source.put(use, f"self.{name}") for use in uses)
            yield source.rewrite(statement, UNDEFINED, 1.5, *patches)
        if function and name in local and source.starts_its_line(first := function.body[0]):
            at = source.whole_lines(first)[bool(ast.get_docstring(function))]
            for word in ("global", "nonlocal"):
                patch = Patch(at, at, f"{source.indent(first)}{word} {name}\n")
                yield source.rewrite(statement, UNDEFINED, 2, patch)
        homes = [f"import {name}"] * (name in (*sys.stdlib_module_names, *self._guide.modules))
        homes += [
            f"from {home} import *" for home in self._guide.modules if name in self._guide.names
        ]
        for module in self._sources:
            if module is not source and name in _bound_names(module.tree.body):
                homes.append(f"from {module.name[:-3].replace('/', '.')} import {name}")
        at = source.whole_lines(source.tree.body[0])[bool(ast.get_docstring(source.tree))]
        for line in homes:
            yield Rewrite(UNDEFINED, SURE - 0.5, source.name, (Patch(at, at, f"{line}\n"),))

    def _attributes(self, source: Source, statement: ast.stmt, name: str) -> Iterator[Rewrite]:
        own = unique([*self._defined(), *self._guide.names, *self._stored_attributes()])
        close = _close(name, [*own, *_COMMON_ATTRIBUTES])
        uses = [n for n in source.nodes if isinstance(n, ast.Attribute) and n.attr == name]
        for rank, other in enumerate(unique([*close[:4], *own[:40]])):
            ends = (source.span(use)[1] for use in uses)
            patches = (Patch(end - len(name), end, other) for end in ends)
            is_close = other in close
            yield source.rewrite(statement, MISSPELT, SURE + rank / 4 if is_close else 3, *patches)
        yield from self._constructors()

    def _calls(self, source: Source, statement: ast.stmt, message: str) -> Iterator[Rewrite]:
        yield from self._constructors()
        for node in ast.walk(statement):
            match node:
                case ast.Call(func=ast.Attribute(attr=name), args=[]) if "not callable" in message:
                    calls = [n for n in source.nodes if isinstance(n, ast.Call)]
                    same = [call for call in calls if called_name(call) == name and not call.args]
                    patches = (source.put(call, source.code(call.func)) for call in same)
                    yield source.rewrite(statement, CALL, 1.5, *patches)
                case ast.Attribute(value=ast.Name(id=name) as owner) if "missing 1" in message:
                    yield source.rewrite(statement, CALL, 2, source.put(owner, f"{name}()"))
        for other in self._sources if "positional argument" in message else ():
            for method in (node for node in other.nodes if isinstance(node, Function)):
                given = [argument.arg for argument in method.args.args]
                if f".{method.name}()" in message and "self" not in given:
                    at = other.text.index("(", other.span(method)[0]) + 1
                    patch = Patch(at, at, "self, " if given else "self")
                    yield other.rewrite(method, CALL, SURE, patch)

    def _constructors(self) -> Iterator[Rewrite]:
        for source in self._sources:
            for name in unique(re.findall(r"def (_*in+i*t+_*)\(", source.text)):
                if name != "__init__":
                    yield renaming(source, name, "__init__", 1.5)

    def _defined(self) -> list[str]:
        """Return the program's functions, classes, imports and globals."""
        nodes = [node for source in self._sources for node in source.nodes]
        found = [node.name for node in nodes if isinstance(node, Function | ast.ClassDef)]
        for source in self._sources:
            outside = (node for node in source.nodes if source.function(node) is None)
            found += _bound_names(list(outside))
        return unique(found)

    def _stored_attributes(self) -> list[str]:
        nodes = (node for source in self._sources for node in source.nodes)
        return [n.attr for n in nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store]


def renaming(source: Source, old: str, new: str, rarity: float) -> Rewrite:
    """Return the rewrite that gives a name another spelling, wherever the code has it."""
    skipped = (
        r"""#.*|(?<![fF])(?:"{3}[\s\S]*?"{3}|"[^"\n]*"|'[^'\n]*')|[fF]"[^"\n]*"|[fF]'[^'\n]*'"""
    )
    patches = []
    for found in re.finditer(rf"{skipped}|(?<!\w)({re.escape(old)})\b", source.text):
        inner = re.finditer(rf"(?<={{){re.escape(old)}\b", found[0]) if found[0][0] in "fF" else ()
        spans = (
            [found.span()]
            if found[1]
            else [(found.start() + one.start(), found.start() + one.end()) for one in inner]
        )
        patches += [Patch(*span, new) for span in spans]
    return Rewrite(MISSPELT, rarity, source.name, tuple(patches))


def prompts(source: Source) -> Iterator[Rewrite]:
    """Yield the program without a question, or without all those whose answer it ignores."""
    calls = [n for n in source.nodes if isinstance(n, ast.Call) and called_name(n) == "input"]
    pauses = [source.statement(c) for c in calls if isinstance(source.parent[c], ast.Expr)]
    for chosen in [[pause] for pause in pauses] + [pauses] * (len(pauses) > 1):
        yield source.rewrite(chosen[0], PROMPT, 1.5, *map(source.removal, chosen))
    for call in calls:
        for answer in (
            ('""', '"y"', '"1"', '"n"', '"9"') if source.statement(call) not in pauses else ()
        ):
            yield source.rewrite(call, PROMPT, 2.5, source.put(call, answer))


def leftovers(source: Source, line: int, rarity: float) -> Iterator[Rewrite]:
    """Yield a file without the code outside any function that runs this line, and that after it."""
    kept = Function | ast.ClassDef | ast.Import | ast.ImportFrom
    loose = [node for node in source.tree.body if not isinstance(node, kept)]
    inner = [n for n in source.nodes if isinstance(n, ast.Name) and source.function(n)]
    local = set(_bound_names([n for n in source.nodes if source.function(n)]))
    needed = {node.id for node in inner} - local
    loose = [node for node in loose if (node.end_lineno or 0) >= line]
    loose = [node for node in loose if not needed & set(_bound_names(list(ast.walk(node))))]
    for count in range(len(loose), 0, -1):
        removals = map(source.removal, loose[:count])
        yield source.rewrite(loose[0], LEFTOVER, rarity + (count < len(loose)), *removals)


def _printing(source: Source, statement: ast.stmt) -> Iterator[Rewrite]:
    """Yield a print with its numbers made into text, and the program without it."""
    sums = [n for n in ast.walk(statement) if isinstance(n, ast.BinOp) and type(n.op) is ast.Add]
    parts = [part for node in sums for part in (node.left, node.right)]
    parts = [part for part in parts if not isinstance(part, ast.BinOp | ast.Constant)]
    if parts:
        patches = (source.put(part, f"str({source.code(part)})") for part in parts)
        yield source.rewrite(statement, PRINTING, 1.5, *patches)
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and called_name(node) == "join" and node.args:
            patch = source.put(node.args[0], f"map(str, {source.code(node.args[0])})")
            yield source.rewrite(statement, PRINTING, 1.5, patch)
    yield source.rewrite(statement, PRINTING, 3, source.removal(statement))


def _bound_names(nodes: Sequence[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                yield name
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.alias(name=name, asname=alias):
                yield alias or name


def _close(word: str, known: Sequence[str]) -> list[str]:
    """Return the known words that a word is nearly, closest first."""

    def likeness(other: str) -> float:
        plain = [name.lower().replace("_", "") for name in (word, other)]
        is_shortened = min(map(len, plain)) > 2 and min(plain, key=len) in max(plain, key=len)
        return max(difflib.SequenceMatcher(None, plain[0], plain[1]).ratio(), 0.7 * is_shortened)

    ranked = sorted(((likeness(other), other) for other in unique(known)), key=lambda p: -p[0])
    return [other for ratio, other in ranked if ratio >= 0.7 and other != word]

"""Slips that stop a program as it runs, and have nothing to do with its search."""

import ast
import builtins
import difflib
import importlib
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from labkit.repair.guide import Vocabulary
from labkit.repair.source import (
    ATOM,
    COMPARISON,
    Function,
    Patch,
    Rewrite,
    Source,
    parameters,
    unique,
)
from labkit.running.files import Files
from labkit.running.outline import attributes_in, called_name
from labkit.running.trace import Ending
from labkit.text import decode

MISSPELT = "a misspelled name was corrected"
UNDEFINED = "a name that Python could not find was supplied"
KEY = "a dictionary was read by its key, and not with a dot"
OWNER = "a missing `self.` was added"
SCOPE = "a missing `global` or `nonlocal` was added"
QUOTED = "the name of a constant, in quotes, became its value"
IMPORT = "an import that fails was corrected or removed"
LEFTOVER = "leftover code outside any function was removed"
STARTER = "the starter's raise line was removed"
AS_TEXT = "a value was made into text, so that it can be printed"
PRINTING = "a line that only prints, and crashes, was removed"
PROMPT = "a prompt that the lab does not ask for was removed"
FOREIGN_WORD = "a word of another language was written as Python has it"
FOREIGN = "a method of another language was written as Python has it"
NO_SUCH_METHOD = "a method that Python does not have became one that it has"
BRACKETS = "round and square brackets were exchanged"
CALL = "a call was made to fit its function"
ARGUMENT = "a call was given the argument that it lacked"
PARAMETER = "a method was given the parameter `self`"
MORE_THAN_A_SLIP = (OWNER, SCOPE, QUOTED)  # these are found as slips are, but cost an edit

SURE = 1  # a slip this common counts once its error is gone, even if another fault then shows
_FOREIGN = {
    "length": ("len({owner})", ATOM),
    "size": ("len({owner})", ATOM),
    "charAt": ("{owner}[{given}]", ATOM),
    "equals": ("{owner} == {given}", COMPARISON),
    "contains": ("{given} in {owner}", COMPARISON),
    "includes": ("{given} in {owner}", COMPARISON),
    "isEmpty": ("len({owner}) == 0", COMPARISON),
}
_FOREIGN_WORDS = {"null": "None", "this": "self"}
_Import = ast.Import | ast.ImportFrom
_USUAL_MODULES = (
    *("collections", "copy", "functools", "itertools", "math", "random", "typing", "dataclasses"),
    *("enum", "abc", "contextlib", "pathlib", "operator", "heapq", "time", "string", "os.path"),
)
_COMMON_ATTRIBUTES = [name for kind in (str, list, set, dict) for name in dir(kind)]


class Slips:
    """The slips that could explain how a run ended."""

    def __init__(
        self, sources: Sequence[Source], guide: Vocabulary, files: Files | None = None
    ) -> None:
        """`files` are all that were handed in. One that nothing imports yet is no source."""
        self._sources, self._guide = sources, guide
        self._files = (files or {}) | {source.name: source.text.encode() for source in sources}

    def behind(self, ending: Ending) -> Iterator[Rewrite]:
        """Yield the changes that may do away with an ending."""
        source = next((source for source in self._sources if source.name == ending.file), None)
        if source is None or not (around := source.statements_at(ending.line)):
            return
        statement = around[0]
        quoted = re.findall(r"'([\w.]+)'", ending.message)  # the name that Python did not find
        if isinstance(statement, ast.Import | ast.ImportFrom):
            yield from self._unused_imports(source, statement)
            yield from self._misspelled_imports(source, statement)
        elif ending.error in ("NameError", "UnboundLocalError") and quoted:
            yield from self._variables(source, statement, quoted[0])
            yield from self._scopes(source, statement, quoted[0])
            yield from self._missing_imports(source, quoted[0])
        elif ending.error == "AttributeError" and quoted:
            if quoted[0] == "dict":
                yield from _keys_for_attributes(source, statement)
            if quoted[0] != "NoneType":  # which has no attribute, however that is spelled
                yield from self._attributes(source, statement, quoted[-1])
                yield from _methods_of_a_built_in(source, statement, quoted[0], quoted[-1])
        elif ending.error == "NotImplementedError":
            yield source.rewrite(statement, STARTER, SURE, source.removal(statement))
        elif ending.error == "TypeError":
            yield from self._constructors()
            yield from _call_forms(source, statement, ending.message)
            yield from _other_brackets(source, statement, ending.message)
            yield from self._missing_selves(ending.message)
            yield from self._missing_arguments(source, statement)
        if ending.kind == "input":
            yield from prompts(source)
        only_prints = isinstance(statement, ast.Expr) and called_name(statement.value) == "print"
        if ending.kind == "error" and only_prints:
            yield from _printing(source, statement)

    def _unused_imports(self, source: Source, statement: _Import) -> Iterator[Rewrite]:
        """Yield a file without a failing import, and any others that are unused and might fail."""
        used = {node.id for node in source.nodes if isinstance(node, ast.Name)} | {"*"}

        def is_used(alias: ast.alias) -> bool:
            return (alias.asname or alias.name).partition(".")[0] in used

        def may_fail(node: _Import) -> bool:
            module = node.names[0].name if isinstance(node, ast.Import) else node.module or ""
            return module.partition(".")[0] not in (*sys.stdlib_module_names, *self._modules())

        imports = [node for node in source.tree.body if isinstance(node, _Import)]
        unused = [node for node in imports if not any(map(is_used, node.names))]
        others = [node for node in unused if may_fail(node) and node is not statement]
        rarity = 3 if any(map(is_used, statement.names)) else SURE
        yield source.rewrite(statement, IMPORT, rarity, *map(source.removal, [statement, *others]))
        start = source.code(statement).partition("import ")[0]
        for alias in statement.names:
            rest = ", ".join(ast.unparse(other) for other in statement.names if other != alias)
            if rest and not is_used(alias):
                patch = source.put(statement, f"{start}import {rest}")
                yield source.rewrite(statement, IMPORT, 2, patch)

    def _misspelled_imports(self, source: Source, statement: _Import) -> Iterator[Rewrite]:
        text = source.code(statement)
        if (new := re.sub(r"(?<=from )[\w.]*\.(?=\w)|\.py\b", "", text)) != text:
            yield source.rewrite(statement, IMPORT, SURE, source.put(statement, new))
        module = getattr(statement, "module", None) or ""
        for other in _close(module, self._modules())[:1]:  # its name may be that of a class too
            new = text.replace(module, other, 1)
            yield source.rewrite(statement, IMPORT, SURE, source.put(statement, new))
        sought = {alias.name for alias in statement.names} - set(self._written())
        own = [name for name in self._defined() if name not in sought]
        known = [*self._modules(), *self._guide.names, *own]
        known += sorted(sys.stdlib_module_names)
        for word in unique(re.findall(r"\w+", text)):
            if word not in (*known, "from", "import", "as"):
                for other in _close(word, known)[:3]:
                    yield renaming(source, word, other, 1.5)

    def _variables(self, source: Source, statement: ast.stmt, name: str) -> Iterator[Rewrite]:
        """Yield other names for one that Python could not find."""
        inside = list(ast.walk(source.function(statement) or source.tree))
        local = unique(_bound_names(inside))
        if name in _FOREIGN_WORDS:
            yield replace(renaming(source, name, _FOREIGN_WORDS[name], SURE), kind=FOREIGN_WORD)
        close = _close(name, [*local, *self._defined(), *self._guide.names, *dir(builtins)])
        others = [(3.0, other) for other in (*local, *sorted(self._defined()))[:40]]
        own = set(ast.walk(statement))
        if name in _bound_names([node for node in inside if node not in own]):
            close, others = [], []  # it is a variable of this function, and only has no value yet
        for rank, other in enumerate(close[:4]):
            yield renaming(source, name, other, SURE + rank / 4)
        if re.search(rf"(?:\.|def ){name}\b", source.text):
            others.append((1.5, f"self.{name}"))
        uses = [node for node in inside if isinstance(node, ast.Name) and node.id == name]
        called = [node.func for node in own if isinstance(node, ast.Call) and node.func in uses]
        if called and name in local:  # as in `options = options()`, of which one is a method
            uses = [use for use in uses if use in called]
        for rarity, other in others if uses else ():
            patches = (source.put(use, other) for use in uses)
            kind = OWNER if other.startswith("self.") else UNDEFINED
            yield source.rewrite(statement, kind, rarity, *patches)

    def _scopes(self, source: Source, statement: ast.stmt, name: str) -> Iterator[Rewrite]:
        """Yield a function that declares a name which it sets to be an outer one."""
        function = source.function(statement)
        if function is None or name not in _bound_names(list(ast.walk(function))):
            return
        for word in ("global", "nonlocal"):
            yield from declaring(source, statement, f"{word} {name}", 2)

    def _missing_imports(self, source: Source, name: str) -> Iterator[Rewrite]:
        lines = []
        if name in (*sys.stdlib_module_names, *self._guide.modules):
            lines.append(f"import {name}")
        homes = (home for home in _USUAL_MODULES if name in dir(importlib.import_module(home)))
        lines += [f"from {home} import {name}" for home in homes]
        if name in self._guide.names:
            lines += [f"from {home} import *" for home in self._guide.modules]
        defines_it = re.compile(rf"(?m)^(?:(?:class|def) +{name}\b|{name} *=)")
        for file, data in self._files.items():
            if file.endswith(".py") and file != source.name and defines_it.search(decode(data)):
                lines.append(f"from {file[:-3].replace('/', '.')} import {name}")
        at = after_the_docstring(source, source.tree)
        for line in lines:
            yield Rewrite(UNDEFINED, SURE - 0.5, source.name, (Patch(at, at, f"{line}\n"),))

    def _attributes(self, source: Source, statement: ast.stmt, name: str) -> Iterator[Rewrite]:
        own = unique([*self._defined(), *self._guide.names, *self._stored_attributes()])
        close = _close(name, [*own, *_COMMON_ATTRIBUTES])
        uses = _uses_of(name, source.nodes)
        for rank, other in enumerate(unique([*close[:4], *own[:40]])):
            patches = _renamed(source, uses, other)
            is_close = other in close
            yield source.rewrite(statement, MISSPELT, SURE + rank / 4 if is_close else 3, *patches)
        yield from self._constructors()
        yield from self._left_local(name)
        yield from _from_another_language(source, statement, name)

    def _left_local(self, name: str) -> Iterator[Rewrite]:
        """Yield a constructor that keeps a variable of this name in its object."""
        for source in self._sources:
            for method in (node for node in source.nodes if isinstance(node, Function)):
                uses = [one for one in ast.walk(method) if getattr(one, "id", "") == name]
                is_set = name in _bound_names(uses) and name not in parameters(method)
                if method.name == "__init__" and is_set:
                    patches = [
                        source.put(use, f"self.{name}") for use in uses if isinstance(use, ast.Name)
                    ]
                    yield source.rewrite(method, OWNER, 1.5, *patches)

    def _missing_selves(self, message: str) -> Iterator[Rewrite]:
        """Yield the method that an error names with `self` for its first parameter."""
        if "positional argument" not in message:
            return
        for source in self._sources:
            for method in (node for node in source.nodes if isinstance(node, Function)):
                given = [argument.arg for argument in method.args.args]
                if f".{method.name}()" in message and "self" not in given:
                    at = source.text.index("(", source.span(method)[0]) + 1
                    patch = Patch(at, at, "self, " if given else "self")
                    yield source.rewrite(method, PARAMETER, SURE, patch)

    def _missing_arguments(self, source: Source, statement: ast.stmt) -> Iterator[Rewrite]:
        """Yield a call that lacks one argument, with a variable of its caller or 0 there."""
        caller = source.function(statement)
        known = unique(_bound_names(list(ast.walk(caller)))) if caller else []
        functions = (n for one in self._sources for n in one.nodes if isinstance(n, Function))
        wanted = {function.name: parameters(function) for function in functions}
        for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
            names, given = wanted.get(called_name(call), []), list(map(source.code, call.args))
            is_the_labs = not names and called_name(call) in self._guide.names
            if call.keywords or caller is None or not (is_the_labs or len(names) == len(given) + 1):
                continue
            for place in range(len(given) + 1):
                likely = [] if is_the_labs else _likely_argument(names[place], place, known, caller)
                others = [*likely, "0", *known, *self._guide.empties[:1]]
                for other in unique(one for one in others if one not in (*given, "self")):
                    arguments = ", ".join([*given[:place], other, *given[place:]])
                    patch = source.put(call, f"{source.code(call.func)}({arguments})")
                    is_a_start = other == "0" and place == len(given) and not is_the_labs
                    is_sure = other in likely or is_a_start
                    yield source.rewrite(statement, ARGUMENT, SURE + (not is_sure), patch)

    def _modules(self) -> list[str]:
        programs = (name for name in self._files if name.endswith(".py"))
        own = [name.removesuffix(".py").rpartition("/")[2] for name in programs]
        return [*own, *self._guide.modules]

    def _constructors(self) -> Iterator[Rewrite]:
        for source in self._sources:
            for name in unique(re.findall(r"def (_*in+i*t+_*)\(", source.text)):
                if name != "__init__":
                    yield renaming(source, name, "__init__", SURE)

    def _defined(self) -> list[str]:
        """Return the program's functions, classes, imports and globals."""
        nodes = [node for source in self._sources for node in source.nodes]
        found = [node.name for node in nodes if isinstance(node, Function | ast.ClassDef)]
        for source in self._sources:
            outside = (node for node in source.nodes if source.function(node) is None)
            found += _bound_names(list(outside))
        return unique(found)

    def _written(self) -> list[str]:
        """Return the names that the program binds in any other way than by an import."""
        nodes = (node for source in self._sources for node in source.nodes)
        return list(_bound_names([node for node in nodes if not isinstance(node, ast.alias)]))

    def _stored_attributes(self) -> list[str]:
        nodes = (node for source in self._sources for node in source.nodes)
        return [n.attr for n in nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store]


def declaring(
    source: Source, statement: ast.stmt, declaration: str, rarity: float
) -> Iterator[Rewrite]:
    """Yield the function around a statement, with a line such as `global grid` at its top."""
    function = source.function(statement)
    if function and source.starts_its_line(function.body[0]):
        at = after_the_docstring(source, function)
        patch = Patch(at, at, f"{source.indent(function.body[0])}{declaration}\n")
        yield source.rewrite(statement, SCOPE, rarity, patch)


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


def _likely_argument(name: str, place: int, known: list[str], caller: Function) -> list[str]:
    """Return the caller's variable of a parameter's name, or else its parameter in that place."""
    return [name] if name in known else parameters(caller)[place : place + 1]


def _from_another_language(source: Source, statement: ast.stmt, name: str) -> Iterator[Rewrite]:
    """Yield a file with Python's own form for each use of a method that Java or C++ has."""
    if name not in _FOREIGN:
        return
    patches = []
    for node in _uses_to_mend(source, statement, name):
        call = source.parent[node]
        whole = call if isinstance(call, ast.Call) and call.func is node else node
        given = ", ".join(map(source.code, getattr(whole, "args", ())))
        form, binding = _FOREIGN[name]
        text = form.format(owner=source.code(node.value, ATOM), given=given)
        patches.append(source.put(whole, text, binding))
    yield source.rewrite(statement, FOREIGN, SURE - 0.5, *patches)


def _methods_of_a_built_in(
    source: Source, statement: ast.stmt, kind: str, name: str
) -> Iterator[Rewrite]:
    """Yield each method that a list or the like has, in place of one that it lacks."""
    uses = _uses_to_mend(source, statement, name)
    methods = dir(getattr(builtins, kind)) if kind in ("str", "list", "set", "dict") else []
    for method in (one for one in methods if not one.startswith("_")):
        yield source.rewrite(statement, NO_SUCH_METHOD, 3, *_renamed(source, uses, method))


def _uses_to_mend(source: Source, statement: ast.stmt, name: str) -> list[ast.Attribute]:
    """Return all uses of an attribute, or only one statement's if others may well be right."""
    is_theirs_too = f"def {name}(" in source.text or name == "size"  # as a Board's is
    return _uses_of(name, ast.walk(statement) if is_theirs_too else source.nodes)


def _uses_of(name: str, nodes: Iterable[ast.AST]) -> list[ast.Attribute]:
    return [node for node in nodes if isinstance(node, ast.Attribute) and node.attr == name]


def _renamed(source: Source, uses: list[ast.Attribute], name: str) -> list[Patch]:
    """Return the patches that give some uses of an attribute another name."""
    ends = {use: source.span(use)[1] for use in uses}
    return [Patch(end - len(use.attr), end, name) for use, end in ends.items()]


def _other_brackets(source: Source, statement: ast.stmt, message: str) -> Iterator[Rewrite]:
    """Yield `line[i]` for each `line(i)`, or `getRow(i)` for each `getRow[i]`."""
    uses: dict[ast.expr, ast.expr]  # each call or subscript, with what it is applied to
    if "not callable" in message:
        uses = {n: n.func for n in source.nodes if isinstance(n, ast.Call) and len(n.args) == 1}
        brackets = "[]"
    elif "not subscriptable" in message:
        uses = {n: n.value for n in source.nodes if isinstance(n, ast.Subscript)}
        brackets = "()"
    else:
        return
    own = set(ast.walk(statement))
    for name in unique(source.code(owner) for use, owner in uses.items() if use in own):
        patches = []
        for use in (use for use, owner in uses.items() if source.code(owner) == name):
            start, end = source.span(uses[use])[1], source.span(use)[1]
            opening = end - len(source.text[start:end].lstrip())
            patches += [Patch(opening, opening + 1, brackets[0]), Patch(end - 1, end, brackets[1])]
        yield source.rewrite(statement, BRACKETS, 1.5, *patches)


def _keys_for_attributes(source: Source, statement: ast.stmt) -> Iterator[Rewrite]:
    """Yield a statement with `cell["row"]` for `cell.row`, which JavaScript would allow."""
    tables = (node for node in source.nodes if isinstance(node, ast.Dict))
    keys = {key.value for table in tables for key in table.keys if isinstance(key, ast.Constant)}
    patches = [
        source.put(node, f'{node.value.id}["{node.attr}"]')
        for node in ast.walk(statement)
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
        if node.attr in keys and not hasattr(dict, node.attr)
    ]
    if patches:
        yield source.rewrite(statement, KEY, SURE, *patches)


def _call_forms(source: Source, statement: ast.stmt, message: str) -> Iterator[Rewrite]:
    """Yield an attribute without its parentheses, and a class or a tuple with them."""
    for node in ast.walk(statement):
        match node:
            case ast.Call(func=ast.Attribute(attr=name), args=[]) if "not callable" in message:
                calls = [other for other in source.nodes if isinstance(other, ast.Call)]
                same = [call for call in calls if called_name(call) == name and not call.args]
                patches = (source.put(call, source.code(call.func)) for call in same)
                is_a_method = f"def {name}(" in source.text or name in _COMMON_ATTRIBUTES
                yield source.rewrite(statement, CALL, 1.5 if is_a_method else SURE, *patches)
            case ast.Call(args=[first, *_, last]) if "exactly one argument" in message:
                start, end = source.span(first)[0], source.span(last)[1]
                patches_of_a_tuple = Patch(start, start, "("), Patch(end, end, ")")
                yield source.rewrite(statement, CALL, SURE, *patches_of_a_tuple)
            case ast.Attribute(value=ast.Name(id=name) as owner) if "missing 1" in message:
                if not _keeps_state(source, name):  # which each new object would lose
                    yield source.rewrite(statement, CALL, 2, source.put(owner, f"{name}()"))


def _keeps_state(source: Source, name: str) -> bool:
    """Return whether a class of this name stores into attributes."""
    classes = (n for n in source.nodes if isinstance(n, ast.ClassDef) and n.name == name)
    return any(attributes_in(ast.walk(one), ast.Store) for one in classes)


def after_the_docstring(source: Source, owner: Function | ast.Module) -> int:
    start, end = source.whole_lines(owner.body[0])
    return end if ast.get_docstring(owner) else start


def _printing(source: Source, statement: ast.stmt) -> Iterator[Rewrite]:
    """Yield a print with its numbers made into text, and the program without it."""
    sums = [n for n in ast.walk(statement) if isinstance(n, ast.BinOp) and type(n.op) is ast.Add]
    parts = [part for node in sums for part in (node.left, node.right)]
    parts = [part for part in parts if not isinstance(part, ast.BinOp | ast.Constant)]
    if parts:
        patches = (source.put(part, f"str({source.code(part)})") for part in parts)
        yield source.rewrite(statement, AS_TEXT, 1.5, *patches)
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and called_name(node) == "join" and node.args:
            patch = source.put(node.args[0], f"map(str, {source.code(node.args[0])})")
            yield source.rewrite(statement, AS_TEXT, 1.5, patch)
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
        shorter, longer = sorted(plain, key=len)
        is_shortened = len(shorter) > 2 and shorter in longer
        return max(difflib.SequenceMatcher(None, plain[0], plain[1]).ratio(), 0.7 * is_shortened)

    ranked = sorted(((likeness(other), other) for other in unique(known)), key=lambda p: -p[0])
    return [other for ratio, other in ranked if ratio >= 0.7 and other != word]

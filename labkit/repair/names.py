"""The names in a program: which are in reach of a place, and which are twins of one another."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, permutations

from labkit.repair.guide import Vocabulary
from labkit.repair.source import Function, Source, parameters, unique
from labkit.running.outline import Outline, called_name

_PYTHON_TWINS = (
    *(("any", "all"), ("min", "max"), ("match", "search"), ("fullmatch", "search")),
    *(("copy", "deepcopy"), ("lower", "upper"), ("append", "extend"), ("find", "rfind")),
    *(("index", "find"), ("readline", "read"), ("startswith", "count"), ("remove", "discard")),
)
_UNIT = re.compile("(?i)row|col(?!o)(?:umn)?|box|block|square|horizontal|vertical")


class Names:
    """What the rewrites may draw on: only words of the student's, the lab's and Python's own."""

    def __init__(self, sources: Sequence[Source], guide: Vocabulary) -> None:
        self.guide = guide
        nodes = [node for source in sources for node in source.nodes]
        self.functions = {node.name: node for node in nodes if isinstance(node, Function)}
        self.called = set(map(called_name, nodes))
        self.words = {word for source in sources for word in re.findall(r"\w+", source.text)}
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.numbers = sorted({value for value in constants if type(value) is int})[:12]
        self.empties = [text for text in guide.empties if self._is_known(text)]
        self.links = _links(nodes)
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        self._fields = [n for n in nodes if isinstance(n, ast.Attribute) and n not in called]
        self._twins: dict[str, list[str]] = defaultdict(list)
        for group in (*guide.twins, *_PYTHON_TWINS, *_families(nodes)):
            for word, other in permutations(group, 2):
                self._twins[word].append(other)
        self.outline = Outline({source.name: source.tree for source in sources})
        for misspelled, meant in self.outline.misspelled_attributes.items():
            self._twins[misspelled].append(meant)
        self.variables = cache(self._variables)
        self.pairs = cache(_pairs)
        self._calls_in = cache(self._possible_calls)

    def twins(self, word: str) -> list[str]:
        """Return the functions, attributes and constants that are easily put for this one."""
        return unique(self._twins.get(word, ()))

    def fields(self, variable: str) -> list[str]:
        """Return the attributes of a variable that some line uses, if they are one or two."""
        names = unique(n.attr for n in self._fields if getattr(n.value, "id", "") == variable)
        return names if len(names) <= 2 and not set(names) & set(self.guide.names) else []

    def mirrored(self, text: str, function: Function | None) -> list[str]:
        """Return code as it would be for the other color, or for the column in place of the row."""
        words = unique(re.findall(r"\w+", text))
        pairs = [{a: b, b: a} for a, b in self.pairs(function) if a in words or b in words]
        twins = [
            {word: twin, twin: word}
            for word in words
            for twin in self.twins(word)
            if not any(word in group for group in _PYTHON_TWINS)
        ]
        every = {old: new for swap in twins[::-1] for old, new in swap.items()}
        swaps = [*twins, every, *pairs, *(twin | pair for twin in twins for pair in pairs)]
        found = [swapped(text, swap) for swap in swaps]
        turned = re.sub(r"(\[[^][]+\])(\[[^][]+\])", r"\2\1", text)
        if turned != text:
            found += [turned, *(swapped(turned, pair) for pair in pairs)]
        return [other for other in unique(found) if other != text][:12]

    def calls(self, source: Source, node: ast.AST) -> Iterator[tuple[str, bool]]:
        """Yield calls of the student's functions that could stand here, and if each is unused."""
        if function := source.function(node):
            yield from self._calls_in(source, function)

    def sizes(self, function: Function | None) -> list[str]:
        """Return the ways in which a bound could be written in a function."""
        owners = parameters(function)[:3] if function else []
        return unique(size.format(owner) for size in self.guide.sizes for owner in owners)

    def _possible_calls(self, source: Source, function: Function) -> list[tuple[str, bool]]:
        made = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
        methods = [call.func for call in made if isinstance(call.func, ast.Attribute)]
        owners = unique(f"{source.code(method.value)}." for method in methods)[:3]
        found = []
        for name, other in self.functions.items():
            if name.startswith("__") or name in map(called_name, made) or other is function:
                continue
            if function.name in map(called_name, ast.walk(other)):  # that would be a new recursion
                continue
            wanted = parameters(other)
            is_method = len(wanted) < len(other.args.args) or other.decorator_list
            for owner in owners if is_method else [""]:
                for arguments in self._arguments(source, function, wanted):
                    found.append((f"{owner}{name}({arguments})", name not in self.called))
        return found

    def _arguments(self, source: Source, function: Function, wanted: list[str]) -> list[str]:
        """Return what a function could give to another that has these parameters."""
        choices = [wanted] if set(wanted) <= set(self.variables(source, function)) else []
        for own in ([], parameters(function)[:1]):
            choices += [own, *([*own, *pair] for pair in self.pairs(function))]
        return unique(", ".join(choice) for choice in choices if len(choice) == len(wanted))

    def _is_known(self, text: str) -> bool:
        return not text.isidentifier() or text in self.words

    def _variables(self, source: Source, function: Function | None) -> dict[str, bool]:
        """Return the variables in reach, and for each whether it has parts, as a list has."""
        outers = [n for n in source.above(function or source.tree) if isinstance(n, Function)]
        nodes = list(ast.walk(outers[-1] if outers else source.tree))
        if not outers:
            nodes = [node for node in nodes if source.function(node) is None]
        found = [node.arg for node in nodes if isinstance(node, ast.arg)]
        found += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        wholes = [n.value for n in nodes if isinstance(n, ast.Attribute | ast.Subscript)]
        wholes += [n.iter for n in nodes if isinstance(n, ast.For | ast.comprehension)]
        with_parts = {node.id for node in wholes if isinstance(node, ast.Name)}
        return {name: name in with_parts for name in found if name not in ("self", "cls", "_")}


def _links(nodes: list[ast.AST]) -> list[str]:
    """Return the attributes by which a program moves along, as in `node = node.next`."""
    found = []
    for node in nodes:
        match node:
            case ast.Assign(targets=[target], value=ast.Attribute(value=owner, attr=name)):
                if ast.unparse(target) == ast.unparse(owner):
                    found.append(name)
    return unique(found)


def _pairs(function: Function | None) -> list[tuple[str, str]]:
    """Return the variables that go together in a function, as a row and a column do."""
    if function is None:
        return []
    pairs: list[tuple[str, str]] = []
    neighbors = [
        (first.id, second.id)
        for node in ast.walk(function)
        for first, second in _side_by_side(node)
        if isinstance(first, ast.Name) and isinstance(second, ast.Name)
    ]
    for a, b in (*neighbors, *pairwise(parameters(function)[1:])):  # the first is most often a grid
        if a != b and _are_alike(a, b) and (a, b) not in pairs and (b, a) not in pairs:
            pairs.append((a, b))
    return pairs[:6]


def _side_by_side(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield the things that a node lists, indexes by, loops over or sets, one after the other."""
    match node:
        case ast.Tuple(elts=parts) | ast.Call(args=parts):
            yield from pairwise(parts)
        case ast.Subscript(value=ast.Subscript(slice=first), slice=second):
            yield first, second
        case ast.For(target=first, body=[ast.For(target=second), *_]):
            yield first, second
    if isinstance(node, ast.stmt):
        for one, other in pairwise(getattr(node, "body", [])):
            are_assignments = isinstance(one, ast.Assign) and isinstance(other, ast.Assign)
            if are_assignments and type(one.value) is type(other.value):
                yield one.targets[0], other.targets[0]


def swapped(text: str, swap: dict[str, str]) -> str:
    """Return code with each word that is a key replaced by its value."""
    return re.sub(r"\w+", lambda word: swap.get(word[0], word[0]), text)


def _are_alike(one: str, other: str) -> bool:
    """Return whether two names look like two of a kind, as `r` and `c` do, but not `board`."""
    if one.isupper() or other.isupper() or "self" in (one, other):
        return False
    return (len(one) < 3) == (len(other) < 3) or bool(_UNIT.search(one) and _UNIT.search(other))


def _families(nodes: list[ast.AST]) -> Iterator[list[str]]:
    """Yield the groups of functions and attributes whose names differ only in a row or a column."""
    groups: dict[object, list[str]] = defaultdict(list)
    for node in nodes:
        match node:
            case ast.FunctionDef(name=name) | ast.Attribute(attr=name, ctx=ast.Store()):
                if _UNIT.search(name) or len(name) == 1:
                    stem = _UNIT.sub("*", name).removesuffix("es").removesuffix("s")
                    groups[type(node), stem if len(name) > 1 else ""].append(name)
    return map(unique, groups.values())

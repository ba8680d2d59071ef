"""The container rule, read from a syntax tree. It holds our Sudoku answer and the students' alike.

Strictly, no data is kept in a library container. One that is unpacked, looped over or passed
straight to a built-in is not kept, but no set is worked out from another. Under the students' rule,
a list, tuple or array may also be kept if it never grows or shrinks.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

_DISPLAYS: dict[type, str] = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Tuple: "tuple",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
}
_TYPES = {"list", "tuple", "dict", "set", "frozenset", "bytearray"}
_FUNCTIONS = {name: name for name in _TYPES} | {"sorted": "list", "divmod": "tuple", "vars": "dict"}
_METHODS = dict.fromkeys(("split", "rsplit", "splitlines", "readlines", "findall"), "list")
_METHODS |= dict.fromkeys(("partition", "rpartition", "groups"), "tuple")
_ARRAYS = {"list", "tuple", "bytearray"}
_MODULES = {"collections", "heapq", "queue", "numpy", "pandas", "shelve", "weakref"}
_CACHES = {"cache", "lru_cache"}
_READING_METHODS = {"join", "startswith", "endswith", "format", "writelines"}
_SET_OPERATORS = ast.Sub | ast.BitOr | ast.BitAnd | ast.BitXor
_SET_METHODS = {"difference", "union", "intersection", "symmetric_difference"}
_RESIZING = {"append", "extend", "insert", "pop", "remove", "clear"}
_FUNCTION = (ast.FunctionDef, ast.AsyncFunctionDef)
# What looks at a container that stands directly in it, and then lets go of it.
_ONLY_LOOK = (
    *(ast.For, ast.comprehension, ast.YieldFrom, ast.Starred),  # by going through it
    *(ast.If, ast.While, ast.Assert, ast.UnaryOp, ast.Compare),  # by testing it
    *(ast.Match, ast.ExceptHandler),  # by matching it
    *(ast.Subscript, ast.Attribute, ast.FormattedValue),  # by taking something from it
    ast.Expr,  # by doing nothing with it
)
RESIZES = "makes a {} grow or shrink"
UNKNOWN = "library container"  # the kind of one that only a run can tell
_Identity = tuple[ast.AST | None, str]
_Fault = tuple["Way", str]  # with the kind of container


class Way(Enum):
    """How a container is used. The value says so, with {} for its kind."""

    KEEPS = "keeps data in a {}"
    COMBINES = "works out one {} from another"
    RESIZES = RESIZES
    STARTS_EMPTY = "keeps an empty {}, which is of use only if it grows"
    EXTENDS = "builds a class on {}"
    IMPORTS = "imports {}"
    CACHES = "keeps results behind a cache decorator"


@dataclass(frozen=True, order=True)
class Use:
    """A place that breaks the rule."""

    file: str
    line: int
    what: str  # in words
    way: Way | None = field(default=None, compare=False)
    container: str = field(default="", compare=False)  # its type or module, or UNKNOWN

    @classmethod
    def of(cls, file: str, line: int, way: Way, container: str) -> "Use":
        """Return a use, with its words."""
        return cls(file, line, way.value.format(container), way, container)


def container_uses(trees: dict[str, ast.Module], strict: bool) -> list[Use]:
    """Return every place in a program's modules that breaks the rule."""
    program = _Program(trees)
    return sorted(
        {
            Use.of(file, getattr(node, "lineno", 1), way, container)
            for file, tree in trees.items()
            for node in ast.walk(tree)
            for way, container in program.faults(node, strict)
        }
    )


class _Program:
    """A program's trees, with what is known about its names."""

    def __init__(self, trees: dict[str, ast.Module]) -> None:
        nodes = [node for tree in trees.values() for node in ast.walk(tree)]
        self._parent = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._modules = {part.removesuffix(".py") for file in trees for part in file.split("/")}
        defined = [node for node in nodes if isinstance(node, (ast.ClassDef, *_FUNCTION))]
        self._methods = {n.name for n in defined if isinstance(self._parent[n], ast.ClassDef)}
        self._globals = {n.name for n in defined if isinstance(self._parent[n], ast.Module)}
        self._classes = {n.name for n in defined if isinstance(n, ast.ClassDef)}
        self._variables = {
            (self._enclosing(node, _FUNCTION), node.arg if isinstance(node, ast.arg) else node.id)
            for node in nodes
            if isinstance(node, ast.arg)
            or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        }
        self._in_annotations = _in_annotations(nodes)
        self._kinds: dict[ast.AST, str] = {}
        self._kept: dict[ast.AST, bool] = {}
        self._assigned: dict[_Identity, list[ast.expr]] = defaultdict(list)
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign):
                self._note_assignment(node)

    def faults(self, node: ast.AST, strict: bool) -> Iterator[_Fault]:
        """Yield how this one node breaks the rule."""
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from self._import_faults(node, strict)
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield from self._definition_faults(node, strict)
        kind = self._kind(node)
        if kind and (strict or kind not in _ARRAYS) and self._is_kept(node):
            yield Way.KEEPS, kind
        elif kind in ("set", "frozenset") and self._is_combined(node):
            yield Way.COMBINES, kind
        if not strict:
            yield from self._growth_faults(node)

    def _note_assignment(self, node: ast.Assign | ast.AnnAssign) -> None:
        is_none = isinstance(node.value, ast.Constant) and node.value.value is None
        if node.value and not is_none:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self._assigned[self._identity(target)].append(node.value)

    def _import_faults(self, node: ast.Import | ast.ImportFrom, strict: bool) -> Iterator[_Fault]:
        names = [alias.name for alias in node.names]
        if isinstance(node, ast.ImportFrom):
            names = [] if node.level else [f"{node.module}.{name}" for name in names]
        for name in names:
            top = name.partition(".")[0]
            banned = top in _MODULES or (strict and top == "array")
            if banned and top not in self._modules and not name.startswith("collections.abc"):
                yield Way.IMPORTS, name

    def _definition_faults(
        self, node: ast.ClassDef | ast.FunctionDef, strict: bool
    ) -> Iterator[_Fault]:
        if _CACHES.intersection(map(_last_name, node.decorator_list)):
            yield Way.CACHES, "dict"
        if isinstance(node, ast.ClassDef):
            library = _TYPES | {"namedtuple", "typeddict"} if strict else _TYPES
            for name in map(_last_name, node.bases):
                if name.lower() in library and name not in self._globals:
                    yield Way.EXTENDS, name

    def _growth_faults(self, node: ast.AST) -> Iterator[_Fault]:
        if self._resizes(node):
            match node:
                case ast.Call(func=ast.Attribute(value=owner)) if not self._is_list(owner):
                    yield Way.RESIZES, UNKNOWN
                case _:
                    yield Way.RESIZES, "list"
        if self._stays_empty_unless_grown(node):
            yield Way.STARTS_EMPTY, "list"

    def _kind(self, node: ast.AST) -> str:
        """Return the library container that an expression makes, or ""."""
        if node not in self._kinds:  # each term of a long sum asks about all those before it
            self._kinds[node] = self._find_kind(node)
        return self._kinds[node]

    def _find_kind(self, node: ast.AST) -> str:
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            return "list" if isinstance(node, ast.Starred) else ""
        match node:
            case ast.BinOp(left=left, op=ast.Add() | ast.Mult(), right=right):
                return self._kind(left) or self._kind(right)
            case ast.Subscript(value=value, slice=ast.Slice()):
                return self._kind(value)
            case ast.Call(func=ast.Name(id=name) as function) if self._is_builtin(function):
                return _FUNCTIONS.get(name, "")
            case ast.Call(func=ast.Attribute(value=ast.Name(id="dict"), attr="fromkeys")):
                return "dict"
            case ast.Call(func=ast.Attribute(attr=name)) if name not in self._methods:
                return _METHODS.get(name, "")
            case ast.keyword(arg="default_factory", value=ast.Name(id=name)) if name in _TYPES:
                return name
            case ast.Name():
                return self._kind_of_parameter(node)
        return _DISPLAYS.get(type(node), "")

    def _kind_of_parameter(self, name: ast.Name) -> str:
        """Return the container that *args or **kwargs is, if the name is one of those."""
        owner = self._enclosing(name, _FUNCTION)
        if isinstance(owner, _FUNCTION):
            for extra, kind in ((owner.args.vararg, "tuple"), (owner.args.kwarg, "dict")):
                if extra and extra.arg == name.id:
                    return kind
        return ""

    def _is_kept(self, node: ast.AST) -> bool:
        """Return whether a container outlives the expression that makes it."""
        if node not in self._kept:
            self._kept[node] = self._find_if_kept(node)
        return self._kept[node]

    def _find_if_kept(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Starred):
            return isinstance(node.value, ast.Name) and node.value.id != "_"
        if isinstance(node, ast.keyword):
            return True
        if node in self._in_annotations:
            return False
        parent = self._parent[node]
        if isinstance(parent, _ONLY_LOOK):
            return False
        if isinstance(parent, ast.Tuple | ast.List | ast.IfExp | ast.BoolOp | ast.BinOp):
            return self._is_kept_as_a_part(node, parent)
        match parent:
            case ast.Assign(targets=[ast.Tuple() | ast.List()]):  # it is unpacked
                return False
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                return name not in ("__all__", "__slots__", "__match_args__")
            case ast.Return() | ast.Yield() | ast.Lambda():
                return self._kind(node) != "tuple" or ast.unparse(node).startswith("tuple(")
            case ast.arguments():  # an empty tuple as a default holds nothing
                return not (isinstance(node, ast.Tuple) and not node.elts)
            case ast.keyword(arg="choices" | None):
                return False
            case ast.keyword():
                return not self._only_reads(self._parent[parent])
            case ast.Call():
                return not self._only_reads(parent)
        return True

    def _is_combined(self, node: ast.AST) -> bool:
        """Return whether a set takes part in a difference, a union or the like."""
        match self._parent[node]:
            case ast.BinOp(op=operator):
                return isinstance(operator, _SET_OPERATORS)
            case ast.Attribute(attr=name):
                return name in _SET_METHODS
        return False

    def _is_kept_as_a_part(self, node: ast.AST, whole: ast.expr) -> bool:
        """Return whether a container is kept through a larger expression that it is a part of."""
        is_assigned_or_returned = isinstance(self._parent[whole], ast.Assign | ast.Return)
        match whole:
            case ast.Tuple() | ast.List() if is_assigned_or_returned:  # as in `a, b = [], []`
                return True
            case ast.IfExp(test=test) if test is node:
                return False
            case ast.BinOp(op=ast.Mod()):  # it fills in a text
                return False
        return self._is_kept(whole)

    def _only_reads(self, call: ast.AST) -> bool:
        match call:
            case ast.Call(func=ast.Name(id=name) as function):
                return self._is_builtin(function) and name != "setattr"
            case ast.Call(func=ast.Attribute(attr=name)):
                return name in _READING_METHODS
        return False

    def _resizes(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name in _RESIZING:
                if ast.unparse(owner).partition(".")[0] in ("os", "sys"):
                    return False
                if self._is_of_an_own_class(owner):
                    return False
                # A student's own class may have the same method, so then the list must be known.
                return self._is_list(owner) or name not in self._methods
            case ast.AugAssign(target=target, op=ast.Add() | ast.Mult(), value=value):
                return self._is_list(target) or self._kind(value) == "list"
            case ast.Assign(targets=[target], value=ast.List(elts=[_, _, *_] as items)):
                return f"*{ast.unparse(target)}" in map(ast.unparse, items)
            case ast.Subscript(value=owner, ctx=ast.Del()):
                return self._is_list(owner) or "__delitem__" not in self._methods
            case ast.Assign(targets=[target], value=ast.BinOp(op=ast.Add()) as value):
                if _replaces_one_item(value):
                    return False
                is_sequence = self._is_list(target) or self._kind(value) in _ARRAYS
                alike = (part for part in ast.walk(value) if type(part) is type(target))
                return is_sequence and ast.unparse(target) in map(ast.unparse, alike)
        return False

    def _is_list(self, node: ast.expr) -> bool:
        """Return whether a name, or an item of one, is only ever given a list."""
        values = self._assigned.get(self._identity(node), [])
        if isinstance(node, ast.Subscript):
            outer = self._assigned.get(self._identity(node.value), [])
            values = [value.elt for value in outer if isinstance(value, ast.ListComp)]
        return bool(values) and all(self._kind(value) in ("list", "bytearray") for value in values)

    def _is_of_an_own_class(self, node: ast.expr) -> bool:
        values = self._assigned.get(self._identity(node), [])
        return bool(values) and all(_last_name(value) in self._classes for value in values)

    def _stays_empty_unless_grown(self, node: ast.AST) -> bool:
        """Return whether this assigns an empty list that nothing in the program replaces."""
        if not (isinstance(node, ast.Assign | ast.AnnAssign) and _is_empty_list(node.value)):
            return False
        name = _last_name(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        return all(
            _is_empty_list(value)
            for (_, target), values in self._assigned.items()
            if target.rpartition(".")[2] == name
            for value in values
        )

    def _identity(self, node: ast.expr) -> _Identity:
        """Return what tells a variable, or an attribute of self, from others of the same name."""
        scope = (ast.ClassDef,) if isinstance(node, ast.Attribute) else _FUNCTION
        return self._enclosing(node, scope), ast.unparse(node)

    def _is_builtin(self, name: ast.Name) -> bool:
        shadowed = name.id in self._globals or self._identity(name) in self._variables
        return hasattr(builtins, name.id) and not shadowed

    def _enclosing(self, node: ast.AST, kinds: tuple[type[ast.AST], ...]) -> ast.AST | None:
        parent = self._parent.get(node)
        while parent and not isinstance(parent, kinds):
            parent = self._parent.get(parent)
        return parent


def _in_annotations(nodes: list[ast.AST]) -> set[ast.AST]:
    """Return the nodes within an annotation or an index. Parents must come before children."""
    found: set[ast.AST] = set()
    for node in nodes:
        if node in found:
            found.update(ast.iter_child_nodes(node))
        for name in ("annotation", "returns", "slice"):
            if part := getattr(node, name, None):
                found.add(part)
    return found


def _replaces_one_item(node: ast.expr) -> bool:
    """Return whether a sum is like `row[:at] + [digit] + row[at + 1 :]`."""
    match node:
        case ast.BinOp(
            left=ast.BinOp(
                left=ast.Subscript(slice=ast.Slice(lower=None, upper=ast.expr() as end)),
                right=ast.List(elts=[_]) | ast.Tuple(elts=[_]),
            ),
            right=ast.Subscript(slice=ast.Slice(lower=ast.expr() as start, upper=None)),
        ):
            return ast.unparse(start) == f"{ast.unparse(end)} + 1"
    return False


def _is_empty_list(node: ast.expr | None) -> bool:
    match node:
        case ast.List(elts=[]) | ast.Call(func=ast.Name(id="list"), args=[], keywords=[]):
            return True
    return False


def _last_name(node: ast.expr) -> str:
    """Return "b" for b, a.b, a.b(c) and a.b[c]."""
    return ast.unparse(node).partition("(")[0].partition("[")[0].rpartition(".")[2]

"""What a program's syntax trees say of its functions: where they are, and which may call which."""

import ast
import builtins
import difflib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from labkit.running.sources import imported_files, parse
from labkit.running.submission import Submission
from labkit.running.trace import Place

FUNCTION = ast.FunctionDef | ast.AsyncFunctionDef
_OF_BITS = ast.BitAnd | ast.BitOr | ast.BitXor | ast.LShift | ast.RShift | ast.Pow
_BRANCH = ast.If | ast.IfExp | ast.For | ast.While | ast.comprehension | ast.BoolOp | ast.Match
_CHANGERS = {"append", "extend", "insert", "pop", "remove", "clear", "update", "setdefault"}
_CHANGERS |= {"setattr", "setitem", "__setattr__", "__setitem__"}
NEARLY = 0.8  # how alike two spellings of one name are


@dataclass(frozen=True)
class Definition:
    """A class or a function."""

    file: str
    node: ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    owner: "Definition | None"

    @property
    def place(self) -> Place:
        """Where it starts, decorators and all, as a run names it."""
        return Place(self.file, first_line(self.node))

    @property
    def name(self) -> str:
        return f"{self.owner.name}.{self.node.name}" if self.owner else self.node.name

    @cached_property
    def mentions(self) -> set[str]:
        return names_in(self.node)

    @property
    def is_a_stub(self) -> bool:
        """Whether it holds nothing but a docstring, `pass`, or the return of a constant."""
        return all(
            isinstance(node, ast.Pass | ast.Expr | ast.Return)
            and isinstance(getattr(node, "value", None), ast.Constant | None)
            for node in self.node.body
        )

    @property
    def has_a_branch(self) -> bool:
        return any(isinstance(node, _BRANCH) for node in ast.walk(self.node))


class Outline:
    """The classes and functions of a program, outermost first."""

    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self.trees = trees
        self.definitions: list[Definition] = []
        self._named: dict[str, list[Definition]] = defaultdict(list)
        waiting: list[tuple[str, ast.AST, Definition | None]]
        waiting = [(file, tree, None) for file, tree in trees.items()]
        for file, scope, owner in waiting:
            for node in own_nodes(scope):
                if isinstance(node, ast.ClassDef | FUNCTION):
                    self.definitions.append(definition := Definition(file, node, owner))
                    self._named[node.name].append(definition)
                    waiting.append((file, node, definition))

    def function_at(self, place: Place) -> Definition | None:
        """Return the innermost function that holds a line."""
        for definition in reversed(self.definitions):
            is_here = isinstance(definition.node, FUNCTION) and definition.file == place.file
            if is_here and definition.place.line <= place.line <= (definition.node.end_lineno or 0):
                return definition
        return None

    def top_level_names(self) -> list[str]:
        """Return the names that the code outside any class or function reads."""
        return [name for tree in self.trees.values() for name in names_in(tree)]

    def reached_from(self, names: Iterable[str]) -> set[Definition]:
        """Return all that these names may lead to. A class leads to its special methods."""
        found: set[Definition] = set()
        waiting = [definition for name in names for definition in self._named.get(name, ())]
        for definition in waiting:
            if definition not in found:
                found.add(definition)
                waiting += [d for name in definition.mentions for d in self._named.get(name, ())]
                parts = (d for d in self.definitions if d.owner is definition)
                waiting += [d for d in parts if d.node.name.startswith("__")]
        return found

    def may_recurse(self, function: Definition) -> bool:
        """Return whether a function names itself, or something that may lead back to it."""
        names = function.mentions
        if function.owner and not self._names_itself(function):
            names = names - {function.node.name}
        return isinstance(function.node, FUNCTION) and function in self.reached_from(names)

    def _names_itself(self, method: Definition) -> bool:
        """A method `print` may call the built-in, and a grid's `check` that of each row."""
        name = method.node.name
        has_a_namesake = any(one.owner not in (None, method.owner) for one in self._named[name])
        for node in own_nodes(method.node):
            match node:
                case ast.Attribute(value=owner, attr=attribute) if attribute == name:
                    if not has_a_namesake or ast.unparse(owner) == "self":
                        return True
                case ast.Name(id=plain) if plain == name and not hasattr(builtins, name):
                    return True
        return False

    @cached_property
    def misspelled_attributes(self) -> dict[str, str]:
        """Each attribute that is set but never read, with a like one that a constructor sets."""
        nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        constructors = [one.node for one in self._named.get("__init__", ())]
        declared = attributes_in([n for one in constructors for n in ast.walk(one)], ast.Store)
        read = attributes_in(nodes, ast.Load)
        return {
            name: other
            for name in attributes_in(nodes, ast.Store) - read - declared
            for other in difflib.get_close_matches(name, sorted(declared & read), 1, NEARLY)
        }

    @cached_property
    def lambda_names(self) -> dict[Place, str]:
        """The name that each lambda is given, by where it starts."""
        names = {}
        for file, tree in self.trees.items():
            for node in ast.walk(tree):
                match node:
                    case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(lineno=line)):
                        names[Place(file, line)] = name
        return names

    @cached_property
    def bit_sets(self) -> list[str]:
        """The names of the classes that work on bits, so that a number of theirs may be a set."""
        return self._classes_with(lambda node: isinstance(node, _OF_BITS))

    @cached_property
    def hash_tables(self) -> list[str]:
        """The names of the classes in which an item's own value says where it goes."""
        return self._classes_with(_is_a_hash)

    def _classes_with(self, is_wanted: Callable[[ast.AST], bool]) -> list[str]:
        classes = (one.node for one in self.definitions if isinstance(one.node, ast.ClassDef))
        return [one.name for one in classes if any(map(is_wanted, ast.walk(one)))]

    def storing_lines(self, variable: str = "") -> dict[str, list[int]]:
        """Return, by file, the lines that may change an object or set this variable."""
        found: dict[str, list[int]] = defaultdict(list)
        for file, lines, names in self._stores:
            if "" in names or variable in names:
                found[file] += lines
        return found

    @cached_property
    def _stores(self) -> list[tuple[str, range, set[str]]]:
        """The lines of each store, and the variables that it sets: "" stands for an object."""
        found = []
        for file, tree in self.trees.items():
            for node in ast.walk(tree):
                match node:
                    case ast.Assign(targets=targets) | ast.Delete(targets=targets):
                        parts = [part for target in targets for part in ast.walk(target)]
                    case ast.AnnAssign(target=target) | ast.NamedExpr(target=target):
                        parts = [target]
                    case ast.For(target=target):
                        parts, node = list(ast.walk(target)), target
                    case ast.AugAssign():
                        parts = [ast.Attribute(node.target, "", ast.Store())]
                    case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
                        parts = [ast.Attribute(node, "", ast.Store())] * (name in _CHANGERS)
                    case _:
                        continue
                stored = (p for p in parts if isinstance(getattr(p, "ctx", 0), ast.Store | ast.Del))
                names = {getattr(p, "id", "") for p in stored if not isinstance(p, ast.Tuple)}
                found.append((file, range(node.lineno, (node.end_lineno or 0) + 1), names))
        return found


def outline_of(submission: Submission) -> Outline:
    """Return the outline of the modules that a program imports. Raises SyntaxError."""
    return _outline(submission.entry, tuple(submission.files.items()))


@lru_cache(maxsize=8)
def _outline(entry: str, files: tuple[tuple[str, bytes], ...]) -> Outline:
    sources = imported_files(entry, dict(files).get)
    return Outline({name: parse(data, name) for name, data in sources.items()})


def _is_a_hash(node: ast.AST) -> bool:
    """Return whether a node is like `key % size`. A ring's `self.front % size` is not."""
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod)):
        return False
    return not any(isinstance(part, ast.Attribute) for part in ast.walk(node.left))


def first_line(statement: ast.stmt) -> int:
    """Return the line on which a statement starts, decorators and all."""
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


def name_of(node: ast.AST | None) -> str:
    """Return "b" for b and for a.b, or else ""."""
    return getattr(node, "id", "") or getattr(node, "attr", "")


def called_name(node: ast.AST) -> str:
    """Return the name of the function or method that a node calls, or "" if it is no call."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def outer_names(function: ast.AST) -> set[str]:
    """Return the names that a function declares `global` or `nonlocal`."""
    declarations = (n for n in own_nodes(function) if isinstance(n, ast.Global | ast.Nonlocal))
    return {name for declaration in declarations for name in declaration.names}


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes of a module, class or function, but not the insides of those in it."""
    waiting = list(ast.iter_child_nodes(scope))
    for node in waiting:
        yield node
        if not isinstance(node, ast.ClassDef | FUNCTION):
            waiting += ast.iter_child_nodes(node)


def attributes_in(nodes: Iterable[ast.AST], use: type[ast.expr_context]) -> set[str]:
    """Return the attributes that some nodes load, or that they store."""
    return {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, use)}


def names_in(scope: ast.AST) -> set[str]:
    """Return the names and attributes that a module, class or function itself reads.

    A parameter is none of them, though a function elsewhere may have its name.
    """
    names = set()
    parameters = {node.arg for node in own_nodes(scope) if isinstance(node, ast.arg)}
    for node in own_nodes(scope):
        match node:
            case ast.Name(id=name) if name in parameters and isinstance(scope, FUNCTION):
                pass
            case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name):
                names.add(name)
            case ast.alias(name=name, asname=str()) | ast.Constant(value=str(name)):  # or getattr
                names.add(name)
    return names


def names_stored_at(tree: ast.Module, line: int) -> set[str]:
    """Return the names and attributes that one line assigns to."""
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute)
        if node.lineno == line and isinstance(node.ctx, ast.Store)
    }

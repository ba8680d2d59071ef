"""What the syntax trees of a program say about one node: where it stands, and what it is for."""

import ast
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from labkit.running.outline import name_of, outer_names, outline_of
from labkit.running.scopes import status_codes
from labkit.running.sources import parse
from labkit.running.submission import Submission
from labkit.text import decode

SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.Module)
LOOP = (ast.For, ast.While, ast.comprehension)
EXIT = (ast.Return, ast.Break, ast.Continue, ast.Raise)
LOAD = (ast.Name, ast.Attribute, ast.Subscript)
_UNREPORTED = (ast.Starred, ast.Slice, ast.GeneratorExp, ast.keyword, ast.comprehension)
WIDEST = 80


class Syntax:
    """The trees of a submission's files, read as they are needed."""

    def __init__(self, submission: Submission) -> None:
        self._submission = submission
        self._files: dict[str, list[ast.AST]] = {}
        self._parents: dict[ast.AST, ast.AST] = {}
        self.owner = cache(self._owner)
        self.scope = cache(self._scope)
        self.shared_names = cache(outer_names)
        self.local_names = cache(self._local_names)

    @cached_property
    def _codes(self) -> set[str]:
        return status_codes(outline_of(self._submission))

    def nodes(self, file: str) -> list[ast.AST]:
        """Return a file's nodes, in the order in which the child numbers them."""
        if file not in self._files:
            self._files[file] = list(ast.walk(parse(self._submission.files.get(file, b""), file)))
            for node in self._files[file]:
                self._parents |= dict.fromkeys(ast.iter_child_nodes(node), node)
        return self._files[file]

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self._parents.get(node)

    def ancestors(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Yield each node around this one, up to its function, with the child that leads there."""
        while (parent := self.parent(node)) is not None:
            yield parent, node
            if isinstance(parent, SCOPE):
                return
            node = parent

    def statement(self, node: ast.AST) -> ast.AST:
        """Return the statement that a node is, or is part of."""
        around = (parent for parent, _ in self.ancestors(node) if isinstance(parent, ast.stmt))
        return node if isinstance(node, ast.stmt) else next(around, node)

    def loops(self, node: ast.AST) -> list[ast.For | ast.While | ast.comprehension]:
        """Return the loops of its function that a node lies in, the innermost first."""
        found: list[ast.For | ast.While | ast.comprehension] = []
        for parent, child in self.ancestors(node):
            if isinstance(parent, ast.For | ast.While) and child in parent.body:
                found.append(parent)
            elif not isinstance(child, ast.comprehension):
                found += reversed(getattr(parent, "generators", []))
        return found

    def is_test(self, node: ast.AST) -> bool:
        """Return whether an `if` or a loop branches on this very node."""
        parent = self.parent(node)
        if isinstance(parent, ast.comprehension):
            return node in parent.ifs
        return isinstance(parent, ast.If | ast.While | ast.IfExp) and node is parent.test

    def is_condition(self, node: ast.AST) -> bool:
        """Return whether only the truth of a node counts: it is a test, or part of one."""
        parent = self.parent(node)
        if isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not):
            return True
        if isinstance(parent, ast.BoolOp):
            is_beside_a_test = any(isinstance(one, ast.Compare) for one in parent.values)
            return node is not parent.values[-1] or is_beside_a_test or self.is_condition(parent)
        return self.is_test(node)

    def is_constant(self, node: ast.AST | None) -> bool:
        """Return whether a node is written out, or is the name of a status code such as OK."""
        unsigned = node.operand if isinstance(node, ast.UnaryOp) else node
        return isinstance(unsigned, ast.Constant) or self.is_a_code(node)

    def is_a_code(self, node: ast.AST | None) -> bool:
        """Return whether a node names a constant that some function gives as its answer."""
        return name_of(node) in self._codes

    def is_loop_target(self, node: ast.AST) -> bool:
        parent = self.parent(node)
        return isinstance(parent, ast.For | ast.comprehension) and node is parent.target

    def is_reset_in_its_loop(self, statement: ast.AST) -> bool:
        """Return whether a variable that is counted up is also set afresh in the same loop."""
        loops = self.loops(statement)[:1]
        names = {ast.dump(target) for target in stored_in(statement)}
        resets = (node for loop in loops for node in ast.walk(loop) if isinstance(node, ast.Assign))
        resets = (node for node in resets if not is_a_count(node))
        return any(ast.dump(target) in names for reset in resets for target in stored_in(reset))

    def code(self, file: str, node: ast.AST) -> str:
        """Return a node as the student wrote it, on one line, and cut short if it is long."""
        source = decode(self._submission.files[file])
        text = ast.get_source_segment(source, node) or ""
        if "\n" in text or not text:
            text = ast.unparse(node).split("\n")[0]
        if len(text) <= WIDEST:
            return text
        return f"{text[:WIDEST].rpartition(' ')[0] or text[:WIDEST]} ..."

    def _owner(self, node: ast.AST) -> ast.AST | None:
        """Return the recorded expression or statement that a node's value goes into."""
        if isinstance(node, ast.stmt | ast.ExceptHandler) or self.is_loop_target(node):
            return None
        for parent, _ in self.ancestors(node):
            is_stored = not isinstance(getattr(parent, "ctx", ast.Load()), ast.Load)
            is_called = getattr(self.parent(parent), "func", None) is parent
            if not (isinstance(parent, _UNREPORTED) or is_stored or is_called):
                is_compound = hasattr(parent, "body") and not isinstance(parent, ast.IfExp)
                return None if is_compound else parent
        return None

    def _scope(self, node: ast.AST) -> ast.AST:
        """Return the function, class or module that a node lies in."""
        return next(
            (parent for parent, _ in self.ancestors(node) if isinstance(parent, SCOPE)), node
        )

    def _local_names(self, scope: ast.AST) -> set[str]:
        """Return the parameters and variables of a function."""
        names = set(parameters(scope))
        for node in ast.walk(scope):
            is_set = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            if is_set and isinstance(node, ast.Name) and self.scope(node) is scope:
                names.add(node.id)
        return names - self.shared_names(scope)


def parameters(scope: ast.AST) -> list[str]:
    """Return the names of a function's parameters."""
    if not isinstance(scope, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        return []
    given = scope.args
    return [one.arg for one in (*given.posonlyargs, *given.args, *given.kwonlyargs)]


@lru_cache(maxsize=4096)
def stored_in(node: ast.AST) -> list[ast.AST]:
    """Return the names, attributes and items that a statement or a loop's target sets."""
    if isinstance(node, ast.Assign):
        return [part for target in node.targets for part in stored_in(target)]
    if isinstance(node, ast.AugAssign | ast.AnnAssign):
        return [node.target]
    if isinstance(node, ast.Tuple | ast.List):
        return [part for element in node.elts for part in stored_in(element)]
    return [node] if isinstance(getattr(node, "ctx", None), ast.Store) else []


@lru_cache(maxsize=4096)
def is_a_count(node: ast.AST) -> bool:
    """Return whether a statement is like `n += 1` or `n = n - 1`."""
    match node:
        case ast.AugAssign(value=ast.Constant()):
            return True
        case ast.Assign(targets=[target], value=ast.BinOp(left=left, right=ast.Constant())):
            return ast.unparse(left) == ast.unparse(target)
    return False


def takes_an_item(node: ast.AST) -> bool:
    """Return whether a statement is like `x = items.pop()`."""
    return isinstance(node, ast.Assign) and method_name(node.value) in ("pop", "popleft")


def can_exit(statement: ast.AST) -> bool:
    """Return whether a statement may keep the ones after it from running."""
    exits = (ast.Return, ast.Raise) if isinstance(statement, LOOP) else EXIT
    return any(isinstance(node, exits) for node in ast.walk(statement))


def function_name(node: ast.AST) -> str:
    """Return the name in a call such as `len(x)`, or else ""."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def method_name(node: ast.AST) -> str:
    """Return the name in a call such as `x.find(y)`, or else ""."""
    is_a_method = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    return node.func.attr if is_a_method else ""  # type: ignore[attr-defined]


def line_of(node: ast.AST) -> int:
    """Return the line on which a node starts."""
    return getattr(node.target if isinstance(node, ast.comprehension) else node, "lineno", 0)

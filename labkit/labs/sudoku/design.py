"""A Sudoku program's classes and comments, read from the modules that its entry point imports."""

import ast
import io
import tokenize
from contextlib import suppress

from labkit.running.sources import imported_files, parse
from labkit.running.submission import Submission

_FUNCTION = ast.FunctionDef | ast.AsyncFunctionDef
_DATA_METHODS = {"__init__", "__post_init__", "__repr__", "__str__", "__eq__", "__hash__"}
OUTSIDE = "outside any class"


class Design:
    """The syntax trees of a program, and what can be counted in them."""

    def __init__(self, submission: Submission) -> None:
        """Read the program. Raises SyntaxError if one of its modules has one."""
        self.submission = submission
        self._sources = imported_files(submission.entry, submission.files.get)
        self.trees = {name: parse(data, name) for name, data in self._sources.items()}

    def statements(self) -> dict[str, int]:
        """Return the number of statements in each working class, and under OUTSIDE the rest.

        Exceptions and classes that only hold data are not working classes. Imports and
        docstrings are not statements.
        """
        counts = {OUTSIDE: 0}
        waiting: list[tuple[ast.AST, str]] = [(tree, OUTSIDE) for tree in self.trees.values()]
        while waiting:
            node, owner = waiting.pop()
            if isinstance(node, ast.ClassDef) and _does_work(node):
                owner = node.name + "'" * sum(name.rstrip("'") == node.name for name in counts)
            counts[owner] = counts.get(owner, 0) + _is_statement(node)
            waiting += [(child, owner) for child in ast.iter_child_nodes(node)]
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def commented(self) -> dict[str, bool]:
        """Return, for each class and function, whether it has a docstring or a comment.

        Special methods, getters and setters explain themselves, and are left out.
        """
        found = {}
        for file, tree in self.trees.items():
            comments = self._comment_lines(file) | _loose_string_lines(tree)
            for node in ast.walk(tree):
                if isinstance(node, _FUNCTION) and (
                    node.name.startswith("__") or _is_accessor(node)
                ):
                    continue
                if isinstance(node, ast.ClassDef | _FUNCTION):
                    first = min(part.lineno for part in (node, *node.decorator_list))
                    last = (
                        node.body[0].lineno if isinstance(node, ast.ClassDef) else node.end_lineno
                    )
                    near = comments & set(range(first - 2, (last or first) + 1))
                    place = f"{node.name} ({file}, line {node.lineno})"
                    found[place] = bool(ast.get_docstring(node) or near)
        return found

    def _comment_lines(self, file: str) -> set[int]:
        lines = set()
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.tokenize(io.BytesIO(self._sources[file]).readline):
                if token.type == tokenize.COMMENT and any(map(str.isalpha, token.string)):
                    lines.add(token.start[0])
        return lines


def _loose_string_lines(tree: ast.Module) -> set[int]:
    """Return where strings end that are not docstrings, but are used as comments all the same."""
    blocks = (
        n.body for n in ast.walk(tree) if isinstance(n, ast.Module | ast.ClassDef | _FUNCTION)
    )
    return {
        node.end_lineno
        for block in blocks
        for node in block[1:]
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and node.end_lineno
    }


def _is_statement(node: ast.AST) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(value=ast.Constant()):
            return False
    return isinstance(node, ast.stmt)


def _does_work(node: ast.ClassDef) -> bool:
    """Return whether a class is more than an exception or a holder of data."""
    if any(ast.unparse(base).endswith(("Error", "Exception")) for base in node.bases):
        return False
    for method in node.body:
        if isinstance(method, _FUNCTION) and not _is_accessor(method):
            loops = any(isinstance(part, ast.For | ast.While) for part in ast.walk(method))
            if method.name not in _DATA_METHODS or loops:
                return True
    return False


def _is_accessor(function: _FUNCTION) -> bool:
    """Return whether a function is empty, or only gets or sets one attribute."""
    match list(filter(_is_statement, function.body)):
        case [] | [ast.Return(value=ast.Attribute() | ast.Constant() | None)]:
            return True
        case [ast.Assign(targets=[ast.Attribute()], value=ast.Name())]:
            return True
    return False

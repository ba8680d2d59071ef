"""The `source` fixture: what a course's own check can ask about the student's code."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from labkit.running.sources import imported_files, parse
from labkit.running.submission import Submission
from labkit.text import decode


@dataclass(frozen=True)
class Function:
    """One function or method of the student's."""

    name: str
    place: str  # FILE:LINE
    lines: int
    docstring: str
    calls: frozenset[str]  # the names of all that it calls, each without what precedes a dot


class Source:
    """The file that is run, and the student's own files that it imports. None is run for this."""

    def __init__(self, submission: Submission) -> None:
        sources = imported_files(submission.entry, submission.files.get)
        self.files = {name: decode(data) for name, data in sources.items()}
        self.text = "\n".join(self.files.values())
        self._trees: dict[str, ast.Module] = {}
        for name, data in sources.items():
            with suppress(SyntaxError):  # in a file that no run needs, or none would be checked
                self._trees[name] = parse(data)

    @property
    def functions(self) -> list[Function]:
        """Every function and method."""
        return [
            Function(
                node.name,
                f"{file}:{node.lineno}",
                (node.end_lineno or node.lineno) - node.lineno + 1,
                ast.get_docstring(node) or "",
                frozenset(_called(node)),
            )
            for file, node in self._nodes()
            if isinstance(node, ast.FunctionDef)
        ]

    @property
    def imports(self) -> set[str]:
        """The modules that are imported, each by the first part of its name."""
        modules = []
        for _, node in self._nodes():
            if isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.append(node.module)
        return {module.partition(".")[0] for module in modules}

    def is_recursive(self, name: str) -> bool:
        """Return whether a function calls itself, directly or through others."""
        functions = self.functions
        reached: set[str] = set()
        waiting = [name]
        while waiting:
            caller = waiting.pop()
            called = {
                one for function in functions if function.name == caller for one in function.calls
            }
            waiting += called - reached
            reached |= called
        return name in reached

    def places_of(self, *kinds: type[ast.stmt | ast.expr]) -> list[str]:
        """Return FILE:LINE for each use of some syntax, such as `ast.Global` or `ast.While`."""
        found = [(file, node.lineno) for file, node in self._nodes() if isinstance(node, kinds)]
        return [f"{file}:{line}" for file, line in sorted(found)]

    def _nodes(self) -> Iterator[tuple[str, ast.AST]]:
        for file, tree in self._trees.items():
            for node in ast.walk(tree):
                yield file, node


def _called(function: ast.FunctionDef) -> Iterator[str]:
    for node in ast.walk(function):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield node.func.id
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            yield node.func.attr

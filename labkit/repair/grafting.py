"""In the child process: compiling only the function that a rewrite has changed.

Compiling a whole file takes longer than a probe does. The lines below that function keep their old
numbers, which is no matter to a trial.
"""

from __future__ import annotations

import _ast
from types import CodeType

from labkit.repair import counting
from labkit.running.child.code import tree_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Patches = list[tuple[int, int, str]]


def patched(text: str, patches: Patches) -> str:
    """Return a text with new characters from each start up to each end."""
    for start, end, new in sorted(patches, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class Stock:
    """A compiled file, onto which other versions of its functions and methods can be grafted."""

    def __init__(self, text: str, path: str) -> None:
        self._text, self._path = text, path
        self._starts = [0, 0]  # of each line, by its number
        for line in text.split("\n"):
            self._starts.append(self._starts[-1] + len(line) + 1)
        self._functions: list[tuple[Any, Any]] = []  # each with its class, or None
        try:
            tree = tree_of(text.encode("utf-8", "replace"), path)
            self._code = self._compiled(text)
        except (SyntaxError, ValueError):
            return
        for node in tree.body:
            owner = node if isinstance(node, _ast.ClassDef) else None
            members = owner.body if owner else [node]
            self._functions += [(one, owner) for one in members if type(one) is _ast.FunctionDef]

    def with_patches(self, patches: Patches) -> CodeType | None:
        """Return the changed file's code, or None unless all the changes are in one function."""
        first, last = min(patch[0] for patch in patches), max(patch[1] for patch in patches)
        for function, owner in self._functions:
            body, end = self._starts[function.body[0].lineno], self._starts[function.end_lineno + 1]
            if function.lineno < function.body[0].lineno and body <= first and last <= end:
                try:
                    return self._graft(function, owner, patches)
                except (SyntaxError, ValueError):
                    return None
        return None

    def _graft(self, function: Any, owner: Any, patches: Patches) -> CodeType | None:
        line = min([function.lineno, *(one.lineno for one in function.decorator_list)])
        start, end = self._starts[line], self._starts[function.end_lineno + 1]
        shifted = [(first - start, last - start, new) for first, last, new in patches]
        head = f"class {owner.name}:" if owner else ""
        alone = self._compiled(head + "\n" * (line - 1) + patched(self._text[start:end], shifted))
        new = _find(alone, function.name, line)
        old = _find(self._code, function.name, line)
        if new is None or old is None or new.co_freevars != old.co_freevars:
            return None
        return _replaced(self._code, old, new)

    def _compiled(self, text: str) -> CodeType:
        tree = tree_of(text.encode("utf-8", "replace"), self._path)
        counting.count_ticks(tree)
        code: CodeType = compile(tree, self._path, "exec", dont_inherit=True)
        return code


def _find(code: CodeType, name: str, line: int) -> CodeType | None:
    """Return the code of the function that starts at a line."""
    waiting = [code]
    for one in waiting:
        if (one.co_name, one.co_firstlineno) == (name, line):
            return one
        waiting += [inner for inner in one.co_consts if type(inner) is CodeType]
    return None


def _replaced(code: CodeType, old: CodeType, new: CodeType) -> CodeType:
    if code is old:
        return new
    constants = [
        _replaced(one, old, new) if type(one) is CodeType else one for one in code.co_consts
    ]
    return code.replace(co_consts=tuple(constants))

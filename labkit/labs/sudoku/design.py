"""A Sudoku program's classes and comments, as far as they are in code that runs."""

import ast
import io
import tokenize
from contextlib import suppress
from functools import cached_property

from labkit.labs.sudoku.usage import Usage
from labkit.running.outline import FUNCTION, Definition, outline_of
from labkit.running.submission import Submission
from labkit.running.trace import Place
from labkit.text import decode

_DATA_METHODS = {"__init__", "__post_init__", "__repr__", "__str__", "__eq__", "__hash__"}
_LOOP = ast.For | ast.While | ast.comprehension
OUTSIDE = "outside any class"


class Design:
    """The syntax trees of a program, and what can be counted in them."""

    def __init__(self, submission: Submission, usage: Usage | None = None) -> None:
        """Read the program. Without `usage`, all of it counts. Raises SyntaxError."""
        self.submission = submission
        self.outline = outline_of(submission)
        self.trees = self.outline.trees
        self.usage = usage or Usage()
        self.live = self._live() if usage else set(self.outline.definitions)

    def statements(self) -> dict[str, int]:
        """Return the number of statements in each working class, and under OUTSIDE the rest.

        Exceptions and classes that only hold data are not working classes. Imports and
        docstrings are not statements.
        """
        counts = {OUTSIDE: 0}
        dead = {definition.node for definition in self.unused}
        waiting: list[tuple[ast.AST, str]] = [(tree, OUTSIDE) for tree in self.trees.values()]
        while waiting:
            node, owner = waiting.pop()
            if isinstance(node, ast.ClassDef) and _does_work(node, dead):
                owner = node.name
                while owner in counts:  # another file has a class of the same name
                    owner += "'"
            counts[owner] = counts.get(owner, 0) + _is_statement(node)
            waiting += [(child, owner) for child in ast.iter_child_nodes(node) if child not in dead]
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def commented(self) -> dict[str, bool]:
        """Return, for each class and function, whether it has a docstring or a comment.

        Special methods, getters and setters explain themselves, and are left out.
        """
        found = {}
        comments = {file: self._comment_lines(file) for file in self.trees}
        for definition in sorted(self.live, key=lambda definition: definition.place):
            node, file = definition.node, definition.file
            if isinstance(node, FUNCTION) and (node.name.startswith("__") or _is_accessor(node)):
                continue
            near = comments[file].intersection(self._lines_near(definition))
            found[f"{node.name} ({file}:{node.lineno})"] = bool(ast.get_docstring(node) or near)
        return found

    @property
    def unused(self) -> list[Definition]:
        """The classes and functions that do not count."""
        return [
            definition for definition in self.outline.definitions if definition not in self.live
        ]

    def is_live(self, place: Place) -> bool:
        """Return whether a line is in code that counts."""
        return not any(
            d.file == place.file and d.place.line <= place.line <= (d.node.end_lineno or 0)
            for d in self.unused
        )

    def is_in_the_search(self, place: Place) -> bool:
        """Return whether a line is in a function that ran within the search."""
        function = self.outline.function_at(place)
        return function is not None and function.place in self.usage.searching

    @cached_property
    def may_recurse(self) -> bool:
        """Whether any function that counts has a branch or a loop, and may come to call itself."""
        return any(self.outline.may_recurse(one) and one.has_a_branch for one in self.live)

    def _live(self) -> set[Definition]:
        """Return what ran. Where the dialogue broke off, add all that the program could reach."""
        live = {d for d in self.outline.definitions if d.place in self.usage.ran}
        live = {d for d in live if isinstance(d.node, FUNCTION)}
        if not self.usage.is_whole:
            live |= self.outline.reached_from(self.outline.top_level_names())
        if not live:  # nothing starts it, which is a fault of the dialogue and not of the design
            return set(self.outline.definitions)
        named = {name for definition in live for name in definition.mentions}
        classes = (d for d in self.outline.definitions if isinstance(d.node, ast.ClassDef))
        live |= {d for d in classes if d.node.name in named}
        for definition in list(live):
            while owner := definition.owner:
                live.add(definition := owner)
        return live

    def _lines_near(self, definition: Definition) -> range:
        """Return where a comment on a definition may be: above it, and in a function's body."""
        node, (file, first) = definition.node, definition.place
        last = node.body[0].lineno if isinstance(node, ast.ClassDef) else node.end_lineno
        top = first
        while top > 1 and self.submission.line(file, top - 1)[:1] in ("#", ""):
            top -= 1
        return range(min(top, first - 2), (last or first) + 1)

    def _comment_lines(self, file: str) -> set[int]:
        lines = _loose_string_lines(self.trees[file])
        source = io.StringIO(decode(self.submission.files[file]))
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(source.readline):
                if token.type == tokenize.COMMENT and any(map(str.isalpha, token.string)):
                    lines.add(token.start[0])
        return lines


def _loose_string_lines(tree: ast.Module) -> set[int]:
    """Return where strings end that are not docstrings, but are used as comments all the same."""
    blocks = (n.body for n in ast.walk(tree) if isinstance(n, ast.Module | ast.ClassDef | FUNCTION))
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


def _does_work(node: ast.ClassDef, dead: set[ast.ClassDef | FUNCTION]) -> bool:
    """Return whether a class is more than an exception or a holder of data."""
    if any(ast.unparse(base).endswith(("Error", "Exception")) for base in node.bases):
        return False
    for method in node.body:
        if isinstance(method, FUNCTION) and method not in dead and not _is_accessor(method):
            loops = any(isinstance(part, _LOOP) for part in ast.walk(method))
            if method.name not in _DATA_METHODS or loops:
                return True
    return False


def _is_accessor(function: FUNCTION) -> bool:
    """Return whether a function is empty, or only gets or sets one attribute."""
    match list(filter(_is_statement, function.body)):
        case [] | [ast.Raise()] | [ast.Return(value=ast.Attribute() | ast.Constant() | None)]:
            return True
        case [ast.Assign(targets=[ast.Attribute()], value=ast.Name())]:
            return True
    return False


def has_no_dialogue(submission: Submission) -> bool:
    """Return whether a program can ask nothing, or only one fixed text at one place."""
    trees = outline_of(submission).trees.values()
    nodes = [node for tree in trees for node in ast.walk(tree)]
    ways_to_ask = [
        node
        for node in nodes
        if getattr(node, "id", "") in ("input", "stdin") or getattr(node, "attr", "") == "stdin"
    ]
    for node in nodes if len(ways_to_ask) == 1 else ():
        match node:
            case ast.Call(func=function, args=[ast.Constant(value=str(question))]):
                if function in ways_to_ask:
                    return any(map(str.isalpha, question))  # a mere "> " may follow any words
    return not ways_to_ask

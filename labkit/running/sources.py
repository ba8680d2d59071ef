"""Reading students' Python without running it."""

import ast
import posixpath
import re
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from labkit.running.files import Files
from labkit.text import decode

# A sum is a tree as deep as it has terms, and whatever walks a tree takes a few calls a level.
_DEPTH = 10_000 if sys.version_info >= (3, 11) else 2500
_PARSING = threading.Lock()  # two threads that parse at once can break Python 3.11
_CODING = re.compile(r"\A(?:.*\n)??[ \t\f]*#.*?(coding[:=])[ \t]*([-\w.]+)")


def as_utf8(data: bytes) -> bytes:
    """Return source code as UTF-8, however it was saved, with its line numbers unchanged."""
    text = decode(data)
    if declared := _CODING.match(text):
        with suppress(LookupError, ValueError):  # the editor may have saved it in another since
            if _CODING.match(as_declared := data.decode(declared[2])):
                text = decode(as_declared.encode("utf-8", "replace"))
    while _CODING.match(text):  # both of the first two lines may have one
        text = _CODING.sub(lambda found: found[0].replace(found[1], "coding "), text, count=1)
    return text.encode("utf-8", "replace")


def is_a_notebook(data: bytes) -> bool:
    """Return whether a file is a Jupyter notebook, whatever it is named."""
    return decode(data[:20]).lstrip().startswith("{") and b'"nbformat"' in data


def parse(data: bytes, name: str = "") -> ast.Module:
    """Return the syntax tree of source code. Raises SyntaxError, and nothing else."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEPTH))
    try:
        with _PARSING, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(as_utf8(data), name)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(f"Python cannot read this file ({error})", (name, 1, 1, "")) from None


def is_unwritten(data: bytes, function: str) -> bool:
    """Return whether a function starts by raising NotImplementedError, as it was handed out."""
    if "NotImplementedError" not in decode(data):  # which saves parsing it
        return False
    try:
        body = parse(data).body
    except SyntaxError:
        return False
    definitions = [n for n in body if isinstance(n, ast.FunctionDef) and n.name == function]
    if not definitions:
        return False
    definition = definitions[-1]
    statements = definition.body[1:] if ast.get_docstring(definition) else definition.body
    return bool(statements) and ast.unparse(statements[0]).startswith("raise NotImplementedError")


def imported_files(entry: str, read: Callable[[str], bytes | None]) -> Files:
    """Return a file and all that it imports, directly or not, of those that `read` can supply."""
    found: Files = {}
    waiting = [entry, posixpath.join(posixpath.dirname(entry), "__init__.py")]
    while waiting:
        name = waiting.pop(0)
        data = None if name in found else read(name)
        if data is None:
            continue
        found[name] = data
        for module in _imports(data, name):
            for folder in dict.fromkeys(["", posixpath.dirname(entry)]):
                path = posixpath.join(folder, module)
                waiting += [f"{path}.py", f"{path}/__init__.py"]
    return found


@lru_cache(maxsize=32)
def _imports(data: bytes, name: str) -> list[str]:
    """Return the path, without .py, of each module and package that a file may import."""
    try:
        tree = parse(data)
    except SyntaxError:
        return []
    found = []
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            paths = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = name.split("/")[: -node.level] if node.level else []
            module = package + (node.module.split(".") if node.module else [])
            paths = [module if alias.name == "*" else [*module, alias.name] for alias in node.names]
        else:
            continue
        for parts in paths:
            found += ["/".join(parts[:length]) for length in range(1, len(parts) + 1)]
    return found


def _statements(tree: ast.Module) -> list[ast.AST]:
    """Return the statements at any depth, without the time that their expressions would take."""
    found: list[ast.AST] = [tree]
    for node in found:
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            found += getattr(node, block, ())
    return found

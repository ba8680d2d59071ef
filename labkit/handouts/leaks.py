"""Searching what is about to be shipped for any piece of either model answer."""

import ast
import html
import re
from itertools import pairwise

from labkit.lab import instructor, labs
from labkit.running.files import Files
from labkit.text import decode

_TELLING = (
    44  # characters. Less code than this may be anyone's, like `for row in range(board.size):`
)


def find_leaks(files: Files) -> list[str]:
    """Return a sentence for each helper name or piece of code of ours that a file holds."""
    names, pieces = _secrets()
    leaks = []
    for file, data in files.items():
        text = decode(data)
        if file.endswith(".html"):  # highlighted code is cut up by tags and line numbers
            text += html.unescape(re.sub(r'<span class="linenos">.*?</span>|<[^<>]*>', "", text))
        words, squeezed = set(re.findall(r"\w+", text)), "".join(text.split())
        leaks += [f"{file} holds the name {name}" for name in sorted(names & words)]
        leaks += [f"{file} holds `{code}`" for key, code in pieces.items() if key in squeezed]
    return leaks


def _secrets() -> tuple[set[str], dict[str, str]]:
    """Return the answers' names of two words or more, and their code, keyed without its spaces."""
    names, pieces = set(), {}
    public = {lab.function for lab in labs().values()}
    for path in (path for lab in labs() for path in instructor(lab).secrets()):
        source = decode(path.read_bytes())
        for node in ast.walk(ast.parse(source)):
            if not isinstance(node, ast.ClassDef | ast.FunctionDef):
                continue
            if re.search("[a-z][A-Z]|[a-z]_[a-z]", node.name) and node.name not in public:
                names.add(node.name)
            body = node.body[bool(ast.get_docstring(node)) :]
            if isinstance(node, ast.FunctionDef) and body:
                lines = source.split("\n")[body[0].lineno - 1 : node.end_lineno]
                lines = [line.partition("  #")[0].strip() for line in lines]
                for code in (*lines, *map(" ".join, pairwise(lines))):
                    if len(key := "".join(code.split())) >= _TELLING:
                        pieces[key] = code
    return names, pieces

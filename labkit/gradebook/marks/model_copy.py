"""Noting a program that is a copy of a model answer. It never changes a mark.

Programs are compared function by function, without their own names, comments, annotations and
layout. Honest programs resemble a short answer, so the shorter it is, the more must be equal.
"""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from labkit.lab import instructor
from labkit.running.sources import parse
from labkit.text import decode, fingerprint

LEAST_SHARE = 0.35  # of a long answer
BY_CHANCE = 100  # syntax nodes more than that, which an honest program may have in common with it
LONGEST_TEXT = 3  # characters; a longer string is a message, and easily reworded

Shape = tuple[str, ...]
"""The nodes of a statement, without the statements inside it."""

Function = Counter[Shape]


@dataclass(frozen=True)
class Likeness:
    """How much of one model answer a program holds."""

    answer: str
    share: float
    needed: float  # the share from which it is noted


def copy_note(lab: str, program: Mapping[str, str]) -> str:
    """Return a note for the instructor, or "". `program` is the text of each source file."""
    copied = [one for one in likenesses(lab, program) if one.share >= one.needed]
    if not copied:
        return ""
    closest = max(copied, key=lambda one: one.share)
    note = f"holds {closest.share:.0%} of the model answer {closest.answer}, names and layout aside"
    return f"{note} (it is short, so this may be chance)" if closest.needed == 1 else note


def method_fingerprint(lab: str) -> str:
    """Return a text that changes with the model answers, and with how they are compared."""
    return fingerprint(ascii(answer_sources(lab)).encode(), Path(__file__).read_bytes())


def likenesses(lab: str, program: Mapping[str, str]) -> list[Likeness]:
    """Return how like each of the lab's model answers a program is."""
    own, found = _functions(program), []
    for name, answer in _answers(lab).items():
        size = sum(map(_size, answer))
        held = sum(max((_size(one & other) for other in own), default=0) for one in answer)
        if size:
            found.append(Likeness(name, held / size, min(LEAST_SHARE + BY_CHANCE / size, 1)))
    return found


@cache
def answer_sources(lab: str) -> dict[str, dict[str, str]]:
    """Return each model answer's files. Those in a folder's subfolders are extras."""
    side = instructor(lab)
    if side.model.is_dir():
        answers = {f"{side.model.name}/": sorted(side.model.glob("*.py"))}
    else:
        answers = {path.name: [path] for path in side.secrets()}
    return {
        name: {path.name: decode(path.read_bytes()) for path in paths}
        for name, paths in answers.items()
    }


@cache
def _answers(lab: str) -> dict[str, list[Function]]:
    return {name: _functions(files) for name, files in answer_sources(lab).items()}


def _size(function: Function) -> int:
    return sum(len(shape) * count for shape, count in function.items())


def _functions(program: Mapping[str, str]) -> list[Function]:
    nodes: list[ast.AST] = []
    for source in program.values():
        try:
            nodes += ast.walk(parse(source.encode("utf-8", "replace")))
        except SyntaxError:
            continue
    names = _Names(nodes)
    return [
        Counter(names.shape(statement) for statement in _statements(node))
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    ]


def _statements(function: ast.FunctionDef) -> Iterator[ast.stmt]:
    for node in ast.walk(function):
        is_a_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and node is not function and not is_a_docstring:
            yield node


class _Names:
    """The names that a program chose itself, and so could have changed."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self._variables: set[str] = set()
        self._attributes: set[str] = set()
        for node in nodes:
            match node:
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    self._variables.add(name)
                    self._attributes.add(name)
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    self._variables.add(name)
                case ast.Attribute(attr=name, ctx=ast.Store()):
                    self._attributes.add(name)

    def shape(self, statement: ast.stmt) -> Shape:
        """Return a statement's nodes, with a blank for each of these names."""
        words: list[str] = []
        waiting: list[ast.AST] = [statement]
        while waiting:
            node = waiting.pop()
            words.append(self._word(node))
            for child in ast.iter_child_nodes(node):
                is_an_annotation = isinstance(node, ast.AnnAssign) and child is node.annotation
                is_a_part = not isinstance(child, ast.stmt | ast.expr_context)
                if is_a_part and not is_an_annotation and not isinstance(node, ast.JoinedStr):
                    waiting.append(child)
        return tuple(words)

    def _word(self, node: ast.AST) -> str:
        match node:
            case ast.Name(id=name):
                return "name" if name in self._variables else f"name {name}"
            case ast.Attribute(attr=name):
                return "attribute" if name in self._attributes else f"attribute {name}"
            case ast.Constant(value=str(text)) if len(text) > LONGEST_TEXT:
                return "JoinedStr"
            case ast.Constant(value=int(number)) if number.bit_length() > 64:
                return "a huge number"
            case ast.Constant(value=value):
                return repr(value)
            case ast.AnnAssign():
                return "Assign"
        return type(node).__name__

"""Searching what is about to be shipped for any piece of a model answer."""

import ast
import html
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from labkit.course.folder import course_files
from labkit.lab import Lab, instructor, kit_labs, labs
from labkit.running.files import Files
from labkit.running.sources import parse
from labkit.text import decode

_TELLING = 44  # characters. Less may be anyone's code, like `for row in range(board.size):`

Pieces = dict[str, str]
"""A function's telling lines and pairs of lines, keyed without their spaces."""


def find_leaks(files: Files, course: Path | None = None, hints: Collection[str] = ()) -> list[str]:
    """Return a sentence for each helper name or piece of an answer that a file holds.

    `hints` names the functions that students are meant to see.
    """
    given = {name for lab in (kit_labs() | labs()).values() for name in lab.given}
    answers = [_kits_answer(lab) for lab in kit_labs().values()]
    own = course_files(course, "answer")
    sources = [own[name] for name in own if name.endswith(".py") and Path(name).name not in given]
    answers.append(_Answer(set(), [part for source in sources for part in _parts(source)], ()))
    leaks: list[str] = []
    for file, data in files.items():
        text = _text_of(file, data)
        for answer in answers:
            name = file.removeprefix("tests/labs/course/handout/")
            is_kits = file.startswith("labkit/") or name in given - set(answer.given)
            leaks += (f"{name} holds {what}" for what in answer.held_in(text, is_kits, hints))
    return list(dict.fromkeys(leaks))


class _Text(NamedTuple):
    words: set[str]
    squeezed: str  # with no spaces


@dataclass(frozen=True)
class _Answer:
    """What would give one answer away."""

    names: set[str]  # of two words or more
    parts: list[tuple[str, Pieces]]  # each function and constant, with its name
    given: tuple[str, ...]  # the files of its lab that students get

    def held_in(self, text: _Text, is_kits: bool, hints: Collection[str]) -> Iterator[str]:
        """Yield what a text holds of this answer.

        The kit's own programs may share a line with an answer, as any two programs do. In those,
        only most of a function is a leak.
        """
        if not is_kits:
            yield from (f"the name {name}" for name in sorted((self.names & text.words) - {*hints}))
        meant = {key for name, pieces in self.parts if name in hints for key in pieces}
        for name, pieces in self.parts:
            held = [
                code for key, code in pieces.items() if key in text.squeezed and key not in meant
            ]
            if not is_kits or len(held) > max(len(pieces) / 2, 1):
                yield from (f"`{code}`, from {name}" for code in held)


def _text_of(file: str, data: bytes) -> _Text:
    text = decode(data)
    if file.endswith(".html"):  # highlighted code is cut up by tags and line numbers
        text += html.unescape(re.sub(r'<span class="linenos">.*?</span>|<[^<>]*>', "", text))
    return _Text(set(re.findall(r"\w+", text)), "".join(text.split()))


def _kits_answer(lab: Lab) -> _Answer:
    sources = [path.read_bytes() for path in instructor(lab.name).secrets()]
    names = {
        node.name
        for source in sources
        for node in ast.walk(parse(source))
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
        and re.search("[a-z][A-Z]|[a-z]_[a-z]", node.name)
    }
    parts = [part for source in sources for part in _parts(source)]
    return _Answer(names - {lab.function}, parts, lab.given)


def _parts(source: bytes) -> Iterator[tuple[str, Pieces]]:
    """Yield the name and pieces of each function, and of each constant."""
    try:
        tree = parse(source)
    except SyntaxError:  # the trial of the answer will say so
        return
    lines = decode(source).split("\n")
    for constant in tree.body:
        if isinstance(constant, ast.Assign | ast.AnnAssign):
            target = constant.targets[0] if isinstance(constant, ast.Assign) else constant.target
            yield ast.unparse(target), _pieces(lines[constant.lineno - 1 : constant.end_lineno])
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            body = node.body[1:] if ast.get_docstring(node) else node.body
            if body:
                yield node.name, _pieces(lines[body[0].lineno - 1 : body[-1].end_lineno])


def _pieces(lines: list[str]) -> Pieces:
    code = [re.split(r"(?:^|\s)\s*#(?: |$)", line)[0].strip() for line in lines]
    pairs = map(" ".join, pairwise(filter(None, code)))
    by_key = {"".join(piece.split()): piece for piece in (*code, *pairs)}
    return {key: piece for key, piece in by_key.items() if len(key) >= _TELLING}

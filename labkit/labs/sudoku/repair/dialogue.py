"""Slips that keep a Sudoku program from being heard: its start, its path, prompts and words."""

import ast
import re
from collections.abc import Iterator

from labkit.labs.sudoku.replies import holds
from labkit.labs.sudoku.words import said
from labkit.repair.guide import Seen
from labkit.repair.slips import SURE, leftovers, prompts
from labkit.repair.source import Patch, Rewrite, Source, parameters
from labkit.running.outline import called_name

START = "the program was made to start"
PATH = "the path was used just as it was typed"
ASKS = "the program was made to ask for the path"
WORDS = "the lab's words were added to a message"

# What a probe wants.
OPENED, SOLUTION, AGAIN, END = "opened", "solution", "again", "end"
INVALID, NO_SOLUTION = "invalid", "no solution"

_JOINING = ("join", "Path", "joinpath", "format")  # calls that make a path out of parts
_ASKING = 'input("Puzzle file: ")'


def slips(source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
    """Yield the changes to one file that may let the program be heard."""
    if not seen[0].passed:
        yield from _paths(source)
        yield from _starts(source)
        if seen[0].ending and seen[0].ending.kind == "error":
            yield from leftovers(source, seen[0].outermost(source), 2)
    # A prompt too many takes a line that was meant for another.
    dialogues = [*seen[:2], *(run for run in seen if run.probe.wants in (AGAIN, END))]
    if not all(run.passed for run in dialogues):
        yield from prompts(source)
    yield from _words(source, seen)


def _starts(source: Source) -> Iterator[Rewrite]:
    for node in source.tree.body:
        if isinstance(node, ast.If) and re.search("name.*main", source.code(node.test), re.I):
            yield source.rewrite(node, START, SURE, source.put(node.test, '__name__ == "__main__"'))
    called, end = set(map(called_name, source.nodes)), len(source.text)
    for function in (node for node in source.nodes if isinstance(node, ast.FunctionDef)):
        if function.name not in called and not parameters(function):
            owner = source.parent[function]
            call = f"{owner.name}()." if isinstance(owner, ast.ClassDef) else ""
            yield Rewrite(START, 2, source.name, (Patch(end, end, f"\n{call}{function.name}()\n"),))


def _paths(source: Source) -> Iterator[Rewrite]:
    """Yield the program using the typed path as it is, where it adds to it or has its own."""
    for node in source.nodes:
        match node:
            case ast.AugAssign(value=ast.Constant(value=str())):
                yield source.rewrite(node, PATH, 2, source.removal(node))
            case ast.Subscript(value=ast.Attribute(attr="argv")):
                yield source.rewrite(node, ASKS, 2, source.put(node, _ASKING))
            case ast.Constant(value=str(text)) if re.fullmatch(r"\S+\.txt", text):
                yield source.rewrite(node, ASKS, 3, source.put(node, _ASKING))
            case ast.expr() if _joined_parts(node):
                for inner in _typed_parts(node):
                    yield source.rewrite(node, PATH, 1.5, source.put(node, ast.unparse(inner)))


def _joined_parts(node: ast.AST) -> list[ast.expr]:
    """Return what an expression joins, if it could make a path."""
    match node:
        case ast.BinOp(op=ast.Add() | ast.Div() | ast.Mod()):
            return [node.right, node.left]
        case ast.JoinedStr():
            return node.values
        case ast.Call() if called_name(node) in _JOINING:
            return node.args
    return []


def _typed_parts(node: ast.AST) -> Iterator[ast.expr]:
    """Yield the parts of a joined path that could hold what was typed."""
    if parts := _joined_parts(node):
        for part in parts:
            yield from _typed_parts(part)
    elif isinstance(node, ast.FormattedValue):
        yield from _typed_parts(node.value)
    elif isinstance(node, ast.Name | ast.Attribute | ast.Call):
        yield node


def _words(source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
    """Yield the program with the lab's words before the texts that only such puzzles are given.

    A text that a good puzzle gets too, or both kinds of bad one, tells nothing, and is left alone.
    """
    solved = [run.reply for run in seen if run.probe.wants == SOLUTION and run.passed]
    unsolvable = [run.reply for run in seen if run.probe.wants == NO_SOLUTION]
    if not solved:
        return
    refusing = [run for run in seen if run.probe.wants == INVALID and run.passed]
    of_a_refusal = {line for run in refusing for line in run.lines.get(source.name, ())}
    patches = []
    for wants, others in ((INVALID, solved + unsolvable), (NO_SOLUTION, solved)):
        lacking = [run.reply for run in seen if run.probe.wants == wants and not run.passed]
        for text, at in _messages(source) if lacking else ():
            if wants == NO_SOLUTION and source.text.count("\n", 0, at) + 1 in of_a_refusal:
                continue  # so the puzzle was refused, and never searched
            if holds(text, INVALID) or holds(text, NO_SOLUTION):
                continue  # so the words are right, and the verdict is wrong
            if any(text in reply for reply in lacking) and not any(text in r for r in others):
                patches.append(Patch(at, at, f"{_escaped(said(wants))}: "))
    if patches:
        yield Rewrite(WORDS, 1.5, source.name, tuple(patches))


def _escaped(words: str) -> str:
    """Return words as any kind of string can hold them."""
    return re.sub(r"""["'{}\\]""", lambda mark: f"\\x{ord(mark[0]):02x}", words)


def _messages(source: Source) -> Iterator[tuple[str, int]]:
    """Yield the longest fixed part of each text that has words, and where that text begins."""
    for node in source.nodes:
        if not isinstance(node, ast.Constant | ast.JoinedStr):
            continue
        if isinstance(source.parent[node], ast.JoinedStr | ast.Expr):
            continue  # a part of another, or a docstring
        values = [inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant)]
        pieces = [value.strip() for value in values if isinstance(value, str)]
        text = max(pieces, key=len, default="")
        opening = re.match(r"(?i)[rf]*(\"{3}|'{3}|\"|')(\\n)*", source.code(node))
        if opening and re.search(r"[^\W\d]{2}", text):
            yield text, source.span(node)[0] + opening.end()

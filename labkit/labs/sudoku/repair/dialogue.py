"""Slips that keep a Sudoku program from being heard: its start, its path, prompts and words."""

import ast
import re
from collections.abc import Iterator

from labkit.repair.guide import Seen
from labkit.repair.slips import SURE, leftovers, prompts
from labkit.repair.source import Patch, Rewrite, Source, called_name, parameters

START = "a program that is never started"
PATH = "a path other than the one that was typed"
WORDS = "other words for the lab's messages"


def slips(source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
    """Yield the changes to one file that may let the program be heard."""
    if not seen[0].passed:
        yield from _paths(source)
        yield from _starts(source)
        if seen[0].ending and seen[0].ending.kind == "error":
            yield from leftovers(source, seen[0].outermost(source), 2)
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
        parts: list[ast.expr] = []
        match node:
            case ast.BinOp(op=ast.Add() | ast.Div() | ast.Mod()) | ast.JoinedStr():
                parts = [node]
            case ast.Call(args=[_, *_]) if called_name(node) in (
                "join",
                "Path",
                "joinpath",
                "format",
            ):
                parts = [node]
            case ast.AugAssign(value=ast.Constant(value=str())):
                yield source.rewrite(node, PATH, 2, source.removal(node))
            case ast.Subscript(value=ast.Attribute(attr="argv")):
                yield source.rewrite(node, PATH, 2, source.put(node, 'input("Puzzle file: ")'))
            case ast.Constant(value=str(text)) if re.fullmatch(r"\S+\.txt", text):
                yield source.rewrite(node, PATH, 3, source.put(node, 'input("Puzzle file: ")'))
        for whole in parts:
            for inner in _typed_parts(whole):
                yield source.rewrite(whole, PATH, 1.5, source.put(whole, ast.unparse(inner)))


def _typed_parts(node: ast.AST) -> Iterator[ast.expr]:
    """Yield the parts of a joined path that could hold what was typed."""
    match node:
        case ast.BinOp(left=left, right=right):
            parts = [right, left]
        case ast.JoinedStr(values=parts):
            pass
        case ast.Call(args=parts) if called_name(node) in ("join", "Path", "joinpath", "format"):
            pass
        case ast.FormattedValue(value=value):
            parts = [value]
        case ast.Name() | ast.Attribute() | ast.Call():
            yield node
            return
        case _:
            return
    for part in parts:
        yield from _typed_parts(part)


def _words(source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
    """Yield the program with the lab's words before the texts that only such puzzles are given.

    A text that a good puzzle gets too, or both kinds of bad one, tells nothing, and is left alone.
    """

    def replies(wants: str) -> list[Seen]:
        return [run for run in seen if run.probe.task["wants"] == wants]

    solved = [run.reply for run in replies("solution") if run.passed]
    unsolvable = [run.reply for run in replies("no solution")]
    texts = [n for n in source.nodes if isinstance(n, ast.Constant | ast.JoinedStr)]
    texts = [n for n in texts if not isinstance(source.parent[n], ast.JoinedStr | ast.Expr)]
    patches: dict[str, list[Patch]] = {"invalid": [], "no solution": []}
    for words, others in (("invalid", solved + unsolvable), ("no solution", solved)):
        lacking = [run.reply for run in replies(words) if not run.passed]
        for node in texts if solved and others else ():
            pieces = [n.value for n in ast.walk(node) if isinstance(n, ast.Constant)]
            text = max(
                (piece.strip() for piece in pieces if type(piece) is str), key=len, default=""
            )
            is_telling = any(text in reply for reply in lacking) and not any(
                text in r for r in others
            )
            opening = re.match(r"(?i)[rf]*(\"{3}|'{3}|\"|')(\\n)*", source.code(node))
            if opening and is_telling and re.search(r"[^\W\d]{2}", text):
                at = source.span(node)[0] + opening.end()
                patches[words].append(Patch(at, at, f"{words.capitalize()}: "))
    both = [patch for some in patches.values() for patch in some]
    if both:
        yield Rewrite(WORDS, 1.5, source.name, tuple(both))

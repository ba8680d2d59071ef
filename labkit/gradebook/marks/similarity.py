"""Finding the pairs of submissions that are more alike than this class's others. It needs the
extra `similarity`, and never changes a mark.

A program is cut into overlapping pieces, and the starter's pieces are left out. A piece weighs
less the more students have it, so the lab's own algorithm counts for little. That is done twice:
on the code's shape, which renaming and reordering leave alone, and on its very words.
"""

import importlib.util
import math
import re
import statistics
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

HOW_TO_GET = 'To look for similar submissions, run: python -m pip install -e ".[similarity]"'

PIECE = 14  # characters; in a shape, a name or a string is one character
LEAST = 120  # pieces: a program with fewer of its own says too little to compare
PARTNERS = 3  # the most pairs that are listed on one student's account

_BRACKETS = str.maketrans("", "", "()")  # formatters add and drop them

Program = Mapping[str, str]
"""The text of each source file, by name."""

Place = tuple[str, int]
View = Callable[[str], list[str]]

Pieces = Iterator[tuple[str, Place]]
"""Each piece of a program, with the file and line in which its middle lies."""


@dataclass(frozen=True)
class Pair:
    """Two students whose code stands out. Both figures run from 0 to 1."""

    first: str
    second: str
    likeness: float
    level: float  # what is usual in this class between a student and those most like them


def is_installed() -> bool:
    """Return whether the extra is here."""
    return importlib.util.find_spec("copydetect") is not None


def similar_pairs(programs: Mapping[str, Program], starter: Program) -> list[Pair]:
    """Return the pairs that stand out, most alike first. `programs` are by student id."""
    found: dict[frozenset[str], Pair] = {}
    for view in (_shapes, _words) if len(programs) > 1 else ():
        given = {piece for piece, _ in _pieces(starter, view)}
        own = {key: _digests(program, view, given) for key, program in programs.items()}
        for pair in _standing_out({key: own[key] for key in sorted(own) if len(own[key]) >= LEAST}):
            both = frozenset((pair.first, pair.second))
            if both not in found or pair.likeness > found[both].likeness:
                found[both] = pair
    return sorted(found.values(), key=lambda pair: (-pair.likeness, pair.first, pair.second))


def shared_lines(program: Program, other: Program, starter: Program) -> set[Place]:
    """Return the files and lines of a program that mostly have the shape of code in another."""
    theirs = dict(_pieces(other, _shapes)).keys() - dict(_pieces(starter, _shapes)).keys()
    votes: Counter[Place] = Counter()
    for piece, place in set(_pieces(program, _shapes)):
        votes[place] += 1 if piece in theirs else -1
    return {place for place, vote in votes.items() if vote > 0}


def _digests(program: Program, view: View, given: set[str]) -> Sequence[int]:
    """Return a number for each piece of a student's own. The pieces would take far more memory."""
    return array("q", map(hash, dict(_pieces(program, view)).keys() - given))


def _standing_out(pieces: dict[str, Sequence[int]]) -> Iterable[Pair]:
    if len(pieces) < 2:
        return
    closest = _closest(list(pieces.values()))
    # The level is taken from the last of each one's closest, which a few copies do not raise.
    level = statistics.median(own[-1][1] if len(closest) > 2 * PARTNERS else 0 for own in closest)
    students = list(pieces)
    for one, own in enumerate(closest):
        for other, likeness in own:
            first, second = sorted((students[one], students[other]))
            # How far a pair must be on the way from that level to identical. Short programs
            # agree by chance more easily: it is 0.85 for 30 lines, and 0.65 for 300.
            way = min(0.95, 0.55 + 5 / math.sqrt(min(len(pieces[first]), len(pieces[second]))))
            if likeness >= level + way * (1 - level) and level < 0.99:
                yield Pair(first, second, round(likeness, 2), round(level, 2))


def _closest(programs: list[Sequence[int]]) -> list[list[tuple[int, float]]]:
    """Return for each program the few most like it, with the share of weight held in common."""
    import numpy

    count = len(programs)
    everything = numpy.concatenate(programs)
    order = numpy.argsort(everything, kind="stable")
    holders = numpy.repeat(numpy.arange(count), list(map(len, programs)))[order]
    starts = numpy.flatnonzero(numpy.diff(everything[order])) + 1  # of each piece's holders
    bounds = pairwise(chain([0], starts, [len(holders)]))
    groups = Counter(tuple(holders[start:end].tolist()) for start, end in bounds)
    common = numpy.zeros((count, count))
    sizes = numpy.zeros(count)
    for group, pieces in sorted(groups.items()):
        weight = pieces * math.log(count / max(len(group) - 1, 1))
        sizes[list(group)] += weight
        common[numpy.ix_(group, group)] += weight
    common /= numpy.sqrt(numpy.outer(sizes, sizes))
    numpy.fill_diagonal(common, -1)
    ranks = (numpy.argsort(-row, kind="stable")[: min(PARTNERS, count - 1)] for row in common)
    return [[(int(n), float(common[one, n])) for n in own] for one, own in enumerate(ranks)]


def _pieces(program: Program, view: View) -> Pieces:
    """Cut a program up. No piece runs from one function into the next, as their order is free."""
    for name, source in program.items():
        lines = view(source[:200_000])
        starts = [n for n, line in enumerate(lines) if line.startswith(("def", "class"))]
        for first, end in pairwise([0, *starts, len(lines)]):
            text = "".join(lines[first:end])
            numbers = [number + 1 for number in range(first, end) for _ in lines[number]]
            for start in range(len(text) - PIECE + 1):
                yield text[start : start + PIECE], (name, numbers[start + PIECE // 2])


def _words(source: str) -> list[str]:
    """Return each line without its spaces."""
    return ["".join(line.split()) for line in source.split("\n")]


def _shapes(source: str) -> list[str]:
    """Return each line with one letter for any name or string.

    Left out is what can be added without harm: comments, docstrings, imports, printing, and a
    value that is never used.
    """
    bare = re.sub(r"(?s)(\"\"\"|''').*?\1", lambda text: "\n" * text[0].count("\n"), source)
    lines = [line.strip()[:500] for line in bare.split("\n")]
    parts = [re.findall(r"(?:(\w+) *=(?!=))?(.*)", line)[0] for line in lines]
    used = {"", *(name for _, rest in parts for name in re.findall(r"\w+", rest))}
    return [
        _shape(line) if name in used else "" for line, (name, _) in zip(lines, parts, strict=True)
    ]


@lru_cache(maxsize=20_000)
def _shape(line: str) -> str:
    from copydetect.utils import filter_code

    if line in ("", "pass") or line.startswith(("import ", "from ", "#", "print(")):
        return ""
    if line.startswith("def "):  # adding or dropping annotations is an easy disguise
        line = re.sub(r"\s*->.*:|:\s*[\w.| ]+(\[.*?\])?(?=[,)=])", "", line).rstrip(":")
    return re.sub('[S"]+', "S", filter_code(line, "", "python")[0]).translate(_BRACKETS)

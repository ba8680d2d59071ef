"""Slips that keep Python from reading a file: a character, a keyword or an indent."""

import difflib
import keyword
import re
import warnings
from collections.abc import Iterator
from itertools import accumulate, islice

from labkit.repair.source import Patch, Rewrite, unique

CHARACTER = "a character or keyword that Python could not read"
INDENT = "an indent that Python could not follow"
STRAY = "a line that is not Python"
MOST_READINGS = 500  # for one error

_TOKEN = re.compile(r"""#.*|"[^"]*"|'[^']*'|\w+|[-+*/<>=!&|]+|\S""")
_FROM_ELSEWHERE = (  # other languages, and word processors
    *(("=>", ">="), ("=<", "<="), ("=!", "!="), ("<>", "!="), ("===", "=="), ("&&", "and")),
    *((r"\|\|", "or"), ("!(?!=)", "not "), (r"\+\+", " += 1"), ("--", " -= 1"), ("//", "#")),
    *((r"\b(?:else ?if|elsif|else(?= +\w))\b", "elif"), (r"\bprint +([^(].*)", r"print(\1)")),
    *((r"\bnot ?=", "!="), (r"(?<=[<>=!]) =", "="), (r"^(\s*)(?=\w+\(.*\):)", r"\1def ")),
)
_PASTED = str.maketrans("\u201c\u201d\u2018\u2019\u00a0\u2013\u2212", "\"\"'' --", "\u200b\ufeff")


def syntax_error(text: str) -> SyntaxError | None:
    """Return what keeps Python from reading a file, if anything does."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(text, "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None


def readings(name: str, text: str, most: int) -> list[list[Rewrite]]:
    """Return the ways to make a file readable by the fewest changes, up to `most`, likeliest first.

    Each change applies to the text that those before it give.
    """
    error = syntax_error(text)
    if error is None or most == 0:
        return [] if error else [[]]
    whole: list[list[Rewrite]] = []
    onward = []
    rewrites = sorted(_rewrites(name, text, error), key=lambda rewrite: rewrite.rarity)
    for rewrite in islice(rewrites, MOST_READINGS * 5000 // max(len(text), 5000)):
        if whole and rewrite.rarity > whole[0][0].rarity + 2:
            break
        following = syntax_error(rewrite.applied(text))
        if following is None:
            whole.append([rewrite])
        elif abs((following.lineno or 0) - (error.lineno or 0)) > 1 or rewrite.rarity <= 1:
            onward.append((rewrite, following.lineno or 0, following.msg))
    if whole:
        return whole
    moved = [rewrite for rewrite, *where in onward if where != [error.lineno, error.msg]]
    for rewrite in moved[: 2 if most > 2 else 1]:
        if rests := readings(name, rewrite.applied(text), most - 1):
            return [[rewrite, *rest] for rest in rests]
    return []


def _rewrites(name: str, text: str, error: SyntaxError) -> Iterator[Rewrite]:
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    for kind, new in (
        (CHARACTER, text.translate(_PASTED)),
        *((INDENT, _without_tabs(text, width)) for width in (4, 8, 2)),
        (STRAY, re.sub(r"(?m)^```.*\n", "", text)),
    ):
        if new != text:
            yield Rewrite(kind, 0.5, name, (Patch(0, len(text), new),))
    written = [index for index, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
    named = [error.lineno or 1, *map(int, re.findall(r"on line (\d+)", error.msg))]
    near = [index for index in written if index < named[0]][:-4:-1]
    near += [number - 1 for number in named[1:]]
    near += [index for index in written if index >= named[0]][: 3 * ("closed" in error.msg)]
    about_indent = (
        isinstance(error, IndentationError) or "outside" in error.msg or "loop" in error.msg
    )
    for rank, index in enumerate(dict.fromkeys(near)):
        start, line = starts[index], lines[index]
        for rarity, first, last, new in _in_a_line(line) if not about_indent else ():
            patch = Patch(start + first, start + last, new)
            yield Rewrite(CHARACTER, rarity + min(rank, 2) / 2, name, (patch,))
        for rarity, count, new in _indents(lines, index):
            patch = Patch(start, starts[index + count] - 1, new)
            yield Rewrite(INDENT, rarity + rank / 2 + (not about_indent), name, (patch,))
        if rank == 0:
            yield Rewrite(STRAY, 6, name, (Patch(start, start, "# "),))


def _without_tabs(text: str, width: int) -> str:
    return re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(width), text)


def _in_a_line(line: str) -> Iterator[tuple[float, int, int, str]]:
    """Yield the rarity, start, end and new text of each change of a character or a word."""
    tokens = [token for token in _TOKEN.finditer(line) if not token[0].startswith("#")]
    for pattern, new in _FROM_ELSEWHERE:
        if (changed := re.sub(pattern, new, line)) != line:
            yield 1, 0, len(line), changed
    for token in reversed(tokens):
        word, (start, end), is_last = token[0], token.span(), token is tokens[-1]
        closes = is_last or token.end() == tokens[-1].start() and tokens[-1][0] == ":"
        for mark in ":)],\"'}(":
            yield (1 if closes else 2.5) + (mark not in ":)]"), end, end, mark
        for mark in ("(", "[", '"', "'", "= ", "== ", "in ", "+ ", "and "):
            yield 3 + (len(mark) > 1), start, start, mark
        if word.isidentifier():
            for known in difflib.get_close_matches(word.lower(), keyword.kwlist, 2):
                yield 1.5, start, end, known
        elif len(word) < 3 and not word.isdigit():
            yield 2, start, end, ""
            others = {"=": ["=="], "==": ["="], ";": [":", ","], ".": [",", ":"], ",": [":", "."]}
            brackets = "([{" if word in "([{" else ")]}" if word in ")]}" else ""
            for other in (*others.get(word, ()), *brackets, *"\"'" * (word in "\"'")):
                yield 1.5, start, end, other
        elif word[0] in "\"'":  # its closing quote may belong to the next string
            for inside in re.finditer(r"[),\]:]| (?=in |or |and )", word):
                yield 2.5, start + inside.start(), start + inside.start(), word[0]


def _indents(lines: list[str], index: int) -> Iterator[tuple[float, int, str]]:
    """Yield the rarity, number of lines and new text of each other indent of a line or a block."""

    def indent(line: str) -> str:
        return line[: len(line) - len(line.lstrip())]

    own = indent(lines[index])
    around = [indent(line) for line in lines[max(index - 30, 0) : index + 3] if line.strip()]
    step = next((one for one in map(indent, filter(str.strip, lines)) if one), "    ")
    counts = [1]
    for least in (len(own) + 1, len(own)):  # with its block, and with the rest of its own
        count = 1
        for offset, line in enumerate(lines[index + 1 :], start=2):
            if line.strip() and len(indent(line)) < least:
                break
            count = offset if line.strip() else count
        counts.append(count)
    for new in unique([*reversed(around), own + step]):
        for count in dict.fromkeys(counts) if new != own else ():
            block = lines[index : index + count]
            text = "\n".join(new + line[len(own) :] if line.strip() else line for line in block)
            yield 1 + abs(len(new) - len(own)) / 16 + (count > 1) / 2, count, text
    if lines[index].rstrip().endswith(":"):
        yield 2.5, 1, f"{lines[index]}\n{own}{step}pass"

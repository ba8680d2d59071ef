"""Slips that keep Python from reading a file: a character, a keyword or an indent."""

import ast
import difflib
import keyword
import re
import unicodedata
import warnings
from collections.abc import Iterator
from itertools import accumulate, islice

from labkit.repair.source import Patch, Rewrite, unique
from labkit.running.sources import parse

CHARACTER = "a character or keyword that Python could not read was corrected"
INDENT = "an indent that Python could not follow was corrected"
EMPTY_BLOCK = "`pass` was put in an empty block"
STRAY = "a line that is not Python was removed"
MOST_READINGS = 800  # for one error
ANY_CHANGE = 4.5  # the rarity of a change of one token that has no rule of its own

_TOKEN = re.compile(r"""#.*|"[^"]*"|'[^']*'|\w+|[-+*/<>=!&|]=|//|\*\*|\S""")
_FROM_ELSEWHERE = (  # other languages, and word processors
    *(("=>", ">="), ("=<", "<="), ("=!", "!="), ("<>", "!="), ("===", "=="), ("&&", "and")),
    *((r"\|\|", "or"), ("!(?!=)", "not "), (r"\+\+", " += 1"), ("--", " -= 1"), ("//", "#")),
    *((r"\b(?:else ?if|elsif|else(?= +\w))\b", "elif"), (r"\bprint +([^(].*)", r"print(\1)")),
    *((r"\bnew +(?=\w+\()", ""), ("~=", "!="), (r"\bthrow\b", "raise"), (r"\bcatch\b", "except")),
    *(
        (r"\bnot ?=", "!="),
        (r"(?<=[-+<>=!]) =", "="),
        ("/ /", "//"),
        (r"^(\s*)(?=\w+\(.*\)( *->.*)?:)", r"\1def "),
    ),
)
_PASTED: dict[int, int | str] = {
    **str.maketrans("\u201c\u201d\u2018\u2019\u2013\u2212\u00d7", "\"\"''--*"),
    **str.maketrans({"\u2264": "<=", "\u2265": ">=", "\u2260": "!="}),
}
_ANY_TOKEN = (
    *(":", ".", ",", "=", "==", "!=", "*", "+", "-"),
    *("in", "and", "or", "not", "if", "elif", "for", "while", "def", "return", "raise", "import"),
)
_EASILY_PUT_FOR = {"=": ["=="], "==": ["="], ";": [":", ","], ".": [",", ":"], ",": [":", "."]}
_FAMILIES = ("([{", ")]}", "\"'")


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
            if not _is_far_fetched(rewrite, text):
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


def _is_far_fetched(rewrite: Rewrite, text: str) -> bool:
    """Return whether a new colon only makes `x := 1`, or an annotation such as `throw: Error()`."""
    (start, _, new), *_ = rewrite.patches
    if new.strip() != ":":
        return False
    line = text.count("\n", 0, start) + 1
    nodes = ast.walk(parse(rewrite.applied(text).encode()))
    odd = (node for node in nodes if isinstance(node, ast.NamedExpr | ast.AnnAssign))
    return any(node.lineno == line for node in odd)


def _rewrites(name: str, text: str, error: SyntaxError) -> Iterator[Rewrite]:
    yield from _throughout(name, text)
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    is_about_indent = isinstance(error, IndentationError) or re.search("outside|loop", error.msg)
    for rank, index in enumerate(_lines_near(error, lines)):
        start = starts[index]
        if not is_about_indent:
            changes = list(_in_a_line(lines[index]))
            changes += _at_the_error(lines[index], error) if rank == 0 else []
            for rarity, first, last, new in changes:
                patch = Patch(start + first, start + last, new)
                yield Rewrite(CHARACTER, rarity + min(rank, 2) / 2, name, (patch,))
        for rarity, count, new in _indents(lines, index):
            patch = Patch(start, starts[index + count] - 1, new)
            yield Rewrite(INDENT, rarity + rank / 2 + (0 if is_about_indent else 1), name, (patch,))
        if lines[index].rstrip().endswith(":"):
            end = start + len(lines[index])
            patch = Patch(end, end, f"\n{_indent(lines[index])}{_step(lines)}pass")
            yield Rewrite(EMPTY_BLOCK, 2.5 + rank / 2 + (not is_about_indent), name, (patch,))
        if rank == 0:
            yield Rewrite(STRAY, 6, name, (Patch(start, start, "# "),))


def _throughout(name: str, text: str) -> Iterator[Rewrite]:
    """Yield a file without what pasting it, or an editor, has done to all of it."""
    versions = [(CHARACTER, "".join(map(_plain_character, text.translate(_PASTED))))]
    versions += [(INDENT, _without_tabs(text, width)) for width in (4, 8, 2)]
    versions += [(STRAY, re.sub(r"(?m)^```.*\n", "", text))]
    versions += [(CHARACTER, re.sub(r'(?m)^(\s*)(?:"""([^"]+)""|""([^"]+)""")$', _docstring, text))]
    for kind, new in versions:
        if new != text:
            rarity = 1.75 if kind == INDENT else 0.5  # after one line that differs from the rest
            yield Rewrite(kind, rarity, name, (Patch(0, len(text), new),))


def _docstring(short_of_a_quote: re.Match[str]) -> str:
    indent, *words = short_of_a_quote.groups("")
    return f'{indent}"""{"".join(words)}"""'


def _plain_character(character: str) -> str:
    """Return the ordinary form of a space or a full-width sign, and nothing for what is unseen."""
    if unicodedata.east_asian_width(character) == "F":
        return unicodedata.normalize("NFKC", character)
    return {"Zs": " ", "Cf": ""}.get(unicodedata.category(character), character)


def _lines_near(error: SyntaxError, lines: list[str]) -> list[int]:
    """Return the indexes of the lines that may be at fault, likeliest first."""
    written = [index for index, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
    before = [index for index in reversed(written) if index < (error.lineno or 1)]
    after = [index for index in written if index >= (error.lineno or 1)]

    def opens_a_bracket(index: int) -> bool:
        return sum(map(lines[index].count, "([{")) > sum(map(lines[index].count, ")]}"))

    near = before[:3] + list(filter(opens_a_bracket, before))[:2]
    if before and opens_a_bracket(before[0]):
        near += after[:3]
    return list(dict.fromkeys(near))


def _without_tabs(text: str, width: int) -> str:
    return re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(width), text)


def _in_a_line(line: str) -> Iterator[tuple[float, int, int, str]]:
    """Yield the rarity, start, end and new text of each change of a character or a word."""
    for pattern, new in _FROM_ELSEWHERE:
        if (changed := re.sub(pattern, new, line)) != line:
            yield 1, 0, len(line), changed
    tokens = [token for token in _TOKEN.finditer(line) if not token[0].startswith("#")]
    for token in reversed(tokens):
        start, end = token.span()
        is_before_the_colon = end == tokens[-1].start() and tokens[-1][0] == ":"
        rarity = 1 if token is tokens[-1] or is_before_the_colon else 2.5
        yield from ((rarity, end, end, mark) for mark in ":)]")
        yield from ((rarity + 1, end, end, mark) for mark in ",\"'}(")
        yield from ((3, start, start, mark) for mark in "([\"'")
        yield from ((4, start, start, word) for word in ("= ", "== ", "in ", "+ ", "and "))
        yield from _in_a_token(token[0], start, end)


def _at_the_error(line: str, error: SyntaxError) -> list[tuple[float, int, int, str]]:
    """Return each token near an error left out, or with any other in its place or before it."""
    tokens = [token for token in _TOKEN.finditer(line) if not token[0].startswith("#")]
    ahead = [n for n, token in enumerate(tokens) if token.end() >= (error.offset or 0)]
    first = ahead[0] if ahead else len(tokens)
    changes = []
    for token in dict.fromkeys([*tokens[max(first - 1, 0) : first + 4], *tokens[:1]]):
        start, end = token.span()
        changes += [(ANY_CHANGE, start, end, new) for new in ("", *_ANY_TOKEN)]
        changes += [(ANY_CHANGE, start, start, f"{new} ") for new in _ANY_TOKEN]
    return changes


def _in_a_token(word: str, start: int, end: int) -> Iterator[tuple[float, int, int, str]]:
    if word.isidentifier():
        for known in difflib.get_close_matches(word.lower(), keyword.kwlist, 2):
            yield 1.5, start, end, known
    elif len(word) < 3 and not word.isdigit():
        yield 2, start, end, ""
        family = next((marks for marks in _FAMILIES if word in marks), "")
        for other in (*_EASILY_PUT_FOR.get(word, ()), *family):
            yield 1.5, start, end, other
    elif word[0] in "\"'":  # its closing quote may belong to the next string
        for inside in re.finditer(r"[),\]:]| (?=in |or |and )", word):
            yield 2.5, start + inside.start(), start + inside.start(), word[0]


def _indents(lines: list[str], index: int) -> Iterator[tuple[float, int, str]]:
    """Yield the rarity, number of lines and new text of each other indent of a line or a block."""
    own = _indent(lines[index])
    around = [_indent(line) for line in lines[max(index - 30, 0) : index + 3] if line.strip()]
    with_its_block = _count_from(lines, index, len(own) + 1)
    with_the_rest = _count_from(lines, index, len(own))
    for new in unique([*reversed(around), own + _step(lines)]):
        if new == own:
            continue
        for count in dict.fromkeys([1, with_its_block, with_the_rest]):
            block = lines[index : index + count]
            text = "\n".join(new + line[len(own) :] if line.strip() else line for line in block)
            # The more lines it moves, the likelier that it is they that were right.
            yield 1 + abs(len(new) - len(own)) / 16 + min((count - 1) / 2, 1.5), count, text


def _step(lines: list[str]) -> str:
    """Return one level of indent, as the student writes it."""
    return next(filter(None, map(_indent, filter(str.strip, lines))), "    ")


def _count_from(lines: list[str], index: int, least: int) -> int:
    """Return how many lines there are from one, up to the next that is indented less than this."""
    count = 1
    for offset, line in enumerate(lines[index + 1 :], start=2):
        if line.strip() and len(_indent(line)) < least:
            break
        if line.strip():
            count = offset
    return count


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]

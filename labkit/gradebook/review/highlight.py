"""Students' code as lines of highlighted pieces. The templates escape them like any other text."""

from functools import lru_cache

from pygments import token
from pygments.lexers.python import PythonLexer

Line = list[tuple[str, str]]
"""A line's pieces: a class of the style sheet or "", and the text."""

_STYLES = (
    (token.Comment, "comment"),
    (token.String.Doc, "comment"),
    (token.String, "literal"),
    (token.Number, "literal"),
    (token.Keyword, "keyword"),
    (token.Operator.Word, "keyword"),
    (token.Name.Function, "defined"),
    (token.Name.Class, "defined"),
)
_LONGEST = 100_000  # characters; a longer file is shown plain


@lru_cache(maxsize=200)
def highlighted(source: str) -> list[Line]:
    """Return each line of a file."""
    source = source.rstrip("\n")
    if len(source) > _LONGEST:
        return [[("", line)] for line in source.split("\n")]
    lines: list[Line] = [[]]
    for _, kind, text in PythonLexer().get_tokens_unprocessed(source):
        style = next((style for family, style in _STYLES if kind in family), "")
        for number, piece in enumerate(text.split("\n")):
            if number:
                lines.append([])
            if lines[-1] and lines[-1][-1][0] == style:
                piece = lines[-1].pop()[1] + piece
            lines[-1].append((style, piece))
    return lines

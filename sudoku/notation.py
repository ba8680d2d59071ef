"""The ways in which people write a line of a Sudoku file, each turned into plain values."""

import re
import unicodedata

TITLE = "#"
OPEN_MARKS = ".0_*xX?-"
_WHOLE_PUZZLE = re.compile(r"(?<![^\s,;:\"'])[0-9._*xX?-]{81}(?![^\s,;\"'#])")
_RULE = re.compile(r"[-+=|*_~:\s\u2500-\u257f]*")


def values_of(line: str) -> str:
    """Return a line's values with one space between them, and 0 for an open cell.

    Returns TITLE for a title or comment, and "" for a blank line or a ruled one.

    >>> values_of("5 . 8 | . . 7 | . . .")
    '5 0 8 0 0 7 0 0 0'
    >>> values_of("Grid 07") == TITLE
    True
    """
    # NFKC turns the no-break spaces of web pages into plain ones; \udca0 is one from cp1252.
    line = unicodedata.normalize("NFKC", line.replace("\udca0", " ")).rstrip("\r\n")
    line = re.sub("[\ufeff\u200b\x1a]", "", line)
    if line.lstrip().startswith(("#", "//")):
        return TITLE
    whole = _WHOLE_PUZZLE.search(line)
    if whole and re.search("[0-9.]", whole[0]):
        return _spaced(whole[0])
    line = re.sub(r"#.*|//.*|[`\"'\[\](){}]", "", line)
    values = _split(line)
    if _RULE.fullmatch(line):
        # Nine dashes are a row of open cells, and so are eight tabs. Anything else is a rule.
        is_row = values == _spaced("0" * 9) and "+" not in line
        return values if is_row else ""
    return TITLE if _is_title(line, values) else values


def _split(line: str) -> str:
    """Return the values of a line that has no brackets, quotes or comment."""
    if re.fullmatch(r"([^,;\t]*[,;\t]){8}[^,;\t]*[,;\s]*", line):  # a spreadsheet's row
        fields = " ".join(field.strip() or "0" for field in re.split("[,;\t]", line)[:9])
        if len(fields.split()) == 9:
            line = fields
    line = " ".join(re.sub(r"[,;|!\u2500-\u257f]", " ", line).split())
    if re.fullmatch(r"\S{3,}( \S{3,}){0,2}", line):  # run together, or in groups of three
        return _spaced(line.replace(" ", ""))
    return " ".join("0" if value in OPEN_MARKS else value for value in line.split())


def _spaced(marks: str) -> str:
    return " ".join("0" if mark in OPEN_MARKS else mark for mark in marks)


def _is_title(line: str, values: str) -> bool:
    """Return whether a line is a heading or a size. A row with a typo in it is neither."""
    if re.fullmatch(r"[\s,;]*(\d{1,2}|9\s*[x, ]\s*9)[\s,;]*", line) and len(values) < 17:
        return True
    letters = sum(mark.isalpha() for mark in values)
    digits = sum(value.isdigit() for value in values.split())
    if digits == 8 and len(values.split()) == 9 and re.search(r"\b[1-9]\b", values):
        return False
    return letters >= 3 or (letters > 0 and digits < 5)

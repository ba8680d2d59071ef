"""Reading a number as a person or a spreadsheet writes it, with either decimal mark."""

import re
import unicodedata
from collections.abc import Iterable

_PLAIN = re.compile(r"[+-]?(\d+\.?|\d*\.\d+)(e[+-]?\d\d?)?", re.ASCII | re.IGNORECASE)
# Three decimals, or thousands. No lab is marked out of 83,333, so 83.333 is not in doubt.
_AMBIGUOUS = re.compile(r"[+-]?([1-9][.,]\d\d0|10[.,]000)")
_SHOWS_ITS_MARK = re.compile(r"[\d.,'\s]*\d([.,])(\d\d?|\d{4,}|\d+[Ee][+-]?\d+)")
_LONGEST = 30


def parse_number(text: str, decimal_mark: str = "") -> float | None:
    """Return the number that a text is, or None if it is none.

    Raises ValueError, with the end of a sentence, if it could be either of two.
    """
    plain = unicodedata.normalize("NFKC", text).strip().lstrip("'")
    plain = re.sub(r"^[-\u2212\u2013]\s*", "-", plain)
    if not decimal_mark and _AMBIGUOUS.fullmatch(plain):
        small, large = float(plain.replace(",", ".")), re.sub("[.,]", "", plain)
        raise ValueError(f"{text!r}, which is ambiguous; write {small:g} or {large}")
    marks = re.findall("[.,]", plain)
    decimal_mark = decimal_mark or (marks[-1] if marks else ".")
    whole, mark, fraction = plain.partition(decimal_mark)
    whole = re.sub(r"(?<=\d)[.,'\s](?=\d{3}(?!\d))", "", whole)
    plain = f"{whole}.{fraction}" if mark else whole.replace(",", ".")
    return float(plain) if len(plain) <= _LONGEST and _PLAIN.fullmatch(plain) else None


def decimal_mark_of(texts: Iterable[str]) -> str:
    """Return the decimal mark that some of these numbers show beyond doubt, or ""."""
    for text in texts:
        if shown := _SHOWS_ITS_MARK.fullmatch(text.strip()):
            return shown[1]
    return ""


def read_number(name: str, text: str) -> float | None:
    """Return a typed mark, or None for a blank. Only `adjust` has a sign. Raises ValueError."""
    typed = text.strip().lstrip("'")
    if not typed:
        return None
    try:
        number = parse_number(text)
    except ValueError as error:
        raise ValueError(f"{name} is {error}") from None
    has_sign = typed[0] in "+-\u2212\u2013"
    if number is None or (has_sign and name != "adjust"):
        wanted = {"points": "the new mark, like 87.5", "adjust": "a change, like -5 or 2.5"}
        expected = wanted.get(name, "a number, like 2.5")
        raise ValueError(f"{name} is {text!r}, but must be {expected}")
    return round(number, 2)

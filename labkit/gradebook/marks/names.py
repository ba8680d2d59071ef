"""Comparing the names of people: what is equal, and what is only alike."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from labkit.gradebook.intake.roster import Row, is_rounded

_OFFERED = 3
_CLOSE = 0.9  # the share of letters in common


def whole(name: str) -> str:
    """Return a name as it is compared for equality: but for case and punctuation, as it stands."""
    family, comma, given = unicodedata.normalize("NFC", name.casefold()).partition(",")
    in_order = f"{given} {family}" if comma else family
    return " ".join(re.split(r"[\s_.,\-‐–]+", re.sub("['’]", "", in_order))).strip()


@lru_cache(maxsize=20_000)
def words(name: str) -> tuple[str, ...]:
    """Return a name's words, without case or accents."""
    parted = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in parted if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W_]+", re.sub("['’]", "", plain)))


def letters(name: str) -> str:
    return "".join(words(name))


def spells(name: str, row: Row) -> bool:
    """Return whether a name has all of a row's, and no more. That is enough to confirm an id."""
    is_run_together = letters(name) in (letters(row.name), letters(row.family_first))
    return bool(words(name)) and (is_run_together or sorted(words(name)) == sorted(words(row.name)))


def has_a_part(name: str, row: Row) -> bool:
    """Return whether a name has any part of a row's, where the row has one."""
    parts = [word for word in words(row.name) if len(word) > 1 or not word.isascii()]
    return not parts or any(part in letters(name) for part in parts)


def could_become(student_id: str, key: str) -> bool:
    """Return whether a spreadsheet could have made a key out of an id."""
    if not student_id.isdecimal():
        return False
    if is_rounded(key):
        digits = len(re.sub(r"\D", "", key.upper().partition("E")[0]))
        return float(f"{int(student_id):.{digits - 1}e}") == float(key.replace(",", "."))
    return key != student_id and key == student_id.lstrip("0")


def is_close(name: str, ids: list[str], row: Row) -> bool:
    """Return whether a name or an id is all but a row's."""
    has_every_word = bool(row.name) and set(words(row.name)) <= set(words(name))
    return has_every_word or _has_id(name, ids, row) or _likeness(name, row) > _CLOSE


def alike(name: str, ids: list[str], rows: list[Row]) -> list[Row]:
    """Return the few rows that are most like a name and its ids, for a person to choose from."""
    own, run_together = set(words(name)), letters(name)

    def evidence(row: Row) -> int:
        parts = [w for w in words(row.name) if w in own or (len(w) > 3 and w in run_together)]
        return 3 * spells(name, row) + 2 * _has_id(name, ids, row) + len(parts)

    scores = {row: score for row in rows if (score := evidence(row))}
    best = sorted(scores, key=lambda row: -scores[row])[: 10 * _OFFERED]
    return sorted(best, key=lambda row: (-scores[row], -_likeness(name, row)))[:_OFFERED]


def _has_id(name: str, ids: list[str], row: Row) -> bool:
    """Return whether a row's id is a word of these, but for what a spreadsheet does to it."""
    tokens = {word.lstrip("0") for text in (name, *ids) for word in words(text)}
    own = {one.partition("@")[0].casefold().lstrip("0") for one in row.ids}
    return bool(tokens & own) or any(could_become(one, row.key) for one in ids)


def _likeness(name: str, row: Row) -> float:
    forms = (row.name, row.family_first)
    return max(SequenceMatcher(None, letters(name), letters(form)).ratio() for form in forms)

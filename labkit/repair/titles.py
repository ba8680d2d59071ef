"""Saying what a rewrite changed, with none of the student's own words, so that a class groups."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Collection
from difflib import SequenceMatcher

from labkit.checks.diffs import character_name, is_strange
from labkit.repair.expressions import BOUND, NAME, OPERATOR
from labkit.repair.source import Rewrite

LONGEST = 4  # tokens that a title quotes
_OF_ONE_TOKEN = (NAME, OPERATOR)  # kinds whose words would be untrue of several
_TOKEN = re.compile(r"""\w+|"[^"\n]*"|'[^'\n]*'|[-+*/%<>=!&|^]+|\S""")
_PYTHONS_OWN = {*keyword.kwlist, *(name for kind in (builtins, str, list) for name in dir(kind))}


def title(rewrite: Rewrite, old: str, lab_names: Collection[str]) -> str:
    """Return what a rewrite does to a text. Where that cannot be quoted, return its kind."""
    new = rewrite.applied(old)
    exact = (
        _strange_characters(old, new)
        or _indent(old, new)
        or _tokens(old, new, lab_names)
        or _added_line(rewrite, lab_names)
    )
    if exact:
        return exact
    is_repeated = rewrite.kind in _OF_ONE_TOKEN and len(_all_replacements(old, new)) > 1
    return f"{rewrite.kind}, in more than one place" if is_repeated else rewrite.kind


def quoted_title(rewrite: Rewrite, old: str) -> str:
    """Return a title in the student's own names, for their eyes alone, or "" if none is needed."""
    new = rewrite.applied(old)
    is_vague = rewrite.kind in (BOUND, NAME, OPERATOR)
    return _tokens(old, new, set(_TOKEN.findall(old + new))) if is_vague else ""


def _added_line(rewrite: Rewrite, lab_names: Collection[str]) -> str:
    """Return the one line that was put in, if it is in Python's own words."""
    (start, end, text), *others = rewrite.patches
    tokens = _TOKEN.findall(text)
    if others or start != end or text.count("\n") != 1 or len(tokens) > LONGEST:
        return ""
    is_quotable = not any(_is_the_students(token, lab_names) for token in tokens)
    return f"`{text.strip()}` was added" if is_quotable else ""


def _strange_characters(old: str, new: str) -> str:
    gone = [one for one in dict.fromkeys(old) if is_strange(one) and one not in new]
    if not gone or abs(len(old) - len(new)) > sum(map(old.count, gone)):
        return ""
    is_removed = unicodedata.category(gone[0]) == "Cf"
    what = "was removed" if is_removed else "became an ordinary one"
    return f"a character that Python cannot read ({character_name(gone[0])}) {what}"


def _indent(old: str, new: str) -> str:
    before, after = old.split("\n"), new.split("\n")
    if [line.lstrip() for line in before] != [line.lstrip() for line in after]:
        return ""
    changed = [(one, other) for one, other in zip(before, after, strict=True) if one != other]
    if any("\t" in one for one, _ in changed) and not any("\t" in other for _, other in changed):
        return "tabs became spaces"
    lines = "a line was" if len(changed) == 1 else f"{len(changed)} lines were"
    is_deeper = any(len(other.expandtabs()) > len(one.expandtabs()) for one, other in changed)
    return f"{lines} indented {'further' if is_deeper else 'less'}"


def _tokens(old: str, new: str, lab_names: Collection[str]) -> str:
    """Return the one replacement that was made, once or more, if it is in Python's own words."""
    replacements = set(_all_replacements(old, new))
    if len(replacements) != 1:
        return ""
    ((removed, added),) = replacements
    for text in (removed, added):
        tokens = _TOKEN.findall(text)
        if len(tokens) > LONGEST or any(_is_the_students(token, lab_names) for token in tokens):
            return ""
    if removed and added:
        return f"`{removed}` became `{added}`"
    return f"`{added}` was added" if added else f"`{removed}` was removed"


def _all_replacements(old: str, new: str) -> list[tuple[str, str]]:
    """Return what was taken out and put in on each line, or none if lines came or went."""
    if old.count("\n") != new.count("\n"):
        return []
    pairs = zip(old.split("\n"), new.split("\n"), strict=True)
    return [found for one, other in pairs for found in _replacements(one, other)]


def _replacements(old: str, new: str) -> list[tuple[str, str]]:
    if old == new:
        return []
    before, after = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    while before and after and before[0][0] == after[0][0]:  # so `* 3` is not read as `3 *`
        del before[0], after[0]
    matcher = SequenceMatcher(None, [t[0] for t in before], [t[0] for t in after], autojunk=False)
    return [
        (_spanned(before[start:end]), _spanned(after[first:last]))
        for action, start, end, first, last in matcher.get_opcodes()
        if action != "equal"
    ]


def _spanned(tokens: list[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()] if tokens else ""


def _is_the_students(token: str, lab_names: Collection[str]) -> bool:
    is_text = len(token) > 1 and token[0] in "\"'"
    is_known = token in _PYTHONS_OWN or token in lab_names
    return (is_text or token.isidentifier()) and not is_known

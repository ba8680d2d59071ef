"""Showing a mend's difference from the student's own text."""

import difflib
import re
import textwrap
import unicodedata

from labkit.text import counted

MOST_LINES = 24
WIDTH = 200
GAP = "  ..."


def diff_of(name: str, old: str, new: str) -> str:
    """Return the unified diff of a file, in which two lines that differ never look the same."""
    before, after = old.split("\n")[:-1], new.split("\n")[:-1]
    lines = difflib.unified_diff(before, after, name, name, n=1, lineterm="")
    return "\n".join(_told_apart(list(lines)))


def line_in(original: str, copy: str, line: int) -> int:
    """Return the number that a line of a changed copy has in the original."""
    matcher = difflib.SequenceMatcher(None, original.split("\n"), copy.split("\n"), autojunk=False)
    for _, start, end, first, last in matcher.get_opcodes():
        if first < line <= last:
            return max(min(start + line - first, end), 1)
    return line


def shown_diff(diff: str) -> str:
    """Return the lines of a unified diff that change, and not too many of them."""
    lines: list[str] = []
    for hunks in map(_told_apart, _by_file(diff)):
        needs_context = _has_a_new_place(hunks)
        for line in hunks:
            if line.startswith(("-", "+")) or (needs_context and line.startswith(" ")):
                lines.append(f"{line[0]} {line[1:WIDTH]}".rstrip())
            elif lines and lines[-1] != GAP:
                lines.append(GAP)
    if lines[-1:] == [GAP]:
        lines.pop()
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = [f"and {counted(len(lines) - MOST_LINES, 'more line')}"]
    return textwrap.indent("\n".join(lines), "    ")


def _has_a_new_place(hunks: list[str]) -> bool:
    """Return whether a line was added or moved, so that only its neighbors show where it is."""
    removed, added = ({line.strip() for line in _signed(hunks, sign)} for sign in "-+")
    is_a_move = bool(removed & added) and not _are_in_place(hunks)
    return is_a_move or any("-" not in run for run in _runs_of_changes(hunks))


def keeps_its_lines(diff: str) -> bool:
    """Return whether each line has the same number after the changes of a diff."""
    return all(map(_are_in_place, _by_file(diff)))


def _by_file(diff: str) -> list[list[str]]:
    """Return the lines of each file's hunks, from just after the heading of the first."""
    parts = re.split(r"(?m)^--- .*\n\+\+\+ (?=.*\n@@ )", diff)[1:]
    return [part.split("\n")[2:] for part in parts]


def _are_in_place(hunks: list[str]) -> bool:
    """Return whether each run of changed lines adds as many as it removes."""
    return all(run.count("-") == run.count("+") for run in _runs_of_changes(hunks))


def _runs_of_changes(hunks: list[str]) -> list[str]:
    """Return the signs of each run of changed lines, such as "--+"."""
    return re.findall(r"[-+]+", "".join(line[:1] or " " for line in hunks))


def is_strange(character: str) -> bool:
    """Return whether a character is neither ASCII nor a letter with an accent."""
    return not (character.isascii() or unicodedata.name(character, "").startswith("LATIN "))


def character_name(character: str) -> str:
    """Return "no-break space", or the like."""
    names = {"\t": "tab", "\ufeff": "byte order mark"}
    known = names.get(character) or unicodedata.name(character, "").lower()
    return known or f"U+{ord(character):04X}"


def _signed(lines: list[str], sign: str) -> list[str]:
    return [line[1:] for line in lines if line.startswith(sign)]


def _told_apart(lines: list[str]) -> list[str]:
    """Return a diff's lines, with names for the characters that make the difference unseen."""
    added = _signed(lines, "+")
    return [
        f"-{_named(line[1:], added)}" if line.startswith("-") and line[:4] != "--- " else line
        for line in lines
    ]


def _named(line: str, added: list[str]) -> str:
    if line in added:
        return line
    hidden = {one for one in line if one != "\t" and not one.isprintable()}
    for other in added:
        if other.split() == line.split() and "\t" not in other:
            hidden.add("\t")
        if len(other) == len(line):
            differing = [one for one, new in zip(line, other, strict=True) if one != new]
            if all(map(is_strange, differing)):  # they may be look-alikes
                hidden.update(differing)
    if line.rstrip(" ") in added:
        return f"{line.rstrip(' ')}<space>"
    return "".join(f"<{character_name(one)}>" if one in hidden else one for one in line)

"""Showing a mend's difference from the student's own text."""

import difflib
import re
import textwrap
import unicodedata

from labkit.text import counted

MOST_LINES = 24
WIDTH = 200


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
    lines = []
    for hunks in map(_told_apart, _by_file(diff)):
        removed, added = _signed(hunks, "-"), _signed(hunks, "+")
        kept = {line.strip() for line in removed} & {line.strip() for line in added}
        is_a_move = bool(kept) and not _are_in_place(hunks)
        needs_its_neighbors = is_a_move or not removed  # to show where a line has gone
        for line in hunks:
            if line.startswith(("-", "+")) or (needs_its_neighbors and line.startswith(" ")):
                lines.append(f"{line[0]} {line[1:WIDTH]}".rstrip())
            elif needs_its_neighbors:
                lines.append("  ...")
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = [f"and {counted(len(lines) - MOST_LINES, 'more line')}"]
    return textwrap.indent("\n".join(lines), "    ")


def keeps_its_lines(diff: str) -> bool:
    """Return whether each line has the same number after the changes of a diff."""
    return all(map(_are_in_place, _by_file(diff)))


def _by_file(diff: str) -> list[list[str]]:
    """Return the lines of each file's hunks, from just after the heading of the first."""
    parts = re.split(r"(?m)^--- .*\n\+\+\+ (?=.*\n@@ )", diff)[1:]
    return [part.split("\n")[2:] for part in parts]


def _are_in_place(hunks: list[str]) -> bool:
    """Return whether each run of changed lines adds as many as it removes."""
    signs = "".join(line[:1] or " " for line in hunks)
    return all(run.count("-") == run.count("+") for run in re.findall(r"[-+]+", signs))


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
            if not any(one.isascii() for one in differing):  # they may be look-alikes
                hidden.update(differing)
    if line.rstrip(" ") in added:
        return f"{line.rstrip(' ')}<space>"
    return "".join(f"<{character_name(one)}>" if one in hidden else one for one in line)

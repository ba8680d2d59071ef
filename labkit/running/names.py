"""File names as they arrive: in an old code page, or with what a site or an editor added."""

import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

# What Windows writes in a zip, by country. Where two read equally well, the earlier is taken.
_ALPHABETS = ("cp437", "cp850", "cp852", "cp857", "cp866", "cp737", "cp862", "cp1252", "cp1251")
# For each double-byte code page, the range that holds the characters in everyday use.
_EVERYDAY = {
    "cp932": (0x829F, 0x9872),
    "cp949": (0xB0A1, 0xC8FE),
    "gbk": (0xB0A1, 0xD7F9),
    "cp950": (0xA440, 0xC67E),
}
_ADDED = r"(?:-\d\d?|-[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}| ?\(\d+\)){1,4}"
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *", re.IGNORECASE)


def is_device(name: str) -> bool:
    """Return whether Windows keeps a name for a device, as it does aux.py and CON."""
    return bool(_DEVICE.fullmatch(name.partition(".")[0]))


def name_for_windows(path: str) -> str:
    """Return a path that Windows can hold: aux_.py for aux.py, and a_b.py for a:b.py."""
    parts = []
    for part in path.split("/"):
        part = re.sub(r'[<>:"|?*\\\x00-\x1f]|[. ]$', "_", part)
        stem, dot, rest = part.partition(".")
        parts.append(f"{stem}_{dot}{rest}" if is_device(part) else part)
    return "/".join(parts)


def without_suffix(name: str) -> str:
    """Return a name without what Canvas (-1, or a UUID) or a browser ((1)) adds to a repeat."""
    return re.sub(rf"(?<=[^/]){_ADDED}(?=\.\w+$|\.py\.txt$)", "", name)


def python_name(name: str) -> str:
    """Return the name that Python would import a file by: a.py for a (1).py.txt. Else ""."""
    stem, found = re.subn(r"(?i)\.pyw?(\.py|\.txt)?$", "", without_suffix(name))
    return f"{stem}.py" if found else ""


def name_on_disk(name: str) -> str:
    """Return the text of a name that the system gave, whatever the locale."""
    if re.search("[\udc80-\udcff]", name):
        raw = os.fsencode(name)
        name = raw.decode(likely_encoding([raw]))
    return unicodedata.normalize("NFC", name)


def name_for_disk(name: str) -> str:
    """Return a name that the system will write as UTF-8, whatever the locale."""
    return name if sys.platform == "win32" else os.fsdecode(name.encode("utf-8", "replace"))


def likely_encoding(names: Sequence[bytes]) -> str:
    """Return UTF-8 if the names are in that, and else the code page in which they read best."""
    raw = b"/".join(sorted({part for name in names for part in name.split(b"/")})[-2000:])
    scores = {}
    for encoding in ("utf-8", *_ALPHABETS, *_EVERYDAY):
        with suppress(UnicodeError):
            b"/".join(names).decode(encoding)
            if encoding == "utf-8":
                return encoding
            words = re.findall(r"[A-Za-z\x80-\U0010ffff]+", raw.decode(encoding))
            scores[encoding] = sum(_oddness(word, encoding) for word in words if not word.isascii())
    return min(scores, key=scores.__getitem__)


def _oddness(word: str, encoding: str) -> float:
    """Return how unlike a word of some language this is."""
    odd = sum(3.0 for char in word if not char.isalpha() or char in "ªºµƒⁿ")
    scripts = {unicodedata.name(char, "?").split()[0] for char in word if char.isalpha()}
    if encoding in _EVERYDAY:
        low, high = _EVERYDAY[encoding]
        codes = [int.from_bytes(char.encode(encoding), "big") for char in word if char > "\x7f"]
        is_rare = [
            not low <= code <= high or (low > 0xB000 and code & 0xFF < 0xA1) for code in codes
        ]
        return odd + 0.1 + sum(is_rare) + 2 * bool(re.search("[A-Za-z]", word))
    accented = sum(not char.isascii() for char in word)
    odd += 3 * (len(scripts) > 1) + ("LATIN" in scripts) * max(0, accented - len(word) / 2)
    odd += 0.05 * ("HEBREW" in scripts) + 2 * bool(re.search("(?i)^[ъыь]|[ðþ]{2}", word))
    return odd + 2 * (word[1:] != word[1:].lower()) * (0.4 if word.isupper() else 1)

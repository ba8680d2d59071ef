"""Taking a student's name and id out of their code, wherever they wrote it."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterable

from labkit.gradebook.student import CANVAS, Student
from labkit.running.submission import Submission
from labkit.text import decode

_PYTHON = {*keyword.kwlist, *dir(builtins), *dir(str), *dir(list), *dir(set), *dir(dict), "self"}


class Names:
    """Replaces each word that holds a part of a name or id, always by the same other word.

    So a program does what it did before. Python's own words stay, and so do those in `given`.
    """

    def __init__(self, students: Iterable[Student], given: Iterable[str] = ()) -> None:
        self._kept = _PYTHON.union(*(re.findall(r"\w+", text) for text in given))
        self._parts: set[str] = set()
        self._joined: list[str] = []  # Canvas runs the surname and the given name together
        self._replaced: dict[str, str] = {}
        for student in students:
            words = re.findall(r"[^\W_]+", _folded(f"{student.name} {student.id} {student.group}"))
            self._parts |= {
                w for w in words if len(w) > (2 if w.isdigit() else 1 if w.isascii() else 0)
            }
            self._joined += words[:1] if student.site == CANVAS else []

    def hide(self, text: str) -> str:
        """Return the text without the names."""
        return re.sub(r"\w+", lambda found: self._word(found[0]), text)

    def hide_in(self, submission: Submission) -> Submission:
        """Return a program without the names, and without its other files."""
        files = {
            self.hide(name): self.hide(decode(data)).encode()
            for name, data in submission.files.items()
            if name.endswith(".py") or name == submission.entry
        }
        return Submission(files, self.hide(submission.entry))

    def _word(self, word: str) -> str:
        if word not in self._replaced:
            other = "0" if word.isdigit() else f"hidden{len(self._replaced)}"
            self._replaced[word] = other if word not in self._kept and self._tells(word) else word
        return self._replaced[word]

    def _tells(self, word: str) -> bool:
        whole = _folded(word)
        if re.fullmatch(r"[a-z]{0,3}\d{6,}(?<!000)", whole):  # a student number that we never saw
            return True
        if whole.isdigit():
            return whole in self._parts
        pieces = map(
            _folded, re.findall(r"\d+|[^\W\d_][^\W\dA-Z_]*(?<![A-Z])|[A-Z]+(?![a-z])", word)
        )
        return any(
            part in whole for part in self._parts if len(part) > 3 or not part.isascii()
        ) or any(
            piece in self._parts
            or (
                len(piece) > 2
                and any(piece in (j[: len(piece)], j[-len(piece) :]) for j in self._joined)
            )
            for piece in (whole, *pieces)
        )


def _folded(text: str) -> str:
    """Return text in lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

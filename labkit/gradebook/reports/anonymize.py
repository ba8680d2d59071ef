"""Taking a student's name and id out of their code, wherever they wrote it."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterable

from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.student import CANVAS, Student
from labkit.running.submission import Submission
from labkit.text import decode

_PIECES = re.compile(r"\d+|[^\W\d_][^\W\dA-Z_]*(?<![A-Z])|[A-Z]+(?![a-z])")  # of camelCase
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
            self._parts.update(filter(_is_telling, words))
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
        long_parts = (part for part in self._parts if len(part) > 3 or not part.isascii())
        if any(part in whole for part in long_parts):
            return True
        return any(map(self._is_a_part, (whole, *map(_folded, _PIECES.findall(word)))))

    def _is_a_part(self, piece: str) -> bool:
        is_an_end = any(name.startswith(piece) or name.endswith(piece) for name in self._joined)
        return piece in self._parts or (len(piece) > 2 and is_an_end)


def names_of(grades: Iterable[Grade], given: Iterable[str]) -> Names:
    """Return what hides some students' names, as the download and the roster have them."""
    students = []
    for grade in grades:
        ids = " ".join(one.partition("@")[0] for p in grade.student.people for one in p.ids)
        students += [grade.student, Student(grade.name, ids)]
    return Names(students, given)


def _is_telling(word: str) -> bool:
    """Return whether a part of a name or id is too long to be in a program by chance."""
    if word.isdigit():
        return len(word) > 2
    return len(word) > 1 or not word.isascii()


def _folded(text: str) -> str:
    """Return text in lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

"""The ways in which people write a line of a Sudoku file, each turned into plain values."""

import re
import unicodedata
from collections.abc import Iterable

OPEN_MARKS = ".0_*xX?-"

# The kinds of line. It takes the lines around it to tell whether one of the last five is a row.
TITLE = "#"  # or a comment, a size or a date
BREAK = " "  # a blank line, or one of a frame
PUZZLE = "P"  # far too long for a row
ROW = "R"
GAPPED = "G"  # a few digits and no open mark, so its gaps may be open cells
SCRAP = "?"  # a caption, or a mistyped row
DASHES = "-"  # nine open cells, or a ruled line
FIELDS = ","  # a spreadsheet's empty row
SPACES = "_"  # nine spaces or more


class Notation:
    """One line of a file, and what it says by itself.

    >>> line = Notation("| 5 . 8 | . . 7 | . . . |")
    >>> line.kind == ROW, line.values
    (True, '5 0 8 0 0 7 0 0 0')
    """

    _BARS = re.compile(r"[,;:|!\u2500-\u259f]")
    _WHOLE_PUZZLE = re.compile(r"(?<![^\s,;:\"'])[0-9._*xX?-]{81}(?![^\s,;\"'#])")
    _NINE_FIELDS = re.compile(r"((?:[^,;\t]*[,;\t]){8}[^,;\t]*)([,;\t][,;\s]*)?")
    _SIZE_OR_DATE = re.compile(r"^(\d\d?[\s,;]{0,6}|9 ?[xX ] ?9[\s,;]*)$|(?<!\d)20\d\d(?!\d)")

    def __init__(self, line: str) -> None:
        """Read a line, in a time that is proportional to its length."""
        if not line.isascii():  # NFKC makes no-break spaces plain; \udca0 is one from cp1252
            line = "".join(unicodedata.normalize("NFKC", mark) for mark in line)
        line = re.sub("[\ufeff\u200b\x1a\r\n]", "", line.replace("\udca0", " "))
        is_between_hashes = re.fullmatch(r"#+|#[^#]+(#[^#]+)*#", line.strip())
        if is_between_hashes and not re.search(r"[^\W\d_xX]", line):  # and has no letters
            line = line.replace("#", "|")  # a frame, not a comment
        self._text = re.sub(r"#.*|//.*|[`\"'\[\](){}]", "", line)
        self.kind = TITLE
        """TITLE, ROW or another of the kinds of line."""
        self.values = ""
        """The values, with one space between them and 0 for an open cell."""
        if line.lstrip().startswith(("#", "//")):
            return
        whole = self._WHOLE_PUZZLE.search(line)
        if whole and re.search("[0-9.]", whole[0]):
            self.kind, self.values = PUZZLE, self._spaced(whole[0])
        else:
            self.values = self._unframed_values()
            self.kind = self._classify()

    def in_fields(self) -> bool:
        """Return whether the line is a spreadsheet's row, with one mark at most in each field."""
        return bool(re.search("[,;\t]", self._text)) and all(
            len(field.strip()) <= 1 for field in re.split("[,;\t]", self._text)
        )

    def cells(self) -> str:
        """Return what stands in each field, or else in each column of text.

        A gap is a space, and any piece of a frame is "!", which sorts before every value.
        """
        if self.in_fields():
            return "".join(field.strip() or " " for field in re.split("[,;\t]", self._text))
        return re.sub(r"\s", " ", self._BARS.sub("!", self._text))

    def values_at(self, places: Iterable[int]) -> str:
        """Return the values that stand at these places in `cells`, with 0 for a gap."""
        cells = self.cells()
        return self._spaced("".join(cells[place : place + 1].strip() or "0" for place in places))

    def written_values(self) -> str:
        """Return the values without those that only an empty field stands for."""
        return self._split(self._BARS.sub(" ", self._text).replace("\t", " "))

    def _unframed_values(self) -> str:
        """Return the values. If nine are left without some repeated symbol, that is a frame."""
        values, text = self._split(self._text), self._text.strip()
        may_be_framed = values.count(" ") != 8 or text[:1] == text[-1:]
        if may_be_framed and len(text) < 100 and not re.search("[,;\t]", text):
            for symbol in re.finditer(r"([^\d\s])(?=.*\1)", text):
                rest = self._split(text.replace(symbol[0], " "))
                if re.fullmatch(r"\d( \d){8}", rest) and (rest.strip("0 ") or "--" not in text):
                    return rest
        return values

    def _split(self, text: str) -> str:
        """Return the values of a text that has no brackets, quotes or comment."""
        if row := self._NINE_FIELDS.fullmatch(text):
            fields = " ".join(field.strip() or "0" for field in re.split("[,;\t]", row[1]))
            if len(fields.split()) == 9:
                text = fields
        text = " ".join(self._BARS.sub(" ", text).split())
        if re.fullmatch(r"\S{3,}( \S{3,}){0,2}", text):  # run together, or in groups of three
            return self._spaced(text.replace(" ", ""))
        return " ".join("0" if value in OPEN_MARKS else value for value in text.split())

    def _spaced(self, marks: str) -> str:
        """Return marks that are run together as values."""
        return " ".join("0" if mark in OPEN_MARKS else mark for mark in marks)

    def _classify(self) -> str:
        """Return the kind of line."""
        words = " ".join(self._BARS.sub(" ", self._text).split())
        if not re.search(r"\d", words):
            return self._classify_digitless(words)
        if self._is_title():
            return TITLE
        if self.values.count(" ") >= 40:
            return PUZZLE
        if re.fullmatch(r"([1-9] ?){1,8}", words):
            return SCRAP if words == "9" else GAPPED  # a lone 9 may be the size
        is_brief = len(words) <= 10 and words.count(" ") <= 2
        return SCRAP if is_brief and not re.fullmatch(r"\d( \d){8}", self.values) else ROW

    def _classify_digitless(self, words: str) -> str:
        """Return the kind of a line that has no digit."""
        if self.values == self._spaced("0" * 9) and "+" not in words:
            if not words:
                return FIELDS
            return ROW if re.search("[.xX?]", words) and "-" not in words else DASHES
        if self.values.count("0") == 8 and len(words.replace(" ", "")) == 9:
            return ROW  # with a typo
        if 2 * sum(mark.isalpha() for mark in words) > len(words.replace(" ", "")):
            return TITLE
        # A blank line may have the sides of a frame.
        is_blank = re.fullmatch(r"[\s:|!\u2502\u2503\u2551]*", self._text)
        return SPACES if is_blank and self._text.count(" ") >= 9 else BREAK

    def _is_title(self) -> bool:
        """Return whether a line with a digit is a heading. A row with a typo in it is not."""
        letters = sum(mark.isalpha() for mark in self.values)
        digits = sum(value.isdigit() for value in self.values.split())
        if self._SIZE_OR_DATE.search(self._text):
            return True
        if digits == 8 and self.values.count(" ") == 8 and re.search(r"\b[1-9]\b", self.values):
            return False
        return letters >= 3 or (letters > 0 and digits < 5)

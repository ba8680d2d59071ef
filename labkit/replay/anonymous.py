"""Leaving out what could name a student: comments, docstrings, worded strings and file names.

Line numbers stay as they are. The names of functions, classes and variables stay too.
"""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from labkit.replay.packing import Pooled
from labkit.replay.page import Replay
from labkit.running.sources import parse
from labkit.running.submission import Submission
from labkit.running.trace import Place
from labkit.text import decode

_STRING = "|".join(
    [rf"{quote}(?:\\[\s\S]|[^\\])*?{quote}" for quote in ('"""', "'''")]
    + [rf"{quote}(?:\\[\s\S]|[^\\\n])*?{quote}" for quote in "\"'"]
)
_TOKEN = re.compile(rf"#.*|{_STRING}")
_QUOTED = re.compile(rf"(?<!\w)(?:{_STRING})")
_ID_NUMBER = re.compile(r"\b(?!0?123456789\b)\d{6,}(?<!0000)\b")


class Mask:
    """One submission with no name on it. Strings of nothing but `symbols` are kept."""

    def __init__(self, submission: Submission, symbols: str = "") -> None:
        self._symbols = symbols
        files = sorted(submission.files, key=lambda name: (name != submission.entry, name))
        self._names = {name: f"file{number}.py" for number, name in enumerate(files, start=1)}
        self._sources = {name: decode(submission.files[name]) for name in files}
        self._modules = {
            part: self._names[name].removesuffix(".py")
            for name in files
            for part in PurePosixPath(name).with_suffix("").parts
        }
        tokens = {token for text in self._sources.values() for token in _TOKEN.findall(text)}
        self._hidden = sorted(filter(self._has_words, tokens), key=len, reverse=True)

    def name(self, file: str) -> str:
        """Return what stands for a file's name."""
        return self._names.get(file, "file.py") if file else ""

    def source(self, file: str) -> str:
        """Return a file's code. Of one that is not Python, where any line may be prose, nothing."""
        text = self._sources[file]
        try:
            parse(text.encode())
        except SyntaxError:
            return "\n" * text.count("\n")
        text = _ID_NUMBER.sub("...", _TOKEN.sub(lambda token: self._blank(token[0]), text))
        imports = "\n".join(re.findall(r"(?m)^\s*import .*", text))
        for module, stand_in in self._modules.items():
            word = rf"\b{re.escape(module)}\b"
            where = r"(?m)^.*" if re.search(word, imports) else r"(?m)^\s*from .*"
            for line in set(re.findall(where, text)):
                text = text.replace(line, re.sub(word, stand_in, line))
        return re.sub(r"(?m)[ \t]+$", "", text)

    def text(self, sentence: str) -> str:
        """Return a sentence or a value without the file names, comments and strings in it."""
        for token in self._hidden:
            sentence = sentence.replace(token, self._blank(token))
        for file in sorted(self._names, key=len, reverse=True):
            sentence = sentence.replace(file, self._names[file])
        return _QUOTED.sub(lambda token: self._blank(token[0]), sentence)

    def replay(self, replay: Replay, error: str = "") -> Replay:
        """Return a replay with no name in it. Of an error's message, only its type is kept."""

        def said(sentence: str) -> str:
            for message in (error, " ".join(error.split()).rstrip(".")):
                sentence = sentence.replace(message, message.partition(":")[0])
            return self.text(sentence)

        finding, code = replay.finding, replay.code
        if finding:
            places = [(self.name(file), line) for file, line in finding.places]
            evidence = list(map(said, finding.evidence))
            finding = replace(finding, evidence=evidence, places=places, source="")
        if code:
            code = replace(
                code,
                entry=self.name(code.entry),
                files={self.name(file): self.source(file) for file in code.files},
                pool=list(map(self._pooled, code.pool)),
                stop=code.stop and replace(code.stop, place=self._place(code.stop.place)),
            )
        ending, subtitle = said(replay.ending), "Backtracking by a student's program"
        return replace(
            replay, subtitle=subtitle, ending=ending, output="", finding=finding, code=code
        )

    def _pooled(self, value: Pooled) -> Pooled:
        if isinstance(value, Place):
            return self._place(value)
        return self.text(value) if isinstance(value, str) else value

    def _place(self, place: Place) -> Place:
        return Place(self.name(place.file), place.line)

    def _has_words(self, token: str) -> bool:
        letters = re.findall(r"[^\W\d_]", re.sub(r"\\.", "", token))
        return token != "#" and len(letters) > 1 and not set(letters) <= set(self._symbols)

    def _blank(self, token: str) -> str:
        if token.startswith("#"):
            return ""
        if not self._has_words(token):
            return token
        quote = token[:3] if token[:3] in ('"""', "'''") else token[0]
        return f"{quote}...{quote}" + "\n" * token.count("\n")

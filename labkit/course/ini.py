"""Reading an INI file as people type one, so that each value remembers its line."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from pathlib import Path

from labkit.errors import KitError
from labkit.text import decode

_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_DAYS = "%Y-%m-%d|%Y/%m/%d|%d.%m.%Y|%d/%m/%Y|%m/%d/%Y|%d %B %Y|%d %b %Y|%B %d %Y|%b %d %Y"
_TIMES = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p")


@dataclass(frozen=True)
class Setting:
    """One `name = value` line. Each way to read the value raises KitError if it does not fit."""

    section: str
    name: str  # as it was typed
    text: str
    place: str

    @property
    def key(self) -> str:
        return key_of(self.name)

    def error(self, problem: str) -> KitError:
        """Return an error that names this line."""
        return KitError(f"{self.place}: {problem}")

    def must_be(self, expected: str) -> KitError:
        """Return the error for a value that is not as expected."""
        return self.error(f"{self.name} is {self.text!r}, but must be {expected}")

    def points(self) -> float:
        """Return a number of points. 8.333 is a third of 25, since no check is worth 8333."""
        text = re.sub(r"(?i)(points?|pts?)$", "", self.text)
        return self._number(text, "of 0 or more, like 7.5", r",\d{3}|\.000")

    def limit(self) -> float:
        """Return a number above 0."""
        value = self._number(self.text, "above 0, like 7.5", r"[.,]\d{3}")
        if value == 0:
            raise self.must_be("a number above 0, like 7.5")
        return value

    def percent(self) -> float:
        """Return a percentage, with or without its sign."""
        value = self._number(self.text.removesuffix("%"), "from 0 to 100", "(?!)")
        if value > 100:
            raise self.must_be("a number from 0 to 100")
        return value

    def switch(self) -> bool:
        """Return whether the value is on."""
        if self.text.lower() not in _SWITCH:
            raise self.must_be("on or off")
        return _SWITCH[self.text.lower()]

    def moment(self) -> datetime:
        """Return a date and time, to the minute. A date alone stands for its last minute."""
        text = re.sub(r"(?i)(?<=\d)T(?=\d)|,|\bat\b", " ", self.text).split()
        readings = set()
        for day, time in product(_DAYS.split("|"), ("", *_TIMES)):
            with suppress(ValueError):
                moment = datetime.strptime(" ".join(text), f"{day} {time}".strip())
                moment = moment if time else moment.replace(hour=23, minute=59)
                readings.add(moment.replace(second=0))
        if len(readings) != 1:
            raise self.must_be("a date with its year first and no time zone, like 2030-03-25 23:59")
        return readings.pop()

    def _number(self, text: str, wanted: str, unclear: str) -> float:
        """Read either decimal mark. Refuse an `unclear` ending, which may also be thousands."""
        text = text.strip().rstrip(",;")
        if re.fullmatch(rf"\+?[1-9]\d{{0,2}}({unclear})", text):
            raise self._ambiguous(*re.split("[.,]", text))
        try:
            value = float(_without_thousands(text).replace(",", "."))
        except ValueError:
            value = math.nan
        if not 0 <= value < 1e9:
            raise self.must_be(f"a number {wanted}")
        return value

    def _ambiguous(self, whole: str, decimals: str) -> KitError:
        fraction = f"{float(f'{whole}.{decimals}'):g}"
        if not decimals.endswith("0"):
            fraction += "0"  # a fourth decimal, which thousands never have
        advice = f"Write {whole}{decimals} or {fraction}"
        return self.error(f"{self.name} is {self.text!r}, which is ambiguous. {advice}")


def _without_thousands(text: str) -> str:
    """Return a number such as 1 200,5 without the marks between its groups of three."""
    grouped = re.fullmatch(r"([1-9]\d{0,2}([\s.,'’])\d{3}(?:\2\d{3})*)(?!\2)([.,]\d+)?", text)
    if grouped is None or re.fullmatch(r"\d+[.,]\d+", text):
        return text
    whole, mark, decimals = grouped.groups("")
    return whole.replace(mark, "") + decimals


def key_of(name: str) -> str:
    """Return a name without what people vary: its case, and spaces or hyphens for underscores."""
    return "_".join(name.lower().replace("-", " ").split())


def read_settings(path: Path) -> list[Setting]:
    """Return a file's settings in their order. Raises KitError."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise KitError(f"{path}: {error.strerror}") from None
    found: dict[tuple[str, str], Setting] = {}
    for setting in _settings(text, path):
        first = found.setdefault((setting.section, setting.key), setting)
        if first.text != setting.text:
            raise setting.error(f"{setting.name} is set twice, here and in {first.place}")
    return list(found.values())


def _without_its_note(typed: str) -> str:
    line = " ".join(typed.split())
    is_title = line.lower().startswith("title")  # which may be "Lab #3; part 1"
    start_of_a_note = " #(?: |$)" if is_title else "(?:^| )[#;]|#"
    return re.split(start_of_a_note, line)[0].strip()


def _settings(text: str, path: Path) -> Iterator[Setting]:
    section = ""
    for number, typed in enumerate(re.sub("[\ufeff\u200b\x1a]", "", text).split("\n"), start=1):
        place, line = f"{path}, line {number}", _without_its_note(typed)
        if heading := re.fullmatch(r"\[(.*)\]", line):
            section = key_of(heading[1])
        elif setting := re.fullmatch("([^=:]+)[=:](.*)", line):
            name, value = setting[1].strip(), setting[2].strip()
            if not section:
                raise KitError(f"{place}: {name} is in no section, such as [points]")
            if quoted := re.fullmatch('["\'“„]([^"“”]*)["\'”“]', value):
                value = quoted[1]
            yield Setting(section, name, value, place)
        elif line:
            raise KitError(f"{place}: {line[:60]!r} is not `name = value`, a [heading] or a # note")

"""Reading the date and time that a course site writes in its user's language."""

import re
import unicodedata
from datetime import datetime

from labkit.course.ini import Setting
from labkit.errors import KitError

# How each month's name starts, without accents, in the languages of western and northern Europe.
_MONTHS = (
    "jan|ene|gen|tammi",
    "fe[bv]|helmi",
    "mar(?!ras)|maa|mrt|mrz",
    "a[pbv]r|huhti",
    "ma[iyjg]|mei|touko",
    "jun|juin|giu|kesa",
    "jul|juil|lug|heina",
    "aug|ago|aou|elo",
    "se[pt]|syys",
    "o[ckut]t|loka",
    "nov|marras",
    "de[csz]|dic|joulu",
)
_CLOCK = re.compile(r"(\d\d?) ?[:_.hu时時시]? ?(\d\d)(?:[:_.](\d\d))?(?!\d)")
_HALF_OF_DAY = re.compile(r"(?<![a-z])(?:(p)|a)\.? ?m(?![a-z])|(下午|午後|오후)|上午|午前|오전")


def read_time(text: str) -> str:
    """Return the moment in a text as 2024-09-20T22:35:00, or "" if that is in any doubt."""
    text = unicodedata.normalize("NFKD", text.lower())
    text = unicodedata.normalize("NFC", "".join(c for c in text if not unicodedata.combining(c)))
    year = re.search(r"(?<!\d)20\d\d(?!\d)", text)
    if not year:
        return ""
    before, after = text[: year.start()], text[year.end() :]
    numbers = list(map(int, re.findall(r"\d+", before)))
    # A weekday, such as mardi, comes first, and a comma or the month's own name follows it.
    words = reversed(re.findall("[a-z]+", re.sub(r"^[^\d,]*,", "", before)))
    months = [n for word in words for n, start in enumerate(_MONTHS, 1) if re.match(start, word)]
    if len(numbers) == 1 and months:
        month, day = months[0], numbers[0]
    elif len(numbers) == 2 and (max(numbers) > 12 or numbers[0] == numbers[1]):
        month, day = sorted(numbers)
    elif not numbers and (rest := re.match(r"\D+(\d\d?)\D+(\d\d?)(?!\d)", after)):
        month, day, after = int(rest[1]), int(rest[2]), after[rest.end() :]
    else:
        return ""
    if not (clock := _CLOCK.search(after)):
        return ""
    hour = int(clock[1])
    if half := _HALF_OF_DAY.search(after):
        hour = hour % 12 + 12 * any(half.groups())
    try:
        moment = datetime(int(year[0]), month, day, hour, int(clock[2]), int(clock[3] or 0))
    except ValueError:
        return ""
    return moment.isoformat()


def read_typed_time(name: str, text: str) -> str:
    """Return a typed moment as 2030-03-25T23:59:00, or "" for a blank. Raises ValueError.

    It is read as the due date of a course is, so a date alone stands for its last minute.
    """
    if not text.strip():
        return ""
    try:
        return Setting("", name, text.strip(), "").moment().isoformat()
    except KitError:
        has_zone = re.search(r"(?i)\d ?(z|utc|gmt|[+-]\d\d:?\d\d)$", text.strip())
        if not has_zone and (time := read_time(text)):
            return time
    wanted = "a date with its year first and no time zone, like 2030-03-25 23:59"
    raise ValueError(f"{name} is {text!r}, but must be {wanted}")

"""Reading the date and time that a course site writes in its user's language."""

import re
import unicodedata
from datetime import datetime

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
    if half := re.search(
        r"(?<![a-z])(?:(p)|a)\.? ?m(?![a-z])|(下午|午後|오후)|上午|午前|오전", after
    ):
        hour = hour % 12 + 12 * any(half.groups())
    try:
        return datetime(
            int(year[0]), month, day, hour, int(clock[2]), int(clock[3] or 0)
        ).isoformat()
    except ValueError:
        return ""

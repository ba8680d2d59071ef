"""Reading overrides.csv, in which an instructor replaces a student's score or adds a comment."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from labkit.errors import KitError
from labkit.text import decode

HEADER = ["id", "points", "comment"]


@dataclass(frozen=True)
class Override:
    """The score that stands in place of the checks', if one is given, and why."""

    points: float | None
    comment: str


def read_overrides(path: Path) -> dict[str, Override]:
    """Return the overrides by the id as it is written. Raises KitError, naming the line."""
    text = decode(path.read_bytes()) if path.exists() else ""
    if text.startswith(("PK\x03\x04", "{\\rtf")) or "\0" in text:
        raise KitError(f"{path} is not plain text; save it as CSV")
    header = re.search(r"(?im)^.*\bid\b.*\bpoints\b.*$|^.*\bpoints\b.*\bid\b.*$", text)
    sample = header[0] if header else text.strip().partition("\n")[0]
    delimiter = max(",;\t|", key=sample.count)
    above = text[: header.start()] if header else ""
    reader = csv.reader(
        io.StringIO(text[len(above) :]), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        rows = [(above.count("\n") + reader.line_num, [c.strip() for c in row]) for row in reader]
    except csv.Error as error:
        raise KitError(
            f"{path}, line {above.count(chr(10)) + reader.line_num}: {error}; check the quotes"
        ) from None
    columns = [name.lower() for name in rows.pop(0)[1]] if header else HEADER
    if not {"id", "points"} <= set(columns) or re.search(rf"(?m)^\S+[{delimiter}] *\d", above):
        raise KitError(f"{path}: its first row must name the columns {', '.join(HEADER)}")

    overrides: dict[str, Override] = {}
    for line, cells in rows:
        if not any(cells) or cells[0].startswith("#") or [c.lower() for c in cells] == columns:
            continue
        row = dict(zip(columns, cells, strict=False))
        student, points, place = row.get("id", ""), row.get("points", ""), f"{path}, line {line}"
        if not student:
            raise KitError(f"{place}: the id is missing")
        if student in overrides:
            raise KitError(f"{place}: {student} is listed twice; keep one row")
        if points and not re.fullmatch(r"\d+([.,]\d\d?)?|\d*\.\d{1,2}0*", points):
            raise KitError(f"{place}: points is {points!r}, but must be the new score, like 87.5")
        comment = ", ".join(filter(None, [row.get("comment", ""), *cells[len(columns) :]]))
        overrides[student] = Override(float(points.replace(",", ".")) if points else None, comment)
    return overrides


def match_overrides(
    overrides: dict[str, Override], ids: list[str]
) -> tuple[dict[str, Override], list[str]]:
    """Return the overrides by the students' own ids, and the ids that fit no one student."""

    def loose(text: str) -> str:  # a spreadsheet drops leading zeros; grades.csv may add a quote
        return text.lstrip("'").lstrip("0").casefold()

    matched, unknown = {}, []
    for written, override in overrides.items():
        fits = [written] if written in ids else [i for i in ids if loose(i) == loose(written)]
        if len(fits) == 1 and fits[0] not in matched:
            matched[fits[0]] = override
        else:
            unknown.append(written)
    return matched, unknown

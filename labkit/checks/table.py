"""A lab's table of points and limits, which an instructor can edit."""

import configparser
import io
import math
from dataclasses import dataclass
from pathlib import Path

from labkit.errors import KitError
from labkit.paths import kit_file
from labkit.text import decode


@dataclass(frozen=True)
class Table:
    """Points by check, limits by name, and the rules for scoring."""

    points: dict[str, float]
    limits: dict[str, float]
    hidden: set[str]  # checks that Gradescope shows only once grades are published
    strict_containers: bool
    pass_mark: float  # in percent of the total, like failing_cap
    failing_cap: float

    @property
    def total(self) -> float:
        return round(sum(self.points.values()), 2)


def checks_file(lab: str) -> Path:
    """Return the file of a lab's checks."""
    return kit_file(f"tests/labs/test_{lab.replace('-', '_')}.py")


def table_file(lab: str) -> Path:
    """Return the table that a lab uses unless another is named."""
    return checks_file(lab).with_name(f"{lab.replace('-', '_')}.ini")


def read_table(lab: str, path: Path | None = None) -> Table:
    """Return the lab's table, with the values in `path` laid over it. Raises KitError."""
    parser = _parsed(lab, path)
    source = path or table_file(lab)
    checks = {
        line.removeprefix("def test_").partition("(")[0]
        for line in checks_file(lab).read_text(encoding="utf-8").split("\n")
        if line.startswith("def test_")
    }
    own = _parsed(lab, None)
    expected = {"points": checks, "limits": set(own["limits"]), "rules": set(own["rules"])}
    for section in {*parser.sections(), *expected}:
        found = set(parser[section]) if section in parser else set()
        if unknown := found - expected.get(section, set()):
            raise KitError(f"{source}: [{section}] has {min(unknown)}, which {lab} does not use")
        if missing := expected.get(section, set()) - found:
            raise KitError(f"{source}: [{section}] needs a line for {min(missing)}")

    def number(section: str, name: str) -> float:
        text = parser[section].get(name, "0")
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not 0 <= value < 1e9 or (section == "limits" and value == 0):
            kind = "above 0" if section == "limits" else "of 0 or more"
            raise KitError(f"{source}: {name} is {text!r}, but must be a number {kind}, like 7.5")
        return value

    hidden = set(parser["rules"]["hidden"].replace(",", " ").split())
    if hidden - checks:
        raise KitError(f"{source}: hidden names {min(hidden - checks)}, which is not a check")
    containers = parser["rules"].get("containers", "arrays").lower()
    if containers not in ("arrays", "strict"):
        raise KitError(f"{source}: containers is {containers!r}, but must be arrays or strict")
    pass_mark, failing_cap = number("rules", "pass_mark"), number("rules", "failing_cap")
    if "pass_mark" in own["rules"] and failing_cap >= pass_mark:
        raise KitError(f"{source}: failing_cap must be below pass_mark")
    return Table(
        {name: number("points", name) for name in parser["points"]},
        {name: number("limits", name) for name in parser["limits"]},
        hidden,
        containers == "strict",
        pass_mark,
        failing_cap,
    )


def table_text(lab: str, path: Path | None = None) -> str:
    """Return the whole table that `read_table` reads, as a file of its own. Raises KitError."""
    read_table(lab, path)
    text = io.StringIO()
    _parsed(lab, path).write(text)
    return text.getvalue()


def _parsed(lab: str, path: Path | None) -> configparser.ConfigParser:
    parser = configparser.ConfigParser(inline_comment_prefixes=("#", ";"), interpolation=None)
    for file in filter(None, (table_file(lab), path)):
        try:
            lines = (line.strip() for line in decode(file.read_bytes()).split("\n"))
            parser.read_file(lines, source=str(file))
        except OSError as error:
            raise KitError(f"{file}: {error.strerror}") from None
        except configparser.Error as error:
            raise KitError(str(error)) from None
    return parser

"""A lab's table of points, limits and rules, with what a course lays over it."""

import difflib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from labkit.course.folder import (
    SETTINGS,
    check_titles,
    find_course,
    is_asked_for,
    own_check_files,
)
from labkit.course.folder import checks_file as checks_file
from labkit.course.folder import table_file as table_file
from labkit.course.ini import Setting, key_of, read_settings
from labkit.course.late import LateRule
from labkit.course.scaling import shared_out
from labkit.errors import KitError

_LIMITS = ("seconds", "seconds_after_a_hang", "memory_mb", "output_mb")
BELOW_THE_STEPS = 5  # percent
_PERCENTS = ("slip", "edit", "steps", "no_search", "pass_mark", "failing_cap")
# What every lab takes. It also takes the limits, rules and words that its own table lists.
_KEYS = {
    "course": ("lab", "title", "due", "total", "hints"),
    "points": (),
    "manual": (),
    "limits": (*_LIMITS, "check_seconds"),
    "rules": ("hidden", "extra_credit", "partial_credit", "slip", "edit", "steps", "no_search"),
    "late": ("flat", "per_day", "most", "grace_minutes"),
    "words": (),
}

Sections = dict[str, dict[str, Setting]]


@dataclass(frozen=True)
class Table:
    """Points by check, limits by name, and the rules for scoring."""

    points: dict[str, float]
    limits: dict[str, float]
    hidden: set[str]  # checks that Gradescope shows only once grades are published
    strict_containers: bool = False
    pass_mark: float = 0  # in percent of `checks_total`, like the next four
    failing_cap: float = 0
    slip: float = 10
    edit: float = 30
    steps: float = 65
    partial_credit: bool = True
    title: str = ""
    due: datetime | None = None  # by the clock of the course site
    late: LateRule = LateRule()
    manual: dict[str, float] = field(default_factory=dict)  # the most for each item
    extra: frozenset[str] = frozenset()  # the checks and manual items that are extra credit
    course: Path | None = None
    no_search: float = 100  # in percent: the most for a program with no backtracking search
    words: dict[str, str] = field(default_factory=dict)  # that a program is to print, by key
    hints: frozenset[str] = frozenset()  # names in an answer that students are meant to get

    @property
    def checks_total(self) -> float:
        """What the checks are out of. Extra credit does not raise it."""
        return self._sum(self.points)

    @property
    def total(self) -> float:
        """What the lab is out of: the checks and the manual items."""
        return round(self.checks_total + self._sum(self.manual), 2)

    @property
    def unproved_search(self) -> float:
        """The most, in percent, for a search that is not seen to do all that the lab's does."""
        return max(self.steps - BELOW_THE_STEPS, self.no_search)

    def _sum(self, points: dict[str, float]) -> float:
        return round(sum(most for name, most in points.items() if name not in self.extra), 2)

    def is_optional(self, check: str) -> bool:
        """Return whether full marks can be had without a check."""
        return check in self.extra or not self.points.get(check)


def read_table(lab: str, path: Path | None = None, course: Path | None = None) -> Table:
    """Return the lab's table, under a course folder's values and then `path`'s. Raises KitError."""
    course = find_course(lab, course)
    sections = _laid_over(lab, path, course)
    about, rules = _with_a_value(sections["course"]), _with_a_value(sections["rules"])
    points = {check: setting.points() for check, setting in sections["points"].items()}
    manual = {setting.name: setting.points() for setting in sections["manual"].values()}
    hidden = _named(rules.get("hidden"), points, "a check")
    extra = _named(rules.get("extra_credit"), points | manual, "a check or an item")
    containers = _containers(rules.get("containers"))
    if containers == "off":
        del points["containers"]
    hints = about["hints"].text if "hints" in about else ""
    table = Table(
        points,
        {key: setting.limit() for key, setting in sections["limits"].items()},
        hidden,
        containers == "strict",
        **_percents(rules),
        partial_credit="partial_credit" not in rules or rules["partial_credit"].switch(),
        title=about["title"].text if "title" in about else "",
        due=about["due"].moment() if "due" in about else None,
        late=_late_rule(_with_a_value(sections["late"])),
        manual=manual,
        extra=frozenset(extra),
        course=course,
        words=_words(sections["words"]),
        hints=frozenset(hints.replace(",", " ").split()),
    )
    return _scaled(table, about["total"]) if "total" in about else table


def _with_a_value(settings: dict[str, Setting]) -> dict[str, Setting]:
    return {key: setting for key, setting in settings.items() if setting.text}


def _containers(setting: Setting | None) -> str:
    if setting and setting.text.lower() not in ("arrays", "strict", "off"):
        raise setting.must_be("arrays or strict, or off")
    return setting.text.lower() if setting else "arrays"


def _percents(rules: dict[str, Setting]) -> dict[str, Any]:
    percents = {key: rules[key].percent() for key in _PERCENTS if key in rules}
    if "failing_cap" in rules and percents["failing_cap"] >= percents.get("pass_mark", 0):
        raise rules["failing_cap"].error("failing_cap must be below pass_mark")
    return percents


def _late_rule(settings: dict[str, Setting]) -> LateRule:
    figures = {
        key: setting.points() if key == "grace_minutes" else setting.percent()
        for key, setting in settings.items()
    }
    return LateRule(**figures)


def _words(settings: dict[str, Setting]) -> dict[str, str]:
    """Return the messages, once sure that a program's reply can show which of them it is."""
    for setting in settings.values():
        if not any(map(str.isalpha, setting.text)):
            raise setting.must_be("a word or a few")
        for other in _with_a_value(settings).values():
            if other is not setting and other.text.casefold() in setting.text.casefold():
                problem = f"{setting.name} holds the words of {other.name}"
                raise setting.error(f"{problem}, so the two cannot be told apart")
    return {key: setting.text for key, setting in settings.items()}


def table_text(lab: str, path: Path | None = None, course: Path | None = None) -> str:
    """Return the whole table that `read_table` reads, as a file of its own. Raises KitError."""
    sections = _laid_over(lab, path, read_table(lab, path, course).course)
    lines = []
    for name, settings in sections.items():
        if settings:
            lines += [f"[{name}]", *(f"{one.name} = {one.text}" for one in settings.values()), ""]
    return "\n".join([*lines, ""])


def all_checks(lab: str, course: Path | None) -> dict[str, str]:
    """Return the titles of the lab's checks and of a course's own. Raises KitError."""
    files = [checks_file(lab), *own_check_files(course)]
    return {check: title for file in files for check, title in check_titles(file).items()}


def _laid_over(lab: str, path: Path | None, course: Path | None) -> Sections:
    """Return the last setting of each key, once sure that none is unknown or missing."""
    ours = read_settings(table_file(lab))
    files = [file for file in (course and course / SETTINGS, path) if file]
    theirs = [setting for file in files for setting in read_settings(file)]
    _check_the_lab(theirs, lab)
    checks = {key_of(check): check for check in all_checks(lab, course)}
    known = _known_keys(ours, theirs, course) | {"points": set(checks)}
    sections: Sections = {section: {} for section in _KEYS}
    for setting in (*ours, *theirs):
        section, key = setting.section, setting.key
        if section == "manual":
            if key in checks:
                problem = f"{setting.name} is a check, so a manual item needs another name"
                raise setting.error(problem)
        elif key not in known.get(section, ()):
            raise _unknown(setting, lab, known)
        name = checks[key] if section == "points" else key
        sections[section][name] = setting
    last_file = files[-1] if files else table_file(lab)
    _require(sections, "points", checks.values(), last_file)
    _require(sections, "limits", _LIMITS, last_file)
    return sections


def _check_the_lab(settings: list[Setting], lab: str) -> None:
    """Raise KitError if some settings say that they are for another lab."""
    for setting in settings:
        names_a_lab = setting.section == "course" and setting.key == "lab"
        if names_a_lab and key_of(setting.text) not in ("", key_of(lab)):
            raise setting.error(f"this course is for {setting.text}, not for {lab}")


def _require(sections: Sections, section: str, keys: Collection[str], file: Path) -> None:
    """Raise KitError, naming the file to add it to, if a section lacks one of these keys."""
    missing = set(keys) - set(sections[section])
    if missing:
        raise KitError(f"{file}: [{section}] needs a line for {min(missing)}")


def _known_keys(
    ours: list[Setting], theirs: list[Setting], course: Path | None
) -> dict[str, set[str]]:
    """Return the keys of every lab, those of this one, and the limits that own checks ask for."""
    known = {section: set(keys) for section, keys in _KEYS.items()}
    for setting in ours:
        if setting.section in ("limits", "rules", "words"):
            known[setting.section].add(setting.key)
    for key in {setting.key for setting in theirs if setting.section == "limits"} - known["limits"]:
        if is_asked_for(key, own_check_files(course)):
            known["limits"].add(key)
    return known


def _unknown(setting: Setting, lab: str, known: dict[str, set[str]]) -> KitError:
    if setting.section not in known:
        headings = ", ".join(f"[{section}]" for section in known)
        return setting.error(f"{setting.name} is under [{setting.section}], not one of {headings}")
    homes = [f"It belongs under [{name}]." for name, keys in known.items() if setting.key in keys]
    close = difflib.get_close_matches(setting.key, known[setting.section])
    hint = [*homes, *(f"Is {key} meant?" for key in close), ""][0]
    problem = f"[{setting.section}] has {setting.name}, which {lab} does not use. {hint}"
    return setting.error(problem.strip())


def _named(setting: Setting | None, names: Collection[str], what: str) -> set[str]:
    """Return the names in a list, where commas or spaces part them."""
    if setting is None:
        return set()
    by_key = {key_of(name): name for name in names}
    found = set()
    for part in setting.text.replace(";", ",").split(","):
        for name in [part] if key_of(part) in by_key else part.split():
            if key_of(name) not in by_key:
                raise setting.error(f"{setting.name} names {name}, which is not {what}")
            found.add(by_key[key_of(name)])
    return found


def _scaled(table: Table, total: Setting) -> Table:
    """Scale the checks, in hundredths, to what the manual items leave of the total."""
    manual = table.total - table.checks_total
    hundredths = round(100 * (total.points() - manual))
    if hundredths <= 0:
        raise total.must_be(f"more than the manual items' {manual:g}")
    if not table.checks_total:
        raise total.error("no check is worth any points, so none can be scaled to the total")
    counted = {check: most for check, most in table.points.items() if check not in table.extra}
    scaled = shared_out(hundredths, counted)
    return replace(table, points=table.points | {check: n / 100 for check, n in scaled.items()})

"""What the name of one entry in a course site's download tells. Each is read on its own."""

import os
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from labkit.gradebook.intake.times import read_time
from labkit.gradebook.student import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, Person, Student

_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z]+(?P<bar>_(?P<file>.*))?", re.S
)
_BLACKBOARD = re.compile(
    r"(?P<head>.+?_.+?)_(?P<word>[^_\d]+)_(?P<when>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))?", re.S
)
_BRIGHTSPACE = re.compile(r"(?P<id>\d+-\d+) - (?P<rest>.+)", re.S)
_IS_DATED = re.compile(r"\d\D+\d\d+\D+\d")  # a day, a year and a time, in whatever language
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)_(?:(?P<number>\d+)_(?P<file>.+)|(text|link)\.html)"
)
_CANVAS_TYPED = re.compile(r"(?P<name>.*?)(?P<late>_LATE)?_(?P<id>\d+)_(?:text|link)\.html")
_CANVAS_IDS = re.compile(r"(?=_([1-9]\d*)_([1-9]\d*)_.)", re.ASCII)
_YEAR = r"20(?:1[5-9]|[2-4]\d)"
_DATE = re.compile(rf"(?<!\d)(?:{_YEAR}_[01]?\d_[0-3]?\d|[0-3]?\d_[0-3]?\d_{_YEAR})(?!\d)")


@dataclass(frozen=True)
class Label:
    """Whose a file or folder is."""

    student: Student
    file: str = ""  # the student's own name for it; empty for a folder, or a site's receipt
    attempt: str = ""  # shared by the files of one attempt
    number: int = 0  # Canvas's id of the file, which is higher for a newer one


def read_label(name: str) -> Label | None:
    """Return the label in a name from Moodle, Blackboard or Brightspace. No other name fits."""
    return _moodle_label(name) or _blackboard_label(name, "attempt") or _brightspace_label(name)


def read_labels(names: Sequence[str]) -> dict[str, Label]:
    """Return the labels of those sites among the names in one folder.

    Blackboard translates "attempt". Its word is the one that most of the names have there.
    """
    words = Counter(match["word"] for match in map(_BLACKBOARD.fullmatch, names) if match)
    word = next((word for word, count in words.items() if 2 * count > len(names)), "attempt")
    labels = {name: read_label(name) or _blackboard_label(name, word) for name in names}
    return {name: label for name, label in labels.items() if label and not name.startswith("._")}


def _moodle_label(name: str) -> Label | None:
    if not (match := _MOODLE.fullmatch(name)):
        return None
    student = Student(match["name"], match["id"] or match["name"], site=MOODLE)
    if match["id"]:  # those who are in no group have a folder with no number
        # Older versions need the last underscore, and newer ones take it.
        ending = "_" if match["bar"] else ""
        student.address = f"{match['name']}_{match['id']}_assignsubmission_file{ending}"
    return Label(student, match["file"] or "")


def _blackboard_label(name: str, word: str) -> Label | None:
    match = _BLACKBOARD.fullmatch(name)
    if not match or match["word"] != word:
        return None
    day, clock, head = match["when"][:10], match["when"][11:].replace("-", ":"), match["head"]
    student = Student(head, head, site=BLACKBOARD, time=f"{day}T{clock}", address=head)
    return Label(student, match["file"] or "", match["when"])


def _brightspace_label(name: str) -> Label | None:
    """Read "<ids> - <name> - <date>[ - <file>]", or the same with underscores after the ids."""
    if not (match := _BRIGHTSPACE.fullmatch(name)):
        return None
    rest = match["rest"]
    for separator, pattern in ((" - ", r" - |(?<=\w)- (?=\w.*\d{4})"), ("_", "_")):
        first, *others = re.split(pattern, rest)
        when = next(filter(_IS_DATED.search, others), "")
        if not when or (separator == " - " and "_" in first and _IS_DATED.search(first)):
            continue
        who = [first, *others[: others.index(when)]]
        file = rest.partition(when + separator)[2]
        student = Student(" - ".join(who), match["id"], site=BRIGHTSPACE, time=read_time(when))
        student.address = name.removesuffix(separator + file) if file else name
        if separator == "_":
            has_id = len(who) > 1 and re.search(r"\d", first)
            student.name = " ".join(who[1:] if has_id else who)
            student.people = [Person(student.name, [first])] if has_id else []
        return Label(student, file, when)
    return None


def blackboard_students(heads: Iterable[str], receipts: Mapping[str, str]) -> dict[str, Student]:
    """Return the name and id for each "<assignment>_<username>". Both may hold underscores."""
    students: dict[str, Student] = {}
    for head, receipt in receipts.items():
        for name, user in re.findall(r"(?m)^[^:\n]{1,30}[:：] *(.+) \((.+)\)\s*$", receipt):
            if head.endswith(f"_{user}"):
                students.setdefault(head, Student(name, user))
    titles = sorted({head.removesuffix(s.id) for head, s in students.items()}, key=len)
    alike = defaultdict(list)
    for head in set(heads) - set(students):
        alike[head.partition("_")[0]].append(head)
    for group in alike.values():
        shared = os.path.commonprefix(group)
        for head in group:
            title = next(filter(head.startswith, reversed(titles)), shared[: shared.rfind("_") + 1])
            students[head] = Student(head[len(title) :], head[len(title) :])
    return students


def canvas_labels(names: Iterable[str]) -> dict[str, Label]:
    """Return the label in each name that Canvas could have made.

    In red_1_11_100_a.py the ids could be 1 and 11, or 11 and 100. The likelier pair is taken.
    """
    readings = {name: found for name in names if (found := _canvas_readings(name))}
    return _without_chance_fits(_likeliest(readings))


def _likeliest(readings: dict[str, list[Label]]) -> dict[str, Label]:
    """Return the reading of each name that agrees best with the other names."""
    every = [label for found in readings.values() for label in found]
    claims = Counter(label.number for label in every)
    namesakes = Counter(name for name, _ in _people(every))
    sure = [found[0] for found in readings.values() if len(found) == 1]
    users = {label.student.id for label in sure}
    usual = _usual_digits(sure)

    def doubt(label: Label) -> tuple[float, ...]:
        """Return what speaks against a reading, the weightiest first."""
        user, number = sizes = _digits(label)
        return (
            claims[label.number] > 1,  # no two files have one id
            label.student.id not in users,
            sum(abs(size - other) for size, other in zip(sizes, usual, strict=False)),
            number < user,
            namesakes[label.student.name] > 1,
            -min(user, 3),  # a team's number is small
            number == user,
        )

    return {name: min(found, key=doubt) for name, found in readings.items()}


def _without_chance_fits(labels: dict[str, Label]) -> dict[str, Label]:
    """Leave out names that fit Canvas's pattern by chance, as ann_3_1_a.py and bo_3_1_a.py do."""
    owners = Counter(user for _, user in _people(labels.values()))
    pairs = Counter((label.student.id, label.number) for label in labels.values())

    def is_by_chance(label: Label) -> bool:
        claimants = owners[label.student.id]
        is_everyones = claimants > 2 and 2 * claimants > len(owners) + 2
        is_repeated = pairs[label.student.id, label.number] > 1 and 0 < label.number < 100
        return is_everyones or is_repeated

    return {name: label for name, label in labels.items() if not is_by_chance(label)}


def _people(labels: Iterable[Label]) -> set[tuple[str, str]]:
    """Return each different pair of a name and a user's id."""
    return {(label.student.name, label.student.id) for label in labels}


def _usual_digits(labels: list[Label]) -> list[float]:
    """Return the median lengths of a user's id and a file's, or [] if no label has both."""
    lengths = [_digits(label) for label in labels if label.number]
    return [statistics.median(of_one_kind) for of_one_kind in zip(*lengths, strict=True)]


def _digits(label: Label) -> tuple[int, int]:
    """Return the lengths of the user's id and of the file's."""
    return len(label.student.id), len(str(label.number))


def _canvas_readings(name: str) -> list[Label]:
    def label(who: str, late: object, user: str, number: str = "", file: str = "") -> Label:
        student = Student(who, user, "yes" if late else "no", site=CANVAS, address=number)
        return Label(student, file, number=int(number or 0))

    if match := _CANVAS_ANONYMOUS.fullmatch(name):
        parts = match.groupdict("")
        return [label("anon", parts["late"], parts["id"], parts["number"], parts["file"])]
    found: list[Label] = []
    dates = [] if "_LATE_" in name else list(_DATE.finditer(name))
    for match in _CANVAS_IDS.finditer(name):
        who, file = name[: match.start()], name[match.end(2) + 1 :]
        if any(date.start() < match.end(2) and match.start(1) < date.end() for date in dates):
            continue
        reading = label(who.removesuffix("_LATE"), who.endswith("_LATE"), match[1], match[2], file)
        if reading.student.late == "yes":
            return [reading]
        found.append(reading)
    if not found and (match := _CANVAS_TYPED.fullmatch(name)):
        return [label(match["name"], match["late"], match["id"])]
    return found

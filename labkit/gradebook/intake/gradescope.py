"""Gradescope's "Export Submissions": a folder for each, and a file that says whose each is."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from labkit.errors import KitError, require
from labkit.gradebook.intake.sites import Label
from labkit.gradebook.intake.tree import Node
from labkit.gradebook.student import GRADESCOPE, Person, Student
from labkit.running.files import ZIP_ERRORS
from labkit.text import decode

METADATA = "submission_metadata.yml"
_LARGEST = 1 << 29  # bytes
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)[.\d]* ?(?:Z|UTC|([+-]\d\d):?(\d\d))")


def gradescope_labels(folder: Node) -> dict[str, Label]:
    """Return whose each submission is, if this is such an export. Raises KitError."""
    file = next((node for node in folder.children if node.name == METADATA), None)
    if file is None or file.is_folder:
        return {}
    labels = {}
    for name, about in _read(file).items():
        if isinstance(about, dict) and (people := _submitters(about)):
            # The folder's number changes with each submission, so it is no id of the student's.
            key = "+".join(
                sorted(person.ids[0] if person.ids else person.name for person in people)
            )
            names = " and ".join(person.name for person in people)
            student = Student(names, key, site=GRADESCOPE, address=name, people=people)
            student.time = _time(about.get(":created_at"))
            labels[name] = Label(student, attempt=name)
    return labels


def _read(file: Node) -> Mapping[str, Any]:
    require("yaml")
    import yaml  # here, so that other commands start without it

    class Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
        """Leaves every value as text, so that an id keeps its zeros, and makes no Ruby objects."""

        yaml_implicit_resolvers: dict[str, Any] = {}

    def untagged(loader: Any, tag: str, node: yaml.Node) -> Any:
        if isinstance(node, yaml.MappingNode):
            return loader.construct_mapping(node, deep=True)
        if tag == "binary":  # as Ruby may write a name with accents
            return decode(loader.construct_yaml_binary(node))
        return loader.construct_scalar(node) if isinstance(node, yaml.ScalarNode) else None

    Loader.add_multi_constructor("!", untagged)
    entry = file.entries[0]
    try:
        is_usable = not entry.is_link and entry.size < _LARGEST
        data = yaml.load(decode(entry.read()), Loader) if is_usable else None
    except (yaml.YAMLError, *ZIP_ERRORS) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{file.path}, line {mark.line + 1}" if mark else file.path
        raise KitError(f"{place} is damaged. Export the submissions again.") from None
    if not isinstance(data, dict):
        raise KitError(f"{file.path} lists no submissions. Export them again.")
    return data


def _submitters(about: Mapping[str, Any]) -> list[Person]:
    listed = about.get(":submitters")
    people = []
    for submitter in listed if isinstance(listed, list) else []:
        if isinstance(submitter, dict):
            name, *ids = (_text(submitter.get(key)) for key in (":name", ":sid", ":email"))
            if name or any(ids):
                people.append(Person(name, list(filter(None, ids))))
    return people


def _text(value: object) -> str:
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _time(value: object) -> str:
    """Return a time with its zone, as 2024-09-20T22:35:00+00:00, or ""."""
    if isinstance(value, dict):  # Rails may write a time as an object
        value = value.get("utc")
    if match := _TIME.fullmatch(_text(value)):
        day, clock, hours, minutes = match.groups()
        with suppress(ValueError):
            zone = f"{hours or '+00'}:{minutes or '00'}"
            return datetime.fromisoformat(f"{day}T{clock}{zone}").isoformat()
    return ""

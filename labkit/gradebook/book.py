"""A grades folder, read and scored: what the reports and the review page show."""

import json
from contextlib import suppress
from dataclasses import astuple, replace
from functools import cached_property
from pathlib import Path

from labkit.gradebook import similarity
from labkit.gradebook.decisions import OVERRIDES, Decision, read_decisions
from labkit.gradebook.history import History
from labkit.gradebook.mark import Grade
from labkit.gradebook.overrides import match_overrides, read_overrides
from labkit.gradebook.records import Folder
from labkit.gradebook.similarity import Pair, Program
from labkit.lab import find_lab
from labkit.paths import kit_file
from labkit.running.process import Limits
from labkit.text import counted, decode, fingerprint, write_text

MOST_SOURCE = 400_000  # characters of one student's code that are shown and compared


class Book:
    """Every student's grade, by id and in the order of their names. Raises KitError."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.problems: list[str] = []  # sentences on overrides and decisions that are not used
        records = folder.records()
        rows = read_overrides(folder.path / OVERRIDES, self.problems)
        overrides, unknown = match_overrides(rows, list(records))
        decisions = read_decisions(folder.path)
        self.problems += [
            f"The row for {key} in {OVERRIDES} matches no student." for key in unknown
        ]
        self.problems += [
            f"The decisions on {key} match no student." for key in decisions if key not in records
        ]
        history = History(folder.path)
        self.grades: dict[str, Grade] = {}
        for key in sorted(records, key=lambda key: (records[key].student.name.casefold(), key)):
            record, override = records[key], overrides.get(key)
            grade = Grade(record.student, record.result, folder.table, override)
            history.see(key, record.submission, grade.automatic, override)
            # A decision on a record of the first release knew no fingerprint of the code.
            first = history.first(key)
            own = [
                d if d.submission else replace(d, submission=first) for d in decisions.get(key, ())
            ]
            self.grades[key] = replace(
                grade,
                decisions=own,
                submission=history.current(key),
                overridden=history.overridden(key),
                notes=record.notes,
                undone=history.undone(key),
            )
        history.save()

    def add(self, decision: Decision) -> None:
        """Count a decision that has just been saved."""
        grade = self.grades[decision.student]
        self.grades[decision.student] = replace(grade, decisions=[*grade.decisions, decision])

    def sources(self, student: str) -> Program:
        """Return the text of a student's own source files, starting with the one that is run."""
        submission = self.folder.code(student)
        if submission is None:
            return {}
        given = find_lab(self.folder.lab).given
        own = (n for n in sorted(submission.files) if n.endswith(".py") and n not in given)
        sources, room = {}, MOST_SOURCE
        for name in dict.fromkeys([submission.entry, *own]):
            text = decode(submission.files[name])
            sources[name] = text if len(text) <= room else f"{text[:room]}\n# (cut off here)"
            room = max(0, room - len(text))
        return sources

    def findings(self) -> dict[str, list[Grade]]:
        """Return the students with each kind of finding, commonest first."""
        kinds: dict[str, list[Grade]] = {}
        for grade in self.grades.values():
            for kind in dict.fromkeys(finding.kind for finding in grade.result.findings):
                kinds.setdefault(kind, []).append(grade)
        return dict(sorted(kinds.items(), key=lambda item: (-len(item[1]), item[0])))

    @property
    def limits(self) -> Limits:
        """What a replay may use: what the checks allowed."""
        given = self.folder.table.limits
        return Limits(given["seconds"], given["memory_mb"], given["output_mb"])

    @cached_property
    def starter(self) -> Program:
        """The code that every student was given."""
        lab = find_lab(self.folder.lab)
        paths = (kit_file(name) for name in (lab.starter, *lab.given))
        return {path.name: decode(path.read_bytes()) for path in paths if path.is_file()}

    @cached_property
    def similar(self) -> list[Pair] | None:
        """The pairs that stand out, or None without the extra. They are kept in similar.json."""
        path = self.folder.path / "similar.json"
        work = [(key, grade.submission) for key, grade in self.grades.items()]
        key = fingerprint(ascii(work).encode(), Path(similarity.__file__).read_bytes())
        with suppress(OSError, ValueError, KeyError, TypeError):
            return [Pair(*pair) for pair in json.loads(path.read_bytes())[key]]
        if not similarity.is_installed():
            return None
        started = (k for k, grade in self.grades.items() if grade.result.status != "not started")
        pairs = similarity.similar_pairs({k: self.sources(k) for k in started}, self.starter)
        write_text(path, json.dumps({key: list(map(astuple, pairs))}))
        return pairs

    def warnings(self) -> list[str]:
        """Return sentences on whatever should be seen to before the marks are posted."""
        grades = self.grades.values()
        said = list(self.problems)
        for grade in grades:
            who = f"{grade.student.name} ({grade.student.id})"
            said += [f"Look again at {who}: {doubt}." for doubt in grade.doubts]
        ungraded = sum(grade.score is None and grade.automatic is None for grade in grades)
        if ungraded:
            said.append(
                f"The grader failed for {ungraded}, who have no score yet. "
                "Their status says why. Run it again, or set their marks."
            )
        if unsettled := sum(grade.score is None for grade in grades) - ungraded:
            said.append(f"A conflict leaves {unsettled} with no score. Settle it in labkit review.")
        if waiting := sum(bool(grade.unscored) for grade in grades):
            said.append(
                f"Manual items count as 0 for {counted(waiting, 'student')} "
                "until they are scored in labkit review."
            )
        return said

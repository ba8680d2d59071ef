"""A grades folder, read and scored: what the reports and the review page show."""

import copy
import json
from collections import Counter
from contextlib import suppress
from dataclasses import astuple, replace
from functools import cached_property
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.intake.moodle import Status, read_status
from labkit.gradebook.marks import model_copy, similarity
from labkit.gradebook.marks.finder import Match
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.marks.join import MOST_PARTNERS, join_rosters
from labkit.gradebook.marks.questions import Question, questions_on, which_zone
from labkit.gradebook.marks.similarity import Pair, Program
from labkit.gradebook.store.decisions import (
    CLASS,
    IN_POINTS,
    OVERRIDES,
    Decision,
    kind_of,
    label,
    read_decisions,
    settle,
)
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.history import History
from labkit.gradebook.store.overrides import Override, match_overrides, read_overrides
from labkit.gradebook.store.records import UNREADABLE, Record, read_records
from labkit.gradebook.store.rosters import Rosters, kept_rosters
from labkit.gradebook.student import MOODLE, code_folder
from labkit.lab import find_lab
from labkit.paths import kit_file
from labkit.running.names import name_on_disk
from labkit.running.process import Limits
from labkit.text import counted, decode, fingerprint, write_text

MOST_SOURCE = 400_000  # characters of one student's code that are shown and compared


class Book:
    """Every student's grade, by id and in the order of their names. Raises KitError."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.problems: list[str] = []  # sentences on files, overrides and decisions not used
        records, overrides, decisions = self._read()
        self.class_decisions = decisions.get(CLASS, [])
        self.decided = settle(self.class_decisions, "")  # on the whole class
        self.rosters, self.roster_problem = Rosters(), ""
        try:
            self.rosters = kept_rosters(folder.path, folder.settings)
        except KitError as error:
            self.roster_problem = str(error)
        self._history = History(folder.path)
        self._copies = self._model_copies(records)
        self.grades = {
            key: self._grade(record, overrides.get(key), decisions.get(key, []))
            for key, record in records.items()
        }
        self.join_rows()
        self._history.save()

    def add(self, decision: Decision) -> None:
        """Count a decision that has just been saved."""
        self.add_all([decision])

    def add_all(self, decisions: list[Decision]) -> None:
        """Count decisions that have just been saved."""
        for decision in decisions:
            if decision.student == CLASS:
                self.class_decisions = [*self.class_decisions, decision]
                self.decided = settle(self.class_decisions, "")
            else:
                grade = self.grades[decision.student]
                grade = replace(grade, decisions=[*grade.decisions, decision])
                self.grades = self.grades | {decision.student: grade}
        if any({"rows", "zone"} & decision.answers.keys() for decision in decisions):
            self.join_rows()

    def forget(self, draft: Decision) -> None:
        """Drop a student's decision whose file is gone, as a later one has taken its place."""
        grade = self.grades[draft.student]
        kept = [decision for decision in grade.decisions if decision.id != draft.id]
        self.grades = self.grades | {draft.student: replace(grade, decisions=kept)}

    def snapshot(self) -> "Book":
        """Return the book as it is now, which decisions that are added later leave alone."""
        return copy.copy(self)

    @property
    def questions(self) -> list[Question]:
        """The open questions on students. Those on the site's columns are the upload's."""
        zoned = [grade for grade in self.grades.values() if grade.needs_a_zone]
        questions = [which_zone(zoned[0])] if zoned else []
        for key, grade in self.grades.items():
            questions += questions_on(grade, self.join.matches.get(key, Match()))
        return questions

    def _read(self) -> tuple[dict[str, Record], dict[str, Override], dict[str, list[Decision]]]:
        """Return what the folder holds on each student, and note what is nobody's."""
        path, others = self.folder.path, list[Path]()
        records = read_records(path, self.folder.lab, others)
        rows = read_overrides(path / OVERRIDES, self.problems)
        overrides, unknown = match_overrides(rows, list(records))
        decisions = read_decisions(path)
        self.decision_ids = {one.id for own in decisions.values() for one in own}
        for key in unknown:
            self.problems.append(f"The row for {key} in {OVERRIDES} matches no student.")
        for key in sorted(decisions.keys() - records.keys() - {CLASS}):
            self.problems.append(f"The decisions on {key} match no student.")
        for other in others:
            name = name_on_disk(other.name)
            self.problems.append(f"results/{name} is not the kit's, and is not read.")
        return records, overrides, decisions

    def _model_copies(self, records: dict[str, Record]) -> dict[str, str]:
        """Return each student's note on a copy of a model answer. They are kept in copies.json."""
        path, lab = self.folder.path / "copies.json", self.folder.lab
        method, known = model_copy.method_fingerprint(lab), dict[str, str]()
        with suppress(OSError, ValueError, KeyError, TypeError):
            known = dict(json.loads(path.read_bytes())[method])
        notes = {}
        for key, record in records.items():
            if record.submission in known:
                notes[key] = str(known[record.submission])
            else:
                notes[key] = model_copy.copy_note(lab, self.sources(key))
        current = {one.submission: notes[key] for key, one in records.items() if one.submission}
        if current != known:
            write_text(path, json.dumps({method: current}))
        return notes

    def _grade(self, record: Record, override: Override | None, own: list[Decision]) -> Grade:
        key, table, history = record.student.id, self.folder.table, self._history
        grade = Grade(record.student, record.result, table, override, notes=record.notes)
        history.see(key, record.submission, grade.automatic, override)
        # A decision on a record of the first release knew no fingerprint of the code.
        own = [d if d.submission else replace(d, submission=history.first(key)) for d in own]
        grade = replace(
            grade,
            decisions=own,
            submission=history.current(key),
            overridden=history.overridden(key),
            undone=history.undone(key),
            model_copy=self._copies[key],
        )
        without_a_total = [
            decision.id
            for decision in grade.all_decisions
            if decision.out_of is None and IN_POINTS & set(map(kind_of, decision.answers))
        ]
        return replace(grade, totals=history.totals(key, without_a_total, table.total))

    def join_rows(self) -> None:
        """Find each submission's rows, and give its grade what they tell."""
        grades = self.grades
        self.join = join_rosters(
            list(self.rosters.columns),
            [grade.student for grade in grades.values()],
            self.rosters.accounts,
            answers={key: grade.decided.text("rows") for key, grade in grades.items()},
            empty={key for key, grade in grades.items() if grade.result.status == "refused"},
        )
        joined = sorted(map(self._with_rows, grades.values()), key=_by_name)
        self.grades = {grade.student.id: grade for grade in joined}

    def _with_rows(self, grade: Grade) -> Grade:
        rows = self.join.rows(grade.student.id)
        listed = [row.name for row in rows if row.name] if len(rows) <= MOST_PARTNERS else []
        told = listed, self._worksheet(grade), self.decided.number("zone")
        if told == (list(grade.listed), grade.worksheet, grade.zone):
            return grade
        return replace(grade, listed=told[0], worksheet=told[1], zone=told[2])

    def _worksheet(self, grade: Grade) -> Status | None:
        """Return what Moodle's worksheet tells of a submission, if the roster is one."""
        student, rows = grade.student, self.join.rows(grade.student.id)
        own = [row for row in rows if self.join.own_work.get(row) is student] or rows
        roster = self.join.roster_of[own[0]] if own else None
        if not roster or roster.site != MOODLE or student.site not in (MOODLE, ""):
            return None
        status = read_status(roster, own[0])
        time, received = roster.fact(own[0], "time"), self.folder.kept(student).received
        if received and time != "-" and self._history.is_earlier_time(student.id, received, time):
            return Status(due=status.due, is_outdated=True)
        return status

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
        """Return the students with each finding, by its headline, the commonest first."""
        findings: dict[str, list[Grade]] = {}
        for finding, grades in self.by_finding().items():
            findings.setdefault(headline(finding, grades), []).extend(grades)
        return findings

    def by_finding(self) -> dict[str, list[Grade]]:
        """Return the students with each finding, by its id, the commonest first."""
        found: dict[str, list[Grade]] = {}
        for grade in self.grades.values():
            for finding in dict.fromkeys(one.id for one in grade.result.findings):
                found.setdefault(finding, []).append(grade)
        return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))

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
        if self.decided.conflicts:
            said.append(
                f"There is a conflict over {', '.join(map(label, self.decided.conflicts))}."
            )
        for row in self.join.roster_of:
            if row.submission and row.submission not in self.grades:
                said.append(
                    f"The roster gives {row} {row.submission}, which is no submission's id."
                )
        ungraded = 0
        for grade in grades:
            who = f"{grade.name} ({grade.student.id})"
            said += [f"Look again at {who}: {doubt}." for doubt in grade.doubts]
            if grade.score is None and grade.automatic is None:
                ungraded += 1
                said.append(f"{who} has no mark: {grade.status}. {_advice(grade)}")
        if unsettled := sum(grade.score is None for grade in grades) - ungraded:
            said.append(f"A conflict leaves {unsettled} with no mark. Settle it in labkit review.")
        if waiting := sum(bool(grade.unscored) for grade in grades):
            said.append(
                f"Manual items count as 0 for {counted(waiting, 'student')} "
                "until they are marked in labkit review."
            )
        return said


def headline(finding: str, grades: list[Grade]) -> str:
    """Return the commonest wording of a finding among some students."""
    kinds = Counter(one.kind for g in grades for one in g.result.findings if one.id == finding)
    return kinds.most_common(1)[0][0]


def _by_name(grade: Grade) -> tuple[str, str]:
    return grade.student.name.casefold(), grade.student.id


def _advice(grade: Grade) -> str:
    """Return what can be done for a student whom the grader could not score."""
    if UNREADABLE not in grade.notes:
        return "Grade again, or set their mark."
    folder = code_folder(grade.student)
    return f"Unpack their files yourself into {folder}/ and grade again, or set their mark."

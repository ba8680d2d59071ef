"""What the page shows: its frame with the queue, one student, a pair side by side, a replay."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from labkit.checks.results import Result
from labkit.errors import KitError
from labkit.gradebook import similarity
from labkit.gradebook.decisions import label
from labkit.gradebook.mark import Grade
from labkit.gradebook.names import Names
from labkit.gradebook.review.code import highlighted
from labkit.gradebook.review.desk import Desk, key_of
from labkit.gradebook.review.queue import is_finished, sections
from labkit.gradebook.sheet import feedback_text
from labkit.gradebook.similarity import Program
from labkit.lab import find_lab, instructor, sample_puzzles
from labkit.replay.record import replay_page
from labkit.templates import render

HERE = Path(__file__).parent
COMMENTS = ("comment", "line", "about")  # the questions whose answers can be reused


class Views:
    """The views of a desk. A method raises KeyError for a key that is nobody's."""

    def __init__(self, desk: Desk, hide_names: bool) -> None:
        self.desk, self.hide_names = desk, hide_names
        self.readings, self.book = desk.readings, desk.book

    def frame(self) -> str:
        """Return the page, with no student in it yet."""
        return self._render("page.html")

    def queue(self) -> str:
        """Return the list of students and pairs, and the comments that were written so far."""
        grades = list(filter(self.desk.is_mine, self.book.grades.values()))
        if self.hide_names:  # the order of the alphabet would give them away
            grades.sort(key=self._name)
        mine = {grade.student.id for grade in grades}
        pairs = self.book.similar
        written = Counter(
            line.strip()
            for grade in self.book.grades.values()
            for question, answer in grade.decided.answers.items()
            if question.partition(" ")[0] in COMMENTS
            for line in str(answer).split("\n")
        )
        return self._render(
            "queue.html",
            readings=self.readings,
            sections=sections(grades),
            pairs=pairs and [pair for pair in pairs if {pair.first, pair.second} & mine],
            how_to_get=similarity.HOW_TO_GET,
            written={line: count for line, count in written.items() if line},
        )

    def student(self, key: str) -> str:
        """Return a student's code beside their results, and the fields to mark them in."""
        grade = self.desk.grade(key)
        student, sources, hide = (
            grade.student.id,
            self.book.sources(grade.student.id),
            self._hider(grade),
        )
        files = {name: highlighted(hide(text)) for name, text in sources.items()}
        on_lines = grade.decided.subjects("line")
        places = {f"{name}:{n}" for name in files for n in range(1, len(files[name]) + 1)}
        findings = grade.result.findings
        return self._render(
            "student.html",
            grade=grade,
            hide=hide,
            files=files,
            pieces=lambda text: _linked(text, sources, hide),
            pointed={f"{name}:{line}" for finding in findings for name, line in finding.places[:1]},
            on_lines=on_lines,
            astray=[place for place in on_lines if place not in places],
            alike={finding.kind: len(self.alike(finding.kind)) for finding in findings},
            design=find_lab(self.book.folder.lab).design_checks,
            pairs=[p for p in self.book.similar or () if student in (p.first, p.second)],
            seen=sorted({d.id for own in grade.decided.standing.values() for d in own}),
            feedback=feedback_text(grade),
            labels=lambda questions: ", ".join(map(label, questions)),
            stale={question: grade.decided.answers[question] for question in grade.decided.stale},
            points=grade.result.points(grade.table),
            explained=_explained(grade.result),
            sum=_sum(grade),
        )

    def pair(self, *keys: str) -> str:
        """Return two students' code side by side, with the lines that they share."""
        grades = [self.desk.grade(key) for key in keys]
        ids = {grade.student.id for grade in grades}
        pair = {
            p.first: p for p in self.book.similar or () if {p.first, p.second} == ids
        }.popitem()[1]
        programs, hide = (
            [self.book.sources(grade.student.id) for grade in grades],
            self._hider(*grades),
        )
        sides = [
            {
                "grade": grade,
                "files": {name: highlighted(hide(text)) for name, text in own.items()},
                "shared": similarity.shared_lines(own, other, self.book.starter)
                if similarity.is_installed()
                else set(),
            }
            for grade, own, other in zip(grades, programs, programs[::-1], strict=True)
        ]
        return self._render("pair.html", pair=pair, sides=sides, hide=hide)

    def replay(self, key: str, number: str) -> str:
        """Return the replay of a finding, or else of a sample puzzle. Raises KitError."""
        grade, folder = self.desk.grade(key), self.book.folder
        submission = folder.code(grade.student.id)
        if submission is None:
            raise KitError("The folder holds no program of this student's.")
        rows = {str(n): finding.rows for n, finding in enumerate(grade.result.findings)}.get(number)
        if not rows:
            lab = find_lab(folder.lab)
            samples = map(lab.read_puzzle, sample_puzzles(lab).values())
            rows = next(filter(instructor(lab.name).solve, samples))
        if self.hide_names:
            submission = Names([grade.student], self.book.starter.values()).hide_in(submission)
        return replay_page(
            folder.lab,
            submission,
            rows,
            title=self._name(grade),
            limits=self.book.limits,
            anonymous=self.hide_names,
        )

    def alike(self, kind: str) -> list[Grade]:
        """Return the students of this share who have a finding."""
        return list(filter(self.desk.is_mine, self.book.findings().get(kind, [])))

    def _name(self, grade: Grade) -> str:
        if self.hide_names:
            return f"Student {key_of(grade.student.id)[:5].upper()}"
        return grade.student.name or grade.student.id

    def _hider(self, *grades: Grade) -> Callable[[str], str]:
        if not self.hide_names:
            return str
        return Names([grade.student for grade in grades], self.book.starter.values()).hide

    def _render(self, template: str, **values: object) -> str:
        return render(
            HERE / template,
            desk=self.desk,
            book=self.book,
            table=self.book.folder.table,
            hide_names=self.hide_names,
            name=self._name,
            key=key_of,
            is_finished=is_finished,
            **values,
        )


def _explained(result: Result) -> set[str]:
    """Return the failed checks of which a finding, or an earlier check, tells the reason."""
    explained = {check for finding in result.findings for check in finding.checks}
    roots = set()
    for outcome in result.outcomes:
        if outcome.failure and outcome.failure.root:
            explained |= {outcome.check} if outcome.failure.root in roots else set()
            roots.add(outcome.failure.root)
    return explained


def _sum(grade: Grade) -> str:
    """Return how the mark comes about, as in "70 + 4 - 10", if it has several parts."""
    if grade.score is None or len(grade.parts) < 2:
        return ""
    return " + ".join(f"{points:g}" for points in grade.parts.values()).replace("+ -", "\u2212 ")


def _linked(text: str, sources: Program, hide: Callable[[str], str]) -> list[tuple[str, str]]:
    """Cut text into pieces, each with the FILE:LINE that it is, or with ""."""
    names = "|".join(map(re.escape, sorted(sources, key=len, reverse=True))) or "(?!)"
    pieces = re.split(rf"(?<![\w.])((?:{names}):\d+)", text)
    return [(hide(piece), piece if number % 2 else "") for number, piece in enumerate(pieces)]

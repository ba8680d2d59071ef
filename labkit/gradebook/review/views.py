"""What the page shows: its frame and queue, a student, a pair, a replay, and the upload."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from labkit.checks.results import Result
from labkit.diagnosis import steps
from labkit.diagnosis.ids import id_of
from labkit.errors import KitError
from labkit.gradebook.marks import similarity
from labkit.gradebook.marks.finder import Match
from labkit.gradebook.marks.grade import SEARCH_CAP, Grade
from labkit.gradebook.marks.questions import Question, questions_on
from labkit.gradebook.marks.similarity import Program
from labkit.gradebook.reports.anonymize import names_of
from labkit.gradebook.reports.feedback import feedback_text
from labkit.gradebook.review.highlight import highlighted
from labkit.gradebook.review.queue import is_finished, sections
from labkit.gradebook.review.revising import conflicts, settled_ids, standing_ids, undoable
from labkit.gradebook.review.session import COMMENTS, NotFound, Session, key_of
from labkit.gradebook.store.decisions import CLASS, Value, kind_of, label
from labkit.gradebook.upload.plan import Plan
from labkit.gradebook.upload.statement import statement
from labkit.lab import Lab, find_lab, instructor, sample_puzzles
from labkit.quiz.saved import read_quiz
from labkit.replay.record import replay_page
from labkit.templates import render

HERE = Path(__file__).parent
_ASKED_OF_A_STUDENT = ("rows", "days", "due", "submitted")


class Views:
    """The views of the session `desk`. A method raises NotFound for a key that is nobody's."""

    def __init__(self, desk: Session, hide_names: bool) -> None:
        self.session, self.hide_names = desk, hide_names
        self.version, self.book = desk.version, desk.book

    def frame(self) -> str:
        """Return the page, with no student in it yet."""
        return self._render("page.html")

    def queue(self) -> str:
        """Return the list of students and pairs, and the comments that were written so far."""
        grades = list(filter(self.session.is_mine, self.book.grades.values()))
        if self.hide_names:  # the order of the alphabet would give them away
            grades.sort(key=self._name)
        mine = {grade.student.id for grade in grades}
        pairs = self.book.similar
        written = Counter(
            line.strip()
            for grade in self.book.grades.values()
            for question, answer in grade.decided.answers.items()
            if kind_of(question) in COMMENTS
            for line in str(answer).split("\n")
        )
        return self._render(
            "queue.html",
            version=self.version,
            rows=[] if self.hide_names else self.book.join.roster_of,
            sections=sections(grades),
            pairs=pairs and [pair for pair in pairs if {pair.first, pair.second} & mine],
            how_to_get=similarity.HOW_TO_GET,
            written={line: count for line, count in written.items() if line},
        )

    def student(self, key: str) -> str:
        """Return a student's code beside their results, and the fields to mark them in."""
        grade = self.session.grade(key)
        decided, findings = grade.decided, grade.result.findings
        sources, hide = self.book.sources(grade.student.id), self._hider(grade)
        files = {name: highlighted(hide(text)) for name, text in sources.items()}
        on_lines = decided.subjects("line")
        places = {f"{name}:{n}" for name in files for n in range(1, len(files[name]) + 1)}
        match = self.book.join.matches.get(grade.student.id, Match())
        entries = undoable(decided, grade.all_decisions)
        return self._render(
            "student.html",
            grade=grade,
            hide=hide,
            files=files,
            pieces=lambda text: _linked(text, sources, hide),
            pointed={f"{name}:{line}" for finding in findings for name, line in finding.places[:1]},
            on_lines=on_lines,
            astray=[place for place in on_lines if place not in places],
            groups={finding.id: self.session.group(grade, finding.id) for finding in findings},
            design=find_lab(self.book.folder.lab).design_checks,
            seen=settled_ids(decided),
            standing=standing_ids(decided),
            conflicts=conflicts(decided, grade.all_decisions),
            entries=[one for one in entries if not (self.hide_names and one.question == "rows")],
            questions=questions_on(grade, Match() if self.hide_names else match),
            rows=list(map(str, match.rows)),
            feedback=feedback_text(grade),
            stale={question: decided.answers[question] for question in decided.stale},
            stale_labels=", ".join(map(label, decided.stale)),
            points=grade.checked.points(grade.table),
            explained=_explained(grade.checked),
            sum=_sum(grade),
            steps=_steps(grade.result),
            kinds=steps,
            search_cap=SEARCH_CAP,
            saved_quiz=read_quiz(self.book.folder.path, grade.student.id),
        )

    def upload(self) -> str:
        """Return what goes to the site, the questions that hold the rest back, and the answers."""
        book = self.book.snapshot()
        plan = Plan(book)
        topics: dict[str, list[Question]] = {}
        for question in plan.questions:
            topics.setdefault(question.topic, []).append(question)
        answered = [(CLASS, entry) for entry in undoable(book.decided, book.class_decisions)]
        answered += [
            (key, entry)
            for key, grade in book.grades.items()
            for entry in undoable(grade.decided, grade.all_decisions)
            if entry.question in _ASKED_OF_A_STUDENT
        ]

        def saving(student: str, answers: dict[str, Value]) -> dict[str, object]:
            grade = book.grades.get(student)
            seen = settled_ids(grade.decided) if grade else standing_ids(book.decided)
            submission = grade.submission if grade else ""
            return {
                "key": key_of(student),
                "submission": submission,
                "answers": answers,
                "seen": seen,
            }

        def all_likely(questions: list[Question]) -> list[dict[str, object]]:
            answers: dict[str, dict[str, Value]] = {}
            for question in questions:
                if question.likely:
                    answers.setdefault(question.student, {}).update(question.likely.answers)
            return [saving(student, own) for student, own in answers.items()]

        changed = ["\n".join(self.session.changed_scores)] if self.session.changed_scores else []
        return self._render(
            "upload.html",
            plan=plan,
            statement=statement(plan, len(book.grades)),
            topics=topics,
            conflicts=conflicts(book.decided, book.class_decisions),
            answered=[
                one for one in answered if one[1].decision.answers[one[1].question] is not None
            ],
            warnings=[*changed, *book.folder.problems, *self.session.warnings],
            everyone=CLASS,
            saving=saving,
            all_likely=all_likely,
        )

    def pair(self, *keys: str) -> str:
        """Return two students' code side by side, with the lines that they share."""
        grades = [self.session.grade(key) for key in keys]
        ids = {grade.student.id for grade in grades}
        pair = next((p for p in self.book.similar or () if {p.first, p.second} == ids), None)
        if pair is None:
            raise NotFound(keys)
        programs = [self.book.sources(grade.student.id) for grade in grades]
        hide = self._hider(*grades)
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
        grade, folder = self.session.grade(key), self.book.folder
        submission = folder.code(grade.student.id)
        if submission is None:
            raise KitError("The folder holds no program of this student's.")
        rows = {str(n): finding.rows for n, finding in enumerate(grade.result.findings)}.get(number)
        rows = rows or _sample_puzzle(find_lab(folder.lab))
        if self.hide_names:
            submission = names_of([grade], self.book.starter.values()).hide_in(submission)
        return replay_page(
            folder.lab,
            submission,
            rows,
            title=self._name(grade),
            limits=self.book.limits,
            anonymous=self.hide_names,
        )

    def alike(self, kind: str) -> list[Grade]:
        """Return the students of this share who have a finding, given its id or its headline."""
        return list(filter(self.session.is_mine, self.book.by_finding().get(id_of(kind), [])))

    def _name(self, grade: Grade) -> str:
        if self.hide_names:
            return f"Student {key_of(grade.student.id)[:5].upper()}"
        return grade.name

    def _hider(self, *grades: Grade) -> Callable[[str], str]:
        if not self.hide_names:
            return str
        return names_of(grades, self.book.starter.values()).hide

    def _render(self, template: str, **values: object) -> str:
        return render(
            HERE / template,
            session=self.session,
            book=self.book,
            table=self.book.folder.table,
            hide_names=self.hide_names,
            name=self._name,
            key=key_of,
            label=label,
            is_finished=is_finished,
            **values,
        )


def _sample_puzzle(lab: Lab) -> list[str]:
    """Return the lab's sample with the fewest open cells, of those that can be solved."""
    samples = []
    for path in sample_puzzles(lab).values():
        with suppress(KitError):  # a sample may be invalid on purpose
            samples.append(lab.read_puzzle(path))
    samples.sort(key=lambda rows: "".join(rows).count(lab.symbols[0]))
    solvable = (
        r for r in samples if lab.symbols[0] in "".join(r) and instructor(lab.name).solve(r)
    )
    if rows := next(solvable, None):
        return rows
    raise KitError("This lab has no sample puzzle that can be solved.")


def _explained(result: Result) -> set[str]:
    """Return the failed checks of which a finding, or an earlier check, tells the reason."""
    explained = {check for finding in result.findings for check in finding.checks}
    roots = set()
    for outcome in result.outcomes:
        if outcome.failure and outcome.failure.root:
            explained |= {outcome.check} if outcome.failure.root in roots else set()
            roots.add(outcome.failure.root)
    return explained


def _steps(result: Result) -> list[tuple[str, str]]:
    """Return each step's title, and how it went. An old result tells only which ones worked."""
    if result.progress:
        wording = find_lab(result.lab).wording
        return [(wording.step(step), state) for step, state in result.progress.items()]
    return [
        (title, steps.WORKS if works else "not shown to work")
        for title, works in result.steps.items()
    ]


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

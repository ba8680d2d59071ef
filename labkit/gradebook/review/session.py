"""A grades folder under review: saving decisions, and keeping the reports up to date.

A decision is on disk before the page hears that it is saved. The reports follow in a thread of
their own, which also notices what others do to the folder: a new run of `grade`, an edited
overrides.csv, an assistant's decisions copied in.
"""

import logging
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.marks.book import Book
from labkit.gradebook.marks.changes import changes
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.publish import Publisher, Reports
from labkit.gradebook.store.decisions import (
    CLASS,
    OVERRIDES,
    SCORING,
    Decision,
    Value,
    decision_files,
    kind_of,
    save_decision,
)
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.published import published_scores
from labkit.text import fingerprint

WATCHED = ("run.json", "results", OVERRIDES, "course/course.ini")
PAUSE = 2  # seconds between looks at the folder
COMMENTS = ("comment", "line", "about")  # the questions whose answers a student reads

log = logging.getLogger(__name__)


class NotFound(KeyError):
    """There is no such student or page."""


@dataclass(frozen=True)
class Save:
    """What someone decides on a student or the class, with what they had before them."""

    key: str
    answers: dict[str, Value]
    submission: str
    seen: Collection[str]  # the ids of decisions


def key_of(student: str) -> str:
    """Return what stands for a student's id in the page, where names may be hidden."""
    return fingerprint(ascii(student).encode())[:12]


class Session:
    """As a context, it keeps the reports up to date, and ends only when they are."""

    def __init__(self, path: Path, by: str, share: tuple[int, int] = (1, 1)) -> None:
        """Read the folder. `share` is (n, m) for the nth of m. Raises KitError."""
        self.by, self.share = by, share
        self.readings = 0  # how often the folder has been read
        self.version = 0  # which rises with each reading and each save
        self.trouble = ""  # why the reports are not up to date
        self.reports = Reports([], [])  # as last written
        self._reported = 0  # the version that those show
        self._changing = threading.RLock()  # held while the book changes
        self._writing = threading.Lock()
        self._wake, self._ending = threading.Event(), False
        self._writer = threading.Thread(target=self._keep_up, daemon=True)
        self._last: dict[str, tuple[Decision, Path]] = {}  # by student
        folder = Folder.open(path)
        self.path = folder.path
        with folder.lock():
            self._read()
        before = published_scores(self.path, list(self.book.grades))
        self.changed_scores = changes(before, list(self.book.grades.values()))

    def __enter__(self) -> "Session":
        self._wake.set()
        self._writer.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._ending = True
        self._wake.set()
        self._writer.join()
        self.catch_up()

    @property
    def warnings(self) -> list[str]:
        return self.reports.warnings

    @property
    def is_behind(self) -> bool:
        """Whether something is decided that the reports do not show yet."""
        return self._reported != self.version

    def grade(self, key: str) -> Grade:
        """Return the grade of the student with this key. Raises NotFound."""
        if key not in self._students:
            raise NotFound(key)
        return self.book.grades[self._students[key]]

    def is_mine(self, grade: Grade) -> bool:
        """Return whether a student is in this share. A latecomer moves nobody else."""
        number, shares = self.share
        return int(key_of(grade.student.id), 16) % shares == number - 1

    def group(self, grade: Grade, finding: str) -> tuple[list[Grade], list[Grade]]:
        """Return whom a comment on a student's finding reaches, and who keeps another comment."""
        question = f"about {finding}"
        reached, others = [grade], list[Grade]()
        for other in filter(self.is_mine, self.book.by_finding().get(finding, [])):
            if other.student.id != grade.student.id:
                texts = {one.answers[question] for one in other.decided.standing.get(question, ())}
                is_the_same = texts <= {None, grade.decided.answers.get(question)}
                (reached if is_the_same else others).append(other)
        return reached, others

    def decide(
        self, key: str, answers: dict[str, Value], submission: str, seen: Collection[str]
    ) -> Decision:
        """Save a decision made on a submission. Raises KitError, ValueError or NotFound.

        It replaces only the decisions that its author has `seen`, so any other is a conflict.
        """
        return self.save([Save(key, answers, submission, seen)])[0]

    def save(self, saves: Sequence[Save]) -> list[Decision]:
        """Save several decisions, as `decide` does one."""
        saved = []
        with self._changing:
            try:
                for one in saves:
                    saved.append(self._store(self._decision(one)))
            finally:
                self.book.add_all(saved)
                self.version += 1
                self._wake.set()
        return saved

    def look(self) -> None:
        """Read the folder again if someone else has changed it. Trouble is kept, not raised."""
        self.catch_up(write=False)

    def catch_up(self, write: bool = True) -> None:
        """Bring the book, and then the reports, up to date. Trouble is kept, not raised."""
        try:
            if (write and (self.is_behind or self.trouble)) or self._has_changed():
                with self._writing, self.book.folder.lock():
                    if self._has_changed():
                        self._read()
                    if write:
                        self._write()
        except (KitError, OSError) as error:
            self.trouble = str(error)
        except Exception as error:
            if not self.trouble:
                log.exception("The reports could not be written.")
            self.trouble = f"the kit failed ({error!r}). Its terminal has the details."

    def _decision(self, save: Save) -> Decision:
        if save.key == key_of(CLASS):
            student, decided, earlier = CLASS, self.book.decided, []
        else:
            grade = self.grade(save.key)
            student, decided, earlier = grade.student.id, grade.decided, grade.all_decisions
        standing = (d for question in save.answers for d in decided.standing.get(question, ()))
        on_the_mark = (d for d in earlier if SCORING & set(map(kind_of, d.answers)))
        return Decision(
            student,
            save.submission,
            save.answers,
            replaces=sorted({decision.id for decision in standing if decision.id in save.seen}),
            by=self.by,
            seen=sorted({decision.id for decision in on_the_mark if decision.id in save.seen}),
            out_of=self.book.folder.table.total,
        )

    def _store(self, decision: Decision) -> Decision:
        """Write a decision, in place of the last if that was a draft of it."""
        draft = self._last.get(decision.student)
        if draft and not _is_draft(draft[0], decision):
            draft = None
        if draft:
            decision = replace(decision, replaces=sorted({*decision.replaces, *draft[0].replaces}))
        path = save_decision(self.path, decision)
        self._last[decision.student] = decision, path
        self._files.add(str(path))
        if draft:
            with suppress(OSError):
                draft[1].unlink()
                self._files.discard(str(draft[1]))
                self.book.forget(draft[0])
        return decision

    def _keep_up(self) -> None:
        while not self._ending:
            self._wake.wait(PAUSE)
            self._wake.clear()
            self.catch_up()

    def _has_changed(self) -> bool:
        files = set(decision_files(self.path))
        if files == self._files and self._times() == self._read_at:
            return False
        with self._changing:  # the difference may be a decision that was being saved
            return set(decision_files(self.path)) != self._files or self._times() != self._read_at

    def _times(self) -> list[tuple[int, int] | None]:
        paths = [*(self.path / name for name in WATCHED), *sorted(self.path.glob("roster*"))]
        return [(p.stat().st_mtime_ns, p.stat().st_size) if p.exists() else None for p in paths]

    def _read(self) -> None:
        with self._changing:
            times, files = self._times(), set(decision_files(self.path))
            book = Book(Folder.open(self.path))
            _ = book.similar  # worked out now, under the folder's lock
            self._students = {key_of(student): student for student in book.grades}
            self.book, self._read_at, self._files = book, times, files
            self._publisher = Publisher()
            self.readings += 1
            self.version += 1

    def _write(self) -> None:
        with self._changing:
            version, book = self.version, self.book.snapshot()
        self.reports = self._publisher.publish(book, replays=not self._reported)
        self._reported, self.trouble = version, ""


def _is_draft(earlier: Decision, later: Decision) -> bool:
    """Return whether a text is still being typed, so that its last state need not be kept."""
    if earlier.id not in later.replaces or earlier.answers.keys() != later.answers.keys():
        return False
    return all(
        kind_of(question) in (*COMMENTS, "note") and _starts_alike(text, later.answers[question])
        for question, text in earlier.answers.items()
    )


def _starts_alike(one: Value, other: Value) -> bool:
    return (
        isinstance(one, str)
        and isinstance(other, str)
        and other.startswith(one[: len(one) // 2 + 1])
    )

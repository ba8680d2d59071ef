"""Which marks go into which rows and columns of the site, and which are held back and why."""

import re
from dataclasses import dataclass, field

from labkit.gradebook.intake.layouts import Assignment
from labkit.gradebook.intake.moodle import read_status
from labkit.gradebook.intake.roster import Roster, Row
from labkit.gradebook.marks.book import Book
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.marks.join import MOST_PARTNERS, is_anonymous
from labkit.gradebook.marks.names import could_become
from labkit.gradebook.marks.questions import SITE, Choice, Question
from labkit.gradebook.store.decisions import CLASS
from labkit.gradebook.student import BLACKBOARD, BRIGHTSPACE, MOODLE, Student

_EXAMPLES = 3


@dataclass(frozen=True)
class Return:
    """What one row of a roster gets."""

    row: Row
    student: Student | None  # whose work it is for; None for the zero of one who handed in nothing
    mark: float  # on the site's scale
    feedback: str = ""
    key: str = ""  # the row's true id, if the roster has it damaged


@dataclass
class Target:
    """A roster, and the marks for it."""

    roster: Roster
    column: Assignment | None  # None while that is in doubt
    maximum: float | None = None  # likewise
    returns: list[Return] = field(default_factory=list)


class Plan:
    """The upload of a class, worked out and not yet written."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.held: dict[str, list[str]] = {}  # names, by why their marks do not go
        self.lists: dict[str, list[str]] = {}  # names, by what else is said of them
        self.remarks: list[str] = []
        self.missing: list[Row] = []  # who handed in nothing, and have no mark on the site
        self.anonymous: list[Grade] = []  # whose feedback alone can go
        self.questions: list[Question] = []
        self._words: dict[Roster, list[str]] = {}  # that marks would replace
        self.targets = {
            roster: self._target(roster, header) for roster, header in book.rosters.columns.items()
        }
        for grade in book.grades.values():
            self._add(grade)
        self._add_the_missing()
        for target in self.targets.values():
            order = {row: place for place, row in enumerate(target.roster.rows)}
            target.returns.sort(key=lambda one: order[one.row])
            self._ask_about_words(target)
        self.questions += book.questions

    @property
    def marks(self) -> dict[str, float]:
        """The marks that go, by their rows' names."""
        return {str(one.row): one.mark for t in self.targets.values() for one in t.returns}

    def _target(self, roster: Roster, header: str) -> Target:
        """Return a roster's column and scale, and ask about whichever is in doubt."""
        decided, total = self.book.decided, self.book.folder.table.total
        answer = decided.text(f"column {header}")
        column = roster.same_as(header) or (roster.same_as(answer) if answer else None)
        if column is None:
            self._ask_for_a_column(roster, header)
            return Target(roster, None)
        question = f"scale {column.title}"
        maximum = roster.out_of(column) or decided.number(question)
        if not maximum:
            likely = Choice(f"{total:g}, as the lab is", {question: total})
            text = f"The roster does not say what {column.title} is out of."
            typed = {question: "Out of"}
            self.questions.append(Question(SITE, CLASS, text, [likely], likely, typed))
        return Target(roster, column, maximum)

    def _ask_for_a_column(self, roster: Roster, header: str) -> None:
        choices = {
            one: Choice(roster.choice(one), {f"column {header}": roster.header[one.index]})
            for one in roster.assignments
        }
        namesakes = [one for one in choices if re.match(rf"{re.escape(one.title)} ?[(\[|]", header)]
        likely = choices[namesakes[0]] if len(namesakes) == 1 else None
        text = (
            f"The marks were meant for {header}, which this {roster.site} export does not have. "
            "Give --roster an export that has it, or choose another column, as --column does."
        )
        self.questions.append(Question(SITE, CLASS, text, list(choices.values()), likely))

    def _ask_about_words(self, target: Target) -> None:
        if target.column and (words := self._words.get(target.roster)):
            title = target.column.title
            text = (
                f"{title} holds {', '.join(words[:_EXAMPLES])}, which is not points. If the site "
                "shows that column as letters or percentages, set it to points, and export again."
            )
            choice = Choice("Replace them with points", {f"replace {title}": True})
            self.questions.append(Question(SITE, CLASS, text, [choice]))

    def _add(self, grade: Grade) -> None:
        student, join = grade.student, self.book.join
        rows, shown = join.rows(student.id), f"{grade.name} ({student.id})"
        if grade.waits:
            self._hold(" and ".join(grade.waits), *(map(str, rows) if rows else [shown]))
        elif not self.targets:
            return
        elif rows:
            for row in rows:
                self._give(row, student, grade.score or 0)
        elif is_anonymous(student):
            self._hold("anonymous, so that only their feedback can go", student.id)
            self.anonymous.append(grade)
        elif student.id in join.set_aside:
            self._hold("set aside, as nobody's or in favor of a partner's", shown)
        else:
            self._hold("not sure whose it is", shown)

    def _give(self, row: Row, student: Student | None, score: float) -> None:
        target = self.targets[self.book.join.roster_of[row]]
        roster, column = target.roster, target.column
        if column is None or not target.maximum:
            doubt = "what the column is out of" if column else "which column takes the marks"
            self._hold(f"not sure {doubt}", str(row))
        elif closed := roster.closed(row, column):
            self._hold(f"{closed} on the site", str(row))
        elif self._holds_words(target, column, row):
            self._hold("the site holds no number", f"{row}, {row.cells[column.index].strip()}")
        elif key := self._true_key(row, student):
            mark = self._scaled(target, score, row)
            target.returns.append(Return(row, student, mark, key=key))
            held, number = row.cells[column.index].strip(), roster.number_held(row, column)
            if number is not None and round(number, 2) != mark:
                self._list(
                    "The upload replaces their mark on the site", f"{row}, {number:g} by {mark:g}"
                )
            elif number is None and held.casefold() not in ("", "-", "needs grading"):
                self._list(
                    "The upload replaces their mark on the site", f"{row}, {held} by {mark:g}"
                )

    def _holds_words(self, target: Target, column: Assignment, row: Row) -> bool:
        """Return whether a cell shows that the column may take something other than points."""
        held = row.cells[column.index].strip()
        if held in ("", "-") or target.roster.number_held(row, column) is not None:
            return False
        is_a_grade = len(held) < 3 or held.endswith("%") or held.casefold().endswith("complete")
        if target.roster.site == BLACKBOARD and not is_a_grade:  # it is a state of the attempt
            return False
        if self.book.decided.answers.get(f"replace {column.title}"):
            return False
        words = self._words.setdefault(target.roster, [])
        if held not in words:
            words.append(held)
        return True

    def _true_key(self, row: Row, student: Student | None) -> str:
        """Return the id by which the site finds a row. If that is not sure, ask, and return ""."""
        is_the_sites = student and student.site == self.book.join.roster_of[row].site
        if (
            student
            and is_the_sites
            and (student.id == row.key or could_become(student.id, row.key))
        ):
            return student.id
        if not row.is_damaged:
            return row.key
        question = f"id {row}"
        if not (answer := self.book.decided.text(question)):
            self._hold("a spreadsheet seems to have changed their id", str(row))
            text = (
                f"A spreadsheet seems to have changed the id of {row}. Give --roster the site's "
                "export as it came, or type the id."
            )
            choices = [Choice("It is right", {question: row.key})] if row.key.isdigit() else []
            self.questions.append(Question(SITE, CLASS, text, choices, typed={question: "Id"}))
        return answer

    def _scaled(self, target: Target, score: float, row: Row) -> float:
        """Return a score on the scale of the site's column."""
        total = self.book.folder.table.total
        most = target.maximum or total
        mark = round(score * (most / total if total else 1) + 1e-9, 2)
        if mark > most and target.roster.site == MOODLE:
            self._list(f"Cut to {most:g}, since Moodle skips a mark above that", str(row))
            return most
        if mark > most and target.roster.site == BRIGHTSPACE:
            remark = f"Above {most:g}, which Brightspace cuts unless the item can exceed it"
            self._list(remark, str(row))
        return mark

    def _add_the_missing(self) -> None:
        """List who handed in nothing, and give them zeros if that was asked for."""
        join = self.book.join
        served = {row for match in join.matches.values() for row in match.rows}
        is_open = any(match.doubt for match in join.matches.values()) or self.anonymous
        likely = {
            row: f"perhaps {key}"
            for key, match in join.matches.items()
            if match.offers and match.has_a_favorite
            for row in match.offers[0]
        }
        for row, roster in join.roster_of.items():
            if row in served:
                continue
            remark = likely.get(row) or _why_no_zero(self.targets[roster], row, served)
            if not remark:
                self.missing.append(row)
            if remark or not self.book.decided.answers.get("zeros"):
                shown = f"{row} [{remark}]" if remark else str(row)
                self._list("On the roster, with no submission", shown)
            elif is_open or self.book.folder.settings.unfinished:
                self._hold("no zero while a submission could still be theirs", str(row))
            else:
                self._give(row, None, 0)

    def _hold(self, reason: str, *names: str) -> None:
        self.held.setdefault(reason, []).extend(names)

    def _list(self, remark: str, name: str) -> None:
        self.lists.setdefault(remark, []).append(name)


def _why_no_zero(target: Target, row: Row, served: set[Row]) -> str:
    """Return what speaks against a zero for one who has no submission here, or ""."""
    roster, column = target.roster, target.column
    if column and (held := row.cells[column.index].strip()) not in ("", "-"):
        return roster.closed(row, column) or f"the site holds {held}"
    if roster.site == MOODLE and read_status(roster, row).time:
        return "Moodle has one, which the download lacks"
    group = [other for other in roster.rows if other.group == row.group] if row.group else []
    if len(group) <= MOST_PARTNERS and served.intersection(group):
        return "a partner has one"
    return roster.closed(row, column) if column else ""

"""What the gradebook asks where it is not sure. An answer is a decision, like any other."""

from dataclasses import dataclass, field

from labkit.gradebook.intake.roster import Row
from labkit.gradebook.intake.times import read_time
from labkit.gradebook.marks.finder import Match
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.marks.timing import likely_zone
from labkit.gradebook.store.decisions import CLASS, NOBODY, Value, label
from labkit.text import counted

WHOSE, HOW_LATE, SITE = "Whose work is it?", "How late was it?", "The site's column"
CHANGED = "Decisions to confirm"
_DAYS_OFFERED = 3


@dataclass(frozen=True)
class Choice:
    """An answer that is offered."""

    words: str
    answers: dict[str, Value]


@dataclass(frozen=True)
class Question:
    """Something that a mark waits for."""

    topic: str
    student: str  # an id, or CLASS
    text: str
    choices: list[Choice] = field(default_factory=list)
    likely: Choice | None = None  # which is one of the choices
    typed: dict[str, str] = field(default_factory=dict)  # questions to type in, with their titles
    before: str = ""  # what an answer that is typed is added to


def questions_on(grade: Grade, match: Match) -> list[Question]:
    """Return the open questions on one submission."""
    questions = [_whose(grade, match)] if match.doubt else []
    if grade.late.unknown and grade.follows_the_late_rule:
        questions.append(_how_late(grade))
    questions += [_which_total(grade, question) for question in grade.on_another_total]
    if grade.decided.unconfirmed:
        questions.append(_both_count(grade))
    return questions


def which_zone(grade: Grade) -> Question:
    """Return the question on the course's time zone, which a student's mark depends on."""
    hours = likely_zone(grade.student.time) or 0
    likely = Choice(f"UTC{hours:+g}", {"zone": hours})
    text = (
        f"{grade.student.site} gives times with a zone, and the due date has none. "
        "How many hours from UTC is your clock on that date?"
    )
    return Question(HOW_LATE, CLASS, text, [likely], likely, {"zone": "Hours, like -5"})


def rows_answer(rows: list[Row]) -> str:
    return "\n".join(map(str, rows)) or NOBODY


def shown(question: str, answer: Value) -> str:
    """Return an answer in an instructor's words."""
    words = {
        "mend": ("refused", "accepted"),
        "cap": ("lifted", "confirmed"),
    }.get(question.partition(" ")[0], ("no", "yes"))
    if answer is None or isinstance(answer, bool):
        return "none" if answer is None else words[answer]
    if question in ("due", "submitted"):
        return str(answer)[:16].replace("T", " ")
    if isinstance(answer, str):
        return answer.replace("\n", " and ") if question == "rows" else answer
    return f"{answer:+g}" if question in ("adjust", "zone") else f"{answer:g}"


def _whose(grade: Grade, match: Match) -> Question:
    def choice(rows: list[Row]) -> Choice:
        return Choice(" and ".join(map(str, rows)) or "Nobody's", {"rows": rows_answer(rows)})

    choices = [choice(rows) for rows in match.offers]
    likely = choices[0] if choices and match.has_a_favorite else None
    if [] not in match.offers:
        choices.append(choice([]))
    text = f"{match.doubt[0].upper()}{match.doubt[1:]}."
    typed = {"rows": "Add a partner" if match.rows else "Someone else"}
    before = "".join(f"{row}\n" for row in match.rows)
    return Question(WHOSE, grade.student.id, text, choices, likely, typed, before)


def _how_late(grade: Grade) -> Question:
    rule, known = grade.table.late, grade.timing
    least, most = rule.days(known.lateness.least), rule.days(known.lateness.most)
    by_cost: dict[float, Choice] = {}
    for days in range(least, min(most, least + _DAYS_OFFERED) + 1):
        words = f"{counted(days, 'day')} begun" if rule.per_day else "Late"
        words = f"{words}, -{rule.percent(days):g}%" if days else "On time"
        by_cost.setdefault(rule.percent(days), Choice(words, {"days": float(days)}))
    choices = list(by_cost.values())
    is_called_late = grade.was_late == "yes"
    likely = choices[1] if is_called_late and not least and len(choices) > 1 else choices[0]
    # A date in a status that cannot be read is most likely that of an extension.
    if grade.worksheet and (date := read_time(grade.worksheet.unread.rpartition(": ")[2])):
        likely = Choice(f"Extended to {shown('due', date)}", {"due": date})
        choices.insert(0, likely)
    text = f"{'It was late, but' if is_called_late else 'It may be late:'} {known.gap}."
    typed = {"due": "Due for them"} if known.submitted else {}
    if known.due and not known.submitted:
        typed["submitted"] = "Handed in"
    if rule.per_day:
        typed["days"] = "Days begun"
    return Question(HOW_LATE, grade.student.id, text, choices, likely, typed)


def _which_total(grade: Grade, question: str) -> Question:
    given, then = grade.decided.number(question) or 0, grade.on_another_total[question]
    now = grade.table.total
    scaled = round(given * now / then, 2) if then else given
    likely = Choice(f"Scale it to {scaled:g}", {question: scaled})
    text = (
        f"{label(question).capitalize()} was set to {given:g} when the lab was out of {then:g}. "
        f"It is now out of {now:g}."
    )
    choices = [likely, Choice(f"Keep {given:g}", {question: given})]
    return Question(CHANGED, grade.student.id, text, choices, likely)


def _both_count(grade: Grade) -> Question:
    decided = grade.decided
    answers = {question: decided.answers.get(question) for question in decided.unconfirmed}
    changes = [
        f"{label(question)} ({shown(question, answer)}, by {decided.standing[question][0].by})"
        for question, answer in answers.items()
    ]
    likely = Choice("All of it counts", answers)
    choices = [Choice(f"Drop {label(one)}", answers | {one: None}) for one in answers]
    text = f"Two people changed this mark, perhaps unseen by each other: {' and '.join(changes)}."
    return Question(CHANGED, grade.student.id, text, [likely, *choices], likely)

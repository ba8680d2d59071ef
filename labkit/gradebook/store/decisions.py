"""What people decide about a student's work, kept so that copies of a folder can be merged.

Each save is a new small file in decisions/, which is never changed afterwards. It names the
decisions that its author saw and replaced. So copying files between folders, in any order, loses
nothing, and two answers to one question of which neither replaces the other are a conflict. So
are two changes to one mark of which neither author saw the other's.
"""

import getpass
import json
import math
import os
import re
import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from itertools import chain, combinations
from pathlib import Path

from labkit.diagnosis.ids import id_of
from labkit.errors import KitError
from labkit.gradebook.store.overrides import Override
from labkit.text import decode, fingerprint, write_text

FORMAT = 2  # format 1 does not say what its author saw, nor what the lab was out of
FOLDER = "decisions"
OVERRIDES = "overrides.csv"
CLASS = ""  # in place of a student, for a decision on the whole class

Value = str | float | bool | None
"""An answer to a question. None takes an earlier one back."""

# The questions, and the type of their answers. Some take a subject after a space:
# "manual style", "check containers", "line main.py:12", and "about" with the id of a finding.
QUESTIONS: dict[str, type] = {
    "points": float,
    "adjust": float,
    "manual": float,
    "check": float,
    "mend": bool,  # whether it is accepted
    "cap": bool,  # whether the cap on a failing design stands, or with "search" on no search
    "waive": bool,  # the late rule
    "comment": str,
    "line": str,
    "about": str,
    "note": str,
    "done": bool,
    "due": str,
    "submitted": str,
    "days": float,  # that were begun late
    "rows": str,  # of the roster, one a line, or NOBODY
    # On the whole class:
    "column": str,  # the header that takes the place of its subject
    "scale": float,  # what a column is out of
    "replace": bool,  # whether marks replace what a column holds that is no number
    "id": str,  # of a row whose own is damaged
    "zone": float,  # of the due date, in hours from UTC
    "zeros": bool,  # for those who handed in nothing
}
NOBODY = "nobody"
IN_POINTS = {"points", "adjust", "check"}  # whose meaning changes with the lab's total
_JUDGMENTS = {*IN_POINTS, "mend", "cap", "waive"}
SCORING = {*_JUDGMENTS, "manual", "due", "submitted", "days"}
_OUTLAST_A_SUBMISSION = {"rows", "due"}
_LAPSE_WITH_A_SUBMISSION = {"done", "submitted", "days"}


@dataclass(frozen=True)
class Decision:
    """One save."""

    student: str
    submission: str  # the one that its author was looking at
    answers: dict[str, Value]
    replaces: list[str] = field(default_factory=list)
    by: str = ""
    time: str = field(default_factory=lambda: f"{datetime.now():%Y-%m-%d %H:%M:%S}")
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    seen: list[str] | None = None  # the decisions on the mark that its author saw, if that is known
    out_of: float | None = None  # the lab's total at the time


@dataclass(frozen=True)
class Decided:
    """Where a student's decisions stand, taken together."""

    answers: dict[str, Value] = field(default_factory=dict)  # none that is in conflict
    conflicts: dict[str, list[Decision]] = field(default_factory=dict)
    stale: list[str] = field(default_factory=list)  # questions answered on another submission
    standing: dict[str, list[Decision]] = field(default_factory=dict)  # those not replaced
    overruled: list[str] = field(default_factory=list)  # cells of overrides.csv that do not count
    # Changes to the mark by two people, with no record of whether either knew of the other's.
    unconfirmed: list[str] = field(default_factory=list)

    def number(self, question: str) -> float | None:
        """Return the answer to a question that takes a number, if there is one."""
        answer = self.answers.get(question)
        return None if answer is None else float(answer)

    def text(self, question: str) -> str:
        """Return the answer to a question that takes text, or ""."""
        return str(self.answers.get(question, ""))

    def subjects(self, kind: str) -> dict[str, str]:
        """Return the answers to the questions of one kind, such as "line", by their subjects."""
        parts = ((*question.partition(" "), answer) for question, answer in self.answers.items())
        return {subject: str(answer) for word, _, subject, answer in parts if word == kind}


def login() -> str:
    """Return the name that signs a decision, unless another is given."""
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "someone"


def kind_of(question: str) -> str:
    """Return a question without its subject."""
    return question.partition(" ")[0]


def label(question: str) -> str:
    """Return a question in an instructor's words."""
    kind, _, subject = question.partition(" ")
    labels = {
        "points": "the mark",
        "adjust": "the adjustment",
        "manual": subject,
        "check": f"the points for {subject.replace('_', ' ')}",
        "cap": "the search's cap" if subject else "the design's cap",
        "waive": "the late waiver",
        "line": f"the comment on {subject}",
        "about": "the comment on a finding",
        "done": "being done",
        "due": "the extension",
        "submitted": "the time handed in",
        "days": "the days late",
        "rows": "whose work it is",
        "column": f"the column in place of {subject}",
        "scale": f"what {subject} is out of",
        "replace": f"replacing the words in {subject}",
        "id": f"the id of {subject}",
        "zone": "the time zone",
        "zeros": "zeros for missing work",
    }
    return labels.get(kind, f"the {kind}")


def settle(decisions: Iterable[Decision], submission: str) -> Decided:
    """Return what one student's decisions come to, now that `submission` is their work."""
    asked = _by_question(decisions)
    decided = Decided()
    for question, answering in asked.items():
        decided.standing[question] = _not_replaced(answering)
    at_odds = _unseen_changes(decided, submission)
    for question, standing in decided.standing.items():
        if question in at_odds or _disagree(question, standing):
            decided.conflicts[question] = standing
        else:
            _take_the_answer(decided, question, submission)
        if _overrules_a_cell(question, standing, asked[question]):
            decided.overruled.append(question)
    return decided


def earlier_answer(decisions: Iterable[Decision], question: str, decision: Decision) -> Value:
    """Return the answer that a decision replaced, which undoing it brings back."""
    replaced = [one for one in decisions if one.id in decision.replaces and question in one.answers]
    latest = max(replaced, key=lambda one: (one.time, one.id), default=None)
    return latest.answers[question] if latest else None


def _by_question(decisions: Iterable[Decision]) -> dict[str, list[Decision]]:
    """Return the decisions that answer each question, the earliest first."""
    asked: dict[str, list[Decision]] = {}
    for decision in sorted(decisions, key=lambda one: (one.time, one.id)):
        for question in decision.answers:
            asked.setdefault(question, []).append(decision)
    return asked


def _not_replaced(decisions: list[Decision]) -> list[Decision]:
    replaced = {old for decision in decisions for old in decision.replaces}
    return [decision for decision in decisions if decision.id not in replaced]


def _answers(question: str, decisions: list[Decision]) -> set[Value]:
    return {decision.answers[question] for decision in decisions}


def _disagree(question: str, standing: list[Decision]) -> bool:
    return len(_answers(question, standing)) > 1 and not _are_one_comment(question, standing)


def _take_the_answer(decided: Decided, question: str, submission: str) -> None:
    """Add the answer to a question that is in no conflict, unless it is taken back or lapsed."""
    standing = decided.standing[question]
    answer = _agreed_answer(question, standing)
    is_current = _is_current(question, standing, submission)
    has_lapsed = not is_current and question in _LAPSE_WITH_A_SUBMISSION
    if answer is None or has_lapsed:
        return
    decided.answers[question] = answer
    if not is_current:
        decided.stale.append(question)


def _agreed_answer(question: str, standing: list[Decision]) -> Value:
    """Return the answer of decisions that do not disagree. The parts of one comment are joined."""
    if not standing:
        return None
    if len(_answers(question, standing)) == 1:
        return standing[0].answers[question]
    texts = [str(one.answers[question]) for one in standing if one.answers[question]]
    return "\n\n".join(dict.fromkeys(texts))


def _overrules_a_cell(question: str, standing: list[Decision], answering: list[Decision]) -> bool:
    """Return whether overrides.csv has an answer that none of the standing decisions gives."""
    cells = [decision for decision in answering if decision.by == OVERRIDES]
    return not _answers(question, cells) <= _answers(question, standing)


def _are_one_comment(question: str, standing: list[Decision]) -> bool:
    """Return whether one person wrote these under headlines that are now one finding's."""
    is_format_1 = all(decision.seen is None for decision in standing)
    return kind_of(question) == "about" and is_format_1 and len({d.by for d in standing}) == 1


def _is_current(question: str, standing: list[Decision], submission: str) -> bool:
    return question in _OUTLAST_A_SUBMISSION or any(d.submission == submission for d in standing)


def _unseen_changes(decided: Decided, submission: str) -> set[str]:
    """Return the questions by which two people moved the mark, neither seeing the other.

    Those of which that cannot be told are added to `unconfirmed`.
    """
    changes = [
        (question, decision)
        for question, standing in decided.standing.items()
        for decision in standing
        if kind_of(question) in SCORING
        and (question not in _LAPSE_WITH_A_SUBMISSION or decision.submission == submission)
    ]
    at_odds = set()
    for (question, one), (other_question, other) in combinations(changes, 2):
        kinds = {kind_of(question), kind_of(other_question)}
        # Each manual item has to be scored, so two people may well share them out.
        if question == other_question or kinds == {"manual"}:
            continue
        if _knows(one, other_question, other, decided) or _knows(other, question, one, decided):
            continue
        if not (_moves(question, one, other) and _moves(other_question, other, one)):
            continue
        if one.seen is not None and other.seen is not None:
            at_odds |= {question, other_question}
        elif one.by != other.by and kinds <= _JUDGMENTS:
            decided.unconfirmed.extend({question, other_question} - set(decided.unconfirmed))
    decided.unconfirmed.sort()
    return at_odds


def _knows(decision: Decision, question: str, other: Decision, decided: Decided) -> bool:
    """Return whether a decision's author knew of another's answer, or of an equal one."""
    answer = other.answers[question]
    equal = {one.id for one in decided.standing[question] if one.answers[question] == answer}
    return bool(equal & {decision.id, *(decision.seen or ())})


def _moves(question: str, decision: Decision, other: Decision) -> bool:
    """Return whether an answer moved the mark from what another decision's author saw."""
    answer = decision.answers[question]
    is_as_graded = answer is None or (answer is True and kind_of(question) in ("mend", "cap"))
    return not is_as_graded or bool(set(decision.replaces) & set(other.seen or ()))


def from_override(student: str, override: Override, submission: str) -> list[Decision]:
    """Return a row of overrides.csv as decisions, one a cell. A changed cell is a new decision."""
    return [
        Decision(student, submission, {name: cell}, [], OVERRIDES, "", _cell_id(name, cell))
        for name, cell in asdict(override).items()
        if cell not in (None, "")
    ]


def _cell_id(name: str, cell: Value) -> str:
    return f"{OVERRIDES} {fingerprint(ascii((name, cell)).encode())[:12]}"


def check_answers(answers: dict[str, Value]) -> None:
    """Raise ValueError unless each question is known, and has an answer of its type."""
    for question, answer in answers.items():
        wanted = QUESTIONS.get(kind_of(question))
        found = float if type(answer) is int else type(answer)
        is_odd = isinstance(answer, float) and not math.isfinite(answer)
        if wanted is None or is_odd or (answer is not None and found is not wanted):
            raise ValueError(f"{answer!r} is no answer to {question!r}")
        if isinstance(answer, str) and question in ("due", "submitted"):
            datetime.fromisoformat(answer)


def save_decision(folder: Path, decision: Decision) -> Path:
    """Add a decision to a grades folder, and return its file."""
    check_answers(decision.answers)
    student, time = (re.sub("[^A-Za-z0-9]", "", text) for text in (decision.student, decision.time))
    text = json.dumps({"format": FORMAT, **asdict(decision)}, indent=1)
    whose = "class" if decision.student == CLASS else f"id-{student[:30]}"
    path = folder / FOLDER / f"{whose}-{time}-{decision.id}.json"
    write_text(path, text + "\n")
    return path


def decision_files(folder: Path) -> list[str]:
    """Return the paths of the decisions. A whole folder of them may be dropped inside or beside."""
    walks = (os.walk(top) for top in sorted(folder.glob(f"{FOLDER}*")))
    return [
        os.path.join(parent, name)
        for parent, _, names in chain.from_iterable(walks)
        for name in sorted(names)
        if name.endswith(".json") and not name.startswith(".")
    ]


def read_decisions(folder: Path) -> dict[str, list[Decision]]:
    """Return a grades folder's decisions by student. Raises KitError if one is damaged."""
    found: dict[str, dict[str, Decision]] = {}
    for path in map(Path, decision_files(folder)):
        try:
            decision = parse_decision(path.read_bytes())
        except ValueError as error:
            raise KitError(
                f"{path} is not a decision that can be read ({error}). Copy it again, or delete it."
            ) from None
        found.setdefault(decision.student, {})[decision.id] = decision
    return {student: list(own.values()) for student, own in found.items()}


def parse_decision(data: bytes) -> Decision:
    """Return the decision that a file holds. Raises ValueError."""
    try:
        fields = dict(json.loads(decode(data)))
        if fields.pop("format") not in range(1, FORMAT + 1):
            raise ValueError("it is from a newer kit")
        decision = Decision(**{**fields, "id": fields["id"]})
        check_answers(decision.answers)
        check_answers({"scale": decision.out_of})
        ids = (decision.student, decision.time, decision.id, *decision.replaces)
        if not all(isinstance(text, str) for text in (*ids, *(decision.seen or ()))):
            raise ValueError("an id is not text")
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(error) from None
    answers = {_as_asked_today(question): answer for question, answer in decision.answers.items()}
    return replace(decision, answers=answers)


def _as_asked_today(question: str) -> str:
    """Format 1 names a finding by its headline, whose words can change."""
    kind, _, subject = question.partition(" ")
    return f"about {id_of(subject)}" if kind == "about" else question

"""What people decide about a student's work, kept so that copies of a folder can be merged.

Each save is a new small file in decisions/, which is never changed afterwards. It names the
decisions that its author saw and replaced. So copying files between folders, in any order, loses
nothing, and two answers to one question of which neither replaces the other are a conflict.
"""

import json
import math
import os
import re
import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import datetime
from itertools import chain
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.overrides import Override
from labkit.text import decode, fingerprint, write_text

FORMAT = 1
FOLDER = "decisions"
OVERRIDES = "overrides.csv"

Value = str | float | bool | None
"""An answer to a question. None takes an earlier one back."""

# The questions, and the type of their answers. Some take a subject after a space:
# "manual style", "line main.py:12", and "about" with the kind of a finding.
QUESTIONS: dict[str, type] = {
    "points": float,
    "adjust": float,
    "manual": float,
    "mend": bool,  # whether it is accepted
    "cap": bool,  # whether the cap on a design that fails the lab stands
    "waive": bool,  # the late rule
    "comment": str,
    "line": str,
    "about": str,
    "note": str,
    "done": bool,
}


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


@dataclass(frozen=True)
class Decided:
    """Where a student's decisions stand, taken together."""

    answers: dict[str, Value] = field(default_factory=dict)  # none that is in conflict
    conflicts: dict[str, list[Decision]] = field(default_factory=dict)
    stale: list[str] = field(default_factory=list)  # questions answered on another submission
    standing: dict[str, list[Decision]] = field(default_factory=dict)  # those not replaced
    overruled: list[str] = field(default_factory=list)  # cells of overrides.csv that do not count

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


def label(question: str) -> str:
    """Return a question in an instructor's words."""
    kind, _, subject = question.partition(" ")
    labels = {
        "points": "the mark",
        "adjust": "the adjustment",
        "manual": subject,
        "cap": "the design's cap",
        "waive": "the late waiver",
        "line": f"the comment on {subject}",
        "about": "the comment on a finding",
        "done": "being done",
    }
    return labels.get(kind, f"the {kind}")


def settle(decisions: Iterable[Decision], submission: str) -> Decided:
    """Return what one student's decisions come to, now that `submission` is their work."""
    asked: dict[str, list[Decision]] = {}
    for decision in sorted(decisions, key=lambda one: (one.time, one.id)):
        for question in decision.answers:
            asked.setdefault(question, []).append(decision)
    decided = Decided()
    for question, answering in asked.items():
        replaced = {old for decision in answering for old in decision.replaces}
        standing = decided.standing[question] = [d for d in answering if d.id not in replaced]
        answers = {decision.answers[question] for decision in standing}
        is_current = any(decision.submission == submission for decision in standing)
        if len(answers) > 1:
            decided.conflicts[question] = standing
        elif answers - {None} and (is_current or question != "done"):
            decided.answers[question] = standing[0].answers[question]
            if not is_current:
                decided.stale.append(question)
        if any(d.by == OVERRIDES and d.answers[question] not in answers for d in answering):
            decided.overruled.append(question)
    return decided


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
        wanted = QUESTIONS.get(question.partition(" ")[0])
        found = float if type(answer) is int else type(answer)
        is_odd = isinstance(answer, float) and not math.isfinite(answer)
        if wanted is None or is_odd or (answer is not None and found is not wanted):
            raise ValueError(f"{answer!r} is no answer to {question!r}")


def save_decision(folder: Path, decision: Decision) -> Path:
    """Add a decision to a grades folder, and return its file."""
    check_answers(decision.answers)
    student, time = (re.sub("[^A-Za-z0-9]", "", text) for text in (decision.student, decision.time))
    text = json.dumps({"format": FORMAT, **asdict(decision)}, indent=1)
    path = folder / FOLDER / f"id-{student[:30]}-{time}-{decision.id}.json"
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
            data = dict(json.loads(decode(path.read_bytes())))
            if data.pop("format") != FORMAT:
                raise ValueError("it is from a newer kit")
            decision = Decision(**{**data, "id": data["id"]})
            check_answers(decision.answers)
            texts = (decision.student, decision.time, decision.id, *decision.replaces)
            if not all(isinstance(text, str) for text in texts):
                raise ValueError("an id is not text")
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise KitError(
                f"{path} is not a decision that can be read ({error}). Copy it again, or delete it."
            ) from None
        found.setdefault(decision.student, {})[decision.id] = decision
    return {student: list(own.values()) for student, own in found.items()}

"""Going back on decisions: settling a conflict, and undoing one."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit.gradebook.marks.questions import Choice, shown
from labkit.gradebook.store.decisions import (
    SCORING,
    Decided,
    Decision,
    Value,
    earlier_answer,
    kind_of,
    label,
)

_TEXTS = ("comment", "line", "about", "note")


@dataclass(frozen=True)
class Entry:
    """An answer that stands, and the way to undo it or to let it win."""

    question: str
    words: str
    decision: Decision
    choice: Choice


@dataclass(frozen=True)
class Conflict:
    """Answers that cannot all stand until a person says so."""

    title: str
    entries: list[Entry]
    both: Choice | None

    @property
    def ids(self) -> list[str]:
        return [entry.decision.id for entry in self.entries]


def settled_ids(decided: Decided) -> list[str]:
    """Return the decisions that a page's fields show, and that typing in them may replace."""
    settled = (own for q, own in decided.standing.items() if q not in decided.conflicts)
    return sorted({decision.id for own in settled for decision in own})


def standing_ids(decided: Decided) -> list[str]:
    return sorted({decision.id for own in decided.standing.values() for decision in own})


def conflicts(decided: Decided, decisions: Sequence[Decision]) -> list[Conflict]:
    """Return the conflicts. All that move the mark are one, since the mark is one."""
    on_the_mark = [question for question in decided.conflicts if kind_of(question) in SCORING]
    groups = [on_the_mark] + [[q] for q in decided.conflicts if q not in on_the_mark]
    return [
        _conflict({question: decided.conflicts[question] for question in group}, decisions)
        for group in groups
        if group
    ]


def undoable(decided: Decided, decisions: Sequence[Decision]) -> list[Entry]:
    """Return the answers that stand, the latest first, each with what undoing it brings back."""
    entries = []
    for question, standing in decided.standing.items():
        if question in decided.conflicts or not standing:
            continue
        decision, answer = standing[-1], decided.answers.get(question)
        before = earlier_answer(decisions, question, decision)
        has_lapsed = answer is None and decision.answers[question] is not None
        if has_lapsed or (answer is None and before is None):
            continue
        undo = Choice("Undo", {question: None if before == answer else before})
        entries.append(Entry(question, shown(question, answer), decision, undo))
    return sorted(entries, key=lambda entry: entry.decision.time, reverse=True)


def _conflict(standing: dict[str, list[Decision]], decisions: Sequence[Decision]) -> Conflict:
    everyone = list({d.id: d for own in standing.values() for d in own}.values())

    def as_seen_by(winner: Decision, question: str) -> Value:
        """Return a question's answer as the winner's author left it."""
        known = {winner.id, *(winner.seen or ())}
        knew = [d for d in standing[question] if d.id in known or winner.id in (d.seen or ())]
        if winner in standing[question] or knew:
            return (winner if winner in standing[question] else knew[0]).answers[question]
        return earlier_answer(decisions, question, standing[question][0])

    entries = []
    for decision in everyone:
        answers = {question: as_seen_by(decision, question) for question in standing}
        choice = Choice(f"Use {decision.by or 'this one'}'s", answers)
        own = [question for question in standing if decision in standing[question]]
        words = [shown(question, decision.answers[question]) for question in own]
        if len(standing) > 1:
            words = [
                f"{label(question)}: {text}" for question, text in zip(own, words, strict=True)
            ]
        entries.append(Entry(own[0], ", ".join(words), decision, choice))
    return Conflict(" and ".join(map(label, standing)), entries, _both(standing))


def _both(standing: dict[str, list[Decision]]) -> Choice | None:
    """Return the choice that keeps every answer, if they can be kept together."""
    answers: dict[str, Value] = {}
    for question, own in standing.items():
        given = list(dict.fromkeys(decision.answers[question] for decision in own))
        if kind_of(question) in _TEXTS:
            answers[question] = "\n\n".join(str(text) for text in given if text)
        elif len(given) == 1:
            answers[question] = given[0]
        else:
            return None
    return Choice("Keep both", answers)

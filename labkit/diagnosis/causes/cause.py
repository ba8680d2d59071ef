"""A cause: a place in the student's code, and the recorded facts that lead to it."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call, Place

ONLY_HOW_IT_WENT = ("outcome", "returned at", "returned with it", "ended below", "ended with it")


class Shown(NamedTuple):
    """A piece of the student's code, and what it came to."""

    code: str
    text: str
    place: Place


class Fact:
    """Something that the run showed. Its id picks the sentence, and its data fill that in."""

    def __init__(self, id: str, **data: Any) -> None:
        self.id = id
        self.data = data


@dataclass
class Cause:
    """Where to look, and why."""

    place: Place
    facts: list[Fact] = field(default_factory=list)
    call: Call | None = None  # the one to mark in a replay
    test: Value | None = None  # a test that stopped the search, so that a trial can go past it
    related: list[Place] = field(default_factory=list)  # other lines to show with its own

    def tells(self, fact_id: str) -> bool:
        """Return whether one of its facts is of this kind."""
        return any(fact.id == fact_id for fact in self.facts)

    @property
    def is_a_stub(self) -> bool:
        """Whether it is a function that does no work yet."""
        return self.tells("does nothing")

    @property
    def shows_a_mistake(self) -> bool:
        """Whether it tells more than how a test came out, or what a call returned."""
        return bool(self.facts) and self.facts[-1].id not in ONLY_HOW_IT_WENT

    def after(self, *facts: Fact) -> "Cause":
        """Return this cause, with facts to be told before its own."""
        return replace(self, facts=[*facts, *self.facts])


def at(value: Value, *facts: Fact) -> Cause:
    """Return the cause that lies at the line of a value."""
    return Cause(value.place, list(facts), value.call)


def at_the_return(call: Call, fact_id: str = "returned at") -> Cause:
    """Return the cause that lies at the line where a call returned."""
    return Cause(call.returned_at, [Fact(fact_id, call=call, line=call.returned_at)], call)


def at_the_call(call: Call, fact_id: str = "called with") -> Cause:
    """Return the cause that lies at the line where a call was made."""
    return Cause(call.called_at, [Fact(fact_id, call=call, line=call.called_at)], call.parent)

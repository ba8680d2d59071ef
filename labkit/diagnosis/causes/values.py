"""A run's evaluations as a tree: each value with its syntax, its parts, and the call it made."""

import ast
from dataclasses import dataclass, field

from labkit.diagnosis.causes.syntax import Syntax, function_name, line_of
from labkit.running.trace import Call, Evaluation, Place, Trace


@dataclass(eq=False, slots=True)
class Value:
    """What an expression came to once. A statement, or a turn of a loop, is one too."""

    seen: Evaluation
    node: ast.AST
    call: Call | None  # the one that it was made in
    is_constant: bool  # it is written out, or is a status code
    callee: Call | None = None  # the last call of a function of the student's that it made
    parts: "list[Value]" = field(default_factory=list, repr=False)  # those that went into it
    whole: "Value | None" = field(default=None, repr=False)  # the one that it went into

    @property
    def number(self) -> int:
        return self.seen.number

    @property
    def text(self) -> str:
        return self.seen.text

    @property
    def truth(self) -> bool | None:
        return self.seen.truth

    @property
    def step(self) -> int:
        return self.seen.step

    @property
    def frame(self) -> int:
        return self.seen.frame

    @property
    def place(self) -> Place:
        return Place(self.seen.file, line_of(self.node))

    def part(self, node: ast.AST) -> "Value | None":
        """Return the value that one of the nodes below this one had."""
        return next((part for part in reversed(self.parts) if part.node is node), None)

    @property
    def is_fixed(self) -> bool:
        """Whether it is made of constants alone, as `return True` is."""
        return all(part.is_constant for part in self.parts)

    @property
    def is_shown(self) -> bool:
        """Whether its text tells what it is. A large object goes by its type, as `<list>`."""
        return bool(self.text) and not self.text.startswith("<")

    @property
    def numbers(self) -> range | None:
        """What a call of `range` gave, if this is one."""
        bounds = [int(part.text) for part in self.parts if part.seen.kind == "int" and part.text]
        is_a_range = function_name(self.node) == "range" and len(bounds) == len(self.parts)
        return range(*bounds) if is_a_range and bounds else None

    def within(self) -> "list[Value]":
        """Return this value and all that went into it, in its own statement."""
        found = [self]
        for value in found:
            found += value.parts
        return found

    def outermost(self) -> "Value":
        """Return the test or the statement that this is part of."""
        value = self
        while value.whole:
            value = value.whole
        return value


def values_of(trace: Trace, syntax: Syntax) -> list[Value]:
    """Return the values of a trace, in the order that they were made."""
    values = []
    waiting: dict[tuple[int, ast.AST | None], list[Value]] = {}  # by frame, and what they go into
    calls_before: dict[int, int] = {}  # by frame: as of its latest value
    claimed: set[Call | None] = set()
    for seen in trace.evaluations:
        is_early = seen.number < trace.first_evaluation
        call = (
            trace.calls[seen.call] if 0 <= seen.call < len(trace.calls) and not is_early else None
        )
        node = syntax.nodes(seen.file)[seen.node]
        value = Value(seen, node, call, syntax.is_constant(node))
        value.parts = waiting.pop((seen.frame, value.node), [])
        for part in value.parts:
            part.whole = value
        if owner := syntax.owner(value.node):
            waiting.setdefault((seen.frame, owner), []).append(value)
        before = calls_before.get(seen.frame, call.number + 1 if call else seen.calls_before)
        if before < seen.calls_before <= len(trace.calls) and not is_early:
            made = trace.calls[seen.calls_before - 1].stack()
            callee = next((c for c in made if c.parent is call and c.number >= before), None)
            if callee not in claimed:  # by an inner call that began before the recording did
                value.callee = callee
                claimed.add(callee)
        calls_before[seen.frame] = seen.calls_before
        values.append(value)
    return values

"""The one judgment of a run, which the checks, the steps, the feedback and the replay all read."""

from collections.abc import Sequence
from functools import cached_property

from labkit.diagnosis import obligations
from labkit.diagnosis.obligations import Obligation
from labkit.diagnosis.tree import SearchTree
from labkit.diagnosis.violation import TOO_LONG, Violation


class Judgment:
    """A run's violations. Each is looked for once, when it is first asked for."""

    def __init__(
        self,
        tree: SearchTree,
        answer: Sequence[str] | None = None,
        solvable: bool = False,
        always: Sequence[Obligation] = obligations.ALWAYS,
        if_wrong: Sequence[Obligation] = obligations.IF_WRONG,
    ) -> None:
        """`answer` is a solution of the puzzle, if one is known."""
        self.tree = tree
        self.trace = tree.trace
        self.answer = "".join(answer or ())
        self.solvable = solvable or bool(answer)
        self._always = always
        self._if_wrong = if_wrong

    @cached_property
    def wrong_answer(self) -> Violation | None:
        """What is wrong with how the run ended."""
        if self.trace.ending:
            return obligations.ends(self.trace)
        return obligations.answers_rightly(self.tree, self.solvable)

    @property
    def is_right(self) -> bool:
        """Whether it gave the right answer. A run that was cut off gave no answer at all."""
        return not (self.wrong_answer or self.trace.ending)

    @cached_property
    def violations(self) -> list[Violation]:
        """All of them, the earliest first. A run that was stopped is judged on what it had done."""
        checked = [*(() if self.is_right else self._if_wrong), *self._always]
        found = [obligation(self.tree, self.answer) for obligation in checked]
        return sorted(filter(None, [*found, self.wrong_answer]), key=lambda one: one.step)

    @property
    def first(self) -> Violation | None:
        """The earliest violation. Length alone is none, since only a check knows what is due."""
        return next((one for one in self.violations if one.id != TOO_LONG), None)

    def violation(self, wanted: str) -> Violation | None:
        """Return the earliest violation with this id."""
        return next((one for one in self.violations if one.id == wanted), None)

    @cached_property
    def has_backtracked(self) -> bool:
        """Whether the search built on a value, took that back and tried another."""
        return obligations.has_backtracked(self.tree)

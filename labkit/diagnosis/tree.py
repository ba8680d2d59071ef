"""A trace as a search tree: a node for each placement, below the one that it was built on.

The tree is read from the writes, so a search may be a loop as well as a recursion. Where the trace
holds calls, a node also knows the call of the search that began on its grid.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from labkit.diagnosis.rules import Breach, Rules
from labkit.running.trace import Call, Place, Trace

NEAREST_CALLERS = 6  # a search comes round to itself within so many calls


@dataclass(eq=False)
class Node:
    """The grid after one placement. The root is the puzzle itself."""

    parent: "Node | None" = None
    cell: int = -1
    symbol: str = ""
    step: int = 0  # the write that made it
    breaches: list[Breach] = field(default_factory=list)  # the rules that this placement breaks
    leftovers: "list[Node]" = field(default_factory=list)  # given up on, yet still on the grid
    ended: int | None = None  # the write with which the search went back from it
    children: "list[Node]" = field(default_factory=list, repr=False)
    call: Call | None = None

    @property
    def is_built_on(self) -> bool:
        """Whether the search went on from here."""
        return bool(self.children or self.call)

    @property
    def option(self) -> tuple[int, str]:
        """What was placed, and where."""
        return self.cell, self.symbol

    @property
    def trial(self) -> "Node | None":
        """The same placement on the same grid, if that was made before just to test it."""
        earlier = (one for one in self._alike() if one.step < self.step and not one.is_built_on)
        return next(earlier, None)

    @property
    def is_a_trial(self) -> bool:
        """Whether it was made just to test it, and was then made again."""
        return not self.is_built_on and any(one.step > self.step for one in self._alike())

    def _alike(self) -> "list[Node]":
        siblings = self.parent.children if self.parent else []
        return [one for one in siblings if one.option == self.option]

    def path(self) -> "Iterator[Node]":
        """Yield this node and then those above it, less the root."""
        node = self
        while node.parent:
            yield node
            node = node.parent


class SearchTree:
    """One search of one puzzle. Each part is worked out when it is first asked for."""

    def __init__(self, trace: Trace, rules: Rules, search: Place | None = None) -> None:
        """`search` is where the searching function is defined, if the lab has found that out."""
        self.trace = trace
        self.rules = rules
        self._search = search

    @property
    def root(self) -> Node:
        return self.tips[0]

    @cached_property
    def nodes(self) -> list[Node]:
        """The placements, in the order that they were made."""
        return [node for step, node in enumerate(self.tips) if step and node.step == step]

    @cached_property
    def tips(self) -> list[Node]:
        """For each step, the node at which the search then stood."""
        tips = [Node()]
        on_the_path: dict[int, Node] = {}
        leftovers: dict[int, Node] = {}
        along = self.rules.breaches_along("".join(self.trace.start), self.trace.writes)
        for (cell, symbol), breaches in zip(self.trace.writes, along, strict=True):
            step, tip = len(tips), tips[-1]
            while cell in on_the_path and tip.parent:  # a write to an earlier cell goes back to it
                tip.ended = step
                leftovers[tip.cell] = on_the_path.pop(tip.cell)
                tip = tip.parent
            leftovers.pop(cell, None)
            if symbol != self.rules.empty:
                node = Node(tip, cell, symbol, step, breaches, list(leftovers.values()))
                tip.children.append(node)
                tip = on_the_path[cell] = node
            tips.append(tip)
        for call in self.search_calls:
            node = tips[call.first_step]
            if node.call is None and not self._is_only_the_next_turn(call, node):
                node.call = call
        return tips

    @cached_property
    def search_functions(self) -> set[Place]:
        """The functions through which the search calls itself, by where they are defined."""
        if self._search is not None:
            return {self._search}
        writers = (site.call for site in self.trace.sites[:50] if site.call)
        writing = {call.defined for writer in writers for call in writer.stack()}
        return {
            call.defined
            for call in self.trace.calls
            if (call.defined in writing or not self.trace.writes) and calls_itself(call)
        }

    @cached_property
    def search_calls(self) -> list[Call]:
        """The calls of those functions, in the order that they began."""
        functions = self.search_functions
        return [call for call in self.trace.calls if call.defined in functions and not call.resumed]

    @property
    def outermost(self) -> Call | None:
        """The call that does the whole search, and whose result is its answer."""
        calls = self.trace.calls if self._search is None else self.search_calls
        return calls[0] if calls else None

    @cached_property
    def solutions(self) -> list[Node]:
        """The nodes whose grid is a solution, less those that were only trials."""
        grids = enumerate(self.trace.grids())
        steps = [step for step, cells in grids if self.rules.is_solution(cells)]
        nodes = [self.tips[step] for step in steps if self.tips[step].step == step]
        return [node for node in nodes if not node.is_a_trial]

    def cells(self, node: Node) -> str:
        """Return the grid as it was just after a placement."""
        return self.trace.cells_at(node.step)

    def are_alternatives(self, node: Node, sibling: Node) -> bool:
        """Return whether two placements on the same grid are tries at one choice.

        Where cells stay empty they always are, be the search by rows or by columns.
        """
        return node.cell == sibling.cell or bool(self.rules.one_in)

    def _is_only_the_next_turn(self, call: Call, node: Node) -> bool:
        """Return whether a call starts by changing the last placement, as a loop would."""
        writes = self.trace.writes[call.first_step : call.last_step]
        return bool(writes) and writes[0][0] == node.cell and bool(node.breaches)


def calls_itself(call: Call) -> bool:
    """Return whether a call was made from within another of the same function."""
    caller = call.parent
    for _ in range(NEAREST_CALLERS):
        if caller is None or caller.defined == call.defined:
            return caller is not None
        caller = caller.parent
    return False

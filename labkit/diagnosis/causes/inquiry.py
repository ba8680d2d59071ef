"""One violation under study: the recorded run, its window, and the way to make a trial run."""

import ast
from collections.abc import Callable, Iterable
from functools import cached_property

from labkit.diagnosis.causes.cause import Fact, Shown
from labkit.diagnosis.causes.containers import Containers
from labkit.diagnosis.causes.dataflow import Dataflow
from labkit.diagnosis.causes.reads import Reads
from labkit.diagnosis.causes.syntax import LOAD
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.recursion import recursions
from labkit.diagnosis.tree import SearchTree
from labkit.diagnosis.violation import Violation
from labkit.running.outline import called_name, outline_of
from labkit.running.submission import Submission
from labkit.running.trace import Call, Place

MOST_OPERANDS = 3


class Inquiry:
    """All that the questions about a cause are put to."""

    def __init__(
        self,
        violation: Violation,
        tree: SearchTree,
        submission: Submission,
        gets_further: Callable[[Value], bool],
    ) -> None:
        """`gets_further` tells whether the search gets nearer a solution if one test comes out
        the other way.
        """
        self.violation = violation
        self.tree = tree
        self.trace = tree.trace
        self.rules = tree.rules
        self.submission = submission
        self.flow = Dataflow(tree.trace, submission)
        self.syntax = self.flow.syntax
        self.reads = Reads(tree.trace, self.flow)
        self.gets_further = gets_further

    @cached_property
    def containers(self) -> Containers:
        return Containers(self.flow, self.reads, self._search_functions)

    @property
    def is_complete(self) -> bool:
        """Whether all values are there from when the violation began. A long run drops some."""
        is_cut_short = self.trace.is_out_of_values or self.violation.step > len(self.trace.writes)
        if not self.run or is_cut_short:
            return False
        first = self.flow.values[0]
        return first.number <= self.trace.first_evaluation or first.step < self.violation.since - 1

    @cached_property
    def run(self) -> list[Value]:
        """The values from when the program got the puzzle, up to the violation."""
        first, last = self.trace.first_evaluation, self.violation.step
        return [value for value in self.flow.values if value.number >= first and value.step <= last]

    @cached_property
    def search(self) -> list[Value]:
        """Those of them that were made within the search, if it has a call of its own."""
        if self.tree.outermost is None:
            return self.run
        inside = {None: False, self.tree.outermost: True}
        for call in self.trace.calls:
            inside.setdefault(call, inside[call.parent])
        return [value for value in self.run if inside[value.call]]

    @cached_property
    def window(self) -> list[Value]:
        """The values from when the violation began, less those made deeper in the search."""
        node = self.tree.tips[min(self.violation.since, len(self.tree.tips) - 1)]
        steps = {
            step
            for step in range(
                self.violation.since, min(self.violation.step + 1, len(self.tree.tips))
            )
            if node in (self.tree.tips[step], self.tree.tips[step].parent)
        }
        deeper = {child.call for child in node.children} - {None}
        return [
            value
            for value in self.search
            if value.step in steps and self.searcher(value.call) not in deeper
        ]

    @property
    def call(self) -> Call | None:
        """The call that the violation is about."""
        number = self.violation.call
        return (
            self.trace.calls[number]
            if number is not None and number < len(self.trace.calls)
            else None
        )

    @cached_property
    def _search_functions(self) -> set[Place]:
        """Those through which the search recursed or, if it never came to that, would have."""
        if not self.trace.writes and (self.violation.cell, self.violation.call) == (None, None):
            return set()  # it never began
        writers = [site.call for site in self.trace.sites[:1] if site.call]
        callers = (call for writer in writers for call in writer.stack())
        return self.tree.search_functions or {c.defined for c in callers if self.may_recurse(c)}

    def searcher(self, call: Call | None) -> Call | None:
        """Return the call of the search that a call is, or works for."""
        while call and call.defined not in self._search_functions:
            call = call.parent
        return call

    def is_search(self, call: Call | None) -> bool:
        return call is not None and call.defined in self._search_functions

    def verdict_around(self, call: Call | None) -> Call | None:
        """Return the helper that gave the search a yes or a no, if a call is it or works for it."""
        if call is None or self.may_recurse(call):
            return None
        asked = (one for one in call.stack() if one.parent and self.may_recurse(one.parent))
        helper = next(asked, None)
        return helper if helper and helper.result in ("True", "False") else None

    def may_recurse(self, call: Call) -> bool:
        """Return whether a call's function is written so that it can call itself."""
        outline = outline_of(self.submission)
        function = outline.function_at(call.returned_at if call.result else call.defined)
        return function is not None and outline.may_recurse(function)

    @cached_property
    def is_before_its_recursion(self) -> bool:
        """Whether a recursive search is written, and the run ended without coming to it."""
        outermost = self.tree.outermost
        is_written = outermost is not None and bool(recursions(self.submission, outermost.function))
        return is_written and not any(map(self.may_recurse, self.trace.calls))

    def is_a_stub(self, call: Call) -> bool:
        """Return whether a call gave a fixed answer, with no test, no write and no helper."""
        function = outline_of(self.submission).function_at(call.defined)
        if function is None or function.is_a_stub:
            return function is not None
        result = self.flow.result(call)
        is_idle = not (function.has_a_branch or call.children) and call.first_step == call.last_step
        return is_idle and result is not None and result.is_fixed

    def is_dropped(self, call: Call) -> bool:
        """Return whether a call was made by a statement that does nothing with its result."""
        file, line = call.called_at
        return any(
            call.function == called_name(node.value)
            for node in (self.syntax.nodes(file) if file else ())
            if isinstance(node, ast.Expr) and node.lineno == line
        )

    def writer(self, step: int) -> Call | None:
        """Return the call that made a write, counted from 1."""
        return self.trace.sites[step - 1].call if 0 < step <= len(self.trace.sites) else None

    def tests(self, values: Iterable[Value]) -> list[Value]:
        """Return those of some values on which an `if` or a loop branched."""
        return [value for value in values if self.syntax.is_test(value.node)]

    def is_a_status(self, value: Value) -> bool:
        """Return whether a value is an answer such as OK that was passed on, and is no cell."""
        return self.flow.is_a_code(value) and not (value.is_constant or self.reads.cells(value))

    def is_symbol(self, value: Value, symbol: str) -> bool:
        """Return whether a value is this symbol, as a text or as a number."""
        return value.seen.symbols == symbol and value.seen.kind in ("str", "int")

    def shown(self, value: Value) -> Shown:
        """Return a value with the code that it came from."""
        code = self.syntax.code(value.seen.file, value.node)
        return Shown(code, value.text, value.place)

    def operands(self, *values: Value) -> list[Shown]:
        """Return the names and calls in some expressions, each with what it came to."""
        found: dict[str, Shown] = {}
        waiting = list(reversed(values))
        while waiting:
            value = waiting.pop()
            is_plain = value.is_shown and value.seen.kind != "range"
            if not (isinstance(value.node, (*LOAD, ast.Call)) and is_plain):
                waiting += reversed(value.parts)
            elif not self._names_a_symbol(value):
                shown = self.shown(value)
                found.setdefault(shown.code, shown)
        return list(found.values())[:MOST_OPERANDS]

    def _names_a_symbol(self, value: Value) -> bool:
        """Return whether a value is a constant such as EMPTY, which needs no explaining."""
        name = ast.unparse(value.node).rpartition(".")[2]
        is_a_symbol = value.seen.kind == "str" and len(value.seen.symbols) == 1
        return is_a_symbol and name.isupper() and not self.flow.is_local(value)

    def outcome(self, test: Value) -> Fact:
        """Return the fact that an expression came to its value, with its operands."""
        if isinstance(test.node, ast.For):
            has_run = self.flow.count_of_turns(test.node, test) != 0
            return Fact("loop ended" if has_run else "empty loop", loop=test.place)
        if (numbers := test.numbers) is not None:
            data = {"items": self.shown(test), "operands": self.operands(*test.parts)}
            if not numbers:
                return Fact("empty range", **data)
            if abs(numbers.step) > 1 and len(numbers) < self.rules.size:
                return Fact("range in steps", numbers=list(map(str, numbers)), **data)
            return Fact("range", first=numbers[0], last=numbers[-1], **data)
        is_a_statement = isinstance(self.syntax.parent(test.node), ast.Expr)
        if isinstance(test.node, ast.stmt) or is_a_statement:
            statement = self.shown(test)
            operands = [one for one in self.operands(*test.parts) if one.code != statement.code]
            return Fact("ran", statement=statement, operands=operands)
        data = {"test": self.shown(test), "operands": self.operands(*_not_implied(test))}
        if test.seen.kind == "int" and self.syntax.is_condition(test.node):
            return Fact("number as a test", truth="true" if test.truth else "false", **data)
        if not test.is_shown and test.truth is not None:
            return Fact("object as a test", truth="true" if test.truth else "false", **data)
        return Fact("outcome", value=test, **data)


def _not_implied(test: Value) -> list[Value]:
    """Return a test's parts, less the calls that a true `and` or a false `or` already tells of."""
    if not isinstance(test.node, ast.BoolOp) or test.truth is isinstance(test.node.op, ast.Or):
        return test.parts
    return [part for part in test.parts if not (part.callee and part.seen.kind == "bool")]


def depth(value: Value) -> int:
    """Return how many calls were running when a value was made."""
    return sum(1 for _ in value.call.stack()) if value.call else 0

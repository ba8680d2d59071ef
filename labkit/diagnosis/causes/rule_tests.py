"""The tests and the reads by which a run could have noticed one broken rule."""

import ast
from collections.abc import Iterable, Sequence
from functools import cached_property

from labkit.diagnosis.causes import coverage
from labkit.diagnosis.causes.cause import Fact
from labkit.diagnosis.causes.coverage import Reads
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.objection import whole_condition
from labkit.diagnosis.causes.syntax import function_name, is_a_count
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.rules import Breach


class RuleTests:
    """Sorts some values: which test a rule, which went by the broken unit, and which read cells."""

    def __init__(self, inquiry: Inquiry, breach: Breach, values: Sequence[Value]) -> None:
        self.inquiry = inquiry
        self._flow = inquiry.flow
        self._behind = inquiry.reads.behind
        self.breach = breach
        self.values = values
        self.placed = inquiry.violation.cell  # None if the givens break the rule
        self.wanted = set(breach.cells) - {self.placed}  # the cells that a test had to read
        self.symbol = breach.text[breach.unit.cells.index(breach.cells[0])] if breach.text else ""

    @cached_property
    def of_cells(self) -> list[Value]:
        """The tests of cells, less those that only look for an empty one."""
        return [
            value
            for value in self.values
            if self._is_a_plain_test(value) and self._behind(value)
            if not (self._is_only_of_emptiness(value) or self._only_files_it(value))
        ]

    def _is_only_of_emptiness(self, test: Value) -> bool:
        """Return whether a test asks if a cell is empty, or goes by nothing but such answers."""
        if coverage.asks_if_empty(self.inquiry, test):
            return True
        reads = self.inquiry.reads.nearest(test)
        return bool(reads) and not any(self.is_more_than_a_look([read]) for read in reads)

    def _only_files_it(self, test: Value) -> bool:
        """Return whether a test is a container's own business, in a call whose result is unused."""
        site = self.inquiry.containers.outside(test)
        return site is not test and isinstance(self.inquiry.syntax.parent(site.node), ast.Expr)

    @cached_property
    def of_the_unit(self) -> list[Value]:
        """Those that went by the broken unit alone, or else by all of the cells to blame."""
        unit = set(self.breach.unit.cells)
        along = [test for test in self.of_cells if self._behind(test) <= unit]
        along = [test for test in along if not self._only_crosses_it(test)]
        return along or [test for test in self.of_cells if self._behind(test) >= unit]

    def _only_crosses_it(self, test: Value) -> bool:
        """Return whether a test was at work on another unit, which shares a cell with this one."""
        turns = self._flow.turns(test.node, test.frame)[:30]
        cells = set().union(*map(self._behind, turns))
        others = (unit for unit in self.inquiry.rules.units if unit != self.breach.unit)
        is_a_helper = not self.inquiry.is_search(test.call)
        is_of_another = any(cells <= set(unit.cells) for unit in others)
        return is_a_helper and is_of_another and not cells <= set(self.breach.unit.cells)

    @cached_property
    def reads_by_line(self) -> list[list[Value]]:
        """The reads of each line, less those of the search for an empty cell."""
        inquiry = self.inquiry
        scanning = {reads[0].node for reads in coverage.scans(inquiry, self.values)}
        one_of_each = {test.node: test for test in self.of_cells}.values()
        scanning -= {read.node for test in one_of_each for read in inquiry.reads.nearest(test)}
        scanning |= self._only_scanned(one_of_each)
        lines = coverage.by_line(inquiry, self.values)
        return [reads for reads in lines if reads[0].node not in scanning]

    def _only_scanned(self, tests: Iterable[Value]) -> set[ast.AST]:
        """Return the reads of whole lines in which nothing but an empty cell was looked for."""

        def lines_behind(values: Iterable[Value]) -> set[ast.AST]:
            inputs = (one for value in values for one in self._flow.inputs(value, most=20))
            return {one.node for one in inputs if len(self.inquiry.reads.cells(one)) > 1}

        asking = {v.node: v for v in self.values if coverage.asks_if_empty(self.inquiry, v)}
        return lines_behind(asking.values()) - lines_behind(tests)

    def _is_a_plain_test(self, value: Value) -> bool:
        """Return whether a value is a yes or no that a line works out itself, from no other."""
        node, syntax = value.node, self.inquiry.syntax
        if value.callee:
            return False
        if isinstance(node, ast.Compare):
            is_a_status = self.inquiry.is_a_status
            return not any(one.seen.kind == "bool" or is_a_status(one) for one in value.parts)
        if not isinstance(node, ast.Subscript | ast.BinOp | ast.Call):
            return False
        is_returned = isinstance(syntax.parent(node), ast.Return) and value.seen.kind == "bool"
        is_of_others = function_name(node) in ("all", "any", "bool")
        return (is_returned or syntax.is_condition(node)) and not is_of_others

    def is_more_than_a_look(self, reads: Reads) -> bool:
        """Return whether a line's cells went anywhere but into the search for an empty one."""
        whole = reads[0].whole
        return not (whole and coverage.asks_if_empty(self.inquiry, whole))

    def saw_it(self, test: Value) -> bool:
        """Return whether the whole condition around a test went by all the cells to blame."""
        return self.wanted <= self._behind(whole_condition(test))

    def only_feeds_a_count(self, test: Value) -> bool:
        """Return whether a test only picks the cells to count, where the rule is not of a count."""
        syntax = self.inquiry.syntax
        branch = syntax.parent(test.node)
        if not isinstance(branch, ast.If) or not all(map(is_a_count, branch.body)):
            return False
        return not (self.is_about_number or syntax.is_reset_in_its_loop(branch.body[0]))

    def feeds_a_run(self, test: Value) -> bool:
        """Return whether a test picks the cells for a count of those side by side."""
        syntax = self.inquiry.syntax
        branch = syntax.parent(test.node)
        counts = filter(is_a_count, branch.body) if isinstance(branch, ast.If) else ()
        return any(map(syntax.is_reset_in_its_loop, counts))

    def may_be_for_its_symbol(self, tests: Sequence[Value]) -> bool:
        named = {one for test in tests[-20:] for one in self._symbols_named(test)}
        return self.symbol in named or not named

    def _symbols_named(self, test: Value) -> set[str]:
        """Return the symbols that a test looks for, as opposed to those that it reads."""

        def named_in(values: Iterable[Value]) -> set[str]:
            texts = (value.seen.symbols for value in values if not self._behind(value))
            return {text[0] for text in texts if text} & set(self.inquiry.rules.symbols[1:])

        written = [value for value in test.within() if value.seen.kind == "str"]
        return named_in(written) or named_in(self._flow.inputs(test, most=30))

    def is_for_this_rule(self, test: Value) -> bool:
        """Return whether a test and the rule are both about a number of cells, or neither is."""
        return len(self.inquiry.rules.rules) == 1 or self.counts(test) == self.is_about_number

    @cached_property
    def is_about_number(self) -> bool:
        """Whether the rule would be broken even if no two of the cells were side by side."""
        rules, breach = self.inquiry.rules, self.breach
        when_spread_out = rules.broken_in(rules.empty.join(breach.text))
        return breach.rule in [rule for rule, _ in when_spread_out]

    def counts(self, test: Value) -> bool:
        """Return whether a test compares a number of cells, other than the length of a run."""
        if isinstance(self.inquiry.syntax.parent(test.node), ast.While):  # so it is of an index
            return False
        for operand in test.parts:
            if operand.seen.kind in ("int", "float") and self._behind(operand):
                made = self._flow.origin(operand)
                is_of_runs = any(len(part.seen.symbols) == 3 for part in made.parts[1:])
                return not (is_of_runs or self.inquiry.syntax.is_reset_in_its_loop(made.node))
        return False

    def not_read(self, read: Value) -> list[Fact]:
        """A line may test a placement just before it is made, or just after."""
        since = self.inquiry.violation.since
        around = [value for value in self.of_the_placing_call if since - 1 <= value.step <= since]
        return coverage.not_read(self.inquiry, [*self.values, *around], read.place, self.wanted)

    @cached_property
    def of_the_placing_call(self) -> list[Value]:
        """The values of the call of the search that made the placement, and of its helpers."""
        inquiry = self.inquiry
        call = inquiry.searcher(inquiry.writer(inquiry.violation.since))
        return [value for value in inquiry.run if inquiry.searcher(value.call) is call]

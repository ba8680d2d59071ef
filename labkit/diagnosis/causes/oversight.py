"""Why a broken rule was let through: which test had the job, and what it was shown."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from labkit.diagnosis.causes import coverage
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.objection import lost_objection, whole_condition
from labkit.diagnosis.causes.rule_tests import RuleTests
from labkit.diagnosis.causes.unread import UnreadCells
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call


class Oversight:
    """Asks what became of the tests that could have turned the search back."""

    def __init__(self, tests: RuleTests) -> None:
        self._tests = tests
        self._inquiry = tests.inquiry
        self._flow = tests.inquiry.flow
        self._breach = tests.breach
        self._placed = tests.placed
        self._wanted = tests.wanted
        self._behind = tests.inquiry.reads.behind
        self._symbol = tests.symbol

    def cause(self) -> Cause | None:
        """Return the cause, if it lies in how these values went along the broken unit."""
        if not self._inquiry.is_complete:
            return None
        for question in (
            self._stale_read,
            self.overruled,
            self._test_at_fault,
            UnreadCells(self._tests).short_read,
        ):
            if cause := question():
                return cause
        return None

    def _is_of_another_line(self, test: Value) -> bool:
        """Return whether a test that goes by many lines was then at work on another one."""
        if not self._behind(test) > set(self._breach.unit.cells):
            return False
        texts = (value.seen.symbols for value in self._flow.inputs(test, most=30))
        line = next((text for text in texts if len(text) == len(self._breach.text)), None)
        return line not in (None, self._breach.text)

    def overruled(self) -> Cause | None:
        """Find that a test objected to those cells, and that this was lost on its way."""
        seeing = [
            one
            for one in self._tests.of_the_unit
            if self._tests.saw_it(one) and self._could_object(one)
        ]
        return lost_objection(self._inquiry, seeing[::-1], self._symbol)  # the last has seen most

    def _could_object(self, test: Value) -> bool:
        """Return False for a test that only serves another rule than the broken one."""
        is_of_numbers = any(part.seen.kind in ("int", "float") for part in test.parts)
        if is_of_numbers and not self._tests.is_for_this_rule(test):
            return False
        if not self._tests.may_be_for_its_symbol([test]):
            return False
        if self._tests.is_about_number and self._tests.feeds_a_run(test):
            return False
        return not self._tests.only_feeds_a_count(test)

    def _stale_read(self) -> Cause | None:
        """Find that a test after a placement went by a line which was read before it."""
        inquiry = self._inquiry
        if self._placed is None or inquiry.trace.stored:
            return None
        for test in self._tests.of_the_unit:
            inputs = list(self._flow.inputs(test))
            reads = [one for one in inputs if one.seen.reads]
            if any(one.seen.kind == "list" for one in inputs):  # which may have been kept up since
                reads = [read for read in reads if read.step >= test.step - 1]
                reads = [read for read in reads if inquiry.is_search(inquiry.searcher(read.call))]
            is_after = test.step == inquiry.violation.since
            is_stale = all(read.step < test.step for read in reads)
            of_the_cell = [read for read in reads if self._placed in inquiry.reads.cells(read)]
            of_the_cell = [read for read in of_the_cell if self._tests.is_more_than_a_look([read])]
            if is_after and is_stale and of_the_cell:
                read = of_the_cell[0]
                return at(read, Fact("read too early", read=inquiry.shown(read), line=test.place))
        return None

    def _test_at_fault(self) -> Cause | None:
        """Find the test whose job this rule is, among those that were shown this unit."""
        inquiry = self._inquiry
        by_node: dict[ast.AST, list[Value]] = defaultdict(list)
        for test in self._tests.of_the_unit:
            if not (self._is_of_another_line(test) or self._tests.only_feeds_a_count(test)):
                by_node[test.node].append(test)
        is_a_pair = len(self._breach.cells) == 2  # which a test that saw neither is not about
        lines = [
            tests
            for tests in by_node.values()
            if any(map(self._tests.saw_it, tests)) or not is_a_pair
        ]
        fitting = [tests for tests in lines if is_a_pair or self._tests.is_for_this_rule(tests[-1])]
        if not fitting:
            return self._missing_test(lines[-1][-1]) if lines else None
        tests = max(reversed(fitting), key=self._promise)
        if not self._tests.may_be_for_its_symbol(tests) and (cause := self._read_astray(tests[-1])):
            return cause
        test = inquiry.containers.outside(max(reversed(tests), key=self._nearness))
        if cause := self._given_another_line(test) or self._left_before_its_symbol(test):
            return cause.after(*self._answer_of(test))
        if cause := self._loose_limit(test):
            return cause.after(*self._answer_of(test), inquiry.outcome(test))
        if self._tests.saw_it(test) or is_a_pair or not inquiry.syntax.loops(test.node):
            return at(test, *self._answer_of(test), inquiry.outcome(_with_its_line(test)))
        if any(map(self._tests.saw_it, tests)):
            return at(test, *self._answer_of(test))
        on_its_line = (one for one in self._tests.of_the_unit if one.place == test.place)
        begun = next(filter(self._began_on_those_cells, on_its_line), None)
        if begun is not None:  # so its loop is right
            read = (inquiry.reads.nearest(begun) or [begun])[0]
            return at(read, *self._answer_of(begun), inquiry.outcome(whole_condition(begun)))
        fact = Fact("never together", line=test.place)
        seen = set().union(*map(self._behind, tests))
        missing = min(self._wanted - seen or self._wanted)
        cause = coverage.why_not_read(inquiry, [*inquiry.reads.nearest(test), test], missing)
        return cause.after(*self._answer_of(test), fact)

    def _began_on_those_cells(self, test: Value) -> bool:
        """Return whether a test took the first of the cells to blame, and none but those."""
        cells = self._behind(whole_condition(test))
        return self._breach.cells[0] in cells and cells <= set(self._breach.cells)

    def _given_another_line(self, test: Value) -> Cause | None:
        """Find that a line was put together to try a symbol in, but is not as the unit would be."""
        for value in self._flow.inputs(test, most=30):
            line, made = value.seen.symbols, self._put_together(value)
            is_a_whole_line = len(line) >= len(self._breach.text) - 1 and self._behind(value)
            if is_a_whole_line and value.frame == test.frame and made:
                if made.frame == test.frame or self._breach.text in line:
                    return None
                data = {"line": line, "unit": self._breach.unit, "made": made.place}
                return at(made, Fact("other line", test=test.place, **data))
        return None

    def _put_together(self, line: Value) -> Value | None:
        """Return the sum of pieces that a line is, or else the last store into its list."""
        made = self._flow.origin(line)
        if isinstance(made.node, ast.BinOp):
            return made
        stores = [one for one in self._flow.changes(line) if isinstance(one.node, ast.Assign)]
        return stores[-1] if stores and not self._inquiry.trace.stored else None

    def _loose_limit(self, test: Value) -> Cause | None:
        """Find that a right count was held to a limit above it, which another line had set."""
        count = str(self._breach.text.count(self._symbol))
        if not self._tests.counts(test) or len(test.parts) != 2 or test.parts[0].text != count:
            return None
        limit = test.parts[1]
        store = self._flow.store(limit) if limit.text.isdigit() else None
        if store is None or int(limit.text) <= int(count):
            return None
        return at(store, Fact("set at", value=self._inquiry.shown(limit), made=store.place))

    def _left_before_its_symbol(self, test: Value) -> Cause | None:
        """Find that a loop over symbols, with the test inside, never came to the one to blame."""
        inquiry = self._inquiry
        for loop in inquiry.syntax.loops(test.node):
            turns = self._flow.turns(getattr(loop, "target", loop), test.frame)
            symbols = [turn.seen.symbols for turn in turns if not self._behind(turn)]
            is_over_symbols = symbols and all(turn.seen.kind == "str" for turn in turns)
            leaving = coverage.early_exit(inquiry, loop, test) if is_over_symbols else None
            if leaving and all(symbols) and self._symbol not in "".join(symbols):
                took = Fact("loop took", loop=turns[0].place, items=[turn.text for turn in turns])
                return at(leaving, took, Fact("left the loop", exit=leaving.place))
        return None

    def _promise(self, tests: Sequence[Value]) -> tuple[bool, ...]:
        """Return what speaks for a test: several cells, no other symbol, the cells to blame."""
        takes_several = any(len(self._behind(whole_condition(test))) > 1 for test in tests)
        return (
            takes_several,
            self._tests.may_be_for_its_symbol(tests),
            any(map(self._tests.saw_it, tests)),
        )

    def _nearness(self, test: Value) -> tuple[int, ...]:
        """Return what speaks for one run of a test: in the end, how many of the cells it got."""
        got = self._behind(whole_condition(test)) & set(self._breach.cells)
        return *self._promise([test]), len(got)

    def _answer_of(self, test: Value) -> list[Fact]:
        call = test.call
        is_a_helper = call and call.result and call.parent and not self._inquiry.is_search(call)
        return [Fact("returned", call=call)] if is_a_helper else []

    def _read_astray(self, other: Value) -> Cause | None:
        """Find that beside a test of this unit, the one for this rule went by other cells."""
        beside_it = [one for one in self._tests.of_cells if one.frame == other.frame]
        astray = [one for one in beside_it if not self._behind(one) <= set(self._breach.unit.cells)]
        astray = [one for one in astray if len(self._behind(one)) > 1]
        if astray and self._placed is not None and all(map(self._tests.is_for_this_rule, astray)):
            reads = self._inquiry.reads.nearest(astray[0])
            if reads and (facts := self._tests.not_read(reads[0])):
                return at(reads[0], *facts)
        return None

    def _missing_test(self, other: Value) -> Cause | None:
        """Return why the test for this rule saw other cells, or where one would have stood."""
        if cause := self._read_astray(other):
            return cause
        if site := self._helper_for_this_rule(other):
            if given_it := self._call_with_the_unit(site):
                return at_the_return(given_it)
            called = Fact("called with", call=site.callee, line=site.place)
            return at(site, called, Fact("not given", call=site.callee, unit=self._breach.unit))
        result = self._flow.result(other.call) if self._answer_of(other) else None
        if result is None:
            return None
        return at(result, Fact("returned at", call=other.call, line=result.place))

    def _helper_for_this_rule(self, other: Value) -> Value | None:
        """Return the last call, beside the one that made a test, of a helper that has this rule."""
        if other.call is None or not self._answer_of(other):
            return None
        for test in reversed(self._tests.of_cells):
            helper = test.call
            if helper is None or self._inquiry.is_search(helper):
                continue
            if helper.parent is not other.call.parent or helper.defined == other.call.defined:
                continue
            if self._tests.is_for_this_rule(test) and len(self._behind(test)) > 1:
                return self._flow.site(helper)
        return None

    def _call_with_the_unit(self, site: Value) -> Call | None:
        """Return a call of the same helper as at a site, whose arguments hold the broken unit."""
        unit = set(self._breach.unit.cells)
        for value in reversed(self._tests.values):
            call = value.callee
            is_alike = call and site.callee and call.defined == site.callee.defined
            if is_alike and any(self._behind(part) == unit for part in value.parts):
                return call
        return None


def _with_its_line(test: Value) -> Value:
    """Return a test with the `and` or `or` on its line, which may be what is wrong."""
    whole = test.whole
    is_joined = whole and isinstance(whole.node, ast.BoolOp) and whole.place == test.place
    return whole if whole and is_joined else test

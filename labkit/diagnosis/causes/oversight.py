"""Why a broken rule was let through: which test had the job, and what it was shown."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from labkit.diagnosis.causes import coverage
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.coverage import Reads, cells_of
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.objection import lost_objection, whole_condition
from labkit.diagnosis.causes.syntax import function_name, is_a_count
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.rules import Breach
from labkit.running.trace import Call


class Oversight:
    """The values that could have turned the search back from a broken rule."""

    def __init__(self, inquiry: Inquiry, breach: Breach, values: Sequence[Value]) -> None:
        self._inquiry = inquiry
        self._flow = inquiry.flow
        self._behind = inquiry.reads.behind
        self._breach = breach
        self._values = values
        self._placed = inquiry.violation.cell
        self._wanted = set(breach.cells) - {self._placed}
        self._symbol = breach.text[breach.unit.cells.index(breach.cells[0])] if breach.text else ""

    def cause(self) -> Cause | None:
        """Return the cause, if it lies in how these values went along the broken unit."""
        if not self._inquiry.is_complete:
            return None
        for question in (
            self._stale_read,
            self.overruled,
            self._test_at_fault,
            self._short_read,
        ):
            if cause := question():
                return cause
        return None

    @cached_property
    def _all_tests(self) -> list[Value]:
        """The tests of cells, less those that only look for an empty one."""
        return [
            value
            for value in self._values
            if self._is_a_plain_test(value) and self._behind(value)
            if not (self._is_only_of_emptiness(value) or self._only_files_it(value))
        ]

    def _is_only_of_emptiness(self, test: Value) -> bool:
        """Return whether a test asks if a cell is empty, or goes by nothing but such answers."""
        if coverage.asks_if_empty(self._inquiry, test):
            return True
        return not any(
            self._is_more_than_a_look([read]) for read in self._inquiry.reads.nearest(test)
        )

    def _only_files_it(self, test: Value) -> bool:
        """Return whether a test is a container's own business, in a call whose result is unused."""
        site = self._inquiry.containers.outside(test)
        return site is not test and isinstance(self._inquiry.syntax.parent(site.node), ast.Expr)

    @cached_property
    def _tests(self) -> list[Value]:
        """Those that went by the broken unit alone, or else by all of the cells to blame."""
        unit = set(self._breach.unit.cells)
        along = [test for test in self._all_tests if self._behind(test) <= unit]
        along = [test for test in along if not self._only_crosses_it(test)]
        return along or [test for test in self._all_tests if self._behind(test) >= unit]

    def _is_of_another_line(self, test: Value) -> bool:
        """Return whether a test that goes by many lines was then at work on another one."""
        if not self._behind(test) > set(self._breach.unit.cells):
            return False
        texts = (value.seen.symbols for value in self._flow.inputs(test, most=30))
        line = next((text for text in texts if len(text) == len(self._breach.text)), None)
        return line not in (None, self._breach.text)

    def _only_crosses_it(self, test: Value) -> bool:
        """Return whether a test was at work on another unit, which shares a cell with this one."""
        turns = self._flow.turns(test.node, test.frame)[:30]
        cells = set().union(*map(self._behind, turns))
        others = (unit for unit in self._inquiry.rules.units if unit != self._breach.unit)
        is_a_helper = not self._inquiry.is_search(test.call)
        is_of_another = any(cells <= set(unit.cells) for unit in others)
        return is_a_helper and is_of_another and not cells <= set(self._breach.unit.cells)

    @cached_property
    def _lines(self) -> list[list[Value]]:
        """The reads of each line, less those of the search for an empty cell."""
        inquiry = self._inquiry
        scanning = {reads[0].node for reads in coverage.scans(inquiry, self._values)}
        one_of_each = {test.node: test for test in self._all_tests}.values()
        scanning -= {read.node for test in one_of_each for read in inquiry.reads.nearest(test)}
        scanning |= self._only_scanned(one_of_each)
        lines = coverage.by_line(inquiry, self._values)
        return [reads for reads in lines if reads[0].node not in scanning]

    def _only_scanned(self, tests: Iterable[Value]) -> set[ast.AST]:
        """Return the reads of whole lines in which nothing but an empty cell was looked for."""

        def lines_behind(values: Iterable[Value]) -> set[ast.AST]:
            inputs = (one for value in values for one in self._flow.inputs(value, most=20))
            return {one.node for one in inputs if len(self._inquiry.reads.cells(one)) > 1}

        asking = {v.node: v for v in self._values if coverage.asks_if_empty(self._inquiry, v)}
        return lines_behind(asking.values()) - lines_behind(tests)

    def _is_a_plain_test(self, value: Value) -> bool:
        """Return whether a value is a yes or no that a line works out itself, from no other."""
        node, syntax = value.node, self._inquiry.syntax
        if value.callee:
            return False
        if isinstance(node, ast.Compare):
            is_a_status = self._inquiry.is_a_status
            return not any(one.seen.kind == "bool" or is_a_status(one) for one in value.parts)
        if not isinstance(node, ast.Subscript | ast.BinOp | ast.Call):
            return False
        is_returned = isinstance(syntax.parent(node), ast.Return) and value.seen.kind == "bool"
        is_of_others = function_name(node) in ("all", "any", "bool")
        return (is_returned or syntax.is_condition(node)) and not is_of_others

    def _saw_it(self, test: Value) -> bool:
        """Return whether the whole condition around a test went by all the cells to blame."""
        return self._wanted <= self._behind(whole_condition(test))

    def overruled(self) -> Cause | None:
        """Find that a test objected to those cells, and that this was lost on its way."""
        seeing = [one for one in self._tests if self._saw_it(one) and self._could_object(one)]
        return lost_objection(self._inquiry, seeing[::-1], self._symbol)  # the last has seen most

    def _could_object(self, test: Value) -> bool:
        """Return False for a test that only serves another rule than the broken one."""
        is_of_numbers = any(part.seen.kind in ("int", "float") for part in test.parts)
        if is_of_numbers and not self._is_for_this_rule(test):
            return False
        if not self._may_be_for_its_symbol([test]):
            return False
        if self._is_about_number and self._feeds_a_run(test):
            return False
        return not self._only_feeds_a_count(test)

    def _stale_read(self) -> Cause | None:
        """Find that a test after a placement went by a line which was read before it."""
        inquiry = self._inquiry
        if self._placed is None or inquiry.trace.stored:
            return None
        for test in self._tests:
            inputs = list(self._flow.inputs(test))
            reads = [one for one in inputs if one.seen.reads]
            if any(one.seen.kind == "list" for one in inputs):  # which may have been kept up since
                reads = [read for read in reads if read.step >= test.step - 1]
            is_after = test.step == inquiry.violation.since
            is_stale = all(read.step < test.step for read in reads)
            of_the_cell = [read for read in reads if self._placed in inquiry.reads.cells(read)]
            if is_after and is_stale and of_the_cell:
                read = of_the_cell[0]
                return at(read, Fact("read too early", read=inquiry.shown(read), line=test.place))
        return None

    def _test_at_fault(self) -> Cause | None:
        """Find the test whose job this rule is, among those that were shown this unit."""
        inquiry = self._inquiry
        by_node: dict[ast.AST, list[Value]] = defaultdict(list)
        for test in self._tests:
            if not (self._is_of_another_line(test) or self._only_feeds_a_count(test)):
                by_node[test.node].append(test)
        is_a_pair = len(self._breach.cells) == 2  # which a test that saw neither is not about
        lines = [
            tests for tests in by_node.values() if any(map(self._saw_it, tests)) or not is_a_pair
        ]
        fitting = [tests for tests in lines if is_a_pair or self._is_for_this_rule(tests[-1])]
        if not fitting:
            return self._missing_test(lines[-1][-1]) if lines else None
        tests = max(reversed(fitting), key=self._promise)
        if not self._may_be_for_its_symbol(tests) and (cause := self._read_astray(tests[-1])):
            return cause
        test = inquiry.containers.outside(max(reversed(tests), key=self._nearness))
        if cause := self._given_another_line(test) or self._left_before_its_symbol(test):
            return cause.after(*self._answer_of(test))
        if cause := self._loose_limit(test):
            return cause.after(*self._answer_of(test), inquiry.outcome(test))
        if self._saw_it(test) or is_a_pair or not inquiry.syntax.loops(test.node):
            return at(test, *self._answer_of(test), inquiry.outcome(_with_its_line(test)))
        if any(map(self._saw_it, tests)):
            return at(test, *self._answer_of(test))
        on_its_line = (one for one in self._tests if one.place == test.place)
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

    def _only_feeds_a_count(self, test: Value) -> bool:
        """Return whether a test only picks the cells to count, where the rule is not of a count."""
        syntax = self._inquiry.syntax
        branch = syntax.parent(test.node)
        if not isinstance(branch, ast.If) or not all(map(is_a_count, branch.body)):
            return False
        return not (self._is_about_number or syntax.is_reset_in_its_loop(branch.body[0]))

    def _feeds_a_run(self, test: Value) -> bool:
        """Return whether a test picks the cells for a count of those side by side."""
        syntax = self._inquiry.syntax
        branch = syntax.parent(test.node)
        counts = filter(is_a_count, branch.body) if isinstance(branch, ast.If) else ()
        return any(map(syntax.is_reset_in_its_loop, counts))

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
        if not self._counts(test) or len(test.parts) != 2 or test.parts[0].text != count:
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
        return takes_several, self._may_be_for_its_symbol(tests), any(map(self._saw_it, tests))

    def _may_be_for_its_symbol(self, tests: Sequence[Value]) -> bool:
        named = {one for test in tests[-20:] for one in self._symbols_named(test)}
        return self._symbol in named or not named

    def _nearness(self, test: Value) -> tuple[int, ...]:
        """Return what speaks for one run of a test: in the end, how many of the cells it got."""
        got = self._behind(whole_condition(test)) & set(self._breach.cells)
        return *self._promise([test]), len(got)

    def _symbols_named(self, test: Value) -> set[str]:
        """Return the symbols that a test looks for, as opposed to those that it reads."""

        def named_in(values: Iterable[Value]) -> set[str]:
            texts = (value.seen.symbols for value in values if not self._behind(value))
            return {text[0] for text in texts if text} & set(self._inquiry.rules.symbols[1:])

        written = [value for value in test.within() if value.seen.kind == "str"]
        return named_in(written) or named_in(self._flow.inputs(test, most=30))

    def _is_for_this_rule(self, test: Value) -> bool:
        """Return whether a test and the rule are both about a number of cells, or neither is."""
        return len(self._inquiry.rules.rules) == 1 or self._counts(test) == self._is_about_number

    @cached_property
    def _is_about_number(self) -> bool:
        """Whether the rule would be broken even if no two of the cells were side by side."""
        rules, breach = self._inquiry.rules, self._breach
        when_spread_out = rules.broken_in(rules.empty.join(breach.text))
        return breach.rule in [rule for rule, _ in when_spread_out]

    def _counts(self, test: Value) -> bool:
        """Return whether a test compares a number of cells, other than the length of a run."""
        if isinstance(self._inquiry.syntax.parent(test.node), ast.While):  # so it is of an index
            return False
        for operand in test.parts:
            if operand.seen.kind in ("int", "float") and self._behind(operand):
                made = self._flow.origin(operand)
                is_of_runs = any(len(part.seen.symbols) == 3 for part in made.parts[1:])
                return not (is_of_runs or self._inquiry.syntax.is_reset_in_its_loop(made.node))
        return False

    def _answer_of(self, test: Value) -> list[Fact]:
        call = test.call
        is_a_helper = call and call.result and call.parent and not self._inquiry.is_search(call)
        return [Fact("returned", call=call)] if is_a_helper else []

    def _read_astray(self, other: Value) -> Cause | None:
        """Find that beside a test of this unit, the one for this rule went by other cells."""
        beside_it = [one for one in self._all_tests if one.frame == other.frame]
        astray = [one for one in beside_it if not self._behind(one) <= set(self._breach.unit.cells)]
        astray = [one for one in astray if len(self._behind(one)) > 1]
        if astray and self._placed is not None and all(map(self._is_for_this_rule, astray)):
            reads = self._inquiry.reads.nearest(astray[0])
            if reads and (facts := self._not_read(reads[0])):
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
        for test in reversed(self._all_tests):
            helper = test.call
            if helper is None or self._inquiry.is_search(helper):
                continue
            if helper.parent is not other.call.parent or helper.defined == other.call.defined:
                continue
            if self._is_for_this_rule(test) and len(self._behind(test)) > 1:
                return self._flow.site(helper)
        return None

    def _call_with_the_unit(self, site: Value) -> Call | None:
        """Return a call of the same helper as at a site, whose arguments hold the broken unit."""
        unit = set(self._breach.unit.cells)
        for value in reversed(self._values):
            call = value.callee
            is_alike = call and site.callee and call.defined == site.callee.defined
            if is_alike and any(self._behind(part) == unit for part in value.parts):
                return call
        return None

    def _short_read(self) -> Cause | None:
        """See whether the line that reads along this kind of unit came to those cells."""
        inquiry, unit = self._inquiry, self._breach.unit
        lines = [reads for reads in self._lines if coverage.kind_of(inquiry, reads) == unit.kind]
        if not lines:
            return None
        of_the_grid = [reads for reads in lines if not inquiry.reads.is_of_a_copy(reads[0])]
        if not any(self._wanted <= set(cells_of(inquiry, reads)) for reads in of_the_grid):
            lines = of_the_grid or lines  # a helper cannot read what was never taken for it
        reads = max(
            reversed(lines), key=lambda one: len(set(cells_of(inquiry, one)) & set(unit.cells))
        )
        cells = set(cells_of(inquiry, reads))
        missing = sorted(self._wanted - cells)
        if not missing:
            return self._unit_left_out() or self._forgotten(reads)
        facts = self._not_read(reads[0])
        is_for_one_unit = self._placed is not None and len(cells) <= len(unit.cells)
        if not is_for_one_unit or cells <= set(unit.cells):
            nearest = self._of_calls_on_the_unit(reads) or reads
            return coverage.why_not_read(inquiry, nearest, missing[0]).after(*facts)
        for other in inquiry.rules.units:
            if facts and cells == set(other.cells):
                facts = [Fact("another unit", line=reads[0].place, unit=other, own=unit)]
        return self._wrong_unit(reads).after(*facts)

    def _of_calls_on_the_unit(self, reads: Reads) -> Reads:
        """Return the reads of those calls that read several cells, all of the broken unit."""
        read_in: dict[int, set[int]] = defaultdict(set)
        for read in reads:
            read_in[read.frame].update(self._inquiry.reads.cells(read))
        unit = set(self._breach.unit.cells)
        return [one for one in reads if len(read_in[one.frame]) > 2 and read_in[one.frame] <= unit]

    def _not_read(self, read: Value) -> list[Fact]:
        """A line may test a placement just before it is made, or just after."""
        since = self._inquiry.violation.since
        around = [value for value in self._of_the_placing_call if since - 1 <= value.step <= since]
        return coverage.not_read(self._inquiry, [*self._values, *around], read.place, self._wanted)

    @cached_property
    def _of_the_placing_call(self) -> list[Value]:
        """The values of the call of the search that made the placement, and of its helpers."""
        inquiry = self._inquiry
        call = inquiry.searcher(inquiry.writer(inquiry.violation.since))
        return [value for value in inquiry.run if inquiry.searcher(value.call) is call]

    def _unit_left_out(self) -> Cause | None:
        """Find that a helper was given units of this kind one at a time, but never this one."""
        inquiry, unit = self._inquiry, self._breach.unit
        alike = [set(one.cells) for one in inquiry.rules.units if one.kind == unit.kind]
        read_by: dict[Call | None, set[int]] = defaultdict(set)
        for read in (read for reads in self._lines for read in reads):
            read_by[read.call].update(inquiry.reads.cells(read))
        calls = [call for call, cells in read_by.items() if cells in alike]
        site = self._flow.site(calls[-1]) if calls[1:] and self._placed is None else None
        if site is None or any(cells <= set(unit.cells) for cells in read_by.values()):
            return None
        fact = Fact("never given", call=calls[-1], line=site.place, unit=unit)
        caller = self._flow.site(site.call)
        if inquiry.syntax.loops(site.node) or caller is None:
            return at(site, fact)
        return at(caller, fact)  # which chose the units

    def _forgotten(self, reads: Reads) -> Cause | None:
        """Return what became of the last of those cells, which was read but not objected to."""
        inquiry = self._inquiry
        *earlier, read = [one for one in reads if self._wanted & set(inquiry.reads.cells(one))]
        later = [test for test in self._tests if test.number > read.number]
        if not later or read not in inquiry.reads.nearest(later[0]):
            return self._stub_given(read)
        test = inquiry.containers.outside(later[0])
        tables = (part.seen.identity for part in test.parts if part.seen.identity)
        made = self._flow.made(next(tables, 0))
        if made and earlier and made.number > earlier[-1].number:
            return at(made, inquiry.outcome(test), Fact("made anew", made=made.place))
        return at(test, inquiry.outcome(test))

    def _stub_given(self, read: Value) -> Cause | None:
        """Find that a helper read some cells or was given them, and answered without a test."""
        for call in (read.whole.callee if read.whole else None, read.call):
            result = self._flow.result(call)
            is_fixed = result and result.parts and result.is_fixed
            is_tested = any(test.call is call for test in self._all_tests)
            if call and is_fixed and not is_tested and not self._inquiry.is_search(call):
                return at_the_return(call)
        return None

    def _wrong_unit(self, reads: Reads) -> Cause:
        """Return why a line read another unit: its own arithmetic, or what its caller gave it."""
        inquiry, unit = self._inquiry, self._breach.unit
        strays = [read for read in reads if not set(inquiry.reads.cells(read)) <= set(unit.cells)]
        read = strays[-1]
        cause = coverage.misplaced(inquiry, read, unit.cells)
        site = None if inquiry.is_search(read.call) else self._flow.site(read.call)
        beside_it = [one for one in self._lines if one[-1].frame == read.frame]
        if cause.place == read.place and site and not any(map(self._is_through, beside_it)):
            return at(site, Fact("called with", call=read.call, line=site.place))
        return cause

    @cached_property
    def has_looked(self) -> bool:
        """Whether some line read along this kind of unit, or read the cell that is repeated."""
        inquiry = self._inquiry
        for reads in self._lines:
            is_along_it = coverage.kind_of(inquiry, reads) == self._breach.unit.kind
            has_the_repeat = len(self._wanted) == 1 and self._wanted <= {*cells_of(inquiry, reads)}
            if is_along_it or has_the_repeat:
                return True
        return False

    def never_asked(self) -> Cause | None:
        """Find where other units were tested, and this one was not."""
        inquiry, unit = self._inquiry, self._breach.unit
        if not inquiry.is_complete or self.has_looked:
            return None
        facts = [] if self._may_have_been_tested else [Fact("never tested", unit=unit)]
        outside = (one for one in self._values if inquiry.containers.outside(one) is one)
        if self._lines and (test := next(filter(self._skipped_a_call, outside), None)):
            return at(test, *facts, Fact("short circuit", test=inquiry.shown(test)))
        lines = [reads for reads in self._lines if len(set(cells_of(inquiry, reads))) > 1]
        lines = [reads for reads in lines if not inquiry.reads.is_of_a_copy(reads[0])] or lines
        if not lines or not any(map(self._is_more_than_a_look, lines)):
            return None
        astray = [one for one in lines if self._placed is not None and not self._is_through(one)]
        if not astray and (twin := self._second_of_a_kind(lines)):
            return at(twin[-1], *facts)
        read = (astray or lines)[-1][-1]
        if not astray and len(lines) > 1:  # so go up to the function that calls them all
            kind = coverage.kind_of(inquiry, lines[-1])
            of_others = [one for one in lines if coverage.kind_of(inquiry, one) != kind]
            other = (of_others or lines[:-1])[-1][-1]
            while not _is_within(other, read) and (site := self._flow.site(read.call)):
                read = site
        elif not astray and read.call and len(read.call.arguments) == 2:  # it was given one index
            read = self._flow.site(read.call) or read
        return at(read, *facts)

    def _second_of_a_kind(self, lines: Sequence[Reads]) -> Reads | None:
        """Return a line that reads the same cells as an earlier one, as a copied test would."""
        kinds = [coverage.kind_of(self._inquiry, reads) for reads in lines]
        cells = [cells_of(self._inquiry, reads) for reads in lines]
        twins = (reads for index, reads in enumerate(lines) if cells[index] in cells[:index])
        return next(twins, None) if len(set(kinds)) > 1 else None

    @property
    def _may_have_been_tested(self) -> bool:
        """Whether two cells that clash were read as a test would read them, for any purpose."""
        inquiry = self._inquiry
        if len(self._breach.cells) > 2:
            return False
        if self._placed is not None:
            return self._wanted <= set(cells_of(inquiry, self._of_the_placing_call))
        return any(
            coverage.kind_of(inquiry, reads) == self._breach.unit.kind
            for reads in coverage.by_line(inquiry, self._values)
            if self._wanted <= set(cells_of(inquiry, reads))
        )

    def _is_more_than_a_look(self, reads: Reads) -> bool:
        """Return whether a line's cells went anywhere but into the search for an empty one."""
        whole = reads[0].whole
        return not (whole and coverage.asks_if_empty(self._inquiry, whole))

    def _skipped_a_call(self, value: Value) -> bool:
        """Return whether an `and` or an `or` about cells was settled before one of its calls."""
        if not isinstance(value.node, ast.BoolOp) or not value.parts:
            return False
        skipped = [
            node for rest in value.node.values[len(value.parts) :] for node in ast.walk(rest)
        ]
        asked = value.parts[-1].within()
        return (
            any(isinstance(node, ast.Call) for node in skipped)
            and any(part.callee or part.seen.reads for part in asked)
            and not any(self._inquiry.is_search(part.callee) for part in asked)
            and not coverage.asks_if_empty(self._inquiry, value.parts[-1])
        )

    def _is_through(self, reads: Reads) -> bool:
        """Return whether a line read only within a unit of the cell that was placed."""
        cells = set(cells_of(self._inquiry, reads))
        units = self._inquiry.rules.units_of[self._placed or 0]
        return any(cells <= set(unit.cells) for unit in units)


def _with_its_line(test: Value) -> Value:
    """Return a test with the `and` or `or` on its line, which may be what is wrong."""
    whole = test.whole
    is_joined = whole and isinstance(whole.node, ast.BoolOp) and whole.place == test.place
    return whole if whole and is_joined else test


def _is_within(value: Value, other: Value) -> bool:
    """Return whether a value was made in the same call as another, or in one below it."""
    return other.call is None or (value.call is not None and other.call in value.call.stack())

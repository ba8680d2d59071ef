"""Why a broken rule was let through, where no test was shown its cells."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from labkit.diagnosis.causes import coverage
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_call, at_the_return
from labkit.diagnosis.causes.coverage import Reads, cells_of
from labkit.diagnosis.causes.rule_tests import RuleTests
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call


class UnreadCells:
    """Asks which line should have read the cells to blame, and what it read in their place."""

    def __init__(self, tests: RuleTests) -> None:
        self._tests = tests
        self._inquiry = tests.inquiry
        self._flow = tests.inquiry.flow
        self._breach = tests.breach
        self._placed = tests.placed
        self._wanted = tests.wanted

    def short_read(self) -> Cause | None:
        """See whether the line that reads along this kind of unit came to those cells."""
        inquiry, unit = self._inquiry, self._breach.unit
        lines = [
            reads
            for reads in self._tests.reads_by_line
            if coverage.kind_of(inquiry, reads) == unit.kind
        ]
        if not any(map(self._tests.is_more_than_a_look, lines)):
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
        facts = self._tests.not_read(reads[0])
        is_for_one_unit = self._placed is not None and len(cells) <= len(unit.cells)
        if not is_for_one_unit or cells <= set(unit.cells):
            nearest = self._of_calls_on_the_unit(reads) or self._of_its_turn(reads) or reads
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

    def _of_its_turn(self, reads: Reads) -> Reads:
        """Return the reads within the broken unit, so that its turn of a loop is the one told."""
        unit = set(self._breach.unit.cells)
        return [one for one in reads if set(self._inquiry.reads.cells(one)) <= unit]

    def _unit_left_out(self) -> Cause | None:
        """Find that a helper was given units of this kind one at a time, but never this one."""
        inquiry, unit = self._inquiry, self._breach.unit
        alike = [set(one.cells) for one in inquiry.rules.units if one.kind == unit.kind]
        read_by: dict[Call | None, set[int]] = defaultdict(set)
        for read in (read for reads in self._tests.reads_by_line for read in reads):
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
        later = [test for test in self._tests.of_the_unit if test.number > read.number]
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
            is_tested = any(test.call is call for test in self._tests.of_cells)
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
        beside_it = [one for one in self._tests.reads_by_line if one[-1].frame == read.frame]
        is_sent_there = cause.place == read.place and not any(map(self._is_through, beside_it))
        if is_sent_there and site and site.callee:
            return at_the_call(site.callee)
        return cause

    @cached_property
    def has_looked(self) -> bool:
        """Whether some line read along this kind of unit, or read the cell that is repeated."""
        inquiry = self._inquiry
        for reads in self._tests.reads_by_line:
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
        outside = [one for one in self._tests.values if inquiry.containers.outside(one) is one]
        if self._placed is not None:  # then any earlier run of a test was about another symbol
            outside = list({one.node: one for one in outside}.values())
        if self._tests.reads_by_line and (
            test := next(filter(self._skipped_a_call, outside), None)
        ):
            return at(test, *facts, Fact("short circuit", test=inquiry.shown(test)))
        lines = [
            reads for reads in self._tests.reads_by_line if len(set(cells_of(inquiry, reads))) > 1
        ]
        lines = [reads for reads in lines if not inquiry.reads.is_of_a_copy(reads[0])] or lines
        if not lines or not any(map(self._tests.is_more_than_a_look, lines)):
            return None
        astray = [one for one in lines if self._placed is not None and not self._is_through(one)]
        if not astray and (twin := self._second_of_a_kind(lines)):
            is_shared = sum(one[0].node is twin[0].node for one in lines) > 1
            site = self._flow.site(twin[-1].call) if is_shared else None  # of a helper for both
            read = site or twin[-1]
            return at(read, *facts, Fact("read again", line=read.place))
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
        """Whether its line was handed on, or two cells that clash were read as a test would."""
        inquiry = self._inquiry
        given = (part for value in self._tests.values if value.callee for part in value.parts)
        if any(part.seen.symbols == self._breach.text for part in given):
            return True
        if len(self._breach.cells) > 2:
            return False
        if self._placed is not None:
            return self._wanted <= set(cells_of(inquiry, self._tests.of_the_placing_call))
        return any(
            coverage.kind_of(inquiry, reads) == self._breach.unit.kind
            for reads in coverage.by_line(inquiry, self._tests.values)
            if self._wanted <= set(cells_of(inquiry, reads))
        )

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


def _is_within(value: Value, other: Value) -> bool:
    """Return whether a value was made in the same call as another, or in one below it."""
    return other.call is None or (value.call is not None and other.call in value.call.stack())

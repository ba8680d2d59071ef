"""Why a broken rule was let through: which test had the job, and what it was shown."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from labkit.diagnosis.causes import coverage
from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.containers import Containers
from labkit.diagnosis.causes.dataflow import Dataflow
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import Syntax
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.rules import Breach
from labkit.diagnosis.tree import SearchTree

Job = tuple[str, str]  # a rule, and the symbol that broke it
Spot = tuple[int, int]  # of a node in its file: its line and column


class Oversight:
    """The values that could have turned the search back from a broken rule."""

    def __init__(
        self, inquiry: Inquiry, containers: Containers, breach: Breach, values: Sequence[Value]
    ) -> None:
        self._inquiry = inquiry
        self._containers = containers
        self._breach = breach
        self._values = values
        self._wanted = {cell for cell in breach.cells if cell != inquiry.violation.cell}
        self._lines = [
            reads
            for reads in coverage.by_line(inquiry, values)
            if not coverage.looks_for_an_empty_cell(inquiry, reads[0])
        ]
        self._tests = [value for value in values if self._is_a_test_of_the_unit(value)]

    def cause(self) -> Cause | None:
        """Return the cause, or None if nothing at all was asked about the grid."""
        return (
            self._overruled() or self._test_at_fault() or self._short_read() or self._never_asked()
        )

    def _is_a_test_of_the_unit(self, value: Value) -> bool:
        if not is_a_plain_test(self._inquiry.syntax, value):
            return False
        cells = self._inquiry.reads.behind(value)
        is_about_emptiness = any(
            coverage.looks_for_an_empty_cell(self._inquiry, part) for part in value.parts
        )
        return bool(cells) and cells <= set(self._breach.unit.cells) and not is_about_emptiness

    def _saw_it(self, value: Value) -> bool:
        """Return whether the whole condition around a value went by all the cells to blame."""
        while value.whole and isinstance(value.whole.node, ast.BoolOp | ast.UnaryOp):
            value = value.whole
        return self._wanted <= self._inquiry.reads.behind(value)

    def _overruled(self) -> Cause | None:
        """Find an answer about those cells that was dropped, or outweighed by another."""
        inquiry = self._inquiry
        calls = {
            call
            for test in self._tests
            if self._saw_it(test) and test.call
            for call in test.call.stack()
        }
        answers = [
            v
            for v in self._values
            if v.callee in calls and v.seen.kind == "bool" and not inquiry.is_search(v.callee)
        ]
        inline = [
            test
            for test in self._tests
            if self._wanted <= inquiry.reads.behind(test) and len(self._wanted) > 1
        ]
        for answer in [*answers, *inline]:
            operand = (
                answer.whole
                if answer.whole and isinstance(answer.whole.node, ast.UnaryOp)
                else answer
            )
            whole = operand.whole
            if whole is None or self._containers.use_around(whole):
                continue
            if isinstance(whole.node, ast.Expr):
                return at(whole, Fact("result unused", call=answer.callee, line=whole.place))
            recurses = any(inquiry.is_search(part.callee) for part in whole.within())
            if isinstance(whole.node, ast.BoolOp) and operand.truth != whole.truth and not recurses:
                return at(whole, inquiry.outcome(whole))
            if isinstance(whole.node, ast.Assign) and (later := self._overwriting(whole)):
                return at(later, Fact("overwritten", value=inquiry.shown(answer), line=later.place))
        return None

    def _overwriting(self, store: Value) -> Value | None:
        """Return the statement that gave a variable another verdict before it was ever read."""
        flow = self._inquiry.flow
        for value in flow.frame(store):
            if value.number > store.number and flow.store(value) is store:
                return None
            is_the_same = value.number > store.number and flow.locations_set(
                value
            ) == flow.locations_set(store)
            if is_the_same and value.parts and value.parts[0].truth != store.parts[0].truth:
                return value
        return None

    def _test_at_fault(self) -> Cause | None:
        """Find the test whose job this rule is, if it was shown this unit."""
        inquiry, breach = self._inquiry, self._breach
        by_node: dict[ast.AST, list[Value]] = defaultdict(list)
        for test in self._tests:
            by_node[test.node].append(test)
        seeing = {
            node: [test for test in tests if self._saw_it(test)] for node, tests in by_node.items()
        }
        jobs = _jobs(inquiry) if len(inquiry.rules.rules) > 1 and by_node else {}
        job = breach.rule, breach.text[breach.unit.cells.index(breach.cells[0])]

        def distance(node: ast.AST) -> int:
            known = jobs.get(_spot(node), set())
            if job in known:
                return 0
            if not known:
                return 1 if seeing[node] else 4
            return 2 if breach.rule in {rule for rule, _ in known} else 3

        node = min(by_node, key=distance, default=None)
        if node is None or distance(node) == 4:
            return None
        test = self._containers.outside((seeing[node] or by_node[node])[-1])
        returned = (
            [Fact("returned", call=test.call)]
            if test.call and test.call.result and not inquiry.is_search(test.call)
            else []
        )
        if distance(node) == 3:
            result = inquiry.flow.result(test.call) or test
            return (
                at(result, Fact("returned at", call=test.call, line=result.place))
                if test.call and test.call.result
                else at(test)
            )
        if distance(node) == 0 and not seeing[node]:
            reads = inquiry.reads.nearest(test)
            cells = set().union(*map(inquiry.reads.behind, by_node[node]))
            missing = sorted(self._wanted - cells) or sorted(self._wanted)
            fact = Fact("never together", line=test.place, cells=sorted(self._wanted))
            return coverage.why_not_read(inquiry, [*reads, test], missing).after(*returned, fact)
        return at(test, *returned, inquiry.outcome(test))

    def _short_read(self) -> Cause | None:
        """See whether the line that reads along this kind of unit came to those cells."""
        inquiry, unit = self._inquiry, self._breach.unit
        lines = [reads for reads in self._lines if coverage.kind_of(inquiry, reads) == unit.kind]
        lines = [reads for reads in lines if any(self._is_tested(read) for read in reads[:20])]
        if not lines:
            return None
        reads = max(
            lines, key=lambda reads: len(set(coverage.cells_of(inquiry, reads)) & set(unit.cells))
        )
        cells = coverage.cells_of(inquiry, reads)
        missing = sorted(self._wanted - set(cells))
        if not missing:
            return self._forgotten(reads)
        fact = Fact("never looked at", line=reads[0].place, cells=missing)
        is_about_one_unit = inquiry.violation.cell is not None and len(set(cells)) <= len(
            unit.cells
        )
        if is_about_one_unit and not set(cells) <= set(unit.cells):
            return self._wrong_unit(reads).after(fact)
        return coverage.why_not_read(inquiry, reads, missing).after(fact)

    def _is_tested(self, read: Value) -> bool:
        """Return False for a read that is only copied or printed."""
        return (
            read.outermost().seen.kind != "NoneType"
            or not isinstance(read.outermost().node, ast.Expr)
            or bool(read.whole and read.whole.callee)
            or bool(self._inquiry.flow.objects_changed(read.outermost()))
        )

    def _forgotten(self, reads: list[Value]) -> Cause:
        """Return what became of the last of those cells, which was read but never objected to."""
        inquiry = self._inquiry
        read = [read for read in reads if self._wanted & set(inquiry.reads.cells(read))][-1]
        later = [
            test
            for test in self._tests
            if test.number > read.number and read in inquiry.reads.nearest(test)
        ]
        if not later:
            return at(read, Fact("read but not tested", read=inquiry.shown(read)))
        test = self._containers.outside(later[0])
        tables = [
            part
            for part in test.parts
            if part.seen.identity and not inquiry.reads.holds_a_cell(part.seen.identity)
        ]
        made = inquiry.flow.made(tables[0].seen.identity) if tables else None
        earlier = [
            one
            for one in reads
            if one.number < read.number and self._wanted & set(inquiry.reads.cells(one))
        ]
        if made and earlier and made.number > earlier[-1].number:
            return at(made, inquiry.outcome(test), Fact("made anew", made=made.place))
        return at(test, inquiry.outcome(test))

    def _wrong_unit(self, reads: list[Value]) -> Cause:
        """Return why a line read another unit: its own arithmetic, or what its caller gave it."""
        inquiry, read = self._inquiry, reads[-1]
        cause = coverage.misplaced(inquiry, reads, self._breach.unit.cells)
        site = inquiry.flow.site(read.call)
        own = [one for one in self._lines if one[0].frame == read.frame]
        any_is_right = any(inquiry.violation.cell in coverage.cells_of(inquiry, one) for one in own)
        if (
            cause.place == read.place
            and site
            and not any_is_right
            and not inquiry.is_search(read.call)
        ):
            return at(site, Fact("called with", call=read.call, line=site.place))
        return cause

    def _never_asked(self) -> Cause | None:
        """Find where other units were tested, and this one was not."""
        inquiry, unit, placed = self._inquiry, self._breach.unit, self._inquiry.violation.cell
        fact = Fact("never tested", unit=unit)
        for value in self._values:
            if isinstance(value.node, ast.BoolOp) and len(value.parts) < len(value.node.values):
                skipped = value.node.values[len(value.parts) :]
                has_a_call = any(
                    isinstance(n, ast.Call) for node in skipped for n in ast.walk(node)
                )
                asks = any(part.callee or part.seen.reads for part in value.within())
                if has_a_call and asks and not inquiry.is_search(value.parts[-1].callee):
                    return at(value, fact, Fact("short circuit", test=inquiry.shown(value)))
        lines = [reads for reads in self._lines if len(set(coverage.cells_of(inquiry, reads))) > 1]
        if not lines:
            return None
        astray = [
            reads for reads in lines if placed is not None and not self._is_through(reads, placed)
        ]
        read = (astray or lines)[-1][-1]
        frames = {reads[-1].frame for reads in lines}
        site = inquiry.flow.site(read.call)
        if site and not astray and len(frames) > 1 and not inquiry.is_search(read.call):
            read = site
        return at(read, fact, Fact("last look", line=read.place))

    def _is_through(self, reads: list[Value], cell: int) -> bool:
        cells = set(coverage.cells_of(self._inquiry, reads))
        return any(cells <= set(unit.cells) for unit in self._inquiry.rules.units_of[cell])


def is_a_plain_test(syntax: Syntax, value: Value) -> bool:
    """Return whether a value is a yes or no that the line works out itself, from no other such."""
    if value.callee or isinstance(value.node, ast.BoolOp | ast.UnaryOp | ast.Constant | ast.stmt):
        return False
    if isinstance(value.node, ast.Compare):
        return not any(part.seen.kind == "bool" and part.callee for part in value.parts)
    is_returned = isinstance(syntax.parent(value.node), ast.Return) and value.seen.kind == "bool"
    is_a_lookup = isinstance(value.node, ast.Subscript | ast.BinOp | ast.Call)
    is_of_others = getattr(getattr(value.node, "func", None), "id", "") in ("all", "any")
    return is_a_lookup and not is_of_others and (is_returned or syntax.is_condition(value.node))


def _jobs(inquiry: Inquiry) -> dict[Spot, set[Job]]:
    """Return the rules that each test was seen to object to, in a run that meets them all.

    A test objects when it comes out in a way that it never does while the rules are kept.
    """
    tree = inquiry.sample()
    if tree is None:
        return {}
    flow = Dataflow(tree.trace, inquiry.submission)
    broken = _broken_by_frame(tree, flow)
    usual, objections = set(), defaultdict(list)
    for value in flow.values:
        if is_a_plain_test(flow.syntax, value):
            outcome = _spot(value.node), value.truth
            jobs = broken.get(value.frame)
            if jobs is None:
                jobs = {_job(breach) for breach in tree.tips[value.step].breaches}
            if not jobs:
                usual.add(outcome)
            objections[outcome].append(jobs)
    found: dict[Spot, set[Job]] = {}
    for (spot, truth), occasions in objections.items():
        if (spot, truth) not in usual and (spot, not truth) in usual:
            rules = set.intersection(*({rule for rule, _ in jobs} for jobs in occasions))
            found[spot] = {
                job for jobs in occasions for job in jobs if job[0] in rules or not rules
            }
    return found


def _broken_by_frame(tree: SearchTree, flow: Dataflow) -> dict[int, set[Job]]:
    """Return the rules that are broken by the line which each call was given, if it was."""
    found: dict[int, set[Job]] = {}
    for value in flow.values:
        is_a_line = len(value.seen.symbols) == tree.rules.size
        if is_a_line and value.frame not in found and flow.argument(value):
            found[value.frame] = set(tree.rules.broken_in(value.seen.symbols))
    return found


def _job(breach: Breach) -> Job:
    return breach.rule, breach.text[breach.unit.cells.index(breach.cells[0])]


def _spot(node: ast.AST) -> Spot:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)

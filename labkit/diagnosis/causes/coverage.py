"""Why a line read other cells than it should have, or never came to a cell."""

import ast
from collections.abc import Iterable, Sequence
from itertools import pairwise

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import line_of
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Place

CALLERS_TO_ASK = 3


def by_line(inquiry: Inquiry, values: Iterable[Value]) -> list[list[Value]]:
    """Return the reads among some values, grouped by the expression that made them."""
    groups: dict[ast.AST, list[Value]] = {}
    for value in values:
        if inquiry.reads.is_direct(value):
            groups.setdefault(value.node, []).append(value)
    return list(groups.values())


def cells_of(inquiry: Inquiry, reads: Iterable[Value]) -> list[int]:
    """Return the cells of some reads, in the order that they were read."""
    return [cell for read in reads for cell in inquiry.reads.cells(read)]


def kind_of(inquiry: Inquiry, reads: Sequence[Value]) -> str:
    """Return the kind of unit along which a line reads, or "" if that does not show."""
    cells, rules = cells_of(inquiry, reads), inquiry.rules
    pairs = [pair for pair in pairwise(cells) if pair[0] != pair[1]]
    if not pairs and inquiry.violation.cell is not None:
        pairs = [(inquiry.violation.cell, cell) for cell in cells]
    shared = [u.kind for first, second in pairs for u in rules.units_of[first] if second in u.cells]
    return max(dict.fromkeys(shared), key=shared.count, default="")


def looks_for_an_empty_cell(inquiry: Inquiry, read: Value) -> bool:
    """Return whether a read is only compared with the empty symbol."""
    test = read.whole
    if test is None:
        return False
    others = [part for part in test.parts if part is not read]
    is_asked = isinstance(test.node, ast.Compare) or getattr(
        getattr(test.node, "func", None), "attr", ""
    ) in ("index", "find")
    blanks = (inquiry.is_symbol(one, inquiry.rules.empty) or one.text == "None" for one in others)
    return is_asked and bool(others) and all(blanks)


def unseen_empty_cell(inquiry: Inquiry, values: Sequence[Value], cell: int) -> Cause | None:
    """Find that the search for the next empty cell never came to this one."""
    scans = [
        reads for reads in by_line(inquiry, values) if looks_for_an_empty_cell(inquiry, reads[0])
    ]
    scans = [reads for reads in scans if len(set(cells_of(inquiry, reads))) > 1]
    if not scans:
        return None
    reads = [read for read in scans[0] if read.frame == scans[0][-1].frame]
    reads = reads if inquiry.syntax.loops(reads[0].node) else scans[0]
    if cell in cells_of(inquiry, reads):
        return None
    fact = Fact("never looked at", line=reads[0].place, cells=[cell])
    return why_not_read(inquiry, reads, [cell]).after(fact)


def why_not_read(inquiry: Inquiry, reads: Sequence[Value], missing: Sequence[int]) -> Cause:
    """Return the loop that ended too soon, or what sent it to the wrong cells."""
    last = reads[-1]
    for _ in range(CALLERS_TO_ASK):
        if inquiry.syntax.loops(last.node):
            break
        site = inquiry.flow.site(last.call)
        if site is None or inquiry.is_search(last.call):
            return at(reads[-1])
        last = site
    loops = inquiry.syntax.loops(last.node)
    if not loops:
        return at(reads[-1])
    if leaving := early_exit(inquiry, loops[-1], last):
        return at(leaving, Fact("left the loop", exit=leaving.place, loop=_place(last, loops[-1])))
    loop = _loop_of_the_missing(inquiry, loops, last, cells_of(inquiry, reads), missing[0])
    return _loop_cause(inquiry, loop, last)


def misplaced(inquiry: Inquiry, reads: Sequence[Value], wanted: Sequence[int]) -> Cause:
    """Return what sent a line to other cells than the wanted ones."""
    read, size = reads[-1], inquiry.rules.size
    cells = cells_of(inquiry, reads)
    is_off_by_rows = not {cell // size for cell in cells} <= {cell // size for cell in wanted}
    indexes = [
        part
        for part in read.within()[1:]
        if part.seen.kind == "int"
        and part.whole is read
        or part.seen.kind == "int"
        and part.whole
        and part.whole.seen.kind != "int"
    ]
    indexes.sort(key=lambda index: index.number)
    chosen = indexes[:1] if is_off_by_rows else indexes[-1:]
    for index in [*chosen, *indexes]:
        for value in inquiry.flow.inputs(index):
            made = inquiry.flow.copied_from(value) if isinstance(value.node, ast.Assign) else None
            if made and isinstance(made.node, ast.BinOp | ast.Tuple) and value.frame == read.frame:
                return at(value, inquiry.outcome(made))
    for loop in reversed(inquiry.syntax.loops(read.node)):
        items = inquiry.flow.latest(getattr(loop, "iter", loop), read)
        if items and any(isinstance(part.node, ast.BinOp) for part in items.within()):
            return _loop_cause(inquiry, loop, read)
    return at(read)


def early_exit(inquiry: Inquiry, loop: ast.AST, inside: Value) -> Value | None:
    """Return the `return` or `break` by which a loop was left after this value."""
    later = [value for value in inquiry.flow.frame(inside) if value.number >= inside.number]
    for value in later:
        if value.node is loop:
            return None
        loops = inquiry.syntax.loops(value.node)
        if isinstance(value.node, ast.Return) and loop in loops:
            return value
        if isinstance(value.node, ast.Break) and loops[:1] == [loop]:
            return value
    return None


def _loop_of_the_missing(
    inquiry: Inquiry, loops: Sequence[ast.AST], last: Value, cells: list[int], missing: int
) -> ast.AST:
    """Return the inner of two loops if it is the one that stops short of a cell."""
    size = inquiry.rules.size
    steps = [second - first for first, second in pairwise(cells)]
    inner_goes_across = sum(abs(step) == 1 for step in steps) >= sum(
        abs(step) == size for step in steps
    )
    lacks_the_column = missing % size not in {cell % size for cell in cells}
    lacks_the_row = missing // size not in {cell // size for cell in cells}
    is_inner = lacks_the_column if inner_goes_across else lacks_the_row
    is_outer = lacks_the_row if inner_goes_across else lacks_the_column
    return (
        loops[min(1, len(loops) - 1)]
        if is_outer and not is_inner
        else loops[0]
        if is_inner
        else loops[-1]
    )


def _loop_cause(inquiry: Inquiry, loop: ast.AST, inside: Value) -> Cause:
    head = loop.test if isinstance(loop, ast.While) else getattr(loop, "iter", loop)
    items = inquiry.flow.latest(head, inside)
    facts = (
        [inquiry.outcome(items)] if items and items.text and not isinstance(loop, ast.While) else []
    )
    return Cause(_place(inside, loop), facts, inside.call)


def _place(inside: Value, loop: ast.AST) -> Place:
    return Place(inside.seen.file, line_of(loop))

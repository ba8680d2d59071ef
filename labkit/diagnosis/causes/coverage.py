"""Why a line read other cells than it should have, or never came to a cell."""

import ast
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import is_a_count, line_of, method_name
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Place

CALLERS_TO_ASK = 3
Reads = Sequence[Value]  # those that one expression made


def by_line(inquiry: Inquiry, values: Iterable[Value]) -> list[list[Value]]:
    """Return the reads among some values, by their expression and the line that called it."""
    groups: dict[object, list[Value]] = {}
    for value in values:
        if inquiry.reads.is_direct(value):
            is_a_helper = value.call is not None and not inquiry.is_search(value.call)
            caller = value.call.called_at if value.call and is_a_helper else None
            groups.setdefault((value.node, caller), []).append(value)
    return list(groups.values())


def cells_of(inquiry: Inquiry, reads: Iterable[Value]) -> list[int]:
    """Return the cells of some reads, in the order that they were read."""
    return [cell for read in reads for cell in inquiry.reads.cells(read)]


def kind_of(inquiry: Inquiry, reads: Reads) -> str:
    """Return the kind of unit along which a line reads, or "" if that does not show."""
    cells, placed = cells_of(inquiry, reads), inquiry.violation.cell
    pairs = [(first, second) for first, second in pairwise(cells) if first != second]
    if not pairs and placed is not None:
        pairs = [(placed, cell) for cell in cells]
    units_of = inquiry.rules.units_of
    shared = [unit.kind for one, other in pairs for unit in units_of[one] if other in unit.cells]
    return max(dict.fromkeys(shared), key=shared.count, default="")


def is_a_unit(inquiry: Inquiry, cells: Iterable[int]) -> bool:
    """Return whether some cells are just those of a row, a column or the like."""
    wanted = set(cells)
    return any(wanted == set(unit.cells) for unit in inquiry.rules.units)


def asks_if_empty(inquiry: Inquiry, value: Value) -> bool:
    """Return whether an expression only asks whether, or where, a cell is empty."""
    if inquiry.reads.cells(value):  # as in `if not cell`
        return inquiry.syntax.is_condition(value.node)
    is_a_lookup = method_name(value.node) in ("index", "find")
    if not (is_a_lookup or isinstance(value.node, ast.Compare)):
        return False
    for part in value.parts:
        is_blank = inquiry.is_symbol(part, inquiry.rules.empty) or part.text == "None"
        if is_blank and not inquiry.reads.behind(part):
            return len(value.parts) == 2 and not any(map(_is_a_number_of_cells, value.parts))
    operands = (inquiry.flow.origin(part) for part in value.parts if part.seen.kind == "int")
    return any(method_name(one.node) and asks_if_empty(inquiry, one) for one in operands)


def _is_a_number_of_cells(value: Value) -> bool:
    """Return whether a value is a count, which is compared with 0 as an open cell may be."""
    return isinstance(value.node, ast.BinOp) or method_name(value.node) == "count"


def scans(inquiry: Inquiry, values: Sequence[Value]) -> list[list[Value]]:
    """Return the reads of each line that looks for an empty cell, the earliest line first."""
    groups: dict[ast.AST, list[Value]] = {}
    for value in values:
        if asks_if_empty(inquiry, value):
            groups.setdefault(value.node, []).extend(_in_order(inquiry.reads.nearest(value)))
    return [reads for reads in groups.values() if _is_a_scan(inquiry, reads)]


def _in_order(values: Iterable[Value]) -> list[Value]:
    return sorted(values, key=lambda value: value.number)


def _is_a_scan(inquiry: Inquiry, reads: Reads) -> bool:
    in_a_loop = any(inquiry.syntax.loops(read.node) for read in reads[:1])
    return in_a_loop or len(set(cells_of(inquiry, reads))) > 1


def unseen_empty_cell(inquiry: Inquiry, values: Sequence[Value], cell: int) -> Cause | None:
    """Find that the search for the next empty cell never came to this one."""
    found = scans(inquiry, values) if inquiry.is_complete else []
    found = [reads for reads in found if not _is_of_a_rule(inquiry, reads[0])]
    # A digit in a container was once read from a cell too, but not by these values.
    reads = next((one for one in found if one[-1].number >= values[0].number), None)
    if reads is None:
        return None
    finder = reads[0].call
    if finder and finder.parent and not inquiry.is_search(finder):  # leave out a later look
        reads = [read for read in reads if read.call and read.call.parent is finder.parent]
    if cell in cells_of(inquiry, reads):
        return None
    facts = not_read(inquiry, values, reads[0].place, [cell])
    found_another = inquiry.rules.empty in reads[-1].seen.symbols or reads[-1].text == "None"
    return why_not_read(inquiry, reads, cell, may_exit=found_another).after(*facts)


def _is_of_a_rule(inquiry: Inquiry, read: Value) -> bool:
    """Return whether a read is beside others of its line's cells, as when three are compared."""
    statement = inquiry.syntax.statement(read.node)
    test = getattr(statement, "test", None)
    return test is not None and any(map(_compares_two_cells, ast.walk(test)))


def _compares_two_cells(node: ast.AST) -> bool:
    operands = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
    return sum(isinstance(one, ast.Subscript) for one in operands) > 1


def not_read(
    inquiry: Inquiry, values: Iterable[Value], line: Place, cells: Collection[int]
) -> list[Fact]:
    """Return the fact that a line left out one of some cells, which reached it in no way."""
    reached = (inquiry.reads.behind(value) for value in values if value.place == line)
    missing = sorted(set(cells).difference(*reached))
    return [Fact("never looked at", line=line, cell=missing[0])] if missing else []


def why_not_read(inquiry: Inquiry, reads: Reads, missing: int, may_exit: bool = False) -> Cause:
    """Return the loop that ended before it came to a cell. With `may_exit`, leaving it is right."""
    inside = _inside_a_loop(inquiry, reads, missing)
    if inside is None:
        return at(reads[-1])
    loops = inquiry.syntax.loops(inside.node)
    if leaving := early_exit(inquiry, loops[-1], inside):
        if may_exit:
            return _at_the_loop(inquiry, loops[-1], inside)
        return at(leaving, Fact("left the loop", exit=leaving.place))
    if len(loops) > 2 and _are_whole_units(inquiry, cells_of(inquiry, reads)):
        loops = loops[2:]  # the inner two go over one box, and do that well
    loop = _short_loop(inquiry, loops, cells_of(inquiry, reads), missing)
    is_whole = inquiry.flow.count_of_turns(loop, inside) in (inquiry.rules.size, 0, None)
    if is_whole and not isinstance(loop, ast.While):
        return at(inside)  # the loop is whole, so the fault is in what each turn picks
    return _at_the_loop(inquiry, loop, inside)


def _are_whole_units(inquiry: Inquiry, cells: list[int]) -> bool:
    size = inquiry.rules.size
    return all(is_a_unit(inquiry, cells[at : at + size]) for at in range(0, len(cells), size))


def _inside_a_loop(inquiry: Inquiry, reads: Reads, missing: int) -> Value | None:
    """Return the last read, or else the call that led to it, that a loop chose the cells for.

    A helper that read one whole unit, or along another than the missing cell's, did as asked.
    """
    value = reads[-1]
    in_its_call = [one for one in inquiry.flow.frame(value) if one.place == value.place]
    loops = inquiry.syntax.loops(value.node)
    is_over_units = len(loops) > 1 or (loops and len(inquiry.reads.cells(value)) > 1)
    is_cut_short = is_over_units and early_exit(inquiry, loops[-1], value)
    cells = set(cells_of(inquiry, in_its_call))
    others = (unit for unit in inquiry.rules.units if missing not in unit.cells)
    is_along_another = len(cells) > 2 and any(cells <= set(unit.cells) for unit in others)
    is_right = is_a_unit(inquiry, cells) or (is_along_another and not is_over_units)
    is_right = is_right and not is_cut_short
    for _ in range(CALLERS_TO_ASK):
        site = None if inquiry.is_search(value.call) else inquiry.flow.site(value.call)
        if inquiry.syntax.loops(value.node) and not (is_right and site):
            return value
        if site is None:
            return None
        value, is_right = site, False
    return None


def _short_loop(
    inquiry: Inquiry, loops: Sequence[ast.AST], cells: list[int], missing: int
) -> ast.AST:
    """Return which of some nested loops, innermost first, stops short of a cell."""
    size = inquiry.rules.size
    strides = [abs(second - first) for first, second in pairwise(cells)]
    lacks_its_row = missing // size not in {cell // size for cell in cells}
    lacks_its_column = missing % size not in {cell % size for cell in cells}
    goes_across = strides.count(1) >= strides.count(size)
    is_the_inner = lacks_its_column if goes_across else lacks_its_row
    is_the_next = lacks_its_row if goes_across else lacks_its_column
    if is_the_inner or len(loops) == 1:
        return loops[0]
    return loops[1] if is_the_next else loops[-1]


def misplaced(inquiry: Inquiry, read: Value, wanted: Sequence[int]) -> Cause:
    """Return the arithmetic that sent a read to another cell than the wanted ones."""
    size = inquiry.rules.size
    rows = {cell // size for cell in inquiry.reads.cells(read)}
    is_off_by_rows = not rows <= {cell // size for cell in wanted}
    indexes = [part for part in read.within()[1:] if part.seen.kind == "int"]
    indexes.sort(key=lambda index: index.number, reverse=not is_off_by_rows)
    for index in indexes:
        for value in inquiry.flow.inputs(index):
            made = inquiry.flow.copied_from(value) if isinstance(value.node, ast.Assign) else None
            is_its_own = value.frame == read.frame and not is_a_count(value.node)
            if made and is_its_own and has_arithmetic(made):
                return at(value, inquiry.outcome(made))
            is_one_of_several = made and is_its_own and isinstance(made.node, ast.Constant)
            branch = inquiry.syntax.parent(value.node) if is_one_of_several else None
            if isinstance(branch, ast.If) and (test := inquiry.flow.latest(branch.test, value)):
                return at(test, inquiry.outcome(test))
    for loop in reversed(inquiry.syntax.loops(read.node)):
        items = inquiry.flow.latest(getattr(loop, "iter", loop), read)
        if items and has_arithmetic(items):
            return _at_the_loop(inquiry, loop, read)
    return at(read)


def has_arithmetic(value: Value) -> bool:
    """Return whether any part of an expression is a sum or the like."""
    return any(isinstance(part.node, ast.BinOp) for part in value.within())


def early_exit(inquiry: Inquiry, loop: ast.AST, inside: Value) -> Value | None:
    """Return the `return` or `break` by which a loop was left after this value."""
    for value in inquiry.flow.frame(inside):
        if value.number < inside.number:
            continue
        if value.node is loop:  # it came to its end
            return None
        if isinstance(value.node, ast.Return) and loop in inquiry.syntax.loops(value.node):
            return value
        if isinstance(value.node, ast.Break) and inquiry.syntax.loops(value.node)[:1] == [loop]:
            return value
    return None


def _at_the_loop(inquiry: Inquiry, loop: ast.AST, inside: Value) -> Cause:
    items = inquiry.flow.latest(getattr(loop, "iter", loop), inside)
    facts = [inquiry.outcome(items)] if items and items.numbers is not None else []
    return Cause(Place(inside.seen.file, line_of(loop)), facts, inside.call)

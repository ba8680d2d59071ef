"""Causes in the lines that change the grid: a placement, its cell, and its undo."""

import ast

from labkit.diagnosis.causes import sharing
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_return
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.language import ran_off_its_end
from labkit.diagnosis.causes.syntax import method_name, takes_an_item
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.recursion import steps_back
from labkit.running.trace import Call, Place

FIRST_VALUES = 30  # of a call: those by which it takes up its cell


def write_in_the_search(inquiry: Inquiry, step: int) -> Cause | None:
    """Return the line of the search that made a write, itself or through a helper."""
    if not 0 < step <= len(inquiry.trace.sites):
        return None
    place, call, _ = inquiry.trace.sites[step - 1]
    search = inquiry.searcher(call) or inquiry.tree.outermost
    while call and call is not search and call.parent:
        place, call = call.called_at, call.parent
    cell, symbol = inquiry.trace.writes[step - 1]
    violation = inquiry.violation
    is_its_moment = step in (violation.since, violation.step)
    is_told = (cell, symbol) == (violation.cell, violation.symbol)
    if is_its_moment and is_told and "solved" not in violation.details:
        told = Fact("placed at", line=place, symbol=symbol)  # the violation has told of the cell
        return Cause(place, [told], call)
    if symbol == inquiry.rules.empty and not is_a_store(inquiry, step):
        return Cause(place, [], call)
    kind = "emptied" if symbol == inquiry.rules.empty else "placed"
    return Cause(place, [Fact(kind, line=place, cell=cell, symbol=symbol)], call)


def is_a_store(inquiry: Inquiry, step: int) -> bool:
    """Return whether a write changed a cell. One that returns from a copy only seems to."""
    if not inquiry.trace.stored:
        return True
    store = store_of(inquiry, step)
    return store is not None and store.step == step - 1


def last_write(inquiry: Inquiry) -> Cause | None:
    """Return the line that made the write at which the violation is certain."""
    return write_in_the_search(inquiry, inquiry.violation.step)


def store_of(inquiry: Inquiry, step: int) -> Value | None:
    """Return the statement that made a write in a grid of the program's own."""
    cell = inquiry.trace.writes[step - 1][0]
    earlier = (value for value in reversed(inquiry.search) if value.step < step)
    return next((value for value in earlier if inquiry.reads.cell_set_by(value) == cell), None)


def missing_undo(inquiry: Inquiry) -> Cause | None:
    """Find what the call that made a placement did in place of taking it back."""
    violation = inquiry.violation
    store = store_of(inquiry, violation.since)
    if store and "odd" in violation.details:
        written = inquiry.flow.origin(store)
        return at(written, Fact("written at", value=inquiry.shown(written)))
    if store and (cause := sharing.shallow_copy(inquiry, store)):
        return cause
    if cause := _step_back(inquiry):
        return cause
    call = _recursing_around(inquiry, inquiry.writer(violation.since)) or inquiry.tree.outermost
    if call is None or not call.result or (call.last_step or 0) > violation.step:
        return last_write(inquiry)  # it crashed, or had not returned by then
    return ran_off_its_end(inquiry, call) or at_the_return(call, "returned with it")


def _recursing_around(inquiry: Inquiry, writer: Call | None) -> Call | None:
    """Return the search's call around a write, or its helper if that placed and then recursed."""
    search = inquiry.searcher(writer)
    for call in writer.stack() if writer and search else ():
        if call is search or any(map(inquiry.is_search, call.children)):
            return call
    return None


def _step_back(inquiry: Inquiry) -> Cause | None:
    """Find where a search that is a loop left the cell of a placement for an earlier one."""
    violation = inquiry.violation
    writer = inquiry.writer(violation.since)
    if writer is None or inquiry.searcher(writer):
        return None
    gone_back = inquiry.tree.tips[violation.since].ended or violation.step + 1
    searching = set(writer.stack())
    for value in reversed(inquiry.search):
        is_in_time = violation.since <= value.step < gone_back
        is_an_argument = isinstance(inquiry.syntax.parent(value.node), ast.Call)  # the next value
        if is_in_time and value.call in searching and steps_back(value.node) and not is_an_argument:
            code = inquiry.shown(value).code
            return at(value, Fact("stepped back", line=value.place, code=code))
    return None


def never_put_back(inquiry: Inquiry, call: Call | None) -> Cause | None:
    """Find that a call went by a list from which a failed call had taken an item for good."""
    if call is None or not inquiry.is_search(call):
        return None
    for value in inquiry.flow.within(call)[:FIRST_VALUES]:
        for change in reversed(inquiry.flow.changes(value)):
            if not takes_an_item(change.node):
                break
            failed = inquiry.searcher(change.call)
            if failed and failed.result and not failed.truth and failed not in call.stack():
                fact = Fact("never put back", change=inquiry.shown(change), line=failed.returned_at)
                return Cause(failed.returned_at, [fact], failed)
    return None


def skipped_cell(inquiry: Inquiry) -> Cause | None:
    """Show the line at which the search was done with the cell that it then went past."""
    violation, writes = inquiry.violation, inquiry.trace.writes
    last = max(step for step in range(1, violation.step) if writes[step - 1][0] == violation.cell)
    return write_in_the_search(inquiry, last)


def other_grid(inquiry: Inquiry) -> Cause | None:
    """Find where the grid was made that the search wrote to in place of the given one."""
    trace = inquiry.trace
    if trace.stored or (trace.writes and inquiry.call is None) or not inquiry.is_complete:
        return None
    for value in inquiry.run:
        objects = [part for part in value.within() if part.seen.identity]
        if objects and _places_a_symbol(inquiry, value):
            grid = min(objects, key=lambda part: part.number)
            made = inquiry.flow.made(grid.seen.identity) or grid
            return at(made, Fact("other grid", made=made.place, written=value.place))
    return None


def _places_a_symbol(inquiry: Inquiry, value: Value) -> bool:
    if isinstance(value.node, ast.Expr):
        return value.place == inquiry.trace.elsewhere
    stored = inquiry.flow.copied_from(value) if isinstance(value.node, ast.Assign) else None
    is_a_symbol = stored is not None and len(stored.seen.symbols) == 1 and stored.seen.kind == "str"
    return is_a_symbol and bool(inquiry.flow.objects_changed(value))


def mirrored_cell(inquiry: Inquiry) -> Cause | None:
    """Find that a helper found a cell empty, and its caller swapped that row and column."""
    for column in inquiry.run:
        write = inquiry.syntax.parent(column.node)
        if not isinstance(write, ast.Call) or method_name(write) != "setCell":
            continue
        row = inquiry.flow.latest(write.args[0], column) if column.node in write.args[1:2] else None
        unpacking = inquiry.flow.store(row) if row and row.text != column.text else None
        if row is None or unpacking is None:
            continue
        read = _empty_cell_behind(inquiry, unpacking)
        if read is None:
            continue
        (cell,) = inquiry.reads.cells(read)
        if (column.text, row.text) == tuple(map(str, divmod(cell, inquiry.rules.size))):
            other = int(row.text) * inquiry.rules.size + int(column.text)
            data = {"cell": cell, "other": other, "write": column.place}
            return at(unpacking, Fact("mirrored", read=read.place, line=unpacking.place, **data))
    return None


def mirrored_write(inquiry: Inquiry) -> Cause | None:
    """Find that one call of the search wrote to a cell, and by another line to its mirror image."""
    size, trace = inquiry.rules.size, inquiry.trace
    first_writes: dict[Call | None, int] = {}
    for step, site in enumerate(trace.sites[: inquiry.violation.step + 1]):
        first = first_writes.setdefault(site.call, step)
        (cell, _), (other, _) = trace.writes[first], trace.writes[step]
        is_mirrored = other != cell and divmod(other, size) == divmod(cell, size)[::-1]
        if is_mirrored and inquiry.is_search(site.call):
            one, another = (_indexes_at(inquiry, trace.sites[at].place) for at in (first, step))
            if one and one == another[::-1]:
                data = {"first": trace.sites[first].place, "cell": cell, "other": other}
                return Cause(site.place, [Fact("two cells", line=site.place, **data)], site.call)
    return None


def _indexes_at(inquiry: Inquiry, place: Place) -> list[str]:
    """Return the row and the column of the `setCell` on a line, as they are written."""
    calls = (node for node in inquiry.syntax.nodes(place.file) if isinstance(node, ast.Call))
    for call in calls:
        if call.lineno == place.line and method_name(call) == "setCell":
            return [ast.unparse(argument) for argument in call.args[:2]]
    return []


def _empty_cell_behind(inquiry: Inquiry, statement: Value) -> Value | None:
    """Return the empty cell that a helper read last, if a statement stores what that returned."""
    made = inquiry.flow.origin(statement)
    if made.frame == statement.frame or not isinstance(made.node, ast.Tuple):
        return None
    reads = [one for one in inquiry.flow.frame(made) if len(inquiry.reads.cells(one)) == 1]
    return reads[-1] if reads and reads[-1].seen.symbols == inquiry.rules.empty else None

"""A test may be right for what it was given. These look for what was wrong in that."""

import ast

from labkit.diagnosis.causes import coverage
from labkit.diagnosis.causes.cause import Cause, Fact, at, at_the_call
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import is_a_count, line_of, takes_an_item
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.tree import Node
from labkit.running.trace import Place


def wrong_input(inquiry: Inquiry, test: Value) -> Cause | None:
    """Return where a test got a value that the run shows to be wrong."""
    for question in (
        _never_undone,
        _stray_read,
        _made_up_line,
        _miscounted,
        _counted_on,
        _fixed_limit,
    ):
        if cause := question(inquiry, test):
            return cause
    return None


def _never_undone(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find that a test went by a mark which was made for a placement that is gone."""
    for value in inquiry.flow.inputs(test):
        mark = inquiry.containers.outside(value)
        is_a_mark = inquiry.flow.objects_changed(value) or (value is test and mark.callee)
        if not is_a_mark or takes_an_item(value.node) or _fills_a_new_list(inquiry, value):
            continue
        if _picks_a_cell(inquiry, value) or inquiry.is_search(mark.callee):
            continue
        node = _undone_placement_for(inquiry, mark)
        if node and not _was_reversed(inquiry, value, node, test):
            return _changed_nothing(inquiry, value) or _left_behind(inquiry, mark, node)
    return None


def _was_reversed(inquiry: Inquiry, store: Value, node: Node, test: Value) -> bool:
    """Return whether what a store set was set in another way too, from a placement to a test."""
    effects = set()
    for one in inquiry.flow.stores_like(store):
        if one.step >= node.step - 1 and one.number < test.number and inquiry.searcher(one.call):
            given = inquiry.flow.copied_from(one)
            effects.add(given.text if given else type(getattr(one.node, "op", None)))
    return len(effects) > 1


def stale_record(inquiry: Inquiry) -> Cause | None:
    """Find a container, older than the search, that kept the wanted symbol after its undo."""
    if not inquiry.search:
        return None
    symbol, began = inquiry.violation.symbol, inquiry.search[0].number
    uses = [use for uses in inquiry.containers.classes for use in uses if use.after is not None]
    last_moves = {use.instance: use for use in uses if symbol in use.gained + use.lost}
    for use in last_moves.values():
        made = inquiry.flow.made(use.instance)
        is_a_record = made is not None and (made.number < began or inquiry.flow.location(made))
        node = _undone_placement_for(inquiry, use.site)
        if is_a_record and symbol in use.gained and node and node.symbol == symbol:
            undo = inquiry.containers.undoing(use)
            idle = _changed_nothing(inquiry, undo.site) if undo and undo.item == symbol else None
            return idle or _left_behind(inquiry, use.site, node)
    return None


def _undone_placement_for(inquiry: Inquiry, mark: Value) -> Node | None:
    node = _placement_for(inquiry, mark)
    return node if node and node.ended and node.ended <= inquiry.violation.since else None


def _left_behind(inquiry: Inquiry, mark: Value, node: Node) -> Cause:
    """Return where a mark should have gone, along with its placement."""
    assert node.ended
    if cause := _undone_with_another(inquiry, mark, node):
        return cause
    undo = _undoing(inquiry, mark, node.ended)
    is_in_a_helper = undo is not None and not inquiry.is_search(undo.call)
    if undo and is_in_a_helper and _lacks_its_symbol(mark, undo, node.symbol):
        undo = inquiry.flow.site(undo.call) or undo
    place = undo.place if undo else inquiry.trace.sites[node.ended - 1].place
    data = {"undo": place, "symbol": node.symbol, "cell": node.cell}
    fact = Fact("never undone", store=inquiry.shown(mark), **data)
    return Cause(place, [fact], inquiry.searcher(mark.call))


def _picks_a_cell(inquiry: Inquiry, store: Value) -> bool:
    """Return whether a helper only notes where it has found an empty cell."""
    guard = None if inquiry.is_search(store.call) else inquiry.flow.guard(store)
    return guard is not None and coverage.asks_if_empty(inquiry, guard)


def _changed_nothing(inquiry: Inquiry, store: Value) -> Cause | None:
    """Find that the last store for a placement left its container as it was, so it made no mark."""
    use = inquiry.containers.use_around(store)
    if use is None or use.call is None or use.after is None or use.before != use.after:
        return None
    fact = Fact("left as it was", call=str(use), kind=use.receiver.seen.kind, before=use.before)
    return Cause(use.call.returned_at, [fact], use.call)


def _fills_a_new_list(inquiry: Inquiry, store: Value) -> bool:
    """Return whether a helper stores into a list that it has just made, which marks nothing."""
    made = filter(None, map(inquiry.flow.made, inquiry.flow.objects_changed(store)))
    is_its_own = any(one.frame == store.frame and isinstance(one.node, ast.List) for one in made)
    return is_its_own and not inquiry.is_search(store.call)


def _undone_with_another(inquiry: Inquiry, mark: Value, node: Node) -> Cause | None:
    """Find that a container was told to give up another item than it had been given."""
    use = inquiry.containers.use_around(mark)
    undo = inquiry.containers.undoing(use) if use else None
    if use is None or undo is None or undo.item == use.item or undo.site.step > (node.ended or 0):
        return None
    given = undo.site.parts[-1]
    fact = Fact(
        "undone with",
        store=mark.place,
        symbol=node.symbol,
        cell=node.cell,
        undo=undo.site.place,
        call=str(undo),
    )
    made = inquiry.flow.store(given) or inquiry.flow.argument(given) or undo.site
    return at(made, fact)


def _lacks_its_symbol(mark: Value, undo: Value, symbol: str) -> bool:
    """Return whether a helper was given the symbol to mark it, but not to take the mark away."""
    given = [one.call.arguments[-1:] if one.call else [] for one in (mark, undo)]
    to_mark, to_undo = given
    return to_mark == [symbol] != to_undo and "".join(to_undo).isdigit()


def _placement_for(inquiry: Inquiry, mark: Value) -> Node | None:
    """Return the placement that the same call made just before or after a store."""
    tips, call = inquiry.tree.tips, inquiry.searcher(mark.call)
    if call is None or inquiry.reads.cell_set_by(mark) is not None:
        return None
    for step in (mark.step, mark.step + 1):
        is_a_placement = 0 < step < len(tips) and tips[step].step == step
        if is_a_placement and inquiry.searcher(inquiry.writer(step)) is call:
            return tips[step]
    return None


def _undoing(inquiry: Inquiry, mark: Value, step: int) -> Value | None:
    """Return the store that came nearest to undoing a mark, when its cell was undone."""
    call = inquiry.searcher(mark.call)
    tests = (test for test in inquiry.tests(inquiry.search) if test.call is call)
    verdict = next((test for test in tests if test.number > mark.number), mark)
    stores = [
        inquiry.containers.outside(value)
        for value in inquiry.search
        if value.step in (step - 1, step) and value.number > verdict.number
        if inquiry.flow.objects_changed(value) and inquiry.searcher(value.call) is call
    ]
    stores = [store for store in stores if store.node is not mark.node]
    of_marks = [store for store in stores if inquiry.reads.cell_set_by(store) is None]
    of_that_table = [store for store in of_marks if _table(store) == _table(mark)]
    of_marks = [store for store in of_marks if store.step < step] or of_marks  # not for the next
    return next(iter(of_that_table or of_marks[::-1] or stores), None)


def _table(store: Value) -> int:
    """Return the identity of the outermost list that a statement stores into."""
    lists = [part for part in store.within() if part.seen.kind in ("list", "dict")]
    return min(lists, key=lambda part: part.number).seen.identity if lists else 0


def _stray_read(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find that a test went by two cells which no rule holds together."""
    reads = [read for read in inquiry.reads.nearest(test) if len(inquiry.reads.cells(read)) == 1]
    reads = [read for read in reads if not isinstance(getattr(read.node, "slice", 0), ast.Slice)]
    cells = list(dict.fromkeys(coverage.cells_of(inquiry, reads)))
    anchor = inquiry.violation.cell if len(cells) == 1 else cells[-1] if len(cells) == 2 else None
    if anchor is None:
        return None
    units = inquiry.rules.units_of[anchor]
    if any(cells[0] in unit.cells for unit in units):
        return None
    read = reads[0]
    in_its_call = inquiry.flow.turns(read.node, read.frame)
    facts = [
        inquiry.outcome(test),
        Fact("stray read", read=inquiry.shown(read), cell=cells[0], anchor=anchor),
    ]
    reads_rightly = coverage.is_a_unit(
        inquiry, coverage.cells_of(inquiry, in_its_call)[: inquiry.rules.size]
    )
    kind = coverage.kind_of(inquiry, in_its_call)
    wanted = [unit for unit in units if unit.kind == kind] or units
    cause = coverage.misplaced(inquiry, read, wanted[-1].cells)
    site = None if inquiry.is_search(read.call) else inquiry.flow.site(read.call)
    in_all = coverage.by_line(inquiry, inquiry.flow.frame(read))
    is_sent_there = reads_rightly and len(cells) == len(in_all) == 1
    is_mirrored = len(in_all) > 1 and _are_around_the_mirror_image(inquiry, in_all, anchor)
    if site and site.callee and (is_mirrored or (is_sent_there and cause.place == read.place)):
        cause = at_the_call(site.callee)
    return cause.after(*facts)


def _are_around_the_mirror_image(inquiry: Inquiry, lines: list[list[Value]], cell: int) -> bool:
    """Return whether all reads would be right for the cell with its row and column swapped."""
    row, column = divmod(cell, inquiry.rules.size)
    units = inquiry.rules.units_of[column * inquiry.rules.size + row]
    read = (set(coverage.cells_of(inquiry, reads)) for reads in lines)
    return all(any(cells <= set(unit.cells) for unit in units) for cells in read)


def _made_up_line(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find that a helper was given a line which breaks a rule, and so is not the puzzle's."""
    longest_first = sorted(inquiry.flow.inputs(test), key=lambda one: -len(one.seen.symbols))
    for value in longest_first:
        line = value.seen.symbols
        is_a_line = 1 < len(line) <= 2 * inquiry.rules.size and isinstance(value.node, ast.Name)
        is_of_cells = is_a_line and (
            inquiry.flow.argument(value) or _is_of_one_unit(inquiry, value)
        )
        if is_of_cells and inquiry.rules.broken_in(line):
            made = (inquiry.flow.changes(value) or [inquiry.flow.origin(value)])[-1]
            grids = (inquiry.trace.cells_at(one.step) for one in (test, made))
            if any(line in unit.text(cells) for cells in grids for unit in inquiry.rules.units):
                continue
            return at(made, Fact("made-up line", line=line, made=made.place))
    return None


def _is_of_one_unit(inquiry: Inquiry, value: Value) -> bool:
    return bool(inquiry.reads.behind(value)) and _in_one_unit(inquiry, value)


def _places_anything(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a value's call is one that places, whose counts are then of steps."""
    call = value.call
    return call is None or call.last_step != call.first_step or inquiry.is_search(call)


def _miscounted(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find a count of some symbol that went up for an empty cell too."""
    cells = inquiry.trace.cells_at(test.step)
    for operand in test.parts:
        count = inquiry.flow.store(operand) if isinstance(operand.node, ast.Name) else None
        goes_up = count is not None and isinstance(getattr(count.node, "op", ast.Add()), ast.Add)
        if count and goes_up and is_a_count(count.node) and not _places_anything(inquiry, count):
            counted = {cells[cell] for cell in inquiry.reads.behind(count)}
            if inquiry.rules.empty in counted and len(counted) > 1:
                fact = Fact("counted an empty cell", count=inquiry.shown(count))
                return at(count, inquiry.outcome(test), fact)
    return None


def _counted_on(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find a count of cells that was not set back between one unit and the next."""
    for operand in test.parts:
        steps: list[Value] = []
        start = inquiry.flow.store(operand) if operand.seen.kind == "int" else None
        while start and is_a_count(start.node):
            steps.insert(0, start)
            start = inquiry.flow.earlier_store(start)
        straying = [step for step in steps if not _in_one_unit(inquiry, step)]
        if start is None or not straying or straying[0] is steps[0]:
            continue
        if not all(_counts_a_cell(inquiry, step) for step in steps):  # so it is an index
            continue
        around = inquiry.syntax.loops(start.node)
        loops = [one for one in inquiry.syntax.loops(straying[0].node) if one not in around]
        count, outcome = inquiry.shown(operand), inquiry.outcome(test)
        if not loops or loops[-1] in inquiry.syntax.loops(steps[0].node):
            return at(start, outcome, Fact("counted on", count=count, start=start.place))
        place = Place(start.seen.file, line_of(loops[-1]))
        fact = Fact("counted on from", count=count, start=start.place, loop=place)
        return Cause(place, [outcome, fact], test.call)
    return None


def _counts_a_cell(inquiry: Inquiry, step: Value) -> bool:
    """Return whether a count went up since a comparison had found something in one cell."""
    test = inquiry.flow.guard(step)
    branch = inquiry.syntax.parent(test.node) if test else None
    if test is None or not isinstance(branch, ast.If) or step.node not in ast.walk(branch):
        return False
    comparisons = (one for one in test.within() if isinstance(one.node, ast.Compare))
    return any(len(inquiry.reads.behind(one)) == 1 for one in comparisons)


def _in_one_unit(inquiry: Inquiry, value: Value) -> bool:
    cells = inquiry.reads.behind(value)
    return any(cells <= set(unit.cells) for unit in inquiry.rules.units)


def _fixed_limit(inquiry: Inquiry, test: Value) -> Cause | None:
    """Find that a comparison went by a number which is written out on another line."""
    for operand in test.parts if isinstance(test.node, ast.Compare) else ():
        made = inquiry.flow.origin(operand)
        is_written_out = isinstance(made.node, ast.Constant) and made.seen.kind == "int"
        is_named = isinstance(inquiry.syntax.parent(made.node), ast.Assign)
        if is_written_out and is_named and 1 < int(made.text) < inquiry.rules.size:
            fact = Fact("set at", value=inquiry.shown(operand), made=made.place)
            return at(made, inquiry.outcome(test), fact)
    return None

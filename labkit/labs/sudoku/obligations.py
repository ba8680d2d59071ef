"""What the Sudoku lab asks of a search, beyond what every lab does.

Only the grid with which each call of the search begins is judged, so it does not matter how a
program finds its candidates, in what order it tries them, or whether it copies.
"""

from dataclasses import replace

from labkit.diagnosis import violation as ids
from labkit.diagnosis.obligations import Obligation, about
from labkit.diagnosis.tree import Node, SearchTree
from labkit.diagnosis.violation import Violation
from labkit.labs.sudoku.tracing import SudokuTrace

NO_CANDIDATE = "no-candidate"
WRONG_ORDER = "wrong-order"
SEVERAL_CELLS = "several-cells"
SECOND_SOLUTION = "second-solution"
NOT_RECURSIVE = "not-recursive"
NO_DIGIT = "no-digit"
NEVER_RETURNS = "never-returns"


def recurses_on_candidates_only(tree: SearchTree, answer: str) -> Violation | None:
    """No call of the search begins on a grid with a repeat."""
    broken = (node for node in tree.nodes if node.call and node.breaches)
    return next((about(node, NO_CANDIDATE) for node in broken), None)


def takes_the_first_open_cell(tree: SearchTree, answer: str) -> Violation | None:
    """It recurses on no cell while an earlier one is open."""
    taken = _given_no_digit(tree)
    for node, cells in _grids_of_calls(tree):
        is_passed_over = "0" in cells[: node.cell] and cells.index("0") not in taken
        if is_passed_over and not _filled_before(node):
            details = {"first": cells.index("0")}
            since = node.parent.step if node.parent else 0
            return Violation(WRONG_ORDER, node.step, since, node.cell, node.symbol, details=details)
    return None


def _given_no_digit(tree: SearchTree) -> set[int]:
    """Return the open cells that got something other than a digit, and so still look open."""
    steps = zip(tree.trace.grids(), tree.trace.writes, strict=False)
    return {cell for cells, (cell, symbol) in steps if cells[cell] == symbol == "0"}


def fills_one_cell_a_call(tree: SearchTree, answer: str) -> Violation | None:
    """From one call of the search to the next, one cell is filled."""
    for node, cells in _grids_of_calls(tree):
        is_the_first_call = node.call is tree.outermost
        if earlier := _filled_before(node):
            details = {"other": node.cell, "is_before_the_search": is_the_first_call}
            return Violation(SEVERAL_CELLS, node.step, earlier.step, earlier.cell, details=details)
        if is_the_first_call and "0" in cells[: node.cell]:
            details = {"is_before_the_search": True}
            return Violation(SEVERAL_CELLS, node.step, node.step, node.cell, details=details)
    return None


def _filled_before(node: Node) -> Node | None:
    """Return the placement before this one, if no call of the search came between them."""
    parent = node.parent
    return parent if parent and parent.parent and not parent.call else None


def _grids_of_calls(tree: SearchTree) -> list[tuple[Node, str]]:
    steps = {node.step: node for node in tree.nodes if node.call}
    grids = enumerate(tree.trace.grids())
    return [(steps[step], "".join(cells)) for step, cells in grids if step in steps]


def goes_back_by_returning(tree: SearchTree, answer: str) -> Violation | None:
    """It tries the next digit only once the call that went on from the last one has returned."""
    built_on: dict[tuple[Node | None, int], Node] = {}  # the latest try in each cell of each grid
    for node in tree.nodes:
        dead_end = built_on.get((node.parent, node.cell))
        if dead_end and dead_end.call and (dead_end.call.last_step or 0) >= node.step:
            details = {"earlier_symbol": dead_end.symbol}
            return replace(about(node, NEVER_RETURNS), breach=None, details=details)
        if node.children:
            built_on[node.parent, node.cell] = node
    return None


def stops_at_the_first_solution(tree: SearchTree, answer: str) -> Violation | None:
    """One search does not come to two solutions."""
    first, last_step = tree.solutions[:1], tree.outermost.last_step if tree.outermost else None
    for node in tree.solutions[1:]:
        is_the_same_search = last_step is None or node.step <= last_step
        if is_the_same_search and tree.cells(node) != tree.cells(first[0]):
            call = first[0].call.number if first[0].call else None
            return Violation(SECOND_SOLUTION, first[0].step, first[0].step, call=call)
    return None


def opens_a_cell_again(tree: SearchTree, answer: str) -> Violation | None:
    """What it writes to take a digit back is what the open cells held."""
    trace = tree.trace
    if not isinstance(trace, SudokuTrace):
        return None
    for step, value in trace.odd.items():
        cells = [cell for cell, _ in trace.writes[step - 1 : step + 1]]
        if cells and cells[1:] != cells[:1]:  # unless the next digit goes over it at once
            details = {"odd": value, "blank": trace.blank}
            was_open = trace.cells_at(step - 1)[cells[0]] == "0"
            kind = NO_DIGIT if was_open else ids.LEFT_BEHIND
            return Violation(kind, step, step, cells[0], details=details)
    return None


DEPARTURES: tuple[Obligation, ...] = (
    fills_one_cell_a_call,
    takes_the_first_open_cell,
    recurses_on_candidates_only,
    goes_back_by_returning,
    stops_at_the_first_solution,
)

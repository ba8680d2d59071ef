"""The sentences of a backtracking lab's text. Each is checked on a tree, and returns its violation.

`answer` is a solution of the puzzle as one string, or "" if none is known.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from labkit.diagnosis import violation as ids
from labkit.diagnosis.tree import Node, SearchTree, calls_itself
from labkit.diagnosis.violation import Violation
from labkit.running.trace import Call, Trace

Obligation: TypeAlias = Callable[[SearchTree, str], Violation | None]

LEAST_REPEATS = 12  # a search may try a cell twice, but has no cause to do so again and again
LONGEST_CYCLE = 400


def ends(trace: Trace) -> Violation | None:
    """The search comes to an end. One that was only too long to record is not judged."""
    ending, step = trace.ending, len(trace.writes)
    if ending is None:
        return None
    if ending.kind in ("placements", "steps"):
        too_long = Violation(ids.TOO_LONG, step) if ending.kind == "placements" else None
        return _cycle(trace) or too_long
    if ending.kind == "error":
        return Violation(ids.CRASHED, step, step)
    return Violation(ids.ENDLESS_LOOP if ending.is_endless else ids.STOPPED, step, step)


def answers_rightly(tree: SearchTree, solvable: bool) -> Violation | None:
    """A search that has ended reports success just if it has left a solution."""
    trace, step = tree.trace, len(tree.trace.writes)
    if not trace.truthy:
        return Violation(ids.GAVE_UP, step) if solvable or tree.solutions else None
    start, cells = "".join(trace.start), "".join(trace.rows)
    for cell, given in enumerate(start):
        if given not in (trace.empty, cells[cell]):
            return Violation(ids.CHANGED_GIVEN, step, step, cell, given)
    faults = tree.rules.faults(cells)
    if faults and faults[0].rule == "empty":
        return Violation(
            ids.UNFINISHED, step, step, faults[0].cells[0], details={"unit": faults[0].unit}
        )
    return _oldest_breach(tree) if faults else None


def _oldest_breach(tree: SearchTree) -> Violation:
    """Return the broken rule of the returned grid that has stood longest."""
    trace, cells = tree.trace, "".join(tree.trace.rows)
    last_write = {cell: step for step, (cell, _) in enumerate(trace.writes, start=1)}
    of_the_givens = [(one.rule, one.unit) for one in tree.rules.all_breaches("".join(trace.start))]
    for breach in tree.rules.faults(cells):
        if (breach.rule, breach.unit) in of_the_givens:
            return Violation(ids.ACCEPTED, len(trace.writes), breach=breach)
    kept = (node for node in tree.nodes if node.ended is None)  # any other only lacks its undo
    for node in kept:
        for breach in node.breaches:
            if all(last_write.get(cell, 0) <= node.step for cell in breach.cells):
                return Violation(ids.ACCEPTED, node.step, node.step, node.cell, node.symbol, breach)
    return Violation(ids.ACCEPTED, len(trace.writes), breach=tree.rules.faults(cells)[0])


def builds_only_on_a_legal_grid(tree: SearchTree, answer: str) -> Violation | None:
    """It does not try one value after another while a rule stands broken.

    Filling in forced cells before the next test is not that.
    """
    culprits: dict[Node, Node] = {}  # for each node on an illegal grid, the one that broke a rule
    tried: dict[object, tuple[int, str]] = {}
    for node in tree.nodes:
        culprit = culprits.get(node.parent) if node.parent else None
        if culprit or node.breaches:
            culprits[node] = culprit or node
        choice = tree.rules.choice_of[node.cell]
        if culprit and tried.setdefault((culprit, choice), node.option) != node.option:
            violation = about(culprit, ids.NO_PRUNING)
            is_for_want_of_an_undo = _clashes_with_a_leftover(culprit)  # which is to come first
            return replace(violation, step=node.step) if is_for_want_of_an_undo else violation
    return None


def _clashes_with_a_leftover(node: Node) -> bool:
    left = {one.cell for one in node.leftovers}
    return all(left.intersection(breach.cells) for breach in node.breaches)


def reaches_the_value_that_fits(tree: SearchTree, answer: str) -> Violation | None:
    """It does not give up on a grid that can still be solved."""
    if not answer or tree.solutions or any(node.leftovers for node in tree.nodes):
        return None  # on a grid with a stale guess, the right value may well not fit
    node = fullest_right_node(tree, answer)
    if not _is_given_up(tree, node):
        return None
    if node.parent and not node.is_built_on:
        return None if tree.trace.truthy else about(node, ids.GAVE_UP)
    step = node.ended - 1 if node.ended else len(tree.trace.writes)
    choice = _choice_at(tree, node)
    cell = next((cell for cell in choice if answer[cell] != tree.rules.empty), None)
    if cell is None:
        return None
    children = [child for child in node.children if child.cell in choice]
    if any(child.cell != cell and child.ended is None for child in children):
        return None  # what it failed to take back may have been in the way
    tried = [child.symbol for child in children]
    if tree.trace.truthy and not tried:  # one that reports success has not given up
        return None
    kind = ids.MISSED_VALUE if tried else ids.GAVE_UP
    details: dict[str, object] = {"tried": list(dict.fromkeys(tried))}
    if tried and (left := _left_since(tree, node, step, choice)):
        details["left"] = left.cell
    return Violation(kind, step, node.step, cell, answer[cell], details=details)


def _left_since(tree: SearchTree, node: Node, step: int, choice: Sequence[int]) -> Node | None:
    """Return the first placement below a node, outside one choice, that still stands at a step."""
    cells = tree.trace.cells_at(step)
    later = (one for one in tree.nodes if node.step < one.step <= step and one.cell not in choice)
    last_in_each = {one.cell: one for one in later}.values()
    return next((one for one in last_in_each if cells[one.cell] == one.symbol), None)


def _choice_at(tree: SearchTree, node: Node) -> tuple[int, ...]:
    """Return the choice that the search took up after a placement, or else the first one open."""
    if node.children:
        return tree.rules.choice_of[node.children[0].cell]
    return next(tree.rules.open_choices(tree.cells(node)), ())


def fullest_right_node(tree: SearchTree, answer: str) -> Node:
    """Return the deepest node whose grid agrees with the answer."""
    depths = {tree.root: 0}
    for node in tree.nodes:
        if node.parent in depths and node.symbol == answer[node.cell]:
            depths[node] = depths[node.parent] + 1
    return max(depths, key=lambda node: (depths[node], node.is_built_on))


def _is_given_up(tree: SearchTree, node: Node) -> bool:
    """Return whether the search left a node for good. It may place a value just to look."""
    if not tree.trace.ending:
        return not tree.trace.truthy or node.ended is not None
    if node.parent is None or node.ended is None:
        return False
    later = [other for other in node.parent.children if other.step > node.step]
    return node.parent.ended is not None or any(other.children for other in later)


def undoes(tree: SearchTree, answer: str) -> Violation | None:
    """It takes a value back before it goes on from an earlier cell, or reports failure."""
    trace = tree.trace
    for node in tree.nodes:
        if node.leftovers:
            return _left_on_going_back(tree, node)
    if trace.ending or trace.truthy or trace.rows == trace.start:
        return None
    cells = "".join(trace.rows)
    if tree.rules.is_solution(cells):  # of which nothing is to be taken back
        return None
    last_placed = {node.cell: node for node in tree.nodes}.values()
    standing = [node for node in last_placed if cells[node.cell] == node.symbol]
    if not standing:
        return None
    # One whose choice was made again is surely given up on. So is the last, if there is no such.
    choice_of = tree.rules.choice_of
    latest = {choice_of[node.cell]: node for node in standing}
    replaced = [node for node in standing if latest[choice_of[node.cell]] is not node]
    left = max(replaced or standing, key=lambda one: one.step)
    return Violation(ids.LEFT_BEHIND, len(trace.writes), left.step, left.cell, left.symbol)


def _left_on_going_back(tree: SearchTree, node: Node) -> Violation:
    """Return the violation of a placement that was made with a later guess still on the grid."""
    left = max(node.leftovers, key=lambda one: one.step)
    earlier, _ = tree.trace.writes[(left.ended or node.step) - 1]
    details = {"earlier": earlier}
    return Violation(ids.LEFT_BEHIND, node.step, left.step, left.cell, left.symbol, details=details)


def fills_a_cell_before_it_moves_on(tree: SearchTree, answer: str) -> Violation | None:
    """When no value works in a cell it goes back, and does not build on another cell."""
    if tree.rules.one_in:  # then another cell is just the next thing to try
        return None
    for node in tree.nodes:
        first = node.parent.children[0] if node.parent else node
        if node.cell == first.cell or not (node.is_built_on and node.parent):
            continue
        tried = [other for other in node.parent.children if other.cell == first.cell]
        has_failed = all(other.breaches or other.is_built_on for other in tried)
        if has_failed and tried[-1].step < node.step and not node.leftovers:
            symbols = list(dict.fromkeys(other.symbol for other in tried))
            details = {"other": node.cell, "tried": symbols}
            return Violation(ids.SKIPPED_CELL, node.step, first.step, first.cell, details=details)
    return None


def stops_at_a_solution(tree: SearchTree, answer: str) -> Violation | None:
    """When the grid is solved, that is reported all the way up."""
    if not tree.solutions:
        return None
    node, trace = tree.solutions[0], tree.trace
    is_the_last = node.step == len(trace.writes)
    if is_the_last and trace.ending and trace.ending.kind == "error":
        return None  # it had no chance to report it
    if success := _unreported_success(tree, node):
        return Violation(ids.DROPPED_RESULT, node.step, node.step, call=success.number)
    if is_the_last and (trace.ending or trace.truthy):
        return None
    if node.call and node.call.result == "None" and node.call.last_step == node.step:
        return Violation(ids.DROPPED_RESULT, node.step, node.step, call=node.call.number)
    if (trace.truthy and not trace.ending) or (is_the_last and trace.answer != "False"):
        return None  # it did not say that there is no solution, and so did not give up
    cell = node.cell if node.parent else None
    return Violation(ids.GAVE_UP, node.step, node.step, cell, node.symbol, details={"solved": True})


def _unreported_success(tree: SearchTree, node: Node) -> Call | None:
    """Return the call that reported a solution to a caller which did not pass that on."""
    reporting = [call for call in tree.search_calls if call.last_step == node.step and call.truth]
    for call in reporting[-1].stack() if reporting else ():
        caller = call.parent
        if call is tree.outermost or caller is None:
            return None
        if not (caller.truth and caller.last_step == node.step):
            return call
    return None


def keeps_the_givens(tree: SearchTree, answer: str) -> Violation | None:
    """It writes to no cell that the puzzle gives."""
    start = "".join(tree.trace.start)
    for step, (cell, _) in enumerate(tree.trace.writes, start=1):
        if start[cell] != tree.rules.empty:
            return Violation(ids.CHANGED_GIVEN, step, step - 1, cell, start[cell])
    return None


def gets_on_with_each_call(tree: SearchTree, answer: str) -> Violation | None:
    """It does not make the same call of the search again, on the same grid."""
    ending = tree.trace.ending
    if ending is None:
        return None
    is_too_deep = ending.is_too_deep
    seen: dict[object, Call] = {}
    for call in _unfinished_calls(tree) if is_too_deep else tree.search_calls:
        within = None if is_too_deep else call.parent
        key = within, call.called_at, str(call), tree.trace.cells_at(call.first_step)
        if key in seen and (is_too_deep or call.first_step != call.last_step):
            details = {"nested": is_too_deep}
            since = seen[key].first_step
            return Violation(
                ids.REPEATED_CALL, call.first_step, since, call=call.number, details=details
            )
        seen[key] = call
        if len(seen) == LONGEST_CYCLE:
            break
    return None


def _unfinished_calls(tree: SearchTree) -> Iterator[Call]:
    return (call for call in tree.trace.calls if not call.result and calls_itself(call))


def returns_a_boolean(tree: SearchTree, answer: str) -> Violation | None:
    """The answer is True or False."""
    trace = tree.trace
    if trace.ending or trace.answer in ("True", "False"):
        return None
    details = {"of_a_solution": tree.rules.is_solution("".join(trace.rows))}
    return Violation(ids.NOT_BOOLEAN, len(trace.writes), len(trace.writes), details=details)


def works_on_the_given_grid(tree: SearchTree, answer: str) -> Violation | None:
    """Its recursion changes the grid that it was given. A helper may have one of its own."""
    trace = tree.trace
    if trace.ending or not trace.truthy or has_backtracked(tree):
        return None
    recursions = [call for call in trace.calls if calls_itself(call)]
    if not recursions or len({call.first_step for call in recursions}) > 1:
        return None
    to_place = len(list(tree.rules.open_choices("".join(trace.start))))
    depth = max(len(list(call.stack())) for call in recursions[:LONGEST_CYCLE])
    if recursions[0].first_step or not 1 < to_place <= depth:
        return None
    return Violation(ids.OTHER_GRID, 0, call=recursions[0].number)


def has_backtracked(tree: SearchTree) -> bool:
    """Return whether the search built on a value, took that back and tried another."""
    built_on: dict[tuple[int, ...], tuple[int, str]] = {}
    for node in tree.nodes:
        choice = tree.rules.choice_of[node.cell]
        if built_on.get(choice, node.option) != node.option:
            return True
        if node.children:
            built_on[choice] = node.option
    return False


def about(node: Node, kind: str) -> Violation:
    """Return a violation that lies in what became of one placement."""
    breach = node.breaches[-1] if node.breaches else None
    return Violation(kind, node.step, node.step, node.cell, node.symbol, breach)


def _cycle(trace: Trace) -> Violation | None:
    """Return the violation if the same writes repeat up to the end."""
    writes = trace.writes
    for length in range(1, min(len(writes) // LEAST_REPEATS, LONGEST_CYCLE) + 1):
        first = len(writes) - length
        while first > 0 and writes[first - 1] == writes[first - 1 + length]:
            first -= 1
        if (len(writes) - first) // length >= LEAST_REPEATS:
            return Violation(ids.CIRCLES, first + length, first, writes[first][0])
    return None


# A right answer does not excuse these.
ALWAYS: tuple[Obligation, ...] = (
    builds_only_on_a_legal_grid,
    undoes,
    works_on_the_given_grid,
    returns_a_boolean,
)
# These say why a run went wrong. A search that gets there in a way of its own may break them.
IF_WRONG: tuple[Obligation, ...] = (
    keeps_the_givens,
    stops_at_a_solution,
    reaches_the_value_that_fits,
    fills_a_cell_before_it_moves_on,
    gets_on_with_each_call,
)

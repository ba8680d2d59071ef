"""Whether a search is the lab's: recursive, cell by cell in row order, and on candidates only.

Only the grid with which each call of the search begins is judged, so it does not matter how a
program finds its candidates, in what order it tries them, or whether it copies.
"""

from collections.abc import Iterator

from labkit.diagnosis.finding import Finding
from labkit.labs.sudoku import tracing
from labkit.labs.sudoku.puzzles import PROBE, RULES, holder
from labkit.labs.sudoku.tracing import Search, SudokuTrace
from labkit.released.search import habits
from labkit.released.search.diagnose import finding_for
from labkit.released.search.inquiry import Inquiry, Lead
from labkit.released.sudoku import candidates, suspects
from labkit.running.outline import outline_of
from labkit.running.runs import Runner
from labkit.running.trace import Call, Place, split_rows

ORDER = "Your search does not take the first open cell, reading row by row."
SEVERAL = "Your search fills cells without recursing."
LEFT = "Your search does not remove a digit that has failed."
GOES_ON = "Your search goes on after it has succeeded."
NOT_RECURSIVE = "Your search is not recursive."
DOUBT = "the search could not be watched, so it passed on its answers: read whether it is the lab's"
MOST_PLACEMENTS = 600
Departure = tuple[str, Lead]


def verdict(runner: Runner) -> Finding | str:
    """Return the step at which a working search departs from the lab's, or DOUBT, or else "".

    A program may keep several grids and recurse through several functions. It passes if any of
    them shows the lab's search.
    """
    survey = tracing.survey(runner)
    searches = [search for search in survey.searches if search.changes][:4] or survey.searches[:1]
    departing = []
    for search in searches if survey.is_whole else ():
        trace = tracing.trace(runner, [PROBE], MOST_PLACEMENTS, True, search=search, helpers=False)
        if _departure(Inquiry(runner, trace, None), trace):
            departing.append(search)
        elif len({trace.cells_at(node.first_step) for node in trace.nodes}) >= PROBE.count("0"):
            return ""
    for search in departing[:1]:
        trace = tracing.trace(runner, [PROBE], MOST_PLACEMENTS, True, search=search)
        if found := departure(runner, trace):
            return found
    if survey.is_whole and survey.depth < 2:
        evidence = (
            "While it solved this puzzle, none of its functions was called from within itself."
        )
        return Finding(
            NOT_RECURSIVE, [evidence], split_rows(PROBE, 9), "\n".join(RULES.draw(PROBE))
        )
    return DOUBT


def departure(runner: Runner, trace: SudokuTrace) -> Finding | None:
    """Return the first step of a trace with calls that departs from the lab's search."""
    inquiry = Inquiry(runner, trace, None)
    found = _departure(inquiry, trace)
    if found is None or (found[0] == LEFT and not _removes_nothing(inquiry, trace)):
        return None
    return finding_for(runner, trace, *found)


def _departure(inquiry: Inquiry, trace: SudokuTrace) -> Departure | None:
    start = "".join(trace.start)
    if not trace.nodes or any(start[cell] != "0" for cell, _ in trace.writes):
        return None  # what was watched is not simply the grid
    if any(breach for breach in _broken(trace.cells_at(trace.nodes[0].first_step), start)):
        return None
    if left := habits.left_behind(trace):
        placed, then = inquiry.write(left.placed), inquiry.write(left.step, where=False)
        evidence = [f"It {placed}.", f"That was still there when the search went back and {then}."]
        return LEFT, Lead(evidence, left.step, inquiry.writer(left.placed), [left.cell])
    nodes = set(trace.nodes)
    for node in trace.nodes:
        caller = next((call for call in node.stack() if call in nodes and call is not node), None)
        if found := _at_call(inquiry, trace, node, caller):
            return found
    return _second_solution(inquiry) or _loop(inquiry, trace)


def _at_call(
    inquiry: Inquiry, trace: SudokuTrace, node: Call, caller: Call | None
) -> Departure | None:
    """Judge the grid with which a call of the search begins."""
    step = node.first_step
    grid, before = trace.cells_at(step), trace.cells_at(caller.first_step if caller else 0)
    placed = {cell: at for at, (cell, _) in enumerate(trace.writes[:step], start=1)}
    new = sorted((c for c in placed if "0" != grid[c] != before[c]), key=placed.__getitem__)
    skips = [cell for cell in new if "0" in grid[:cell]]
    if caller is None and (skips or new[1:]):
        return SEVERAL, _before_the_search(inquiry, node, new)
    if new[1:]:
        first, second = (inquiry.write(placed[cell]) for cell in new[:2])
        evidence = [f"It {second}.", f"Before that it had {first}, with no recursive call between."]
        return SEVERAL, Lead(evidence, placed[new[1]], inquiry.writer(placed[new[1]]), new[:2])
    for cell in skips:
        first = RULES.cell_name(grid.index("0"))
        evidence = [f"It {inquiry.write(placed[cell], where=False)}, while {first} was still open."]
        chooser = _chooser(caller, cell)
        evidence.append(
            f"Before that, {inquiry.returning(chooser)}."
            if chooser
            else f"Then it recursed, at {node.called_at}."
        )
        return ORDER, Lead(evidence, placed[cell], chooser or caller, [grid.index("0"), cell])
    if new and candidates.wrongly_placed(trace, node) == new[0]:
        return candidates.NO_CANDIDATE, candidates.allowed(inquiry, node, new[0])
    return None


def _chooser(caller: Call | None, cell: int) -> Call | None:
    """Return the helper whose result names a cell, as an index or as its row and column."""
    helpers = (
        [call for call in caller.children if call.last_step == caller.first_step] if caller else []
    )
    named = [call for call in helpers if suspects.names_cell(call, cell)]
    # An object that stands for a cell cannot be read, but it comes from the first helper.
    return next(
        iter(named + [c for c in helpers[:1] if c.result[:1] == "<" or "(" in c.result]), None
    )


def _before_the_search(inquiry: Inquiry, node: Call, cells: list[int]) -> Lead:
    """Say which cells were filled before the search began, and if it can be seen, where."""
    evidence = [f"{len(cells)} open cells were filled before the first call of {node.function}."]
    if len(cells) == 1:
        evidence = [f"An open cell was filled before the first call of {node.function}."]
    for search in _fillers(inquiry.runner, node.defined):
        filling = tracing.trace(inquiry.runner, inquiry.trace.start, calls=True, search=search)
        if filling.sites and filling.sites[0].call:
            evidence.append(f"It began when it {Inquiry(inquiry.runner, filling, None).write(1)}.")
            break
    return Lead([*evidence, f"That call was at {node.called_at}."], node.first_step, node, cells)


def _fillers(runner: Runner, search: Place) -> list[Search]:
    """Return the functions that had filled cells when they returned, before the search did."""
    seen = tracing.sightings(tracing.watch(runner, PROBE, {"returns": True})[0])
    early = seen[: next((n for n, one in enumerate(seen) if one.place == search), 0)]
    return sorted((one for one in early if one.filled), key=lambda one: -one.filled)[:3]


def _second_solution(inquiry: Inquiry) -> Departure | None:
    trace = inquiry.trace
    solved: dict[str, int] = {}
    for step, cells in enumerate(trace.grids()):
        if "0" not in cells and not RULES.faults(cells):
            solved.setdefault("".join(cells), step)
    steps = [*solved.values()][:2]
    writers = [inquiry.writer(step) for step in steps]
    if len(steps) < 2 or len({writer and [*writer.stack()][-1] for writer in writers}) > 1:
        return None
    last = next((c for c in trace.calls if c.first_step == steps[0] and inquiry.is_search(c)), None)
    evidence = [
        f"The grid was full and right when the search was called at {last.called_at}."
        if last
        else f"It {inquiry.write(steps[0])}, which solved the puzzle.",
        "Yet it went on to fill the grid again, in another way.",
    ]
    return GOES_ON, Lead(evidence, steps[0], last)


def _loop(inquiry: Inquiry, trace: SudokuTrace) -> Departure | None:
    """Find a search that does all of its backtracking in one call."""
    if len(trace.nodes) > 1 or not trace.all_calls:
        return None
    survey, placed = tracing.survey(inquiry.runner), trace.placements
    if any(search.changes for search in survey.searches) or not placed:
        return None
    if survey.depth > 1 and not habits.backtracked(trace):
        return None
    node = trace.nodes[0]
    evidence = [
        f"One call of {node.function}, at {node.defined}, made all {placed} placements.",
        f"It first {inquiry.write(1)}, and it never called itself.",
    ]
    return NOT_RECURSIVE, Lead(evidence, 1, node, [trace.writes[0][0]])


def _removes_nothing(inquiry: Inquiry, trace: SudokuTrace) -> bool:
    """Return whether a call that left its digit stored nothing at all once that had failed.

    If it did store something, the program may mark its open cells in a way that cannot be seen.
    """
    left = habits.left_behind(trace)
    call = inquiry.searcher(inquiry.writer(left.placed)) if left else None
    deeper = [child for child in call.children if inquiry.is_search(child)] if call else []
    if not call or not deeper or deeper[-1].called_at.line not in call.lines:
        return False
    stores = outline_of(inquiry.runner.submission).storing_lines()
    ran = [
        Place(call.defined.file, n)
        for n in call.lines[call.lines.index(deeper[-1].called_at.line) :]
    ]
    later = [child for child in call.children if child.number > deeper[-1].number]
    for helper in later:
        later += helper.children
        ran += [Place(helper.defined.file, line) for line in helper.lines]
    return not any(place.line in stores[place.file] for place in ran)


def _broken(grid: str, start: str) -> Iterator[object]:
    return (holder(grid, c, grid[c]) for c in range(81) if start[c] != grid[c] != "0")

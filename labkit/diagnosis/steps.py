"""Which steps of the algorithm a program's judgments show to work, and whether it is a search.

A step *fails* if a run's earliest violation is about it, since a later one may only follow from
that. It *works* if a run did it and none broke it. Otherwise it was *not seen*.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

from labkit.diagnosis import violation as ids
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.rules import Rules
from labkit.diagnosis.tree import Node, SearchTree, calls_itself
from labkit.diagnosis.violation import Violation

# How a step went. These are stored with results.
WORKS, FAILS, NOT_SEEN = "works", "fails", "not seen"
HIDDEN = "hidden"  # it earns its share, as by working in a trial, but is not told as working

# What kind of search a program has. These are stored too.
BACKTRACKS = "backtracks"
UNSEEN_SEARCH = "written"  # it solves the puzzles, by a search that could not be watched
NEVER_GOES_BACK = "never goes back"  # it is written to, but no run showed it
CRASHES_FIRST = "crashes first"  # it is written in full, but crashes before its first placement
NO_UNDO = "no undo"  # it is written to go back, but takes nothing back
STUB_FOR_A_TEST = "stub for a test"  # the test of a placement is not written yet
PIECE_BY_PIECE = "piece by piece"  # it searches one part of the grid at a time, such as a row
SHORT_LOOP = "short loop"  # a loop that steps back, but is not seen to go as far as it must
NOT_RECURSIVE = "not recursive"  # it backtracks in a loop, in a lab that asks for recursion
NO_ANSWERS = "no answers"  # it is written in full, but passes no check of its search
NO_SEARCH = "none"
NOT_RUN = "not run"  # the program does not load, or its function is unwritten
GOES_BACK = "backtracks"  # the id of the step that makes a search
# Steps that a program with no search only seems to do: to start over looks like an undo, and to
# give up looks like finding that there is no solution.
TAKE_A_SEARCH = (GOES_BACK, "undoes", "fails", "ends")
ENDINGS = (ids.CRASHED, ids.STOPPED, ids.ENDLESS_LOOP, ids.CIRCLES, ids.REPEATED_CALL)
UNFINISHED_SEARCHES = (NO_UNDO, STUB_FOR_A_TEST, PIECE_BY_PIECE, SHORT_LOOP)
CAPPED_AS_NO_SEARCH = (NO_SEARCH, PIECE_BY_PIECE)
CAPPED_BELOW_THE_STEPS = (
    *UNFINISHED_SEARCHES,
    NEVER_GOES_BACK,
    CRASHES_FIRST,
    NOT_RECURSIVE,
    NO_ANSWERS,
)


@dataclass(frozen=True)
class Step:
    """Something that a program should do, and how a run shows that it does, or does not."""

    id: str
    is_shown: Callable[[Sequence[Judgment]], bool]
    is_broken_by: Callable[[Violation], bool]

    def state(self, judgments: Sequence[Judgment]) -> str:
        if any(one.first and self.is_broken_by(one.first) for one in judgments):
            return FAILS
        is_in_doubt = any(self.is_broken_by(v) for one in judgments for v in one.violations)
        return WORKS if self.is_shown(judgments) and not is_in_doubt else NOT_SEEN


def in_some_run(shows: Callable[[Judgment], object]) -> Callable[[Sequence[Judgment]], bool]:
    """Return the test for a step that any one run can show."""
    return lambda judgments: any(shows(judgment) for judgment in judgments)


def one_of(*wanted: str) -> Callable[[Violation], bool]:
    """Return the test for a violation with one of these ids."""
    return lambda violation: violation.id in wanted


def search_steps(rules: Rules) -> list[Step]:
    """Return the steps of any backtracking search, in the order of the work."""
    return [
        Step(
            "places",
            in_some_run(lambda run: run.tree.nodes),
            one_of(ids.OTHER_GRID, ids.CHANGED_GIVEN),
        ),
        Step("keeps", in_some_run(_goes_on), _turns_down_what_fits),
        *(_rule_step(rule.name) for rule in rules.rules),
        Step("fills", in_some_run(_fills_the_grid), one_of(ids.UNFINISHED, ids.SKIPPED_CELL)),
        Step("succeeds", in_some_run(_succeeds), _loses_a_solution),
        Step(GOES_BACK, in_some_run(backtracks), one_of(ids.MISSED_VALUE)),
        Step("undoes", in_some_run(undoes), one_of(ids.LEFT_BEHIND)),
        Step("fails", in_some_run(_reports_failure), _fails_in_other_words),
        Step("ends", _all_end, one_of(*ENDINGS)),
    ]


def next_to_build(states: Mapping[str, str]) -> str:
    """Return the step that a program with no search should take up.

    One that was not seen, though a later one works, may only have had no chance.
    """
    basics = list(takewhile(lambda step: step != GOES_BACK, states))
    is_under_way = any(states.get(step) in (WORKS, HIDDEN) for step in ("fills", "succeeds"))
    if is_under_way:  # what else goes wrong comes at a dead end, which takes a search
        basics = basics[: basics.index("places") + 1]
    elif states.get("judges") == WORKS:  # then it has the rules, and lacks what uses them
        basics = [step for step in basics if not step.startswith("rule ")]
    basics = [step for step in basics if step != "succeeds"]  # which takes a search
    reached = [number for number, step in enumerate(basics) if states[step] in (WORKS, HIDDEN)]
    furthest = max(reached, default=-1)
    if states.get("places") == NOT_SEEN:  # all that follows it has to wait for it
        basics = basics[: basics.index("places") + 1]
    failing = [step for step in basics if states[step] == FAILS]
    ahead = basics[furthest + 1 :]
    if states.get("keeps") in (WORKS, HIDDEN):  # then its test of the rules may well be right
        ahead = [step for step in ahead if not step.startswith("rule ")]
    return [*failing, *ahead, GOES_BACK][0]


def _goes_on(run: Judgment) -> bool:
    return any(node.children and not node.breaches for node in run.tree.nodes)


def _turns_down_what_fits(violation: Violation) -> bool:
    is_at_a_cell = violation.cell is not None and "solved" not in violation.details
    return violation.id == ids.GAVE_UP and is_at_a_cell


def _loses_a_solution(violation: Violation) -> bool:
    is_its_own = "solved" in violation.details and violation.cell is not None
    is_in_other_words = bool(violation.details.get("of_a_solution"))
    return violation.id == ids.DROPPED_RESULT or is_its_own or is_in_other_words


def _fails_in_other_words(violation: Violation) -> bool:
    return violation.id == ids.NOT_BOOLEAN and not violation.details["of_a_solution"]


def _rule_step(rule: str) -> Step:
    def is_broken_by(violation: Violation) -> bool:
        breach = violation.breach
        return breach is not None and breach.rule == rule and violation.cell is not None

    def is_shown(judgments: Sequence[Judgment]) -> bool:
        """It went on with two different values, each where another would have broken the rule."""
        chosen: set[object] = set()
        for run in judgments:
            built = [node for node in run.tree.nodes[:40] if node.children]
            if any(breach.rule == rule for node in built for breach in node.breaches):
                return False
            avoiding = [node for node in built if _avoids(run.tree, node, rule)]
            chosen |= {node.cell if run.tree.rules.one_in else node.symbol for node in avoiding}
        return len(chosen) > 1

    return Step(f"rule {rule}", is_shown, is_broken_by)


def _avoids(tree: SearchTree, node: Node, rule: str) -> bool:
    """Return whether a placement is legal, where another in its stead would break this rule."""
    return any(rule in broken for broken in _rules_avoided(tree, node))


def turns_back_for_one_rule(run: Judgment, rule: str) -> bool:
    """Return whether it once avoided a placement that no other rule would have ruled out."""
    built = (node for node in run.tree.nodes[:40] if node.children)
    return any({rule} in _rules_avoided(run.tree, node) for node in built)


def _rules_avoided(tree: SearchTree, node: Node) -> list[set[str]]:
    """Return, for each placement that could stand in a legal one's stead, the rules it breaks."""
    rules, found = tree.rules, []
    for option in product(rules.choice_of[node.cell], rules.symbols[1:]):
        _, breaches = rules.breaches_along(tree.cells(node), [(node.cell, rules.empty), option])
        found.append({breach.rule for breach in breaches})
    return [] if node.breaches else found


def _fills_the_grid(run: Judgment) -> bool:
    rules = run.tree.rules
    to_place = len(list(rules.open_choices("".join(run.trace.start))))
    return to_place > 1 and any(map(rules.is_full, run.trace.grids()))


def _succeeds(run: Judgment) -> bool:
    """It came to a solution by its own placements, stopped there and said so."""
    return bool(run.tree.nodes[1:]) and run.trace.truthy and run.is_right


def backtracks(run: Judgment, cells: int = 1) -> bool:
    """Return whether it went back from a dead end no further than it had to, to try again.

    Starting afresh is not that, nor trying one filling after another, nor the same value again.
    It must have gone back over so many `cells`.
    """
    nodes = run.tree.nodes
    is_blind = any(node.children and node.breaches for node in nodes)
    for node in nodes:
        earlier = _earlier_tries(run.tree, node)
        tries_again = any(_leads_on(one, cells) for one in earlier) and _is_a_new_try(node, earlier)
        if tries_again and not (is_blind and node.leftovers):
            return True
    return False


def _earlier_tries(tree: SearchTree, node: Node) -> list[Node]:
    """Return the earlier tries at a placement's choice, unless it may be a fresh start."""
    assert node.parent
    siblings = (one for one in node.parent.children if one.step < node.step)
    earlier = [one for one in siblings if tree.are_alternatives(one, node)]
    if node.parent is not tree.root:
        return earlier
    caller = node.call.parent if node.call else None
    recursed = (one for one in earlier if one.call and calls_itself(one.call))
    return earlier if any(one.call and one.call.parent is caller for one in recursed) else []


def _leads_on(node: Node, cells: int) -> bool:
    if cells == 1:  # a call that only finds a rule broken is no dead end
        return bool(node.children or (node.call and not node.breaches))
    return any(_leads_on(child, cells - 1) for child in node.children)


def _is_a_new_try(node: Node, earlier: Sequence[Node]) -> bool:
    """A search may have placed a value before just to look, but not to turn it down."""
    same = [one for one in earlier if one.option == node.option]
    return not any(one.is_built_on or one.breaches for one in same)


def undoes(run: Judgment) -> bool:
    """Return whether it took back a placement that it had built on."""
    return any(node.children and node.ended for node in run.tree.nodes)


def _reports_failure(run: Judgment) -> bool:
    return bool(run.tree.nodes) and not (run.solvable or run.trace.truthy or run.trace.ending)


def _all_end(judgments: Sequence[Judgment]) -> bool:
    return all(
        not run.trace.ending or run.trace.ending.kind in ("steps", "placements")
        for run in judgments
    )


def judges_a_full_grid() -> Step:
    """Return the step for a search that may be given a grid with no empty cell."""

    def is_shown(judgments: Sequence[Judgment]) -> bool:
        full = [run for run in judgments if run.tree.rules.is_full("".join(run.trace.start))]
        return bool(full) and all(run.is_right for run in full)

    def is_broken_by(violation: Violation) -> bool:
        is_misjudged = violation.id == ids.ACCEPTED or "solved" in violation.details
        return is_misjudged and violation.cell is None  # so it is about the grid as it was given

    return Step("judges", is_shown, is_broken_by)

"""How a run fails, as far as its writes and its answer show."""

from collections.abc import Sequence
from typing import NamedTuple

from labkit.diagnosis.rules import Rules
from labkit.released.search import habits
from labkit.running.trace import Trace

HEADLINES = {
    "crash": "Your search crashed.",
    "stopped": "Your search ended without an answer.",
    "endless": "Your search is caught in an endless loop.",
    "circles": "Your search goes round in circles.",
    "ran on": "Your search took too many placements.",
    "gave up": "Your search gave up on a board that has a solution.",
    "unfinished": "Your search reported success with cells still empty.",
    "accepted": "Your search accepted a board that breaks a rule.",
    "changed a given": "Your search changed a given.",
    "left": "Your search left guesses on the board.",
    "not boolean": "Your search returned something other than True or False.",
    "no pruning": "Your search went on from a board that already breaks a rule.",
    "no backtracking": "Your search did not backtrack on the board that it was given.",
    "carried over": "Your search keeps something from the board before.",
}


class Symptom(NamedTuple):
    """A way of failing. Runs fail in the same way if their symptoms are equal."""

    name: str  # a key of HEADLINES
    detail: object = None


def wrong_answer(trace: Trace, rules: Rules, solvable: bool) -> Symptom | None:
    """Return what is wrong with how a run ended. `solvable` is False if that is not known."""
    if ending := trace.ending:
        if ending.kind == "error":
            return Symptom("crash", (ending.message.partition(":")[0], ending.place.file))
        if ending.kind in ("placements", "steps"):
            if habits.cycle(trace):
                return Symptom("circles")
            if ending.kind == "steps":
                return None
            return Symptom("no pruning" if habits.searched_past(trace, rules) else "ran on")
        proved = ending.kind == "time" and ending.message
        return Symptom("endless", ending.place) if proved else Symptom("stopped", ending.kind)
    start, cells = "".join(trace.start), "".join(trace.rows)
    if not trace.truthy:
        return Symptom("gave up") if solvable or solution_seen(trace, rules) else None
    if any(given not in (rules.empty, cell) for given, cell in zip(start, cells, strict=True)):
        return Symptom("changed a given")
    faults = rules.faults(cells)
    if any(fault.rule == "empty" for fault in faults):
        return Symptom("unfinished")
    if faults:
        # Passing over a fault among the givens is not the mistake of making one.
        return Symptom("accepted", any(rules.empty not in _at(start, f.cells) for f in faults))
    return None


def wrong_conduct(trace: Trace, rules: Rules) -> list[Symptom]:
    """Return what is wrong with a run, whether or not its answer is right."""
    returned = not trace.ending
    changed = returned and not trace.truthy and trace.rows != trace.start
    found = {
        "left": changed or habits.left_behind(trace),
        "not boolean": returned and trace.answer not in ("True", "False"),
        "no pruning": habits.searched_past(trace, rules),
    }
    return [Symptom(name) for name, seen in found.items() if seen]


def solution_seen(trace: Trace, rules: Rules) -> tuple[int, str] | None:
    """Return the first step at which a solution stood on the grid, and that solution."""
    for step, cells in enumerate(trace.grids()):
        if rules.empty not in cells and not rules.faults(cells):
            return step, "".join(cells)
    return None


def _at(cells: str, indexes: Sequence[int]) -> list[str]:
    return [cells[index] for index in indexes]

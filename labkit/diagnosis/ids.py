"""The ids of findings that were stored before findings had one, by the headline that they had."""

_IDS = {
    "Your search crashed.": "crashed",
    "Your program crashed.": "crashed",
    "Your search ended without an answer.": "stopped",
    "Your program was stopped before it answered.": "stopped",
    "Your search is caught in an endless loop.": "endless-loop",
    "Your search goes round in circles.": "circles",
    "Your search took too many placements.": "too-long",
    "Your search gave up on a board that has a solution.": "gave-up",
    "Your search misses a candidate.": "missed-value",
    "Your search is still affected by a digit that it has removed.": "missed-value",
    "Your search reported success with cells still empty.": "unfinished",
    "Your search accepted a board that breaks a rule.": "accepted",
    "Your search changed a given.": "changed-given",
    "Your search left guesses on the board.": "left-behind",
    "Your search does not remove a digit that has failed.": "left-behind",
    "Your search does not make a cell open again.": "left-behind",
    "Your search returned something other than True or False.": "not-boolean",
    "Your search went on from a board that already breaks a rule.": "no-pruning",
    "Your search recurses on a digit that is no candidate.": "no-candidate",
    "Your search did not backtrack on the board that it was given.": "no-backtracking",
    "Your search keeps something from the board before.": "carried-over",
    "Your program keeps something from the puzzle before.": "carried-over",
    "Your search does not take the first open cell, reading row by row.": "wrong-order",
    "Your search fills cells without recursing.": "several-cells",
    "Your search goes on after it has succeeded.": "second-solution",
    "Your search is not recursive.": "not-recursive",
    "Your program did not read the file whose path was typed.": "file-not-read",
    "Your program did not print its answer.": "no-answer",
    "Your program printed a grid that is no solution.": "wrong-grid",
    'Your program said "no solution" of a puzzle that has one.': "solution-denied",
    "Your validity test refused a good puzzle.": "good-puzzle-refused",
    "Your validity test passed a bad puzzle.": "bad-puzzle-passed",
    "Your program did not use the lab's words for its verdict.": "other-words",
    "Your program did not go back to ask for a path.": "path-not-asked",
    "Your program did not ask whether to continue.": "continue-not-asked",
    "Your program did not stop when it was told to.": "did-not-stop",
}


def id_of(headline: str) -> str:
    """Return the id for a stored headline. Any other text, such as an id, stays as it is."""
    return _IDS.get(headline, headline)

"""The likely causes that checks could name. They were guesses, so none is made any more."""

from collections.abc import Callable

from labkit.running.trace import Trace

NOT_RESET = "a cell is not set back to '-' after both colors fail."
RETURNS_NONE = "a way through findSolution ends without returning True or False."
FIXED_SIZE = "the size is fixed at 6 somewhere: 6x6 boards work. Use board.size."
NO_BACKTRACKING = "it never goes back to try the other color in an earlier cell."
GLOBAL_STATE = "a global variable or a default argument keeps a value from the board before."
NO_PRUNING = "it carries on past a broken rule. Check the row and column after each placement."
UNCHECKED = "a full board is taken as solved without a check of every line."
MIXED_UP = "row and column are mixed up: it writes at the mirror image of the next empty cell."
COPY = "it searches on a copy, or without setCell. Use setCell on the board that you were given."


def cause_of(run: Trace, solvable: bool, solves: Callable[[int], bool]) -> str:
    return ""


def cause_of_effort(run: Trace) -> str:
    return ""


def cause_of_accepting(runs: list[Trace]) -> str:
    return ""

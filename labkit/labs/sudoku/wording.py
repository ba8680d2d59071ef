"""The English that only this lab needs. See diagnosis/wording.py."""

from labkit.diagnosis import violation as ids
from labkit.diagnosis.wording import Wording
from labkit.labs.sudoku import dialogue, obligations
from labkit.labs.sudoku.words import Terms

HEADLINES = {
    ids.MISSED_VALUE: "Your search misses a candidate.",
    ids.GAVE_UP: "Your search gave up on a puzzle that has a solution.",
    ids.UNFINISHED: "Your program took a grid with open cells for a solution.",
    ids.CARRIED_OVER: "Your program goes wrong on a puzzle that comes after another.",
    obligations.NO_CANDIDATE: "Your search recurses on a digit that is no candidate.",
    obligations.WRONG_ORDER: "Your search does not take the first open cell, reading row by row.",
    obligations.SEVERAL_CELLS: "Your search fills cells without recursing.",
    obligations.SECOND_SOLUTION: "Your search goes on after it has succeeded.",
    obligations.NOT_RECURSIVE: "Your search is not recursive.",
    obligations.NEVER_RETURNS: "Your search goes back by making a call, and not by returning.",
    obligations.NO_DIGIT: "Your search wrote something other than a digit to an open cell.",
    dialogue.FILE_NOT_READ: "Your program did not read a puzzle from the path that a user types.",
    dialogue.NO_ANSWER: "Your program did not print the completed grid as the lab asks.",
    dialogue.WRONG_GRID: "Your program printed a grid that does not solve the puzzle.",
    dialogue.SOLUTION_DENIED: 'Your program said "{no_solution}" of a puzzle that has one.',
    dialogue.GOOD_PUZZLE_REFUSED: "Your program called a good puzzle invalid.",
    dialogue.BAD_PUZZLE_PASSED: "Your program did not call a bad puzzle invalid.",
    dialogue.OTHER_WORDS: "Your program did not print the lab's message for this puzzle.",
    dialogue.PATH_NOT_ASKED: "Your program did not go on to read another puzzle.",
    dialogue.CONTINUE_NOT_ASKED: "Your program did not ask whether to continue.",
    dialogue.DID_NOT_STOP: "Your program did not stop when it was told to.",
}

SENTENCES = {
    # The search.
    "no cell changed": "No cell had changed in the grid that it had read.",
    "comes second": "It gets the same puzzle right when that comes first.",
    obligations.NO_CANDIDATE: "It placed {symbol} in {cell:cell}, although {unit} already held "
    "the digit {symbol}, and recursed.",
    obligations.WRONG_ORDER: "It placed {symbol} in {cell:cell}, while {first:cell} was open.",
    obligations.SEVERAL_CELLS: "It filled {cell:cell} and {other:cell} with no recursive call "
    "between.",
    "together": "{line:Place} changed {count} cells at once.",
    "filled before": "{cell:Cell} was filled before the first call of the search.",
    obligations.SECOND_SOLUTION: "It solved the puzzle, and then filled the grid in another way.",
    obligations.NOT_RECURSIVE: "While it solved this puzzle, no function was called from within "
    "itself.",
    obligations.NEVER_RETURNS: "It placed {symbol} in {cell:cell}, while the call that had gone on "
    "from {earlier_symbol} there had not returned.",
    "one call": "On this puzzle, {function} never called itself.",
    "in a loop": "Its first digit was placed within the loop at {loop}.",
    "not open": "It wrote {odd} to {cell:cell}, but the open cells had held {blank}.",
    "no digit": "It wrote {odd} to {cell:cell}, and that is no digit from 1 to 9.",
    "down a column": "In the loop at {loop}, {line} reads down a column.",
    "chose": "Before that, {call} {call.verb} {call.result} at {line}.",
    "chosen at": "That cell was chosen at {line}.",
    # The dialogue.
    "denied": 'It said "{no_solution}", but this puzzle has one.',
    "denied after solving": 'It printed the solution, but then said "{no_solution}".',
    "refused": 'It said "{invalid}", but this puzzle keeps every rule.',
    "not refused at first": "It does not say that when the same puzzle comes first.",
    "wrong grid": "In the grid that it printed, {fault}.",
    "printed no solution": "What it printed does not solve this puzzle.",
    "printed the puzzle": "It printed the puzzle as it was given, but not the completed grid.",
    "printed no grid": "It read the file, but did not print nine rows of nine digits.",
    "printed digits": "Its reply had {digits} in {lines}.",
    "printed a full grid": "It printed a full grid.",
    "too big": "The puzzle has a {number} in {where}.",
    "repeat": "In this puzzle, {unit} {words}.",
    "unsolvable": "This puzzle has no solution.",
    "did not say": 'It did not say "{words}".',
    "said instead": 'Its reply was "{text}".',
    "after an invalid one": "That was the second invalid puzzle in a row. It refused the first.",
    "first was invalid": "After an invalid puzzle, as here, the lab asks for a path at once.",
    "said always": 'It said "{words}" only in a line that a good puzzle gets too.',
    "asked": 'At {line} it asked "{question}".',
    "then asked": 'Then it asked "{question}", at {line}.',
    "then ended": "Then it ended.",
    "typed": "The line typed was {line}.",
    "typed a path": "A path was typed.",
    "not opened": "A path was typed, but it did not open that file.",
    "path comes first": "In this lab, the first question must be for the path.",
    "opened another": "The path typed was {typed}, but {line} tried to open {path}.",
    "fixed path": "The path that it opens is written out at {line}.",
    "next not read": "It never read the next puzzle.",
    "no path asked": "It ended without asking for a path.",
    "ended after one": "It ended after its reply to the first path.",
    "ended without asking": "It ended without asking whether to continue.",
    "should have ended": "It should have ended, and asked nothing more.",
    "search was right": "The search itself had done its work: {call} {call.verb} {call.result}.",
    "misread": "The file has {number} in {cell:cell}, but your grid has {held} there.",
    "searched": "Its search was started at {line}.",
    "stored by": "That was stored at {line}.",
    "said at": 'Follow what your code does after {line}, which has the word "{invalid}".',
    "digits ran out": "The loop over digits ended with none placed, and the call went on "
    "past that loop, whose last line is {line}.",
    "printed by": "The search had solved it. The printing was done by {call}, at {line}.",
    "stored by columns": "{line:Place} stored each column of the file in one list.",
    "printed at": "Look at the print at {line}.",
}

STEPS = {
    "reads": "Asks for a path, and opens that file",
    "prints": "Prints a grid as nine rows of nine digits",
    "validates": "Tells a puzzle with a repeat from a good one",
    "rule": "Goes on only with candidates",
}

TERMS = Terms({"board": "grid", "empty": "open", "value": "digit"})
WORDING = Wording(TERMS, HEADLINES, SENTENCES, STEPS)

"""All the English of a finding: a headline and a sentence for a violation, and one for each fact.

A template's fields are the data of its violation or fact. A place is written as FILE:LINE if its
file was not the last one named, and so is the place of the cause where it first comes.
"""

import string
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes.cause import Fact, Shown
from labkit.diagnosis.rules import Rules
from labkit.diagnosis.violation import Violation
from labkit.running.trace import Place, Trace
from labkit.text import counted, uncapitalized

NOT_KEPT = "not-kept"  # a dropped result, where the grid was then changed again

HEADLINES = {
    ids.CRASHED: "Your program crashed.",
    ids.STOPPED: "Your program was stopped before it answered.",
    ids.ENDLESS_LOOP: "Your program is caught in an endless loop.",
    ids.CIRCLES: "Your search goes round in circles.",
    ids.REPEATED_CALL: "Your search makes the same call again on the same {board}.",
    ids.TOO_LONG: "Your search took too many placements.",
    ids.GAVE_UP: "Your search gave up on a {board} that has a solution.",
    ids.MISSED_VALUE: "Your search never placed the {value} that fits.",
    ids.DROPPED_RESULT: "Your search found a solution, but did not report it.",
    NOT_KEPT: "Your search found a solution, but did not keep it.",
    ids.UNFINISHED: "Your search reported success with cells still {empty}.",
    ids.SKIPPED_CELL: "Your search went on past a cell that it had not filled.",
    ids.ACCEPTED: "Your search accepted a {board} that breaks a rule.",
    ids.NO_PRUNING: "Your search went on from a {board} that already breaks a rule.",
    ids.CHANGED_GIVEN: "Your search changed a given.",
    ids.LEFT_BEHIND: "Your search did not make a cell {empty} again.",
    ids.NOT_BOOLEAN: "Your search returned something other than True or False.",
    ids.OTHER_GRID: "Your search does not work step by step on the {board} that it was given.",
    ids.NO_BACKTRACKING: "Your search did not backtrack on the {board} that it was given.",
    ids.CARRIED_OVER: "Your program goes wrong on a {board} that comes after another.",
}

SENTENCES = {
    # What a violation is.
    "ended": "It {happened}.",
    "ended at": "At {at} it {happened}.",
    "circles": "It made the same changes again and again, starting in {cell:cell}.",
    "too long": "It was stopped after {placements}.",
    "turned down": "It placed {symbol} in {cell:cell}, which fits a solution, "
    "but did not build on it.",
    "solution turned down": "The {board} was full and kept every rule, but was not accepted.",
    "never placed": "{symbol} in {cell:cell} fits a solution, but at that point the search "
    "placed nothing there.",
    "tried only": "{symbol} in {cell:cell} fits a solution, but at that point it placed only "
    "{tried:list} there.",
    "gave up": "This {board} has a solution.",
    "solved": "The {board} was solved.",
    "still empty": "{cell:Cell} was still {empty}.",
    "no cell changed": "No cell of the {board} had changed.",
    "skipped": "It had tried {tried:list} in {cell:cell}. It left that {empty}, "
    "and went on to {other:cell}.",
    "broke": "It placed {symbol} in {cell:cell}, so {breach}.",
    "built on it": "It left that there, and in the end it reported success.",
    "broken": "In the {board} that it accepted, {breach}.",
    "given": "The puzzle gives {symbol} in {cell:cell}.",
    "left": "It ended with its {symbol} still in {cell:cell}.",
    "left on going back": "It changed {earlier:cell} again, while the {symbol} that it had "
    "placed later, in {cell:cell}, was still there.",
    "still there": "The {symbol} that it had tried in {cell:cell} was still there.",
    "answered": "It returned {answer}.",
    "unchanged": "Each recursive call began with that {board} unchanged.",
    "later": "Later it crashed at {at}, with {error}.",
    "later too deep": "Later it crashed with RecursionError.",
    "comes second": "It gets the same {board} right when that comes first.",
    "your cell": "({cell:Cell} is your {code}.)",
    # What led to it.
    "outcome": "At {test.place}, {test.code} was {test.text}{operands:with}.",
    "number as a test": "At {test.place}, {test.code} was {test.text}{operands:with}. "
    "As a condition, {test.text} counts as {truth}.",
    "object as a test": "At {test.place}, {test.code} counted as {truth}{operands:with}.",
    "range": "At {items.place}, {items.code} went from {first} to {last}{operands:with}.",
    "range in steps": "At {items.place}, {items.code} gave only {numbers:list}{operands:with}.",
    "empty range": "At {items.place}, {items.code} had no numbers in it{operands:with}.",
    "ran": "{statement.place:Place} ran {statement.code}{operands:with}.",
    "returned": "{call} {call.verb} {call.result}.",
    "returned at": "{call} {call.verb} {call.result} at {line}.",
    "came to its end": "{call} came to its end and {call.verb} {call.result}.",
    "passed on": "{line:Place} gave that as the search's own answer.",
    "failure passed on": "The recursive call at {line} failed, and that line returned its result "
    "at once.",
    "answered at": "That came from {call.function}, at {line}.",
    "returned to": "The call {call} at {line} {call.verb} {call.result}.",
    "went on after": "That call of {function} did end, but an earlier one went on from {line}.",
    "returned with it": "{call} {call.verb} {call.result} at {line}, and had not taken that back.",
    "ended below": "{call} came to its end, below {end}.",
    "ended with it": "{call} came to its end, below {end}, and had not taken that back.",
    "result unused": "The call {call} at {line} {call.verb} {call.result}, and nothing used that.",
    "told nothing": "The call {call} at {line} returned None, "
    "which does not say that it had succeeded.",
    "ran off its end": "{call} came to its end, below {end}, with no return, so it gave None.",
    "does nothing": "{call} does no work yet: it {call.verb} {call.result} at {line}.",
    "not empty": "{write:Place} wrote to {cell:cell}, which held {symbol} already. "
    "That cell was chosen at {line}.",
    "went past": "{test:Place} found it {empty}, but with nothing placed the call went on "
    "past that block, whose last line is {line}.",
    "placed nothing": "One call placed nothing in its loop at {loop}.",
    "stepped over": "The 1 at {line} sent the search on to {cell:cell}.",
    "other line": "The test at {test} was given {line}, which is not what {unit} would be. "
    "That was made at {made}.",
    "another unit": "For that cell, {line} read {unit}, and not {own}.",
    "not run": "The line that changes {name}, at {line}, did not run on that turn.",
    "never changed": "No line of that loop, up to its end at {line}, changes {name}.",
    "called with": "{line:Place} made the call {call}.",
    "called again": "{line:Place} called {call} again, with the {board} just as it was.",
    "recursing": "It was still recursing, through the call at {line}.",
    "recursed untested": "The recursive call is at {line}.",
    # The line may have called a helper for the write, or have handed on a copy of the grid.
    "placed": "After {line}, {cell:cell} held {symbol}.",
    "placed at": "That {symbol} came from {line}.",
    "placed each time": "Each time round, {line} led to {symbol} in {cell:cell}.",
    "emptied": "After {line}, {cell:cell} was {empty}.",
    "stepped back": "It had gone back at {line}, with {code}, and left that there.",
    "went on to return": "That same call went on, and {call.verb} {call.result} at {line}.",
    "written at": "{value.place:Place} gave it {value.text}.",
    "other grid": "{made:Place} made another {board}, and {written} wrote to that one.",
    "branch not taken": "{test.code} was {test.text} at {test.place}, so {line} did not run.",
    "loop ended": "The loop at {loop} ran to its end.",
    "empty loop": "The loop at {loop} had nothing to loop over.",
    "stored earlier": "That {symbol} had been stored at {line} by another call of the search, "
    "before the {board} was as it is here.",
    "put aside": "That {symbol} had been stored at {line}.",
    "loop gave it": "That {symbol} came from the loop at {loop}.",
    "loop took": "The loop at {loop} took only {items:items}.",
    "left the loop": "{exit:Place} left the loop early.",
    "loop goes on": "At {test.place}, {test.code} was still {test.text}{operands:with}.",
    "loop never left": "The loop at {test.place} kept coming round.",
    "never looked at": "At that point in the run, {line} did not read {cell:cell}.",
    "never together": "The test at {line} was never given those cells together.",
    "never tested": "No test of {unit} was seen at that point.",
    "read again": "{line:Place} read only cells that another line had read.",
    "never given": "{line:Place} called {call.function} for one {unit.kind} after another, "
    "but never for {unit}.",
    "not given": "No call of {call.function} was seen to be given {unit} then.",
    "short circuit": "At {test.place}, {test.code} was {test.text} before its last part ran.",
    "overwritten by itself": "On each turn of its loop, {line} replaced {name} before its "
    "earlier value was used.",
    "overwritten": "{store.place:Place} ran {store.code}, "
    "but {line} next replaced that before it was used.",
    "read too early": "{read.place:Place} had read {read.text} before that placement, "
    "and the test at {line} went by that.",
    "flag from before": "{store.place:Place} had run {store.code} before the placement at {write}, "
    "and the test at {test} still went by that.",
    "counted on": "{count.code} had counted cells of more than one line since {start} set it.",
    "counted on from": "The loop at {loop} added to what {count.code} had already counted "
    "since {start}.",
    "counted from": "At the first of those cells, {start.place} began the count with {start.code}.",
    "placed again": "{line:Place} put {symbol} there a second time.",
    "never put back": "{change.place:Place} had run {change.code}. The call that ran it failed, "
    "and returned at {line} without putting that item back.",
    "undone with": "{store:Place} stored {symbol} for {cell:cell}. When that was taken back, "
    "{undo} called {call}.",
    "name reused": "{before.code} was {before.text} at {before.place}, and {after.text} when "
    "the same call next wrote to the {board}. The loop at {loop} had used that name too.",
    "mirrored": "{read:Place} found {cell:cell} {empty}, but the write at {write} was given "
    "{other:cell}. Those indexes came by way of {line}.",
    "two cells": "One call wrote to {cell:cell} at {first}, and then to {other:cell} at {line}.",
    "came from": "{value.code} is a float because of {made.code}, at {made.place}.",
    "stray read": "{read.code} was {cell:cell}, which has no bearing on {anchor:cell}.",
    "made anew": "What it looked in had been made anew since the first of them, at {made}.",
    "made-up line": "The {board} has no line that reads {line}. That was put together at {made}.",
    "counted an empty cell": "{count.place:Place}, {count.code}, ran for an {empty} cell too.",
    "tuple is true": "At {value.place}, {value.code} was {value.text}, "
    "and a tuple that is not empty counts as true.",
    "set at": "{value.code} was set at {made}.",
    "never undone": "{store.place:Place} had run {store.code} for the {symbol} in {cell:cell}. "
    "That {symbol} was given up, but after {undo} the effect of {store.place} was still there.",
    "on that line": "There {operands:were}.",
    "list made at": "That {kind} was made at {value.place}, by {value.code}.",
    "made once": "{value.code} was made once, at {made}, "
    "and the earlier {board} had left it changed.",
    "differs": "At {value.place}, {value.code} was {value.text} when this {board} came first, "
    "and {other} when it came after another.",
    "differs somehow": "At {value.place}, {value.code} held something else when this {board} "
    "came after another.",
    "runs part": "The two runs first differ after {line}.",
    "changed": "{before.code} was {before.text} at {before.place}, and {after.text} at "
    "{after.place}. In between, a deeper call changed it at {store}.",
    "replaced": "Before it was used again at {after.place}, a deeper call gave {after.code} "
    "another value, at {store}.",
    "same row": "At {value.place}, {value.code} holds one and the same {kind} more than once.",
    "row made once": "{row:Place} made one {kind}, and the list from {table} holds that "
    "more than once.",
    "same part": "Each {kind} uses the same list, which was made once, at {value.place}.",
    "shallow copy": "The copy made at {made} shares its lists with the original, "
    "so {changed} changed both.",
    "loop gave": "The {kind} held {before:items}, but the loop at {loop} gave {items:list}.",
    "changed from": "Before {call} the {kind} held {before:items}, and after it {after:items}.",
    "method gave": "The {kind} held {before:items}, but {call} gave {result}.",
    "had been given": "By what had gone in and come out, the {kind} should have held "
    "{before:items}. But {call} gave {result}.",
    "had been put in": "{item} had been put in the {kind}, but {call} gave {result}.",
    "both gave": "The {kind} held {before:items}, but {other} and {call} both gave {result}.",
    "left as it was": "Before {call} the {kind} held {before:items}, and just the same after it.",
    "held it": "{item} was in the {kind}, but {call} gave {result}.",
    "did not find it": "The {kind} held {item} already, but {call} did not find it there.",
    "did not hold it": "The {kind} did not hold {item}, but {call} gave {result}.",
    "combined": "One {kind} held {before:items}. Another held {other:items}. "
    "From those, {method} made {after:items}.",
    "no count": "{call} did not count anything up or down.",
    "inside": "Look inside {function}, at {line}.",
    "never used": "The constructor at {line} is given {name}, and never uses it.",
    "no loop": "{line:Place} tested that once, and no loop comes back to it.",
    "hidden error": "{raised:Place} raised {error}, and the except at {handler} caught it.",
    # Facts about Python.
    "besides": "What follows may have no part in that, but needs mending too.",
    "only compares": "At {value.place}, {value.code} compares two values, and stores nothing.",
    "not stored": "At {value.place}, the result of {value.code} is not stored anywhere.",
    "plus does nothing": "At {value.place}, the + in {value.code} is only a sign, "
    "and adds nothing.",
    "no self": "A method gets its object as its first argument, and the one at {line} "
    "has no parameter for that.",
    "not an object": "{name} is the class itself. A method is called on an object of it.",
    "only local": "The {name} that {line} sets is a local variable, which is gone "
    "once the constructor returns.",
    "sets a local": "{line:Place} sets the local variable {name}, and not the attribute "
    "that other methods use.",
    "made local": "This function assigns to {name}, so here that is a local variable, "
    "and not the global one.",
    "not the global": "{line:Place} sets the local variable {name}, and not the global one "
    "that other functions use.",
    "sets a parameter": "{line:Place} sets the parameter {name}. "
    "That changes nothing that its caller has.",
    "no constructor": "Python calls a constructor only by the name __init__, with two underscores "
    "on each side. The method at {line} is named {name}.",
    "thrown away": "{value.place:Place} made a list and filled it, but nothing kept it.",
    "never read": "{line:Place} sets the attribute {name}, which no line reads. "
    "Other lines use {other}.",
    "never run": "At {value.place}, {value.code} makes a generator, "
    "which does nothing until something loops over it.",
    "never called": "At {value.place}, {value.code} is a function. Without ( ) it is not called.",
    "text on its own": "At {value.place}, {value.code} is a condition by itself, "
    "and a string that is not empty is always true.",
    "text is true": "At {value.place}, {value.code} was {value.text}, "
    "and a string that is not empty counts as true.",
    "no power": "At {value.place}, {value.code} was {value.text}. "
    "In Python, ^ is exclusive or, and a power is written with **.",
    "no negation": "At {value.place}, {value.code} was {value.text}. "
    "In Python, ~ flips the bits of a number, and the opposite of True is written with not.",
    "any is true": "One true item is enough for any().",
    "split gives texts": "At {value.place}, {value.code} gave strings, and not numbers.",
    "kinds differ": "A string never equals {other}.",
    "no symbol": "{value.place:Place} has {value.code}, which no cell ever holds.",
    "strings do not change": "A string cannot be changed in place.",
    "printing is not returning": "Printing a value does not return it.",
    "one list": "So a change to one of them is a change to all.",
    "shared by calls": "Unlike a local variable, that is shared by all calls.",
}

# What a program should be seen to do, in the order of the work. See steps.py.
STEPS = {
    "places": "Puts a {value} in an {empty} cell, and changes no given",
    "keeps": "Finds a {value} that fits, and goes on from it",
    "rule": "Turns back from a line that {words}",
    "fills": "Fills every cell",
    "succeeds": "Reports a solution that it has found",
    "backtracks": "Tries each {value} in turn, also after a dead end",
    "undoes": "Takes back a {value} that has failed",
    "fails": "Reports that there is no solution",
    "judges": "Tells a right full {board} from a wrong one",
    "ends": "Runs to its end in time, and without an error",
}

# What to do about a step that is the next to build, where its title is not enough.
TASKS = {
    "places": "put a {value} in an {empty} cell of the {board} itself, and change no given",
    "keeps": "test whether a {value} fits, and if it does, go on to the next {empty} cell",
    "fills": "recurse after each placement, until no cell is {empty}",
    "succeeds": "return True from a solved {board}, and pass that up through every call",
    "backtracks": "backtracking. Put a {value} that fits in the first {empty} cell, and recurse. "
    "If that fails, take it back and try another",
    "undoes": "when no {value} works in a cell, make it {empty} again",
    "fails": "return False when no {value} works in a cell",
}


@dataclass(frozen=True)
class Wording:
    """A lab's words. It may add to the tables, or replace what is in them."""

    terms: Mapping[str, str] = field(
        default_factory=lambda: {"board": "board", "empty": "empty", "value": "value"}
    )
    headlines: Mapping[str, str] = field(default_factory=dict)
    sentences: Mapping[str, str] = field(default_factory=dict)
    steps: Mapping[str, str] = field(default_factory=dict)

    def headline(self, violation_id: str) -> str:
        return {**HEADLINES, **self.headlines}[violation_id].format_map(self.terms)

    def step(self, step_id: str) -> str:
        """Return a step's title. The id of a step about one rule is "rule NAME"."""
        kind, _, rule = step_id.partition(" ")
        titles = {**STEPS, **self.steps}
        title = titles.get(step_id) or titles.get(kind, step_id)
        return title.format(words=f'breaks the rule "{rule}"', **self.terms)

    def task(self, step_id: str) -> str:
        """Return what to write, so that a step works."""
        if step_id in TASKS and step_id not in self.steps:
            return TASKS[step_id].format_map(self.terms)
        does = uncapitalized(self.step(step_id))
        if step_id.startswith("rule "):
            return f"see that your program always {does}"
        return f"code that {does}"

    def see(self, place: Place) -> str:
        """Return a pointer to a place that no sentence has named."""
        return f"A good place to start is {place}."

    def tell(self, facts: Iterable[Fact], rules: Rules, place: Place | None = None) -> list[str]:
        """Return a sentence for each fact. `place` is that of the cause."""
        templates, speaker = {**SENTENCES, **self.sentences}, _Speaker(rules, place)
        return [speaker.format(templates[fact.id], **{**self.terms, **fact.data}) for fact in facts]


def facts_of(violation: Violation, trace: Trace, happened: str) -> list[Fact]:
    """Return what a violation is. `happened` is how the run ended, if it did not answer."""
    details: dict[str, Any] = dict(violation.details)
    data = {"cell": violation.cell, "symbol": violation.symbol, "breach": violation.breach}
    match violation.id:
        case ids.CRASHED | ids.STOPPED | ids.ENDLESS_LOOP:
            ending = trace.ending
            is_placed = ending and ending.is_placed
            at = ending.place if ending else Place()
            return [Fact("ended at" if is_placed else "ended", at=at, happened=happened)]
        case ids.CIRCLES:
            return [Fact("circles", **data)]
        case ids.TOO_LONG:
            return [Fact("too long", placements=counted(trace.placements, "placement"))]
        case ids.GAVE_UP if "solved" in details:
            return [Fact("solution turned down")]
        case ids.GAVE_UP if violation.cell is None:
            return [Fact("gave up")]
        case ids.GAVE_UP:
            return [Fact("never placed" if "tried" in details else "turned down", **data)]
        case ids.LEFT_BEHIND if "earlier" in details:
            return [Fact("left on going back", **data, **details)]
        case ids.UNFINISHED if not trace.writes:
            return [Fact("no cell changed"), Fact("still empty", **data, **details)]
        case ids.NOT_BOOLEAN:
            return [Fact("answered", answer=trace.answer)]
        case ids.ACCEPTED if violation.cell is not None and trace.writes[violation.step :]:
            return [Fact("broke", **data), Fact("built on it")]
        case _ if violation.breach:
            return [Fact("broken" if violation.cell is None else "broke", **data)]
    kind = {
        ids.MISSED_VALUE: "tried only",
        ids.DROPPED_RESULT: "solved",
        ids.UNFINISHED: "still empty",
        ids.SKIPPED_CELL: "skipped",
        ids.CHANGED_GIVEN: "given",
        ids.LEFT_BEHIND: "left",
        ids.OTHER_GRID: "unchanged",
        ids.CARRIED_OVER: "comes second",
    }.get(violation.id)
    facts = [Fact(kind, **data, **details)] if kind else []
    if (left := details.get("left")) is not None:
        facts.append(Fact("still there", cell=left, symbol=trace.cells_at(violation.step)[left]))
    return facts


class _Speaker(string.Formatter):
    """Fills in the templates of one finding."""

    def __init__(self, rules: Rules, place: Place | None) -> None:
        self._rules = rules
        self._place = place  # of the cause, until that has been named
        self._file = ""  # the last one that was named

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.istitle():  # at the start of a sentence, where a file's name stays as it is
            is_a_file = isinstance(value, Place) and self._needs_its_file(value)
            text = self.format_field(value, format_spec.lower())
            return text if is_a_file else text[:1].upper() + text[1:]
        if isinstance(value, Place):
            return self._placed(value)
        match format_spec:
            case "cell":
                return self._rules.cell_name(value)
            case "items" if len(value) == 1:  # where a single digit could be read as their number
                return f"the one item {value[0]}"
            case "list" | "items":
                return _listed(value) or "nothing"
            case "were":
                return _listed([f"{one.code} was {one.text}" for one in value])
            case "with":
                return _with(value)
        return str(value)

    def _needs_its_file(self, place: Place) -> bool:
        return place == self._place or place.file != self._file

    def _placed(self, place: Place) -> str:
        if not self._needs_its_file(place):
            return f"line {place.line}"
        self._file = place.file
        if place == self._place:
            self._place = None
        return str(place)


def _listed(items: Sequence[str]) -> str:
    *others, last = items or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _with(operands: Sequence[Shown]) -> str:
    values = _listed([f"{one.code} = {one.text}" for one in operands])
    return f", with {values}" if values else ""

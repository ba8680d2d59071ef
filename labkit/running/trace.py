"""The trace: what one run of a student's code did. Checks, findings and the replay all read it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from itertools import product
from typing import Any, NamedTuple

MAX_STEPS = 400_000
MAX_CALLS = 20_000  # after this many, only the writes are recorded


class Place(NamedTuple):
    """A line of the student's code."""

    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Ending:
    """Why a run stopped before it was done, and where in the student's code."""

    kind: str
    message: str = ""  # for "time": what repeated, if the loop was proved endless
    file: str = ""
    line: int = 0
    error: str = field(default="", compare=False)  # for "error": the type of the exception

    @property
    def is_endless(self) -> bool:
        """Whether a loop was proved endless, and not just stopped by the clock."""
        return self.kind == "time" and bool(self.message)

    @property
    def is_too_deep(self) -> bool:
        """Whether its calls went deeper than Python allows. Its place is then one that recursed."""
        return self.error == "RecursionError"

    @property
    def is_placed(self) -> bool:
        """Whether it ended just at its place. Time and depth may run out on any line."""
        is_by_chance = self.is_too_deep or (self.kind == "time" and not self.is_endless)
        return bool(self.file) and not is_by_chance

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)


@dataclass(eq=False)
class Call:
    """One call of a function of the student's. Step s is the moment after s writes."""

    number: int  # its index in the trace's calls
    function: str
    arguments: list[str]  # as they would be typed; one that is too big goes by its name
    yields: bool  # it is a generator, and this is one stretch of its run
    defined: Place
    called_at: Place
    parent: "Call | None"
    first_step: int
    last_step: int | None = None  # None if it was not seen to end
    result: str = ""  # as it would be typed; "" if it did not return
    returned_at: Place = Place()
    lines: list[int] = field(default_factory=list)  # each once, in the order of their last runs
    reads: int = 0  # a bit for each cell that it read itself, where the lab can see that
    children: "list[Call]" = field(default_factory=list, repr=False)
    truth: bool | None = None  # of the result, where that can be seen
    resumed: bool = False  # a generator's later stretch
    items_before: tuple[str, ...] | None = None  # those of a method's object, if they can be seen
    items_after: tuple[str, ...] | None = None

    def __str__(self) -> str:
        return f"{self.function}({', '.join(self.arguments)})"

    @property
    def verb(self) -> str:
        """How it came by its result. A generator yields one, or ends."""
        return "gave" if self.yields else "returned"

    def stack(self) -> "Iterator[Call]":
        """Yield this call and then its callers."""
        call: Call | None = self
        while call:
            yield call
            call = call.parent

    def within(self) -> "Iterator[Call]":
        """Yield this call and then all that were made within it, outermost first."""
        waiting = [self]
        for call in waiting:
            yield call
            waiting += call.children


class Site(NamedTuple):
    """Where a write was made."""

    place: Place
    call: Call | None  # None once the trace holds no more calls
    calls_before: int  # how many calls had begun


class Evaluation(NamedTuple):
    """What an expression came to once. A statement, or a turn of a loop, is recorded alike."""

    number: int
    file: str
    node: int  # its index in `ast.walk` of that file
    frame: int  # tells one run of a function from another
    call: int  # the number of the running call, or -1
    step: int
    calls_before: int
    text: str  # as it would be typed; for a caught exception, its message
    kind: str  # the name of its type
    truth: bool | None
    identity: int  # of an object that can change, else 0; for a caught exception, its line
    symbols: str  # the puzzle's symbols that it spells, if it does
    items: list[str] | None  # those of a container of the student's own, if they can be seen
    reads: int  # a bit for each cell that the lab's own board gave for it


class StoredCell(NamedTuple):
    """Where a program keeps one cell of a grid, and what is there."""

    holder: int  # the identity of a list or an object
    key: str  # the index or the attribute
    text: str


@dataclass
class Trace:
    """One search of one puzzle."""

    start: list[str]
    rows: list[str]  # the grid as it was left
    began: bool = False  # False if the program failed before it got the puzzle
    writes: list[tuple[int, str]] = field(default_factory=list)  # row-major index, and symbol
    answer: str = ""  # the repr of what was returned
    truthy: bool = False
    ending: Ending | None = None  # set if nothing was returned
    output: str = ""  # the end of what the process printed
    empty: str = "-"  # the symbol of an empty cell
    calls: list[Call] = field(default_factory=list, repr=False)  # only if they were asked for
    sites: list[Site] = field(default_factory=list, repr=False)  # likewise: one for each write
    all_calls: bool = True  # False if there were more than it holds
    elsewhere: Place | None = None  # the first write to a grid other than the one that counts
    state: dict[str, str] = field(default_factory=dict)  # with calls: the globals, as it began
    unseen: str = ""  # why the search could not be watched, if it could not: there are no writes
    _: KW_ONLY
    evaluations: list[Evaluation] = field(default_factory=list, repr=False)  # if asked for
    first_evaluation: int = 0  # the number of the first that was made for this puzzle
    is_out_of_values: bool = False  # it was stopped for making too many evaluations
    stored: dict[int, list[StoredCell]] = field(default_factory=dict, repr=False)  # by identity

    @property
    def final_ending(self) -> Ending | None:
        """How the program ended, which in some labs may go on after its search."""
        return self.ending

    @property
    def placements(self) -> int:
        return sum(symbol != self.empty for _, symbol in self.writes)

    def grids(self) -> Iterator[list[str]]:
        """Yield the cells at each step, from step 0. It is the same list each time."""
        cells = list("".join(self.start))
        yield cells
        for index, symbol in self.writes:
            cells[index] = symbol
            yield cells

    def beginning(self, steps: int) -> "Trace":
        """Return a run whose calls were not recorded, as if it had been stopped at a step."""
        if len(self.writes) <= steps:
            return self
        rows = split_rows(self.cells_at(steps), len(self.start))
        stopped = replace(self, answer="", truthy=False, ending=Ending("steps"))
        return replace(stopped, rows=rows, writes=self.writes[:steps])

    def twin_of(self, call: Call) -> Call | None:
        """Return the call here that is like one in another run of the same puzzle.

        Their numbers may differ, since a run that records values never closes a generator.
        """

        def look(one: Call) -> object:
            return one.defined, one.called_at, one.first_step, one.arguments, one.resumed

        alike = [one for one in self.calls if look(one) == look(call)]
        return min(alike, key=lambda one: abs(one.number - call.number), default=None)

    def cells_at(self, step: int) -> str:
        """Return the cells after so many writes, in row-major order."""
        cells = list("".join(self.start))
        for index, symbol in self.writes[:step]:
            cells[index] = symbol
        return "".join(cells)


def split_rows(cells: str, size: int) -> list[str]:
    """Return the rows of a grid whose cells are given in row-major order."""
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def read_traces(
    puzzles: Sequence[Sequence[str]], symbols: str, events: list[Any], ending: Ending, output: str
) -> list[Trace]:
    """Return a trace for each puzzle of a job, up to the first that got no answer."""
    traces = []
    waiting = iter(events)
    for rows in puzzles:
        trace = Trace(list(rows), list(rows), output=output, empty=symbols[0])
        traces.append(trace)
        if not _read(trace, symbols, waiting):
            trace.rows = split_rows(trace.cells_at(len(trace.writes)), len(rows))
            trace.ending = trace.ending or ending
            break
    for trace in traces[-1:]:
        _read_evaluations(trace, events)
    return traces


def _read_evaluations(trace: Trace, events: list[Any]) -> None:
    """Take what a run sends at its very end into its last trace."""
    for event in events[-100:]:
        with suppress(TypeError):
            match event:
                case ["evaluations", int(first), list(evaluations), bool(were_too_many)]:
                    trace.evaluations = [Evaluation(*fields) for fields in evaluations]
                    trace.first_evaluation, trace.is_out_of_values = first, were_too_many
                case ["grid", int(identity), list(cells)]:
                    trace.stored[identity] = [StoredCell(*fields) for fields in cells]


@cache
def _possible_writes(size: int, symbols: str) -> dict[int, tuple[int, str]]:
    """Return each cell with each symbol, by the number that the child sends for them."""
    return dict(enumerate(product(range(size * size), symbols)))


def _read(trace: Trace, symbols: str, events: Iterator[Any]) -> bool:
    """Take events into a trace, and return whether they came to an answer."""
    size = len(trace.start)
    writes = _possible_writes(size, symbols)
    running: Call | None = None
    for event in events:
        if type(event) is int and event in writes:  # most events are, and `match` is slow
            trace.writes.append(writes[event])
            continue
        match event:
            case ["write", int(write), str(file), int(line)] if write in writes:
                trace.writes.append(writes[write])
                trace.sites.append(Site(Place(file, line), running, len(trace.calls)))
            case ["call", str(name), list(shown), bool(yields), str(a), int(b), str(c), int(d)]:
                arguments, places = list(map(str, shown)), (Place(a, b), Place(c, d))
                step = len(trace.writes)
                call = Call(len(trace.calls), name, arguments, yields, *places, running, step)
                if running:
                    running.children.append(call)
                trace.calls.append(running := call)
            case ["resumed"] if running:
                running.resumed = True
            case ["items", False, list(items)] if running:
                running.items_before = tuple(map(str, items))
            case ["items", True, list(items)] if running:
                running.items_after = tuple(map(str, items))
            case ["return", str(result), int(line), list(lines), int(reads), truth] if running:
                running.truth = None if truth is None else bool(truth)
                running.result, running.last_step = result, len(trace.writes)
                running.returned_at = Place(running.defined.file, line)
                running.lines, running.reads = [n for n in lines if type(n) is int], reads
                running = running.parent
            case ["cut"]:
                running, trace.all_calls = None, False
            case ["elsewhere", str(file), int(line)]:
                trace.elsewhere = Place(file, line)
            case ["state", dict(state)]:
                trace.state = {name: str(value) for name, value in state.items()}
            case "begin":
                trace.began = True
            case {"answer": str(answer), "truthy": bool(truthy), "cells": str(cells)}:
                if len(cells) != size * size or cells.strip(symbols):
                    trace.ending = Ending("damage")
                    return False
                trace.answer = answer if len(answer) <= 60 else f"{answer[:57]}..."
                trace.truthy = truthy
                trace.rows = split_rows(cells, size)
                return True
    return False

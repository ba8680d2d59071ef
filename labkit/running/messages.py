"""All that passes between the grader and its child process, as JSON: a job in, and events out.

The child imports this only for the type checker. Student code can write events too, so the grader
trusts no event's shape: it matches each against the shapes below, and passes over the rest.
"""

from typing import Any, Literal, TypeAlias, TypedDict

File: TypeAlias = str  # as the student knows it
Line: TypeAlias = int
Identity: TypeAlias = int  # tells one object from another


class ProcessJob(TypedDict, total=False):
    """What every job has."""

    entry: File
    sources: list[File]  # the entry, and all that it imports
    function: str  # the one that the student is to write
    starter: File  # the name that the entry was handed out by
    board: str  # the driver's first module
    call: tuple[str, str]  # a function's name, and the source of its arguments
    seconds: float  # of processor time
    memory: int  # in bytes, like the next
    file_size: int
    fork: bool
    per_placement: float  # the seconds that each one earns
    hung: list[list[File | Line]]  # the places where earlier runs used up their time
    if_hung: float  # the seconds for a run that stalls at one of those
    may_loop: bool  # an earlier run was proved endless, so a proof is tried sooner


class SearchJob(TypedDict, total=False):
    """Running a search, and how much to record of it."""

    puzzles: list[list[str]]
    fresh: bool  # import the student's files anew for each puzzle
    symbols: str
    placements: int  # the run is stopped after so many, and likewise after so many writes
    steps: int
    calls: int  # how many to record
    force: dict[Any, str]  # by a call's number, the source of what it is to return
    evaluations: int  # how many to keep, of the last that are made
    since: int  # more are kept, if a few more reach back to before this step
    idle: int  # the run is stopped after so many have been recorded with no write
    from_the_start: int  # or after so many since the program got its puzzle, so that none is lost
    bit_sets: list[str]  # the classes whose one number is to be read as a set of bits
    hash_tables: list[str]  # and those whose array holds each item wherever it hashes to
    last_call: int  # the run is stopped when the call after this one begins
    shallow: bool  # allow only the recursion that a search needs, as where calls are recorded
    flip: int  # the number of a test that is to come out the other way


class View(TypedDict):
    """The way from a function's variable to a grid."""

    name: str  # the function's, and its first line
    line: Line
    variable: str
    path: list[list[Any]]
    length: int  # of the values that the path leads to
    order: list[int]  # where among them each cell is
    digits: dict[str, str]  # what each value stands for
    blanks: list[str]  # how the open cells were written at first


class ProgramJob(TypedDict, total=False):
    """Running a whole program, and finding its search."""

    typed: list[str]
    imported: bool  # import it, and do not run it as a program
    watched: str | None  # the file at whose opening the recording starts
    puzzle: list[str] | str  # the values in that file
    returns: bool  # look for grids when functions return, too
    usage: bool  # tell which functions run and which containers change, for `steps` search calls
    search: str  # the function to follow
    view: View
    stores: dict[File, list[Line]]  # the lines that may change the grid
    lifters: list[str]  # helpers that empty a cell and fill it again, named as the search is
    helpers: bool  # record other calls than those of the search
    bottomless: bool  # the search is known to recurse without end, so it may be ended early
    outside: bool  # and those before and after the search
    afterwards: bool  # or only those after it


class ProbeJob(TypedDict):
    """A small test of a rewritten program."""

    job: "Job"  # for the lab's own driver
    ticks: int  # the run is stopped after so many


class RepairJob(TypedDict, total=False):
    """Trying rewrites of a program on small tests."""

    driver: str  # the lab's module that has `drive()`
    texts: dict[File, str]
    probes: list[ProbeJob]
    # Each is a file, with the start, end and new text of each change. Without any, the texts are
    # run as they are, and tell what they cover.
    tries: list[tuple[File, list[tuple[int, int, str]]]]


class Job(ProcessJob, SearchJob, ProgramJob, RepairJob, total=False):
    """One run of a student's code."""


class Ended(TypedDict):
    """Why a run ends. See `trace.Ending`."""

    ending: str
    message: str
    file: File
    line: Line
    error: str


class Answered(TypedDict):
    """What a search returned, and the grid as it left it."""

    answer: str
    truthy: bool
    cells: str


class Asked(TypedDict):
    """The program waits for a line, having printed so many bytes."""

    read: int
    prompt: str
    file: File
    line: Line


class Done(TypedDict):
    """The end of a job."""

    done: int  # its exit code
    seconds: float  # of processor time
    is_last: bool  # the process could not be made as new, and ends


Ready: TypeAlias = tuple[Literal["ready"], int]  # with the number of the main thread
Write: TypeAlias = int  # cell * len(symbols) + symbol
# Its number, file, node, frame, call, step and calls before; its text, type, truth, identity and
# symbols; a container's items; the cells that were read for it. See `trace.Evaluation`.
Evaluated: TypeAlias = tuple[
    int, File, int, int, int, int, int, str, str, bool | None, Identity, str, list[str] | None, int
]

ProcessEvent: TypeAlias = Ready | Literal["started", "process"] | Ended | Asked | Done
SearchEvent: TypeAlias = (
    Literal["begin"]
    | Write
    | Answered
    | tuple[Literal["write"], Write, File, Line]
    # The function, its arguments, whether it yields, where it is defined and where it was called.
    | tuple[Literal["call"], str, list[str], bool, File, Line, File, Line]
    | tuple[Literal["resumed"]]  # that call is a generator going on
    | tuple[Literal["items"], bool, list[str]]  # of that call's object; True if as it returns
    # The result, its line, the lines that ran, the cells read, and the result's truth.
    | tuple[Literal["return"], str, Line, list[Line], int, bool | None]
    | tuple[Literal["called"], str, str]  # what came of the job's `call`
    | tuple[Literal["cut"]]  # no more calls are recorded
    | tuple[Literal["elsewhere"], File, Line]  # a write to another grid
    | tuple[Literal["state"], dict[str, str]]  # the globals
    # How many came before the puzzle, the last of them, and whether their number stopped the run.
    | tuple[Literal["evaluations"], int, list[Evaluated], bool]
    # A grid in memory: the object, and for each cell its holder, its key there and its value.
    | tuple[Literal["grid"], Identity, list[tuple[Identity, str, str]]]
)
ProgramEvent: TypeAlias = (
    Literal["deeper"]  # some function has more calls running than any has had yet
    | tuple[Literal["opened"], str, bool, File, Line]  # a path, and whether it is a file
    | tuple[Literal["view"], str, View]  # this function reaches a grid; views are numbered from 0
    | tuple[Literal["change"], int]  # a call saw another grid than the call that it was made in
    | tuple[Literal["often"], str]  # this function is called again and again, as a helper is
    | tuple[Literal["filled"], int, int]  # a function's first call left so many cells filled
    | tuple[Literal["left"]]  # the outermost call of the search has ended
    | tuple[Literal["together"], int, int, File, Line]  # the first and last write of one line
    | tuple[Literal["odd"], int, str]  # this write was no digit, nor how open cells began
    | tuple[Literal["ran"], str, bool]  # a function's first call, and its first within the search
    | tuple[Literal["resized"], File, Line, str]  # a container of this kind grew or shrank
    | tuple[Literal["held"], str]  # the search reaches a container by this name
    | tuple[Literal["held"], File, Line]  # it reaches the container that this line resized
)
# A node's index in `ast.walk`, and for a test how it came out.
Covered: TypeAlias = tuple[File, int, Line, bool | None]
Caught: TypeAlias = tuple[str, str, File, Line]  # an exception's type and message


class RepairEvent(TypedDict):
    """One version of a program is done with a probe. The events before this were that run's."""

    version: int
    ticks: int
    printed: int  # bytes, by all runs so far
    covered: list[Covered]
    caught: Caught | None


Event: TypeAlias = ProcessEvent | SearchEvent | ProgramEvent | RepairEvent

"""Tracing the search of a program of any design.

One run on a small puzzle, the survey, finds the search and its grid. Each trace then follows them.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import cast
from weakref import WeakKeyDictionary

from labkit.labs.sudoku import replies
from labkit.labs.sudoku.conversation import Conversation, Reply, conversation_in
from labkit.labs.sudoku.puzzles import PROBE, SYMBOLS, file_text, first_repeat
from labkit.running.messages import Job, View
from labkit.running.outline import Outline, outline_of
from labkit.running.process import Transcript
from labkit.running.runs import Runner, printed_text
from labkit.running.trace import (
    MAX_CALLS,
    MAX_STEPS,
    Call,
    Ending,
    Place,
    Trace,
    read_traces,
    split_rows,
)

FILE = "puzzle.txt"
TRIES = 3  # the path is typed until the program opens it, in case it asks for something else first
SURVEY_SECONDS = 2
LIFTS = 20  # writes from the first lifted digit on, which show the helpers that do that
UNSEEN = "The search could not be watched: no grid of 81 values was found that it fills in."


@dataclass
class Search:
    """A function that can reach a grid, and so may be the search."""

    name: str  # as the child process knows it
    view: View
    changes: int = 0  # its calls that saw another grid than the call that they were made within
    filled: int = 0  # the open cells that were filled when it first returned

    @property
    def place(self) -> Place:
        return place_in(self.name) or Place()


@dataclass
class Survey:
    """What one run showed of where a program's search is."""

    searches: list[Search] = field(default_factory=list)  # the likeliest first
    depth: int = 0  # the most calls of one function that ran at once
    is_whole: bool = False  # it saw all of a run that printed a solution
    runs_away: bool = False  # the search made many times the calls that the puzzle needs
    is_bottomless: bool = False  # it ended in a RecursionError
    lifters: list[str] = field(default_factory=list)  # helpers that lift a digit, as traces show


@dataclass(frozen=True)
class Together:
    """Writes that one line made at once. The grids between them were never in the program."""

    steps: range
    place: Place


@dataclass
class SudokuTrace(Trace):
    """A trace, with what the program made of its search. `truthy` is its printed verdict."""

    search: Place = Place()  # where the search is defined; nowhere if it was not found
    greeting: str = ""
    reply: Reply = Reply("", None)
    printed: str | None = None  # the grid in the reply
    returned: bool = False  # the search's outermost call came to an end
    odd: dict[int, str] = field(default_factory=dict)  # by step: what was written for "open"
    blank: str = ""  # what the open cells held at first, if that is sure
    values: list[str] = field(default_factory=list)  # those in the file, which may be above 9
    talk: Conversation = Conversation([], Ending("finished"))
    together: list[Together] = field(default_factory=list)

    def made_with(self, step: int) -> Together | None:
        """Return the writes that came along with this one, if there were any."""
        return next((writes for writes in self.together if step in writes.steps), None)

    @property
    def final_ending(self) -> Ending | None:
        """A crash counts, even if it came before or after the search."""
        return self.talk.ending if self.talk.ending.kind == "error" else self.ending

    @property
    def nodes(self) -> list[Call]:
        """The calls of the search itself."""
        return [call for call in self.calls if call.defined == self.search and not call.resumed]


def place_in(name: str) -> Place | None:
    """Return where a function starts, from the name that the child process knows it by."""
    found = re.fullmatch(r"(.*):([0-9]{1,9}):[^:]*", name)
    return Place(found[1], int(found[2])) if found else None


_surveys: WeakKeyDictionary[Outline, Survey] = WeakKeyDictionary()


def survey(runner: Runner) -> Survey:
    """Return where a program's search is. The run is made once for the same files."""
    try:
        outline = outline_of(runner.submission)
    except SyntaxError:
        return Survey()
    if outline not in _surveys:
        _surveys[outline] = _survey(runner, outline)
    return _surveys[outline]


def _survey(runner: Runner, outline: Outline) -> Survey:
    found, submission = Survey(), runner.submission
    runner = Runner(
        runner.lab, submission, replace(runner.limits, seconds=SURVEY_SECONDS), runner.sandbox
    )
    transcript, talk = watch(runner, PROBE, {"returns": False})
    is_bottomless = transcript.ending.is_too_deep and sightings(transcript)
    if not is_bottomless and not any(search.changes for search in sightings(transcript)):
        transcript, talk = watch(runner, PROBE, {"returns": True})  # slower: it looks everywhere
    seen = sightings(transcript)
    found.is_bottomless = transcript.ending.is_too_deep
    found.runs_away = transcript.ending.kind == "steps"
    found.depth = sum(event == "deeper" for event in transcript.events)

    def promise(search: Search) -> tuple[int, ...]:
        function = outline.function_at(search.place)
        is_a_helper = ["often", search.name] in transcript.events and not search.changes
        may_recurse = function is not None and outline.may_recurse(function) and not is_a_helper
        if search.filled > 1 and found.depth < 2:  # a loop did it: the first to return has that
            may_recurse = False
        return search.changes, search.filled * (search.filled > 1), may_recurse, search.filled

    found.searches = sorted((s for s in seen if any(promise(s))), key=promise, reverse=True)
    may_be_elsewhere = "process" in transcript.events and not any(one.changes for one in seen)
    saw_all = "begin" in transcript.events and not may_be_elsewhere
    found.is_whole = saw_all and replies.solves(PROBE, talk.replies[-1])
    return found


def sightings(transcript: Transcript) -> list[Search]:
    """Return each function and grid that a survey saw, in the order that it did."""
    seen: list[Search] = []
    for event in transcript.events:
        match event:
            case ["view", str(name), dict(view)] if place_in(name):
                seen.append(Search(name, cast(View, view)))
            case ["change", int(number)] if 0 <= number < len(seen):
                seen[number].changes += 1
            case ["filled", int(number), int(count)] if 0 <= number < len(seen):
                seen[number].filled = count
    return seen


def watch(
    runner: Runner, values: Sequence[str], job: Job, after: Sequence[str] = ""
) -> tuple[Transcript, Conversation]:
    """Run the program up to its reply to a puzzle, watching from when it opens the file.

    `after` is a puzzle for it to answer first.
    """
    puzzles = {FILE: file_text(values).encode()}
    typed = [FILE] * TRIES
    if after:
        is_valid = len("".join(after)) == 81 and not first_repeat(after)
        puzzles["first.txt"] = file_text(after).encode()
        typed = ["first.txt", "Y", FILE] if is_valid else ["first.txt", FILE]
    job = {"typed": typed, "watched": FILE, "puzzle": list(values), **job}
    transcript = runner.run(job, puzzles)
    return transcript, conversation_in(transcript, len(typed))


def trace(
    runner: Runner,
    rows: Sequence[str],
    placements: int = MAX_STEPS,
    calls: bool = False,
    force: Mapping[int, str] | None = None,
    steps: int = MAX_STEPS,
    *,
    search: Search | None = None,
    helpers: bool = True,
    after: Sequence[str] = "",
) -> SudokuTrace:
    """Return the trace of a program's search on one puzzle. See `Runner.traces` and `watch`.

    `search` is the function to follow, if not the likeliest. Without `helpers`, only its own
    calls are recorded.
    """
    values = " ".join(rows).split() if " " in rows[0] else list("".join(rows))
    found = survey(runner)
    search = search or next(iter(found.searches), None)
    job: Job = {
        "search": search.name if search else "",
        "stores": {},
        "symbols": SYMBOLS,
        "placements": placements,
        "steps": steps,
        "force": dict(force or {}),
        "calls": MAX_CALLS if calls or force else 0,
        "helpers": helpers,
        "lifters": found.lifters,
    }
    if calls:
        outline = outline_of(runner.submission)
        job["bit_sets"], job["hash_tables"] = outline.bit_sets, outline.hash_tables
    if search:
        job["view"] = search.view
        job["bottomless"] = found.is_bottomless
        job["stores"] = outline_of(runner.submission).storing_lines(search.view.get("variable", ""))
    run = partial(_followed, runner, values, search, after)
    done = run(job)
    if lifts := _lifts(done):
        with_helpers = run(job | {"calls": MAX_CALLS, "helpers": True, "steps": lifts[0] + LIFTS})
        if lifters := _lifters(with_helpers, outline_of(runner.submission)):
            found.lifters += lifters
            return run(job | {"lifters": found.lifters})
    return done


def _lifts(run: Trace) -> list[int]:
    """Return each step that emptied a cell, if the next one put the same digit back."""
    steps = zip(run.grids(), pairwise(run.writes), strict=False)
    return [
        step
        for step, (cells, ((cell, symbol), following)) in enumerate(steps, start=1)
        if symbol == "0" != cells[cell] and following == (cell, cells[cell])
    ]


def _lifters(run: Trace, outline: Outline) -> list[str]:
    """Return the helpers that were seen to lift a digit and put it back, within one call."""
    names = []
    for step in _lifts(run):
        lifting, restoring = run.sites[step - 1].call, run.sites[step].call
        if lifting is None or restoring is None:
            continue
        around_both = set(restoring.stack())
        call = next((one for one in lifting.stack() if one in around_both), None)
        function = outline.function_at(call.defined) if call else None
        if call and function and not outline.may_recurse(function):
            names.append(f"{call.defined}:{call.function}")
    return list(dict.fromkeys(names))


def _followed(
    runner: Runner, values: list[str], search: Search | None, after: Sequence[str], job: Job
) -> SudokuTrace:
    """Make one run, and read its trace."""
    cells = "".join(value if len(value) == 1 else "0" for value in values)
    transcript, talk = watch(runner, values, job, after)
    output = printed_text(transcript.output[-4000:])
    puzzle = split_rows(cells, 9)
    (read,) = read_traces([puzzle], SYMBOLS, transcript.events, transcript.ending, output)
    done = SudokuTrace(**vars(read), greeting=talk.replies[0].text, reply=talk.replies[-1])
    done.values, done.talk = values, talk
    for event in transcript.events:
        match event:
            case ["left"]:
                done.returned = True
            case ["together", int(first), int(last), str(file), int(line)]:
                done.together.append(Together(range(first, last + 1), Place(file, line)))
            case ["odd", int(step), str(value)] if search and search.view.get("blanks"):
                blank, *others = search.view["blanks"]  # which the search had written by then
                done.odd[step], done.blank = value, "" if others else blank
    if search:
        done.search = search.place
    if done.began and transcript.ending.kind in ("input", "finished", "exit"):
        _take_verdict(done, cells)
    return done


def _take_verdict(done: SudokuTrace, puzzle: str) -> None:
    """Give a trace the answer that the program printed, since no design need return one."""
    done.ending = None
    done.printed = replies.shown_grid(puzzle, done.reply)
    refuses = replies.says(done.reply, "invalid", done.greeting) and not done.writes
    if replies.denies(puzzle, done.reply, done.greeting) or refuses:
        done.truthy = False
    elif done.printed and (done.printed != puzzle or done.rows == done.start):
        done.truthy, done.rows = True, split_rows(done.printed, 9)
    else:
        done.truthy = "0" not in "".join(done.rows)
    done.answer = repr(done.truthy)
    if not done.search.file:
        done.unseen = UNSEEN

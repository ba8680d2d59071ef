"""A student's source and calls, packed for the page."""

from dataclasses import dataclass
from typing import TypeAlias

from labkit.running.sources import imported_files
from labkit.running.submission import Submission
from labkit.running.trace import Call, Place, Trace
from labkit.text import decode

Pooled: TypeAlias = str | Place | tuple[int, ...]
NONE = -1  # in place of the number of a call or of a step


@dataclass(frozen=True)
class Stop:
    """Where a run crashed or was stopped."""

    place: Place
    call: int


@dataclass(frozen=True)
class Code:
    """What the source pane and the lists of calls show. calls.js unpacks it."""

    entry: str
    files: dict[str, str]
    pool: list[Pooled]  # each text, place and list of lines once; the rest refer to it by index
    calls: list[list[int]]
    sites: dict[str, list[int]]  # for each write: its place, its call, how many calls came before
    stop: Stop | None
    complete: bool  # False if there were more calls than a trace holds


def packed_code(submission: Submission, trace: Trace) -> Code:
    """Return the files that a run used, and its calls."""
    pool: dict[Pooled, int] = {}

    def pooled(*values: Pooled) -> list[int]:
        return [pool.setdefault(value, len(pool)) for value in values]

    calls = [
        pooled(str(call), call.result, call.called_at, call.returned_at, tuple(call.lines))
        + [_number(call.parent), call.first_step]
        + [NONE if call.last_step is None else call.last_step]
        for call in trace.calls
    ]
    known = [s for s in trace.sites if s.call or s.calls_before < len(calls)]
    sites = {
        "places": pooled(*(site.place for site in trace.sites)),
        "calls": [_number(site.call) for site in known],
        "before": [site.calls_before for site in known],
    }
    ran = {value.file for value in pool if isinstance(value, Place)} & submission.files.keys()
    names = [*imported_files(submission.entry, submission.files.get), *sorted(ran)]
    files = {name: decode(submission.files[name]) for name in names}
    return Code(submission.entry, files, list(pool), calls, sites, _stop(trace), trace.all_calls)


def _stop(trace: Trace) -> Stop | None:
    if not (trace.ending and trace.ending.file):
        return None
    place = trace.ending.place
    unfinished = (
        call
        for call in reversed(trace.calls if trace.all_calls else [])
        if call.last_step is None or (call.returned_at == place and not call.result)
    )
    return Stop(place, _number(next(unfinished, None)))


def _number(call: Call | None) -> int:
    return call.number if call else NONE

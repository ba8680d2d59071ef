"""Which of a student's calls to point at. Only the choice is a guess, never what is said."""

import re
from collections.abc import Iterable, Sequence

from labkit.labs.sudoku.puzzles import holder
from labkit.running.outline import Outline
from labkit.running.trace import Call

_JOBS = {
    "row": "row|horiz",
    "column": "col|vert",
    "box": "box|block|square|sub|region|sector|quad|3x3",
    "value": "range|nine|bound|limit|big|values_|_values",
}


def jobs(call: Call) -> set[str]:
    """Return those of "row", "column", "box" and "value" that a function's name speaks of."""
    found = {job for job, words in _JOBS.items() if re.search(words, call.function.lower())}
    return found - {"value"} or found


def verdicts(calls: Sequence[Call], outline: Outline) -> list[Call]:
    """Return the calls that gave True or False, but for those that only look in a container.

    A container is an object that was made during these calls, and is asked about one value.
    """

    def owner(call: Call) -> object:
        function = outline.function_at(call.defined)
        return function and function.owner

    made = {owner(call) for call in calls if call.function == "__init__"} - {None}
    judged = [call for call in calls if call.result in ("True", "False")]
    return [c for c in judged if not (len(c.arguments) == 2 and owner(c) in made and not jobs(c))]


def for_the_job(calls: Iterable[Call], job: str) -> list[Call]:
    """Return the calls that are named for a job, and then those that are part of no other."""
    calls = list(calls)
    named = [call for call in calls if job in jobs(call)]
    return named + [call for call in calls if not any(map(jobs, call.stack()))]


def one_of_each(calls: Iterable[Call]) -> list[Call]:
    """Return the first call of each function, from each place and with each result."""
    first: dict[object, Call] = {}
    for call in calls:
        first.setdefault((call.defined, call.called_at, call.result), call)
    return list(first.values())


def producer(
    helpers: Sequence[Call], grid: str, cell: int, digit: str, job: str = ""
) -> Call | None:
    """Return the helper that seems to have worked out the candidates, unless it had them right."""
    direct = [c for c in helpers if c.parent not in helpers and c.first_step == c.last_step]
    makers = [
        call
        for call in direct
        if call.first_step == direct[0].first_step
        and call.result not in ("", "True", "False")
        and call.function != "__init__"
        and (call.yields or not names_cell(call, cell))
        and not _makes_a_copy(call)
        and not (job and jobs(call) - {job, "value"})
    ]
    call = max(makers[::-1], key=lambda c: (len([*c.within()]), len(c.lines)), default=None)
    if call is None:
        return None
    right = {int(d) for d in "123456789" if not holder(grid, cell, d)}
    asked = {a for c in direct if c.number > call.number for a in c.arguments[-1:] if a.isdigit()}
    was_not_asked = len(asked) > 6 and digit not in asked
    return None if was_not_asked or right in digit_sets(call.result) else call


def _makes_a_copy(call: Call) -> bool:
    """Return whether a call was given a digit, and the next call began with another grid."""
    later = [c for c in call.parent.children if c.number > call.number] if call.parent else []
    takes_a_digit = any(len(argument.strip("'")) == 1 for argument in call.arguments[-1:])
    is_big = call.result.endswith((">", "..."))
    return (
        takes_a_digit
        and is_big
        and any(c.first_step > call.first_step and c.children for c in later[:1])
    )


def depth(call: Call) -> int:
    """Return how many calls were running with this one."""
    return len([*call.stack()])


def values_in(result: str) -> str:
    """Return the digits of a result that is a list of nine, or else ""."""
    digits = re.findall(r"\d+", result)
    return "".join(digits) if result[:1] in "[(" and len(digits) == 9 else ""


def opposite(call: Call) -> str:
    """Return the other verdict."""
    return str(call.result == "False")


def names_cell(call: Call, cell: int) -> bool:
    """Return whether a call's result is a cell's index, or its row and column."""
    row, column = divmod(cell, 9)
    forms = ([cell], [row, column], [column, row], [row + 1, column + 1], [row, column, 0])
    return [int(number) for number in re.findall(r"\d+", call.result)] in forms


def digit_sets(result: str) -> list[set[int]]:
    """Return each set of digits that a result could stand for: as flags, as bits or as digits."""
    flags = [word in ("True", "1") for word in re.findall(r"True|False|\b[01]\b", result)]
    if number := re.fullmatch(r"(?:\w+\()?(\d+)\)?", result):
        flags = [bool(int(number[1]) >> bit & 1) for bit in range(10)]
    found = [{int(digit) for digit in re.findall("[1-9]", result)}]
    for first in (0, 1) if len(flags) >= 9 else ():
        found.append({digit for digit, flag in enumerate(flags, first) if flag and 0 < digit < 10})
    return found + [set(range(1, 10)) - digits for digits in found]

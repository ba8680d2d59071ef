"""Why a validity test refused a good puzzle or passed a bad one: the call that decided."""

from collections.abc import Sequence

from labkit.diagnosis.shrink import shrunk
from labkit.labs.sudoku import replies, tracing
from labkit.labs.sudoku.puzzles import RULES, first_repeat
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.released.search.inquiry import Inquiry, Lead
from labkit.released.sudoku import suspects
from labkit.released.sudoku.calls import every_call
from labkit.running.outline import outline_of
from labkit.running.runs import Runner
from labkit.running.trace import Call

MOST_TRIALS = 8


def fewest_givens(runner: Runner, cells: str) -> str:
    """Return the puzzle with as few of its givens as are still called invalid."""

    def kept(mask: str) -> str:
        return "".join(cell if flag == "?" else "0" for cell, flag in zip(cells, mask, strict=True))

    def is_refused(mask: str) -> bool:
        return _refuses(every_call(runner, kept(mask)))

    return kept(shrunk("".join("?0"[cell == "0"] for cell in cells), "0" * 81, "?", is_refused))


def refusal(runner: Runner, cells: str) -> Lead:
    """Find the innermost of the last calls whose other verdict gets a good puzzle accepted."""
    trace = every_call(runner, cells)
    inquiry, outline = Inquiry(runner, trace, None), outline_of(runner.submission)
    givens = [cell for cell in range(81) if cells[cell] != "0"]
    marked = givens if len(givens) < 4 else []
    judged = suspects.verdicts(trace.calls, outline)
    last = [*trace.calls[-1].stack()] if trace.calls else []
    last += [call for one in judged[-1:] for call in one.stack()]
    for call in [call for call in dict.fromkeys(last) if call in judged][:MOST_TRIALS]:
        other = suspects.opposite(call)
        if not _refuses(every_call(runner, cells, {call.number: other, ~call.number: other})):
            trial = f"In a trial run where {call.function} returned {other}, it did not say so."
            return Lead([f"{inquiry.returning(call)}.", trial], 0, call, marked)
    objections = [c for c in inquiry.returned if c.result[:1] in "'\"" and " " in c.result]
    objections += [
        call for call in reversed(trace.calls) if call.last_step == 0 and not call.result
    ]
    said = [f"Before that, {inquiry.returning(call)}." for call in objections[:1]]
    return Lead(said, 0, next(iter(objections), None), marked)


def oversight(runner: Runner, values: Sequence[str]) -> Lead:
    """Find the function whose job it was to object to a bad puzzle."""
    repeat = first_repeat(values)
    too_big = [cell for cell in range(81) if len(values[cell]) > 1][:1]
    if too_big or repeat is None:
        job, cells = "value", too_big
        fact = "".join(f"There is a {values[c]} in {RULES.cell_name(c)}." for c in too_big)
    else:
        job, cells = repeat.unit.kind, list(repeat.cells)
        fact = f"{str(repeat.unit).capitalize()} {repeat.words}."
    trace = every_call(runner, values)
    inquiry, outline = Inquiry(runner, trace, None), outline_of(runner.submission)
    search = next(iter(tracing.survey(runner).searches), None)
    began = next((c.number for c in trace.calls if search and c.defined == search.place), None)
    judged = suspects.verdicts(trace.calls[:began], outline)
    judged.sort(key=suspects.depth)
    for call in suspects.one_of_each(suspects.for_the_job(judged, job))[:MOST_TRIALS]:
        if _refuses(every_call(runner, values, {call.number: suspects.opposite(call)})):
            return Lead([fact, _let_by(inquiry, call, judged)], 0, call, cells)
    return Lead([fact], 0, None, cells)


def _let_by(inquiry: Inquiry, call: Call, judged: list[Call]) -> str:
    same = [other for other in judged if other.defined == call.defined]
    if len(same) == 1:
        return f"Yet {inquiry.returning(call)}, and that let it pass."
    alike = sum(other.result == call.result for other in same)
    return (
        f"{call.function} was called {len(same)} times, and {alike} times it returned "
        f"{call.result}, first at {call.returned_at}, which lets a puzzle pass."
    ).replace(f"and {len(same)} times", "and each time")


def _refuses(trace: SudokuTrace) -> bool:
    return replies.says(trace.reply, "invalid", trace.greeting)

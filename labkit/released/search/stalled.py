"""Why a search never got to the answer: follow it as far as it agrees, and see what it did next."""

import re
from collections.abc import Iterator

from labkit.released.search.inquiry import Inquiry, Lead
from labkit.released.search.symptoms import solution_seen
from labkit.running.trace import Call, Trace

_NO_CELL = re.compile(r"None|False|-1|[(\[](None|-?\d+), (None|-?\d+)[)\]]|\d+")


def agreement(trace: Trace, answer: str) -> tuple[int, list[int]]:
    """Return the most cells that the grid held while all agreed with the answer, and when."""
    cells = list("".join(trace.start))
    filled, wrong = len(cells) - cells.count(trace.empty), 0
    most, steps = filled, [0]
    for step, (cell, symbol) in enumerate(trace.writes, start=1):
        for held, sign in ((cells[cell], -1), (symbol, 1)):
            filled += sign * (held != trace.empty)
            wrong += sign * (held not in (trace.empty, answer[cell]))
        cells[cell] = symbol
        if not wrong and filled >= most:
            most, steps = filled, steps if filled == most else []
            steps.append(step)
    return most, steps


def is_success(call: Call) -> bool:
    """Return whether a call gave True, or something as big as a grid."""
    return call.result == "True" or call.result.endswith((">", "..."))


def dropped_result(inquiry: Inquiry) -> Lead | None:
    """Find a call of the search that reported a solution to a caller that made nothing of it."""
    seen = solution_seen(inquiry.trace, inquiry.rules)
    for call in inquiry.returned if seen else ():
        caller = call.parent
        if seen and caller and is_success(call) and call.last_step == seen[0]:
            reported = is_success(caller) and caller.last_step == call.last_step
            if inquiry.is_search(call) and not reported:
                if caller.result and caller.last_step == seen[0]:
                    then = inquiry.returning(caller)
                elif seen[0] < len(inquiry.trace.writes):
                    then = f"the search {inquiry.write(seen[0] + 1)}"
                else:
                    then = f"{caller.function} went on"
                evidence = [
                    f"The board was solved, and the call {call} at {call.called_at} "
                    f"returned {'True' if call.result == 'True' else 'a result'}.",
                    f"But then {then}.",
                ]
                return Lead(evidence, seen[0], call, reason="dropped")
    return None


def deciding_call(inquiry: Inquiry) -> Lead | None:
    """Find the innermost call whose result, once changed, lets the search get further."""
    if not inquiry.answer:
        return None
    most, steps = agreement(inquiry.trace, inquiry.answer)
    for call, result, onward in _experiments(inquiry, steps):
        other = inquiry.forced(call, result, onward)
        if other is None:
            break
        solved = other.truthy and not inquiry.rules.faults("".join(other.rows))
        if solved or agreement(other, inquiry.answer)[0] > most:
            step = next(s for s in steps if call.first_step <= s <= (call.last_step or 0))
            effect = "solved this board" if solved else "got further"
            made = (
                f"{call.function} made to return {result} {'from there on' if onward else 'there'}"
            )
            return _blame(inquiry, call, step, f"A trial run, with {made}, {effect}.")
    return None


def _experiments(inquiry: Inquiry, steps: list[int]) -> Iterator[tuple[Call, str, bool]]:
    """Yield the calls that were made on the fullest right grid, with another result for each."""
    tried = set()
    for call in inquiry.returned:
        step = next((s for s in steps if call.first_step <= s <= (call.last_step or 0)), None)
        key = call.defined, call.called_at, str(call), call.result
        if step is None or call is inquiry.root or call.yields or key in tried:
            continue
        tried.add(key)
        line = inquiry.line_given(call)
        if line and not _is_part_of_answer(inquiry, line):
            continue  # it may well be right about that line; its caller made it up
        if not inquiry.roles.is_sound(call):
            for result in inquiry.other_verdicts(call):
                yield from ((call, result, onward) for onward in (True, False))
        if not line and not inquiry.is_search(call) and _NO_CELL.fullmatch(call.result):
            yield from ((call, cell, False) for cell in _open_cells(inquiry, call, step))


def _open_cells(inquiry: Inquiry, call: Call, step: int) -> list[str]:
    """Return ways to name an empty cell, for a call that may have been looking for one."""
    cell = inquiry.trace.cells_at(step).find(inquiry.rules.empty)
    if cell < 0 or (call.result.isalnum() and call.result != "None" and not call.reads):
        return []
    row, column = divmod(cell, inquiry.rules.size)
    pairs = [] if call.result.lstrip("-").isdigit() else [f"({row}, {column})"]
    numbers = [] if call.result[0] in "([" else [str(cell)]
    return [text for text in pairs + numbers if text.strip("()") != call.result.strip("()[]")]


def _is_part_of_answer(inquiry: Inquiry, line: str) -> bool:
    return any(
        all(held in (inquiry.rules.empty, right) for held, right in zip(line, text, strict=True))
        for text in (unit.text(inquiry.answer or "") for unit in inquiry.rules.units)
    )


def _blame(inquiry: Inquiry, call: Call, step: int, proof: str) -> Lead:
    evidence = [_so_far(inquiry, step), f"Then {inquiry.returning(call)}."]
    if line := inquiry.line_given(call):
        evidence.append(f"{line} breaks no rule.")
    return Lead([*evidence, proof], step, call, _last_cell(inquiry, step), f"call {call.defined}")


def next_step(inquiry: Inquiry) -> Lead | None:
    """Say what the search did after the fullest right grid, where no helper is to blame."""
    trace, rules, answer = inquiry.trace, inquiry.rules, inquiry.answer
    if not answer:
        return None
    step = agreement(trace, answer)[1][0]
    cells, before = trace.cells_at(step), _so_far(inquiry, step)
    if step == len(trace.writes):
        call = inquiry.origin()
        if call is None:
            return None
        empty = [cell for cell, symbol in enumerate(cells) if symbol == rules.empty][:1]
        left = "".join(f", with {rules.cell_name(cell)} still empty" for cell in empty)
        evidence = [before, f"Then {inquiry.returning(call)}{left}."]
        return Lead(evidence, step, call, empty or _last_cell(inquiry, step))
    cell, symbol = trace.writes[step]
    if cells[cell] != rules.empty:
        evidence = [before, f"But then it {inquiry.write(step + 1)}."]
        for call in (c for c in trace.calls if c.first_step == step and c.result != "None"):
            if inquiry.unforceable(call) and (call.yields or not call.result):
                evidence.insert(1, f"{inquiry.returning(call)}.")
                return Lead(evidence, step, call, [cell], f"call {call.defined}")
        reason = "" if rules.empty in cells else "dropped"
        return Lead(evidence, step + 1, inquiry.writer(step + 1), [cell], reason)
    # It put a wrong symbol in the next cell, and never came to the right one on this grid.
    call = inquiry.searcher(inquiry.writer(step + 1))
    if call and (above := call.parent) and above.defined in inquiry.roles.searching:
        call = above if above.first_step == step and above.defined != call.defined else call
    never = f"It never went on from there with {answer[cell]}, which a solution has in that cell"
    if call and call.result:
        evidence = [
            f"Next it {inquiry.write(step + 1, where=False)}.",
            f"{never}: {inquiry.returning(call)}.",
        ]
        return Lead([before, *evidence], call.last_step or 0, call, [cell])
    return Lead(
        [before, f"Next it {inquiry.write(step + 1)}.", f"{never}."], step + 1, call, [cell]
    )


def solved_in_vain(inquiry: Inquiry) -> Lead | None:
    """Say what the search did to a solution that it had found."""
    return next_step(inquiry) if solution_seen(inquiry.trace, inquiry.rules) else None


def _so_far(inquiry: Inquiry, step: int) -> str:
    if step == 0 or inquiry.trace.writes[step - 1][1] == inquiry.rules.empty:
        return "Every cell on the board fits a solution."
    solved = inquiry.rules.empty not in inquiry.trace.cells_at(step)
    effect = "solves the board" if solved else "fits a solution"
    return f"It {inquiry.write(step, where=False)}, which {effect}."


def _last_cell(inquiry: Inquiry, step: int) -> list[int]:
    return [cell for cell, _ in inquiry.trace.writes[max(step - 1, 0) : step]]

"""Why a search fails on a puzzle that it solves alone: what the puzzle before left behind."""

import re
from collections.abc import Sequence

from labkit.diagnosis.finding import Finding
from labkit.released.search.diagnose import MOST_PLACEMENTS, finding_for
from labkit.released.search.inquiry import Lead
from labkit.released.search.roles import in_order_of_return
from labkit.released.search.symptoms import HEADLINES
from labkit.running.runs import Runner
from labkit.running.trace import Call, Place, Trace


def carried_over(runner: Runner, earlier: Sequence[Sequence[str]], rows: Sequence[str]) -> Finding:
    """Return the finding for a puzzle that goes wrong only after these others."""
    (alone,) = runner.traces([rows], MOST_PLACEMENTS, calls=True)
    after = runner.traces([*earlier, rows], MOST_PLACEMENTS, calls=True)[-1]
    return compared(runner, alone, after)


def compared(runner: Runner, alone: Trace, after: Trace) -> Finding:
    """Return the first difference between a puzzle's run when it comes first, and when later."""
    evidence = ["This board is answered rightly when it comes first, but not after another."]
    call = None
    if after.start == alone.start:
        pairs = zip(in_order_of_return(alone), in_order_of_return(after), strict=False)
        before, call = next(((a, b) for a, b in pairs if _shown(a) != _shown(b)), (None, None))
        changed = [name for name in after.state if after.state[name] != alone.state.get(name)]
        uses = [(name, place) for name in changed for place in _uses(runner, after, call, name)]
        uses.sort(key=lambda use: not (call and use[1].line in call.lines))
        for name, place in uses[:1]:
            evidence.append(
                f"{name}, which is used at {place}, starts as {alone.state.get(name, 'undefined')} "
                f"when this board comes first, but as {after.state[name]} after another."
            )
        if before and call and str(before) == str(call) and before.result != call.result:
            evidence.append(
                f"{call} then returned {call.result} at {call.returned_at}, not {before.result}."
            )
        elif call and call.result and not uses:
            evidence.append(f"The runs first differ where {call} ends, at {call.returned_at}.")
        elif after.ending and after.ending.kind not in ("input", "steps"):
            where = f", at {after.ending.place}" * bool(after.ending.file)
            evidence.append(f"It then {runner.what_happened(after.ending).rstrip('.')}{where}.")
    return finding_for(runner, alone, HEADLINES["carried over"], Lead(evidence, 0))


def _shown(call: Call) -> tuple[object, ...]:
    return call.defined, call.arguments, call.result, call.lines


def _uses(runner: Runner, trace: Trace, call: Call | None, name: str) -> list[Place]:
    """Return the lines that ran and that hold a name."""
    word = re.compile(rf"\b{re.escape(name.rpartition('.')[2])}\b")
    ran = (Place(c.defined.file, line) for c in trace.calls[:200] for line in sorted(c.lines))
    return [place for place in dict.fromkeys(ran) if word.search(runner.submission.line(*place))]

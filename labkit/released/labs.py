"""The methods by which a lab took part in the first diagnosis, which released/search/ keeps."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from labkit.course.late import Deduction
from labkit.course.table import Table
from labkit.diagnosis.finding import Finding
from labkit.lab import Lab
from labkit.released.search.diagnose import explain
from labkit.released.search.inquiry import Inquiry, Lead
from labkit.released.search.symptoms import Symptom, wrong_conduct
from labkit.running.runs import Runner
from labkit.running.trace import Trace


def no_lead(lab: Lab, inquiry: object, symptom: object) -> None:
    return None


def no_misconduct(lab: Lab, runner: Runner, trace: Trace, answer: Sequence[str] | None) -> None:
    return None


def misconduct(
    lab: Lab, runner: Runner, trace: Trace, answer: Sequence[str] | None
) -> Finding | None:
    if lab.name == "sudoku":
        return _sudoku_misconduct(runner, trace)
    found = wrong_conduct(trace, lab.rules(len(trace.start)))
    return explain(runner, trace, found[0], answer) if found else None


def _sudoku_misconduct(runner: Runner, trace: Trace) -> Finding | None:
    from labkit.labs.sudoku.tracing import SudokuTrace  # which no other lab needs
    from labkit.released.sudoku import specified

    if isinstance(trace, SudokuTrace) and isinstance(specified.verdict(runner), Finding):
        return specified.departure(runner, trace)
    return None


def sudoku_lead(lab: Lab, inquiry: Inquiry, symptom: Symptom) -> Lead | None:
    from labkit.released.sudoku.leads import first_wrong_step  # which no other lab needs

    return first_wrong_step(inquiry, symptom)


def late_deduction(
    table: Table,
    mark: float,
    late: bool | None = None,
    time: datetime | None = None,
    late_by: timedelta | None = None,
) -> Deduction:
    """Return what the late rule takes off a mark, from whatever the course site tells.

    The site's `late` and `late_by` allow for extensions, so they outrank the `time`.
    """
    if not table.late or late is False:
        return Deduction()
    if late_by is None and time and table.due:
        late_by = time.replace(second=0, microsecond=0, tzinfo=None) - table.due
        if late and late_by <= timedelta(0):  # the site has an earlier date than ours
            late_by = None
    if late_by is None and not late:
        return Deduction(unknown=True)
    return table.late.deduction(mark, table.total, late_by)

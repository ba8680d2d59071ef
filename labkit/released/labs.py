"""The methods by which a lab took part in the first diagnosis, which released/search/ keeps."""

from collections.abc import Sequence

from labkit.diagnosis.finding import Finding
from labkit.lab import Lab
from labkit.released.search.inquiry import Inquiry, Lead
from labkit.released.search.symptoms import Symptom
from labkit.running.runs import Runner
from labkit.running.trace import Trace


def no_lead(lab: Lab, inquiry: object, symptom: object) -> None:
    return None


def no_misconduct(lab: Lab, runner: Runner, trace: Trace, answer: Sequence[str] | None) -> None:
    return None


def misconduct(
    lab: Lab, runner: Runner, trace: Trace, answer: Sequence[str] | None
) -> Finding | None:
    diagnoser = lab.diagnoser(runner)
    judgment = diagnoser.judge(trace, answer)
    return diagnoser.examine(trace.start, answer)[1] if judgment.first else None


def sudoku_lead(lab: Lab, inquiry: Inquiry, symptom: Symptom) -> Lead | None:
    from labkit.released.sudoku.leads import first_wrong_step  # which no other lab needs

    return first_wrong_step(inquiry, symptom)

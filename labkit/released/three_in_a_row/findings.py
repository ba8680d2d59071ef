"""From the runs on which checks failed to the few findings that explain them."""

from dataclasses import dataclass

from labkit.checks.cases import CaseSet
from labkit.diagnosis.finding import Finding
from labkit.labs.three_in_a_row.rows import file_text
from labkit.released.search.carried import carried_over
from labkit.released.search.diagnose import diagnose
from labkit.released.search.symptoms import Symptom
from labkit.running.runs import Runner
from labkit.running.trace import Trace

WATCH = "Watch it: python -m labkit watch {folder}%s{solver}"
RERUN = "Try it: python -m pytest tests/labs/test_three_in_a_row.py -k %s{options}"
MANY = 20
ORDINALS = ("first", "second", "third")


@dataclass(frozen=True)
class Miss:
    """A run on which a check failed."""

    check: str
    run: Trace
    symptom: Symptom
    solvable: bool
    earlier: tuple[list[str], ...] = ()  # the boards that the same import had done before


def findings_for(runner: Runner, cases: CaseSet, misses: list[Miss]) -> list[Finding]:
    """Return a finding for each fault, with the checks that it fails."""
    groups: dict[Symptom, list[Miss]] = {}
    for miss in misses:
        groups.setdefault(miss.symptom, []).append(miss)
    findings: list[Finding] = []
    for symptom, group in groups.items():
        miss = min(group, key=lambda miss: (not miss.solvable, len(miss.run.start)))
        if symptom.name == "carried over":
            finding = carried_over(runner, miss.earlier, miss.run.start)
            finding.commands = [RERUN % miss.check]
        else:
            answer = cases.answer(miss.run.start) if miss.solvable else None
            finding = diagnose(runner, miss.run, symptom, answer)
        twin = next((other for other in findings if other.is_same_fault(finding)), None)
        if twin is None and len(findings) < len(ORDINALS):
            if not finding.commands:
                name = f"{ORDINALS[len(findings)]}-wrong-step.in"
                finding.files, finding.commands = {name: file_text(finding.rows)}, [WATCH % name]
            findings.append(twin := finding)
        if twin:
            twin.checks += dict.fromkeys(miss.check for miss in group)
    return findings

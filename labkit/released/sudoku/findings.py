"""From the dialogues in which checks failed to the few findings that explain them."""

from dataclasses import dataclass, replace

from labkit.checks.cases import Case, CaseSet
from labkit.diagnosis.finding import Finding
from labkit.labs.sudoku import replies, tracing
from labkit.labs.sudoku.puzzles import RULES, file_text, first_repeat
from labkit.labs.sudoku.session import BY_HAND, values_of
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.released.search.carried import compared
from labkit.released.search.diagnose import MOST_PLACEMENTS, diagnose, located
from labkit.released.search.inquiry import Lead
from labkit.released.search.stalled import is_success
from labkit.released.search.symptoms import Symptom, wrong_answer
from labkit.released.sudoku import troubles, validity
from labkit.released.sudoku.calls import every_call
from labkit.running.runs import Runner

WATCH = "Watch it: python -m labkit watch {folder}%s{solver}"
MOST_FINDINGS = 3


@dataclass(frozen=True)
class Miss:
    """A failed check, with what its dialogue showed."""

    check: str
    finding: Finding
    case: Case | None = None  # the puzzle that it went wrong on, if it had read one
    earlier: Case | None = None  # the one that it had answered before


def findings_for(runner: Runner, cases: CaseSet, misses: list[Miss]) -> list[Finding]:
    """Return a finding for each fault, with the checks that it fails."""
    findings: list[Finding] = []
    known: dict[object, Finding] = {}
    for miss in sorted(misses, key=lambda miss: miss.case is None and not miss.finding.rows):
        key = miss.finding.reason or miss.finding.kind
        if miss.finding.kind == troubles.PASSED:
            key += miss.check
        if key not in known:
            found = _closer_look(runner, cases, miss) or miss.finding
            known[key] = next((f for f in findings if f.is_same_fault(found)), found)
            if known[key] is found and len(findings) < MOST_FINDINGS:
                findings.append(found)
        known[key].checks += [miss.check] * (miss.check not in known[key].checks)
    for finding in findings:
        if not finding.source:
            located(finding, runner.submission)
        if finding.rows and not finding.commands:
            name = _saved(finding, finding.rows, findings)
            finding.commands = [WATCH % name]
    return findings


def _closer_look(runner: Runner, cases: CaseSet, miss: Miss) -> Finding | None:
    """Return what a trace adds to the dialogue, if anything."""
    if miss.case is None:
        return None
    told, values = miss.finding, values_of(miss.case)
    if told.kind == troubles.CARRIED and miss.earlier:
        earlier = "".join(values_of(miss.earlier))
        runs = (every_call(runner, values, after=first) for first in ("", earlier))
        return replace(told, evidence=told.evidence + compared(runner, *runs).evidence[1:])
    if told.kind == troubles.PASSED:
        return _with(runner, told, values, validity.oversight(runner, values))
    if told.kind == troubles.REFUSED:
        cells = validity.fewest_givens(runner, "".join(values))
        told = replace(told, evidence=['It said "invalid", but this puzzle keeps every rule.'])
        told.files = {"keeps-every-rule.txt": file_text(cells)}
        told.commands = [BY_HAND + "{folder}keeps-every-rule.txt"]
        return _with(runner, told, list(cells), validity.refusal(runner, cells))
    is_valid = first_repeat(values) is None and len("".join(values)) == 81
    return _in_the_search(runner, cases, miss.case, told) if is_valid else None


def _in_the_search(runner: Runner, cases: CaseSet, case: Case, told: Finding) -> Finding | None:
    """Return the search's first wrong step, or the dialogue's finding if the search was right."""
    cells = "".join(values_of(case))
    answer = cases.answer(case.rows) if case.solvable else None
    for puzzle in _fuller_and_fuller(cells, "".join(answer or cells)):
        trace = tracing.trace(runner, [puzzle], MOST_PLACEMENTS, calls=True, helpers=False)
        symptom = wrong_answer(trace, RULES, case.solvable)
        if symptom != Symptom("ran on"):
            break
    if not trace.nodes or symptom is None and puzzle != cells:
        return None
    if puzzle == cells and (did := _what_it_did_right(trace, case.solvable)):
        root = trace.nodes[0]
        fact = f"The search {did}: the call {root} at {root.called_at} returned {root.result}."
        return replace(told, evidence=[*told.evidence, fact])
    if symptom is None or symptom.name in ("stopped", "ran on"):
        return None
    return diagnose(runner, trace, symptom, answer)


def _fuller_and_fuller(cells: str, answer: str) -> list[str]:
    """Return a puzzle, and then the same with its first rows filled in."""
    return list(dict.fromkeys(answer[:filled] + cells[filled:] for filled in (0, 9, 18, 36, 54)))


def _what_it_did_right(trace: SudokuTrace, solvable: bool) -> str:
    root, grid = trace.nodes[0], trace.cells_at(len(trace.writes))
    if not (trace.returned and root.result):
        return ""
    if not solvable:
        gave_up = root.result in ("False", "None") and grid == "".join(trace.start)
        return "found no solution, which is right" * gave_up
    is_reported = (
        is_success(root) or not any(map(is_success, trace.nodes)) and root.result != "False"
    )
    return "had solved it" * (is_reported and not replies.fault_in("".join(trace.start), grid))


def _with(runner: Runner, told: Finding, values: list[str], lead: Lead) -> Finding:
    """Return a dialogue's finding with a lead, and the puzzle in place of the dialogue."""
    picture = "\n".join(RULES.draw(values, list(lead.cells)))
    finding = replace(told, evidence=told.evidence + lead.evidence, picture=picture, reason="")
    return located(finding, runner.submission, lead.call)


def _saved(finding: Finding, rows: list[str], others: list[Finding]) -> str:
    """Give a finding the file of its puzzle, under a name that no other finding has."""
    name = f"wrong-step-{''.join(rows).count('0')}-open.txt"
    while any(name in other.files for other in others):
        name = f"another-{name}"
    finding.files = {name: file_text("".join(rows))}
    return name

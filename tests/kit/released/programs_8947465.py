"""Small programs written against 8947465. Run there, this file prints programs_8947465.json."""

import json

from labkit.checks.cases import make_case_set
from labkit.checks.grading import Grading
from labkit.checks.table import read_table
from labkit.lab import find_lab
from labkit.labs.sudoku import findings as sudoku_findings
from labkit.labs.sudoku import specified, tracing
from labkit.labs.sudoku import steps as sudoku_steps
from labkit.labs.sudoku.puzzles import PROBE, PROBE_ANSWER
from labkit.labs.sudoku.session import case_of
from labkit.labs.three_in_a_row import findings, steps
from labkit.mending.guide import guide
from labkit.mending.sieve import Sieve
from labkit.mending.source import Patch, Rewrite
from labkit.running.submission import Submission
from labkit.running.trace import split_rows
from labkit.search.diagnose import diagnose, examine
from labkit.search.finding import Finding
from labkit.search.inquiry import Inquiry
from labkit.search.symptoms import Symptom

SOLVER = """\
def fits(line):
    return "BBB" not in line and "WWW" not in line and max(map(line.count, "BW")) <= len(line) // 2


def findSolution(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == "-":
                for color in "BW":
                    board.setCell(r, c, color)
                    if fits(board.getRow(r)) and fits(board.getColumn(c)) and findSolution(board):
                        return True
                board.setCell(r, c, "-")
                return False
    return True
"""
PROGRAM = """\
def sees(cells, i, digit):
    for k in range(9):
        box = i // 27 * 27 + i % 9 // 3 * 3 + k // 3 * 9 + k % 3
        for j in (i // 9 * 9 + k, k * 9 + i % 9, box):
            if j != i and cells[j] == digit:
                return True
    return False


def solve(cells):
    if 0 not in cells:
        return True
    i = cells.index(0)
    for digit in range(1, 10):
        if not sees(cells, i, digit):
            cells[i] = digit
            if solve(cells):
                return True
            cells[i] = 0
    return False


cells = [int(word) for word in open(input("Path: ")).read().split()]
if solve(cells):
    for row in range(9):
        print(*cells[row * 9 : row * 9 + 9])
else:
    print("No solution.")
input("Continue? ")
"""
TOO_STRICT = SOLVER.replace("<=", "<")
NO_UNDO = SOLVER.replace('board.setCell(r, c, "-")', "pass")
NO_NINE = PROGRAM.replace("range(1, 10)", "range(1, 9)")
LAST_CELL_FIRST = PROGRAM.replace("cells.index(0)", "80 - cells[::-1].index(0)")
BOARD, ANSWER = ["-WBB", "W--B", "--WW", "--W-"], ["WWBB", "WWBB", "BBWW", "BBWW"]
DEAD_ENDS = ["-BBWBW", "BW----", "BW-B-B", "WB--WB", "BWBWBW", "--WBW-"]
ROWS, SOLVED = split_rows(PROBE, 9), split_rows(PROBE_ANSWER, 9)


def graded(lab, text):
    entry = find_lab(lab).starter
    submission = Submission({entry: text.encode()}, entry)
    return Grading(lab, submission, read_table(lab), lambda: make_case_set(lab, "1"), None)


def told(finding):
    return [finding.kind, finding.evidence[0], finding.places, finding.function, finding.step]


def examine_a_solver():
    return told(examine(graded("three-in-a-row", TOO_STRICT).runner, BOARD, ANSWER)[1])


def diagnose_a_solver():
    runner = graded("three-in-a-row", TOO_STRICT).runner
    return told(diagnose(runner, runner.traces([BOARD], 100)[0], Symptom("gave up"), ANSWER))


def findings_for_a_solver():
    grading = graded("three-in-a-row", TOO_STRICT)
    (run,) = grading.runner.traces([BOARD], 100)
    miss = findings.Miss("small", run, Symptom("gave up"), True)
    (found,) = findings.findings_for(grading.runner, grading.cases, [miss])
    return [*told(found), found.checks, found.files]


def steps_of_a_solver():
    return steps.steps(graded("three-in-a-row", NO_UNDO).runner)


def misconduct_of_a_solver():
    grading = graded("three-in-a-row", NO_UNDO)
    (run,) = grading.runner.traces([DEAD_ENDS], 500, calls=True)
    return told(grading.lab.misconduct(grading.runner, run, None))


def no_misconduct_in_a_wrong_answer():
    grading = graded("three-in-a-row", TOO_STRICT)
    (run,) = grading.runner.traces([BOARD], 500, calls=True)
    return grading.lab.misconduct(grading.runner, run, ANSWER)


def examine_a_program():
    return told(examine(graded("sudoku", NO_NINE).runner, ROWS, SOLVED)[1])


def lead_in_a_program():
    grading = graded("sudoku", NO_NINE)
    trace = grading.lab.trace(grading.runner, ROWS, 500, calls=True)
    lead = grading.lab.lead(Inquiry(grading.runner, trace, PROBE_ANSWER), Symptom("gave up"))
    return [lead.evidence[0], lead.step]


def misconduct_of_a_program():
    grading = graded("sudoku", LAST_CELL_FIRST)
    trace = grading.lab.trace(grading.runner, ROWS, 500, calls=True)
    return told(grading.lab.misconduct(grading.runner, trace, SOLVED))


def verdict_on_a_program():
    right, wrong = (specified.verdict(graded("sudoku", p).runner) for p in (PROGRAM, LAST_CELL_FIRST))
    return [right, told(wrong)]


def findings_for_a_program():
    grading = graded("sudoku", NO_NINE)
    miss = sudoku_findings.Miss("solves", Finding("No answer.", []), case_of(PROBE, True))
    return list(map(told, sudoku_findings.findings_for(grading.runner, grading.cases, [miss])))


def steps_of_a_program():
    return sudoku_steps.steps(graded("sudoku", NO_NINE).runner)


def every_call_of_a_program():
    trace = tracing.every_call(graded("sudoku", PROGRAM).runner, list(PROBE))
    return [len(trace.calls), [[call.function, call.result] for call in trace.calls[:4]]]


def sieve(lab, text, old, new):
    grading, at = graded(lab, text), text.index(old)
    entry, lab_guide = grading.submission.entry, guide(lab)
    trials = Sieve(grading.runner, lab_guide, lab_guide.probes(grading)[:8])
    seen = trials.survey({entry: text})
    rewrites = [Rewrite(kind, 1, entry, (Patch(at, at + len(old), kind),)) for kind in (old, new)]
    needed = [run.probe for run in seen if not run.passed and run.probe.essential][:1]
    kept = [rewrite.kind for rewrite, _ in trials.sift({entry: text}, rewrites, needed)]
    return [[run.passed for run in seen], kept]


def sieve_for_a_solver():
    return sieve("three-in-a-row", TOO_STRICT, "<", "<=")


def sieve_for_a_program():
    return sieve("sudoku", NO_NINE, "1, 9", "1, 10")


PROGRAMS = [
    *(examine_a_solver, diagnose_a_solver, findings_for_a_solver, steps_of_a_solver),
    *(misconduct_of_a_solver, no_misconduct_in_a_wrong_answer, examine_a_program),
    *(lead_in_a_program, misconduct_of_a_program, verdict_on_a_program, findings_for_a_program),
    *(steps_of_a_program, every_call_of_a_program),
    *(sieve_for_a_solver, sieve_for_a_program),
]

if __name__ == "__main__":
    print(json.dumps({program.__name__: program() for program in PROGRAMS}, indent=1))
